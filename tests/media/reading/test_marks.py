"""Powers, note marks, struck-out text and equations read alike in every format that can hold them."""

import zipfile

import docx
import pptx
import pytest
import xlsxwriter
from docx.oxml import parse_xml

from tests.support.reading import converted, pdf, raw_pdf, read, read_pdf_notes, shown, texts, zipped

RUNS = [("Up to 10", ""), ("6", "sup"), (" in 5 m", ""), ("2", "sup"), (" of CO", ""), ("2", "sub"), (" by the 21", "")]
RUNS += [("st", "sup"), (" cost $75", ""), ("3", "sup"), (" for ", ""), ("14", "s"), ("28 days.", "")]
RIGHT = "Up to 10^6 in 5 m^2 of CO₂ by the 21st cost $75 [3] for 28 days."
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


def tagged(**forms):
    return "".join(forms[mark].replace("@", text) if mark else text for text, mark in RUNS)


def word(path):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for text, mark in RUNS:
        font = paragraph.add_run(text).font
        if mark:
            setattr(font, {"sup": "superscript", "sub": "subscript", "s": "strike"}[mark], True)
    document.save(path)
    return path


def deck(path):
    slides = pptx.Presentation()
    box = slides.slides.add_slide(slides.slide_layouts[6]).shapes.add_textbox(0, 0, 9_000_000, 900_000)
    for text, mark in RUNS:
        run = box.text_frame.paragraphs[0].add_run()
        run.text = text
        if mark:
            run.font._element.set(*{"sup": ("baseline", "30000"), "sub": ("baseline", "-25000")}.get(mark, STRIKE))
    slides.save(path)
    return path


STRIKE = ("strike", "sngStrike")


def assert_right(notes):
    assert (texts(notes, "text"), texts(notes, "comment")) == ([RIGHT], ["Struck out: 14"])
    assert any("struck out" in caveat for caveat in notes.caveats)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>" + tagged(sup="<sup>@</sup>", sub="<sub>@</sub>", s="<del><b>@</b></del>")),
        (
            "a.html",
            "<style>.gone {text-decoration: line-through}</style><p>"
            + tagged(sup="<i style='vertical-align: super'>@</i>", sub="<sub>@</sub>", s="<i class=gone>@</i>"),
        ),
        ("a.md", tagged(sup="<sup>@</sup>", sub="<sub>@</sub>", s="~~@~~")),
        ("a.rtf", r"{\rtf1 " + tagged(sup=r"{\super @}", sub=r"\sub @\nosupersub ", s=r"\strike @\strike0 ") + "}"),
    ],
    ids=["html", "css", "markdown", "rtf"],
)
def test_marks_in_markup_keep_their_meaning(tmp_path, name, content):
    assert_right(read(tmp_path / name, content))


@pytest.mark.parametrize(("make", "name"), [(word, "a.docx"), (deck, "a.pptx")])
def test_marks_in_office_files_keep_their_meaning(tmp_path, make, name):
    assert_right(read(make(tmp_path / name)))


@pytest.mark.parametrize("typographic", ["true", "false"])
def test_marks_in_a_pdf_keep_their_meaning(tmp_path, typographic):
    setting = f"#set super(typographic: {typographic})\n#set sub(typographic: {typographic})\n"
    source = tagged(sup="#super[@]", sub="#sub[@]", s="#strike[@]").replace("$", "\\$")
    assert_right(read_pdf_notes(pdf(tmp_path / "a.pdf", setting + source)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "name", "ending"),
    [*((word, "a.docx", to) for to in ("odt", "rtf", "pdf", "epub")), (deck, "a.pptx", "odp")],
)
def test_marks_keep_their_meaning_in_what_libreoffice_saves(tmp_path, make, name, ending):
    assert_right((read_pdf_notes if ending == "pdf" else read)(converted(make(tmp_path / name), ending)))


def test_a_reviewers_strike_out_counts_and_an_underline_does_not(tmp_path):
    more = ["<</Type/Annot/Subtype/StrikeOut/Rect[40 697 52 709]/QuadPoints[40 709 51 709 40 697 51 697]>>"]
    content = shown([(40, 700, "30 60 days")]) + "\n54 698 m 90 698 l S"
    notes = read_pdf_notes(raw_pdf(tmp_path / "a.pdf", content, page="/Annots[5 0 R]", more=more))
    assert texts(notes) == ["60 days", "Struck out: 30"]


def test_a_struck_price_is_not_part_of_its_cell(tmp_path):
    notes = read(tmp_path / "a.md", "| Item | Price |\n|--|--|\n| Tea | ~~4~~3 |\n| Jam | 5 |")
    assert notes.tables[0].rows == [["Tea", "3"], ["Jam", "5"]]


