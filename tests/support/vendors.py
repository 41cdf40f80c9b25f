"""A fake of each hosted service, from its SDK's source and its documentation. test_vendor_sdks.py checks them."""

import base64
import io

from PIL import Image

from tests.support.loopback import Reply
from tests.support.services import HITS, KEY, SAID, SEEN, Fake, glb, mp3, mp4, pcm, png, size_of, spoken_seconds, wav

TRANSCRIPT = " ".join(word for word, _, _ in SAID)


def _encoded(data):
    return base64.b64encode(data).decode()


def _errors(envelope, **rows):
    return {fault: (status, envelope(code, message)) for fault, (status, code, message) in rows.items()}


def _in_error(code, message):
    return {"error": {"code": code, "message": message}}


class Gemini(Fake):
    name, header = "gemini", ("x-goog-api-key", "")
    errors = _errors(
        _in_error,
        key=(401, "authentication", f"{KEY} is wrong"),
        busy=(429, "rate_limit_exceeded", "Slow down"),
        quota=(429, "quota_exceeded", "Daily limit reached"),
        refusal=(400, "invalid_request", "Blocked for safety reasons"),
        down=(503, "unavailable", f"Overloaded, for {KEY}"),
        foreground=(400, "invalid_request", "This model does not support background"),
    )
    FIELDS = frozenset(
        ["model", "input", "response_format", "generation_config", "background", "store", "stream",
         "previous_interaction_id", "continuation_token"]
    )  # fmt: skip

    def __init__(self):
        super().__init__()
        self.routes = {
            "POST /v1/interactions": self.billed(self.create),
            r"GET /v1/interactions/(\d+)": self.fetch,
            "GET /v1/models/(.+)": lambda request, model: {"name": f"models/{model}"},
            r"POST /v1/interactions/(\d+)/cancel": self.cancel,
            r"GET /v1/files/(\d+)": lambda request, job_id: {"name": f"files/{job_id}", "state": "ACTIVE"},
            r"GET /v1/files/(\d+):download": self.download,
        }

    def create(self, fields, fault):
        if unknown := fields.keys() - self.FIELDS:
            return Reply(_in_error("parameter_unknown", str(unknown)), 400)
        if fields.get("store") is False and (fields.get("background") or "input" not in fields):
            return Reply(_in_error("invalid_request", "This needs a stored interaction"), 400)
        job_id = self.new_job(fields=fields, fault=fault)
        return self.state(job_id, None if fields.get("background") else self.jobs[int(job_id)])

    def fetch(self, request, job_id):
        if self.jobs[int(job_id)]["fields"].get("store") is False:
            return Reply(_in_error("not_found", "It was not stored"), 404)
        return self.state(job_id, self.poll(job_id))

    def state(self, job_id, job):
        if not job:
            return {"id": job_id, "status": "in_progress"}
        if job["fault"] == "failed":
            return {"id": job_id, "status": "failed", "errors": [{"message": "The render broke"}]}
        content = [] if job["fault"] == "empty" else [self.block(job_id, job["fields"], job["fault"])]
        status = {"status": "requires_continuation", "continuation_token": "more"} if job["fault"] == "long" else {}
        status = {"status": "incomplete"} if job["fault"] == "cut" else status
        return {"id": job_id, "status": "completed", "steps": [{"type": "model_output", "content": content}]} | status

    def block(self, job_id, fields, fault):
        form, config = fields.get("response_format", {}), fields.get("generation_config", {})
        if form.get("type") == "image":
            picture = png(size_of(form.get("aspect_ratio", "1:1"), 320))
            return {"type": "image", "mime_type": "image/png", "data": _encoded(picture)}
        if form.get("type") == "video":
            return {
                "type": "video",
                "mime_type": "video/mp4",
                "uri": f"{self.url}/v1/files/{job_id}:download?alt=media",
            }
        if "speech_config" in config:
            words = fields["input"] if isinstance(fields["input"], str) else fields["input"][0]["content"][0]["text"]
            mime_type, sound = ("audio/l16", pcm) if fault == "bare" else ("audio/wav", wav)
            return {"type": "audio", "mime_type": mime_type, "data": _encoded(sound(spoken_seconds(words)))}
        if form.get("type") == "audio":
            return {"type": "audio", "mime_type": "audio/mp3", "data": _encoded(mp3(4))}
        if "transcription_config" in config:
            words = [
                {"type": "word_info", "text": word, "start_offset": f"{start}s", "end_offset": f"{end}s"}
                | {"language_code": "en"}
                for word, start, end in SAID
            ]
            return {"type": "text", "text": TRANSCRIPT, "annotations": words}
        return {"type": "text", "text": SEEN}

    def download(self, request, job_id):
        job = self.jobs[int(job_id)]
        form = job["fields"]["response_format"]
        clip = mp4(form.get("aspect_ratio", "16:9"), int(form.get("duration", "10s")[:-1]))
        return Reply(status=302, headers={"location": self.link(clip, "mp4", job["fault"] == "expired")})

    def cancel(self, request, job_id):
        self.cancelled.append(job_id)
        return {"id": job_id, "status": "cancelled"}


