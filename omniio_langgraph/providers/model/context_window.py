"""A writer's prompt, within the model's context. Notes that do not fit are searched, or summarised in stages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.notes import FoundTable, Notes
from omniio_langgraph.media.content.prose import as_markdown, bullets
from omniio_langgraph.providers.model.long_tables import is_long, shown_notes
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import writing_prompt
from omniio_langgraph.providers.model.table_sums import table_sums
from omniio_langgraph.providers.shared.markup import notes_from_markdown
from omniio_langgraph.providers.shared.similarity import similarity
from omniio_langgraph.providers.shared.table_sources import writers_sources
from omniio_langgraph.providers.shared.write_spec import Source, WriteSpec
from omniio_langgraph.text.conversations import fitted
from omniio_langgraph.text.prompts import untagged
from omniio_langgraph.text.search import search
from omniio_langgraph.text.sentences import terms

NOTES_SHARE = 0.55  # of the context; the rest holds the instructions, the reply and a draft sent back for repair
CONVERSATION_SHARE = 0.25  # of that, when the files want it all
BYTES_A_TOKEN = 3  # English has about four and Chinese about three, so this errs on the safe side
PIECE_BYTES = 900  # about what the embedding model reads of a text
PIECE_ROWS = 10
MOST_CALLS = 60  # in one stage of summaries, each of which is paid for
MOST_STAGES = 3
SHOWN_ROWS = 20  # of a table that does not fit; its sums stand for the rest
DIGEST_WORDS = (40, 700)
_NEEDS_THE_WHOLE = set(
    terms(
        """summary summarise summarize overview recap gist tldr points takeaways themes translate rewrite reword
        paraphrase proofread critique improve write draft think opinion"""
    )
)
_NAMES_NO_DETAIL = set(terms("file document pdf report paper book text recording video say contain describe explain"))


@dataclass(frozen=True)
class PromptFile:
    """One file. Its `head` (measured facts, sums and caveats) is always shown, and its `body` as far as it fits."""

    name: str
    kind: str
    picture: int | None
    head: str
    body: str
    extent: str = "whole"

    @property
    def text(self) -> str:
        return untagged("\n\n".join(filter(None, [self.head, self.body])))


def writer_messages(spec: WriteSpec, host: Host, template: str, **values: Any) -> list[tuple[str, str]]:
    """The draft is shown whole. The conversation gets the room that the files leave, and at least its share."""
    brief = spec.job.brief
    room = room_in(host) - _size([spec.job.prompt, brief.draft, brief.change])
    if brief.draft and room < PIECE_BYTES:
        raise ProviderError(
            f"The text to change is more than {host.name} can read. Send a `patch`, or set `host.context_tokens` if "
            "its context is larger."
        )
    files = _prompt_files(spec)
    spare = room - _size(text for file in files for text in (file.head, file.body))
    conversation = fitted(brief.conversation, max(spare, int(room * CONVERSATION_SHARE)))
    if conversation != list(brief.conversation):
        # What was pasted last is likeliest to be the subject, so it is read as a file is, and not merely cut.
        conversation = fitted(brief.conversation, int(room * CONVERSATION_SHARE))
        cut = (text for role, text in reversed(brief.conversation[-3:]) if role == "human")
        if pasted := next((text for text in cut if ("human", text) not in conversation), ""):
            spec = replace(spec, sources=[*spec.sources, Source(notes_from_markdown(pasted, "pasted text"), "text")])
            files = _prompt_files(spec)
        else:
            spec.job.notice("The conversation was too long for the model to read whole, so parts were left out.")
    files = _within(spec, host, files, room - _size(text for _, text in conversation))
    shown = {"files": files, "conversation": conversation, "draft": brief.draft, "change": brief.change}
    shown["has_sources"] = bool(writers_sources(spec.notes_of_files))
    return writing_prompt(template, spec=spec, **shown, **values)


def _prompt_files(spec: WriteSpec) -> list[PromptFile]:
    pictures = {id(source): number for number, source in enumerate(spec.pictures)}
    names = {id(table): name for name, table in writers_sources(spec.notes_of_files).items() if spec.form in FORMS}
    return [_prompt_file(source, spec, pictures.get(id(source)), names) for source in spec.sources]


def _within(spec: WriteSpec, host: Host, files: list[PromptFile], room: int) -> list[PromptFile]:
    room -= _size(file.head for file in files)
    if _size(file.body for file in files) <= room or not files:
        return files
    if room < PIECE_BYTES:
        raise ProviderError(
            f"The request and the outline of its {len(files)} file(s) are more than {host.name} can read. "
            "Attach fewer files, or set `host.context_tokens` if its context is larger."
        )
    if spec.form == "answer" and _is_about_a_detail(spec.job.prompt):
        spec.job.notice("The files were too long for the model to read whole, so it read the parts that best match.")
        return _searched(spec, files, room)
    return _summarised(spec, host, files, room)


def room_in(host: Host) -> int:
    """The bytes of material that one call can carry."""
    return int(host.context_tokens * NOTES_SHARE * BYTES_A_TOKEN)


def _is_about_a_detail(request: str) -> bool:
    """Whether a few passages could answer it, so that the rest need not be read."""
    asked, is_about_all = set(terms(request)), re.search(r"(?i)\b(?:all|every|each)\b", request)
    return bool(asked - _NAMES_NO_DETAIL) and not (asked & _NEEDS_THE_WHOLE or is_about_all)


def _prompt_file(source: Source, spec: WriteSpec, picture: int | None, names: dict[int, str]) -> PromptFile:
    notes = source.notes
    head = [as_markdown(notes.model_copy(update={"source": "", "passages": [], "tables": []}))]
    for table in notes.tables[:SHOWN_ROWS]:
        called = f"the table {table.title or table.place}".strip()
        if id(table) in names:
            head.append(f"The `source` of {called} is: {names[id(table)]}")
        if sums := bullets(table_sums(table)):
            head.append(f"Worked out from every row of {called}:\n{sums}")
    body = source.text or as_markdown(Notes(passages=notes.passages, tables=shown_notes(notes, spec.job.prompt).tables))
    extent = "extracts" if not source.text and any(map(is_long, notes.tables)) else "whole"
    name = re.sub(r'["<>\n]', " ", notes.source)
    return PromptFile(name, source.kind, picture, "\n\n".join(filter(None, head)), body, extent)


def _size(texts: Iterable[str]) -> int:
    return sum(len(text.encode(errors="replace")) + 2 for text in texts)


def _pieces(notes: Notes, most_rows: int | None = None) -> Iterator[str]:
    """Short runs that can be read alone: each has its place, and rows have their header."""
    place, run = "", ""
    for passage in notes.passages:
        for text in re.findall(rf"(?s).{{1,{PIECE_BYTES}}}(?:\s|$)|.{{1,{PIECE_BYTES // 3}}}", as_markdown(passage)):
            if run and _size([run, text]) > PIECE_BYTES:
                yield run
                place, run = "", ""
            run += f"[{passage.place}] {text}\n" if passage.place not in ("", place) else f"{text}\n"
            place = passage.place
    yield from filter(None, [run])
    for table in notes.tables:
        for start in range(0, len(table.rows[:most_rows]), PIECE_ROWS):
            rows = slice(start, start + PIECE_ROWS)
            part = {"rows": table.rows[rows], "row_numbers": table.row_numbers[rows]}
            yield as_markdown(FoundTable(header=table.header, title=table.title, place=table.place, **part))


def _searched(spec: WriteSpec, files: list[PromptFile], room: int) -> list[PromptFile]:
    question, kept = spec.job.prompt, set()
    shown = [source.notes if source.text else shown_notes(source.notes, question) for source in spec.sources]
    pieces = [(number, piece) for number, notes in enumerate(shown) for piece in _pieces(notes)]
    for match in search(terms(question), [piece for _, piece in pieces], partial(similarity, spec.job, question)):
        if (size := _size([pieces[match.at][1]]) + len("[…]\n")) <= room:
            room -= size
            kept.add(match.at)
    bodies = [[pieces[at][1] for at in sorted(kept) if pieces[at][0] == number] for number in range(len(files))]
    return [
        replace(file, body="\n[…]\n".join(body), extent="extracts") for file, body in zip(files, bodies, strict=True)
    ]


def _summarised(spec: WriteSpec, host: Host, files: list[PromptFile], room: int) -> list[PromptFile]:
    """The shortest files go first and stay whole if they can, which leaves the most room for the long ones."""
    kept = list(files)
    for done, at in enumerate(sorted(range(len(files)), key=lambda at: len(files[at].body))):
        share = room // (len(files) - done)
        if _size([files[at].body]) > share:
            kept[at] = _digest(spec, host, files[at], spec.sources[at].notes, share)
        room -= _size([kept[at].body])
    return kept


def _digest(spec: WriteSpec, host: Host, file: PromptFile, notes: Notes, share: int) -> PromptFile:
    job, name = spec.job, file.name or "The text"
    if any(len(table.rows) > SHOWN_ROWS for table in notes.tables):
        job.notice(f"{name} has long tables, so the model read their first {SHOWN_ROWS} rows and the sums of all rows.")
    texts, extent = list(_pieces(notes, SHOWN_ROWS)), "extracts"
    for _ in range(MOST_STAGES):
        if _size(texts) <= share:
            break
        parts = list(_packed(texts, room_in(host)))
        if len(parts) > MOST_CALLS:
            raise ProviderError(
                f"{name} would take {len(parts)} calls to summarise, and the limit is {MOST_CALLS}. Ask about one "
                "thing in it, or set `host.context_tokens` if the model's context is larger."
            )
        words = max(DIGEST_WORDS[0], min(share // len(parts) // 10, DIGEST_WORDS[1]))
        texts, extent = [], "summary"
        for number, part in enumerate(parts, 1):
            job.progress(f"Summarising {name}, part {number} of {len(parts)}", (number - 1) / len(parts))
            shown = [replace(file, head="", body=part, extent=f"part {number} of {len(parts)}")]
            texts.append(host.say(writing_prompt("digest", spec=spec, files=shown, words=words)))
        job.notice(f"{name} was too long for the model to read at once, so it was summarised in stages.")
    if _size(texts) > share:
        raise ProviderError(f"{host.name} could not summarise {name} briefly enough. Name a model with more context.")
    return replace(file, body="\n\n".join(texts), extent=extent)


def _packed(texts: list[str], room: int) -> Iterator[str]:
    run, used = list[str](), 0
    for text in texts:
        if run and used + _size([text]) > room:
            yield "\n".join(run)
            run, used = [], 0
        run.append(text)
        used += _size([text])
    yield "\n".join(run)
