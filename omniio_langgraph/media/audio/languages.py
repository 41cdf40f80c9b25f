"""Spoken languages by name and by code."""

import math
import re
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.local_models.loading import once
from omniio_langgraph.text.language import guess_language

_TABLE = """
af Afrikaans, am Amharic, ar Arabic, as Assamese, az Azerbaijani, ba Bashkir, be Belarusian, bg Bulgarian,
bn Bengali, bo Tibetan, br Breton, bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish, de German Deutsch,
el Greek, en English, eo Esperanto, es Spanish Español Castilian, et Estonian, eu Basque, fa Persian Farsi,
fi Finnish, fo Faroese, fr French Français, ga Irish, gl Galician, gu Gujarati, ha Hausa, haw Hawaiian,
he Hebrew, hi Hindi, hr Croatian, ht Haitian, hu Hungarian, hy Armenian, id Indonesian, is Icelandic,
it Italian Italiano, ja Japanese 日本語, jw Javanese, ka Georgian, kk Kazakh, km Khmer, kn Kannada, ko Korean 한국어,
ku Kurdish, la Latin, lb Luxembourgish, ln Lingala, lo Lao, lt Lithuanian, lv Latvian, mg Malagasy, mi Maori,
mk Macedonian, ml Malayalam, mn Mongolian, mr Marathi, ms Malay, mt Maltese, my Burmese, ne Nepali,
nl Dutch Flemish Nederlands, nn Nynorsk, no Norwegian nb, oc Occitan, pa Punjabi, pl Polish, ps Pashto,
pt Portuguese Português, ro Romanian, ru Russian Русский, sa Sanskrit, sd Sindhi, si Sinhala, sk Slovak,
sl Slovenian, sn Shona, so Somali, sq Albanian, sr Serbian, su Sundanese, sv Swedish, sw Swahili, ta Tamil,
te Telugu, tg Tajik, th Thai, tk Turkmen, tl Tagalog Filipino, tr Turkish, tt Tatar, uk Ukrainian, ur Urdu,
uz Uzbek, vi Vietnamese, yi Yiddish, yo Yoruba, yue Cantonese, zh Chinese Mandarin 中文, zu Zulu
"""
_ROWS = [row.split() for row in _TABLE.split(",")]
_CODES = {word.casefold(): row[0] for row in _ROWS for word in row}
_NAMES = {row[0]: row[1] for row in _ROWS}
# A few words fit many languages by chance, so one that is seldom written needs this much more evidence.
RARER = 50
_WIDELY_WRITTEN = re.compile("ar|de|en|es|fr|hi|id|it|ja|ko|nl|pl|pt|ru|sv|tr|vi|zh")
_ONLY_ENGLISH = re.compile(r"\b(?:the|and|with|you|your|our|this|that|from)\b", re.IGNORECASE)


def language_code(language: str) -> str:
    """The code for "French", "fr", "fr-CA" or "Canadian French"."""
    words = re.findall(r"\w+", language.casefold().replace("_", " "))
    if code := next((_CODES[word] for word in sorted(words, key=lambda word: len(word) < 4) if word in _CODES), None):
        return code
    raise MediaError(f"{language!r} is not a language that we know. Give its English name, or a code such as fr.")


def language_name(code: str) -> str:
    return _NAMES.get(code, code)


def written_language(text: str, assumed: str = "en") -> tuple[str, float]:
    """The likeliest language of a text, and how many times likelier it is than the assumed one."""
    letters = [letter for letter in text if letter.isalpha()]
    if not letters:
        return assumed, 1
    chances = {
        code: float(chance) / (1 if code == assumed or _WIDELY_WRITTEN.fullmatch(code) else RARER)
        for code, chance in _identifier().rank(text[:4000])
        if code in _NAMES
    }
    likeliest = max(chances, key=chances.__getitem__)
    # Two letters of another script are too few for statistics, and enough to know that they are not English.
    if (
        assumed == "en"
        and sum(letter > "\u036f" and not "\u1e00" <= letter <= "\u1eff" for letter in letters) > len(letters) / 2
    ):
        return likeliest if likeliest != "en" else guess_language(text), math.inf
    # Letter statistics take a menu or an itinerary for foreign. The words between the names tell.
    if assumed == "en" and len(_ONLY_ENGLISH.findall(text)) >= len(text.split()) / 6:
        return assumed, 1
    return likeliest, chances[likeliest] / max(chances.get(assumed, chances[likeliest]), 1e-12)


@once
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
