"""The shipped langgraph.json under the real `langgraph dev`."""

import base64
import json
import re
import shutil
from contextlib import contextmanager

import httpx
import pytest
from langgraph_sdk import get_sync_client
from PIL import Image

from tests.support.processes import BIN, ROOT, free_port, run_example, serving

pytestmark = pytest.mark.slow
PHOTO = ROOT / "examples" / "espresso.jpg"
AUTH = """
from langgraph_sdk import Auth

auth = Auth()

@auth.authenticate
async def check(authorization: str | None):
    if authorization != "Bearer open":
        raise Auth.exceptions.HTTPException(401)
    return "ada"
"""
OWN_GRAPH = """
from langgraph.graph import START, MessagesState, StateGraph
from omniio_langgraph import create_omni_graph

graph = StateGraph(MessagesState).add_node("omni", create_omni_graph()).add_edge(START, "omni").compile()
"""


@contextmanager
def dev_server(folder, settings):
    (folder / "settings.toml").write_text(settings)
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [BIN / "langgraph", "dev", "--no-browser", "--no-reload", "--host", "127.0.0.1", "--port", port]
    quiet = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_TRACING": "false"}
    with serving(command, f"{url}/ok", folder, OMNIIO_CONFIG="settings.toml", **quiet):
        yield url


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    shutil.copy(ROOT / "langgraph.json", folder := tmp_path_factory.mktemp("server"))
    with dev_server(folder, "limits.file_megabytes = 5\nallowed_origins = ['http://chat.test']") as url:
        yield url


def said(content, **keys):
    return {"messages": [{"role": "user", "content": content}], **keys}


def links_in(state):
    return re.findall(r"\]\((http\S+)\)", state["messages"][-1]["content"])


def test_two_turns_stream_and_their_deliverables_are_links(url):
    client = get_sync_client(url=url)
    thread = client.threads.create()["thread_id"]
    picture = {"type": "image", "mime_type": "image/jpeg", "base64": base64.b64encode(PHOTO.read_bytes()).decode()}
    given = said([{"type": "text", "text": 'Make a landing page for "Morning Ritual".'}, picture])
    events = list(client.runs.stream(thread, "omni", input=given, stream_mode=["custom", "values"]))
    first = events[-1].data
    assert (first["status"], first["problems"]) == ("done", [])
    assert {"omniio.plan", "omniio.wave", "omniio.task"} <= {e.data["type"] for e in events if e.event == "custom"}
    second = client.runs.wait(thread, "omni", input=said("Make the page darker."))
    assert second["assets"][second["deliverables"][0]]["source_asset_id"] == first["deliverables"][0]
    assert len(client.threads.get_state(thread)["values"]["messages"]) == 4
    page = httpx.get(links_in(second)[0])
    assert "Morning Ritual" in page.text
    assert page.headers["content-security-policy"].startswith("sandbox allow-scripts")
    assert "allow-same-origin" not in page.headers["content-security-policy"]


def test_an_upload_is_attached_and_a_download_takes_a_range(url):
    reference = httpx.post(f"{url}/omniio/uploads/my cup.jpg", content=PHOTO.read_bytes()).json()["attachment"]
    plan = {"tasks": [{"id": "a", "skill": "edit-image", "inputs": ["my cup.jpg"], "params": {"width": 100}}]}
    state = get_sync_client(url=url).runs.wait(None, "omni", input=said("", attachments=[reference], plan=plan))
    (link,) = links_in(state)
    whole, part = httpx.get(link), httpx.get(link, headers={"Range": "bytes=4-19"})
    assert (whole.headers["content-type"], part.status_code, part.content) == ("image/jpeg", 206, whole.content[4:20])


def test_nothing_is_served_by_folder_and_a_callers_path_opens_no_file(url):
    for path in ("", "workspace.json", "img_" + "0" * 20, "..%2Fworkspace.json"):
        assert httpx.get(f"{url}/omniio/assets/{path}").status_code == 404
    for attachment in (str(PHOTO), "upload:../registry", "upload:1700000000-" + "0" * 32):
        state = get_sync_client(url=url).runs.wait(None, "omni", input=said("What is it?", attachments=[attachment]))
        assert (state["status"], state["assets"]) == ("invalid", {})


