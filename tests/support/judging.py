"""A judge for the evals, and something for it to look at."""

import json
import re

from langchain_core.messages import AIMessage

from evals.dataset.media.pictures import bars
from tests.support.models import ScriptedModel


def judge_model(rating=5, *, sees=True, name="judge-1", **particular):
    """Gives `rating` for every key that it is asked for, but those in `particular`."""

    def reply(messages):
        ratings = {key: particular.get(key, rating) for key in re.findall(r'"(\w+)": n', messages[-1].text)}
        return AIMessage(json.dumps(ratings), response_metadata={"model_name": name})

    return ScriptedModel(replies=[reply], profile={"image_inputs": sees})


def pictures_in(messages):
    return [block["base64"] for block in messages[-1].content_blocks if block["type"] == "image"]


def five_bars(path):
    bars({"bars": {"title": "Rain", "values": {"Mon": 3, "Tue": 5, "Wed": 4, "Thu": 8, "Fri": 6}}}, path, None)
    return path