class OpenAI(Fake):
    name = "openai"
    errors = _errors(
        _in_error,
        key=(401, "invalid_api_key", f"Incorrect API key provided: {KEY}"),
        busy=(429, "rate_limit_exceeded", "Slow down"),
        quota=(429, "insufficient_quota", "You exceeded your current quota"),
        refusal=(400, "moderation_blocked", "Your request was rejected"),
        down=(503, "server_error", f"Overloaded, for {KEY}"),
    )

    def __init__(self):
        super().__init__()
        self.routes = {
            "POST /images/(?:generations|edits)": self.billed(self.image),
            "POST /audio/speech": self.billed(lambda fields, fault: wav(spoken_seconds(fields["input"]))),
            "POST /audio/transcriptions": self.billed(self.transcript),
            "POST /chat/completions": self.billed(self.chat),
            "GET /models": {"object": "list", "data": [{"id": "gpt-image-2.6-flare", "object": "model"}]},
        }

    def image(self, fields, fault):
        width, height = map(int, fields.get("size", "1024x1024").split("x"))
        long, short = max(width, height), min(width, height)
        if width % 16 or height % 16 or long > min(3840, 3 * short) or not 655_360 <= long * short <= 8_294_400:
            return Reply(_in_error("invalid_value", "Invalid size"), 400)
        data = {} if fault == "empty" else {"data": [{"b64_json": _encoded(png((width // 4, height // 4)))}]}
        return {"created": 1} | data

    def transcript(self, fields, fault):
        halves = [SAID[:2], SAID[2:]]
        segments = [{"text": f" {a[0]} {b[0]}", "start": a[1], "end": b[2], "no_speech_prob": 0.0} for a, b in halves]
        words = [{"word": word.strip("."), "start": start, "end": end} for word, start, end in SAID]
        timed = {"words": words} if fields.get("timestamp_granularities[]") == "word" else {}
        return {"text": TRANSCRIPT, "language": "english", "duration": 2.0, "segments": segments, **timed}

    def chat(self, fields, fault):
        message = {"role": "assistant", "content": None if fault == "empty" else SEEN}
        choices = [{"index": 0, "finish_reason": "length" if fault == "cut" else "stop", "message": message}]
        return {"id": "1", "object": "chat.completion", "created": 1, "model": fields["model"], "choices": choices}


class ElevenLabs(Fake):
    name, header = "elevenlabs", ("xi-api-key", "")
    errors = _errors(
        lambda code, message: {"detail": {"status": code, "message": message}},
        key=(400, "invalid_api_key", f"Invalid API key: {KEY}"),
        busy=(429, "too_many_concurrent_requests", "Slow down"),
        quota=(401, "quota_exceeded", "You have 3 credits left"),
        refusal=(400, "bad_prompt", "The prompt names an artist"),
        down=(503, "unavailable", f"Overloaded, for {KEY}"),
    )
    VOICES = [
        {"voice_id": "first", "name": "Narrator", "labels": {"gender": "female", "accent": "american"}},
        {"voice_id": "second", "name": "Announcer", "labels": {"gender": "male", "accent": "british"}},
    ]

    def __init__(self):
        super().__init__()
        self.routes = {
            "GET /v2/voices": {"voices": self.VOICES, "has_more": False, "total_count": 2},
            "POST /v1/text-to-speech/[^/]+": self.sound(lambda fields: spoken_seconds(fields["text"]), 0, 9999),
            "POST /v1/sound-generation": self.sound(lambda fields: fields.get("duration_seconds", 1), 0.5, 30),
            "POST /v1/music": self.sound(lambda fields: fields.get("music_length_ms", 4000) / 1000, 3, 600),
            "POST /v1/speech-to-text": self.billed(self.transcript),
        }

    def sound(self, length, shortest, longest):
        def make(fields, fault):
            if not shortest <= length(fields) <= longest:
                return Reply({"detail": [{"type": "value_error", "msg": "The length is out of range"}]}, 422)
            return b"" if fault == "empty" else mp3(length(fields))

        return self.billed(make)

    def transcript(self, fields, fault):
        words = [
            {"text": text, "start": start, "end": end, "type": kind, "logprob": 0}
            for word, start, end in SAID
            for text, kind in [(word, "word"), (" ", "spacing")]
        ]
        return {"language_code": "eng", "language_probability": 1, "text": TRANSCRIPT, "words": words}


class Fal(Fake):
    name, header = "fal", ("authorization", "Key ")
    errors = _errors(
        lambda code, message: {"detail": [{"type": code, "msg": message}] if code else message},
        key=(401, None, f"No user found for {KEY}"),
        busy=(429, None, "Slow down"),
        quota=(403, None, "User is locked. Reason: Exhausted balance."),
        refusal=(422, "content_policy_violation", "Flagged by a checker"),
        down=(503, None, f"Overloaded, for {KEY}"),
    )

    def __init__(self):
        super().__init__()
        self.queue_url = self.url
        self.routes = {
            r"GET /[^/]+/[^/]+/requests/(\d+)/status": self.status,
            r"GET /[^/]+/[^/]+/requests/(\d+)": self.result,
            r"PUT /[^/]+/[^/]+/requests/(\d+)/cancel": self.cancel,
            "POST /([^/]+/[^/]+)(.*)": self.billed(self.enqueue),
        }

    def enqueue(self, fields, fault, app, path):
        job_id = self.new_job(fields=fields, fault=fault, model=app + path)
        url = f"{self.queue_url}/{app}/requests/{job_id}"
        return {"request_id": job_id, "response_url": url, "status_url": f"{url}/status", "cancel_url": f"{url}/cancel"}

    def status(self, request, job_id):
        if not (job := self.poll(job_id)):
            return Reply({"status": "IN_QUEUE", "queue_position": 1}, 202)
        error = {"error": "The render broke", "error_type": "runner_error"} if job["fault"] == "failed" else {}
        return {"status": "COMPLETED", "logs": [], "metrics": {}} | error

    def result(self, request, job_id):
        fields, fault, model = (self.jobs[int(job_id)][name] for name in ("fields", "fault", "model"))
        expired, ratio = fault == "expired", fields.get("aspect_ratio", "1:1")
        if fault in ("empty", "flagged"):
            return {"images": []} if fault == "empty" else self.error("refusal")
        if "seedance" in model and "image_url" in fields:
            if ratio != "auto":
                return Reply({"detail": [{"type": "literal_error", "msg": "aspect_ratio should be 'auto'"}]}, 422)
            ratio = "{}:{}".format(*Image.open(io.BytesIO(base64.b64decode(fields["image_url"].split(",")[1]))).size)
        if "video" in model:
            return {"video": {"url": self.link(mp4(ratio, int(fields["duration"])), "mp4", expired)}}
        if "audio" in model:
            return {"audio": {"url": self.link(wav(fields.get("seconds_total", 1)), "wav", expired)}}
        if "3d" in model or "trellis" in model:
            return {"thumbnail": {"url": self.link(png((8, 8)), "png")}, "model_mesh": {"url": self.link(glb(), "glb")}}
        return {"images": [{"url": self.link(png(size_of(ratio, 320)), "png", expired)}]}

    def cancel(self, request, job_id):
        self.cancelled.append(job_id)
        return Reply({"status": "CANCELLATION_REQUESTED"}, 202)


class Tripo(Fake):
    name = "tripo"
    errors = _errors(
        lambda code, message: {"code": code, "message": message},
        key=(401, 1002, f"{KEY} is wrong"),
        busy=(200, 2000, "Too many tasks"),
        quota=(200, 2010, "No credit"),
        refusal=(200, 2008, "Not allowed"),
        down=(503, 1000, f"Overloaded, for {KEY}"),
    )

    def __init__(self):
        super().__init__()
        self.routes = {
            "GET /v3/account/balance": {"code": 0, "data": {"balance": 20}},
            "POST /v3/files": {"code": 0, "data": {"file_token": "file_1"}},
            "POST /v3/generation/(?:text|image)-to-model": self.billed(
                lambda fields, fault: {"code": 0, "data": {"task_id": self.new_job(fault=fault)}}
            ),
            r"GET /v3/tasks/(\d+)": self.task,
        }

    def task(self, request, job_id):
        job = self.poll(job_id)
        if not job or job["fault"] == "failed":
            return {"code": 0, "data": {"status": "failed" if job else "running"}}
        expired = job["fault"] == "expired" or (job["fault"] == "stale" and job["polls"] == -1)
        output = {} if job["fault"] == "empty" else {"model_url": self.link(glb(), "glb", expired)}
        return {"code": 0, "data": {"status": "success", "output": output}}


class Tavily(Fake):
    name = "tavily"
    errors = _errors(
        lambda code, message: {"detail": {"error": message}},
        key=(401, None, f"Unauthorized: {KEY}"),
        busy=(429, None, "Slow down"),
        quota=(432, None, "This request exceeds your plan's limit"),
        down=(503, None, f"Overloaded, for {KEY}"),
    )

    def __init__(self):
        super().__init__()
        self.routes = {"POST /search": self.billed(lambda fields, fault: {"results": [] if fault else HITS})}


class Searxng(Fake):
    name, header = "searxng", None
    errors = {"busy": (429, "Slow down"), "no json": (403, "Forbidden"), "down": (503, "Unavailable")}

    def __init__(self):
        super().__init__()
        self.routes = {"GET /search": self.billed(self.search)}

    @property
    def settings(self):
        return {"base_url": self.url}

    def search(self, fields, fault):
        silent = [["duckduckgo", "timeout"]] if fault == "failed" else []
        return {"results": [] if fault else HITS, "unresponsive_engines": silent}


FAKES = {fake.name: fake for fake in (Gemini, OpenAI, ElevenLabs, Fal, Tripo, Tavily, Searxng)}
