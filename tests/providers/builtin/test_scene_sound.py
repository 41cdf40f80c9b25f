"""A video's narration, footage and sounds are heard in their own scenes, however the plan is wired."""

import json

import numpy as np
import pytest

from omniio_langgraph.media.audio.io import read_audio
from tests.support.sounds import without_the_local_extra
from tests.support.videos import (
    BLUE,
    GREEN,
    RATE,
    RED,
    YELLOW,
    coloured_clip,
    composed,
    decoded,
    heard,
    showing,
    silence,
    sounding,
    tone,
    tune,
    write_wav,
)

pytestmark = pytest.mark.slow

LINES = ["Water boils in the kettle.", "Steam rises through the narrow spout and cools.", "Pour the tea."]
PITCHES, LENGTHS, COLOURS = (600, 900, 1200), (0.8, 1.5, 0.5), (RED, GREEN, BLUE)


def plain(colour, **more):
    return {"html": f"<style>body {{ background: rgb{colour} }}</style><div></div>", **more}


# The first is long, so that a voice which ran on would be out of step.
SCENES = [
    plain(colour, narration=line, seconds=at) for colour, line, at in zip(COLOURS, LINES, (2.6, 1, 1), strict=True)
]
VIDEO = {"content": {"scenes": SCENES}, "resolution": 144, "transition": "cut"}


def voice(job, timed=True):
    """Says each line that it is given as a pitch."""
    text = " ".join([job.prompt, *(item.path.read_text() for item in job.inputs)])
    sound, timings = silence(0.1), []
    for line, hertz, length in zip(LINES, PITCHES, LENGTHS, strict=True):
        if line in text:
            timings.append(
                {"text": line, "start": len(sound) / RATE, "end": len(sound) / RATE + length, "speaker": None}
            )
            sound = np.r_[sound, tone(length, hertz), silence(0.25)]
    if timed:
        (job.out / "timings.json").write_text(json.dumps(timings))
        job.add_output(job.out / "timings.json", "Timings", subtype="timings")
    return write_wav(job.out / "voice.wav", sound)


def speech(name, prompt="", inputs=()):
    return {"id": name, "skill": "generate-speech", "prompt": prompt, "inputs": list(inputs)}


def video(inputs, **params):
    return {"id": "video", "skill": "compose-video", "params": VIDEO | params, "inputs": inputs}


def assert_each_line_is_whole_and_in_its_scene(path):
    frames, sound = decoded(path), heard(path)
    for colour, hertz, length in zip(COLOURS, PITCHES, LENGTHS, strict=True):
        (first, last), [(start, end)] = showing(frames, colour), sounding(sound, hertz)
        assert first <= start < end <= last and end - start == pytest.approx(length, abs=0.11)


def cues_in(path):
    blocks = [block.splitlines() for block in path.read_text("utf-8").strip().split("\n\n")]
    return [(float(block[1][6:12].replace(",", ".")), " ".join(block[2:])) for block in blocks]


def noting(*passages):
    """Notes on any recording: speech that starts at these times, a word to each 0.3 s."""

    def passage(start, text):
        words = [[word, start + 0.3 * n, start + 0.3 * (n + 1)] for n, word in enumerate(text.split())]
        return {"kind": "speech", "text": text, "start": start, "end": words[-1][2], "words": words}

    return lambda job: json.dumps({"facts": {"kind": "speech"}, "passages": [passage(*one) for one in passages]})


STORY = {"id": "story", "skill": "write", "params": {"form": "storyboard", "content": {"scenes": SCENES}}}
WIRINGS = {
    "from a prompt": (True, [speech("v", " ".join(LINES)), video(["v", "v#timings"])]),
    "timings left out": (True, [speech("v", " ".join(LINES)), video(["v"])]),
    "a task for each scene": (True, [*(speech(f"v{n}", LINES[n]) for n in range(3)), video(["v2", "v0", "v1"])]),
    "untimed, from the storyboard": (False, [STORY, speech("v", "", ["story"]), video(["story", "v"], content=None)]),
    "untimed, for each scene": (False, [*(speech(f"v{n}", LINES[n]) for n in range(3)), video(["v1", "v0", "v2"])]),
}


