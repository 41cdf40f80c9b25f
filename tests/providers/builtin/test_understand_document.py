import base64

import docx
import pytest

from omniio_langgraph.errors import install_hint
from omniio_langgraph.media.formats.pdfs import open_pdf
from tests.support.models import ScriptedModel
from tests.support.reading import lettered, manifest, noise, notes_from, pdf, texts


@pytest.fixture
def mixed(tmp_path):
    """A typed page, then a scanned one."""
    scan = lettered((600, 300), {(40, 60): "Amount due", (420, 60): "512.40", (40, 130): "Payable by March"})
    source = '#set page(width: 20cm, height: 10cm, margin: 5mm)\nA covering note.#pagebreak()#image("scan.png")'
    return pdf(tmp_path / "mixed.pdf", source, scan=scan)


@pytest.mark.slow
def test_scanned_pages_are_read_by_ocr_in_their_place(omni, mixed):
    notes = notes_from(omni.task("understand-document", files=[mixed]))
    assert [(passage.place, passage.text) for passage in notes.passages] == [
        ("page 1", "A covering note."),
        ("page 2", "Amount due 512.40"),
        ("page 2", "Payable by March"),
    ]
    assert "OCR" in notes.caveats[0]


def test_a_host_that_reads_pdfs_is_sent_the_scanned_page_alone(make_omni, mixed):
    model = ScriptedModel(
        replies=["# Bill\n\n| Item | Due |\n|--|--|\n| Rent | 512.40 |"], profile={"pdf_inputs": True}
    )
    notes = notes_from(make_omni(model=model).task("understand-document", files=[mixed]))
    assert (notes.passages[1].text, notes.passages[1].place) == ("Bill", "page 2")
    assert notes.tables[0].rows == [["Rent", "512.40"]]
    ((message,),) = model.calls
    with open_pdf(base64.b64decode(next(b["base64"] for b in message.content_blocks if b["type"] == "file"))) as sent:
        assert len(sent) == 1


def test_scanned_pages_that_nothing_can_read_are_named(omni, mixed, monkeypatch):
    monkeypatch.setattr("omniio_langgraph.media.local_models.loading.find_spec", lambda module: None)
    turn = omni.task("understand-document", files=[mixed])
    assert turn.status == "partial"
    assert install_hint("local") in turn.reply
    assert turn.json()["caveats"] == ["These scanned pages were not read: 2."]


def test_a_documents_pictures_become_assets_once_each(omni, tmp_path):
    noise().save(tmp_path / "figure.png")
    document = docx.Document()
    for _ in range(2):
        document.add_picture(str(tmp_path / "figure.png"))
    document.save(tmp_path / "report.docx")
    turn = omni.task("understand-document", files=[tmp_path / "report.docx"])
    (picture,) = [asset for asset in turn.assets.values() if asset["subtype"] == "picture"]
    assert (turn.workspace / picture["path"]).read_bytes() == (tmp_path / "figure.png").read_bytes()


def test_each_document_and_source_file_gets_notes_of_its_own(omni, tmp_path):
    (tmp_path / "stock.csv").write_bytes("Town,Units\nŁódź,3\n".encode("cp1250"))
    (tmp_path / "cart.py").write_text("def add(): ...\n")
    turn = omni.task("understand-document", params={"encoding": "cp1250"}, files=sorted(tmp_path.glob("*.*")))
    code, table = (path.read_text("utf-8") for path in turn.files)
    assert "function add()" in code
    assert "Łódź" in table


def test_a_doubt_about_a_files_values_reaches_the_user(omni, tmp_path):
    (tmp_path / "prices.csv").write_text("Item,Price\nCup,4\nSofa,1,200\nJug,9\n")
    turn = omni.task("understand-document", files=[tmp_path / "prices.csv"])
    assert turn.status == "done"
    assert "prices.csv: These rows have more cells than the header" in turn.reply


@pytest.mark.corpus
def test_every_corpus_document_agrees_with_its_manifest(omni, test_data):
    for path, facts in manifest(test_data, "document"):
        notes = notes_from(omni.task("understand-document", files=[path]))
        words = " ".join(texts(notes))
        assert all(text in words for text in facts.get("text_contains", []) + facts.get("visible_text", [])), path.name
        first = notes.tables[0] if notes.tables else None
        found = {key: notes.facts.get(key) for key in ("pages", "slides", "tables", "encoding")} | {
            "title": notes.title,
            "comments": texts(notes, "comment"),
            "inline_images": notes.facts.get("pictures"),
            "has_text_layer": "scanned pages" not in notes.facts,
            "pictures_on_slides": [
                int(item.place[6:])
                for item in notes.passages
                if item.place.startswith("slide") and item.kind == "caption"
            ],
        }
        if first:
            found |= {"header": first.header, "sheet1_header": first.header, "data_rows": len(first.rows)}
            found |= {
                "first_row": first.rows[0],
                "sheet1_first_row": [int(cell) for cell in first.rows[0] if cell.isdigit()],
            }
            found["sheets"] = {
                table.place[6:]: f"A1:{chr(64 + len(table.header))}{len(table.rows) + 1}" for table in notes.tables
            }
        assert {key: found[key] for key in found.keys() & facts} == {key: facts[key] for key in found.keys() & facts}
        if "chart_on_slide" in facts:
            places = [f"slide {facts['table_on_slide']}", f"slide {facts['chart_on_slide']}, chart"]
            assert [table.place for table in notes.tables] == places