def omml(source):
    return source.replace("[", "<m:r><m:t>").replace("]", "</m:t></m:r>")


HALF = omml("<m:f><m:num>[x+1]</m:num><m:den>[2]</m:den></m:f>")


@pytest.mark.parametrize(
    ("equation", "right"),
    [
        (HALF, "(x+1)/2"),
        (omml("[2]<m:f><m:num>[3]</m:num><m:den>[4]</m:den></m:f>"), "2 3/4"),
        (omml("<m:rad><m:deg/><m:e>[81]</m:e></m:rad>"), "sqrt(81)"),
        (omml("<m:rad><m:deg>[3]</m:deg><m:e>[27]</m:e></m:rad>"), "27^(1/3)"),
        (omml("<m:sSup><m:e><m:d><m:e>[a+b]</m:e></m:d></m:e><m:sup>[n-1]</m:sup></m:sSup>"), "(a+b)^(n-1)"),
        (
            omml(
                '<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>[i=1]</m:sub>'
                "<m:sup>[9]</m:sup><m:e>[i]</m:e></m:nary>"
            ),
            "∑_(i=1)^9 i",
        ),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_a_word_equation_is_written_on_one_line(tmp_path, equation, right):
    document = docx.Document()
    document.add_paragraph("So ")._p.append(parse_xml(f"<m:oMath {MATH}>{equation}</m:oMath>"))
    document.save(tmp_path / "a.docx")
    assert texts(read(tmp_path / "a.docx")) == [f"So {right}"]


def test_equations_on_slides_web_pages_and_pdfs_are_written_on_one_line(tmp_path):
    slides = pptx.Presentation()
    paragraph = slides.slides.add_slide(slides.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    paragraph.text = "So "
    paragraph._p.append(parse_xml(f"<m:oMath {MATH}>{HALF}</m:oMath>"))
    slides.save(tmp_path / "a.pptx")
    page = "<p>So <math><mfrac><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac></math>"
    assert texts(read(tmp_path / "a.pptx")) == texts(read(tmp_path / "a.html", page)) == ["So (x+1)/2"]
    assert texts(read_pdf_notes(pdf(tmp_path / "a.pdf", "Add $3/4$ of a cup."))) == ["Add 3/4 of a cup."]


def test_an_equation_in_opendocument_is_written_on_one_line(tmp_path):
    space = 'xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"'
    body = '<body><text><p>So <frame><object href="./Object 1"/></frame></p></text></body>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f"<document-content {space}>{body}</document-content>",
        "Object 1/content.xml": "<math><msqrt><msup><mi>x</mi><mn>3</mn></msup></msqrt></math>",
    }
    assert texts(read(tmp_path / "a.odt", zipped(parts))) == ["So sqrt(x^3)"]


def strict(path):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for kind in (b"officeDocument", b"wordprocessingml", b"presentationml", b"spreadsheetml", b"drawingml"):
        usual, new = b"http://schemas.openxmlformats.org/%b/2006/" % kind, b"http://purl.oclc.org/ooxml/%b/" % kind
        parts = {name: data.replace(usual, new) for name, data in parts.items()}
    return zipped(parts)


@pytest.mark.parametrize(("make", "name"), [(word, "a.docx"), (deck, "a.pptx")])
def test_strict_office_files_read_as_the_usual_kind_do(tmp_path, make, name):
    assert_right(read(tmp_path / name, strict(make(tmp_path / name))))


def test_a_first_row_of_words_under_merged_labels_is_data(tmp_path):
    rows = "<tr><td>Anna<td>Early<td>Late<td>Off<tr><td>Bo<td>Off<td>Late<td>Early<tr><td>Cy<td>Early<td>Off<td>Off"
    (table,) = read(tmp_path / "a.html", f"<table><tr><td><td colspan=2>Weekend<td>Monday{rows}</table>").tables
    assert (table.header, [row[0] for row in table.rows]) == (
        ["", "Weekend", "Weekend", "Monday"],
        ["Anna", "Bo", "Cy"],
    )


@pytest.mark.parametrize("form", ["shared", "inline", "strict"])
def test_marks_in_a_workbook_keep_their_meaning(tmp_path, form):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"constant_memory": form == "inline"}) as book:
        looks = {"sup": {"font_script": 1}, "sub": {"font_script": 2}, "s": {"font_strikeout": True}, "": {}}
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Terms", "Fee"])
        sheet.write_rich_string(1, 0, *(part for text, mark in RUNS for part in (book.add_format(looks[mark]), text)))
        sheet.write(1, 1, 5)
        sheet.write(2, 0, "Parking")
        sheet.write(2, 1, 9, book.add_format(looks["s"]))
    notes = read(tmp_path / "a.xlsx", strict(tmp_path / "a.xlsx") if form == "strict" else None)
    assert notes.tables[0].rows == [[RIGHT, "5"], ["Parking", ""]]
    assert texts(notes, "comment") == ["Struck out: 14", "Struck out: 9"]


