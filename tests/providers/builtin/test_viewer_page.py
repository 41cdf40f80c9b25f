import json

import lxml.html
import pytest
import trimesh

from tests.support.browser import PHONE, visit  # noqa: F401

pytestmark = pytest.mark.slow

SETTLED = """() => new Promise((done) => {
  const places = () => [...document.querySelectorAll(".hotspot")].map((one) => one.style.left + one.style.top).join();
  let before = "";
  const timer = setInterval(() => before === (before = places()) && done(clearInterval(timer)), 400);
})"""


@pytest.fixture
def viewer(omni, tmp_path, visit):  # noqa: F811
    trimesh.creation.box((4, 1, 1)).export(bar := tmp_path / "bar.stl")
    hotspots = [
        {"label": f"The far {end} end of the bar", "position": [x, 0, 0.5]} for end, x in (("left", -2), ("right", 2))
    ]
    turn = omni.task("compose-page", params={"kind": "viewer", "up": "y", "hotspots": hotspots}, files=[bar])
    seen = visit(turn.files[0], PHONE)
    seen.page.get_by_role("button", name="Front").click()
    seen.page.evaluate(SETTLED)
    return seen


@pytest.mark.parametrize(("name", "close"), [("post.stl", False), ("post.glb", False), ("post.ply", True)])
def test_a_hotspot_at_the_top_of_a_z_up_file_is_at_the_top_of_the_viewer(omni, tmp_path, visit, name, close):  # noqa: F811
    trimesh.creation.box((1, 1, 6)).export(post := tmp_path / name)
    hotspots = [{"label": "Cap", "position": [0, 0, 3]}, {"label": "Foot", "position": [0, 0, -3]}]
    params = {"up": "z", "close": close, "hotspots": hotspots, "renders": 0, "turntable": False, "format": "none"}
    [page] = omni.task("model-showcase", params=params, files=[post]).files
    cap, _ = json.loads(lxml.html.parse(page).findtext(".//model-viewer/script"))["hotspots"]
    assert cap["position"] == pytest.approx([0, 0.97, 0], abs=0.02)
    browser = visit(page, PHONE).page
    browser.evaluate(SETTLED)
    cap, foot = (marker.bounding_box() for marker in browser.locator(".hotspot").all())
    assert (foot["y"] - cap["y"] > 200, abs(foot["x"] - cap["x"]) < 5) == (True, True)


def test_tab_after_zooming_brings_the_hotspot_back_and_leaves_the_stage_where_it_is(viewer):
    page = viewer.page
    page.locator("canvas").focus()
    for key in "++++++":
        page.keyboard.press(key)
    page.evaluate(SETTLED)
    assert page.locator(".hotspot").last.bounding_box()["x"] > PHONE[0]
    for marker in page.locator(".hotspot").all():
        page.keyboard.press("Tab")
        page.evaluate(SETTLED)
        assert 0 < marker.bounding_box()["x"] < PHONE[0]
        assert page.locator("canvas").bounding_box()["x"] == 0
        page.locator("canvas").dispatch_event("wheel", {"deltaY": -100})
    viewer.assert_clean()


def test_a_label_beside_a_phones_edge_stays_on_the_screen(viewer):
    for marker in viewer.page.locator(".hotspot").all():
        marker.hover()
        box = marker.locator("span").bounding_box()
        assert marker.locator("span").is_visible()
        assert 0 <= box["x"] <= PHONE[0] - box["width"]
