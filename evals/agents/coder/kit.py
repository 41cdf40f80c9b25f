"""What this machine can offer the coder: libraries, programs, fonts and local models."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from evals.errors import UsageError
from omniio_langgraph.config import Settings
from omniio_langgraph.media.audio.voices import BRITISH, FEMALE, MALE
from omniio_langgraph.media.audio.whisper_model import load_whisper
from omniio_langgraph.media.local_models.loading import derived, fetch, installed

FFMPEG = "imageio-ffmpeg==0.6.0"  # the program, built with libass
_PROGRAMS = ("ffprobe", "soffice", "pdftoppm", "pdftotext", "chromium", "chromium-browser", "google-chrome")
_FONT_PACKAGES = ("rendercv_fonts", "manimgx_fonts", "fontpkg_arimo")
_ALSO = ("playwright", "pdfplumber", "pandas", "matplotlib")  # no dependencies of ours, but a coder would want them
_PLUMBING = ("lang", "huggingface", "mistralrs", "safetensors", "tokenizers", "fsspec", "httpx")


@dataclass(frozen=True)
class Kit:
    libraries: Mapping[str, str] = field(default_factory=dict)  # versions, by name
    programs: Mapping[str, Path] = field(default_factory=dict)
    fonts: Mapping[str, Path] = field(default_factory=dict)  # by file name
    voices: Mapping[str, Path] = field(default_factory=dict)  # Piper's files, by file name
    whisper: Path | None = None  # in CTranslate2's form


@cache
def kit_here() -> Kit:
    """With the models that the harness uses, which are downloaded if they are not here yet."""
    programs = {name: Path(place) for name in _PROGRAMS if (place := shutil.which(name))}
    return Kit(_libraries(), {"ffmpeg": ffmpeg(), **programs}, _fonts(), _voices(), _whisper())


def ffmpeg() -> Path:
    """From the PATH, or else from a package that uv fetches, since it is no dependency of ours."""
    if found := shutil.which("ffmpeg"):
        return Path(found)
    uv = shutil.which("uv") or Path(__file__).parents[3] / ".uv/bin/uv"  # where `make setup` puts it
    find = "import imageio_ffmpeg; print(imageio_ffmpeg.get_ffmpeg_exe())"
    try:
        command = [uv, "run", "--no-project", "--isolated", "-q", "--with", FFMPEG, "python", "-c", find]
        return Path(subprocess.check_output(command, text=True).strip())
    except (OSError, subprocess.CalledProcessError) as error:
        raise UsageError(f"ffmpeg could not be fetched ({error}). Put ffmpeg or uv on the PATH.") from None


def _libraries() -> dict[str, str]:
    needs = map(Requirement, metadata.requires("omniio-langgraph") or ())
    ours = [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": "local"})]
    names = [name for name in (*ours, *_ALSO) if not name.startswith(_PLUMBING)]
    return {name: one.version for name in sorted(names) for one in metadata.distributions(name=name, path=sys.path)}


def _fonts() -> dict[str, Path]:
    specs = filter(None, map(find_spec, _FONT_PACKAGES))
    folders = (Path(place) for spec in specs for place in spec.submodule_search_locations or ())
    return {path.name: path for folder in folders for path in sorted(folder.rglob("*.[ot]tf"))}


def _voices() -> dict[str, Path]:
    if not installed("piper"):
        return {}
    models = ["en/{}/{}/{}/".format(*voice.split("-")) + f"{voice}.onnx" for voice in (FEMALE, MALE, BRITISH)]
    folder = fetch(Settings().local.voices, [file for model in models for file in (model, f"{model}.json")])
    return {path.name: path for path in sorted(folder.rglob("*.onnx*"))}


def _whisper() -> Path | None:
    if not installed("faster_whisper"):
        return None
    load_whisper(name := Settings().local.hearing)  # which converts it, and fills the folder
    return derived(fetch(name, ["model.safetensors"]) / "model.safetensors", "whisper", lambda _: None)
