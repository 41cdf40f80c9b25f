import numpy as np
import pytest

from tests.support.sounds import RATE, decoded, lufs, seconds, stretch, tone, wav

pytestmark = pytest.mark.slow
VOICE, OPENING, CLOSING = 300, 900, 1500  # hertz


def level(sound, hertz, start, end):
    part = stretch(sound, start, end)[:, 0]
    return 20 * np.log10(abs(np.mean(part * np.exp(2j * np.pi * hertz * np.arange(len(part)) / RATE))) + 1e-9)


def test_music_plays_only_at_the_ends_and_gives_way_to_the_first_and_last_words(omni, tmp_path):
    theme = wav(tmp_path / "theme.wav", np.concatenate([tone(9, OPENING), tone(9, CLOSING), np.zeros(RATE)]))
    talk = wav(tmp_path / "talk.wav", tone(20, VOICE, 0.05))
    turn = omni.task("edit-audio", params={"combine": "bookend", "normalise": True}, files=[theme, talk])
    sound = decoded(turn.files[0])
    assert (turn.status, [path.name for path in turn.files]) == ("done", ["talk-with-music.wav"])
    assert len(sound) / RATE == pytest.approx(4 + 20 + 5, abs=0.01)
    assert lufs(turn.files[0]) == pytest.approx(-16, abs=0.5)
    voice = level(sound, VOICE, 10, 11)
    assert level(sound, VOICE, 3, 4) < voice - 50 and level(sound, VOICE, 4, 4.2) == pytest.approx(voice, abs=0.5)
    for hertz, alone, under in ((OPENING, 1, 4), (CLOSING, 26, 23)):
        assert voice - 7 < level(sound, hertz, alone, alone + 1) < voice
        assert voice - 25 < level(sound, hertz, under, under + 1) < voice - 12
        assert level(sound, hertz, 8, 20) < voice - 60


def test_a_short_jingle_opens_and_a_second_piece_closes(omni, tmp_path):
    files = [wav(tmp_path / f"{hertz}.wav", tone(n, hertz)) for n, hertz in ((3, VOICE), (1, OPENING), (2, CLOSING))]
    path = omni.task("edit-audio", params={"combine": "bookend"}, files=files).files[0]
    sound = decoded(path)
    assert seconds(path) == pytest.approx(0.5 + 3 + 1.5, abs=0.03)
    assert level(sound, OPENING, 0, 0.3) > level(sound, CLOSING, 0, 0.3) + 30
    assert level(sound, CLOSING, 4.2, 4.8) > level(sound, OPENING, 4.2, 4.8) + 30


def test_silent_music_is_named(omni, tmp_path):
    files = [wav(tmp_path / "talk.wav", tone(2)), wav(tmp_path / "theme.wav", np.zeros(RATE))]
    assert "theme.wav is silent" in omni.task("edit-audio", params={"combine": "bookend"}, files=files).problems[0]
