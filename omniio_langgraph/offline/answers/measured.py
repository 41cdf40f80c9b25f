"""Questions that a file's measured facts answer: its length, size, counts, tempo and the like."""

import re
from math import gcd
from typing import Any

from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.content.prose import bullets, fact_text
from omniio_langgraph.media.formats.measure import counted
from omniio_langgraph.offline.answers.citing import name_of, plain
from omniio_langgraph.offline.answers.question import ANY_FILE, SPOKEN_WORDS, bare, has, wanted_in, without
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.text.sentences import capitalised, terms

MOST_LISTED = 40

# How people ask for a fact without its name, and the facts that would serve, best first.
_ASKED_AS = {
    r"how long|length|run(?:ning)? ?time|how many (?:seconds|minutes)": "duration|slides|pages|words|lines|size",
    r"resolution|dimensions?|how (?:big|large)|size|pixels|bounding box|measurements": "resolution|size|slides|pages",
    r"how wide|width": "width|size",
    r"how (?:tall|high|deep)|height|depth": "height|size",
    r"aspect(?: ratio)?|ratio|portrait|landscape|orientation|square": "aspect ratio",
    r"fps|frame ?rate|frames (?:a|per) second": "frame rate",
    r"bpm|beats (?:a|per) minute": "tempo",
    r"how (?:loud|quiet)|loud|lufs|volume": "volume|loudness",
    r"clipping|peak": "peak level",
    r"mono|stereo": "channels",
    r"file type": "format",
    r"speech|music|silence|silent": "kind|sound",
    r"faces|polygons": "triangles",
    r"vertex|points": "points|vertices",
    r"water[- ]?tight|manifold": "watertight",
    r"(?:(?:main|dominant) )?colou?rs?": "palette|materials",
    r"who (?:wrote|made|created)|authors?": "author",
    r"when (?:was )?(?:it )?taken": "date taken",
    r"transparen\w+": "transparent",
    r"tabs|worksheets|sheets": "sheet names",
    r"shots|cuts": "scenes",
    r"functions?|class(?:es)?|methods?": "outline",
}
_IDLE = set(terms("count number total use contain include define last spoken programming"))


def measured_answer(scope: Scope) -> str:
    """Only when the facts account for the whole question: "how long is the warranty?" is not about the file."""
    answers = [(source, lines) for source in scope.sources if (lines := _lines(scope.question, source.notes))]
    if scope.part or not answers:
        return ""
    if len(scope.sources) > 1:
        return bullets(f"{name_of(source)}: {'; '.join(lines)}" for source, lines in answers)
    return " ".join(f"{capitalised(line)}." for line in answers[0][1])


def _lines(question: str, notes: Notes) -> list[str]:
    facts, rest, keys = _facts(notes), bare(question), list[str]()
    for words, candidates in _ASKED_AS.items():
        if has(words, rest) and (key := next((key for key in candidates.split("|") if key in facts), None)):
            keys.append(key)
            rest = without(words, rest)
    asked, is_counting = wanted_in(without(f"(?:{ANY_FILE})s?", rest)), has("how many|count|number", question)
    # "The lines" asks for the things themselves, and not for their number.
    told = [key for key, value in facts.items() if is_counting or not (isinstance(value, int) and key.endswith("s"))]
    named = [key for key in told if terms(key) and set(terms(key)) <= asked]
    keys += [key for key in named if not any(set(terms(key)) < set(terms(other)) for other in named)]
    if asked - _IDLE - set(terms(" ".join(keys))) or has(f"{SPOKEN_WORDS}|written|talks?", rest):
        return []
    return [plain(_line(key, facts[key])) for key in dict.fromkeys(keys)]


def _facts(notes: Notes) -> dict[str, Any]:
    facts = {key: value for key, value in notes.facts.items() if value not in (None, "(anonymous)")}
    facts.pop("subject", None)  # a document's property, and not what it is about
    if isinstance(width := facts.get("width"), int) and isinstance(height := facts.get("height"), int):
        shape = "square" if width == height else "landscape" if width > height else "portrait"
        step = gcd(width, height)
        ratio = f"{width // step}:{height // step}" if width // step < 22 else f"{width / height:.2f}:1"
        sizes = {"resolution": f"{width}x{height}", "width": width, "height": height}
        facts |= {key: f"{value} pixels" for key, value in sizes.items()} | {"aspect ratio": f"{ratio}, {shape}"}
        facts |= {"transparent": facts.get("transparent", False)} if "palette" in facts else {}
    if (seconds := re.fullmatch(r"([\d.]+) seconds", str(facts.get("duration")))) and float(seconds[1]) >= 60:
        facts["duration"] = f"{clock(round(float(seconds[1])))} ({seconds[0]})"
    return facts | ({"title": notes.title} if notes.title else {})


def _line(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"it is {'' if value else 'not '}{key}"
    if isinstance(value, int) and key.endswith("s"):
        return f"it has {counted(value, key)}"
    if isinstance(value, list):
        return f"{key} ({len(value)}): {fact_text(value[:MOST_LISTED])}{', …' if len(value) > MOST_LISTED else ''}"
    return f"{key}: {fact_text(value)}"
