"""What goes back to the host model for repair, and what is done with a draft that is still wrong."""

from collections.abc import Callable
from typing import TypeVar, cast

from omniio_langgraph.media.content import Content
from omniio_langgraph.providers.model.grounding import GroundingCheck
from omniio_langgraph.providers.model.model import RepliesRejected
from omniio_langgraph.providers.model.requirements import style_faults, unmet_requirements, with_headline
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.sentences import listed

W = TypeVar("W", bound=Content | str)

NAMED_DOUBTS = 8  # more would bury the reply under its own notice


class DraftChecker:
    """Faults are of three weights.

    An invention is never delivered. An unmet requirement is delivered as a shortfall. A doubt, such as a figure that
    may have been worked out, and a fault of style, such as a long title, go back once and are then the model's choice.
    """

    def __init__(self, spec: WriteSpec) -> None:
        self._spec, self._grounding = spec, GroundingCheck(spec)
        self._is_first_draft = True
        self._acceptable: Content | str | None = None

    def check(self, written: Content | str) -> list[str]:
        invented, doubted = self._grounding.unsupported(written)
        problems = [f"“{span}” is in neither the request nor the files. Leave it out." for span in invented]
        problems += unmet_requirements(written, self._spec)
        if not problems:
            self._acceptable = written
        if self._is_first_draft:
            problems += style_faults(written, self._spec)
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
            if not written or self._grounding.unsupported(written)[0]:
                raise
            written = cast(W, with_headline(written, self._spec)) if isinstance(written, Content) else written
            for miss in [] if self._acceptable else unmet_requirements(written, self._spec) or rejected.problems:
                self._spec.job.shortfall(f"{miss} The model did not put that right; ask again, or name another.")
        if doubted := self._grounding.unsupported(written)[1][:NAMED_DOUBTS]:
            self._spec.job.notice(f"Check {listed(doubted)}: from the model, not from your request or files.")
        return written
