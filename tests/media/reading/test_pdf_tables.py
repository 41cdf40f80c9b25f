import pytest

from tests.support.reading import notes_from, pdf, raw_pdf, read_pdf_notes, shown, texts

HEADER = ["Port", "Calls", "Tonnes", "Fees"]
ROWS = [["Hull", "12", "3,400", "56.70"], ["Leith docks", "7", "95", "8.00"], ["Cork", "31", "1,208", "390.25"]]
CELLS = ", ".join(f"[{cell}]" for row in [HEADER, *ROWS] for cell in row)
PROSE = "The harbour board met in March to go through the accounts of the year, and found them to be in good order."


def tables_in(tmp_path, source):
    return read_pdf_notes(pdf(tmp_path / "a.pdf", source)).tables


@pytest.mark.parametrize(
    "look",
    [
        "stroke: (x, y) => (y: 1pt, left: if x > 0 {1pt})",
        "stroke: (x, y) => if y == 0 {1pt} else {(y: 1pt)}",
        "stroke: (x, y) => (x: 1pt, y: if y == 0 {1pt})",
        "stroke: (x, y) => (top: if y < 2 {1pt}, bottom: if y == 3 {1pt})",
        "stroke: (x, y) => (top: if y > 0 {1pt})",
        "stroke: (x, y) => (y: 1pt, left: if x == 1 {1pt})",
        "stroke: none, fill: (x, y) => if calc.even(y) {silver}",
        "stroke: (dash: 'dashed')".replace("'", '"'),
        "inset: 2pt",
    ],
    ids=["open sides", "boxed header", "columns", "book", "inner", "one upright", "stripes", "dashes", "tight"],
)
def test_a_table_is_whole_however_it_is_ruled(tmp_path, look):
    (table,) = tables_in(tmp_path, f"{PROSE}\n#table(columns: 4, {look}, {CELLS})\n{PROSE}")
    assert (table.header, table.rows, table.doubt) == (HEADER, ROWS, "")


@pytest.mark.parametrize("angle", [0, -35])
def test_a_watermark_stays_out_of_the_cells(tmp_path, angle):
    stamp = f"#place(dy: 5mm, rotate({angle}deg, text(50pt, silver)[DRAFT]))"
    notes = read_pdf_notes(pdf(tmp_path / "a.pdf", f"{stamp}#table(columns: 4, {CELLS})"))
    assert [(table.header, table.rows) for table in notes.tables] == [(HEADER, ROWS)]
    assert texts(notes)[-1] == "DRAFT"


@pytest.mark.parametrize("angle", [90, -90, 180])
@pytest.mark.parametrize("prose", ["", PROSE * 3], ids=["alone", "beside upright text"])
def test_a_table_printed_sideways_is_read_once_and_the_right_way_up(tmp_path, angle, prose):
    (table,) = tables_in(tmp_path, f"{prose}\n\n#rotate({angle}deg, reflow: true, table(columns: 4, {CELLS}))")
    assert (table.header, table.rows) == (HEADER, ROWS)


def test_labels_that_are_turned_to_fit_their_columns_head_them(tmp_path):
    labels = ", ".join(f"rotate(-90deg, reflow: true)[{label}]" for label in HEADER)
    (table,) = tables_in(tmp_path, f"#table(columns: 4, {labels}, {CELLS.split(', ', 4)[4]})")
    assert (table.header, table.rows) == (HEADER, ROWS)


@pytest.mark.parametrize("stroke", ["1pt", "none"])
@pytest.mark.parametrize(
    ("language", "font", "grid"),
    [
        (
            "ar",
            "DejaVu Sans Mono",
            [["الاسم", "السلام (كغ)", "سعر"], ["بلال علي", "12.5", "30"], ["علاء", "7", "1,200"]],
        ),
        ("he", "Libertinus Serif", [["עיר", "כמות", "מחיר"], ["תל אביב", "12.5", "30"], ["רחוב 25 צפון", "7", "9"]]),
    ],
)
def test_a_right_to_left_table_starts_on_the_right_and_keeps_its_words(tmp_path, language, font, grid, stroke):
    cells = ", ".join(f"[{cell}]" for row in grid for cell in row)
    source = f'#set text(lang: "{language}", font: "{font}")\n#table(columns: 3, inset: 8pt, stroke: {stroke}, {cells})'
    notes = read_pdf_notes(pdf(tmp_path / "a.pdf", source))
    assert [notes.tables[0].header, *notes.tables[0].rows] == grid
    assert texts(notes) == [" ".join(row) for row in grid]