def test_an_upload_past_the_limit_is_refused_whether_or_not_it_states_its_length(url):
    for content in (b"x" * 5_000_001, iter([b"x" * 5_000_001])):
        refusal = httpx.post(f"{url}/omniio/uploads/large.txt", content=content)
        assert (refusal.status_code, "file_megabytes" in refusal.text) == (413, True)


def test_the_schemas_ask_only_for_a_turn_and_other_sites_may_not_call(url):
    client = get_sync_client(url=url)
    schemas = client.assistants.get_schemas(client.assistants.search(graph_id="omni")[0]["assistant_id"])
    assert list(schemas["input_schema"]["properties"]) == ["messages", "attachments", "plan"]
    assert schemas["input_schema"]["required"] == ["messages"]
    assert {"assets", "deliverables", "tasks", "status", "problems"} <= schemas["output_schema"]["properties"].keys()
    assert "access-control-allow-origin" not in httpx.get(f"{url}/ok", headers={"Origin": "http://a.test"}).headers
    asking = {"Origin": "http://chat.test", "Access-Control-Request-Method": "POST"}
    for answer in (httpx.options(f"{url}/threads", headers=asking), httpx.get(f"{url}/ok", headers=asking)):
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "http://chat.test")


def test_a_copied_thread_goes_on_and_its_reply_streams(url):
    client = get_sync_client(url=url)
    original = client.threads.create()["thread_id"]
    client.runs.wait(original, "omni", input=said("Make a 1-second whoosh sound effect."))
    copy = client.threads.copy(original)["thread_id"]
    modes = ["messages-tuple", "values"]
    events = list(client.runs.stream(copy, "omni", input=said("Make it 2 seconds long."), stream_mode=modes))
    state = events[-1].data
    assert state["problems"] == []
    assert state["assets"][state["deliverables"][0]]["measured"]["seconds"] == pytest.approx(2, abs=0.01)
    assert "".join(e.data[0]["content"] for e in events if e.event == "messages") == state["messages"][-1]["content"]


def test_a_users_own_graph_links_to_the_routes_that_it_mounts(tmp_path):
    (tmp_path / "agent.py").write_text(OWN_GRAPH)
    http = {"app": "omniio_langgraph.serve.server:app"}
    config = {"dependencies": ["."], "graphs": {"own": "./agent.py:graph"}, "http": http}
    (tmp_path / "langgraph.json").write_text(json.dumps(config))
    with dev_server(tmp_path, "") as url:
        state = get_sync_client(url=url).runs.wait(None, "own", input=said('Make a PDF poster saying "Fair".'))
        kinds = [httpx.get(link).headers["content-type"] for link in links_in(state)]
        assert kinds == ["application/pdf", "image/jpeg"]


def test_the_example_client_saves_a_poster(url, tmp_path):
    run_example("server_client.py", PHOTO, url, folder=tmp_path)
    assert [Image.open(path).format for path in tmp_path.iterdir()] == ["PNG"]


def test_the_servers_authentication_covers_the_file_routes_and_approval_works_over_http(tmp_path):
    config = json.loads((ROOT / "langgraph.json").read_text()) | {"auth": {"path": "./guard.py:auth"}}
    (tmp_path / "langgraph.json").write_text(json.dumps(config))
    (tmp_path / "guard.py").write_text(AUTH)
    key = {"Authorization": "Bearer open"}
    with dev_server(tmp_path, 'approval = "always"') as url:
        client = get_sync_client(url=url, headers=key)
        thread = client.threads.create()["thread_id"]
        waiting = client.runs.wait(thread, "omni", input=said("Make a 1-second whoosh sound effect."))
        assert waiting["__interrupt__"][0]["value"]["tasks"][0]["skill"] == "generate-sfx"
        (link,) = links_in(client.runs.wait(thread, "omni", command={"resume": "approve"}))
        assert (httpx.get(link).status_code, httpx.get(link, headers=key).status_code) == (401, 200)
        assert httpx.post(f"{url}/omniio/uploads/a.txt", content=b"a").status_code == 401
