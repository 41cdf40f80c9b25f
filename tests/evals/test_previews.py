"""What a judge is shown of each kind of file."""

import http.server
import threading

import numpy as np
import pytest
from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from evals.metrics import previews
from evals.metrics.previews import previews_of
from evals.metrics.reading import read_file
from tests.support.videos import coloured_clip, photo, saved, tone, write_wav

RED, BLUE = (220, 0, 0), (0, 0, 220)


def share_of(colour, picture):
    return np.mean(np.abs(np.asarray(picture, int) - colour).max(axis=2) < 30)


def test_a_file_is_drawn_once_whatever_its_name_and_again_when_it_changes(tmp_path, monkeypatch):
    first = previews_of(saved(photo((60, 40)), tmp_path / "a.png"), 2)
    assert previews_of(saved(photo((50, 40)), tmp_path / "a.png"), 2)[0].size == (50, 40)
    monkeypatch.setattr(previews, "_drawn", None)
    assert previews_of(saved(photo((60, 40)), tmp_path / "b.png"), 2) == first


def test_sound_and_a_broken_or_missing_file_have_no_preview(tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7\n\0")
    paths = [write_wav(tmp_path / "a.wav", tone(0.2)), tmp_path / "cut.pdf", tmp_path / "absent.png"]
    assert [previews_of(path, 2) for path in paths] == [[], [], []]


@pytest.mark.slow
def test_one_sheet_shows_a_long_pdf_and_a_video_from_start_to_end(tmp_path):
    pages = [Image.new("RGB", (160, 90), colour) for colour in [RED, *["white"] * 28, BLUE]]
    pages[0].save(tmp_path / "long.pdf", save_all=True, append_images=pages[1:])
    for path in (tmp_path / "long.pdf", coloured_clip(tmp_path / "a.mp4", [RED, BLUE])):
        (sheet,) = previews_of(path, 1)
        assert min(share_of(RED, sheet), share_of(BLUE, sheet)) > 0.02, path.name


@pytest.mark.slow
def test_a_tracked_change_is_marked(tmp_path):
    document, change = Document(), "<w:r><w:delText>thirty days' notice</w:delText></w:r>"
    paragraph = document.add_paragraph("Give ")
    paragraph._p.append(parse_xml(f'<w:del {nsdecls("w")} w:id="1" w:author="A">{change}</w:del>'))
    document.save(tmp_path / "contract.docx")
    (page,) = previews_of(tmp_path / "contract.docx", 1)
    assert (np.ptp(np.asarray(page), axis=2) > 100).sum() > 100  # the only colour on the page


@pytest.mark.slow
def test_a_page_is_seen_and_read_as_rendered_at_both_widths_with_its_own_files_and_no_network(tmp_path):
    class Counting(http.server.BaseHTTPRequestHandler):
        def handle(self):
            asked.append(self.client_address)

    asked = []
    (tmp_path / "look.css").write_text(
        f"body {{ background: rgb{RED} }} @media (max-width: 500px) {{ body {{ background: rgb{BLUE} }} }}"
    )
    with http.server.HTTPServer(("127.0.0.1", 0), Counting) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        (page := tmp_path / "page.html").write_text(
            f'<!doctype html><link rel=stylesheet href=look.css><img src="http://127.0.0.1:{server.server_port}/a.png">'
            "<p style='display: none'>Unseen</p><p id=sum></p><script>sum.textContent = 6 * 7</script>"
        )
        desktop, phone = previews_of(page, 2)
        server.shutdown()
    assert (share_of(RED, desktop) > 0.9, share_of(BLUE, phone) > 0.9, asked) == (True, True, [])
    words = read_file("code1", page).words
    assert words.startswith("42") and "Unseen" not in words


@pytest.mark.slow
def test_a_page_whose_words_never_show_is_blank(tmp_path):
    (tmp_path / "page.html").write_text("<!doctype html><main style='display: none'><h1>Opening hours</h1></main>")
    assert read_file("code1", tmp_path / "page.html").fault == "blank"


@pytest.mark.slow
def test_with_no_browser_a_page_is_drawn_by_the_product(tmp_path, monkeypatch):
    monkeypatch.setattr("evals.metrics.browser.chromium", lambda: None)
    (page := tmp_path / "page.html").write_text(f"<!doctype html><h1 style='background: rgb{RED}'>Hours</h1>")
    assert share_of(RED, previews_of(page, 1)[0]) > 0.01
    assert read_file("code1", page).words == "Hours"