@pytest.mark.parametrize("wiring", WIRINGS)
def test_narration_is_spoken_in_its_own_scene(make_omni, monkeypatch, wiring):
    without_the_local_extra(monkeypatch)
    timed, tasks = WIRINGS[wiring]
    turn = make_omni(providers={"generate-speech": lambda job: voice(job, timed)}).run(plan={"tasks": tasks})
    assert turn.status == "done", turn
    assert_each_line_is_whole_and_in_its_scene(turn.files[0])


def test_a_recording_with_notes_is_parted_in_its_pauses_though_a_word_was_misheard(make_omni, tmp_path):
    sound = np.r_[silence(1), tone(0.8, 600), silence(0.15), tone(1.5, 900), silence(0.15), tone(0.5, 1200)]
    text = "water boils in the cattle steam rises through the narrow spout and cools pour the tea"
    edges = [*np.linspace(1.1, 1.9, 6), *np.linspace(1.9, 3.4, 9)[1:], *np.linspace(3.4, 4.1, 4)[1:]]
    words = [[word, *edges[n : n + 2]] for n, word in enumerate(text.split())]
    notes = {
        "facts": {"kind": "speech"},
        "passages": [{"kind": "speech", "text": text, "start": 1.1, "end": 4.1, "words": words}],
    }
    tasks = [
        {"id": "notes", "skill": "understand-audio", "inputs": ["me.wav"]},
        video(["me.wav", "notes"], subtitles="srt"),
    ]
    omni = make_omni(providers={"understand-audio": lambda job: json.dumps(notes)})
    turn = omni.run(
        files=[write_wav(tmp_path / "me.wav", sound)], plan={"tasks": tasks, "deliver": ["video", "video#subtitles"]}
    )
    assert turn.status == "done", turn
    assert_each_line_is_whole_and_in_its_scene(turn.files[0])
    starts, texts = zip(*cues_in(turn.files[1]), strict=True)
    assert list(texts) == LINES
    assert starts == pytest.approx([sounding(heard(turn.files[0]), hertz)[0][0] for hertz in PITCHES], abs=0.1)


def test_a_real_voice_with_no_timings_is_heard_and_placed_and_a_review_hears_it_too(make_omni, steady_voice, tmp_path):
    made = make_omni(config=steady_voice).task("generate-speech", " ".join(LINES))
    timings = json.loads(next(made.workspace.glob("files/*/timings.json")).read_text())
    recording = read_audio(made.files[0])[:, 0]
    omni = make_omni(providers={"generate-speech": lambda job: write_wav(job.out / "v.wav", recording)})
    path = omni.run(plan={"tasks": [speech("v", "Tea."), video(["v"])]}).files[0]
    frames, loud = decoded(path), np.flatnonzero(np.abs(heard(path)) > 0.01) / RATE
    for colour, line in zip(COLOURS, timings, strict=True):
        first, last = showing(frames, colour)
        assert np.ptp(loud[(first < loud) & (loud < last)]) == pytest.approx(line["end"] - line["start"], abs=0.2)

    late = [scene | {"seconds": at} for scene, at in zip(SCENES, (len(frames) / 30 - 1, 0.5, 0.5), strict=True)]
    story = STORY | {"params": {"form": "storyboard", "content": {"scenes": late}}}
    foreign = coloured_clip(tmp_path / "other.mp4", [RED] * round(len(frames) / 30), sound=heard(path))
    check = {"id": "check", "skill": "review", "inputs": ["other.mp4", "story"]}
    faults = make_omni().run(files=[foreign], plan={"tasks": [story, check]}).json()["faults"]
    assert any("narration of scene 2 is heard from" in fault["message"] for fault in faults), faults


def test_a_voice_that_says_other_words_is_partial_and_fails_its_review(make_omni, monkeypatch):
    without_the_local_extra(monkeypatch)
    scenes = [plain(RED, narration="Owls hunt by night."), plain(BLUE, narration="Wrens sing at dawn.")]
    story = STORY | {"params": {"form": "storyboard", "content": {"scenes": scenes}}}
    check = {"id": "check", "skill": "review", "inputs": ["video", "story"]}
    tasks = [story, speech("v", LINES[0]), video(["story", "v"], content=None, duration_seconds=2.6), check]
    turn = make_omni(providers={"generate-speech": voice}).run(plan={"tasks": tasks})
    assert turn.status == "partial" and "does not follow the scenes" in turn.reply
    assert any("narration of scenes 1, 2 is not heard" in fault["message"] for fault in turn.json()["faults"])


