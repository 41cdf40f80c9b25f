"""The `source` of a chart, table or sheet: which table it names, and the content with that table's numbers in it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content import Chart, Content, Notes
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.markup import charts_in, with_charts
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.content.prose import parts_in
from omniio_langgraph.media.content.workbook import Sheet
from omniio_langgraph.registry.asset import name_of

C = TypeVar("C", bound=Content)
Part = Chart | Table | Sheet
P = TypeVar("P", bound=Part)

RESULT = "table"  # the subtype of what query-table gives


def with_sources(content: C, job: Job) -> C:
    """A source is an input's task id, file name or asset id. `#t2` after it names its second table.

    `#NAME` after a task's id names one of its queries.
    """
    return _filled(content, lambda part: _from_inputs(part, job), job.notice)


def from_notes(content: C, notes: Sequence[Notes]) -> C:
    """The same for a writer, who has the notes of those inputs."""

    def find(part: Part) -> FoundTable:
        if part.source not in (tables := writers_sources(notes)):
            hint = suggestion(part.source, tables) if tables else "Leave it empty, and give the numbers."
            raise MediaError(f"The source {part.source!r} is no file's table. {hint}")
        return _for(part, tables[part.source])

    return _filled(content, find, lambda doubt: None)


def writers_sources(notes: Sequence[Notes]) -> dict[str, FoundTable]:
    return {
        f"{name}#t{number}" if len(one.tables) > 1 else name: table
        for name, one in zip(_numbered(one.source for one in notes), notes, strict=True)
        for number, table in enumerate(one.tables, 1)
    }


def _numbered(names: Iterable[str]) -> list[str]:
    """Two queries may give files of one name."""
    seen = Counter[str]()
    return [name if seen[name] == 1 else f"{name} ({seen[name]})" for name in names if not seen.update([name])]


def _filled(content: C, find: Callable[[Part], FoundTable], tell: Callable[[str], None]) -> C:
    if not _sourced(content):
        return content
    from omniio_langgraph.media.tables.filling import fill

    def filled(part: P) -> P:
        for doubt in fill(part, find(part)) if part.source else ():
            tell(doubt)
        return part

    content = content.model_copy(deep=True)
    for part in list(parts_in(content, Content)):
        if isinstance(part, Part):
            filled(part)
        elif (markup := getattr(part, "html", "")) and any(chart.source for chart in charts_in(markup)):
            setattr(part, "html", with_charts(markup, filled))  # noqa: B010
    return content


def _sourced(content: Content) -> list[Part]:
    return [part for part in parts_in(content, Content) if isinstance(part, Part) and part.source]


def _for(part: Part, table: FoundTable) -> FoundTable:
    from omniio_langgraph.media.tables.queries import without_totals

    return without_totals(table) if isinstance(part, Chart) else table


def _from_inputs(part: Part, job: Job) -> FoundTable:
    files = [item for item in job.inputs if item.asset["type"] in ("document", "code")]
    files += [item for item in job.inputs if item.asset["subtype"] == "notes" and not item.part]
    named = {key: item for item in reversed(files) for key in (item.asset["asset_id"], item.task) if key}
    names = _numbered(_file_name(item) for item in files)
    named = dict(zip(names, files, strict=True)) | named
    results = [item for item in files if item.asset["subtype"] == RESULT]
    named = {f"{item.task}#{_file_name(item).removesuffix('.csv')}": item for item in results} | named
    name, _, number = part.source.rpartition("#t")
    if part.source in named or not number.isdecimal():
        name, number = part.source, "1"
    if name not in named:
        known = [item.task or one for item, one in zip(files, names, strict=True)]
        hint = suggestion(name, [key for key in named if "#" in key] if "#" in name else known)
        raise MediaError(f"The source {name!r} is not among this task's inputs. Add it to `inputs`. {hint}")
    if name == named[name].task and len(own := [item for item in results if item.task == name]) > 1:
        choices = ", ".join(f"{name}#{_file_name(item).removesuffix('.csv')}" for item in own)
        raise MediaError(f"The source {name!r} has several results. Name one of {choices}.")
    tables = _tables_of(named[name], job, unrounded=not isinstance(part, Table))
    if not 0 < int(number) <= len(tables):
        raise MediaError(f"The source {name!r} has {len(tables)} table(s), so no t{number}. Name one that it has.")
    return _for(part, tables[int(number) - 1])


def _file_name(item: Input) -> str:
    is_notes = item.asset["subtype"] == "notes"
    return Notes.model_validate_json(item.path.read_bytes()).source if is_notes else name_of(item.asset)


def _tables_of(item: Input, job: Job, unrounded: bool) -> list[FoundTable]:
    from omniio_langgraph.media.formats.sniff import identify
    from omniio_langgraph.media.reading.reading import Reading
    from omniio_langgraph.media.reading.tables import read_tables
    from omniio_langgraph.media.tables.results import read_result

    if item.asset["subtype"] == "notes":
        return Notes.model_validate_json(item.path.read_bytes()).tables
    if item.asset["subtype"] == RESULT:
        return [read_result(item.path, unrounded=unrounded)]
    name, reading = name_of(item.asset), Reading(progress=job.progress, limits=job.settings.limits, unrounded=unrounded)
    read_tables(item.path, name, identify(item.path, name), reading)
    for doubt in reading.doubts:
        job.notice(f"{name}: {doubt}")
    return reading.notes.tables
