import random
from itertools import pairwise
from pathlib import Path

import pytest

from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.casting import Source, shots_of
from omniio_langgraph.media.video.pacing import Sentence, pace
from omniio_langgraph.media.video.script import by_pauses, by_words
from omniio_langgraph.media.video.subtitles import as_srt, cues_of


def random_story(chance):
    scenes = [
        Scene(
            title="word " * chance.randrange(8),
            picture=chance.choice([None, chance.randrange(-1, 9)]),
            framing=chance.choice(["auto", "auto", "whole", "none"]),
        )
        for _ in range(chance.randint(1, 9))
    ]
    lines = [(number, chance.uniform(0.5, 7)) for number in range(len(scenes)) for _ in range(chance.randrange(4))]
    return scenes, [Sentence(str(n), 10 * n, 10 * n + length, scene) for n, (scene, length) in enumerate(lines)]


def test_any_story_fills_its_length_with_whole_sentences_each_inside_its_scene():
    for seed in range(300):
        chance = random.Random(seed)
        scenes, sentences = random_story(chance)
        seconds = chance.choice([None, 1, chance.uniform(1, 90)])
        pacing = pace(scenes, sentences, seconds, {})
        spans = list(pacing.spans.values())
        assert spans[0][0] == 0 and spans[-1][1] == (seconds or pacing.seconds), seed
        assert all(a[0] < a[1] == b[0] for a, b in pairwise(spans)), seed
        for line in pacing.sentences:
            start, end = pacing.spans[line.scene]
            assert start <= line.at and line.at + line.seconds <= end and line.speed <= 1.2, seed
        assert all(a.at + a.seconds < b.at for a, b in pairwise(pacing.sentences)), seed
        if seconds is None:
            assert (len(spans), [line.speed for line in pacing.sentences]) == (len(scenes), [1] * len(sentences)), seed


def test_every_picture_and_clip_gets_a_shot_whatever_the_storyboard_names():
    for seed in range(300):
        chance = random.Random(seed)
        scenes, _ = random_story(chance)
        sources = [Source(Path(str(n)), chance.choice([None, None, 3.0])) for n in range(chance.randrange(15))]
        pacing = pace(scenes, [], chance.uniform(2, 60), {})
        shots = shots_of(dict(enumerate(scenes)), pacing.spans, sources)
        assert {shot.source for shot in shots if not shot.end_card} - {None} == set(sources), seed
        assert all(a.end == pytest.approx(b.start) for a, b in pairwise(shots)), seed


def test_exact_scenes_keep_their_lengths_and_their_sentences_whatever_the_others_need():
    for seed in range(200):
        chance = random.Random(seed)
        scenes, sentences = random_story(chance)
        stated = {n: chance.uniform(7, 20) for n in range(1, len(scenes)) if chance.random() < 0.5}
        scenes = [Scene(seconds=stated[n], exact=True) if n in stated else one for n, one in enumerate(scenes)]
        seconds = chance.choice([None, sum(stated.values()) + chance.uniform(2, 40)])
        pacing = pace(scenes, sentences, seconds, {}, {0: chance.uniform(0, 5)})
        assert {n: pacing.spans[n][1] - pacing.spans[n][0] for n in stated} == pytest.approx(stated), seed
        assert pacing.seconds == (seconds or pacing.seconds), seed
        for line in pacing.sentences:
            assert pacing.spans[line.scene][0] <= line.at <= pacing.spans[line.scene][1] - line.seconds, seed


def test_a_stated_length_holds_while_another_scene_can_take_up_the_difference():
    assert pace([Scene(seconds=2), Scene()], [], 9, {}).spans == {0: (0, 2), 1: (2, 9)}


def test_a_voice_is_shared_among_scenes_by_its_words_in_any_script_and_not_by_chance():
    said = [
        Sentence("春天来了，花都开了。", 0, 4),
        Sentence("In nineteen eighty five it grew, um, twenty percent.", 5, 9),
    ]
    placed = by_words(said, {0: "春天来了。", 2: "花都开了。", 3: "In 1985 it grew 20%."})
    assert [(line.scene, line.text) for line in placed] == [(0, "春天来了，"), (2, "花都开了。"), (3, said[1].text)]
    assert not by_words(
        [Sentence("The cat sat on the mat in the hall.", 0, 3)], {0: "The tide is in.", 1: "On the go."}
    )


def test_pauses_part_a_voice_at_its_sentences_and_not_at_its_commas():
    phrases = [Sentence("", *span) for span in ((0, 0.6), (0.85, 2.4), (2.8, 3.6), (4, 5.2), (5.45, 6.2))]
    script = {0: "At first, nothing happens at all.", 1: "Then it hums.", 2: "And when it boils, it clicks."}
    assert [(line.start, line.end) for line in by_pauses(phrases, script)] == [(0, 2.4), (2.8, 3.6), (4, 6.2)]
    assert not by_pauses(phrases[:2], script)


def test_the_voice_quickens_before_any_sentence_is_left_out():
    pacing = pace([Scene(), Scene()], [Sentence("a", 0, 5, 0), Sentence("b", 5, 10, 1)], 10, {})
    assert [line.text for line in pacing.sentences] == ["a", "b"]
    assert pacing.sentences[0].speed > 1


def test_a_short_video_keeps_its_opening_its_close_and_the_scene_with_a_figure():
    scenes = [Scene(title=title) for title in ("Name", "Lovely", "Only $48", "Shiny", "Buy")]
    assert list(pace(scenes, [], 4, {}).spans) == [0, 2, 4]


@pytest.mark.parametrize("text", ["many words, " * 20 + "end.", "これは長い文です、" * 12])
def test_a_long_sentence_becomes_cues_of_two_short_lines_that_lose_no_word(text):
    cues = cues_of([Sentence(text, 0, 12, at=3599).speech], 4000)
    blocks = [block.splitlines() for block in as_srt(cues).strip().split("\n\n")]
    assert "".join(line for block in blocks for line in block[2:]).replace(" ", "") == text.replace(" ", "")
    assert all(len(block) <= 4 and max(map(len, block[2:])) <= 50 for block in blocks)
    assert blocks[0][1].startswith("00:59:59,000 --> 01:00:0")
    assert all(a.end <= b.start for a, b in pairwise(cues))
