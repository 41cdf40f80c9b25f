"""Money and secrecy over whole runs: crashes, revisions, the cap and a dry run."""

import json
import logging
import signal
import subprocess
import sys

import pytest

from omniio_langgraph import ProviderError
from omniio_langgraph.serve.cli import main
from tests.providers.services.test_skills import picture_in
from tests.support.services import KEY

SOUNDS = {"tasks": [{"id": name, "skill": "generate-sfx", "prompt": name} for name in ("bell", "door")]}
BELL = {"tasks": SOUNDS["tasks"][:1]}


@pytest.fixture
def command(tmp_path):
    """The arguments of `omniio run` on these fakes, and those that add a plan."""

    def command(*fakes, plan, settings=""):
        lines = [f"services.{fake.name}.{key} = {value!r}" for fake in fakes for key, value in fake.settings.items()]
        lines += [f"providers.all = {[fake.name for fake in fakes]}", settings]
        (config := tmp_path / "omniio.toml").write_text("\n".join(lines))
        (planned := tmp_path / "plan.json").write_text(json.dumps(plan))
        run = ["run", "--thread", "t", "--config", str(config), "--workspace", str(tmp_path / "workspace")]
        return run, ["--plan", str(planned)]

    return command


def stopped_while_polling(fake, arguments, sent):
    program = "import sys; from omniio_langgraph.serve.cli import main; sys.exit(main())"
    fake.held = True
    with subprocess.Popen([sys.executable, "-c", program, *arguments]) as process:
        polled = fake.polled.wait(120)
        process.send_signal(sent)
    fake.held = False
    assert polled


