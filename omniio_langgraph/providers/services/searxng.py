"""A SearXNG instance: search with no key."""

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.providers.services.adapter import Adapter
from omniio_langgraph.providers.services.transport import Declined
from omniio_langgraph.providers.web.hits import Hit, hits_in


class Searxng(Adapter):
    def search(self, query: str) -> list[Hit]:
        sites = " OR ".join(f"site:{site}" for site in self.job.params.get("sites") or [])
        request = {"q": f"{query} {sites}".strip(), "format": "json", "time_range": self.job.params.get("within")}
        try:
            reply = self.json(self.ask("GET", "search", params=self.with_arguments(request)))
        except Declined as error:
            if error.status != 403:
                raise
            advice = "Add `json` to search.formats in its settings.yml."
            raise ProviderError(
                f"{self.name} does not allow JSON answers, which are off by default. {advice}"
            ) from None
        hits = hits_in(reply.get("results"))
        if not hits and (silent := reply.get("unresponsive_engines")):
            names = ", ".join(str(engine[0] if isinstance(engine, list) else engine) for engine in silent)
            raise ProviderError(f"The engines behind {self.name} did not answer ({names}). Try again later.")
        return hits
