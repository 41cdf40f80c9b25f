import base64
import io
import json
import struct

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from tests.support.loopback import Server
from tests.support.omni import Turn
from tests.support.reading import noise, raw_pdf, recording

PLAN = {"tasks": [{"id": "note", "skill": "generate-markdown", "prompt": "A note"}]}
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n"
LOOPBACK = {"fetch": {"allow": ["127.0.0.1"]}}


def picture(size=(24, 16)):
    noise(size).save(buffer := io.BytesIO(), "png")
    return buffer.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


PNG = picture()
DATA, URI = encoded(PNG), f"data:image/png;base64,{encoded(PNG)}"


@pytest.fixture
def make_omni(make_omni):
    """What runs after the files are taken in does not matter here, so it is made cheap."""
    return lambda **arguments: make_omni(providers={"generate-markdown": lambda job: "Noted."}, **arguments)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def send(omni, *blocks, files=()):
    return omni.run([{"type": "text", "text": "Keep these."}, *blocks], files, PLAN)


def uploads(turn):
    return {asset["params"]["name"]: asset for asset in turn.assets.values() if asset["provider"] == "upload"}


def stored(turn, asset):
    return (turn.workspace / asset["path"]).read_bytes()


def said(turn):
    """What the latest message of the user's holds, once its files are taken out."""
    return [block["text"] for block in turn.state["messages"][-2].content]


def test_a_path_becomes_one_measured_asset_however_often_it_is_attached(omni, write):
    path = write("Été à Köln.png", PNG)
    first, again = send(omni, files=[path, path]), send(omni, files=[path])
    asset = uploads(first)[path.name]
    assert (asset["type"], asset["mime_type"], asset["measured"]["width"]) == ("image", "image/png", 24)
    assert stored(first, asset) == PNG
    assert [item for item in again.assets.values() if item["provider"] == "upload"] == [asset]


def test_two_files_of_one_name_are_both_kept(omni, write):
    turn = send(omni, files=[write("a/photo.png", PNG), write("b/photo.png", picture((8, 8)))])
    assert [asset["measured"]["width"] for asset in turn.assets.values() if asset["type"] == "image"] == [24, 8]


def test_every_form_of_block_gives_the_same_bytes_and_leaves_a_reference(omni):
    forms = {
        "image-1.png": {"type": "image", "base64": DATA, "mime_type": "image/png"},
        "image-2.png": {"type": "image", "source_type": "base64", "data": DATA, "mime_type": "image/png"},
        "image-3.png": {"type": "image_url", "image_url": {"url": URI, "detail": "low"}},
        "image-4.png": {"type": "image_url", "image_url": URI},
        "image-5.png": {"type": "input_image", "image_url": URI},
        "image-6.png": {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": DATA}},
        "image-7.png": {"type": "image", "data": DATA, "mimeType": "image/png"},
        "image-8.png": {"type": "image", "image": URI},
        "image-9": {"type": "image", "base64": base64.urlsafe_b64encode(PNG).decode().rstrip("=")},
        "image-10": {"type": "image", "base64": base64.encodebytes(PNG).decode()},
        "openai.png": {"type": "file", "file": {"filename": "openai.png", "file_data": URI}},
        "responses.png": {"type": "input_file", "filename": "responses.png", "file_data": URI},
        "extras.png": {"type": "file", "base64": DATA, "extras": {"filename": "extras.png"}},
        "nested.png": {"type": "file", "base64": DATA, "extras": {"metadata": {"filename": "nested.png"}}},
        "chat-ui.png": {"type": "image", "data": DATA, "mimeType": "image/png", "metadata": {"name": "chat-ui.png"}},
    }
    turn = send(omni, *forms.values())
    assert turn.status == "done"
    assert {name: stored(turn, asset) for name, asset in uploads(turn).items()} == dict.fromkeys(forms, PNG)
    for name, reference in zip(forms, said(turn)[1:], strict=True):
        assert uploads(turn)[name]["asset_id"] in reference


def test_sound_video_documents_and_models_come_in_as_blocks(omni, tmp_path):
    sound = encoded(recording(tmp_path / "a", "wav", audio="pcm_s16le", seconds=1).read_bytes())
    clip = encoded(recording(tmp_path / "b", "mp4", video="mpeg4", seconds=1).read_bytes())
    page = encoded(raw_pdf(tmp_path / "c", "").read_bytes())
    turn = send(
        omni,
        {"type": "input_audio", "input_audio": {"data": sound, "format": "wav"}},
        {"type": "audio", "base64": sound, "mime_type": "audio/mpeg"},
        {"type": "video_url", "video_url": {"url": f"data:video/mp4;base64,{clip}"}},
        {"type": "video", "base64": clip, "mime_type": "video/mp4"},
        {"type": "document", "source": {"type": "base64", "media_type": "application/pdf", "data": page}},
        {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "Open at eight."}},
        {"type": "text-plain", "text": "Town,Units\nKöln,3\n", "mime_type": "text/csv"},
        {"type": "file", "base64": encoded(TRIANGLE.encode()), "mime_type": "application/octet-stream"},
    )
    kinds = ["audio wav"] * 2 + ["video mp4"] * 2 + ["document pdf", "document txt", "document csv", "3d obj"]
    assert [f"{asset['type']} {asset['subtype']}" for asset in uploads(turn).values()] == kinds
    assert stored(turn, uploads(turn)["document-6.txt"]) == b"Open at eight."


