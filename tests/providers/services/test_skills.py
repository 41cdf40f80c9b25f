"""Each service at each skill that it serves: what it is sent, and what comes of its answer."""

import base64
import io
import json

import pytest
from PIL import Image

from omniio_langgraph.providers.services.endpoint import shipped
from tests.support.services import HITS, SAID, SEEN, glb, mp4, wav
from tests.support.vendors import TRANSCRIPT

pytestmark = pytest.mark.slow
PAIRS = [(name, skill) for name, service in shipped().items() for skill in service["skills"]]
ASKED = {
    "generate-image": {"aspect_ratio": "16:9"},
    "generate-video": {"aspect_ratio": "9:16", "duration_seconds": 4, "resolution": 144},
    "generate-music": {"duration_seconds": 4},
    "generate-sfx": {"duration_seconds": 1},
}


@pytest.fixture
def on(start, make_omni):
    def on(name, skill, **link):
        own_server = name == "openai-compatible"
        fake = start("openai" if own_server else name)
        chain = {"service": name, **fake.settings, **({"model": "own"} if own_server else {}), **link}
        return fake, make_omni(config={"providers": {skill: chain}, "embedded_fallback": False})

    return on


@pytest.fixture
def file_for(tmp_path, photo):
    def file_for(skill):
        if skill == "understand-image":
            return photo
        if skill == "understand-document":
            Image.open(photo).save(scan := tmp_path / "scan.pdf")
            return scan
        name, data = {"audio": ("a.wav", wav(2)), "video": ("a.mp4", mp4("16:9", 2)), "3d": ("a.glb", glb())}[
            skill.removeprefix("understand-")
        ]
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return file_for


def picture_in(fake):
    """The picture that the service was sent, in whichever way it takes one."""
    fields = next(request for request in fake.requests if request.method == "POST").fields
    if data := fields.get("image") or fields.get("file"):
        return Image.open(io.BytesIO(data))
    uri = fields.get("image_url") or fields.get("image_urls", [""])[0]
    encoded = uri.partition(",")[2] or fields["input"][0]["content"][0]["data"]
    return Image.open(io.BytesIO(base64.b64decode(encoded)))


@pytest.mark.parametrize(("name", "skill"), [pair for pair in PAIRS if pair[1].startswith("generate")])
def test_what_a_service_offers_is_delivered_with_nothing_to_remark(on, name, skill):
    fake, omni = on(name, skill)
    turn = omni.task(skill, "A bell rings.", ASKED.get(skill))
    assert (turn.status, turn.notices, turn.deliverables[0]["provider"]) == ("done", [], name), turn
    (request,) = fake.submissions
    assert "A bell rings." in json.dumps(request.fields)


@pytest.mark.parametrize(("name", "skill"), [pair for pair in PAIRS if pair[1].startswith("understand")])
def test_what_a_service_sees_or_hears_is_in_the_notes(on, file_for, name, skill):
    _, omni = on(name, skill, **({"hearing_model": "own"} if name == "openai-compatible" else {}))
    turn = omni.task(skill, files=[file_for(skill)])
    assert (turn.status, turn.tasks[0]["provider"]) == ("done", name), turn
    passages = turn.json()["passages"]
    if skill != "understand-audio":
        assert SEEN in json.dumps(turn.json())
    if skill in ("understand-audio", "understand-video"):
        spoken = [passage for passage in passages if passage.get("kind") == "speech"]
        assert " ".join(passage["text"] for passage in spoken) == TRANSCRIPT
        assert spoken[0]["start"] == pytest.approx(0.2, abs=0.15)
        words = [word for passage in spoken for word in passage["words"]]
        assert [(text, pytest.approx(start, abs=0.2)) for text, start, _ in words] == [said[:2] for said in SAID]


@pytest.mark.parametrize("skill", [skill for name, skill in PAIRS if name == "gemini" and "understand" in skill])
def test_a_sense_that_fails_fails_its_provider_with_the_reason(on, file_for, skill):
    fake, omni = on("gemini", skill)
    fake.faults = ["quota"] * 9
    assert "credit is spent" in omni.task(skill, files=[file_for(skill)]).problems[0]


