"""What a request wants said, sorted into a title, points, details and steps."""

from dataclasses import dataclass, field

from omniio_langgraph.media.content.copy import Detail
from omniio_langgraph.text.sentences import terms


@dataclass
class Brief:
    title: str = ""
    title_is_given: bool = False  # in so many words, so it is kept exactly
    label: str = ""  # "lost cat", from "a lost cat poster": a title of last resort
    subject: str = ""  # "locket", when the title is the locket's name
    about: str = ""  # what the files are expected to speak of
    is_new: bool = False
    subhead: str = ""
    action: str = ""
    link: str = ""
    quoted: list[str] = field(default_factory=list)  # further exact wording
    points: list[str] = field(default_factory=list)
    details: list[Detail] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)  # a typed, unnumbered list; these are among the points too
    statements: list[str] = field(default_factory=list)  # whole sentences, as typed
    paragraphs: list[list[str]] = field(default_factory=list)  # those sentences and the quoted ones, as laid out

    def assign(self, role: str, wording: str) -> None:
        """Puts exact wording in its role, or among the further wording if that is taken."""
        if wording == self.title:
            return
        if role == "title" and not self.title_is_given:
            self.title, self.title_is_given = wording, True
        elif role in ("subhead", "action") and not getattr(self, role):
            setattr(self, role, wording)
        else:
            self.quoted.append(wording)
            self.paragraphs[-1].append(wording)

    def unsaid(self, *texts: str) -> list[str]:
        """The wording and facts that these texts do not hold."""
        said = set(terms(" ".join(texts)))
        parts = {one: one for one in [self.subhead, *self.quoted, *self.points, *self.steps, self.action, self.link]}
        parts |= {f"{detail.label}: {detail.value}": detail.value for detail in self.details}
        return [text for text, words in parts.items() if not said.issuperset(terms(words))]
