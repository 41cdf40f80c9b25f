"""The record of one asset."""

import secrets
from pathlib import PurePosixPath
from typing import Any

from typing_extensions import TypedDict

from omniio_langgraph.media.formats.modality import Modality

UPLOAD = "upload"  # the provider of a file that the user attached
FORMER_ID = "former_id"  # in `params`: the id that an imported asset had
_PREFIXES = {"text": "txt", "image": "img", "video": "vid", "audio": "aud", "document": "doc"}


class Asset(TypedDict):
    """An upload or a task's output. Plain JSON, so that any checkpointer can hold it."""

    asset_id: str
    type: Modality
    subtype: str
    path: str
    description: str
    params: dict[str, Any]
    turn_id: str
    source_asset_id: str | None
    sources: list[str]
    sha256: str
    mime_type: str
    provider: str
    measured: dict[str, Any]


class Naming(TypedDict):
    """What a plan wants a task's files to be called."""

    name: str | list[str]  # it may hold {n} and {input}
    place: int  # from 0, among the atomic tasks that share it
    among: int
    extras: list[str]  # the subtypes of those that follow their main file


def new_asset_id(modality: Modality) -> str:
    """Random, so that parallel writers never collide and an asset's address cannot be guessed."""
    return f"{_PREFIXES.get(modality, modality)}_{secrets.token_hex(10)}"


def name_of(asset: Asset) -> str:
    return PurePosixPath(asset["path"]).name


def former_id(asset: Asset) -> str:
    return str(asset["params"].get(FORMER_ID, "")) if asset["provider"] == UPLOAD else ""


def companion_ids(asset: Asset) -> list[str]:
    """The assets that this one is incomplete without, such as an OBJ's materials and textures."""
    return list(asset["sources"] if asset["provider"] == UPLOAD else asset["params"].get("companions", []))


def words_name(sha256: str) -> str:
    """Of the extra in which an edit leaves the words of the recording that it made."""
    return f"words-{sha256[:24]}.json"
