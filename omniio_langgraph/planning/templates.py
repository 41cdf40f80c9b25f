"""Which tasks are built on an attached DOCX or PPTX, and saying so of those that cannot be."""

from collections.abc import Sequence
from dataclasses import replace

from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.references import Ref
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.readers import READERS
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.task_graph import AtomicTask, TaskGraph

_FORMATS = {"word": "docx", "ppt": "pptx"}  # of a template, by the subtype of what is built on it
_BUILT_ON = {"docx": "a Word file", "pptx": "a deck"}


def suits(template: Source | None, skill: Skill) -> bool:
    """Where either format is not known yet, the provider finds out."""
    wanted = _FORMATS.get(skill.output.subtype) if skill.output else None
    return "template" in skill.parameters and (
        not (template and template.format and wanted) or template.format == wanted
    )


def with_implied_template(
    skill: Skill, inputs: Sequence[Ref], roles: Sequence[Ref], situation: Situation
) -> tuple[Sequence[Ref], Sequence[Ref]]:
    """An input that is plainly a template takes that role, so that no writer quotes its sample text."""
    for ref in inputs if all(one.role != "template" for one in roles) else ():
        source = None if ref.is_task else situation.sources[ref.source]
        if source and source.is_template and suits(source, skill):
            return [one for one in inputs if one != ref], [*roles, replace(ref, role="template")]
    return inputs, roles


def unused_templates(plan: Plan, graph: TaskGraph, situation: Situation) -> tuple[list[str], list[str]]:
    """Problems, for a template on which nothing is built, and notices, for the documents that do without one."""
    named = (situation.find(name) for task in plan.tasks if isinstance(name := task.params.get("template"), str))
    attached = (situation.sources[name] for name in situation.attached if situation.sources[name].is_template)
    delivered = {edge["source"] for edges in graph["deliver"].values() for edge in edges}
    made = [task for task in graph["tasks"] if task["id"] in delivered and task["type"] != "text"]
    problems, notices = [], []
    for template in dict.fromkeys([*filter(None, named), *attached]) if made and not graph.get("then") else ():
        only = f"only {_BUILT_ON.get(template.format, 'a Word file or a deck')} can be built on it"
        if not any(_uses(task, template, situation) for task in graph["tasks"]):
            problems.append(f"The template {template.name} was not used: {only}. Ask for one on that template.")
        elif others := [task["subtype"] for task in made if _does_without(task, situation)]:
            kinds = " or ".join(dict.fromkeys(one.upper() if len(one) == 3 else one.title() for one in others))
            notices.append(f"The {kinds} file does not follow the template {template.name}: {only}.")
    return problems, notices


def _does_without(task: AtomicTask, situation: Situation) -> bool:
    """An edit or an export keeps the look of its source, whatever that was built on."""
    is_new = task["type"] == "document" and "document" not in situation.catalogue[task["skill"]].needs
    return is_new and all(edge.get("role") != "template" for edge in task["inputs"])


def _uses(task: AtomicTask, template: Source, situation: Situation) -> bool:
    """By building on it, or by working on the file itself."""
    edits = "document" in situation.catalogue[task["skill"]].needs and task["skill"] not in READERS.values()
    return any(edge["source"] == template.id and (edits or edge.get("role")) for edge in task["inputs"])
