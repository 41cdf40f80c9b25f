"""The coder as a contestant."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from langchain_core.language_models import BaseChatModel

from evals.agents.coder.kit import Kit
from evals.agents.coder.sight import as_block, pictures_of, with_pictures
from evals.agents.coder.tools import tools_for
from evals.agents.coder.workshop import Limits, Workshop
from evals.agents.loop import Conversation
from evals.jobs.records import Delivery
from evals.metrics.previews import companions_of
from evals.templating import render

_LINK = re.compile(r"\]\(<?(?:sandbox:)?((?:[^()>\n]|\([^()\n]*\))+)>?\)")  # a name may hold brackets
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".heic")


class Coder:
    def __init__(self, model: BaseChatModel, folder: Path, max_steps: int, kit: Kit, limits: Limits) -> None:
        self._workshop = Workshop(folder, kit, limits)
        families = sorted({re.split(r"[-\[.]", name)[0] for name in kit.fonts})
        voices = [name.removesuffix(".onnx") for name in kit.voices if name.endswith(".onnx")]
        prompt = render(
            "coder_system.md", kit=kit, families=families, voices=voices, limits=limits, max_steps=max_steps
        )
        parts = {"tools": tools_for(self._workshop), "middleware": [with_pictures], "system_prompt": prompt}
        self._conversation = Conversation(model, max_steps, **parts)

    def turn(self, request: str, files: Sequence[Path], target: Path) -> Delivery:
        folder, out = self._workshop.folder, self._workshop.folder / "out"
        blocks = [{"type": "text", "text": request}]
        for file in files:
            (folder / "in").mkdir(exist_ok=True)
            shutil.copyfile(file, folder / "in" / file.name)
            blocks.append({"type": "text", "text": f"Attached: in/{file.name} ({file.stat().st_size:,} bytes)"})
            blocks += map(as_block, pictures_of(file) if file.suffix.lower() in _PICTURES else ())
        before = _written(out)
        # One tool at a time, so that a step can edit a script, run it and look at what it made.
        state = self._conversation.say({"messages": [("user", blocks)]}, max_concurrency=1)
        reply, after = state["messages"][-1].text, _written(out)
        named = [(folder / unquote(link)).resolve() for link in _LINK.findall(reply) if "\0" not in unquote(link)]
        chosen = [path for path in named if path in after] or [one for one in after if after[one] != before.get(one)]
        chosen += [companion for path in chosen for companion in companions_of(path).values()]
        copies = {target / path.relative_to(out): path for path in chosen}
        for copy, path in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        return Delivery(reply, tuple(copies))


def _written(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in sorted(folder.rglob("*")) if path.is_file()}