def test_narration_with_no_voice_or_with_a_scene_left_unsaid_is_partial(make_omni):
    omni = make_omni(providers={"generate-speech": voice})
    silent = omni.run(plan={"tasks": [video([], duration_seconds=1)]})
    assert silent.status == "partial" and "narration of scenes 1, 2, 3 is not spoken" in silent.reply
    short = omni.run(plan={"tasks": [speech("v", LINES[0] + LINES[2]), video(["v"], duration_seconds=3)]})
    assert short.status == "partial" and "does not say the narration of scene 2" in short.reply


def test_a_review_finds_a_long_stretch_with_no_voice(make_omni):
    scenes = [plain(RED, narration=LINES[0], seconds=1.5), plain(BLUE, seconds=8.5)]
    check = {"id": "check", "skill": "review", "params": {"narrated": True}, "inputs": ["video"]}
    tasks = [speech("v", LINES[0]), video(["v"], content={"scenes": scenes}), check]
    faults = make_omni(providers={"generate-speech": voice}).run(plan={"tasks": tasks}).json()["faults"]
    assert len(faults) == 1 and "no voice from 1 s to 10 s" in faults[0]["message"]


def test_a_review_finds_sound_that_ends_before_the_picture(omni, tmp_path):
    clip = coloured_clip(tmp_path / "a.mkv", [RED, GREEN, BLUE], sound=tone(1.5))
    [fault] = omni.task("review", files=[clip]).json()["faults"]
    assert "ends at 1.5 s, and its picture at 3.0 s" in fault["message"]


@pytest.fixture
def interview(tmp_path):
    """It turns green as the first words start, after 3 s of silence."""
    sound = np.r_[silence(3), tone(0.9, 600), silence(0.3), tone(0.6, 900), silence(0.2)]
    return coloured_clip(tmp_path / "talk.mp4", [RED] * 3 + [GREEN] * 2, size=(256, 144), sound=sound)


SAID = noting((3, "Good morning, all."), (4.2, "Sit down."))
TAKEN = {"id": "sound", "skill": "edit-video", "params": {"format": "mp3"}, "inputs": ["talk.mp4"]}
FOOTAGE = {
    "notes on the clip": [{"id": "notes", "skill": "understand-video", "inputs": ["talk.mp4"]}],
    "its sound and notes on that": [TAKEN, {"id": "notes", "skill": "understand-audio", "inputs": ["sound"]}],
}


@pytest.mark.parametrize("wiring", FOOTAGE)
def test_footage_that_opens_with_silence_keeps_its_sound_and_subtitles_with_its_picture(make_omni, interview, wiring):
    inputs = ["talk.mp4", *(task["id"] for task in FOOTAGE[wiring])]
    tasks = [*FOOTAGE[wiring], video(inputs, content={"scenes": [{"picture": 0}]}, subtitles="srt")]
    omni = make_omni(providers={"understand-video": SAID, "understand-audio": SAID})
    turn = omni.run(files=[interview], plan={"tasks": tasks, "deliver": ["video", "video#subtitles"]})
    assert turn.status == "done", turn
    assert showing(decoded(turn.files[0]), GREEN)[0] == pytest.approx(3, abs=0.04)
    assert sounding(heard(turn.files[0]), 600) == [pytest.approx([3, 3.9], abs=0.06)]
    assert cues_in(turn.files[1]) == [(3, "Good morning, all."), (4.2, "Sit down.")]


