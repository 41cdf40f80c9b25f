"""A recording's words with their times, as both writers give them."""

import re

from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.office.markdown_text import escape
from omniio_langgraph.providers.shared.write_spec import WriteSpec

# Whole words, not `terms`, which drops the "not", "after" and "who" that make it another request.
_TRANSCRIPT = {"transcribe", "transcribed", "transcript", "transcripts", "transcription"}
_ASKS_NO_MORE = frozenset(
    re.findall(
        r"\w+",
        """a an the this these it them both of for from with me my i you can could would please thanks give get make
        write need want full whole complete timestamps attached audio video recording recordings clip clips file files
        voice memo note message voicemail podcast interview meeting call talk lecture speech""",
    )
)


def transcript(notes: Notes) -> str:
    return "\n".join(f"- {one.place} {escape(one.attributed, ' ')}" for one in notes.passages if one.kind == "speech")


def transcript_alone(spec: WriteSpec) -> str:
    """The transcripts, if they are all that was asked for and every source has one."""
    notes, request = [source.notes for source in spec.sources], spec.job.prompt
    if notes and all(one.source and one.source in request for one in notes):
        request = re.sub("|".join(re.escape(one.source) for one in notes), " ", request)
    asked, texts = set(re.findall(r"\w+", request.casefold())) - _ASKS_NO_MORE, list(map(transcript, notes))
    if not (asked and asked <= _TRANSCRIPT and texts and all(texts)):
        return ""
    if len(texts) == 1:
        return texts[0]
    return "\n\n".join(f"**{escape(one.source, ' ')}**\n\n{text}" for one, text in zip(notes, texts, strict=True))
