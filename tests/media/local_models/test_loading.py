import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.local_models.loading import derived, fetch, once


def test_threads_that_ask_together_share_one_load_and_a_failed_load_is_tried_again():
    loads, together = [], threading.Barrier(4)

    @once
    def load(name):
        loads.append(name)
        if len(loads) == 1:
            raise MediaError("No connection.")
        return object()

    def ask(name):
        together.wait(10)
        return load(name)

    with pytest.raises(MediaError):
        load("a")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, "aaab"))) == 2
    assert sorted(loads) == ["a", "a", "b"]


def test_a_folder_serves_as_a_model_and_what_it_lacks_is_named(tmp_path):
    (tmp_path / "config.json").touch()
    assert fetch(str(tmp_path), ["config.json"], ["extra.json"]) == tmp_path
    with pytest.raises(MediaError, match=r"has no model\.bin"):
        fetch(str(tmp_path), ["config.json", "model.bin"])


@pytest.mark.slow
def test_a_mistyped_folder_is_not_taken_for_a_name(tmp_path):
    with pytest.raises(MediaError, match="neither a folder nor a Hugging Face name"):
        fetch(str(tmp_path / "absent"), ["config.json"])


@pytest.mark.slow
def test_a_conversion_is_kept_once_whole_and_never_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda *names: tmp_path)
    (source := tmp_path / "weights").touch()

    def broken(out):
        (out / "half").touch()
        raise OSError("The disk is full.")

    with pytest.raises(OSError, match="full"):
        derived(source, "test", broken)
    folder = derived(source, "test", lambda out: (out / "whole").touch())
    assert derived(source, "test", broken) == folder and [file.name for file in folder.iterdir()] == ["whole"]


@pytest.mark.slow
def test_whisper_loads_from_a_folder_and_only_once():
    from omniio_langgraph.media.audio.whisper_model import load_whisper

    load_whisper("openai/whisper-base")
    folder = str(fetch("openai/whisper-base", ["config.json"]))
    assert load_whisper(folder) is load_whisper(folder) and "fr" in load_whisper(folder).supported_languages


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.path.startswith("/maker/model/") else 404)
        for header in {"X-Repo-Commit": "a" * 40, "ETag": f'"{"b" * 40}"', "Content-Length": "2"}.items():
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"{}")

    def log_message(self, *arguments):
        pass


@pytest.mark.slow
def test_a_download_is_announced_and_a_later_process_asks_the_hub_nothing(tmp_path):
    def fetched(name):
        code = f"from omniio_langgraph.media.local_models.loading import fetch; fetch({name!r}, ['a.json', 'b.json'])"
        return subprocess.run([sys.executable, "-c", code], env=os.environ | hub, capture_output=True, text=True)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "127.0.0.1"}
        hub |= {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
        first, asked = fetched("maker/model"), len(server.asked)
        second, asked_again = fetched("maker/model"), len(server.asked)
        unknown = fetched("maker/other")
        server.shutdown()
    assert (first.returncode, first.stdout, first.stderr.count("Downloading maker/model from")) == (0, "", 1)
    assert (second.returncode, second.stderr, asked_again) == (0, "", asked)
    assert json.loads(next(tmp_path.rglob("b.json")).read_bytes()) == {}
    assert "does not offer a.json of maker/other" in unknown.stderr
