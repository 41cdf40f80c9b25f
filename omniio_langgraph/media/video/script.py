"""Finding which scene each sentence of a voice belongs to, by its words or else by its pauses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.media.video.pacing import Sentence
from omniio_langgraph.media.video.phrasing import parts_by_pauses
from omniio_langgraph.text.alignment import align, as_text, folded, words_in
from omniio_langgraph.text.sentences import split_sentences

Script = Mapping[int, str]  # what is to be said, by the number of each scene that has any

SAID = 0.4  # the share of a scene's letters that must be heard. Names and numbers are often misheard
STOPS = tuple('.!?…。！？"”')


class _Heard(NamedTuple):
    word: Word
    sentence: int


def by_words(sentences: Sequence[Sentence], script: Script) -> list[Sentence]:
    """Each in its scene, and parted where two scenes share it. Empty if the words are not the script's."""
    heard = [_Heard(word, number) for number, line in enumerate(sentences) for word in _words(line)]
    written = [(word, scene) for scene, text in script.items() for word in words_in(text) if folded(word)]
    if not (anchors := _anchors(written, heard)):
        return []
    scenes = [written[anchors[0][0]][1]] * len(heard)
    cuts = [(0, scenes[0])]
    for (index, place), (following, later) in pairwise(anchors):
        if (scene := written[index][1]) != written[following][1]:
            unheard = sum(one == scene for _, one in written[index + 1 : following])
            cuts.append((_cut(heard, range(place + 1, later + 1), place + 1 + unheard), written[following][1]))
    for (start, scene), (end, _) in pairwise([*cuts, (len(heard), 0)]):
        scenes[start:end] = [scene] * (end - start)
    for index, place in anchors:  # a script spells its names better than a transcriber
        word, number = heard[place]
        if (
            sentences[number].words
            and SequenceMatcher(None, folded(word.text), folded(written[index][0])).ratio() > 0.5
        ):
            heard[place] = _Heard(word._replace(text=written[index][0]), number)
    return list(_parted(sentences, heard, scenes))


def by_pauses(phrases: Sequence[Sentence], script: Script) -> list[Sentence]:
    """For a voice that is taken to say the script. Empty if its pauses do not suit that."""
    gaps = [after.start - one.end if after.recording == one.recording else 2 for one, after in pairwise(phrases)]
    sentences = [(text, scene) for scene, whole in script.items() for text in split_sentences(whole)]
    for parts in (sentences, [(text, scene) for scene, text in script.items()]):
        if found := parts_by_pauses([one.seconds for one in phrases], gaps, [len(text) for text, _ in parts]):
            placed, said = [], set()
            for (part, _), run in groupby(zip(found, phrases, strict=True), lambda one: (one[0], one[1].recording)):
                (text, scene), own = parts[part], [phrase for _, phrase in run]
                placed.append(replace(own[0], text=text * (part not in said), end=own[-1].end, scene=scene))
                said.add(part)
            return placed
    return []


def likeness(text: str, other: str) -> float:
    """The share of the first one's words that the other has."""
    own, others = (Counter(filter(None, map(folded, words_in(one)))) for one in (text, other))
    return (own & others).total() / max(own.total(), 1)


def scenes_named(numbers: Sequence[int]) -> str:
    return f"scene{'s' * (len(numbers) > 1)} {', '.join(str(n + 1) for n in numbers[:8])}{', …' * (len(numbers) > 8)}"


def _words(line: Sentence) -> Iterator[Word]:
    """Divided as a script's are."""
    for word in Speech(line.text, line.start, line.end, line.words).timed:
        yield from Speech(*word).timed


def _anchors(written: Sequence[tuple[str, int]], heard: Sequence[_Heard]) -> list[tuple[int, int]]:
    """The places of written words and of the heard ones that they are, in the scenes that are said."""
    spoken = [place for place, one in enumerate(heard) if folded(one.word.text)]
    places = dict(enumerate(align([word for word, _ in written], [heard[place].word.text for place in spoken])))
    letters, found, anchors = Counter[int](), Counter[int](), []
    for index, (word, scene) in enumerate(written):
        weight = 1 if any(map(str.isdigit, word)) else len(folded(word))  # a number is written in many ways
        letters[scene] += weight
        if (place := places[index]) is None:
            continue
        # Any two texts share a word here and there.
        if len(word) > 3 or place - 1 == places.get(index - 1) or place + 1 == places.get(index + 1):
            anchors.append((index, spoken[place]))
            likely = SequenceMatcher(None, folded(word), folded(heard[spoken[place]].word.text)).ratio() > 0.7
            found[scene] += weight * likely
    if found.total() < SAID * min(letters.total(), sum(len(folded(one.word.text)) for one in heard)):
        return []
    said = [scene for scene in letters if found[scene] >= SAID * letters[scene]]
    if sum(letters[scene] for scene in said) > letters.total() / 2:  # then one misheard word is not a missing scene
        near = Counter(written[index][1] for index, _ in anchors)
        counts = Counter(scene for _, scene in written)
        said += [scene for scene in near if near[scene] == counts[scene] <= 2]
    return [(index, place) for index, place in anchors if written[index][1] in said]


def _cut(heard: Sequence[_Heard], options: range, expected: int) -> int:
    def ease(place: int) -> float:
        before, after = heard[place - 1], heard[place]
        ends = 2 * (before.sentence != after.sentence) + before.word.text.endswith(STOPS)
        return ends + min(max(after.word.start - before.word.end, 0), 1) - 0.1 * abs(place - expected)

    return max(options, key=ease)


def _parted(sentences: Sequence[Sentence], heard: Sequence[_Heard], scenes: Sequence[int]) -> Iterator[Sentence]:
    counts = Counter(one.sentence for one in heard)
    for (number, scene), run in groupby(zip(heard, scenes, strict=True), lambda one: (one[0].sentence, one[1])):
        line, words = replace(sentences[number], scene=scene), tuple(one.word for one, _ in run)
        if len(words) < counts[number]:
            line = replace(line, start=words[0].start, end=words[-1].end, text=as_text(word.text for word in words))
        yield replace(line, text=as_text(word.text for word in words), words=words) if line.words else line