@pytest.mark.parametrize("name", ["tavily", "searxng"])
def test_a_search_gives_titles_addresses_and_passages_and_what_is_written_from_it_cites_them(on, name):
    _, omni = on(name, "search")
    question = "Why do tides turn, and how often is high water?"
    tasks = [
        {"id": "find", "skill": "search", "prompt": "tides"},
        {"id": "answer", "skill": "write", "prompt": question, "params": {"form": "answer"}, "inputs": ["find"]},
        {"id": "report", "skill": "generate-markdown", "prompt": question, "inputs": ["find"]},
    ]
    turn = omni.run(plan={"tasks": tasks, "deliver": ["find", "answer", "report"]})
    first = turn.json()
    assert (first["title"], first["source"]) == (HITS[0]["title"], HITS[0]["url"])
    assert first["passages"][0]["text"] == "The moon pulls the sea."
    assert [HITS[0]["url"] in file.read_text() for file in turn.files[2:]] == [True, True]


@pytest.mark.parametrize(
    ("fault", "message"), [("no json", "search.formats"), ("failed", "duckduckgo"), ("empty", "found nothing")]
)
def test_searxng_tells_its_settings_and_an_outage_from_no_results(on, fault, message):
    fake, omni = on("searxng", "search")
    fake.faults = [fault]
    assert message in omni.task("search", "tides").problems[0]


