"""The paper's example requests, planned and written by a scripted host, and measured in the files that come out."""

import json
import re

import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy.spatial import cKDTree

from omniio_langgraph.media.image.finishing import layout_facts
from tests.corpus.showcase import GROUPS, PLANS, Script, colour_of, stand_ins
from tests.support import sounds
from tests.support.videos import decoded, heard, lengths

pytestmark = pytest.mark.corpus


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    """The stand-ins hold no lettering, and looking for it would double the time."""
    monkeypatch.setattr("omniio_langgraph.media.image.ocr.can_read_lettering", lambda: False)


def test_every_request_has_a_plan(test_data):
    assert [case["case"] for case in cases(test_data)] == list(PLANS)


@pytest.mark.parametrize("name", PLANS)
def test_a_request_and_its_follow_up_meet_their_constraints(name, make_omni, test_data, tmp_path):
    (turns,) = [case["turns"] for case in cases(test_data) if case["case"] == name]
    script = Script(stand_ins(turns[0]["inputs"], test_data / "corpus", tmp_path))
    omni, earlier = make_omni(model=script.model), None
    for asked, entries in zip(turns, PLANS[name], strict=True):
        script.begin(entries, earlier)
        turn = omni.run(asked["request"], script.files if asked["inputs"] else ())
        assert turn.status == "done", turn
        assert {task["provider"] for task in turn.tasks if task["skill"] == "write"} <= {"host"}
        wanted = [one for one in asked["expected"] for _ in range(one["count"])]
        wanted.sort(key=lambda one: one["type"])
        made = sorted(zip(turn.deliverables, turn.files, strict=True), key=lambda pair: pair[0]["type"])
        assert [asset["type"] for asset, _ in made] == [one["type"] for one in wanted]
        for expected, (asset, path) in zip(wanted, made, strict=True):
            assert expected["format"] in ("inline", path.suffix[1:])
            constraints = expected["constraints"]
            assert bool(asset["source_asset_id"]) == constraints.get("revision", False), asset
            CHECKS[asset["type"]](constraints, Result(turn, asset, path, script))
        earlier = turn.deliverables[0]["turn_id"]


def cases(test_data):
    return json.loads((test_data / "cases/showcase_requests.json").read_text("utf-8"))


class Result:
    def __init__(self, turn, asset, path, script):
        self.turn, self.asset, self.path, self.files = turn, asset, path, script.files
        self.sources = [turn.assets[source] for source in asset["sources"]]

    def content(self, subtype):
        (source,) = [source for source in self.sources if source["subtype"] == subtype]
        return json.loads((self.turn.workspace / source["path"]).read_text("utf-8"))

    def uses(self, suffix):
        return any(source["provider"] == "upload" and source["path"].endswith(suffix) for source in self.sources)


def assert_shape(wanted, width, height):
    if "aspect_ratio" in wanted:
        across, down = map(int, wanted["aspect_ratio"].split(":"))
        assert width / height == pytest.approx(across / down, rel=0.01)
    assert height > width or wanted.get("orientation") != "vertical"


