import json
from collections import Counter

import pytest

from evals.dataset.building import build, defined, digest
from evals.dataset.records import load_tasks
from evals.tags import MODALITIES, modality_of, tag_counts


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    return load_tasks(build(tmp_path_factory.mktemp("tasks"), only=set())).tasks


def test_the_set_is_frozen():
    assert digest() == "506b2de624ce"


def test_ninety_tasks_span_the_fields_levels_kinds_and_modalities(tasks):
    assert Counter(task.split for task in tasks) == {"dev": 60, "test": 30}
    assert list(Counter(task.domain for task in tasks).values()) == [30] * 3
    for split in ("dev", "test"):
        part = [task for task in tasks if task.split == split]
        assert {task.level for task in part} == {1, 2, 3}
        assert {task.kind for task in part} == {"understanding", "generation", "reasoning", "retrieval"}
    assert {modality_of(tag) for task in tasks for tag in task.files} == set(MODALITIES)
    assert {name for task in tasks for name in tag_counts(task.reference)} == set(MODALITIES)
    assert [task.kind for task in tasks if not task.facts] == ["generation"] * 3


def test_the_small_set_is_stratified(tasks):
    small = [task for task in tasks if int(task.id) in defined("subsets")["small"]]
    assert {*Counter(task.domain for task in small).values(), *Counter(task.level for task in small).values()} == {5}


def test_unims_untidy_files_load(tmp_path):
    def record(subdomain, **modal):
        sides = {"input": {"modal": modal, "content": "Why <image1>?"}, "output": {"content": "See <image1>."}}
        return json.dumps({"id": "1", "domain": "general_area", "subdomain": subdomain, **sides}, indent=2)

    (tmp_path / "food/image").mkdir(parents=True)
    (tmp_path / "food/image/a.png").touch()
    records = [
        record("food", image1="image/a.png"),
        '{"input": ',
        '{"stray": 1}',
        record("math", image1="https://a.example/b.png"),
    ]
    (tmp_path / "all.jsonl").write_text("\n".join(records), "utf-8-sig")
    loaded = load_tasks(tmp_path)
    assert [(task.id, task.files["image1"]) for task in loaded.tasks] == [
        ("food-1", tmp_path / "food/image/a.png"),
        ("math-1", "https://a.example/b.png"),
    ]
    assert len(loaded.skipped) == 2
