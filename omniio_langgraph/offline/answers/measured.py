"""Questions that a file's measured facts answer: its length, size, counts, tempo and the like."""

import re
from math import gcd
from typing import Any

from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.content.prose import bullets, fact_text
from omniio_langgraph.offline.answers.citing import name_of, plain
from omniio_langgraph.offline.answers.question import FILE_NOUNS, bare, wanted_in
from omniio_langgraph.offline.answers.scope import Scope
from omniio_langgraph.text.sentences import capitalised, terms

MOST_LISTED = 40

# How people ask for a fact without its name, and the facts that would serve, best first.
_ASKED_AS = {
    (
        r"how long|length|long(?:er|est)|short(?:er|est)|run(?:ning)? ?time"
        r"|seconds|minutes|lasts?"
    ): "duration|slides|pages|words|lines|size",
    (
        r"resolution|dimensions?|how (?:big|large)|size|pixels|bounding box"
        r"|extents?|measurements"
    ): "resolution|size|slides|pages|words|rows",
    r"how wide|width": "width|size",
    r"how (?:tall|high|deep)|height|depth": "height|size",
    r"aspect(?: ratio)?|ratio|portrait|landscape|orientation|vertical|horizontal|square": "aspect ratio",
    r"fps|frame ?rate|frames (?:a|per) second": "frame rate",
    r"bpm|how fast|beats (?:a|per) minute|speed": "tempo",
    r"how (?:loud|quiet)|loud|lufs|volume|level": "volume|loudness",
    r"clip(?:s|ping)|peak": "peak level",
    r"mono|stereo": "channels",
    r"sampling rate|k?hz": "sample rate",
    r"(?:file )?type|container": "format",
    r"speech|music|silence|silent|noise": "kind|sound",
    r"audio|sound(?: ?track)?": "sound",
    r"spoken|speaking": "language",
    r"faces?|poly(?:gon)?s?|tris": "triangles",
    r"vertex|verts|points": "points|vertices",
    r"water[- ]?tight|manifold|closed|holes|solid|(?:3d[- ])?print(?:able|ed)?": "watertight",
    r"pieces|objects|components|bodies|meshes": "parts",
    r"(?:(?:main|dominant) )?colou?rs?": "palette|materials",
    r"who (?:wrote|made|created|authored)|authors?": "author",
    r"when (?:was )?(?:it )?(?:taken|shot)|taken": "date taken",
    r"phone|taken (?:with|on)|shot (?:with|on)": "camera",
    r"transparen\w+|alpha channel": "transparent",
    r"tabs|worksheets|sheets": "sheet names",
    r"shots|cuts": "scenes",
    r"functions?|class(?:es)?|methods?": "outline",
    r"animated": "frames",
    r"name": "title",
}
_IDLE = set(terms("count number total use used contain include made define overall altogether main per programming"))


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
        key = next((key for key in candidates.split("|") if key in facts), None)
        if key and re.search(rf"(?i)\b(?:{words})\b", bare(question)):
            keys.append(key)
            rest = re.sub(rf"(?i)\b(?:{words})\b", " ", rest)
    asked = set(wanted_in(re.sub(rf"(?i)\b(?:{'|'.join(FILE_NOUNS.values())})s?\b", " ", rest)))
    named = [key for key in facts if terms(key) and set(terms(key)) <= asked]
    keys += [key for key in named if not any(set(terms(key)) < set(terms(other)) for other in named)]
    if asked - _IDLE - {stem for key in keys for stem in terms(key)}:
        return []
    is_counting = re.search(r"(?i)\bhow many\b|\b(?:count|number)\b", question)
    if not is_counting and any(
        key in ("comments", "tables", "words", "rows", "lines") and key in named for key in keys
    ):
        return []  # the things themselves are wanted
    return [plain(_line(key, facts[key], counting=bool(is_counting))) for key in dict.fromkeys(keys)]


def _facts(notes: Notes) -> dict[str, Any]:
    facts = {
        key: value for key, value in notes.facts.items() if value not in (None, "(anonymous)") and key != "subject"
    }
    if isinstance(width := facts.get("width"), int) and isinstance(height := facts.get("height"), int):
        shape = "square" if width == height else "landscape" if width > height else "portrait"
        step = gcd(width, height)
        ratio = f"{width // step}:{height // step}" if width // step < 22 else f"{width / height:.2f}:1"
        sizes = {"resolution": f"{width}x{height}", "width": width, "height": height}
        facts |= {key: f"{value} pixels" for key, value in sizes.items()} | {"aspect ratio": f"{ratio}, {shape}"}
        facts |= {"transparent": facts.get("transparent", False)} if "palette" in facts else {}
    if (seconds := re.fullmatch(r"([\d.]+) seconds", str(facts.get("duration")))) and float(seconds[1]) >= 60:
        facts["duration"] = f"{clock(round(float(seconds[1])))} ({seconds[0]})"
    if "kind" in facts and "loudness" in facts:
        facts.setdefault("tempo", "none; no music was heard")
    return facts | ({"title": notes.title} if notes.title else {})


def _line(key: str, value: Any, *, counting: bool) -> str:
    if isinstance(value, bool):
        return f"it is {'' if value else 'not '}{key}"
    if isinstance(value, int):
        return (
            f"it has {value} {key.removesuffix('s') if value == 1 else key}" if key.endswith("s") else f"{key}: {value}"
        )
    if isinstance(value, list) and (counting or len(value) > MOST_LISTED):
        return f"{key} ({len(value)}): {fact_text(value[:MOST_LISTED])}{', …' if len(value) > MOST_LISTED else ''}"
    return f"{key}: {fact_text(value)}"
