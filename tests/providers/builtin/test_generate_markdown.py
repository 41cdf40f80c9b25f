import random

import lxml.html
import pytest
from markdown_it import MarkdownIt

from tests.support.documents import MARKUP, all_saying, every_block

PIECES = ["*", "_", "`", "#", "- ", "1. ", "> ", "|", "[a](b)", "<i>", "&amp;", "\\", "~~", "word", " ", "!", "---"]


def rendered(turn):
    assert turn.status == "done", turn
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(turn.files[0].read_text("utf-8"))
    return lxml.html.fromstring(f"<div>{html}</div>")


def test_a_document_keeps_its_structure(omni):
    page = rendered(omni.task("generate-markdown", params={"content": every_block()}))
    assert page.xpath("h1/text()") == ["The garden year"]
    assert page.xpath("h2/text()") == ["Part 1 of the year", "Results", "Next year", "Check yourself", "Answers"]
    assert page.xpath("ol[1]/li/text()") == ["Clear the weeds", "Spread compost", "Lay mulch"]
    assert page.xpath("table[2]/tbody/tr[1]/td/text()") == ["Spring", "120", "150"]


def test_markup_reads_back_as_typed_in_every_kind_of_block(omni):
    content, places = all_saying(MARKUP)
    assert rendered(omni.task("generate-markdown", params={"content": content})).text_content().count(MARKUP) == places


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_any_punctuation_reads_back_as_typed(omni, seed):
    text = " ".join("".join(random.Random(seed).choices(PIECES, k=9)).split())
    content, places = all_saying(text)
    assert rendered(omni.task("generate-markdown", params={"content": content})).text_content().count(text) == places


def test_a_bare_prompt_is_saved_under_its_first_line(omni):
    page = rendered(omni.task("generate-markdown", "Shopping\nEggs & <milk>"))
    assert (page.xpath("h1/text()"), page.xpath("p/text()")) == (["Shopping"], ["Eggs & <milk>"])


def test_notes_are_written_out_with_their_source(omni, tmp_path):
    (tmp_path / "crops.csv").write_text("Crop,Yield\nBeans,185\nSquash,140\n")
    tasks = [
        {"id": "notes", "skill": "understand-document", "inputs": ["crops.csv"]},
        {"id": "file", "skill": "generate-markdown", "inputs": ["notes"]},
    ]
    page = rendered(omni.run(files=[tmp_path / "crops.csv"], plan={"tasks": tasks}))
    assert page.xpath("table//td/text()") == ["Beans", "185", "Squash", "140"]
    assert page.xpath("ul[last()]/li/text()") == ["crops.csv"]
