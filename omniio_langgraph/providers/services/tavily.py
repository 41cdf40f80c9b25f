"""Tavily's search."""

from omniio_langgraph.providers.services.adapter import Adapter
from omniio_langgraph.providers.web.hits import Hit, hits_in


class Tavily(Adapter):
    def search(self, query: str) -> list[Hit]:
        params = self.job.params
        request = {
            "query": query[: self.endpoint.max_characters],
            "max_results": params.get("max_results"),
            "time_range": params.get("within"),
            "include_domains": params.get("sites") or None,
        }
        return hits_in(self.json(self.submit("search", json=self.with_arguments(request))).get("results"))
