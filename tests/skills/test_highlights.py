import pysubs2
import pytest

from tests.support.models import ScriptedModel
from tests.support.talks import Talk
from tests.support.videos import decoded, heard

pytestmark = pytest.mark.slow

SAID = "Hello all. Heaps fail um when wet. Add card. _ Tea is next. Rats want bread. Bye now."
SMALL = {"clips": 2, "resolution": 144, "subtitles": "both", "max_seconds": 4}
CHOSEN = [
    {"headline": "Why heaps fail", "start": 1.6, "end": 4, "spellings": [{"heard": "card", "right": "cardboard"}]},
    {"headline": "Rats", "start": 6, "end": 7},
]


def lines(path):
    return [cue.plaintext for cue in pysubs2.load(str(path))]


@pytest.fixture
def talk():
    return Talk(SAID)


def test_clips_are_whole_sentences_and_a_change_to_one_makes_only_that_one_again(make_omni, talk, tmp_path):
    too_long = {"clips": [{"start": 0, "end": 9}, CHOSEN[1]]}
    model = ScriptedModel(replies=[too_long, {"clips": CHOSEN}])
    omni = make_omni(model=model, providers=talk.providers)
    turn = omni.task("highlights", "The best moments", SMALL, [talk.clip(tmp_path / "talk.mp4")])
    assert turn.status == "done", turn
    assert "may last 4 at most" in model.prompts[1] and "overlap" in model.prompts[1]
    videos, files = ([path for path in turn.files if path.suffix == suffix] for suffix in (".mp4", ".srt"))
    assert [talk.text_of(heard(path)) for path in videos] == ["Heaps fail when wet. Add card.", "Rats want bread."]
    assert list(map(lines, files)) == [["Heaps fail when wet.", "Add cardboard."], ["Rats want bread."]]
    assert decoded(videos[0])[0].shape == (256, 144, 3)

    patch = [{"op": "replace", "path": "/clips/1/headline", "value": "Bread"}]
    revised = omni.run(plan={"revises": turn.deliverables[0]["turn_id"], "tasks": [{"id": "task", "patch": patch}]})
    assert (revised.statuses["task.clip"], revised.statuses["task.clip.2"], talk.calls) == ("reused", "done", 1)


def test_with_no_model_it_takes_given_moments_and_chooses_none(make_omni, talk, tmp_path):
    omni, clip = make_omni(providers=talk.providers), talk.clip(tmp_path / "talk.mp4")
    given = omni.task("highlights", params={"content": {"clips": CHOSEN[1:]}, "resolution": 144}, files=[clip])
    assert given.status == "done" and [talk.text_of(heard(path)) for path in given.files] == ["Rats want bread."]
    asked = omni.task("highlights", files=[clip])
    assert not asked.files and "needs a model" in asked.reply


def test_a_translation_keeps_each_sentence_at_its_time_through_a_cut(make_omni, talk, tmp_path):
    german = ["Hallo.", "Nasse Haufen faulen.", "Pappe hilft.", "Dann Tee.", "Ratten wollen Brot.", "Tschüss."]
    whole = [{"number": number, "text": text} for number, text in enumerate(german, 1)]
    model = ScriptedModel(replies=[{"lines": whole[:-1]}, {"lines": whole}])
    edit = {"subtitles": "srt", "keep_words": ["Rats want bread", "Add card"]}
    tasks = [
        {"id": "german", "skill": "translate-subtitles", "inputs": ["talk.mp4"], "params": {"language": "German"}},
        {"id": "edit", "skill": "edit-video", "inputs": ["talk.mp4", "german"], "params": edit},
    ]
    turn = make_omni(model=model, providers=talk.providers).run(
        files=[talk.clip(tmp_path / "talk.mp4")], plan={"tasks": tasks}
    )
    assert turn.status == "done" and "no translation: 6" in model.prompts[1] and talk.calls == 1
    assert lines(turn.files[1]) == ["Ratten wollen Brot.", "Pappe hilft."]
    starts = [cue.start / 1000 for cue in pysubs2.load(str(turn.files[1]))]
    assert starts == pytest.approx([talk.heard_in(heard(turn.files[0]))[at][1] for at in (0, 3)], abs=0.05)
