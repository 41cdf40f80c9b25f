"""What goes back to the host model for repair, and what is done with a draft that is still wrong."""

import re

from omniio_langgraph.errors import Declined
from omniio_langgraph.media.content import Content
from omniio_langgraph.providers.model.doubts import INVENTED, UNEXPLAINED
from omniio_langgraph.providers.model.grounding import GroundingCheck
from omniio_langgraph.providers.model.model import RepliesRejected
from omniio_langgraph.providers.model.remarks import Remarks
from omniio_langgraph.providers.model.requirements import (
    style_faults,
    unknown_places,
    unmet_requirements,
    workshop_marks,
)
from omniio_langgraph.providers.shared.write_spec import WriteSpec
from omniio_langgraph.text.sentences import listed

Draft = tuple[Content | str, Remarks]

_DOUBT = re.compile(r"\b(?:may|not|only)\b")  # other caveats just say whose description it is


class DraftChecker:
    """Faults are of three weights.

    An invented offer, contact or chart value is never delivered. An unmet requirement, and in a file a figure with no
    basis, is delivered as a shortfall. A fault of style, such as a long title, goes back once and is then the model's
    choice.
    """

    def __init__(self, spec: WriteSpec) -> None:
        self._spec, self._grounding = spec, GroundingCheck(spec)
        self._is_first_draft = True
        self._acceptable: Draft | None = None

    def check(self, draft: Draft) -> list[str]:
        written, remarks = draft
        found = self._grounding.unsupported(written, remarks.workings)
        problems = unmet_requirements(written, self._spec)
        if not problems and not found.invented:
            self._acceptable = draft
        if baseless := found.invented + (found.unexplained if self._is_first_draft else []):
            problems.append(
                f"These are in neither the request nor the files: {'; '.join(baseless)}. Leave each out, or give its "
                "basis in `workings`."
            )
        if self._is_first_draft:
            problems += [*style_faults(written, self._spec), *workshop_marks(written, self._spec)]
        self._is_first_draft = False
        return problems

    def would_stand(self, start: str) -> bool:
        """Whether nothing in the start of an answer could have it sent back."""
        found = self._grounding.unsupported(start)
        return not (found.invented or found.unexplained or unknown_places(start, self._spec))

    def salvage(self, rejected: RepliesRejected, last: Draft | None) -> Draft:
        """The best draft that may be delivered, if there is one."""
        draft = self._acceptable or last
        if not draft:
            raise rejected
        if invented := self._grounding.unsupported(draft[0], draft[1].workings).invented:
            raise Declined(INVENTED.format(listed(invented)))
        for miss in [] if self._acceptable else unmet_requirements(draft[0], self._spec) or rejected.problems:
            self._spec.job.shortfall(f"{miss} The model did not put that right; ask again.")
        return draft

    def report(self, draft: Draft) -> None:
        """Tell the user what they should not take on trust."""
        job, (written, remarks) = self._spec.job, draft
        found = self._grounding.unsupported(written, remarks.workings)
        if found.unexplained:
            tell = job.notice if self._spec.form == "answer" else job.shortfall
            tell(UNEXPLAINED.format(listed(found.unexplained)))
        if found.remembered:
            named = listed(found.remembered) if self._spec.sources else "The figures and dates"
            job.notice(f"{named}: from the model's general knowledge, so check them before you publish.")
        if self._spec.form != "answer":  # an answer says so itself, and a file must not
            for caveat in filter(_DOUBT.search, (one for source in self._spec.sources for one in source.notes.caveats)):
                job.notice(caveat)
        if remarks.lacks:
            job.shortfall(remarks.lacks)