def test_an_unruled_table_keeps_its_grouped_header_its_sections_and_its_wrapped_labels(tmp_path):
    source = """#table(columns: (5cm, 2cm, 2cm, 2cm, 2cm), stroke: none, align: (left, right, right, right, right),
    table.hline(), [], table.cell(colspan: 2, align: center)[Imports], table.cell(colspan: 2, align: center)[Exports],
    [Goods], [2023], [2024], [2023], [2024], table.hline(), [*Food*], [], [], [], [],
    [Fish, whether fresh, salted or packed in ice], [1], [2], [3], [4], [Grain], [5], [], [7], [8], table.hline())"""
    (table,) = tables_in(tmp_path, source)
    assert table.header == ["Goods", "Imports / 2023", "Imports / 2024", "Exports / 2023", "Exports / 2024"]
    assert table.rows == [
        ["Food", "", "", "", ""],
        ["Fish, whether fresh, salted or packed in ice", "1", "2", "3", "4"],
        ["Grain", "5", "", "7", "8"],
    ]


def test_leaders_and_currency_signs_set_apart_make_no_columns(tmp_path):
    placed = [(40, 700, "Account"), (300, 700, "2023"), (400, 700, "2024")]
    for y, name in ((686, "Rent"), (672, "Wages"), (658, "Fuel")):
        placed += [(40, y, name + "." * 70), (275, y, "$"), (300, y, str(y)), (375, y, "$"), (400, y, str(y + 1))]
    (table,) = read_pdf_notes(raw_pdf(tmp_path / "a.pdf", shown(placed))).tables
    assert (table.header, table.rows[0]) == (["Account", "2023", "2024"], ["Rent", "$686", "$687"])


def test_two_tables_of_one_width_stay_two_and_keep_their_notes_outside(tmp_path):
    one = f"#table(columns: 4, stroke: (x: none), {CELLS})\nSource: the board #h(1cm) 2024\n\n"
    tables = tables_in(tmp_path, f"Table 1: Spring\n{one}Table 2: Autumn\n{one}")
    assert [(table.title, table.rows) for table in tables] == [("Table 1: Spring", ROWS), ("Table 2: Autumn", ROWS)]


def test_a_chart_and_a_list_of_contents_are_not_tables(tmp_path):
    ticks = [(x, 500 + 30 * step, str(100 * step)) for step in range(5) for x in (40, 320)]
    grid = "".join(f"70 {503 + 30 * step} m 310 {503 + 30 * step} l S\n" for step in range(5))
    bars = "".join(f"{90 + 50 * at} 503 30 {20 + 25 * at} re B\n" for at in range(4))
    names = ("Scope", "Method", "Results", "Costs", "Outlook")
    contents = [
        (x, 300 - 14 * at, text) for at, name in enumerate(names) for x, text in ((40, name), (400, 3 * at + 1))
    ]
    assert read_pdf_notes(raw_pdf(tmp_path / "a.pdf", grid + bars + shown(ticks + contents))).tables == []


@pytest.mark.slow
def test_a_table_in_doubt_is_marked_and_the_user_is_told(omni, tmp_path):
    cells = CELLS.replace("[3,400]", "[3,400 #h(1cm) 17]")
    turn = omni.task("understand-document", files=[pdf(tmp_path / "a.pdf", f"#table(columns: 4, {cells})")])
    (table,) = notes_from(turn).tables
    assert "several figures" in table.doubt
    assert "A table on page 1 is in doubt" in turn.notices[0]


def test_a_typewritten_table_is_read_by_its_dashes_even_where_figures_fill_their_columns(tmp_path):
    lines = ["-" * 44, f"{'Inward':>24}{'Outward':>17}", f"{'-' * 14:>28}{'-' * 14:>16}"]
    lines += ["Port           Ships    Tons   Ships    Tons", "-" * 44, "Hull........     120   3,400      98   2,100"]
    lines += ["Leith.......       7      95       9     130", "All the rest 224,510 914,889 479,101 813,297", "-" * 44]
    (table,) = tables_in(tmp_path, "```\n" + "\n".join(lines) + "\n```")
    assert table.header == ["Port", "Inward / Ships", "Inward / Tons", "Outward / Ships", "Outward / Tons"]
    assert table.rows[::2] == [
        ["Hull", "120", "3,400", "98", "2,100"],
        ["All the rest", "224,510", "914,889", "479,101", "813,297"],
    ]


def test_cells_of_words_that_wrap_stay_in_their_row(tmp_path):
    rows = [["Berth", PROSE], ["Tidal draught limit", PROSE * 2], ["Dues", "Money owed"]]
    cells = ", ".join(f"[{cell}]" for row in rows for cell in row)
    (table,) = tables_in(tmp_path, f"#table(columns: (3cm, 9cm), stroke: (x: none), [Term], [Meaning], {cells})")
    assert table.rows == rows


@pytest.mark.parametrize("columns", [2, 3])
def test_columns_of_prose_between_two_rules_are_not_a_table(tmp_path, columns):
    rule = "#line(length: 100%)"
    assert tables_in(tmp_path, f"{rule}#block(height: 6cm, columns({columns}, lorem(55 * 3))){rule}") == []
