"""A skill that takes one file at a time, when an input turns out to be several."""

from collections.abc import Sequence
from dataclasses import replace

from omniio_langgraph.execution.job_spec import JobSpec
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.media.formats.modality import Modality


def one_for_each(spec: JobSpec, each: Sequence[Modality]) -> list[JobSpec]:
    """A plan's copies cover the files that it can count. How many a task gives is known only once it has run."""
    subjects = [one for one in spec.inputs if one.task and not one.role and one.asset["type"] in each]
    subjects = [one for one in subjects if one.task == subjects[0].task]
    if len(subjects) < 2:
        return [spec]
    others, specs = [one for one in spec.inputs if one not in subjects], []
    for number, subject in enumerate(subjects):
        own = replace(spec, inputs=[subject, *others], replaces=spec.replaces[number : number + 1])
        if naming := spec.naming:
            place, among = naming["place"] * len(subjects) + number, naming["among"] * len(subjects)
            own = replace(own, naming=naming | {"place": place, "among": among})
        specs.append(own)
    return specs


def joined(results: Sequence[TaskResult]) -> TaskResult:
    """As one task's. It fails only if all did, and otherwise falls short by those that did."""
    if len(results) == 1 or not (made := [one for one in results if one["outputs"]]):
        return results[0]
    reports, extras = [one["report"] for one in made], dict[str, list[str]]()
    lost = [
        f"{one['report']['skill']}, file {number} of {len(results)}: {one['report']['error']}"
        for number, one in enumerate(results, 1)
        if not one["outputs"]
    ]
    for subtype, ids in (pair for one in made for pair in one["extras"].items()):
        extras.setdefault(subtype, []).extend(ids)
    report = reports[0] | {
        "status": "reused" if all(one["status"] == "reused" for one in reports) else "done",
        "finished": reports[-1]["finished"],
        "asset_ids": list(dict.fromkeys(asset_id for one in reports for asset_id in one["asset_ids"])),
        "notices": list(dict.fromkeys([*(notice for one in reports for notice in one["notices"]), *lost])),
    }
    shortfalls = list(dict.fromkeys([*(line for one in made for line in one["shortfalls"]), *lost]))
    outputs = [asset_id for one in made for asset_id in one["outputs"]]
    return TaskResult(report=report, outputs=outputs, extras=extras, shortfalls=shortfalls)
