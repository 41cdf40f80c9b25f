import re
import shutil
from collections import Counter
from importlib import import_module

import openpyxl
import pytest

from evals.jobs.building import build_inputs
from evals.jobs.checking import KINDS, SELECTORS, check_job
from evals.jobs.records import Delivery, digest, load_jobs

JOBS = {job.id: job for job in load_jobs()}
CHECKS = [(job, check) for job in JOBS.values() for turn in job.turns for check in turn.checks.values()]


def test_the_set_is_frozen():
    assert digest() == "c5da2be3cccd"


def test_thirty_jobs_have_a_third_of_each_field_in_the_test_split():
    shares = Counter((job.field, job.split) for job in JOBS.values())
    assert len(JOBS) == 30
    assert len(shares) == 20
    assert all(count == (1 if split == "test" else 2) for (_, split), count in shares.items())
    assert sum(len(job.turns) > 1 for job in JOBS.values()) >= 15
    assert all(3 <= len(job.rubric) <= 5 and all(turn.checks for turn in job.turns) for job in JOBS.values())


@pytest.mark.slow
def test_every_kind_of_check_is_used_and_exists():
    assert {kind for _, check in CHECKS for kind in check} - set(SELECTORS) == set(KINDS)
    assert all(hasattr(import_module(f"evals.jobs.checks.{module}"), kind) for kind, module in KINDS.items())


def test_checks_name_only_files_and_lines_that_their_job_has():
    for job, check in CHECKS:
        names = re.findall(r"'([^']+\.(?:png|jpg|JPG|docx|pptx|xlsx|mp3|mp4))'", str(check))
        assert set(names) <= set(job.recipes), job.id
        tags = {line.get("tag") for recipe in job.recipes.values() for line in recipe.get("speech", ())}
        for wanted in (check.get(kind, ()) for kind in ("keeps_lines", "drops_lines", "chapters", "shows_during")):
            assert set(wanted) <= tags or set(wanted["but"]) <= tags, job.id


def test_delivering_nothing_passes_no_check(tmp_path):
    for job in JOBS.values():
        for deliveries in ([], [Delivery("", (tmp_path / "missing.pdf",))] * len(job.turns)):
            results = check_job(job, tmp_path, deliveries)
            assert len(results) == sum(len(turn.checks) for turn in job.turns)
            assert not any(result.passed for result in results)


@pytest.mark.slow
def test_broken_files_pass_no_check(tmp_path):
    suffixes = ("pptx", "docx", "xlsx", "pdf", "png", "jpg", "mp3", "wav", "mp4", "srt", "stl", "glb", "zip")
    files = tuple(tmp_path / f"broken.{suffix}" for suffix in suffixes)
    for file in files:
        file.write_bytes(b"\xff\x00" + file.name.encode())
    results = [one for job in JOBS.values() for one in check_job(job, tmp_path, [Delivery("", files)] * 3)]
    assert [one for one in results if one.passed] == []


@pytest.mark.slow
def test_inputs_build_once_and_handing_them_back_passes_no_check(tmp_path):
    """Recordings are left out, since speaking them takes a minute."""
    for job in JOBS.values():
        if not any("speech" in recipe for recipe in job.recipes.values()):
            build_inputs(job, folder := tmp_path / job.id)
            stamps = {file.name: file.stat().st_mtime_ns for file in folder.iterdir()}
            build_inputs(job, folder)
            assert {file.name: file.stat().st_mtime_ns for file in folder.iterdir()} == stamps
            assert set(stamps) == {name for turn in job.turns for name in turn.files}
            copies = tuple(shutil.copytree(folder, tmp_path / "copies" / job.id).iterdir())
            assert not any(one.passed for one in check_job(job, folder, [Delivery("Done.", copies)] * 3)), job.id


@pytest.mark.slow
def test_the_seeded_workbook_adds_up_to_the_expected_total(tmp_path):
    build_inputs(job := JOBS["board-deck"], tmp_path)
    rows = openpyxl.load_workbook(next(tmp_path.glob("*.xlsx")))["Orders"].iter_rows(min_row=5, values_only=True)
    shipped = {row[0]: float(str(row[6]).replace(",", "")) for row in rows if row[5] == "Shipped"}
    assert round(sum(shipped.values())) == job.turns[0].checks["gives the total"]["figures"][0][0]