def test_a_block_that_carries_an_address_is_fetched_and_one_that_fails_is_named(make_omni):
    with Server({r"GET /shop/.*": PNG}) as server:
        turn = send(
            make_omni(config=LOOPBACK),
            {"type": "image", "url": f"{server.url}/shop/red%20jug.png?signature=s3cret#top"},
            {"type": "image_url", "image_url": {"url": f"{server.url}/shop/cup"}},
            {"type": "image", "source": {"type": "url", "url": f"{server.url}/shop/pot.png"}},
            {"type": "file", "data": f"{server.url}/shop/lid.png", "mediaType": "image/png"},
            {"type": "video_url", "video_url": {"url": f"{server.url}/gone.mp4"}},
        )
    found = {name: stored(turn, asset) for name, asset in uploads(turn).items()}
    assert found == dict.fromkeys(["red jug.png", "cup", "pot.png", "lid.png"], PNG)
    (problem,) = turn.problems
    assert (turn.status, problem.startswith("gone.mp4: "), "404" in problem) == ("partial", True, True)
    assert "s3cret" not in str(turn.state)


@pytest.mark.slow
def test_a_private_address_is_not_fetched_unless_it_is_allowed(omni):
    with Server({"GET /jug.png": PNG}) as server:
        turn = send(omni, {"type": "image", "url": f"{server.url}/jug.png"})
    assert (server.requests, uploads(turn)) == ([], {})
    assert turn.problems[0].startswith("jug.png: ")


def test_each_block_that_cannot_be_used_is_reported_and_the_rest_are_kept(omni, write):
    path = write("private.png", PNG)
    unusable = {
        "not valid base64": {"type": "image", "base64": "not base64!", "mime_type": "image/png"},
        "held by a model's vendor": {"type": "file", "file": {"file_id": "file-1"}},
        "not http, https or data": {"type": "image_url", "image_url": {"url": path.as_uri()}},
        "attach it by path": {"type": "image", "url": str(path), "name": "by-path.png"},
        "'hologram'": {"type": "hologram"},
        "no data": {"type": "image", "base64": None},
    }
    turn = send(omni, *unusable.values(), {"type": "image", "base64": DATA})
    assert (turn.status, list(uploads(turn))) == ("partial", ["image-7"])
    for cause, problem, reference in zip(unusable, turn.problems, said(turn)[1:-1], strict=True):
        assert cause in problem
        assert cause in reference


def test_a_wrong_or_missing_extension_changes_nothing(omni, write):
    turn = send(omni, files=[write(name, PNG) for name in ("photo.JPG", "photo", "photo.pdf", "photo.txt")])
    assert [(asset["type"], asset["mime_type"]) for asset in uploads(turn).values()] == [("image", "image/png")] * 4


def test_numbered_files_are_sorted_and_others_stay_as_given(omni, write):
    names = ["title.png", "step1.png", "Step10.png", "step2.png", "credits.png"]
    turn = send(omni, files=[write(name, PNG) for name in names])
    assert list(uploads(turn)) == ["title.png", "step1.png", "step2.png", "Step10.png", "credits.png"]


def companions(turn, name):
    return {turn.assets[source]["params"]["name"] for source in uploads(turn)[name]["sources"]}


def test_an_obj_finds_its_materials_among_the_attachments_and_nowhere_else(make_omni, write):
    model = write("stool.obj", "mtllib stool.mtl\n" + TRIANGLE)
    others = [write("stool.mtl", "newmtl wood\nmap_Kd C:\\maps\\Wood.png\n"), write("wood.png", PNG)]
    turn = send(make_omni(), files=[model, *others, write("logo.png", PNG)])
    assert companions(turn, "stool.obj") == {"stool.mtl", "wood.png"}
    assert companions(send(make_omni(), files=[model]), "stool.obj") == set()


