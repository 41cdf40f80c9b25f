"""Whether music is to be sung."""

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.synth.wording import mentions, wanted

_SINGING = "vocal vocals lyrics sung with-singing with-a-singer with-a-choir that-sings sing-a sing-me rapping"


def wants_vocals(job: Job, words: str) -> bool:
    stated = job.params.get("vocals")  # a user's own folder for the skill may lack it
    return bool(mentions(wanted(words), _SINGING) if stated is None else stated)
