"""`omniio mcp` as a real subprocess."""

import asyncio
import json
import re
import shutil
from pathlib import Path

import pytest
import skills_ref
from mcp import types
from PIL import Image

from omniio_langgraph.serve.cli import main
from omniio_langgraph.serve.mcp.paging import list_page
from tests.support.loopback import Reply, Server
from tests.support.mcp_client import connected
from tests.support.processes import BIN, free_port, serving
from tests.support.vendors import FAKES

RECORD = {"asset_id", "type", "status", "url", "description", "params_used", "turn_id", "completed_at"}
CLICK = {"tasks": [{"id": "click", "skill": "generate-sfx", "prompt": "A click"}]}
ARTICLE = (
    "<html><title>Tides</title><article><p>" + "The Moon pulls the sea towards it. " * 20 + "</p></article></html>"
)


def configure(folder, fakes, *lines):
    services = [f"services.{fake.name}.{key} = {value!r}" for fake in fakes for key, value in fake.settings.items()]
    (folder / "omniio.toml").write_text("\n".join([*services, *lines]))


@pytest.mark.slow
def test_every_one_of_the_21_tools_gives_its_result_keys(tmp_path):
    async def session(site):
        async with connected(tmp_path) as call:
            ready = await call("check_config")
            assert ready.keys() == {"active_providers", "ready", "missing", "always_free", "notes", "config_files"}
            assert ready["active_providers"]["generate-3d"] == "tripo"
            await call("set_turn", turn_id="turn_20261102_0915")
            text = {"title": "Tides", "sections": [{"heading": "Cause", "paragraphs": ["The Moon pulls the sea."]}]}
            made = {
                "image": {"prompt": "An abstract teal background", "aspect_ratio": "16:9", "quality": "hd"},
                "music": {"prompt": "calm", "duration_seconds": 3},
                "sfx": {"prompt": "rain", "duration_seconds": 1},
                "speech": {"text": "The shop opens at nine.", "voice": "neutral", "language": "en-US"},
                "3d": {"prompt": "A cup"},
                "ppt": {"structure": {"title": "Tides", "slides": [{"title": "Cause", "points": ["The Moon"]}]}},
                "word": {"structure": text, "style": "academic"},
                "pdf": {"structure": text},
                "excel": {"structure": {"sheets": [{"name": "A", "headers": ["Port"], "rows": [["Hull"]]}]}},
            }
            made = {kind: await call(f"generate_{kind}", **arguments) for kind, arguments in made.items()}
            start = {"first_frame_url": made["image"]["url"], "duration_seconds": 1}
            made["video"] = await call("generate_video", prompt="A slow drift", **start)
            for record in made.values():
                assert record.keys() >= RECORD
                assert (Path(record["url"]).is_file(), record["turn_id"]) == (True, "turn_20261102_0915")
            assert (made["ppt"]["measured"]["pages"], made["sfx"]["subtype"]) == (2, "sfx")

            heard = await call("understand_audio", audio_url=made["speech"]["url"])
            assert (heard["subtype"], heard["transcript"][:7]) == ("speech", "[00:00]")
            assert "opens" in heard["transcript"]
            assert "Moon pulls" in (await call("understand_document", document_url=made["pdf"]["asset_id"]))["content"]
            seen = await call("understand_video", video_url=made["video"]["url"])
            assert (seen["timeline"][0]["time"][:5], bool(seen["description"])) == ("00:00", True)
            mesh = await call("understand_3d", file_url=made["3d"]["url"])
            assert (mesh["mesh_info"]["faces"] > 0, Path(mesh["render_paths"][0]).is_file()) == (True, True)
            assert (await call("search", query="tides", count=1))["results"][0].keys() == {
                "title",
                "url",
                "description",
            }
            page = await call("browse", url=f"{site.url}/tides", max_chars=100)
            assert (len(page["content"]), page["truncated"], page["warning"]) == (100, True, None)
            assert "Moon" in (await call("understand_document", document_url=f"{site.url}/tides"))["content"]

            (tmp_path / "page.html").write_text(ARTICLE)
            old = await call("register_asset", asset_type="code", url="page.html", description="A", subtype="webpage")
            new = await call(
                "register_asset", asset_type="code", url="page.html", description="B", depends_on=old["asset_id"]
            )
            assert (await call("get_asset", asset_id=new["asset_id"]))["depends_on"] == old["asset_id"]
            unknown = await call.session.call_tool("get_asset", {"asset_id": "img_000000"})
            assert (unknown.isError, unknown.structuredContent.keys()) == (True, {"error"})
            assert (await call("list_assets"))["assets"][:2] == [new, old]
            assert call.tools.keys() - call.called == {"read_skill", "validate_plan", "run_plan", "preview_asset"}
            assert len(call.called) == 21

    page = Reply(ARTICLE.encode(), headers={"content-type": "text/html"})
    with FAKES["tripo"]() as tripo, FAKES["tavily"]() as tavily, Server({"GET /tides": lambda request: page}) as site:
        configure(tmp_path, [tripo, tavily], 'providers.all = ["tripo", "tavily"]', 'fetch.allow = ["127.0.0.1"]')
        asyncio.run(session(site))


