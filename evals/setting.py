"""What a run is of. It is stored in the run's folder, so that resuming and rescoring need no arguments again."""

import json
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from typing import cast

from langchain_core.language_models import BaseChatModel

from evals.agents.interface import Agent
from evals.dataset.building import build, defined, digest
from evals.dataset.records import Task, load_tasks
from evals.errors import UsageError

AGENTS = {
    "base": "evals.agents.base:answer",
    "harness": "evals.agents.omni:harness",
    "flat": "evals.agents.flat:answer",
    "graph": "evals.agents.omni:graph",
}
_FILE = "run.json"


@dataclass(frozen=True)
class Setting:
    model: str | None = None
    dataset: str | None = None  # a path to UniM's files; None is our own tasks
    version: str | None = None  # of our own tasks
    config: str | None = None
    max_tokens: int | None = None
    max_steps: int = 12
    max_calls: int | None = None

    @classmethod
    def of(cls, folder: Path) -> "Setting":
        if not (folder / _FILE).is_file():
            raise UsageError(f"{folder} holds no run. Make one with `python -m evals run --out {folder}`.")
        return cls(**json.loads((folder / _FILE).read_bytes()))

    def claim(self, folder: Path) -> None:
        """Responses made under different settings must not end up in one table."""
        if (folder / _FILE).exists() and (stored := asdict(self.of(folder))) != asdict(self):
            changed = ", ".join(key for key, value in asdict(self).items() if stored[key] != value)
            raise UsageError(f"{folder} holds a run with another {changed}. Name a new folder with --out.")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _FILE).write_text(json.dumps(asdict(self), indent=1))


def tasks_of(setting: Setting, selection: str, media: Path, *, with_media: bool = True) -> tuple[list[Task], list[str]]:
    """The selected tasks with their media built, and what the loader skipped."""
    if setting.dataset and not Path(setting.dataset).exists():
        raise UsageError(f"{setting.dataset} does not exist. Check --dataset.")
    if not setting.dataset and setting.version != digest():
        raise UsageError("The tasks have changed since this run was made. Run it again, into a new folder.")
    loaded = load_tasks(Path(setting.dataset) if setting.dataset else build(media, only=set()))
    ids = set(map(str, defined("subsets").get(selection) or selection.split(",")))
    tasks = [task for task in loaded.tasks if selection in ("all", task.split) or task.id in ids]
    if not tasks:
        raise UsageError(f"No task matches {selection!r}. Give all, dev, test, small, ci, or ids such as 3,17.")
    if with_media and not setting.dataset:
        build(media, {task.id for task in tasks})
    return tasks, loaded.skipped


def agent_named(name: str) -> Agent:
    module, _, function = AGENTS.get(name, name).partition(":")
    try:
        return cast(Agent, getattr(import_module(module), function))
    except (ImportError, AttributeError, ValueError) as error:
        raise UsageError(
            f"There is no agent {name!r} ({error}). Give {', '.join(AGENTS)} or module:function."
        ) from None


def model_named(name: str, max_tokens: int | None = None) -> BaseChatModel:
    """A LangChain `provider:name`, `local:` and a Hugging Face repository, or `relay:` and a folder."""
    from langchain.chat_models import init_chat_model

    from evals.local_model import LocalChatModel
    from evals.relay import RelayModel

    if name.startswith("relay:"):
        return RelayModel(folder=Path(name.removeprefix("relay:")).expanduser())
    try:
        if not name.startswith("local:"):
            return init_chat_model(name, max_tokens=max_tokens) if max_tokens else init_chat_model(name)
        model = LocalChatModel(model_name=name.removeprefix("local:"), max_tokens=max_tokens or 512)
        model.load()
    except Exception as error:  # each vendor's client has its own exception for a missing key
        raise UsageError(f"The model {name} cannot be used: {error}") from None
    return model
