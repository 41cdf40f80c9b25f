"""How near in meaning some texts are to a question, by the local embedding model."""

from collections.abc import Sequence

from omniio_langgraph.errors import MediaError, install_hint
from omniio_langgraph.execution.job import Job

BATCH = 100  # texts between two chances to cancel


def similarity(job: Job, question: str, texts: Sequence[str]) -> list[float]:
    """Each text's cosine with the question. Without the model all are 0, and the job says so."""
    from omniio_langgraph.media.local_models.embeddings import can_embed, embed

    if not can_embed():
        job.notice(f"The notes were searched by keyword only. To search by meaning too: {install_hint('local')}")
        return [0] * len(texts)
    model, cosines = job.settings.local.embeddings, list[float]()
    try:
        asked = embed([question], model)[0]
        for start in range(0, len(texts), BATCH):
            job.progress("Searching the notes", start / len(texts))
            cosines += (embed(texts[start : start + BATCH], model) @ asked).tolist()
    except MediaError as error:
        job.notice(f"The notes were searched by keyword only. {error}")
        return [0] * len(texts)
    return cosines