@pytest.mark.slow
def test_plans_run_with_progress_and_the_registry_outlives_the_process(tmp_path):
    (folder := tmp_path / "project").mkdir()
    for place in (folder, tmp_path):
        Image.new("RGB", (64, 48), "teal").save(place / "cup.png")
    shrink = {"tasks": [{"id": "small", "skill": "edit-image", "inputs": ["cup.png"], "params": {"width": 32}}]}
    steps = []

    async def progress(done, total, message):
        steps.append((done, total, message))

    async def sessions():
        async with connected(folder) as call:
            assert "# Planning" in (await call("read_skill"))["result"]
            checked = await call("validate_plan", plan=shrink, files=["cup.png"])
            assert (checked["valid"], checked["tasks"][0]["status"]) == (True, "planned")
            assert "Did you mean" in await call.refusal("run_plan", plan={"tasks": [{"id": "a", "skill": "edit-imag"}]})
            for outside in ("../cup.png", str(tmp_path / "cup.png")):
                assert "file_roots" in await call.refusal("run_plan", plan=shrink, files=[outside])
                assert "file_roots" in await call.refusal(
                    "register_asset", asset_type="image", url=outside, description=""
                )
            arguments = {"plan": shrink, "files": ["cup.png"]}
            first = (await call.session.call_tool("run_plan", arguments, progress_callback=progress)).structuredContent
        async with connected(folder) as call:
            change = {"revises": first["turn_id"], "tasks": [{"id": "small", "params": {"width": 16}}]}
            return first["assets"][0], (await call("run_plan", plan=change))["assets"][0]

    first, second = asyncio.run(sessions())
    assert steps == [(1, 1, "small: done")]
    assert (Image.open(second["url"]).width, second["depends_on"]) == (16, first["asset_id"])


@pytest.mark.slow
def test_cancelling_a_call_cancels_its_remote_job(tmp_path):
    async def session(fal):
        async with connected(tmp_path) as call:
            number = call.session._request_id
            running = asyncio.create_task(call.session.call_tool("run_plan", {"plan": CLICK}))
            assert await asyncio.to_thread(fal.polled.wait, 60)
            cancel = types.CancelledNotification(params=types.CancelledNotificationParams(requestId=number))
            await call.session.send_notification(types.ClientNotification(cancel))
            await asyncio.wait([running])
            assert "cancelled" in str(running.exception())
            for _ in range(300):
                if not fal.cancelled:
                    await asyncio.sleep(0.1)
            assert (len(fal.cancelled), await call("list_assets")) == (1, {"assets": []})

    with FAKES["fal"]() as fal:
        fal.held = True
        configure(tmp_path, [fal], 'providers.all = "fal"')
        asyncio.run(session(fal))


