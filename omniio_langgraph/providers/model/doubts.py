"""Figures that a check has flagged. Our own words repeat them, and must not become their source."""

import re
from collections.abc import Iterable, Sequence

from omniio_langgraph.execution.brief import NOTES_FOLLOW
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.providers.model.amounts import DIGITS, ungrouped, values_in
from omniio_langgraph.providers.model.long_tables import shown_notes
from omniio_langgraph.providers.model.table_sums import table_sums
from omniio_langgraph.providers.shared.write_spec import WriteSpec

UNEXPLAINED = "Check {}: from the model, not from your request or files."
INVENTED = (
    "The model kept writing {}, which neither your request nor your files hold. Say what is right, and ask again."
)
_FLAGS = [re.compile(re.escape(note.partition(". ")[0]).replace(r"\{\}", "(.+?)")) for note in (UNEXPLAINED, INVENTED)]
_ARE_RIGHT = r"(?: are| is|['’]s|['’]re) (?:all |both |indeed )?(?:right|correct|accurate)\b(?![^.!]*\?)"
_NAMES_THEM = re.compile(rf"(?i)\b(?:figure|number|price|date)s?{_ARE_RIGHT}|\bI confirm\b")
_AGREES = re.compile(rf"(?i)^\W*(?:yes\W+)?(?:that|those|these|they|it){_ARE_RIGHT}")
_HEDGE = re.compile(r"(?i)\b(?:not|no|none|if|whether|sure|check|ensure|doubt)\b|n['’]t\b")


def flagged_in(notes: Iterable[str]) -> list[str]:
    lists = (found for note in notes for flag in _FLAGS for found in flag.findall(note))
    return [figure for found in lists for figure in re.split(r", | and ", found)]


def confirms(said_since: Sequence[str]) -> bool:
    """Whether the user has said that they are right. A bare "that is right" counts only as the very next message."""
    sentences = (sentence for words in said_since for sentence in re.split(r"(?<=[.!?])\s", words))
    is_named = any(_NAMES_THEM.search(sentence) and not _HEDGE.search(sentence) for sentence in sentences)
    return is_named or any(map(_AGREES.search, said_since[:1]))


def told(spec: WriteSpec) -> str:
    """All that the writer may take a fact from, in lower case."""
    brief = spec.job.brief
    given = [spec.job.prompt, brief.change, spec.headline or "", spec.audience or ""]
    # A draft that a review sent back may be the very text that invented something.
    ours = [(brief.first_draft or brief.draft) if brief.change else ""]
    for role, text in brief.conversation:
        is_ours = role == "ai" or (role == "tool" and flagged_in([text]))
        (ours if is_ours else given).append(text.partition(NOTES_FOLLOW)[0] if is_ours else text)
    for source in spec.sources:
        # A transcript's times in seconds would pass for support of almost any figure.
        untimed = [passage.model_copy(update={"end": None}) for passage in source.notes.passages]
        notes = shown_notes(source.notes.model_copy(update={"passages": untimed}), spec.job.prompt)
        texts = [source.text or as_markdown(notes), source.notes.source]
        texts += [line for table in source.notes.tables for line in table_sums(table)]
        (ours if source.kind == "text" and not source.notes.source else given).extend(texts)
    return "\n".join([*given, _without("\n".join(ours), brief.doubts)]).casefold()


def _without(text: str, doubts: Sequence[str]) -> str:
    if not doubts:
        return text
    values, longest_first = values_in(DIGITS.findall(" ".join(doubts))), sorted(doubts, key=len, reverse=True)
    text = re.sub(rf"(?i)(?<![\w.,])(?:{'|'.join(map(re.escape, longest_first))})(?![.,]?\w)", " ", ungrouped(text))
    return DIGITS.sub(lambda found: " " if values & values_in([found[0]]) else found[0], text)
