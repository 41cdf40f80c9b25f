import av
import numpy as np
import pytest

from omniio_langgraph.media.audio.meter import reading_of
from omniio_langgraph.media.audio.sentences import sentences
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import timed_word
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.pacing import Pacing, Sentence
from omniio_langgraph.media.video.subtitles import cues_of
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.providers.composing.cues import cued
from tests.support.sounds import RATE, decibels, decoded, lufs, stretch, tone, wav
from tests.support.talks import Talk
from tests.support.videos import RED, coloured_clip, heard, sounding, strength


def phrases(*levels, pause=0.6):
    """A second of tone at each level, with pauses between them, over a hiss of -66 dB."""
    quiet = np.zeros(round(pause * RATE))
    sound = np.concatenate([part for level in levels for part in (quiet, tone(1, 300, level))] + [quiet])
    return sound + np.random.default_rng(0).normal(0, 0.0005, len(sound))


def edited(omni, files, **params):
    turn = omni.task("edit-audio", params=params, files=files)
    assert turn.status == "done", turn.problems
    return turn


@pytest.mark.slow
def test_a_quiet_speaker_is_brought_level_with_a_loud_one(omni, tmp_path):
    sound = decoded(edited(omni, [wav(tmp_path / "talk.wav", phrases(0.3, 0.04, 0.3))], level=True).files[0])
    assert np.ptp([decibels(stretch(sound, at, at + 0.8)) for at in (0.7, 2.3, 3.9)]) < 1


@pytest.mark.slow
def test_an_mp3_lands_on_its_loudness_under_its_peak_with_its_encoding_and_tags(omni, tmp_path):
    sound = phrases(0.05, 0.04, 0.05)
    sound[RATE : RATE + 200] *= 12
    asked = {"lufs": -16, "peak_db": -3, "sample_rate": 44100, "bitrate": 128, "tags": {"title": "Épisode 2"}}
    turn = edited(omni, [wav(tmp_path / "talk.wav", sound)], format="mp3", **asked)
    assert lufs(turn.files[0]) == pytest.approx(-16, abs=0.1)
    assert np.abs(decoded(turn.files[0])).max() < 10 ** (-3 / 20)
    with av.open(str(turn.files[0])) as media:
        assert (media.metadata["title"], media.streams[0].rate, media.streams[0].bit_rate) == (
            "Épisode 2",
            44100,
            128000,
        )
    assert "-16.0 LUFS, true peak" in turn.reply


def test_a_peak_between_two_samples_and_the_noise_in_the_pauses_are_measured(tmp_path):
    between = 0.5 * np.sin(np.pi / 2 * np.arange(RATE) + np.pi / 4) * np.hanning(RATE)
    reading = reading_of(wav(tmp_path / "peak.wav", np.concatenate([between, phrases(0.1)])))
    assert (reading.true_peak, reading.noise) == (pytest.approx(-6, abs=0.2), pytest.approx(-66, abs=1))


@pytest.mark.slow
def test_room_tone_pads_the_ends_within_the_length(omni, tmp_path):
    pad = {"start": 1, "end": 2, "room_tone": True}
    turn = edited(omni, [wav(tmp_path / "talk.wav", phrases(0.3))], pad=pad, duration_seconds=5.2, bit_depth=24)
    sound = decoded(turn.files[0])
    assert len(sound) == round(5.2 * RATE)
    assert decibels(stretch(sound, 0, 1)) == pytest.approx(decibels(stretch(sound, 1.1, 1.5)), abs=1.5)
    assert sounding(sound[:, 0], 300) == [pytest.approx([1.6, 2.6], abs=0.06)]
    with av.open(str(turn.files[0])) as media:
        assert media.streams[0].codec_context.name == "pcm_s24le"


@pytest.mark.slow
def test_each_track_of_a_mix_has_its_own_place_trim_and_gain(omni, tmp_path):
    files = [wav(tmp_path / "bed.wav", tone(1, 300, 0.1)), wav(tmp_path / "ping.wav", tone(2, 900, 0.2))]
    pings = [{"input": "ping.wav", "at": 1, "end": 0.5}, {"input": "ping.wav", "at": 2, "end": 0.5, "gain_db": -6}]
    sound = decoded(
        edited(
            omni, files, tracks=[{"input": "bed.wav", "loop": True, "fade_out": 0}, *pings], duration_seconds=3
        ).files[0]
    )
    sound = sound[:, 0]
    assert np.ravel(sounding(sound, 900)) == pytest.approx([1, 1.5, 2, 2.5], abs=0.06)
    assert strength(sound, 900, 1.1, 1.4) / strength(sound, 900, 2.1, 2.4) == pytest.approx(2, abs=0.05)
    assert strength(sound, 300, 2.6, 2.9) > 0.08


