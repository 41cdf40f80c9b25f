"""Asking a small vision model about pictures, on this machine."""

import base64
import io
import json
import os
import re
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.image.pictures import on_contrasting_ground
from omniio_langgraph.media.local_models.loading import MissingModelFileError, derived, fetch, once

LONGEST_SIDE = 768  # for models that take any size; their time grows with the pixels
MOST_TOKENS = 80  # past two or three sentences a small model starts to make things up
REPEATED = 0.7  # of a sentence's words
_NEEDED = ("config.json", "tokenizer.json", "tokenizer_config.json", "preprocessor_config.json")
_OPTIONAL = ("processor_config.json", "chat_template.json", "generation_config.json")
_ONE_AT_A_TIME = threading.Lock()  # one look already uses every core


def look(model_name: str, pictures: Sequence[Image.Image], prompt: str) -> str:
    runner = _load(model_name)
    from mistralrs import ChatCompletionRequest

    urls = [f"data:image/jpeg;base64,{jpeg_base64(picture, LONGEST_SIDE)}" for picture in pictures]
    shown = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    # The model's own markers, such as <image>, would be counted as pictures.
    words = {"type": "text", "text": prompt.replace("<", "‹").replace(">", "›")}
    messages: Any = [{"role": "user", "content": [*shown, words]}]
    request = ChatCompletionRequest(messages=messages, model="default", max_tokens=MOST_TOKENS, temperature=0)
    try:
        with _ONE_AT_A_TIME:
            choice = runner.send_chat_completion_request(request).choices[0]
    except (ValueError, RuntimeError) as error:
        raise MediaError(f"{model_name} failed on this picture ({error}). Try another `local.sight`.") from None
    text = " ".join((choice.message.content or "").split())
    text = text[: text.rindex(". ") + 1] if choice.finish_reason == "length" and ". " in text else text
    return _before_rambling(text)


def _before_rambling(text: str) -> str:
    """Up to the first sentence that mostly repeats the words before it: from there a small model goes in circles."""
    kept, seen = list[str](), set[str]()
    for sentence in re.split(r"(?<=[.!?]) ", text):
        words = re.findall(r"\w+", sentence.lower())
        if len(words) > 4 and sum(word in seen for word in words) > REPEATED * len(words):
            break
        kept.append(sentence)
        seen.update(words)
    return " ".join(kept)


def jpeg_base64(picture: Image.Image, longest: int) -> str:
    """A picture in the one form that every model takes."""
    small = picture.convert("RGBA")
    small.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    encoded = io.BytesIO()
    on_contrasting_ground(small).save(encoded, "JPEG", quality=90)
    return base64.b64encode(encoded.getvalue()).decode()


@once
def _load(name: str) -> Any:
    source = _fetched(name)
    # mistralrs logs to standard output, which belongs to --json and MCP. It reads this variable once, as it starts.
    level, os.environ["RUST_LOG"] = os.environ.get("RUST_LOG"), "off"
    try:
        from mistralrs import ModelDType, Runner, Which

        folder = derived(source / "preprocessor_config.json", "sight", lambda out: _with_one_tile(source, out))
        model: Any = Which.MultimodalPlain(model_id=str(folder), dtype=ModelDType.F32)
        return Runner(model, max_seqs=1, prefix_cache_n=0, token_source="none")
    except (ValueError, RuntimeError, OSError) as error:
        raise MediaError(
            f"{name} does not load as a vision model ({error}). Check `local.sight` in omniio.toml."
        ) from None
    finally:
        del os.environ["RUST_LOG"]
        os.environ.update({} if level is None else {"RUST_LOG": level})


def _fetched(name: str) -> Path:
    folder = fetch(name, _NEEDED, _OPTIONAL)
    if (folder / "model.safetensors").exists():
        return folder
    try:
        index = fetch(name, ["model.safetensors.index.json"]) / "model.safetensors.index.json"
    except MissingModelFileError:
        return fetch(name, ["model.safetensors"])
    return fetch(name, sorted(set(json.loads(index.read_bytes())["weight_map"].values())))


def _with_one_tile(source: Path, out: Path) -> None:
    """Left alone, SmolVLM cuts a picture into a dozen tiles and takes a dozen times as long."""
    settings = json.loads((source / "preprocessor_config.json").read_bytes())
    if "max_image_size" in settings:
        settings |= {"do_image_splitting": False, "size": settings["max_image_size"]}
    (out / "preprocessor_config.json").write_text(json.dumps(settings))
    for file in source.iterdir():
        if file.suffix in (".json", ".safetensors", ".jinja") and not (out / file.name).exists():
            try:
                (out / file.name).hardlink_to(file.resolve())
            except OSError:  # another disk
                shutil.copyfile(file, out / file.name)
