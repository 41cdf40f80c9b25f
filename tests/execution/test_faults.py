import asyncio
import errno
import os
import shutil
import threading
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from omniio_langgraph import ConfigError
from tests.support.echo import SKILL, Echo, echo, plan_of, task

PLAN = plan_of({"a": [], "b": ["a"], "c": []})
SCHEDULES = pytest.mark.parametrize("schedule", ["waves", "eager"])


def written(job, name, data):
    (job.out / name).write_bytes(data)
    return job.out / name


def square(job):
    Image.new("RGB", (32, 32)).save(job.out / "square.png")
    return job.out / "square.png"


def wide(job):
    Image.new("RGB", (64, 36)).save(job.out / "wide.png")
    return job.out / "wide.png"


RUBBISH = {
    "nothing": (lambda job: None, "returned NoneType"),
    "text": (lambda job: "a picture", "needs a file"),
    "no file": (lambda job: job.out / "absent.png", "did not write"),
    "an empty file": (lambda job: written(job, "a.png", b""), "cannot be used"),
    "half a file": (lambda job: written(job, "a.png", wide(job).read_bytes()[:40]), "cannot be used"),
    "another type": (lambda job: written(job, "a.png", b"<html><body>Error</body></html>"), "not image"),
    "another ratio": (square, "32x32, not 16:9"),
    "an exception": (lambda job: 1 / 0, "ZeroDivisionError"),
    "an exit": (lambda job: exit(3), "SystemExit"),
}


@pytest.mark.parametrize(("provider", "cause"), RUBBISH.values(), ids=RUBBISH)
def test_rubbish_from_a_provider_is_not_stored_and_the_next_one_is_tried(make_omni, provider, cause):
    turn = make_omni(providers={"generate-image": [provider, wide]}).task(
        "generate-image", "", {"aspect_ratio": "16:9"}
    )
    assert (turn.status, [asset["provider"] for asset in turn.assets.values()]) == ("done", ["wide"])
    assert "fell back to wide" in turn.reply
    assert cause in turn.reply


@pytest.mark.slow
@SCHEDULES
def test_a_provider_that_hangs_runs_out_of_time_alone(make_omni, schedule):
    release = threading.Event()
    provider = Echo(before=lambda job: job.prompt == "a" and release.wait(60))
    turn = make_omni(providers={SKILL: provider}, config={"timeout_seconds": 1, "schedule": schedule}).run(plan=PLAN)
    release.set()
    assert turn.statuses == {"a": "failed", "b": "skipped", "c": "done"}
    assert "Raise `timeout_seconds`" in turn.reply


HARM = {
    "deleted": lambda file, record: file.unlink(),
    "altered": lambda file, record: file.write_text("tampered"),
    "damaged record": lambda file, record: record.write_text('{"asset_id": '),
    "emptied record": lambda file, record: record.write_text("[]"),
}


@pytest.mark.parametrize("harm", HARM.values(), ids=HARM)
def test_a_harmed_asset_is_refused_as_an_input_and_remade_when_asked_for(make_omni, harm):
    omni = make_omni(providers={SKILL: echo})
    first = omni.run(plan=PLAN)
    harmed = first.deliverables[0]["asset_id"]
    harm(first.files[0], omni.workspace / "registry" / f"{harmed}.json")
    assert "make it again" in omni.run(plan={"tasks": [task("use", harmed)]}).problems[0]
    again = omni.run(plan=PLAN)
    assert again.statuses == {"a": "done", "b": "reused", "c": "reused"}
    assert again.files[0].read_text() == "a()"


@pytest.mark.parametrize("damage", ["", "[]", '{"turn_id": 1}', '"text"'])
def test_damage_to_any_other_file_of_a_thread_costs_only_a_remake(make_omni, damage):
    omni = make_omni(providers={SKILL: echo})
    omni.run(plan=PLAN)
    for file in (omni.workspace / "threads").rglob("*.json"):
        file.write_text(damage)
    assert omni.run(plan=PLAN).status == "done"
    assert omni.run("Make a 1-second whoosh sound effect.").status == "done"


@SCHEDULES
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS], ids=errno.errorcode.get)
def test_a_disk_that_fails_at_any_write_gives_a_clear_error_and_the_next_turn_works(
    make_omni, monkeypatch, tmp_path, code, schedule
):
    # Permissions do not bind root, and a test may not mount a small disk, so the system call itself is made to fail.
    allowed, replace = [0], Path.replace

    def failing(draft, target):
        allowed[0] -= 1
        if allowed[0] < 0:
            raise OSError(code, os.strerror(code))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", failing)
    (note := tmp_path / "note.md").write_text("note")
    plan = plan_of({"a": ["note.md"], "b": ["a"]})
    omni = make_omni(providers={SKILL: echo}, config={"schedule": schedule})
    for writes in range(0, 10, 2):
        omni.config["configurable"]["thread_id"], allowed[0] = str(writes), writes
        turn = omni.run(files=[note], plan=plan)
        assert turn.status == "partial"
        assert os.strerror(code) in turn.reply
        allowed[0] = 1000
        assert [file.read_text() for file in omni.run(files=[note], plan=plan).files] == ["a(note)", "b(a(note))"]
    assert not list(omni.workspace.rglob("*.part"))


def test_a_workspace_that_is_removed_between_turns_is_made_again_with_its_version(make_omni):
    omni = make_omni(providers={SKILL: echo})
    omni.run(plan=PLAN)
    shutil.rmtree(omni.workspace)
    assert omni.run(plan=PLAN).status == "done"
    assert (omni.workspace / "workspace.json").exists()


def test_a_workspace_of_a_newer_format_is_refused_by_name(make_omni, tmp_path):
    (tmp_path / "workspace.json").write_text('{"format": 2}')
    with pytest.raises(ConfigError, match=f"{tmp_path} has format 2.*Upgrade"):
        make_omni(workspace=tmp_path)


def test_a_provider_whose_own_await_is_cancelled_falls_back(make_omni):
    async def cancelled(job):
        raise asyncio.CancelledError

    turn = make_omni(providers={SKILL: [cancelled, Echo()]}).run(plan=PLAN)
    assert (turn.status, {task["provider"] for task in turn.tasks}) == ("done", {"echo"})


def test_partials_of_one_function_and_lambdas_do_not_share_results(make_omni):
    def say(job, word):
        return word

    providers = [partial(say, word="a"), partial(say, word="b"), lambda job: "c", lambda job: "d"]
    graphs = [make_omni(providers={SKILL: one}, config={"reuse": "workspace"}) for one in providers]
    assert [omni.task(SKILL, "Go").files[0].read_text() for omni in graphs] == list("abcd")