def check_video(wanted, result):
    frames = np.array(decoded(result.path)[::3])
    assert_shape(wanted, frames.shape[2], frames.shape[1])
    assert np.ptp(frames[:: len(frames) // 8], axis=0).max() > 60
    if "duration_seconds" in wanted:
        assert lengths(result.path) == pytest.approx([wanted["duration_seconds"]] * len(lengths(result.path)), abs=0.1)
    if wanted.get("narrated"):
        assert result.asset["description"].endswith("narrated") and heard(result.path).std() > 0.02
        assert not [notice for notice in result.turn.notices if "had to go" in notice]
    if wanted.get("uses_all_input_images"):
        count = sum(file.suffix in GROUPS["pictures"] for file in result.files)
        coarse = frames[:, ::4, ::4].astype(np.int16)
        shares = [(np.abs(coarse - colour_of(n, count)).max(axis=3) < 25).mean(axis=(1, 2)) for n in range(count)]
        assert min(share.max() for share in shares) > 0.04
        firsts = [(share > 0.04).argmax() for share in shares]
        assert firsts == sorted(firsts)
    if "rotation_degrees" in wanted:
        start, half, end = (frames[at].astype(int) for at in (0, len(frames) // 2, -1))
        assert np.abs(end - start).mean() < np.abs(half - start).mean()
    if "beats" in wanted:
        assert len(result.content("storyboard")["scenes"]) == wanted["beats"]
    assert result.uses(".mp4") or not wanted.get("uses_input_footage")
    assert (result.uses(".mp3") and heard(result.path).any()) or not wanted.get("uses_input_audio")


def check_image(wanted, result):
    assert_shape(wanted, *Image.open(result.path).size)
    if result.asset["subtype"] == "render":
        views = [one["description"].split()[0].lower() for one in result.turn.deliverables if one["type"] == "image"]
        assert views == wanted.get("views", views) and len(set(views)) == len(views)
        for name in ("labelled", "projection"):
            assert name not in wanted or result.asset["params"][name] == wanted[name]
        return
    facts = layout_facts(result.path)
    words = " ".join(facts.words).lower()
    assert facts.legible and facts.contrast >= 4.4
    assert all(topic in words for topic in wanted.get("must_cover", []))
    if result.asset["subtype"] != "card":
        assert result.content("copy")["headline"].lower() in words
        return
    card = result.content("cards")["cards"][int(re.match(r"Card (\d+)", result.asset["description"])[1]) - 1]
    entries = [*card["items"], *card["questions"], *card["marks"]]
    assert all((one.get("text") or one.get("question") or one["label"]).lower() in words for one in entries)
    for name in ("steps", "frames", "questions"):
        assert len(entries) == wanted.get(name, len(entries))
    assert card["marks"] or not (wanted.get("annotated") or wanted.get("labelled"))


def check_audio(wanted, result):
    samples = sounds.decoded(result.path)
    assert np.abs(samples).max() > 0.02
    assert len(samples) <= 30 * sounds.RATE or wanted.get("length") != "short"
    if wanted.get("loop"):
        steps = np.abs(np.diff(samples, axis=0))
        assert np.abs(samples[0] - samples[-1]).max() <= 2 * np.percentile(steps, 99.9)


def check_model(wanted, result):
    scene = trimesh.load(result.path, force="scene")
    if wanted.get("textured"):
        assert any(part.visual.material.baseColorTexture for part in scene.geometry.values())
    if wanted.get("labelled"):
        assert b"Hydroxyl group" in result.path.read_bytes()
    if wanted.get("completed_surface"):
        mesh, cloud = scene.to_mesh(), trimesh.load(result.files[0])
        mesh.merge_vertices(merge_tex=True, merge_norm=True)
        assert mesh.is_watertight
        surface = np.vstack([mesh.vertices, trimesh.sample.sample_surface(mesh, 200_000, seed=0)[0]])
        assert np.percentile(cKDTree(surface).query(cloud.vertices)[0], 95) < 0.02 * cloud.extents.max()


def check_page(wanted, result):
    page = result.path.read_text("utf-8")
    assert not re.search(r"""(?:src|href)=["'](?!data:|#)|url\((?!["']?(?:data:|#))""", page)
    if "hotspots" in wanted:
        marked = page.count('class="hotspot"')
        assert marked == wanted["hotspots"] if isinstance(wanted["hotspots"], int) else marked > 1


def check_text(wanted, result):
    text = result.path.read_text("utf-8")
    assert wanted["min_words"] <= len(re.findall(r"\w\S*", text)) <= wanted["max_words"]
    assert len(re.findall(r"(?m)^- ", text)) == wanted["bullets"]
    assert text.count("**") == 2 * wanted["headlines"] and text.strip() in result.turn.reply


CHECKS = {
    "video": check_video,
    "image": check_image,
    "audio": check_audio,
    "3d": check_model,
    "code": check_page,
    "text": check_text,
}
