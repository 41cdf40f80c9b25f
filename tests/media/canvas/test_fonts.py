"""The scripts that the bundled fonts draw."""

import blitz_py
import pypdfium2
import pytest

from omniio_langgraph.media.canvas.charts.drawing import draw_chart
from omniio_langgraph.media.canvas.fonts import fallback_families, font_file, missing_glyphs
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import Chart

SAMPLES = {
    "مرحبا بالعالم": "FiraGO",
    "שלום עולם": "FiraGO",
    "नमस्ते दुनिया": "Noto Sans",
    "สวัสดีชาวโลก": "FiraGO",
    "ݢاݢه ݣ": "Noto Sans Arabic",
    "ওহে বিশ্ব।": "Noto Sans Bengali",
    "வணக்கம் உலகம்": "Noto Sans Tamil",
    "హలో ప్రపంచం": "Noto Sans Telugu",
    "ನಮಸ್ಕಾರ ವಿಶ್ವ": "Noto Sans Kannada",
    "നമസ്കാരം ലോകം": "Noto Sans Malayalam",
    "નમસ્તે વિશ્વ": "Noto Sans Gujarati",
    "ਸਤ ਸ੍ਰੀ ਅਕਾਲ": "Noto Sans Gurmukhi",
    "ନମସ୍କାର ବିଶ୍ୱ": "Noto Sans Oriya",
    "ආයුබෝවන්": "Noto Sans Sinhala",
    "សួស្តីពិភពលោក": "Noto Sans Khmer",
    "ສະບາຍດີ": "Noto Sans Lao",
    "မင်္ဂလာပါ": "Noto Sans Myanmar",
    "ሰላም ልዑል": "Noto Sans Ethiopic",
    "Բարեւ աշխարհ": "Noto Sans Armenian",
    "🚀🎉❤️👍🏽👩‍🔬": "Noto Emoji",
}


@pytest.mark.slow
@pytest.mark.parametrize(("text", "family"), SAMPLES.items(), ids=SAMPLES.values())
def test_a_script_is_drawn_whole_in_one_family(text, family):
    assert fallback_families(text) == list(dict.fromkeys(["Noto Sans", family])) and not missing_glyphs(text)
    pdf = draw_chart(Chart(title=text, labels=["a"], series=[{"values": [1]}]), make_theme("calm"), (600, 400), "pdf")
    assert family.replace(" ", "").encode() in pdf and len(pypdfium2.PdfDocument(pdf)) == 1


@pytest.mark.slow
def test_the_canvas_joins_bengali_conjuncts():
    font = {
        "font_size": 100,
        "font_family": "Noto Sans Bengali",
        "fonts": [font_file("Noto Sans Bengali").read_bytes()],
    }
    joined, single = (blitz_py.measure_text(text, **font)[0] for text in ("প্র", "প"))
    assert joined < single * 1.2


@pytest.mark.slow
def test_a_script_with_no_font_is_reported():
    assert missing_glyphs("Hello ᏣᎳᎩ") == "ᏣᎳᎩ"
