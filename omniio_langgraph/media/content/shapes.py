"""A 3D model described as parts."""

from typing import Literal

from omniio_langgraph.media.content.base import Content


class Part(Content):
    shape: Literal["box", "sphere", "cylinder", "cone", "torus", "lathe"]


class Shapes(Content):
    title: str = ""
    parts: list[Part]
