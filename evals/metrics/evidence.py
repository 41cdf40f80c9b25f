"""All that the scores need to know of one response, as plain data."""

import re

from pydantic import BaseModel

from evals.tags import TAG, captioned

LONGEST_CAPTION = 6000  # characters, as UniM allows for code
_DECLINES = re.compile(
    r"(?i)[^.!?]{0,120}\bI(?: can(?:not|['’]t)| (?:do not|don['’]t) have (?:the ability|access)"
    r"|(?: am|['’]m) (?:unable|not able))\b"
)


class FileEvidence(BaseModel):
    """What opening a delivered file showed."""

    fault: str = ""  # why it does not count: missing, undecodable, blank, or a copy
    measured: str = ""  # "png file, 1080x1350 pixels, ratio 4:5"
    words: str = ""  # read, heard or seen in it
    quality: float | None = None  # from its signal; a judge rates documents and code

    @property
    def caption(self) -> str:
        return f"unusable, {self.fault}" if self.fault else f"{self.measured}. {self.words}"[:LONGEST_CAPTION].strip()


class Evidence(BaseModel):
    request: str = ""
    reference: str
    reference_captions: dict[str, str] = {}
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
        return TAG.sub(
            lambda tag: captioned(tag[0], self.reference_captions) if tag[1] in self.reference_captions else tag[0],
            self.reference,
        )
