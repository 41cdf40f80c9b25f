"""The settings of `omniio.toml`, checked when the graph is built."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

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
    text_megabytes: PositiveFloat = 100  # a table takes some 35 times its size in memory
    megapixels: PositiveFloat = 250
    pages: PositiveInt = 5000
    duration_seconds: PositiveFloat = 6 * 3600
    triangles: PositiveInt = 10_000_000
    unpacked_megabytes: PositiveFloat = 1024
    query_seconds: PositiveFloat = 30  # for one SQL query
    query_megabytes: PositiveFloat = 1024  # of memory, for a query and its tables
    worker_megabytes: PositiveFloat = 8192  # of memory, for a worker process and the programs that it starts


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


def _shaped(pattern: str, advice: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(advice)
        return text

    return AfterValidator(check)


_Variable = Annotated[
    str, _shaped("[A-Z_][A-Z0-9_]*", "Give the name of an environment variable, in capitals, never the key itself.")
]
_BaseUrl = Annotated[
    str, _shaped(r"https?://[^\s/@?#]+(/[^\s?#]*)?", "Give an http or https address, with no password or query.")
]
_Origin = Annotated[
    str, _shaped(r"https?://[^\s/@?#]+", 'Give an origin with no path, such as "http://localhost:3000".')
]
_Ratio = Annotated[str, _shaped(r"[1-9]\d*:[1-9]\d*", 'Give a ratio as "W:H", such as "16:9".')]


class Connection(Section):
    """How a service is reached. A chain's entry overrides `[services]`, which overrides the shipped defaults."""

    base_url: _BaseUrl | None = None
    key_variable: _Variable | None = None
    api_version: str | None = None
    billable: bool | None = None  # by default, whether it takes a key
    timeout_seconds: PositiveFloat | None = None
    concurrency: PositiveInt | None = None


class Service(Connection):
    """A table of `[services]`. `like` makes a second service of a known kind, under a name of your own."""

    like: str | None = None
    models: dict[str, str] = {}  # by skill


class Link(Connection):
    """One provider in a skill's chain: a service, an MCP server, "module:function" or "embedded"."""

    service: str
    model: str | None = None
    params: dict[str, Any] = {}  # defaults for the skill's parameters
    arguments: dict[str, Any] = {}  # fields of the request, or of the tool's call
    tool: str | None = None
    result: str | None = None  # where the result lies in a tool's or fal's answer, such as "images.0.url"
    picture_model: str | None = None  # used in place of `model` when a picture is among the inputs
    hearing_model: str | None = None  # transcribes the sound of a video
    voice: str | None = None
    voices: dict[str, str] = {}  # by the word that asks for one, such as "male"
    ratios: tuple[_Ratio, ...] = ()
    seconds: tuple[PositiveFloat, PositiveFloat] | None = None  # the shortest and the longest
    lengths: tuple[PositiveFloat, ...] = ()  # where only certain lengths are on offer
    resolutions: tuple[PositiveInt, ...] = ()  # of a video, in pixels on the shorter side
    max_characters: PositiveInt | None = None


def _as_chain(chain: Any) -> Any:
    links = chain if isinstance(chain, list | tuple) else [chain]
    return [{"service": link} if isinstance(link, str) else link for link in links]


class McpServer(Section):
    """A program to start, or an address. `${NAME}` in a value stands for that environment variable."""

    command: str | None = None
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    cwd: Path | None = None
    url: Annotated[str, _shaped(r"(https?://|\$\{)\S+", "Give an http or https address.")] | None = None
    headers: dict[str, str] = {}
    billable: bool = False
    timeout_seconds: PositiveFloat | None = None
    concurrency: PositiveInt | None = None

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("Give either `command` (a program to start) or `url` (a running server).")
        if stray := self.model_fields_set & ({"headers"} if self.command else {"args", "env", "cwd"}):
            raise ValueError(f"{min(stray)!r} does not go with {'command' if self.command else 'url'!r}. Remove it.")
        return self


def as_hex(colour: str) -> str:
    from PIL import ImageColor

    try:
        return "#" + bytes(ImageColor.getrgb(colour.strip())[:3]).hex()
    except ValueError:
        raise ValueError(f'{colour[:40]!r} is no colour. Give one such as "#0b3c5d".') from None


Colour = Annotated[str, AfterValidator(as_hex)]
BrandColours = Annotated[tuple[Colour, ...], Field(max_length=8)]


class BrandSettings(Section):
    """The default of every skill's `brand`."""

    colours: BrandColours = ()
    logo: Path | None = None
    fonts: tuple[Path, ...] = ()


