"""The words that call for a skill: its words.yaml, read by the rule-based selector."""

from omniio_langgraph.config import Section


class Words(Section):
    pass