def word_of(path, *paragraphs, numbering=""):
    document, spaces = docx.Document(), f"{docx.oxml.ns.nsdecls('w')} {MATH}"
    for inside in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {spaces}>{inside}</w:p>"))
    document.part.numbering_part.element.extend(parse_xml(f"<w:numbering {spaces}>{numbering}</w:numbering>"))
    document.save(path)
    return path


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_nothing_in_a_word_file_runs_into_the_number_beside_it(tmp_path):
    half = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
    paragraphs = {
        run("99", "<w:vanish/>") + run("45 each"): "45 each",
        run("2") + half + run(" cups"): "2 1/2 cups",
        '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + run("20 to \uf0b35"): "−20 to ≥5",
        run("10") + run("6", '<w:position w:val="8"/>') + run(" cells", '<w:position w:val="1"/>'): "10^6 cells",
        run("900 × 1.05") + run("12", '<w:vertAlign w:val="superscript"/>'): "900 × 1.05^12",
    }
    notes = read(word_of(tmp_path / "a.docx", *paragraphs))
    assert (texts(notes, "text"), texts(notes, "comment")) == (list(paragraphs.values()), ["Hidden: 99"])


def test_clauses_count_on_across_lists_of_one_definition_until_one_restarts(tmp_path):
    level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    lists = {91: "", 92: "", 93: '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'}
    numbering = f'<w:abstractNum w:abstractNumId="90">{level}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="90"/>{more}</w:num>' for key, more in lists.items()
    )
    items = (f'<w:pPr><w:numPr><w:numId w:val="{key}"/></w:numPr></w:pPr>{run("x")}' for key in (91, 92, 93, 93))
    assert texts(read(word_of(tmp_path / "a.docx", *items, numbering=numbering))) == ["1. x", "2. x", "7. x", "8. x"]


@pytest.mark.parametrize(
    ("name", "content", "right"),
    [
        ("a.html", "<p><span style='display:none'>99</span>45", ["45", "Hidden: 99"]),
        ("a.html", "<div style='display:none'><p>Second tab</div>", ["Second tab"]),
        ("a.html", "<style>@media print {p {top:0} .a {display:none}}</style><p><b class=a>4</b>5", ["45"]),
        ("a.html", "<p>2<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cups", ["2 1/2 cups"]),
        ("a.html", "<ol type=a><li>x<li value=4>y<li>z</ol>", ["a. x", "d. y", "e. z"]),
        (
            "a.md",
            "2*3*4, *of 5*x, **9**kg, $a*b*c$, $40[^1]\n\n[^1]: net",
            ["2*3*4, of 5x, 9kg, $a*b*c$, $40 [1]", "[1]: net"],
        ),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n<s>30</s>60 or\n42\n", ["60 or 42", "Struck out: 30"]),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nIt is\n42\n\n00:03.000 --> 00:04.000\n7", ["It is 42", "7"]),
        ("a.rtf", r"{\rtf1 {\v 99}45 {\strike 10\super 2}}", ["45", "Hidden: 99", "Struck out: 102"]),
    ],
)
def test_nothing_in_markup_runs_into_the_number_beside_it(tmp_path, name, content, right):
    assert texts(read(tmp_path / name, content)) == right


def test_opendocument_text_is_struck_by_a_line_of_any_kind_and_may_be_hidden(tmp_path):
    looks = {"a": 'style:text-line-through-type="single"', "b": 'text:display="none"'}
    styles = "".join(
        f'<style:style style:name="{k}"><style:text-properties {v}/></style:style>' for k, v in looks.items()
    )
    spaces = (f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "style", "text"))
    content = (
        f"<office:document-content {' '.join(spaces)}><office:automatic-styles>{styles}</office:automatic-styles>"
        '<office:body><office:text><text:p><text:span text:style-name="a">30</text:span>60<text:span '
        'text:style-name="b">9</text:span></text:p></office:text></office:body></office:document-content>'
    )
    files = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    notes = read(tmp_path / "a.odt", zipped(files | {"META-INF/manifest.xml": "<manifest/>"}))
    assert texts(notes) == ["60", "Struck out: 30", "Hidden: 9"]


def test_a_typeset_pdfs_fractions_roots_and_powers_are_rebuilt(tmp_path):
    source = "Take $(a+b)/2$ and $sqrt(16)$ and $x^2$ now.\n$ (a+b)/2 = 3/4 $"
    said = " ".join(texts(read_pdf_notes(pdf(tmp_path / "a.pdf", source))))
    assert said == "Take (a+b)/2 and sqrt(16) and x^2 now. (a + b)/2 = 3/4"