@pytest.mark.slow
def test_a_gltf_finds_its_buffer_among_the_attachments_and_nowhere_else(make_omni, write):
    buffer = write("stool.bin", struct.pack("<4H9f", 0, 1, 2, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0))  # starts like an icon
    tree = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 1}, "indices": 0}]}],
        "buffers": [{"uri": "stool.bin", "byteLength": 44}],
        "bufferViews": [{"buffer": 0, "byteLength": 6}, {"buffer": 0, "byteOffset": 8, "byteLength": 36}],
        "accessors": [
            {"bufferView": 0, "componentType": 5123, "count": 3, "type": "SCALAR"},
            {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"},
        ],
    }
    model, task = write("stool.gltf", json.dumps(tree)), {"params": {"detail": "facts"}, "inputs": ["stool.gltf"]}
    turn = make_omni().task("understand-3d", files=[model, buffer], **task)
    assert (turn.status, turn.json()["facts"]["triangles"]) == ("done", 1)
    assert "stool.bin" in make_omni().task("understand-3d", files=[model], **task).problems[0]


def test_an_empty_damaged_or_unread_file_fails_alone_by_name_and_the_next_turn_works(omni, write):
    causes = {
        "empty.csv": (b"", "empty"),
        "cut.png": (PNG[:200], "damaged or cut short"),
        "chair.fbx": (b"Kaydara FBX Binary  \0\x1a\0" + bytes(99), "Export it as GLB"),
        "old.docx": (b"\xd0\xcf\x11\xe0" + bytes(99) + "WordDocument".encode("utf-16-le"), "Save it as DOCX"),
    }
    files = [*(write(name, data) for name, (data, _) in causes.items()), write("good.txt", "Open at eight.")]
    turn = omni.task("understand-document", files=files, inputs=["empty.csv", "good.txt"])
    assert (turn.status, list(uploads(turn))) == ("partial", ["good.txt"])
    assert turn.json()["passages"][0]["text"] == "Open at eight."
    for name, (_, cause) in causes.items():
        assert any(name in problem and cause in problem for problem in turn.problems)
        assert name in turn.reply
    after = omni.task("understand-document", inputs=["good.txt"])
    assert (after.status, after.problems) == ("done", [])


def test_a_file_past_a_limit_is_refused_by_its_setting_and_is_not_stored(make_omni, write):
    turn = send(make_omni(config={"limits": {"megapixels": 0.0001}}), files=[write("photo.png", PNG)])
    assert turn.problems[0].startswith("photo.png: ")
    assert "limits.megapixels" in turn.problems[0]
    assert not list(turn.workspace.rglob("photo.png"))


def test_a_path_that_is_missing_or_a_folder_runs_nothing_and_the_next_turn_works(omni, write, tmp_path):
    good = write("good.png", PNG)
    turn = send(omni, files=[good, tmp_path / "gone.png", good.parent])
    assert (turn.status, turn.tasks) == ("invalid", [])
    assert "gone.png does not exist" in turn.problems[0]
    assert "is a folder" in turn.problems[1]
    assert send(omni, files=[good]).status == "done"


def test_a_path_given_as_a_string_is_read_only_under_file_roots(make_omni, write):
    inside, outside = write("shared/jug.png", PNG), write("shared-not/cup.png", PNG)
    (link := inside.with_name("link.png")).symlink_to(outside)

    def attach(omni, path):
        given = {"messages": ["Keep this."], "attachments": [str(path)], "plan": PLAN}
        return Turn(omni.graph.invoke(given, omni.config), omni.workspace)

    rooted = make_omni(config={"file_roots": [inside.parent]})
    for omni, path in [
        (make_omni(), inside),
        (rooted, outside),
        (rooted, link),
        (rooted, inside.parent / ".." / "shared-not" / "cup.png"),
    ]:
        turn = attach(omni, path)
        assert (turn.status, turn.assets) == ("invalid", {})
        assert "file_roots" in turn.problems[0]
    assert list(uploads(attach(rooted, inside))) == ["jug.png"]


def bytes_in(value):
    if isinstance(value, dict):
        return sum(map(bytes_in, value.values()))
    if isinstance(value, tuple | list):
        return sum(map(bytes_in, value))
    return len(value) if isinstance(value, bytes) else 0


def size_of(saver):
    return bytes_in([saver.storage, saver.writes, saver.blobs])


def test_checkpoints_do_not_grow_with_a_file_given_by_path(make_omni, write):
    sizes = []
    for side in (8, 400):
        send(make_omni(checkpointer=(saver := InMemorySaver())), files=[write("photo.png", picture((side, side)))])
        sizes.append(size_of(saver))
    assert sizes[1] == pytest.approx(sizes[0], rel=0.05)


def test_inline_media_is_gone_from_the_state_and_is_not_saved_again_in_later_turns(make_omni):
    data, omni = encoded(picture((400, 400))), make_omni(checkpointer=(saver := InMemorySaver()))
    send(omni, {"type": "image", "base64": data, "mime_type": "image/png"})
    first = size_of(saver)
    assert data[:200] not in str(omni.graph.get_state(omni.config).values)
    assert first < 2.5 * len(data)  # LangGraph saves the input as it came, before any node runs
    send(omni)
    assert size_of(saver) - first < len(data) / 4
