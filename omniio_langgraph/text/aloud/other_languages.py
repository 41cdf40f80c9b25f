"""A voice says figures in its own language. These are the few that it gets wrong for the order of their signs."""

import re

from omniio_langgraph.text.aloud.numerals import SMALL, value_of

_HOURS = {"de": "Uhr", "fr": "heures", "nl": "uur", "es": "", "it": "", "pt": ""}


def as_said(text: str, language: str) -> str:
    text = re.sub(r"(?<!\w)([$£€₹]) ?(\d(?:[.,]?\d)*)(?!\w|[.,]\d| (?i:m[iíl]|b[in]|mrd))", r"\2 \1", text)
    if (hours := _HOURS.get(language)) is not None:
        text = re.sub(
            rf"(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?![\d:])(?: {hours}\b)?" if hours else r"\b(\d\d?):(00)(?![\d:])",
            lambda m: " ".join(filter(None, [str(int(m[1])), hours, m[2].lstrip("0")])),
            text,
        )
    if language == "fr":  # or it says "Louis quatorze romain"
        text = re.sub(rf"\b(?=[IVX]{{2}})({SMALL})(e|ème)?\b", lambda m: f"{value_of(m[1])}{'ème' * bool(m[2])}", text)
    return text