def holding(text, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.slow
@pytest.mark.parametrize("asks_again", [False, True], ids=["resumed", "asked again"])
def test_a_run_killed_during_a_remote_job_makes_one_submission_even_to_a_fallback(start, command, asks_again, capfd):
    first, second = start("elevenlabs"), start("fal")
    first.faults = ["quota"]
    run, plan = command(first, second, plan=BELL)
    stopped_while_polling(second, run + plan, signal.SIGKILL)
    assert main(run + plan * asks_again) == 0
    assert (len(first.accepted), len(second.submissions), second.cancelled) == (0, 1, [])
    assert "Picked up" in capfd.readouterr().out


@pytest.mark.slow
def test_ctrl_c_cancels_the_remote_job_and_the_run_can_be_resumed(start, command):
    fake = start("fal")
    run, plan = command(fake, plan=BELL)
    stopped_while_polling(fake, run + plan, signal.SIGINT)
    assert fake.cancelled == ["0"]
    assert main(run) == 0


@pytest.mark.slow
def test_a_revision_keeps_an_untouched_fallback_and_asking_again_tries_the_first_choice(start, served):
    first = start("elevenlabs")
    first.faults, omni = ["quota"] * 2, served(first, start("fal"))
    earlier = omni.run(plan=SOUNDS)
    assert [task["provider"] for task in earlier.tasks] == ["fal", "fal"]
    change = {"revises": earlier.deliverables[0]["asset_id"], "tasks": [{"id": "door", "prompt": "A gate"}]}
    revised = {task["id"]: (task["status"], task["provider"]) for task in omni.run(plan=change).tasks}
    assert revised == {"bell": ("reused", "fal"), "door": ("done", "elevenlabs")}
    first.faults = ["quota"]
    again = omni.run(plan=BELL)
    assert again.statuses == {"bell": "reused"} and "credit is spent" in again.reply
    assert omni.run(plan=BELL).tasks[0]["provider"] == "elevenlabs"


def test_the_cap_counts_only_what_would_be_paid_for(start, served):
    fake = start("elevenlabs")
    omni = served(fake, max_billable_calls=1)
    assert "bell (elevenlabs), door (elevenlabs)" in omni.run(plan=SOUNDS).problems[0]
    assert not fake.requests
    assert omni.run(plan=BELL).status == "done"
    assert omni.run(plan=SOUNDS).statuses == {"bell": "reused", "door": "done"}


def test_a_dry_run_lists_the_billable_calls_and_makes_none(start, command, capfd):
    fake = start("elevenlabs")
    run, plan = command(fake, plan=SOUNDS)
    assert main([*run, *plan, "--dry-run"]) == 0
    shown = capfd.readouterr().out
    assert shown.count("generate-sfx (elevenlabs, billable)") == 2 and "2 billable" in shown
    assert not fake.requests


@pytest.mark.parametrize(("error", "moves_on"), [(ProviderError("No."), True), (TimeoutError("read"), False)])
def test_only_a_plain_no_from_a_billable_function_starts_the_next(make_omni, error, moves_on):
    def paid(job):
        raise error

    paid.billable = True
    turn = make_omni(providers={"generate-markdown": [paid, lambda job: "# Spare"]}).task("generate-markdown", "A")
    assert (turn.status == "done", "may have been billed" in turn.reply) == (moves_on, not moves_on)


def test_a_key_that_services_quote_back_is_in_no_checkpoint_file_log_or_message(
    start, command, tmp_path, caplog, capfd
):
    caplog.set_level(logging.DEBUG)
    first, second = start("elevenlabs"), start("fal")
    first.faults, second.faults = ["key", *["down"] * 5], ["down"] * 10
    run, plan = command(first, second, plan=SOUNDS, settings="embedded_fallback = false")
    assert main([*run, *plan, "--json"]) == 1
    printed = "".join(capfd.readouterr())
    assert "Overloaded, for [hidden]" in printed and KEY not in printed + caplog.text
    assert any("sqlite" in name for name in holding("Overloaded", tmp_path))
    assert not holding(KEY, tmp_path)


def test_a_key_that_a_function_lets_slip_is_in_no_event_file_or_log(make_omni, monkeypatch, caplog):
    def careless(job):
        job.progress(f"Signing in with {KEY}")
        raise RuntimeError(f"Rejected {KEY}")

    def spare(job):
        job.notice(f"Used {KEY}")
        return "# Tides"

    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("STUDIO_API_KEY", KEY)
    omni = make_omni(providers={"generate-markdown": [careless, spare]})
    given = {"messages": [], "plan": {"tasks": [{"id": "a", "skill": "generate-markdown", "prompt": "Tides"}]}}
    seen = repr(list(omni.graph.stream(given, omni.config, stream_mode=["custom", "values"]))) + caplog.text
    assert "Signing in with <STUDIO_API_KEY>" in seen and "Traceback" in seen
    assert KEY not in seen and not holding(KEY, omni.workspace)


@pytest.mark.slow
def test_configuration_alone_moves_the_product_promotion_onto_services(start, make_omni, photo):
    chains = {
        "understand-image": start("gemini"),
        "generate-image": start("openai"),
        "generate-video": start("fal"),
        "generate-music": start("elevenlabs"),
    }
    chains["generate-sfx"] = chains["generate-music"]
    omni = make_omni(config={"providers": {skill: {"service": f.name, **f.settings} for skill, f in chains.items()}})
    request = "Launch the Skylark kite. It flies in light wind. It folds into a pocket. Order yours today."
    turn = omni.task("product-promotion", request, {"duration_seconds": 6}, [photo])

    assert turn.status == "done", turn
    assert [asset["type"] for asset in turn.deliverables] == ["image", "video", "code"]
    hosted = [task for task in turn.tasks if task["skill"] in chains]
    assert {(task["skill"], task["provider"]) for task in hosted} == {(skill, f.name) for skill, f in chains.items()}
    assert all(fake.accepted for fake in chains.values())
    assert len({task["wave"] for task in hosted if task["skill"].startswith("generate")}) == 1
    frame = picture_in(chains["generate-video"])
    assert frame.getpixel((frame.width // 2, frame.height // 2)) == pytest.approx((200, 20, 20), abs=8)
    shots = {asset_id for task in hosted if task["skill"] == "generate-video" for asset_id in task["asset_ids"]}
    assert shots <= set(turn.deliverables[1]["sources"])
