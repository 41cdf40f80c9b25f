"""What the fake services share: a key, scripted faults, jobs that take a while, and small real media."""

import io
import tempfile
import threading
import wave
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from tests.support.loopback import DROP, Reply, Server

KEY = "planted-7c1e5a90d4b2f368"
KEY_VARIABLE = "FAKE_SERVICE_PASS"  # not key-like, so that only the transport can know to hide it
SAID = [("Tides", 0.2, 0.6), ("turn.", 0.6, 1.0), ("Boats", 1.2, 1.5), ("follow.", 1.5, 1.9)]
SEEN = "A red kite above a harbour."
HITS = [
    {"url": "https://tides.example/moon", "title": "Why tides turn", "content": "The <b>moon</b> pulls the sea."},
    {"url": "https://harbour.example/times", "title": "Tide tables", "content": "High water comes twice a day."},
]


class Fake(Server):
    """Each submission takes the next of `faults`: a key of `errors`, "drop", "gateway", "empty", "failed" or "expired".

    A job is pending for `polls` polls, and for as long as `held` is set. Results lie on a second server, `files`.
    """

    name = ""
    header = ("authorization", "Bearer ")
    errors = {}

    def __init__(self):
        super().__init__()
        self.files = Server()
        self.faults, self.submissions, self.accepted, self.cancelled, self.jobs = [], [], [], [], []
        self.polls, self.held, self.retry_after = 0, False, "0.01"
        self.polled = threading.Event()
        self._lock = threading.Lock()

    @property
    def settings(self):
        return {"base_url": self.url, "key_variable": KEY_VARIABLE}

    def answer(self, request):
        if self.header and request.headers.get(self.header[0]) != self.header[1] + KEY:
            return self.error("key")
        return super().answer(request)

    def error(self, fault):
        status, body = self.errors[fault]
        return Reply(body, status, {"retry-after": self.retry_after} if fault == "busy" else {})

    def billed(self, handler):
        def submit(request, *groups):
            with self._lock:
                self.submissions.append(request)
                fault = self.faults.pop(0) if self.faults else None
            if fault in self.errors:
                return self.error(fault)
            self.accepted.append(request)
            if fault in ("drop", "gateway"):
                return DROP if fault == "drop" else Reply("<h1>Bad Gateway</h1>", 502)
            return handler(request.fields, fault, *groups)

        return submit

    def new_job(self, **job):
        with self._lock:
            self.jobs.append(job | {"polls": self.polls})
            return str(len(self.jobs) - 1)

    def poll(self, job_id):
        """The job, or None while it is pending."""
        job = self.jobs[int(job_id)]
        job["polls"] -= 1
        self.polled.set()
        return None if self.held or job["polls"] >= 0 else job

    def link(self, data, extension, expired=False):
        path = f"/{len(self.files.routes)}-{threading.get_ident()}/output.{extension}"
        self.files.routes = self.files.routes | {f"GET {path}": Reply(b"Expired", 403) if expired else data}
        return f"{self.files.url}{path}?signature=abc"

    def close(self):
        self.files.close()
        super().close()


def size_of(ratio, longest):
    across, down = map(int, ratio.split(":"))
    return tuple(2 * round(longest * side / max(across, down) / 2) for side in (across, down))


@cache
def png(size):
    picture = Image.merge("RGB", [Image.linear_gradient("L").rotate(angle).resize(size) for angle in (0, 90, 180)])
    picture.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def tone(seconds, rate):
    return (0.3 * np.sin(2 * np.pi * 220 * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def pcm(seconds):
    return (tone(seconds, 24000) * 32767).astype("<i2").tobytes()


def wav(seconds):
    with wave.open(buffer := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 24000, 0, "NONE", ""))
        file.writeframes(pcm(seconds))
    return buffer.getvalue()


def spoken_seconds(text):
    return len(text.split()) * 0.3


@cache
def mp3(seconds):
    from omniio_langgraph.media.audio.io import write_audio

    with tempfile.TemporaryDirectory() as folder:
        return write_audio(Path(folder, "a.mp3"), tone(seconds, 44100)[:, None], 44100).read_bytes()


@cache
def mp4(ratio, seconds):
    from omniio_langgraph.media.video.encode import encode_video

    first = np.asarray(Image.open(io.BytesIO(png(size_of(ratio, 256)))))
    frames = (np.roll(first, index, axis=1) for index in range(round(seconds * 12)))
    with tempfile.TemporaryDirectory() as folder:
        encode_video(path := Path(folder, "a.mp4"), frames, fps=12, sound=tone(seconds, 48000)[:, None].repeat(2, 1))
        return path.read_bytes()


@cache
def glb():
    import trimesh

    return trimesh.creation.box((1, 2, 3)).export(file_type="glb")
