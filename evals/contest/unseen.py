"""What pictures do not show of a file: its speech and levels, its tracked changes, its notes and its plain text."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from lxml import etree
from pptx import Presentation

from evals.metrics.office import document_text
from omniio_langgraph.config import Settings
from omniio_langgraph.media.audio.io import Samples, read_audio, track_of
from omniio_langgraph.media.audio.mixing import loudness
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.audio.whisper_model import load_whisper

_RATE = 16_000  # that Whisper takes
_PAUSE = 25  # decibels under the loud parts
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORDED = ("pdf", "docx", "pptx", "xlsx")


def unseen_in(path: Path, kind: str, format: str, *, with_words: bool) -> list[str]:
    """`with_words` adds a document's whole text, by which a judge checks the work against its sources."""
    if kind in ("audio", "video"):
        return _heard(path, track.channels) if (track := track_of(path)) else ["It has no sound."]
    readers = {"docx": _revisions, "pptx": _slides, "xlsx": _formulas}
    found = list(readers[format](path)) if format in readers else []
    if format in _WORDED:
        return [*found, f"Its text:\n{document_text(path)[0]}"] if with_words else found
    if kind in ("text", "code", "document") and format != "html" and b"\0" not in (data := path.read_bytes()):
        return [f"Its text:\n{data.decode(errors='replace')}"]
    return []


def _heard(path: Path, channels: int) -> list[str]:
    sound = read_audio(path, channels=min(channels, 2))
    speech = read_audio(path, _RATE, 1)[:, 0]
    if len(speech) < _RATE // 2 or not speech.any():
        return ["It is silent, or shorter than half a second."]
    segments, _ = load_whisper(Settings().local.hearing).transcribe(
        speech, vad_filter=True, temperature=0, condition_on_previous_text=False
    )
    said = "\n".join(f"[{clock(segment.start)}] {segment.text.strip()}" for segment in segments)
    levels = f"Sound: {loudness(sound):.1f} LUFS, peak {_decibels(np.abs(sound).max()):.1f} dBFS, {_quiet(speech)}."
    return [levels, f"Speech, as a small model heard it:\n{said}" if said else "No speech was heard."]


def _quiet(sound: Samples) -> str:
    tenths = sound[: len(sound) // (_RATE // 10) * (_RATE // 10)].reshape(-1, _RATE // 10)
    levels = np.array([_decibels(level) for level in np.sqrt(np.mean(tenths**2, axis=1))])
    loud = np.flatnonzero(np.r_[True, levels > np.percentile(levels, 95) - _PAUSE, True])
    return f"its quiet parts {np.percentile(levels, 5):.0f} dBFS, longest pause {(np.diff(loud).max() - 1) / 10:.1f} s"


def _decibels(amplitude: float) -> float:
    return float(20 * np.log10(max(amplitude, 1e-5)))


def _revisions(path: Path) -> Iterator[str]:
    with zipfile.ZipFile(path) as package:
        parser, names = etree.XMLParser(resolve_entities=False), ("word/document.xml", "word/comments.xml")
        parts = [etree.fromstring(package.read(name), parser) for name in names if name in package.namelist()]
    paragraphs = ("".join(map(_marked, one.iter(f"{_WORD}t", f"{_WORD}delText"))) for one in parts[0].iter(f"{_WORD}p"))
    if changed := [re.sub(r"\+\]\[\+|-\]\[-", "", text) for text in paragraphs if "[+" in text or "[-" in text]:
        yield "Paragraphs with tracked changes, as [-deleted-] and [+inserted+]:\n" + "\n".join(changed)
    comments = (one for part in parts[1:] for one in part.iter(f"{_WORD}comment"))
    if texts := ["".join(comment.itertext(f"{_WORD}t")) for comment in comments]:
        yield "Comments:\n" + "\n".join(texts)


def _marked(text: etree._Element) -> str:
    around = {parent.tag.removeprefix(_WORD) for parent in text.iterancestors()}
    sign = "-" if around & {"del", "moveFrom"} else "+" if around & {"ins", "moveTo"} else ""
    return f"[{sign}{text.text or ''}{sign}]" if sign else text.text or ""


def _slides(path: Path) -> Iterator[str]:
    slides = list(Presentation(str(path)).slides)
    charts, tables, pictures = (
        sum(len(slide.element.xpath(f".//{tag}")) for slide in slides) for tag in ("c:chart", "a:tbl", "p:pic")
    )
    yield f"Editable charts: {charts}. Editable tables: {tables}. Pictures: {pictures}."
    frames = {at: one.notes_slide.notes_text_frame for at, one in enumerate(slides, 1) if one.has_notes_slide}
    if notes := [f"{at}. {frame.text}" for at, frame in frames.items() if frame is not None and frame.text.strip()]:
        yield "Speaker's notes:\n" + "\n".join(notes)


def _formulas(path: Path) -> Iterator[str]:
    with zipfile.ZipFile(path) as package:
        sheets = (package.read(name) for name in package.namelist() if name.startswith("xl/worksheets/"))
        count = sum(len(re.findall(rb"<(?:\w+:)?f[ >]", sheet)) for sheet in sheets)
    yield f"Cells with formulas: {count}."
