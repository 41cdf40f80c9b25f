"""Finding a local model's files, and loading each model once in a process."""

import hashlib
import logging
import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cache, wraps
from importlib.util import find_spec
from pathlib import Path
from typing import ParamSpec, TypeVar

from omniio_langgraph.errors import MediaError, install_hint

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger("omniio_langgraph")


class MissingModelFileError(MediaError):
    """The folder or the hub was reached, and has no such model or file."""


def installed(*modules: str) -> bool:
    """Whether these libraries can be imported, without importing them."""
    return all(find_spec(module) for module in modules)


def threads() -> int:
    """The cores that this process may use; past eight, these small models gain nothing."""
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


def once(load: Callable[P, T]) -> Callable[P, T]:
    """Keep a loader's result for each set of arguments. Threads that ask together wait for the one load."""
    loaded: dict[Hashable, T] = {}
    lock = threading.RLock()

    @wraps(load)
    def shared(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (args, tuple(kwargs.items()))
        with lock:
            if key not in loaded:
                loaded[key] = load(*args, **kwargs)
            return loaded[key]

    return shared


def fetch(repo_or_folder: str, files: Sequence[str], optional: Sequence[str] = ()) -> Path:
    """The folder that holds these files of a model. Only files that are not yet on this machine are downloaded."""
    folder = Path(repo_or_folder).expanduser()
    if folder.is_dir():
        if absent := [name for name in files if not (folder / name).is_file()]:
            raise MissingModelFileError(f"The model folder {folder} has no {', '.join(absent)}. {_CHECK}")
        return folder
    if not installed("huggingface_hub"):
        raise MediaError(f"{repo_or_folder} needs the `local` extra: {install_hint('local')}")
    paths = [_download(repo_or_folder, name) for name in files]
    for name in optional:
        try:
            _download(repo_or_folder, name)
        except MediaError:
            continue
    return paths[0].parents[files[0].count("/")]


def derived(source: Path, purpose: str, build: Callable[[Path], None]) -> Path:
    """A cached folder that `build` fills from a model's file. It appears whole or not at all."""
    stat = source.stat()
    key = hashlib.sha256(f"{source.resolve()} {stat.st_size} {stat.st_mtime_ns}".encode()).hexdigest()[:16]
    from huggingface_hub import cached_assets_path

    folder = cached_assets_path("omniio_langgraph", purpose) / key
    if not folder.is_dir():
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        try:
            build(draft)
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process finished first
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


_CHECK = "Check the name under [local] in omniio.toml."


def _download(repo: str, name: str) -> Path:
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    try:
        if isinstance(cached := try_to_load_from_cache(repo, name), str):
            return Path(cached)
        if cached is not None:
            raise MissingModelFileError(f"The model {repo} has no {name}. {_CHECK}")
        _announce(repo)
        return Path(hf_hub_download(repo, name))
    except errors.HFValidationError:
        raise MediaError(f"{repo!r} is neither a folder nor a Hugging Face name. {_CHECK}") from None
    except MediaError:
        raise
    except Exception as error:  # the hub's client raises its own errors, and those of whichever HTTP library it uses
        status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
        if (status or getattr(getattr(error, "response", None), "status_code", None)) in (401, 403, 404):
            raise MissingModelFileError(f"Hugging Face does not offer {name} of {repo}. {_CHECK}") from None
        raise MediaError(
            f"{repo} could not be downloaded from Hugging Face ({type(error).__name__}). "
            "Check the connection, or name a folder that holds the model under [local] in omniio.toml."
        ) from None


@cache
def _announce(repo: str) -> None:
    # A warning, since that is the lowest level that Python shows when logging has not been set up.
    logger.warning("Downloading %s from Hugging Face. It is kept for later runs.", repo)