class FetchSettings(Section):
    """The rules for any address that a user, a model or a service supplies."""

    allow: tuple[str, ...] = ()  # host names, addresses and networks that may be fetched although private
    allow_private: bool = False
    max_megabytes: PositiveFloat = 200
    timeout_seconds: PositiveFloat = 60
    max_redirects: NonNegativeInt = 8
    proxy: _BaseUrl | None = None  # it looks names up again, so the last word on private addresses is its own
    javascript: bool = True
    chromium: Path | None = None  # by default, the one on PATH
    chromium_sandbox: bool = True


Isolation = Literal["thread", "process"]


class Settings(Section):
    """Everything in `omniio.toml`."""

    model: str | None = None
    schedule: Literal["waves", "eager"] = "waves"
    max_tasks: PositiveInt = 200
    max_concurrency: PositiveInt = 16
    timeout_seconds: PositiveFloat = 1800
    isolation: Isolation = "thread"  # where built-in providers run. Our servers choose "process"
    max_billable_calls: NonNegativeInt | None = None
    approval: Literal["never", "billable", "always"] = "never"
    reuse: Literal["thread", "workspace"] = "thread"
    file_roots: tuple[Path, ...] = ()
    skills: tuple[Path, ...] = ()
    offered_skills: tuple[str, ...] | None = None  # those that a plan may name; by default all
    public_url: _BaseUrl | None = None  # of the server that has the file routes; replies then link to it
    allowed_origins: tuple[_Origin, ...] = ("https://smith.langchain.com",)  # the web apps that may call that server
    limits: Limits = Limits()
    local: LocalModels = LocalModels()
    host: HostSettings = HostSettings()
    brand: BrandSettings = BrandSettings()
    providers: dict[str, Annotated[tuple[Link, ...], BeforeValidator(_as_chain)]] = {}  # by skill, or "all"
    embedded_fallback: bool = True
    services: dict[str, Service] = {}
    mcp: dict[str, McpServer] = {}
    fetch: FetchSettings = FetchSettings()


def load_settings(config: str | os.PathLike[str] | Mapping[str, Any] | None) -> Settings:
    """Read a TOML file, or a mapping with the same keys. Relative paths start at the file's folder."""
    if config is None or isinstance(config, Mapping):
        return _check(config or {}, "config", Path())
    path = Path(config)
    try:
        data = path.read_bytes()
        table = tomllib.loads(data.decode(json.detect_encoding(data)))  # Windows PowerShell's `>` writes UTF-16
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. Check the path of the configuration file.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path} is not Unicode text. Save it as UTF-8 and run again.") from None
    except ValueError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}. Correct it and run again.") from None
    return _check(table, str(path), path.parent)


def _check(table: Mapping[str, Any], source: str, base: Path) -> Settings:
    try:
        settings = Settings.model_validate(dict(table))
    except ValidationError as error:
        raise ConfigError("\n".join(f"{source}: {problem}" for problem in problems_of(error))) from None
    roots = {"file_roots": tuple(base / root.expanduser() for root in settings.file_roots)}
    settings = settings.model_copy(update=roots) if settings.file_roots else settings
    servers = {
        name: server.model_copy(update={"cwd": base / (server.cwd or Path()).expanduser()})
        if server.command
        else server
        for name, server in settings.mcp.items()
    }
    skills = tuple(base / folder.expanduser() for folder in settings.skills)
    folders = {role: base / Path(name).expanduser() for role, name in settings.local}
    local = settings.local.model_copy(update={role: str(path) for role, path in folders.items() if path.is_dir()})
    brand = _brand_with_files(settings.brand, source, base)
    return settings.model_copy(update={"skills": skills, "mcp": servers, "local": local, "brand": brand})


def _brand_with_files(brand: BrandSettings, source: str, base: Path) -> BrandSettings:
    logo, *fonts = (path and (base / path.expanduser()).absolute() for path in (brand.logo, *brand.fonts))
    if lost := [path for path in (logo, *fonts) if path and not path.is_file()]:
        raise ConfigError(f"{source}: brand: there is no file {lost[0]}. Check its path.")
    return brand.model_copy(update={"logo": logo, "fonts": tuple(fonts)})


def problems_of(error: ValidationError) -> list[str]:
    """One line for each of pydantic's complaints. Values are left out, since one may be a key pasted by mistake."""
    lines = [(".".join(map(str, item["loc"])), item["msg"].removeprefix("Value error, ")) for item in error.errors()]
    return [f"{place}: {message}" if place else message for place, message in lines]