@pytest.mark.slow
def test_reads_are_marked_as_reads_and_a_long_one_comes_whole_in_parts_that_a_host_takes(tmp_path):
    lines = [f"第{number}条：潮水每天涨落两次，船只随之进出港口。" for number in range(1500)]
    (tmp_path / "tides.txt").write_text("\n\n".join(lines), "utf-8")

    async def session():
        async with connected(tmp_path) as call:
            hints = {tool.name: tool.annotations for tool in (await call.session.list_tools()).tools}
            writers = {name for name, hint in hints.items() if not hint.readOnlyHint}
            assert {name for name in writers if "generate_" not in name} == {"run_plan", "register_asset", "set_turn"}
            assert (len(writers), {hint.destructiveHint for hint in hints.values()}) == (13, {False})
            parts = [await call("understand_document", document_url="tides.txt")]
            while parts[-1]["truncated"]:
                parts += [await call("understand_document", document_url="tides.txt", offset=parts[-1]["next_offset"])]
            return [part["content"] for part in parts]

    parts = asyncio.run(session())
    assert max(len(part.encode()) for part in parts) <= 40_000
    assert re.findall("第.+。", "".join(parts)) == lines


def test_a_long_list_comes_whole_in_parts():
    items = [{"description": f"{number}" * 9000} for number in range(6)] + [{"description": "x" * 50_000}]
    pages = [list_page("assets", items, offset) for offset in (0, 4, 6)]
    assert [page.get("next_offset") for page in pages] == [4, 6, None]
    assert [item for page in pages for item in page["assets"]] == items


@pytest.mark.slow
def test_over_http_approval_is_put_to_the_person_and_no_local_file_is_read(tmp_path):
    configure(tmp_path, [], 'approval = "always"')
    url = f"http://127.0.0.1:{(port := free_port())}/mcp"
    answers = [("decline", None), ("accept", {}), ("accept", {"approve": False}), ("accept", {"approve": True})]

    async def person(context, question, _):
        assert "generate-sfx" in question.message
        form = question.requestedSchema
        assert (form.keys(), form["required"]) == ({"type", "properties", "required"}, ["approve"])  # all Codex takes
        action, content = answers.pop(0)
        return types.ElicitResult(action=action, content=content)

    async def session():
        async with connected(tmp_path, {"transport": "http", "url": url}, on_elicitation=person) as call:
            assert [(await call("run_plan", plan=CLICK))["status"] for _ in range(4)] == ["partial"] * 3 + ["done"]
            assert "file_roots" in await call.refusal("understand_document", document_url="omniio.toml")
        async with connected(tmp_path, {"transport": "http", "url": url}) as call:
            assert "cannot put a question" in await call.refusal("generate_sfx", prompt="A pop")

    with serving([BIN / "omniio", "mcp", "--http", port], url, tmp_path):
        asyncio.run(session())


@pytest.mark.slow
def test_an_imported_registry_keeps_its_ids_and_versions_and_names_what_is_missing(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (64, 48), "teal").save("one.png")
    shutil.copy("one.png", "two.png")
    entries = {
        "img_000001": {"type": "image", "url": str(tmp_path / "one.png"), "description": "A cup."},
        "img_000002": {"type": "image", "url": "C:\\moved\\two.png", "depends_on": "img_000001"},
        "vid_000003": {"type": "video", "url": "/gone/three.mp4"},
    }
    Path("registry.json").write_text(json.dumps(entries))
    for count in (2, 0):
        assert main(["mcp", "--import-registry", "registry.json"]) == 1
        said = capfd.readouterr().err
        assert (f"Imported {count} assets" in said, "vid_000003: /gone/three.mp4 does not exist" in said) == (
            True,
            True,
        )
    main(["assets", "--thread", "mcp", "--json"])
    one, two = json.loads(capfd.readouterr().out).values()
    assert (two["source_asset_id"], one["description"]) == (one["asset_id"], "A cup.")

    async def session():
        async with connected(tmp_path) as call:
            assert (await call("get_asset", asset_id="img_000001"))["asset_id"] == one["asset_id"]
            return await call("run_plan", plan={"tasks": [{"id": "a", "type": "image", "asset_ref": "img_000002"}]})

    assert [record["asset_id"] for record in asyncio.run(session())["assets"]] == [two["asset_id"]]


def test_the_entry_skill_is_installed_and_valid(tmp_path):
    assert main(["mcp", "--install-skill", str(tmp_path)]) == 0
    assert skills_ref.validate(tmp_path / "omniio") == []
