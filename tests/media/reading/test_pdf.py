import pytest

from tests.support.reading import pdf, raw_pdf, read_pdf_notes, shown, texts

PROSE = [
    f"Paragraph {name} tells how the extraordinarily patient harbourmaster inspected every incoming vessel, "
    "recorded its measurements in a weatherproof notebook, and afterwards recommended improvements to the moorings."
    for name in ("one", "two", "three", "four", "five", "six")
]
CELLS = "[Town], [Cups], [Price], [New York], [12], [3.50], [Oslo], [], [14.00], [Rome], [7], [1,200.00]"
ROWS = [["New York", "12", "3.50"], ["Oslo", "", "14.00"], ["Rome", "7", "1,200.00"]]


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_columns_are_read_one_after_another_as_whole_paragraphs(tmp_path, columns):
    body = "\n\n".join(text + "#colbreak()" * (at % (6 // columns) == 0 and at < 6) for at, text in enumerate(PROSE, 1))
    source = f"#set par(justify: true)\n#align(center)[= The harbour in winter]\n#columns({columns})[{body}]"
    notes = read_pdf_notes(pdf(tmp_path / "a.pdf", source))
    assert texts(notes) == ["The harbour in winter", *PROSE]
    assert (notes.title, notes.passages[0].kind, notes.tables) == ("The harbour in winter", "heading", [])


def test_columns_that_were_drawn_line_by_line_across_the_page_are_untangled(tmp_path):
    placed = [
        (x, 700 - 12 * row, f"the {side} column runs on and on through line {row} of it")
        for row in range(5)
        for x, side in ((40, "left"), (300, "right"))
    ]
    words = " ".join(texts(read_pdf_notes(raw_pdf(tmp_path / "a.pdf", shown(placed)))))
    assert words == " ".join(text for *_, text in sorted(placed, key=lambda line: line[0]))


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 780 0 cm "])
def test_a_receipts_amounts_stay_on_their_lines_whenever_they_were_drawn(tmp_path, turn):
    lines = [("Green tea from the hills above the town", "4.50"), ("Lemon cake", "12.00"), ("Total", "16.50")]
    placed = [(x, 700 - 12 * row, line[side]) for side, x in enumerate((40, 400)) for row, line in enumerate(lines)]
    notes = read_pdf_notes(raw_pdf(tmp_path / "a.pdf", turn + shown(placed), page="/Rotate 90" * bool(turn)))
    assert texts(notes) == [" ".join(line) for line in lines]


@pytest.mark.parametrize("stroke", ["none", "1pt", "(x: none)"])
def test_a_table_is_found_with_or_without_rules(tmp_path, stroke):
    source = (
        f"{PROSE[0]}\n\n*Table 1: Stock*\n#table(columns: 3, align: (left, right, right), stroke: {stroke}, {CELLS})"
    )
    (table,) = read_pdf_notes(pdf(tmp_path / "a.pdf", f"{source}\n\n{PROSE[1]}")).tables
    assert (table.title, table.place) == ("Table 1: Stock", "page 1")
    assert (table.header, table.rows) == (["Town", "Cups", "Price"], ROWS)


def test_merged_and_wrapped_cells_keep_their_labels(tmp_path):
    source = """#table(columns: (2cm, 2cm, 2cm), table.cell(rowspan: 2)[Town], table.cell(colspan: 2)[Units], [Cups],
    [Jugs], table.cell(rowspan: 2)[Greater New York], [1], [2], [3], [4])"""
    (table,) = read_pdf_notes(pdf(tmp_path / "a.pdf", source)).tables
    assert table.header == ["Town", "Units / Cups", "Units / Jugs"]
    assert table.rows == [["Greater New York", "1", "2"], ["Greater New York", "3", "4"]]


def test_a_table_over_many_pages_is_one_table(tmp_path):
    rows = "..range(70).map(n => ([Part #n], [#n], [9])).flatten()"
    source = f"#set page(height: 4cm, margin: 5mm)\n#table(columns: 3, table.header[Name][Units][Price], {rows})"
    notes = read_pdf_notes(pdf(tmp_path / "a.pdf", source + "#pagebreak()" * 10))
    assert [row[1] for row in notes.tables[0].rows] == [str(number) for number in range(70)]
    assert notes.caveats == []
    assert read_pdf_notes(tmp_path / "a.pdf", tables=False).tables == []


def test_comments_and_the_values_in_a_form_are_read(tmp_path):
    more = [
        "<</Type/Annot/Subtype/Text/Rect[0 0 9 9]/Contents(Check this)/T(Audit)>>",
        "<</Type/Annot/Subtype/Widget/FT/Tx/Rect[40 600 200 620]/T(Town)/V(Oslo)/P 3 0 R>>",
    ]
    form = {"page": "/Annots[5 0 R 6 0 R]", "catalog": "/AcroForm<</Fields[6 0 R]>>", "more": more}
    notes = read_pdf_notes(raw_pdf(tmp_path / "a.pdf", shown([(40, 700, "Claim")]), **form))
    assert (texts(notes, "text"), texts(notes, "comment")) == (["Claim", "Town: Oslo"], ["Check this"])
