"""What a request orders."""

from dataclasses import dataclass, field

from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.request import Sentence, Span


@dataclass
class Orders:
    wanted: list[Mention] = field(default_factory=list)
    earlier: list[Mention] = field(default_factory=list)  # of things that exist already
    refused: list[Mention] = field(default_factory=list)
    parts: list[Mention] = field(default_factory=list)  # of what goes into a deliverable
    questions: list[Span] = field(default_factory=list)
    general: list[Span] = field(default_factory=list)  # instructions that concern no one deliverable
    statements: list[Span] = field(default_factory=list)
    sentences: list[tuple[Sentence, list[Mention]]] = field(default_factory=list)  # those that give orders

    def is_next_label(self, mention: Mention) -> bool:
        """ "Music: DJ Sam" is a poster's wording, unless the poster was asked for in that way too."""
        return mention.is_label and bool(self.wanted) and all(want.is_label for want in self.wanted)
