"""Asking a model for ratings: what it is shown of each file, and what is kept of its answers."""

import base64
import hashlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage
from langchain_core.utils.json import parse_json_markdown
from PIL import Image

from evals.journal import Memory
from evals.metering import served_by
from evals.metrics.evidence import Evidence, FileEvidence
from evals.metrics.failures import JudgeFailed
from evals.metrics.previews import previews_of
from evals.metrics.reading import local_caption
from evals.tags import modality_of
from evals.templating import render

MOST_PICTURES = 2  # of one file


@dataclass(frozen=True)
class Verdict:
    ratings: dict[str, float]  # from 1 to 5, mapped to [0, 1]
    by: str  # the model that really answered


@dataclass(frozen=True)
class Judge:
    """It is asked once about any one material. With no model, it has only what its memory holds."""

    model: BaseChatModel | None
    name: str = "judge"
    sees: bool = False
    memory: Memory = field(default_factory=Memory)

    @classmethod
    def of(cls, model: BaseChatModel, name: str = "judge", verdicts: Path | None = None) -> "Judge":
        return cls(model, name, bool((model.profile or {}).get("image_inputs")), Memory(verdicts))

    def viewing(self, evidence: Evidence) -> Evidence:
        """With its files' previews if the judge sees, and only otherwise with a small model's captions."""
        sides = {"files": evidence.files, "reference_files": evidence.reference_files}
        viewed = {side: {tag: self._viewed(tag, file) for tag, file in files.items()} for side, files in sides.items()}
        return evidence.model_copy(update=viewed)

    def rate(self, template: str, keys: Sequence[str], files: Mapping[str, FileEvidence], **values: Any) -> Verdict:
        """`files` are by the label that their previews get."""
        shown = {label: file for label, file in files.items() if file.pictures}
        question, form = render(template, keys=keys, **values), render("judge_reply.md", keys=keys)
        key = [self.name, question, form, {label: file.pictures for label, file in shown.items()}]
        kept = self.memory.recall(key, lambda: self._asked(question, shown, form, keys))
        return Verdict({name: (rating - 1) / 4 for name, rating in kept["ratings"].items()}, kept["by"])

    def _viewed(self, tag: str, file: FileEvidence) -> FileEvidence:
        if file.fault or not (path := file.path) or modality_of(tag) == "audio":
            return file

        def view() -> dict[str, Any]:
            if not path.is_file():
                raise JudgeFailed(f"{path.name} is not here to be shown. Replay the run to make it again.")
            if not self.sees:
                return {} if modality_of(tag) == "code" else {"looks": local_caption(tag, path)}
            pictures = previews_of(path, MOST_PICTURES)
            return {"pictures": [hashlib.sha256(picture.tobytes()).hexdigest()[:12] for picture in pictures]}

        return file.model_copy(update=self.memory.recall(["view", self.sees, modality_of(tag), file.digest], view))

    def _asked(self, question: str, shown: dict[str, FileEvidence], form: str, keys: Sequence[str]) -> dict[str, Any]:
        if self.model is None:
            raise JudgeFailed("The run keeps no verdict on this. Name the judge with --judge.")
        blocks: list[Any] = [{"type": "text", "text": question}]
        for label, file in shown.items():
            if not (file.path and (pictures := previews_of(file.path, MOST_PICTURES))):
                raise JudgeFailed(f"The file of {label} is not here to be shown. Replay the run to make it again.")
            blocks += [{"type": "text", "text": f"{label}:"}, *map(_block, pictures)]
        try:
            reply = self.model.invoke([HumanMessage([*blocks, {"type": "text", "text": form}])])
            ratings = parse_json_markdown(reply.text[max(reply.text.find("{"), 0) : reply.text.rfind("}") + 1])
            given = {name: ratings[name] for name in keys}
        except Exception as error:  # any vendor's failure, or any malformed reply
            raise JudgeFailed(f"{type(error).__name__}: {error}"[:200]) from None
        if not all(type(rating) in (int, float) and 1 <= rating <= 5 for rating in given.values()):
            raise JudgeFailed(f"The ratings {given!r:.100} are not from 1 to 5.")
        return {"ratings": given, "by": served_by(reply) or self.name}


def _block(picture: Image.Image) -> dict[str, str]:
    picture.save(encoded := io.BytesIO(), "PNG")
    return {"type": "image", "mime_type": "image/png", "base64": base64.b64encode(encoded.getvalue()).decode()}
