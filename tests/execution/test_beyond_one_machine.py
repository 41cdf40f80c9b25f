import json
import subprocess

import pytest
from PIL import Image

from omniio_langgraph import create_omni_graph, open_asset
from tests.support.echo import SKILL, ask, echo, plan_of, task, thread
from tests.support.engines import Doomed, object_store, postgres
from tests.support.processes import environment

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def database():
    with postgres() as url:
        yield url


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with object_store(tmp_path_factory.mktemp("s3")) as variables, pytest.MonkeyPatch.context() as patch:
        for name, value in variables.items():
            patch.setenv(name, value)
        yield "s3://media"


@pytest.fixture(scope="module")
def executor(store):
    from distributed import Client, LocalCluster

    local = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"dashboard_address": None, "scheduler_kwargs": local, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **options) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor(pure=False)


def test_processes_that_share_no_folder_continue_one_thread_and_then_delete_it(database, store, tmp_path):
    def omniio(machine, *arguments):
        (home := tmp_path / machine).mkdir(exist_ok=True)
        variables = environment(HOME=str(home), TMPDIR=str(home), OMNIIO_CHECKPOINTS=database)
        command = ["omniio", *arguments, "--thread", "shared", "--workspace", f"{store}/cli", "--json"]
        done = subprocess.run(command, cwd=home, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr + done.stdout
        return done.stdout

    Image.new("RGB", (80, 40), "teal").save(tmp_path / "wide.png")
    first = json.loads(omniio("one", "run", "Crop it square.", "-f", tmp_path / "wide.png"))
    second = json.loads(omniio("two", "run", "Convert it to JPEG.", "--out", "out"))
    assert first["assets"].keys() < second["assets"].keys()
    (picture,) = map(Image.open, (tmp_path / "two/out").iterdir())
    assert (picture.format, picture.size, [*(tmp_path / "one").iterdir()]) == ("JPEG", (40, 40), [])
    omniio("one", "assets", "--delete", "--yes")
    with pytest.raises(FileNotFoundError):
        open_asset(first["assets"][first["deliverables"][0]], f"{store}/cli")


@pytest.mark.parametrize("schedule", ["waves", "eager"])
def test_postgres_carries_the_registry_from_one_connection_to_the_next(database, tmp_path, schedule):
    from langgraph.checkpoint.postgres import PostgresSaver

    state = {"deliverables": []}
    for name in "abc":
        with PostgresSaver.from_conn_string(database) as saver:
            saver.setup()
            options = {"workspace": tmp_path, "config": {"schedule": schedule}, "checkpointer": saver}
            graph = create_omni_graph(providers={SKILL: echo}, **options)
            state = graph.invoke(ask(plan={"tasks": [task(name, *state["deliverables"])]}), thread(schedule))
    assert (len(state["messages"]), len(state["assets"])) == (6, 3)
    assert open_asset(state["assets"][state["deliverables"][0]], tmp_path).read() == b"c(b(a()))"


def test_a_worker_runs_an_embedded_provider_on_inputs_from_the_store(executor, store, tmp_path):
    Image.new("RGB", (80, 40), "teal").save(tmp_path / "wide.png")
    graph = create_omni_graph(workspace=f"{store}/dask", executor=executor)
    state = graph.invoke(ask("Crop it square.", attachments=[tmp_path / "wide.png"]))
    assert Image.open(open_asset(state["assets"][state["deliverables"][0]], f"{store}/dask")).size == (40, 40)


@pytest.mark.parametrize(
    ("billable", "remote", "calls", "statuses"),
    [
        (False, False, "abbc", ["done", "done", "done"]),
        (True, True, "abc", ["done", "done", "done"]),
        (True, False, "ab", ["done", "failed", "skipped"]),
    ],
    ids=["free work is repeated", "a remote job is picked up", "a lost paid call is reported"],
)
def test_a_run_survives_a_lost_worker_and_repeats_no_billable_call(
    executor, store, tmp_path, billable, remote, calls, statuses
):
    provider = Doomed(tmp_path / "ledger", billable, remote)
    graph = create_omni_graph(providers={SKILL: provider}, workspace=f"{store}/dask", executor=executor)
    state = graph.invoke(ask(plan=plan_of({"a": [], "b": ["a"], "c": ["b"]})))
    assert [one["status"] for one in state["tasks"]] == statuses
    assert provider.ledger.read_text().split() == list(calls)
    assert ("may have been billed" in state["messages"][-1].text) == ("failed" in statuses)
