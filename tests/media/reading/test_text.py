import pytest

from omniio_langgraph.errors import MediaError
from tests.support.reading import read, texts


@pytest.mark.slow
def test_an_encoding_that_is_not_unicode_is_named_and_another_can_be_given(tmp_path):
    words = "Привет, это обычное письмо о погоде и планах на выходные."
    notes = read(tmp_path / "letter.txt", words.encode("cp1251"))
    assert (texts(notes), notes.facts["encoding"]) == ([words], "cp1251")
    assert texts(read(tmp_path / "letter.txt", encoding="latin-1")) == [words.encode("cp1251").decode("latin-1")]
    assert "encoding" not in read(tmp_path / "clean.txt", words).facts
    for encoding, said in (("utf-8", "not valid utf-8"), ("runes", "not a text encoding")):
        with pytest.raises(MediaError, match=said):
            read(tmp_path / "letter.txt", encoding=encoding)


def test_wrapped_prose_is_rejoined_and_a_list_stays_lines(tmp_path):
    text = "The shop opens at eight on weekdays and closes at six, except\nin\xa0summer.\n\nTea 4.50\nCake 12.00\n"
    assert [(passage.text[-17:], passage.place) for passage in read(tmp_path / "a.txt", text).passages] == [
        ("except in summer.", "lines 1-2"),
        ("Tea 4.50", "line 4"),
        ("Cake 12.00", "line 5"),
    ]


def test_markdown_keeps_its_sections_tables_and_code(tmp_path):
    text = "# Care\n\nUse *mild* soap and List<String>.\n\n3. Rinse\n\n|Part|Days|\n|--|--|\n|Lid|7|\n\n    x = 1\n"
    notes = read(tmp_path / "care.md", text)
    assert texts(notes) == ["Care", "Use mild soap and List<String>.", "3. Rinse", "x = 1"]
    assert notes.passages[1].place == "section “Care”"
    assert (notes.title, notes.tables[0].header, notes.tables[0].rows) == ("Care", ["Part", "Days"], [["Lid", "7"]])


def test_a_page_gives_its_visible_text_and_tables_with_spans(tmp_path):
    page = """<title>Shop</title><script>let a</script><div>Loose <b>words</b><p>One<br>Two</p><img alt="A jug"></div>
    <table><caption>Stock</caption><tr><th rowspan=2>Town<th colspan=2>Units<tr><th>Cups<th>Jugs
    <tr><td rowspan=2>Oslo<td>1<td>2<tr><td>3<td></table>"""
    notes = read(tmp_path / "shop.html", page)
    assert (notes.title, texts(notes)) == ("Shop", ["Loose words", "One\nTwo", "A jug"])
    assert (notes.tables[0].title, notes.tables[0].header) == ("Stock", ["Town", "Units / Cups", "Units / Jugs"])
    assert notes.tables[0].rows == [["Oslo", "1", "2"], ["Oslo", "3", ""]]


def test_subtitles_are_timed_speech(tmp_path):
    (cue,) = read(tmp_path / "film.srt", "1\r\n00:01:01,500 --> 00:01:03,000\r\n<i>Good</i>\r\nmorning\r\n").passages
    assert (cue.text, cue.place, cue.start, cue.end) == ("Good morning", "1:01", 61.5, 63)


@pytest.mark.parametrize(
    ("name", "code", "outline"),
    [
        (
            "a.py",
            "import os\nclass Cart:\n    def add(self, n=1):\n        pass",
            ["class Cart", "method Cart.add(self, n=1)"],
        ),
        ("a.js", "// shop\nfunction pay(x) {}\nconst add = (a) => a", ["function pay", "function add"]),
        ("a.go", "package a\ntype Cart struct { n int }\nfunc (c *Cart) Add() {}", ["type Cart", "function Add"]),
        ("a.java", "// shop\nclass Cart {\n  void add() {} }", ["class Cart", "function add"]),
    ],
)
def test_source_code_is_kept_whole_and_outlined(tmp_path, name, code, outline):
    notes = read(tmp_path / name, code)
    assert "\n".join(texts(notes, "code")) == code
    assert notes.facts["outline"] == [f"{entry} (line {line})" for line, entry in enumerate(outline, 2)]


@pytest.mark.parametrize("tag", ["article", "main", "header", "section", "div"])
def test_a_page_that_leaves_out_its_body_tag_keeps_its_text(tmp_path, tag):
    notes = read(tmp_path / "page.html", f"<!doctype html><title>Tides</title><{tag}>The Moon pulls.</{tag}>")
    assert (notes.title, texts(notes)) == ("Tides", ["The Moon pulls."])
