"""What makes a written dialogue sound unlike talk."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.content import Dialogue
from omniio_langgraph.text.sentences import word_count

TALK_WORDS_A_SECOND = 2.6  # quicker than narration, for its pauses are shorter
LONGEST_TURN = 90  # words, or over half a minute of one voice
LEAST_SHARE = 0.7  # of the words that there is time for


def talk_faults(dialogue: Dialogue, room: int | None) -> Iterator[str]:
    if len({line.speaker.casefold() for line in dialogue.lines}) < 2:
        yield "Only one person speaks. A conversation needs two."
    for number, line in enumerate(dialogue.lines, 1):
        if word_count(line.text) > LONGEST_TURN:
            yield f"Line {number} is a speech of {word_count(line.text)} words. Let the other speaker break in."
        if mark := re.search(rf"^{re.escape(line.speaker)}:|\[[^]]*]|\*[^*]+\*|\(\w+(?:s|ing)\)", line.text):
            yield f"“{mark[0]}” in line {number} would be read out. Keep only the words that are said."
    if room and (words := sum(word_count(line.text) for line in dialogue.lines)) < room * LEAST_SHARE:
        yield f"There are {words} words, and time for {room}. Go deeper into the material, if it holds more."
