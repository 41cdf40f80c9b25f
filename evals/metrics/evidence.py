"""All that the scores need to know of one response, as plain data."""

import re
from pathlib import Path

from pydantic import BaseModel

from evals.tags import TAG, captioned

LONGEST_CAPTION = 6000  # characters, as UniM allows for code
_BESIDE_PICTURES = 1500
_DECLINES = re.compile(
    r"(?i)[^.!?]{0,120}\bI(?: can(?:not|['’]t)| (?:do not|don['’]t) have (?:the ability|access)"
    r"|(?: am|['’]m) (?:unable|not able))\b"
)


class FileEvidence(BaseModel):
    """What opening a delivered file showed."""

    fault: str = ""  # why it does not count: missing, undecodable, blank, or a copy
    measured: str = ""  # "png file, 1080x1350 pixels, ratio 4:5"
    text: str = ""  # that the file holds, or that a page shows
    lettering: str = ""  # read from its pixels
    speech: str = ""
    sound: str = ""  # "kind: music, tempo: 90 BPM, loudness: -16.0 LUFS"
    quality: float | None = None  # from its signal; documents and code have none
    # The rest is for a judge alone, so that no other score depends on there being one.
    pictures: list[str] = []  # the hash of each preview, if the judge sees
    looks: str = ""  # a small model's caption, if it does not
    path: Path | None = None
    digest: str = ""

    @property
    def words(self) -> str:
        return "\n".join(filter(None, (self.text, self.lettering, self.speech)))

    @property
    def caption(self) -> str:
        """Beside its previews, a file needs none of what was guessed from its pixels, and less of its text."""
        if self.fault:
            return f"unusable, {self.fault}"
        longest = _BESIDE_PICTURES if self.pictures else LONGEST_CAPTION
        parts = {
            "": ", ".join(filter(None, (self.measured, self.sound, "pictured below" if self.pictures else ""))),
            "Looks like: ": self.looks,
            "Lettering: ": "" if self.pictures else self.lettering[:longest],
            "Transcript: ": _shortened(self.speech, LONGEST_CAPTION),
            "Text: ": _shortened(self.text, longest),
        }
        return ". ".join(label + part for label, part in parts.items() if part)


class Evidence(BaseModel):
    request: str = ""
    reference: str
    reference_captions: dict[str, str] = {}
    reference_files: dict[str, FileEvidence] = {}  # UniM's references have files, and ours have captions
    facts: list[str] = []
    asides: list[str] = []
    supported: bool = True
    content: str
    files: dict[str, FileEvidence] = {}
    problems: list[str] = []  # what the agent says that it could not do

    @property
    def verified(self) -> dict[str, FileEvidence]:
        """The sound files that the reply places, each once."""
        placed = (name for name, _ in TAG.findall(self.content))
        return {name: self.files[name] for name in placed if name in self.files and not self.files[name].fault}

    @property
    def words(self) -> str:
        return TAG.sub(" ", self.content).strip()

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.verified)

    @property
    def is_refusal(self) -> bool:
        """It has no sound file, and it reports a problem or declines in its first sentence."""
        return not self.verified and bool(self.problems or _DECLINES.match(self.words))

    @property
    def captioned(self) -> str:
        return captioned(self.content, {name: file.caption for name, file in self.files.items()})

    @property
    def captioned_reference(self) -> str:
        captions = self.reference_captions | {tag: file.caption for tag, file in self.reference_files.items()}
        return TAG.sub(lambda tag: captioned(tag[0], captions) if tag[1] in captions else tag[0], self.reference)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]} [the file goes on]"
