"""Questions that need no model: the user's own, or the material's sentences with a key term blanked."""

import random
import re

from omniio_langgraph.media.content.base import Question
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.topics import key_phrases, stretched
from omniio_langgraph.text.masking import NAME
from omniio_langgraph.text.sentences import STOP_WORDS, as_sentence, terms, word_count

BLANK = "_____"
WRONG_OPTIONS = 2
QUESTION_WORDS = 24
_TYPED = re.compile(
    r"(?:^|(?<=[.:?)] ))\s*(?:Q\d*[:.] |\d+[.)] )?([^.:?\n]+\?)(?:\s*(?:\(([^)\n]+)\)|(?:A|Answer): ([^.\n]+)))?", re.M
)


def questions_from(material: Material, count: int | None, usual: int) -> list[Question]:
    matches = [match for match in _TYPED.finditer(material.job.prompt) if not re.search(r"(?i)\bquiz\b", match[1])]
    if typed := [Question(question=m[1].strip(' "“'), answer=(m[2] or m[3] or "").strip()) for m in matches]:
        return typed[:count]
    count = count or usual
    lines = [line for line in material.lines if word_count(line.text) >= 4 and not line.text.endswith("?")]
    ranked = material.ranked(lines, 4 * count + 6, longest=QUESTION_WORDS)
    sentences = [line.text for line in stretched(ranked, count)]
    keys = {sentence: _keys(sentence) for sentence in sentences}
    shuffle, questions, asked = random.Random(material.job.take), list[Question](), set(terms(material.title))
    for sentence in sentences:
        fresh = [(sort, key) for sort, key in keys[sentence] if not set(terms(key)) <= asked]
        if not fresh or len(questions) == count:
            continue
        sort, answer = fresh[0]
        asked.update(terms(answer))
        alike = (key for found in keys.values() for other, key in found if other == sort)
        wrong = {key.casefold(): key for key in alike if not set(terms(key)) & set(terms(sentence))}
        options = [answer, *list(wrong.values())[:WRONG_OPTIONS]]
        shuffle.shuffle(options)
        blanked = re.sub(rf"(?<!\w){re.escape(answer)}(?!\w)", BLANK, as_sentence(sentence), flags=re.IGNORECASE)
        questions.append(Question(question=blanked, options=options if wrong else [], answer=answer))
    return questions


def _keys(sentence: str) -> list[tuple[str, str]]:
    """What is worth asking for, best first. Wrong options are drawn from keys of the same sort."""
    figures = re.findall(r"(?<![\w.,-])[$£€]?\d+(?:[,.]\d+)*%?(?![\w-])", sentence)
    names = [name for name in re.findall(rf"(?<=[a-z,] ){NAME}", sentence) if name.lower() not in STOP_WORDS]
    phrases = [phrase for phrase in key_phrases(sentence) if word_count(phrase) < word_count(sentence) - 2]
    sorted_figures = [("year" if re.fullmatch(r"1\d{3}|20\d\d", text) else "figure", text) for text in figures]
    return [*sorted_figures, *(("name", name) for name in names), *(("phrase", phrase) for phrase in phrases[:2])]
