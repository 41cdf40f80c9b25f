"""`demo`: one of the contest's recorded conversations, shown step by step while its files are made again."""

import os
import re
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolCall
from langchain_core.outputs import LLMResult

from evals.agents.interface import ASSET_LINK
from evals.agents.omni import Harness
from evals.contest.records import Contest
from evals.errors import UsageError, reported
from evals.jobs.building import build_inputs
from evals.jobs.records import load_jobs
from evals.recording import ANSWERS, unpacked
from evals.relay import RelayModel, in_conversation
from evals.templating import render
from omniio_langgraph.errors import MediaError


class _Steps(BaseCallbackHandler):
    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        for call in getattr(getattr(response.generations[0][0], "message", None), "tool_calls", ()):
            print(f"  > {_described(call)}", flush=True)


@reported(MediaError)
def demo(arguments: Namespace) -> int:
    with unpacked(arguments.archive) as folder, TemporaryDirectory(prefix="omniio-replay-") as workspace:
        results = (recorded := Contest(folder)).results("harness")
        jobs = {job.id: job for job in load_jobs() if job.id in results}
        if not (job := jobs.get(arguments.job)):
            raise UsageError(f"No conversation {arguments.job!r} is recorded. Give one of {', '.join(jobs)}.")
        print(render("replay_notice.md", served_by=results[job.id].served_by), flush=True)
        build_inputs(job, inputs := arguments.out / job.id / "inputs")
        answers = RelayModel(folder=folder / ANSWERS / "harness", wait_seconds=0)
        with in_conversation(answers, job.id) as model:
            shown = model.model_copy(update={"callbacks": [_Steps()]})
            agent = Harness(shown, Path(workspace), recorded.terms.max_steps)
            for number, turn in enumerate(job.turns, 1):
                print(f"\nUser: {turn.request}", *(f"  + {name}" for name in turn.files), "", sep="\n", flush=True)
                made = agent.turn(
                    turn.request, [inputs / one for one in turn.files], inputs.with_name(f"turn-{number}")
                )
                print(f"\nAgent (recorded): {ASSET_LINK.sub(_label, made.reply)}\n\nMade just now:")
                print(*(f"  {os.path.relpath(file)}" for file in made.files), sep="\n")
    return 0


def _described(call: ToolCall) -> str:
    given = call["args"]
    parts = [task.get("skill") or f"revise {task.get('id')}" for task in given.get("tasks", ())]
    return f"{call['name']}: {', '.join(parts) or given.get('name', '')}".rstrip(": ")


def _label(link: re.Match[str]) -> str:
    return link[0].partition("](")[0].lstrip("![")
