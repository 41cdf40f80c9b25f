"""After seeded random edits the file opens in LibreOffice, the change is there, and all else is equal.

What should result is worked out here on plain lists, and the files are read back with other libraries.
"""

import random
import re
import subprocess

import docx
import openpyxl
import pptx
import pytest

from tests.support.documents import pdf_pages, through_libreoffice
from tests.support.editing import changed_parts, edited, parts_of, word_view

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*extension is not supported")]
SEEDS = range(8)
ODD = ["Zq<b>&amp;", "Zq Ünï", "Zq  x", "Zq=1+1", "Zq“q”"]


def sources(own, *public):
    return pytest.mark.parametrize(
        "source", [own, *(pytest.param(one, marks=pytest.mark.corpus) for one in public)], indirect=True
    )


@pytest.fixture
def source(request):
    if "." in request.param:
        return request.getfixturevalue("test_data") / "corpus/document" / request.param
    return request.getfixturevalue(request.param)


def drawn(files, folder):
    """The text of each, as LibreOffice shows it, without white space."""
    copies = [folder / f"{number}{file.suffix}" for number, file in enumerate(files)]
    for copy, file in zip(copies, files, strict=True):
        copy.write_bytes(file.read_bytes())
    return ["".join("".join(pdf_pages(pdf)).split()) for pdf in through_libreoffice(copies, folder)]


def part_of(text, chance):
    start = chance.randrange(len(text))
    return text[start : start + chance.randint(1, 12)]


@sources("contract", "test.docx", "test_with_comment.docx")
def test_word(make_omni, source, tmp_path):
    results = []
    for seed in SEEDS:
        chance, tracked = random.Random(seed), bool(seed % 2)
        texts = [[one.text] for one in docx.Document(source).paragraphs]
        usable = [at for at, (text,) in enumerate(texts) if text.strip() and text.isprintable()]
        edits = [{"op": "insert", "at": f"p{usable[0] + 1}", "value": f"Mark{seed}"}]
        texts[usable[0]].append(f"Mark{seed}")
        for at in chance.sample(usable, min(len(usable), 4)):
            old, new, op = texts[at][0], chance.choice(ODD), chance.choice(["replace", "set", "delete", "comment"])
            find = part_of(old, chance)
            words = old.split(" ")
            words[chance.randrange(len(words))] = new
            keys = {
                "replace": {"find": find, "with": new},
                "set": {"value": " ".join(words)},
                "comment": {"find": find, "value": new},
            }
            edits.append({"op": op, "at": f"p{at + 1}", **keys.get(op, {})})
            plain = str.maketrans("’“”", '\'""')
            spans = [one.span() for one in re.finditer(re.escape(find.translate(plain)), old.translate(plain))]
            replaced = new.join(
                old[a:b] for a, b in zip([0, *(e for _, e in spans)], [*(s for s, _ in spans), None], strict=True)
            )
            texts[at][0] = {"replace": replaced, "set": " ".join(words), "delete": "", "comment": old}[op]
        results.append(result := edited(make_omni(), source, *edits, track_changes=tracked))
        body = docx.Document(result).element.body
        shown = ["".join(one.xpath("(w:r | w:ins/w:r | w:hyperlink//w:r)/w:t/text()")) for one in body.xpath("w:p")]
        assert [one for one in shown if one.strip()] == [one for group in texts for one in group if one.strip()], edits
        assert not tracked or word_view(result, accepted=False) == word_view(source), edits
        listings = {"[Content_Types].xml", "word/_rels/document.xml.rels", "word/comments.xml"}
        assert changed_parts(source, result) - listings == {"word/document.xml"}
    assert all(f"Mark{seed}" in text for seed, text in zip(SEEDS, drawn(results, tmp_path), strict=True))


def slides_in(path):
    return [
        [(one.shape_type, one.left, one.has_text_frame and one.text) for one in slide.shapes]
        for slide in pptx.Presentation(path).slides
    ]


@sources("deck", "test.pptx")
def test_deck(make_omni, source, tmp_path):
    results = []
    for seed in SEEDS:
        chance, slides = random.Random(seed), dict(enumerate(slides_in(source), 1))
        order, edits = list(slides), []
        for op in chance.choices(["copy_slide", "move_slide", "delete"], k=3):
            number, to = chance.choice(order), chance.randint(1, len(order))
            edits.append({"op": op, "at": f"s{number}"} | ({} if op == "delete" else {"to": to}))
            if op == "copy_slide":
                slides[number := len(slides) + 1] = list(slides[int(edits[-1]["at"][1:])])
            else:
                order.remove(number)
            order[to - 1 : to - 1] = [] if op == "delete" else [number]
        number, text = chance.choice(order), f"Mark{seed} {chance.choice(ODD)}"
        edits.append({"op": "set", "at": f"s{number}.shape1", "value": text})
        slides[number][0] = (*slides[number][0][:2], text)
        results.append(result := edited(make_omni(), source, *edits))
        assert slides_in(result) == [slides[number] for number in order], edits
        kept, own = parts_of(result), {"[Content_Types].xml", "ppt/presentation.xml", "ppt/_rels/presentation.xml.rels"}
        assert len(changed_parts(source, result).intersection(kept) - own) <= 1, edits
        assert all(name in kept for name in parts_of(source) if re.search("Master|Layout|theme|vendor", name))
    assert all(f"Mark{seed}" in text for seed, text in zip(SEEDS, drawn(results, tmp_path), strict=True))


def values_in(path):
    book = openpyxl.load_workbook(path, data_only=True)
    cells = ((sheet.title, cell) for sheet in book for row in sheet.iter_rows() for cell in row)
    return {(name, cell.row, cell.column): cell.value for name, cell in cells if cell.value not in (None, "")}


@sources("workbook", "test.xlsx")
def test_workbook(make_omni, source, tmp_path):
    """Inserting moves every value and changes no result, here or when LibreOffice calculates afresh."""
    expected = []
    for seed in SEEDS:
        chance, values = random.Random(seed), values_in(source)
        sheet, edits = next(iter(values))[0], []
        for _ in range(3):
            axis, at, count = chance.choice([1, 2]), chance.randint(1, 7), chance.randint(1, 3)
            ends = [str(one) if axis == 1 else chr(64 + one) for one in (at, at + count - 1)]
            edits.append({"op": "insert", "at": f"'{sheet}'!{':'.join(ends)}"})
            if chance.random() < 0.3:
                edits.append(edits[-1] | {"op": "delete"})
                continue
            values = {
                tuple(
                    part + count if index == axis and key[0] == sheet and part >= at else part
                    for index, part in enumerate(key)
                ): one
                for key, one in values.items()
            }
        edits.append({"op": "set", "at": f"'{sheet}'!Z90", "value": (text := chance.choice(ODD))})
        result = edited(make_omni(), source, *edits)
        expected.append(values | {(sheet, 90, 26): text})
        assert values_in(result) == expected[-1], edits
        assert not [
            name for name in changed_parts(source, result) if re.search("styles|theme|media|vendor|sheet[34]", name)
        ]
        openpyxl.load_workbook(result).save(tmp_path / f"afresh{seed}.xlsx")  # which drops the stored results
        (tmp_path / f"{seed}.xlsx").write_bytes(result.read_bytes())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out"]
    subprocess.run([*command, *tmp_path.glob("*.xlsx")], check=True, capture_output=True, timeout=300)
    for name in ("{}.xlsx", "afresh{}.xlsx"):
        assert [values_in(tmp_path / "out" / name.format(seed)) for seed in SEEDS] == expected
