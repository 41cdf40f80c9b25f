import pytest
from PIL import Image

from omniio_langgraph import ProviderError
from omniio_langgraph.serve.cli import main
from tests.support.browser import DESKTOP, PHONE, visit  # noqa: F401
from tests.support.echo import SKILL, Echo, task

MARKUP = '</blockquote><script>document.title="run"</script><img src=x onerror="document.title=1">'


def down(job):
    raise ProviderError(f"It is down. {MARKUP}")


@pytest.mark.slow
@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_report_shows_each_turn_plays_its_assets_and_keeps_markup_as_text(make_omni, tmp_path, visit, size):  # noqa: F811
    Image.new("RGB", (320, 240), "teal").save(photo := tmp_path / "cup.png")
    cube = {"parts": [{"shape": "box"}]}
    omni = make_omni(providers={SKILL: [down, Echo(failing=["bad"])], "generate-code": lambda job: f"<html>{MARKUP}"})
    tasks = [
        {
            "id": "clip",
            "skill": "generate-video",
            "inputs": ["cup.png"],
            "params": {"duration_seconds": 1, "resolution": 144},
        },
        {"id": "click", "skill": "generate-sfx", "prompt": "A click"},
        {"id": "cube", "skill": "generate-3d", "params": {"content": cube}},
        {"id": "pdf", "skill": "generate-pdf", "params": {"content": {"title": "Cup", "blocks": [{"text": "A cup."}]}}},
        {"id": "page", "skill": "compose-page", "params": {"content": {"headline": "Cup"}}},
        {"id": "code", "skill": "generate-code"},
        *(task("note", prompt=MARKUP), task("bad"), task("after", "bad")),
    ]
    first = omni.run(MARKUP, [photo], {"tasks": tasks})
    omni.run("Again", plan={"revises": first.state["messages"][-1].id, "tasks": [{"id": "click", "take": 2}]})
    assert main(["report", "--workspace", str(omni.workspace), "--out", str(tmp_path)]) == 0

    seen = visit(tmp_path / "report.html", size)
    page = seen.page
    assert (page.title().startswith("Run report"), page.locator("blockquote").first.inner_text()) == (True, MARKUP)
    counts = [page.locator(f"#turn-{n} g.{status}").count() for n in (1, 2) for status in ("done", "reused", "skipped")]
    assert counts == [7, 0, 1, 1, 6, 1]
    assert "fell back to echo" in page.locator("#turn-1 .remarks").inner_text()
    assert page.locator(".lineage li").count() == 2
    for player in page.locator("video, audio").all():
        assert (
            player.evaluate("async player => { player.muted = true; await player.play(); return player.duration }") > 0
        )
    assert (page.locator("video").count(), page.locator("audio").count(), page.locator("iframe").count()) == (1, 2, 2)
    assert page.frame_locator("iframe").last.locator("h1").count() == 1
    seen.assert_clean()


def test_a_missing_thread_is_named_and_a_deleted_file_does_not_stop_the_report(omni, tmp_path, capfd):
    omni.task("generate-sfx", "A click").files[0].unlink()
    report = ["report", "--workspace", str(omni.workspace), "--out", str(tmp_path / "a.html")]
    assert (main([*report, "--thread", "other"]), "no thread 'other'" in capfd.readouterr().err) == (2, True)
    assert main(report) == 0
    assert "was deleted or altered" in (tmp_path / "a.html").read_text()


@pytest.fixture
def report(omni, tmp_path):
    """The page, and the file of each result by its id."""
    html = '<h1>Cup</h1><a href="#end">Down</a> <a href="https://example.com/">Shop</a><p id="end">The end</p>'
    css = "body { padding: 2rem; font-size: 4rem } p { margin-top: 3000px }"
    tasks = [
        {"id": "a-page-with-a-long-name", "skill": "compose-page", "params": {"content": {"html": html, "css": css}}},
        {"id": "art", "skill": "generate-image", "params": {"purpose": "background"}},
        {"id": "clip", "skill": "generate-video", "params": {"duration_seconds": 1, "resolution": 144}},
        {"id": "click", "skill": "generate-sfx", "prompt": "A click"},
        {"id": "cube", "skill": "generate-3d", "params": {"content": {"parts": [{"shape": "box"}]}}},
        {"id": "pdf", "skill": "generate-pdf", "params": {"content": {"title": "Cup", "blocks": [{"text": "A cup."}]}}},
        {"id": "notes", "skill": "generate-markdown", "prompt": "A cup."},
    ]
    turn = omni.run("A cup", plan={"tasks": tasks})
    assert turn.problems == []
    assert main(["report", "--workspace", str(omni.workspace), "--out", str(tmp_path)]) == 0
    return tmp_path / "report.html", dict(zip((one["asset_id"] for one in turn.deliverables), turn.files, strict=True))


@pytest.mark.slow
def test_every_result_can_be_saved_as_it_is_and_a_page_or_picture_opened(report, visit):  # noqa: F811
    path, files = report
    page = visit(path).page
    assert len(files) == 7
    for asset_id, file in files.items():
        with page.expect_download() as download:
            page.locator(f"[id='{asset_id}'] .save").click()
        assert download.value.path().read_bytes() == file.read_bytes()
        if shown := {".html": "h1", ".png": "img", ".mp4": "video"}.get(file.suffix):
            with page.context.expect_page() as tab:
                page.locator(f"[id='{asset_id}'] .open").click()
            tab.value.locator(shown).wait_for()
            tab.value.close()


@pytest.mark.slow
def test_a_link_in_a_preview_scrolls_it_or_opens_a_tab_and_the_timeline_fits_a_phone(report, visit):  # noqa: F811
    seen = visit(report[0], PHONE)
    page = seen.page
    page.context.route("https://example.com/", lambda route: route.fulfill(body="The shop"))
    preview = page.frame_locator("iframe[title$='.html']")
    with page.context.expect_page() as tab:
        preview.get_by_role("link", name="Shop").press("Enter")
    tab.value.get_by_text("The shop").wait_for()
    preview.get_by_role("link", name="Down").press("Enter")
    assert preview.locator(":target").inner_text() == "The end"
    assert page.locator("thead th:visible").all_inner_texts() == ["Wave", "Task", "When it ran", "Took"]
    assert all((box := cell.bounding_box())["x"] + box["width"] < PHONE[0] for cell in page.locator(".figure").all())
    seen.assert_clean()
