"""The only way into the no-model route. It is imported by its first use, so a run with a working model never loads it.

An executor's workers import this module, so it must not import LangGraph.
"""

from functools import partial

from omniio_langgraph.config import Settings
from omniio_langgraph.execution.job import Job
from omniio_langgraph.execution.provider import EMBEDDED, Provider
from omniio_langgraph.planning.situation import Selection, Situation
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.providers.calling import embedded_version


def select_offline(request: str, situation: Situation) -> Selection:
    from omniio_langgraph.offline.selector.select import select_by_rules

    return select_by_rules(request, situation)


def offline_writer(catalogue: Catalogue, settings: Settings) -> Provider:
    """The embedded provider of `write`. A partial of a module's function can be pickled for a worker."""
    return Provider(partial(_write, catalogue), EMBEDDED, embedded_version(settings.local.embeddings), built_in=True)


def _write(catalogue: Catalogue, job: Job) -> str:
    from omniio_langgraph.offline.write import run

    return run(job, catalogue)
