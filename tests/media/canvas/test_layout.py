import random

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.layout import engine
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet, page_size
from omniio_langgraph.media.canvas.theme import make_theme
from tests.support.booklets import as_pdf
from tests.support.templates import logo

THEME = make_theme()
WORDS = {
    "Latin": "harbour coffee is roasted slowly every Tuesday for internationally minded people",
    "Greek": "ο καφές του λιμανιού καβουρδίζεται αργά κάθε Τρίτη",
    "Cyrillic": "портовый кофе медленно обжаривают каждый вторник",
    "Arabic": "قهوة الميناء تحمص ببطء كل يوم ثلاثاء",
    "Hebrew": "קפה הנמל נקלה לאט בכל יום שלישי",
    "Devanagari": "बंदरगाह की कॉफ़ी हर मंगलवार धीरे भूनी जाती है",
    "Bengali": "বন্দরের কফি প্রতি মঙ্গলবার ধীরে ভাজা হয়",
    "Tamil": "துறைமுக காபி ஒவ்வொரு செவ்வாயும் மெதுவாக வறுக்கப்படுகிறது",
    "Thai": "กาแฟท่าเรือ คั่วอย่างช้าๆ ทุกวันอังคาร",
    "Thai, unspaced": "กาแฟท่าเรือคั่วอย่างช้าๆทุกวันอังคาร",
    "Lao": "ກາເຟທ່າເຮືອ ຂົ້ວຊ້າໆ ທຸກວັນອັງຄານ",
    "Khmer": "កាហ្វេកំពង់ផែ លីងយឺតៗ រៀងរាល់ថ្ងៃអង្គារ",
    "Burmese": "ဆိပ်ကမ်းကော်ဖီကို အင်္ဂါနေ့တိုင်း လှော်သည်",
    "Chinese": "港口咖啡 每周二 慢慢烘焙。",
    "Japanese": "港のコーヒーは 毎週火曜日に 焙煎されます。",
    "Korean": "항구 커피는 매주 화요일 천천히 볶습니다",
    "emoji": "fresh ☕ today 🎉 come 🚀",
}


def sheet(html, css="", **more):
    return Sheet(Design(html, css, page_size(16 / 9), THEME, **more))


def faults(html, **more):
    return " ".join(fault.message for fault in sheet(html, **more).faults)


def test_a_rule_that_strikes_out_a_price_is_not_its_ground_but_one_across_the_page_is():
    rule = "{ content: ''; position: absolute; left: 0; right: 0; top: 9px; border-top: 3px solid }"
    look = "<style>body { font-size: 16px; padding: 0 } span { position: relative } %s::after %s</style>"
    assert faults(look % ("span", rule) + "<p><s>$59</s> <span>$49</span></p>") == ""
    assert faults(look % ("p", rule) + "<p style='position: relative'>$49</p>") == ""
    assert "too faint" in faults(look % ("body", rule) + "<p>$49</p>")


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<h1 style='width: 200px'>Extraordinarily</h1>", "“Extraordinarily” is wider than its box"),
        (f"<p style='width: 200px; height: 30px; overflow: hidden'>{'word ' * 20}</p>", "is cut off by its box"),
        ("<p style='position: absolute; right: -60px'>Off the page</p>", "“Off the page” runs off the page"),
        ("<p>First words</p><p style='position: absolute; top: 2px'>Second</p>", "“First words” overlaps “Second”"),
        ("<p style='font-size: 9px'>Small print</p>", "“Small print” is too small to read"),
        ("<p style='background: #222'>Dark on dark</p>", "“Dark on dark” is too faint"),
        ("<p style='opacity: .2'>Ghost</p>", "“Ghost” is too faint"),
        ("<p>Covered words</p><div style='position: absolute; inset: 0 0 0 60px; background: #fff'></div>", "hidden"),
        ("<img src=photo style='width: 600px; height: 90px; object-fit: fill'>", "photo is stretched"),
        ("<img src=photo style='width: 1200px; height: 700px'>", "photo is enlarged 4.0 times"),
        ("<p>Old \U00013000 writing</p>", "(U+13000)"),
    ],
)
def test_a_fault_is_named_by_its_words(html, fault):
    assert fault in faults(html, pictures={"photo": Image.new("RGB", (300, 200), "gray")})


