"""Where something is laid over a picture, a page or a video."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

Place = Literal["top-left", "top", "top-right", "left", "middle", "right", "bottom-left", "bottom", "bottom-right"]
_MIDDLE = ("middle", "centre", "center")


def _respelt(given: Any) -> Any:
    """Such as "Top left", "centre" or "bottom center"."""
    if not isinstance(given, str) or not (words := given.lower().replace("-", " ").replace("_", " ").split()):
        return given
    return "-".join(word for word in words if word not in _MIDDLE) or "middle"


ANY_SPELLING = BeforeValidator(_respelt)
Position = Annotated[Place, ANY_SPELLING]
