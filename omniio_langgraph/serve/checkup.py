"""The checks behind `omniio doctor`. None downloads, writes anything lasting or can be billed."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ConfigError, OmniError, install_hint
from omniio_langgraph.execution.provider import EMBEDDED, Provider
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.models import chat_model
from omniio_langgraph.media.canvas.fonts import families, font_file
from omniio_langgraph.media.local_models.loading import installed
from omniio_langgraph.media.preview.chromium import find_chromium
from omniio_langgraph.media.preview.export import INSTALL
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.wrappers import Model
from omniio_langgraph.providers.tools.mcp_servers import server_problem
from omniio_langgraph.registry.workspace import Workspace, sortable_id

_LIBRARIES = {"hearing": "faster_whisper", "sight": "mistralrs", "embeddings": "onnxruntime", "voices": "piper"}


@dataclass(frozen=True)
class Finding:
    """`absent` is something optional that is not set up; a `problem` is something that is set up and cannot work."""

    name: str
    state: Literal["ok", "absent", "problem"]
    detail: str


def host(name: str | None, settings: Settings) -> tuple[Model | None, Finding]:
    if not name:
        return None, Finding("host model", "absent", "Rules plan, and the text is your own. Name one with --model.")
    try:
        loaded = Host(chat_model(name), settings)
    except ConfigError as error:
        return None, Finding("host model", "problem", str(error))
    kinds = ", ".join(["text", *filter(loaded.accepts, ("image", "audio", "video", "pdf"))])
    detail = f"{name} loads, and takes {kinds} in {loaded.context_tokens:,} tokens."
    return loaded.model, Finding("host model", "ok", detail)


def workspace(location: str) -> Finding:
    store = Workspace(location)
    try:
        store.check_format()
        if not store.folder:
            store.claim(probe := f".probe-{sortable_id()}")
            store.remove(probe)
            return Finding("workspace", "ok", f"{store} can be written.")
        nearest = next(folder for folder in (store.folder, *store.folder.parents) if folder.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise ConfigError(f"{nearest} is not a folder that you can write in. Choose another with --workspace.")
    except (OmniError, OSError) as error:
        return Finding("workspace", "problem", explain(error))
    verb = "written" if nearest == store.folder else "created"
    return Finding(
        "workspace", "ok", f"{store} can be {verb}, with {shutil.disk_usage(nearest).free / 1e9:.1f} GB free."
    )


def fonts() -> Finding:
    from PIL import ImageFont

    try:
        for family in families():
            ImageFont.truetype(font_file(family))
    except (OmniError, OSError, ImportError) as error:
        return Finding("fonts", "problem", f"The font {family} cannot be read ({error}). Install the package again.")
    return Finding("fonts", "ok", f"{len(families())} bundled families. No system font is needed.")


def local_models(settings: Settings) -> Iterator[Finding]:
    needs_extra = f"It needs the `local` extra: {install_hint('local')}"
    for role, library in _LIBRARIES.items():
        name, model = f"local {role}", getattr(settings.local, role)
        if not installed(library, "huggingface_hub"):
            yield Finding(name, "absent", needs_extra)
        elif Path(model).expanduser().is_dir() or _is_downloaded(model):
            yield Finding(name, "ok", f"{model} is on this machine.")
        elif model.startswith((".", "~")) or Path(model).is_absolute():
            yield Finding(name, "problem", f"There is no folder {model}. Check local.{role} in omniio.toml.")
        else:
            yield Finding(name, "ok", f"{model} will be downloaded from Hugging Face on first use.")
    yield (
        Finding("local OCR", "ok", "Installed.")
        if installed("rapidocr")
        else Finding("local OCR", "absent", needs_extra)
    )


def browser(settings: Settings) -> Finding:
    rules = settings.fetch
    if not rules.javascript:
        return Finding("Chromium", "absent", "Scripts are turned off under [fetch].")
    if program := find_chromium(rules):
        return Finding("Chromium", "ok", f"{program} reads pages that need JavaScript.")
    if rules.chromium:
        return Finding("Chromium", "problem", f"{rules.chromium} is not a program. Check chromium under [fetch].")
    return Finding("Chromium", "absent", "Pages that need JavaScript cannot be read. Install it to read them.")


def office() -> Finding:
    if program := libreoffice():
        return Finding("LibreOffice", "ok", f"{program} exports and previews Office files.")
    lost = "Word and Excel files cannot be exported or previewed, and decks are exported as pictures."
    return Finding("LibreOffice", "absent", f"{lost} {INSTALL}.")


def mcp_servers(settings: Settings) -> Iterator[Finding]:
    for name, server in settings.mcp.items():
        tools = [link.tool for chain in settings.providers.values() for link in chain if link.service == name]
        problem = server_problem(name, server, filter(None, tools))
        yield Finding(f"mcp.{name}", "problem" if problem else "ok", problem or "It answers, and has the named tools.")


def skills(harness: Harness) -> Iterator[Finding]:
    for name in sorted(harness.chains):
        chain = [(provider, provider.lacks()) for provider in harness.chains[name]]
        usable = ", then ".join(_described(provider) for provider, lacks in chain if not lacks)
        detail = " ".join(filter(None, [usable and f"{usable}.", *(lacks for _, lacks in chain)]))
        is_broken = any(lacks and provider.name != EMBEDDED for provider, lacks in chain)
        yield Finding(name, "problem" if is_broken else "ok" if usable else "absent", detail)
    for name, skill in sorted(harness.catalogue.items()):
        if skill.level != "atomic":
            unserved = ", ".join(sorted(part for part in _parts(harness, name) if not harness.usable(part)))
            detail = f"Its recipe ({skill.level})." + (
                f" Where it calls {unserved}, that step fails." if unserved else ""
            )
            yield Finding(name, "ok", detail)


def _described(provider: Provider) -> str:
    model = provider.version.partition("+")[0].partition(" ")[0]
    named = provider.name != EMBEDDED and model not in ("", provider.name)
    marks = [model] * named + ["billable"] * provider.billable + ["a procedural stand-in"] * provider.stand_in
    return f"{provider.name} ({', '.join(marks)})" if marks else provider.name


def _parts(harness: Harness, name: str) -> set[str]:
    if name in harness.chains:
        return {name}
    return {part for step in harness.catalogue[name].recipe for part in _parts(harness, step.skill)}


def _is_downloaded(repo: str) -> bool:
    from huggingface_hub.constants import HF_HUB_CACHE

    return any(Path(HF_HUB_CACHE, f"models--{repo.replace('/', '--')}", "snapshots").glob("*/*"))