def test_contrast_is_judged_against_the_picture_that_is_really_behind_the_words():
    picture = Image.new("RGB", (1280, 720), "white")
    picture.paste("black", (0, 360, 1280, 720))
    words = "<p style='position: absolute; color: white; top: {}px'>Caption</p>"
    assert [bool(faults(words.format(top), behind=picture)) for top in (100, 500)] == [True, False]


def test_text_is_shrunk_a_little_where_that_mends_it():
    page = sheet("<h1 style='width: 245px; font: 700 52px Arimo'>Marvellous</h1>")
    assert (page.faults, 40 <= page.paragraphs[0].node.font_size < 52) == ([], True)


@pytest.mark.slow
@pytest.mark.parametrize("script", WORDS)
def test_any_text_is_whole_and_legible_or_its_fault_is_reported(script):
    chance, sound = random.Random(script), 0
    for count in (1, 4, 15, 40, 120, 300):
        words = " ".join(chance.choices(WORDS[script].split(), k=count))
        width, height, size = chance.randint(200, 900), chance.randint(120, 500), chance.randint(18, 70)
        box = f"position: absolute; left: 100px; top: 100px; width: {width}px; height: {height}px; font-size: {size}px"
        page = sheet(f"<div data-fit='0.3 1' style='{box}'>{words}</div>", "body { background: none }")
        if not page.faults:
            left, top, right, bottom = page.picture().getchannel("A").getbbox()
            slack = page.paragraphs[0].node.font_size * 0.3 + 3  # for accents and tails
            assert max(100 - left, 100 - top, right - 100 - width, bottom - 100 - height) < slack, (count, box)
            assert page.paragraphs[0].node.font_size >= 12
            assert page.words == [words]
            sound += 1
    assert sound >= 3


@pytest.mark.parametrize(
    "css",
    ["float: left", "filter: blur(2px)", "text-shadow: 1px 1px red", "background-clip: text", "columns: 2", "zoom: 2"],
)
def test_what_the_engine_would_draw_wrongly_is_refused_by_name(css):
    with pytest.raises(MediaError, match=f"CSS `{css.partition(':')[0]}"):
        sheet(f"<p style='{css}'>Words</p>")


@pytest.mark.parametrize(
    "html",
    [
        "<img src='{}'>",
        "<svg width=90 height=90><image href='{}' width=90 height=90 /></svg>",
        "<svg width=90 height=90><use href='{}#a' /></svg>",
        "<svg width=90 height=90><rect width=90 height=90 fill='url({})' /></svg>",
        "<img src=\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><image href='{}'/></svg>\">",
        "<div style='height: 90px; background: url({})'></div>",
        "<div style='height: 90px; background: u\\72l({})'></div>",
        "<div style='height: 90px; --a: url({}); background: var(--a)'></div>",
        "<div style='height: 90px; background: image-set(\"{}\" 1x)'></div>",
        "<style>@import '{}';</style>",
        "<style>@font-face {{ font-family: a; src: url({}) }}</style>",
        "<style>@keyframes a {{ to {{ background: url({}) }} }}</style>",
        "<p>Words</p><link rel=stylesheet href='{}'>",
        "<iframe src='{}'></iframe>",
    ],
)
def test_html_css_and_svg_open_no_file_and_no_address(html, tmp_path):
    Image.new("RGB", (90, 90), "red").save(secret := tmp_path / "secret.png")
    for place in (secret, secret.as_uri(), "https://files.invalid/secret.png"):
        with pytest.raises(MediaError, match=r"not allowed|nothing else is loaded"):
            sheet(html.format(place))


def test_a_script_and_a_handler_are_dropped():
    assert sheet("<p onclick='steal()'>Words<script>steal()</script></p>").words == ["Words"]


