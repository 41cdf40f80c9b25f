"""The settings of `omniio.toml`, checked when the graph is built."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError, model_validator

from omniio_langgraph.errors import ConfigError, suggestion


class Section(BaseModel):
    """A table of settings in which a mistyped key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="wrap")
    @classmethod
    def _name_unknown_keys(cls, table: Any, validate: Any) -> Self:
        if isinstance(table, Mapping) and (unknown := [str(key) for key in table if key not in cls.model_fields]):
            raise ValueError(" ".join(f"Unknown key {key!r}. {suggestion(key, cls.model_fields)}" for key in unknown))
        checked: Self = validate(table)
        return checked


class Limits(Section):
    """The largest input that is read. Each default lies well above what people bring."""

    file_megabytes: PositiveFloat = 4096
    megapixels: PositiveFloat = 250
    pages: PositiveInt = 5000
    duration_seconds: PositiveFloat = 6 * 3600
    triangles: PositiveInt = 10_000_000
    unpacked_megabytes: PositiveFloat = 1024


class LocalModels(Section):
    """The models of the `local` extra, each a Hugging Face name or a folder."""

    hearing: str = "openai/whisper-base"
    sight: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    embeddings: str = "Xenova/all-MiniLM-L6-v2"
    voices: str = "rhasspy/piper-voices"


class HostSettings(Section):
    """What the host model can take, where its LangChain profile is missing or wrong."""

    accepts: tuple[Literal["image", "audio", "video", "pdf"], ...] | None = None
    context_tokens: PositiveInt | None = None


class Settings(Section):
    """Everything in `omniio.toml`."""

    model: str | None = None
    schedule: Literal["waves", "eager"] = "waves"
    max_tasks: PositiveInt = 200
    max_concurrency: PositiveInt = 16
    timeout_seconds: PositiveFloat = 1800
    max_billable_calls: NonNegativeInt | None = None
    approval: Literal["never", "billable", "always"] = "never"
    reuse: Literal["thread", "workspace"] = "thread"
    file_roots: tuple[Path, ...] = ()
    limits: Limits = Limits()
    local: LocalModels = LocalModels()
    host: HostSettings = HostSettings()


def load_settings(config: str | os.PathLike[str] | Mapping[str, Any] | None) -> Settings:
    """Read a TOML file, or a mapping with the same keys. Relative `file_roots` start at the file's folder."""
    if config is None or isinstance(config, Mapping):
        return _check(config or {}, "config", Path())
    path = Path(config)
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. Check the path of the configuration file.") from None
    except ValueError as error:
        raise ConfigError(f"{path} is not valid UTF-8 TOML: {error}. Correct it and run again.") from None
    return _check(table, str(path), path.parent)


def _check(table: Mapping[str, Any], source: str, base: Path) -> Settings:
    try:
        settings = Settings.model_validate(dict(table))
    except ValidationError as error:
        raise ConfigError("\n".join(f"{source}: {problem}" for problem in problems_of(error))) from None
    return settings.model_copy(update={"file_roots": tuple(base / root.expanduser() for root in settings.file_roots)})


def problems_of(error: ValidationError) -> list[str]:
    """One line for each of pydantic's complaints. Values are left out, since one may be a key pasted by mistake."""
    lines = [(".".join(map(str, item["loc"])), item["msg"].removeprefix("Value error, ")) for item in error.errors()]
    return [f"{place}: {message}" if place else message for place, message in lines]
