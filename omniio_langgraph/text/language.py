"""A guess at a text's language, for screen readers, spell checkers, hyphenation and the shapes of Han letters."""

import re
import unicodedata
from collections import Counter

SAMPLE = 4000  # letters; more changes nothing
_BY_SCRIPT = {
    "ARABIC": "ar", "CJK": "zh", "CYRILLIC": "ru", "DEVANAGARI": "hi", "GREEK": "el", "HANGUL": "ko",
    "HEBREW": "he", "HIRAGANA": "ja", "KATAKANA": "ja", "THAI": "th",
}  # fmt: skip
_COMMON_WORDS = {
    "en": "the and of to is with for that this are from you your it on",
    "de": "der das und ist nicht mit für ein eine von zu auf wir sie",
    "es": "el los las y es con para una del por que en su",
    "fr": "le les et est avec pour une des du dans nous vous au",
    "it": "il gli è con per una della che di non sono nel",
    "nl": "het een en van met voor niet zijn op wij je",
    "pt": "os é com para uma da não em que são você dos",
}
# The only words that a renderer adds to someone's document.
_LABELS = {
    "answers": {
        "en": "Answers", "ar": "الإجابات", "de": "Lösungen", "el": "Απαντήσεις", "es": "Respuestas", "fr": "Réponses",
        "he": "תשובות", "hi": "उत्तर", "it": "Risposte", "ja": "解答", "ko": "정답", "nl": "Antwoorden",
        "pt": "Respostas", "ru": "Ответы", "th": "เฉลย", "zh": "答案",
    },
    "answer": {
        "en": "Answer", "ar": "الإجابة", "de": "Lösung", "el": "Απάντηση", "es": "Respuesta", "fr": "Réponse",
        "he": "תשובה", "hi": "उत्तर", "it": "Risposta", "ja": "解答", "ko": "정답", "nl": "Antwoord",
        "pt": "Resposta", "ru": "Ответ", "th": "เฉลย", "zh": "答案",
    },
}  # fmt: skip


def guess_language(text: str) -> str:
    """A two-letter code, by script and then by common words. English where nothing says otherwise."""
    sample = text[:SAMPLE].casefold()
    scripts = Counter(_BY_SCRIPT.get(unicodedata.name(c, "?").split()[0], "") for c in sample if c.isalpha())
    if scripts["ja"]:
        scripts["ja"] += scripts.pop("zh", 0)
    for dense in ("zh", "ja", "ko"):
        scripts[dense] *= 3  # one such letter says as much as several Latin ones
    if (language := scripts.most_common(1)[0][0]) and scripts[language]:
        return language
    words = Counter(re.findall(r"[^\W\d_]+", sample))
    return max(_COMMON_WORDS, key=lambda code: sum(words[word] for word in _COMMON_WORDS[code].split()))


def is_english(text: str) -> bool:
    """Stricter than the guess: with no common word to go by, an accent outside a name tells against it."""
    words = re.findall(r"[^\W\d_]+", text[:SAMPLE])
    has_common = not set(_COMMON_WORDS["en"].split()).isdisjoint(word.casefold() for word in words)
    return guess_language(text) == "en" and (has_common or all(one.isascii() or one.istitle() for one in words))


def is_right_to_left(language: str) -> bool:
    return language in {"ar", "he"}


def label(word: str, language: str) -> str:
    return _LABELS[word].get(language, _LABELS[word]["en"])
