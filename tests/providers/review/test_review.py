"""An expert's result is reviewed, and only what can mend a fault runs again."""

import json
import shutil

import pytest
from PIL import Image

from omniio_langgraph.media.image.finishing import LayoutFacts, save_page
from tests.support.processes import ROOT
from tests.support.videos import coloured_clip, photo

COPY = '{"headline": "Open Late"}'


class Studio:
    """Stands in for a poster's providers. Its first `faulty` cards have too little contrast."""

    def __init__(self, faulty):
        self.faulty, self.calls = faulty, []

    def __call__(self, job):
        self.calls.append(job.skill)
        if job.skill == "write":
            return COPY
        number = self.calls.count("compose-card")
        facts = LayoutFacts(layout="plain", words=["Open Late"], contrast=1.5 if number <= self.faulty else 9)
        size = (80, 100) if job.params["aspect_ratio"] == "4:5" else (80, 80)
        return save_page(photo(size, (0.2, 0.2, 0.8, 0.8), seed=number), job.out / "a.png", facts)


@pytest.mark.parametrize(("faulty", "cards", "remark"), [(0, 1, False), (1, 2, False), (9, 3, True)])
def test_a_fault_reruns_its_own_task_twice_at_most_and_what_is_left_is_said(make_omni, faulty, cards, remark):
    studio = Studio(faulty)
    turn = make_omni(providers=dict.fromkeys(["write", "generate-image", "compose-card"], studio)).task("poster-design")
    assert studio.calls == ["write", "generate-image", *["compose-card"] * cards]
    assert (turn.status, len(turn.files), "Review:" in turn.reply) == ("done", 1, remark)


@pytest.mark.parametrize(
    ("blame", "again"),
    [
        ("write", ["write"]),
        ("role:words", ["write"]),
        ("generate-image", ["generate-image"]),
        ("role:pictures", ["generate-image"]),
        ("compose-card", ["compose-card"]),
        ("role:music", []),
        ("", []),
    ],
)
def test_a_review_provider_may_blame_a_skill_or_a_role(make_omni, blame, again):
    studio, reworked = Studio(0), []

    def watched(job):
        reworked.extend([job.skill] * bool(job.feedback))
        return studio(job)

    def critic(job):
        return json.dumps({"faults": [{"message": "Dull.", "blame": blame}]})

    providers = {**dict.fromkeys(["write", "generate-image", "compose-card"], watched), "review": critic}
    assert make_omni(providers=providers).task("poster-design").status == "done"
    assert sorted(set(reworked)) == again


def test_a_users_folder_for_one_of_our_skills_is_reworked_though_it_declares_no_role(make_omni, tmp_path):
    declaration = shutil.copytree(ROOT / "skills/compose-card", tmp_path / "compose-card") / "skill.yaml"
    declaration.write_text(declaration.read_text().replace("mends: [result]\n", ""))
    studio = Studio(1)
    providers = dict.fromkeys(["write", "generate-image", "compose-card"], studio)
    make_omni(providers=providers, skills=[declaration.parent]).task("poster-design")
    assert studio.calls.count("compose-card") == 2


@pytest.mark.parametrize(
    ("chain", "reworked"),
    [
        (["generate-image"], {"generate-image"}),
        (["generate-image", "edit-image"], {"generate-image"}),
        (["edit-image"], set()),
        (["render-3d"], set()),
    ],
)
def test_a_generator_is_reworked_and_an_edit_or_a_render_is_not(make_omni, tmp_path, chain, reworked):
    jobs = []

    def blank(job):
        jobs.append(job)
        Image.new("RGB", (80, 80), "white").save(job.out / "blank.png")
        return job.out / "blank.png"

    (source := tmp_path / "source.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    if chain != ["render-3d"]:
        photo((80, 80), (0.2, 0.2, 0.8, 0.8)).save(source := tmp_path / "source.png")
    steps = zip([*chain, "review"], [source.name, *chain], strict=True)
    plan = {
        "tasks": [{"id": skill, "skill": skill, "inputs": [before]} for skill, before in steps],
        "deliver": chain[-1],
    }
    turn = make_omni(providers=dict.fromkeys(chain, blank)).run(files=[source], plan=plan)
    assert ({job.skill for job in jobs if job.feedback}, "is blank" in turn.reply) == (reworked, True)


def test_a_black_silent_video_of_the_wrong_length_and_shape_has_each_fault_named(omni, tmp_path):
    clip = coloured_clip(tmp_path / "dark.mp4", [(0, 0, 0)] * 4)
    params = {"duration_seconds": 9, "aspect_ratio": "9:16", "sound": True}
    said = " ".join(fault["message"] for fault in omni.task("review", params=params, files=[clip]).json()["faults"])
    assert [word for word in ("black", "9:16", "9 s", "silent") if word not in said] == []


def test_a_blank_picture_is_a_fault(omni, tmp_path):
    Image.new("RGB", (80, 100), "white").save(tmp_path / "blank.png")
    assert "blank" in omni.task("review", files=[tmp_path / "blank.png"]).json()["faults"][0]["message"]
