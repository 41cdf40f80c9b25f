"""What goes back to the host model for repair, and what is done with a draft that is still wrong."""

from collections.abc import Callable
from typing import TypeVar, cast

from omniio_langgraph.media.content import Content
from omniio_langgraph.providers.commission import Commission
from omniio_langgraph.providers.extractive.sentences import listed
from omniio_langgraph.providers.host.demands import blemishes, misses, with_headline
from omniio_langgraph.providers.host.grounding import Grounds
from omniio_langgraph.providers.host.model import RepliesRejected

W = TypeVar("W", bound=Content | str)

NAMED_DOUBTS = 8  # more would bury the reply under its own notice


class Editor:
    """Faults are of three weights.

    An invention is never delivered. A miss of what was asked for is delivered as a shortfall. A doubt, such as a figure
    that may have been worked out, and a blemish, such as a long title, go back once and are then the model's choice.
    """

    def __init__(self, order: Commission) -> None:
        self._order, self._grounds = order, Grounds(order)
        self._is_first_draft = True
        self._acceptable: Content | str | None = None

    def check(self, written: Content | str) -> list[str]:
        invented, doubted = self._grounds.unsupported(written)
        problems = [f"“{span}” is in neither the request nor the files. Leave it out." for span in invented]
        problems += misses(written, self._order)
        if not problems:
            self._acceptable = written
        if self._is_first_draft:
            problems += blemishes(written, self._order)
        if self._is_first_draft and doubted:
            problems.append(
                f"These are in neither the request nor the files: {'; '.join(doubted)}. Keep one only if you worked it "
                "out from them and have checked the sum, or if it is settled general knowledge."
            )
        self._is_first_draft = False
        return problems

    def accept(self, draft: Callable[[], W]) -> W:
        try:
            written = draft()
        except RepliesRejected as rejected:
            written = cast(W, self._acceptable or rejected.draft)
            if not written or self._grounds.unsupported(written)[0]:
                raise
            written = cast(W, with_headline(written, self._order)) if isinstance(written, Content) else written
            for miss in [] if self._acceptable else misses(written, self._order) or rejected.problems:
                self._order.job.shortfall(f"{miss} The model did not put that right; ask again, or name another.")
        if doubted := self._grounds.unsupported(written)[1][:NAMED_DOUBTS]:
            self._order.job.notice(f"Check {listed(doubted)}: from the model, not from your request or files.")
        return written