@pytest.mark.parametrize(
    "html",
    [
        "<div>" * 60,
        "<p></p>" * 3100,
        "word " * 50_000,
        "<p style='--a0: aaaaaaaaaa;" + "".join(f"--a{n + 1}: var(--a{n}) var(--a{n});" for n in range(40)) + "'>A</p>",
    ],
    ids=["deep", "many", "long", "doubling"],
)
def test_a_page_past_a_limit_is_refused(html):
    with pytest.raises(MediaError, match=r"more than|grows past"):
        sheet(html)


@pytest.mark.slow
def test_an_engine_that_takes_too_long_is_stopped_and_the_next_page_is_drawn(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(engine, "MOST_SECONDS", 0.001)
        with pytest.raises(MediaError, match="could not be laid out"):
            sheet(f"<p>{'word ' * 20_000}</p>")
    assert sheet("<p>Words</p>").words == ["Words"]


def test_a_pdfs_words_are_text_and_lie_where_the_pictures_do():
    page = sheet("<h1>Harbour <i>coffee</i></h1><p>Roasted <b>slowly</b>, daily</p>", "body { padding: 90px }")
    (drawn,) = pypdfium2.PdfDocument(as_pdf([page]))
    assert drawn.get_textpage().get_text_range().split() == ["Harbour", "coffee", "Roasted", "slowly,", "daily"]
    pair = (
        np.asarray(one.convert("L").resize((320, 180)), float) for one in (drawn.render(4 / 3).to_pil(), page.picture())
    )
    assert np.abs(np.subtract(*pair)).mean() < 0.5


def test_a_logo_goes_in_a_free_corner_and_is_left_out_where_there_is_none():
    page = sheet(
        "<p style='position: absolute; right: 20px; bottom: 20px'>Taken</p>", brand=Brand(logo=Image.open(logo()))
    )
    assert [(node.box.x > 1000, node.box.y < 60) for node in page.sources] == [(True, True)]
    assert not sheet("<img src=logo><p>Words</p>").sources


def test_a_drawing_stays_where_its_animation_leaves_it():
    css = "body { background: none } svg { animation: move 1s both } @keyframes move { to { translate: 300px 0 } }"
    page = sheet("<svg width=50 height=50 viewBox='0 0 1 1'><rect width=1 height=1 /></svg>", css)
    assert [np.flatnonzero(frame[..., 3].any(axis=0))[0] for frame in page.frames([0, 1.1, 2, 3], 1)] == [
        0,
        300,
        300,
        300,
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_row_that_only_just_fits_is_checked_and_previewed_on_one_line(seed):
    dice = random.Random(seed)
    words = "".join(f"<p>{word}</p>" for word in dice.sample(WORDS["Latin"].split(), 4))
    style = f"display: flex; flex-wrap: wrap; gap: 9px; font-size: {dice.uniform(15, 30):.1f}px"
    row = next(
        one for one in sheet(f"<div style='{style}; width: max-content'>{words}</div>").body.walk() if one["gap"]
    )
    over = "<div style='position: absolute; inset: 0; border: 1px solid'></div>"
    page = sheet(f"<div style='{style}; width: {row.box.width}px'>{words}</div>{over}")
    assert page.faults == []
    below = np.asarray(page.picture(0.5).convert("L"))[round(row.box.bottom / 2) + 2 : -4, 4:-4]
    assert np.ptp(below) == 0


@pytest.mark.parametrize("seed", range(8))
def test_a_row_as_wide_as_its_items_does_not_wrap_at_any_scale(seed):
    dice = random.Random(seed)
    css = f".row {{ display: flex; flex-wrap: wrap; gap: 1.3em; font-size: {dice.uniform(15, 30)}px }}"
    css += "body, .item { display: flex; align-items: start; gap: .5em } .item div { width: .34em }"
    items = "".join(
        f"<div class=item><div></div><p>{word}</p></div>" for word in dice.sample(WORDS["Latin"].split(), 3)
    )
    page = sheet(f"<div class=row>{items}</div>", css)
    for scale in (1, 1.5):
        assert np.ptp(np.asarray(page.picture(scale).convert("L"))[round(44 * scale) :]) == 0
