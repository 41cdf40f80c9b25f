"""A guess at a text's language, for screen readers, spell checkers, hyphenation and the shapes of Han letters."""

import re
import unicodedata
from collections import Counter

SAMPLE = 4000  # letters; more changes nothing
_SENTENCE = 25  # letters
_STACKED = {"ar", "bn", "fa", "gu", "hi", "km", "kn", "lo", "ml", "my", "or", "pa", "si", "ta", "te", "th", "ur"}
_BY_SCRIPT = {
    "ARABIC": "ar", "CJK": "zh", "CYRILLIC": "ru", "DEVANAGARI": "hi", "GREEK": "el", "HANGUL": "ko",
    "HEBREW": "he", "HIRAGANA": "ja", "KATAKANA": "ja", "THAI": "th", "BENGALI": "bn", "GUJARATI": "gu",
    "GURMUKHI": "pa", "KANNADA": "kn", "MALAYALAM": "ml", "ORIYA": "or", "SINHALA": "si", "TAMIL": "ta", "TELUGU": "te",
    "ARMENIAN": "hy", "ETHIOPIC": "am", "GEORGIAN": "ka", "KHMER": "km", "LAO": "lo", "MYANMAR": "my",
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
        "pt": "Respostas", "ru": "Ответы", "th": "เฉลย", "zh": "答案", "bn": "উত্তর", "fa": "پاسخ\u200cها",
        "gu": "જવાબો", "ta": "விடைகள்", "te": "సమాధానాలు", "ur": "جوابات",
    },
    "figure": {
        "en": "Figure", "ar": "الشكل", "de": "Abbildung", "el": "Σχήμα", "es": "Figura", "fr": "Figure", "he": "איור",
        "hi": "चित्र", "it": "Figura", "ja": "図", "ko": "그림", "nl": "Figuur", "pt": "Figura", "ru": "Рисунок",
        "th": "รูปที่", "zh": "图",
    },
    "table": {
        "en": "Table", "ar": "الجدول", "de": "Tabelle", "el": "Πίνακας", "es": "Tabla", "fr": "Tableau", "he": "טבלה",
        "hi": "तालिका", "it": "Tabella", "ja": "表", "ko": "표", "nl": "Tabel", "pt": "Tabela", "ru": "Таблица",
        "th": "ตารางที่", "zh": "表",
    },
    "check": {
        "en": "Check", "ar": "تحقّق", "de": "Prüfen", "el": "Έλεγχος", "es": "Comprobar", "fr": "Vérifier",
        "he": "בדיקה", "hi": "जाँचें", "it": "Verifica", "ja": "確認", "ko": "확인", "nl": "Controleren",
        "pt": "Verificar", "ru": "Проверить", "th": "ตรวจคำตอบ", "zh": "检查",
    },
    "correct": {
        "en": "Correct.", "ar": "إجابة صحيحة.", "de": "Richtig.", "el": "Σωστά.", "es": "Correcto.",
        "fr": "C’est juste.", "he": "נכון.", "hi": "सही।", "it": "Esatto.", "ja": "正解です。", "ko": "정답입니다.",
        "nl": "Goed.", "pt": "Certo.", "ru": "Верно.", "th": "ถูกต้อง", "zh": "回答正确。",
    },
    "not quite": {
        "en": "Not quite. Try again.", "ar": "إجابة خاطئة. حاول مرة أخرى.", "de": "Nicht ganz. Noch ein Versuch.",
        "el": "Όχι ακριβώς. Δοκιμάστε ξανά.", "es": "No es esa. Inténtalo de nuevo.",
        "fr": "Pas tout à fait. Réessayez.",
        "he": "לא בדיוק. נסו שוב.", "hi": "सही नहीं। फिर कोशिश करें।", "it": "Non proprio. Riprova.",
        "ja": "不正解です。もう一度どうぞ。", "ko": "아쉽네요. 다시 해 보세요.",
        "nl": "Niet helemaal. Probeer het opnieuw.",
        "pt": "Ainda não. Tente de novo.", "ru": "Не совсем. Попробуйте ещё раз.", "th": "ยังไม่ถูก ลองอีกครั้ง",
        "zh": "不对，再试一次。",
    },
    "score": {
        "en": "Score", "ar": "النتيجة", "de": "Punkte", "el": "Βαθμολογία", "es": "Puntuación", "fr": "Score",
        "he": "ציון", "hi": "अंक", "it": "Punteggio", "ja": "得点", "ko": "점수", "nl": "Score",
        "pt": "Pontuação", "ru": "Результат", "th": "คะแนน", "zh": "得分",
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
        return _in_arabic_script(sample) if language == "ar" else language
    words = Counter(re.findall(r"[^\W\d_]+", sample))
    return max(_COMMON_WORDS, key=lambda code: sum(words[word] for word in _COMMON_WORDS[code].split()))


def is_english(text: str) -> bool:
    """Stricter than the guess: with no common word to go by, an accent outside a name tells against it."""
    words = re.findall(r"[^\W\d_]+", text[:SAMPLE])
    has_common = not set(_COMMON_WORDS["en"].split()).isdisjoint(word.casefold() for word in words)
    return guess_language(text) == "en" and (has_common or all(one.isascii() or one.istitle() for one in words))


def is_right_to_left(language: str) -> bool:
    return language in {"ar", "fa", "he", "ur"}


def stacks_marks(language: str) -> bool:
    """Its script sets vowels above and below the letters, so its lines need more room."""
    return language in _STACKED


def runs_right_to_left(passage: str, language: str) -> bool:
    """Of a passage in a text of this language. A name or a code in Latin letters does not turn it round."""
    kinds = Counter(map(unicodedata.bidirectional, passage[:SAMPLE]))
    leftward = kinds["R"] + kinds["AL"]
    return bool(leftward or kinds["L"] < _SENTENCE) if is_right_to_left(language) else leftward > kinds["L"]


def _in_arabic_script(sample: str) -> str:
    """Persian and Urdu have their own forms of kaf and yeh, and Urdu more letters besides."""
    arabic, eastern, urdu = (sum(map(sample.count, letters)) for letters in ("كية", "کی", "ےہںٹڈڑ"))
    return "ar" if arabic >= eastern + urdu else "ur" if urdu * 4 > eastern else "fa"


def label(word: str, language: str) -> str:
    return _LABELS[word].get(language, _LABELS[word]["en"])
