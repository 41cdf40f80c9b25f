"""From a file's sound to notes, for understand-audio and understand-video."""

from math import log10
from typing import Any

from omniio_langgraph.errors import MediaError, ProviderError, install_hint
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.languages import language_code, language_name
from omniio_langgraph.media.audio.meter import loudness_during
from omniio_langgraph.media.audio.survey import Survey, survey
from omniio_langgraph.media.audio.tracks import tracks_left_out
from omniio_langgraph.media.audio.transcript import Transcript
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage
from omniio_langgraph.providers.perception.senses import Senses
from omniio_langgraph.providers.perception.speech import transcript_of
from omniio_langgraph.providers.shared.recordings import passage_of
from omniio_langgraph.providers.shared.sound_files import SOUND_KIND
from omniio_langgraph.registry.asset import name_of


def hear(job: Job, senses: Senses, recording: Input, start: float = 0, end: float | None = None) -> Notes:
    """Facts, timed passages and caveats on a file's sound, as deep as the job's `detail` asks."""
    path, language = recording.path, language_code(job.params["language"]) if job.params.get("language") else None
    measured, notes, heard = survey(path, start, end, job.progress), Notes(), None
    detail = job.params.get("detail") or "full"
    wanted = detail in ("full", "words") or (detail == "brief" and (senses.has_host or job.params.get("question")))
    for left_out in tracks_left_out(path, name_of(recording.asset)):
        notes.caveats.append(left_out)
        job.notice(left_out)
    if measured.silent:
        heard = Transcript()
    elif not wanted:
        notes.caveats += ["The speech was not transcribed."] if measured.speech else []
    elif senses.ears is None:
        notes.caveats.append(
            f"Nothing was transcribed. That needs a model that hears, or the `local` extra: {install_hint('local')}"
        )
        job.notice(notes.caveats[-1])
    else:
        try:
            heard = transcript_of(senses.ears, path, start, end, language, job.progress)
        except (MediaError, ProviderError) as error:
            notes.caveats.append(f"Nothing was transcribed: {error}")
            job.shortfall(notes.caveats[-1])
        if heard and heard.segments:
            notes.caveats.append(f"Transcribed by {senses.ears.label}, which may mishear names and numbers.")
        if heard and any(said.speaker for said in heard.segments):
            notes.caveats.append("Speakers were told apart by voice or track. Like voices may be confused.")

    notes.facts = _facts(measured, heard) | _levels(measured, heard, start)
    notes.summary = _summary(notes.facts)
    if heard:
        notes.passages = list(map(passage_of, heard.segments))
        notes.passages += [Passage(text=heard.description, kind="answer", place="sound")] if heard.description else []
    if heard and heard.segments and detail == "words":
        _list_words(job, notes)
    return notes


def _list_words(job: Job, notes: Notes) -> None:
    """Only when asked, since a passage's own `words` are kept from whoever reads the notes."""
    rows = [
        [word.text, f"{word.start:.2f}", f"{word.end:.2f}", *filter(None, [said.speaker])]
        for said in notes.passages
        for word in said.words
    ]
    if rows:
        header = ["Word", "Start (s)", "End (s)", "Speaker"][: len(rows[0])]
        notes.tables.append(FoundTable(title="Words", header=header, rows=rows))
    else:
        job.shortfall("The transcriber times only sentences, so there are no times for words.")


def _facts(measured: Survey, heard: Transcript | None) -> dict[str, Any]:
    if measured.silent:
        return {SOUND_KIND: "silence", "speech": "none"}
    speech = bool(heard.segments) if heard else measured.speech
    kinds = [kind for kind, present in (("speech", speech), ("music", measured.music)) if present]
    facts: dict[str, Any] = {SOUND_KIND: " and ".join(kinds) or "other sound"}
    if heard and not speech:
        facts["speech"] = "none"
    if heard and heard.language:
        facts["language"] = language_name(heard.language)
    if speakers := heard and {said.speaker for said in heard.segments} - {""}:
        facts["speakers"] = len(speakers)
    if measured.tempo and (measured.music or not speech):
        facts["tempo"] = f"{measured.tempo:.0f} BPM"
    elif measured.music:
        facts["tempo"] = "no steady beat"
    return facts | {"loudness": f"{measured.lufs:.1f} LUFS", "peak level": f"{20 * log10(measured.peak):.1f} dBFS"}


def _levels(measured: Survey, heard: Transcript | None, start: float) -> dict[str, Any]:
    """What tells whether speech needs cleaning or levelling."""
    said = heard.segments if heard else ()
    levels = {"noise floor": f"{measured.noise:.0f} dBFS"} if measured.noise and (said or measured.speech) else {}
    for speaker in dict.fromkeys(one.speaker for one in said if one.speaker):
        spans = [(one.start - start, one.end - start) for one in said if one.speaker == speaker]
        levels[f"level of {speaker}"] = f"{loudness_during(measured.powers, spans):.1f} LUFS"
    return levels


def _summary(facts: dict[str, Any]) -> str:
    """Such as "speech in English", to end a sentence about the file."""
    kind = facts[SOUND_KIND].replace("other sound", "sound that is neither speech nor music")
    if "language" in facts:
        kind = kind.replace("speech", f"speech in {facts['language']}")
    return f"{kind} at {facts['tempo']}" if "BPM" in facts.get("tempo", "") else str(kind)