@pytest.mark.parametrize(
    ("name", "skill", "shape"),
    [
        *[(name, "generate-image", 4 / 3) for name in ("gemini", "openai", "fal")],
        *[(name, "generate-video", 9 / 16) for name in ("gemini", "fal")],
        *[(name, "generate-3d", 4 / 3) for name in ("tripo", "fal")],
    ],
)
def test_a_picture_is_an_edits_source_a_first_frame_or_a_models_reference(on, photo, name, skill, shape):
    fake, omni = on(name, skill)
    assert omni.task(skill, "A kite", ASKED.get(skill), [photo]).status == "done"
    sent = picture_in(fake)
    assert sent.width / sent.height == pytest.approx(shape, abs=0.01)
    assert sent.getpixel((sent.width // 2, sent.height // 2)) == pytest.approx((200, 20, 20), abs=8)


def test_a_wide_subject_is_whole_in_a_tall_first_frame(on, tmp_path):
    fake, omni = on("fal", "generate-video")
    scene = Image.linear_gradient("L").point(lambda grey: 100 + grey // 5).resize((400, 300)).convert("RGB")
    scene.paste((200, 20, 20), (60, 110, 340, 190))
    scene.save(file := tmp_path / "canoe.png")
    assert omni.task("generate-video", "A canoe", ASKED["generate-video"], [file]).status == "done"
    sent = picture_in(fake)
    reds = [sent.getpixel((x, sent.height // 2))[1] < 60 for x in (30, 70, 330, 370)]
    assert (sent.size, reds) == ((400, 711), [False, True, True, False])


def test_a_storyboards_shots_start_from_its_pictures_in_turn(on, photo, tmp_path):
    fake, omni = on("fal", "generate-video")
    Image.new("RGB", (90, 160), (0, 0, 200)).save(second := tmp_path / "sea.png")
    story = {"id": "story", "skill": "write", "prompt": "Kites fly. Boats sail.", "params": {"form": "storyboard"}}
    shot = {"id": "shot", "skill": "generate-video", "take": 2, "params": ASKED["generate-video"]}
    shot["inputs"] = [photo.name, second.name, "story#scenes.0.visual"]
    turn = omni.run(files=[photo, second], plan={"tasks": [story, shot]})
    assert turn.status == "done" and not turn.tasks[-1]["notices"]
    assert picture_in(fake).getpixel((40, 80)) == pytest.approx((0, 0, 200), abs=8)


def test_a_background_takes_a_pictures_colours_without_sending_it(on, photo):
    fake, omni = on("gemini", "generate-image")
    assert omni.task("generate-image", "", {"purpose": "background"}, [photo]).status == "done"
    (block,) = fake.submissions[0].fields["input"][0]["content"]
    assert "No lettering" in block["text"] and "#" in block["text"]


@pytest.mark.parametrize(
    ("name", "skill", "params", "sent", "notice"),
    [
        ("gemini", "generate-image", {"aspect_ratio": "2:1"}, '"16:9"', "cropped to 2:1"),
        ("openai", "generate-image", {"aspect_ratio": "5:1", "format": "jpg"}, '"2496x848"', "cropped to 5:1"),
        ("gemini", "generate-video", {"aspect_ratio": "4:5", "duration_seconds": 2}, '"9:16"', "4:5 and cut to 2 s"),
        ("gemini", "generate-video", {"duration_seconds": 3.5}, '"4s"', "cut to 3.5 s"),
        ("fal", "generate-video", {"duration_seconds": 5}, '"4"', "slowed to 5 s"),
        ("fal", "generate-video", {"duration_seconds": 7}, '"4"', "slowed and repeated to 7 s"),
        ("gemini", "generate-music", {"duration_seconds": 9}, "9 seconds", "repeated to 9 s"),
        ("elevenlabs", "generate-music", {"duration_seconds": 2}, "3000", "cut to 2 s"),
        ("elevenlabs", "generate-sfx", {"duration_seconds": 0.2}, "0.5", "cut to 0.2 s"),
        ("gemini", "generate-music", {"duration_seconds": 6, "loop": True}, "no ending", "repeated to 6 s"),
    ],
)
def test_the_nearest_on_offer_is_asked_for_and_conformed_with_a_notice(on, name, skill, params, sent, notice):
    fake, omni = on(name, skill, **({"seconds": [4, 4]} if name == "fal" else {}))
    turn = omni.task(skill, "A bell", params)
    assert turn.status == "done", turn
    assert sent in json.dumps(fake.submissions[0].fields) and notice in turn.notices[0]
    measured = turn.deliverables[0]["measured"]
    if ratio := params.get("aspect_ratio"):
        across, down = map(int, ratio.split(":"))
        assert measured["width"] / measured["height"] == pytest.approx(across / down, rel=0.02)
    assert measured.get("seconds") == pytest.approx(params.get("duration_seconds"), abs=0.1)


def test_long_speech_is_split_within_the_limit_and_joined_in_order(on):
    fake, omni = on("elevenlabs", "generate-speech", max_characters=40)
    text = "The tide turns at noon. Boats follow it out past the harbour wall and the old red lighthouse. Gulls stay."
    turn = omni.task("generate-speech", text)
    requests = [request.fields for request in fake.submissions]
    assert " ".join(fields["text"] for fields in requests) == text
    assert max(len(fields["text"]) for fields in requests) <= 40
    assert requests[1]["previous_text"] == "The tide turns at noon." and requests[1]["next_text"].endswith(
        "Gulls stay."
    )
    (timings,) = (asset for asset in turn.assets.values() if asset["subtype"] == "timings")
    last = json.loads((omni.workspace / timings["path"]).read_text())[-1]
    assert (
        last["text"] == "Gulls stay."
        and 0.3 * len(text.split()) < last["end"] < turn.deliverables[0]["measured"]["seconds"]
    )


@pytest.mark.parametrize(
    ("name", "asked", "voice", "noticed"),
    [
        ("gemini", "a male voice", "Charon", False),
        ("gemini", "female", "Kore", False),
        ("gemini", "british", "Kore", True),
        ("elevenlabs", "British", "second", False),
        ("elevenlabs", "announcer", "second", False),
        ("elevenlabs", "whispering", "first", True),
    ],
)
def test_the_voice_is_the_one_asked_for_or_a_notice_says_so(on, name, asked, voice, noticed):
    fake, omni = on(name, "generate-speech")
    turn = omni.task("generate-speech", "Tides turn.", {"voice": asked})
    assert voice in repr(fake.submissions[0]) and bool(turn.notices) == noticed


@pytest.mark.parametrize(
    ("name", "link", "voices", "problem"),
    [
        ("gemini", {}, ["Kore", "Charon", "Kore", "Aoede"], None),
        ("elevenlabs", {}, ["first", "second", "first", "second"], "3 speakers and 2 voices, so B and C share one"),
        ("openai-compatible", {"voice": "ash"}, ["ash"] * 4, "One voice read all 3 speakers' lines"),
    ],
)
def test_each_speaker_gets_a_voice_of_the_service_or_the_sharing_is_stated(on, name, link, voices, problem):
    fake, omni = on(name, "generate-speech", **link)
    turn = omni.task("generate-speech", params={"content": {"lines": [{"speaker": s, "text": "Hi."} for s in "ABAC"]}})
    assert all(voice in repr(request) for voice, request in zip(voices, fake.submissions, strict=True))
    assert problem in turn.problems[0] if problem else turn.status == "done"


def test_speech_that_comes_as_bare_samples_is_read(on):
    fake, omni = on("gemini", "generate-speech")
    fake.faults = ["bare"]
    seconds = omni.task("generate-speech", "The tide turns at noon.").deliverables[0]["measured"]["seconds"]
    assert seconds == pytest.approx(1.8, abs=0.15)


def test_gemini_is_asked_again_in_the_foreground_or_to_continue_where_it_says_so(on, photo):
    fake, omni = on("gemini", "generate-video")
    fake.faults = ["foreground"]
    assert omni.task("generate-video", "A bell", ASKED["generate-video"]).status == "done"
    assert len(fake.accepted) == 1
    fake, omni = on("gemini", "understand-image")
    fake.faults = ["long"]
    assert SEEN * 2 in json.dumps(omni.task("understand-image", files=[photo]).json())


@pytest.mark.parametrize("skill", [skill for name, skill in PAIRS if name == "gemini"])
def test_gemini_is_told_to_keep_nothing_but_a_video_which_must_be_polled(on, file_for, skill):
    fake, omni = on("gemini", skill)
    omni.task(skill, "A bell", ASKED.get(skill), [file_for(skill)] if skill.startswith("understand") else [])
    assert {request.fields["store"] for request in fake.submissions} == {skill == "generate-video"}


@pytest.mark.parametrize(("name", "faults"), [("gemini", ["cut"]), ("gemini", ["long"] * 4), ("openai", ["cut"])])
def test_an_answer_that_was_cut_off_is_delivered_as_that(on, photo, name, faults):
    fake, omni = on(name, "understand-image")
    fake.faults = list(faults)
    turn = omni.task("understand-image", files=[photo])
    assert (turn.status, SEEN in json.dumps(turn.json()), "cut off" in turn.problems[0]) == ("partial", True, True)


@pytest.mark.parametrize(
    ("prompt", "params", "instrumental"),
    [
        ("Upbeat pop for a launch, no vocals", {}, True),
        ("A shanty, with vocals", {}, False),
        ("Ein Seemannslied mit Gesang", {"vocals": True}, False),
    ],
)
def test_music_is_asked_for_as_instrumental_unless_someone_is_to_sing(on, prompt, params, instrumental):
    sent = {}
    for name in ("elevenlabs", "gemini"):
        fake, omni = on(name, "generate-music")
        omni.task("generate-music", prompt, {"duration_seconds": 4, **params})
        sent[name] = fake.submissions[0].fields
    assert sent["elevenlabs"]["force_instrumental"] is instrumental
    assert ("Instrumental only" in json.dumps(sent["gemini"])) is instrumental


def test_seedance_is_asked_for_a_long_clip_whole_and_to_follow_its_first_frame(on, photo):
    fake, omni = on("fal", "generate-video")
    fake.faults = ["failed"] * 2  # only the requests matter
    for files in ([], [photo]):
        omni.task("generate-video", "A kite", {"duration_seconds": 25, "aspect_ratio": "9:16"}, files)
    sent = [(request.fields["duration"], request.fields["aspect_ratio"]) for request in fake.submissions]
    assert sent == [("25", "9:16"), ("25", "auto")]


@pytest.mark.parametrize(
    ("name", "model", "tries"),
    [("openai", "gpt-transcribe", 1), ("openai", "whisper-1", 2), ("openai-compatible", "own", 2)],
)
def test_a_transcriber_with_no_times_or_one_that_was_withdrawn_still_gives_the_words(on, file_for, name, model, tries):
    from openai.types.audio import Transcription

    from tests.support.loopback import Reply

    def transcribe(request):
        fields = request.fields
        if fields["model"] == "whisper-1":
            return Reply({"error": {"code": "model_not_found", "message": "It does not exist"}}, 404)
        if fields["response_format"] != "json" or "timestamp_granularities[]" in fields:
            return Reply({"error": {"message": "response_format 'verbose_json' is not compatible"}}, 400)
        return Transcription(text=TRANSCRIPT, languages=[{"code": "en"}]).model_dump(exclude_none=True)

    fake, omni = on(name, "understand-audio", model=model)
    fake.routes["POST /audio/transcriptions"] = transcribe
    turn = omni.task("understand-audio", "", {"language": "en"}, [file_for("understand-audio")])
    assert ("Tides turn." in json.dumps(turn.json()), len(fake.requests)) == (True, tries)
    assert any("gives no times" in notice for notice in turn.notices)
    assert fake.requests[-1].fields.keys() & {"language", "languages[]"} == {
        "languages[]" if name == "openai" else "language"
    }