@pytest.mark.slow
def test_a_voice_waits_for_its_first_pause_and_music_can_open_without_closing(omni, tmp_path):
    content = {"lines": [{"speaker": "A", "text": "Ask Dr Nguyen.", "pause": 1}]}
    tasks = [
        {"id": "voice", "skill": "generate-speech", "params": {"content": content, "pronounce": {"Nguyen": "win"}}},
        {
            "id": "show",
            "skill": "edit-audio",
            "inputs": ["voice", "theme.wav"],
            "params": {"intro": 2, "format": "wav"},
        },
    ]
    theme = wav(tmp_path / "theme.wav", tone(6, 5000))
    turn = omni.run(files=[theme], plan={"tasks": tasks, "deliver": ["voice", "show", "voice#timings"]})
    voice, show = (decoded(next(file for file in turn.files if file.suffix == kind)) for kind in (".mp3", ".wav"))
    assert np.flatnonzero(np.abs(voice) > 0.02)[0] / RATE == pytest.approx(1.05, abs=0.1)
    assert (len(show) - len(voice)) / RATE == pytest.approx(2, abs=0.05)
    assert "Nguyen" in next(file for file in turn.files if file.suffix == ".json").read_text()


@pytest.mark.slow
def test_the_sound_of_a_video_is_heard_by_understand_audio(omni, tmp_path):
    clip = coloured_clip(tmp_path / "clip.mp4", [RED], sound=tone(1).astype(np.float32))
    assert "LUFS" in omni.task("understand-audio", params={"detail": "facts"}, files=[clip]).json()["facts"]["loudness"]
    assert (READERS["audio"], READERS["video"]) == ("understand-audio", "understand-video")


def test_a_few_words_between_like_pauses_are_not_hung_on_the_sentence_before():
    words = "we sold all of the old stock _ after that. _ Prices rose."
    parts = [timed_word(word, at * 0.5, at * 0.5 + 0.5) for at, word in enumerate(words.split()) if word != "_"]
    assert [said.text for said in sentences(parts)] == ["we sold all of the old stock", "after that.", "Prices rose."]


def test_a_subtitle_does_not_linger_past_a_cut():
    speech = [Speech("Before.", 0, 1), Speech("After.", 1.4, 2)]
    assert [cue.end for cue in cues_of(speech, 5, cuts=[1.2])] == [1.2, 2.3]


def test_an_animation_waits_for_the_words_that_it_names():
    page = '<p style="animation: rise .5s calc(said(then stir) + 1s)">She said(so)</p>'
    scenes = {0: Scene(html=page, narration="Pour it. Then stir.")}
    pacing = Pacing({0: (10, 16)}, [Sentence("Pour it.", 0, 1, 0, 10.5), Sentence("Then stir.", 2, 3, 0, 13.15)])
    assert cued(scenes, pacing)[0].html == page.replace("said(then stir)", "3.00s")


@pytest.mark.slow
def test_only_pauses_over_the_limit_are_shortened(make_omni, tmp_path):
    talk = Talk("One _ two _ _ _ three.")
    turn = edited(make_omni(providers=talk.providers), [talk.wav(tmp_path / "talk.wav")], longest_pause=1.5)
    starts = [start for _, start, _ in talk.heard_in(heard(turn.files[0]))]
    assert np.diff(starts) == pytest.approx([1.32, 1.22], abs=0.08)


@pytest.mark.slow
def test_a_bleeped_word_is_neither_heard_nor_subtitled(make_omni, tmp_path):
    talk = Talk("Hello. Acme left, then Acme paid.")
    params = {"bleep": ["acme"], "start": 0.7, "subtitles": "srt"}
    turn = make_omni(providers=talk.providers).task("edit-video", params=params, files=[talk.clip(tmp_path / "a.mp4")])
    sound = heard(turn.files[0])
    assert [len(sounding(sound, hertz, 0.04)) for hertz in (talk.pitch(1), talk.pitch(4), talk.pitch(5), 1000)] == [
        0,
        0,
        1,
        2,
    ]
    assert "••• left, then ••• paid." in turn.files[1].read_text("utf-8")


def test_a_bleeped_address_is_hidden_each_time_that_it_is_said(make_omni, tmp_path):
    talk = Talk("Mail ann@acme.org or ann@acme.org today.")
    turn = edited(make_omni(providers=talk.providers), [talk.wav(tmp_path / "a.wav")], bleep=["ann@acme.org"])
    assert len(sounding(heard(turn.files[0]), 1000, 0.04)) == 2


def test_stating_the_usual_loudness_is_the_same_work_as_normalising(omni, tmp_path):
    files = [wav(tmp_path / "a.wav", tone(1, 440) * 0.05)]
    stated, usual, faded = (
        edited(omni, files, **one) for one in ({"lufs": -16}, {"normalise": True}, {"fade_in": 0.1})
    )
    assert stated.files == usual.files
    assert lufs(stated.files[0]) == pytest.approx(-16, abs=0.2) and lufs(faded.files[0]) < -25
