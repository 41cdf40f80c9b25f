"""Written figures as people say them, for a voice that would otherwise spell them out sign by sign."""

from omniio_langgraph.text.aloud import amounts, calendar, labels, numerals, other_languages

# Each leaves words behind, which the later ones pass over. So the narrower readings come first.
_ENGLISH = (
    labels.abbreviations,
    calendar.numeric_dates,
    amounts.money,
    labels.phone_numbers,
    calendar.times,
    calendar.dates,
    calendar.decades,
    numerals.roman_numerals,
    amounts.fractions,
    amounts.measures,
    labels.names_in_figures,
    calendar.years,
    amounts.numbers,
)


def as_said(text: str, language: str) -> str:
    """One sentence. `language` is an ISO 639 code."""
    if language != "en":
        return other_languages.as_said(text, language)
    for reading in _ENGLISH:
        text = reading(text)
    return text
