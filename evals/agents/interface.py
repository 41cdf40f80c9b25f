"""What an agent is given, and what it gives back."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from langchain_core.language_models import BaseChatModel

from evals.tags import TAG, modality_of

ASSET_LINK = re.compile(r"!?\[(?:\\.|[^\]\\])*\]\(asset:([^)\s]+)\)")


@dataclass(frozen=True)
class Question:
    """A task without its reference, and the means to answer it."""

    content: str  # with tags, such as <image1>
    files: Mapping[str, Path]  # by tag; each is named after its tag
    folder: Path  # empty, and removed afterwards
    model: BaseChatModel | None = None  # its calls are counted
    config: Mapping[str, Any] = field(default_factory=dict)  # for the harness
    max_steps: int = 12  # of a tool loop

    @property
    def required_model(self) -> BaseChatModel:
        if self.model is None:
            raise ValueError("This agent needs a model. Name one with --model.")
        return self.model

    @property
    def request(self) -> str:
        """The content as a person would type it, with each file's name for its tag."""
        return TAG.sub(lambda tag: self.files[tag[1]].name if tag[1] in self.files else tag[0], self.content)


@dataclass(frozen=True)
class Response:
    content: str = ""  # with a tag where each file belongs
    files: Mapping[str, Path] = field(default_factory=dict)  # by tag
    supported: bool = True  # whether the agent could take in every input
    problems: Sequence[str] = ()  # what it could not do; with no file, that makes the response a refusal


Agent: TypeAlias = Callable[[Question], Response]


def tagged(
    question: Question, reply: str, made: Mapping[str, tuple[str, Path]], delivered: Sequence[str]
) -> tuple[str, dict[str, Path]]:
    """Turn a reply's `[name](asset:ID)` links into tags, numbered on from the question's.

    `made` has each file's type and path by its id. A reply that links none of them is followed by all of `delivered`.
    """
    counts, tags = Counter(map(modality_of, question.files)), dict[str, str]()

    def place(name: str) -> str:
        if name not in made or name in tags:
            return ""
        modality = made[name][0].replace("3d", "threeD")
        counts[modality] += 1
        tags[name] = f"{modality}{counts[modality]}"
        return f"<{tags[name]}>"

    content = ASSET_LINK.sub(lambda link: place(link[1]), reply)
    if not tags:
        content = f"{content}\n\n{' '.join(map(place, delivered))}"
    return content.strip(), {tag: made[name][1] for name, tag in tags.items()}