def test_a_clip_is_heard_and_subtitled_from_where_it_is_entered_in_a_scene_with_no_narration(make_omni, interview):
    scenes = [plain(YELLOW, narration=LINES[2], seconds=1.5), {"picture": 0, "start": 3.3, "seconds": 1.2}]
    tasks = [*FOOTAGE["notes on the clip"], speech("v", LINES[2])]
    tasks += [video(["talk.mp4", "notes", "v"], content={"scenes": scenes}, subtitles="both", subtitle_style="words")]
    omni = make_omni(providers={"understand-video": SAID, "generate-speech": voice})
    turn = omni.run(files=[interview], plan={"tasks": tasks, "deliver": ["video", "video#subtitles"]})
    assert turn.status == "done" and sounding(heard(turn.files[0]), 900) == [pytest.approx([2.4, 2.7], abs=0.06)]
    assert cues_in(turn.files[1]) == [(0.45, LINES[2]), (1.5, "Morning, all."), (2.4, "Sit")]


def birdsong(path):
    """Six chirps about 3 kHz in 2.4 s."""
    time = np.arange(RATE // 5) / RATE
    chirp = 0.4 * np.sin(2 * np.pi * 3000 * time + 0.8 * np.sin(2 * np.pi * 70 * time)) * np.hanning(len(time))
    return write_wav(path, np.tile(np.r_[chirp, silence(0.2)], 6))


@pytest.mark.parametrize(
    ("name", "second", "scene"),
    [
        ("xc101.wav", {"sound": "xc101.wav"}, GREEN),
        ("wren-call.wav", {"narration": "A wren."}, GREEN),
        ("a.wav", {}, RED),
    ],
)
def test_a_birds_call_plays_once_in_one_scene(omni, tmp_path, name, second, scene):
    scenes = [plain(RED, seconds=2.7), plain(GREEN, **second), plain(BLUE, seconds=1)]
    turn = composed(omni, scenes, [birdsong(tmp_path / name)], transition="cut")
    (first, last), chirps = showing(decoded(turn.files[0]), scene), sounding(heard(turn.files[0]), 3000)
    assert len(chirps) == 6 and first <= chirps[0][0] and chirps[-1][1] <= last
    assert ("plays once, in scene 1" in turn.reply) == (not second)


def test_a_scenes_sound_follows_its_narration_and_its_music_replaces_the_videos(make_omni, tmp_path):
    scenes = [
        plain(RED, narration=LINES[2], sound="call"),
        plain(GREEN, sound="score", seconds=1.5),
        plain(BLUE, seconds=2),
    ]
    score = {"id": "score", "skill": "generate-music"}
    tasks = [speech("v", LINES[2]), score, video(["v", "call.wav", "song.wav", "score"], content={"scenes": scenes})]
    providers = {"generate-speech": voice, "generate-music": lambda job: write_wav(job.out / "m.wav", tone(30, 2000))}
    files = [birdsong(tmp_path / "call.wav"), write_wav(tmp_path / "song.wav", tune())]
    turn = make_omni(providers=providers).run(files=files, plan={"tasks": tasks})
    sound, (first, last) = heard(turn.files[0]), showing(decoded(turn.files[0]), GREEN)
    chirps, [scored] = sounding(sound, 3000), sounding(sound, 2000, 0.005)
    assert len(chirps) == 6 and sounding(sound, 1200)[0][1] < chirps[0][0] and chirps[-1][1] <= first
    assert scored == pytest.approx([first, last], abs=0.1)
    before, after = sounding(sound, 440, 0.003)
    assert before[1] <= first + 0.05 and after[0] >= last - 0.05


def test_a_sound_that_is_not_among_the_inputs_is_named(omni):
    turn = composed(omni, [plain(RED, sound="owl.wav", seconds=0.3)])
    assert turn.status == "partial" and "“owl.wav” is not among" in turn.reply


def test_an_exact_scene_keeps_its_length_or_says_why_not(make_omni):
    omni = make_omni(providers={"generate-speech": voice})

    def film(seconds):
        scenes = [
            plain(RED, seconds=1),
            plain(GREEN, narration=LINES[1], seconds=seconds, exact=True),
            plain(BLUE, seconds=1),
        ]
        return omni.run(
            plan={"tasks": [speech("v", LINES[1]), video(["v"], content={"scenes": scenes}, duration_seconds=3)]}
        )

    kept, missed = film(1.6), film(1)
    assert kept.status == "done" and showing(decoded(kept.files[0]), GREEN) == pytest.approx((0.7, 2.3), abs=0.04)
    assert missed.status == "partial" and "Scene 2 lasts 1.7 s, not 1 s" in missed.reply
