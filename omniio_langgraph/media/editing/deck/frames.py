"""Where shapes lie on a slide, in EMU."""

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.editor import Image
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.xml import Element, child, every, first

Frame = tuple[int, int, int, int]  # left, top, width, height
MIDDLE = [0.2, 0.25, 0.8, 0.9]  # for a picture that was given no box
_USUAL_SIZE = {"cx": 9144000, "cy": 6858000}


def slide_size(package: Package) -> list[int]:
    return [int(first(package.xml(package.main), f"p:sldSz/@{side}") or usual) for side, usual in _USUAL_SIZE.items()]


def frame_of(package: Package, shape: Element) -> Frame | None:
    """Its own, or that of the layout's placeholder which it fills."""
    shapes = [shape]
    if (role := first(shape, "*/p:nvPr/p:ph")) is not None:
        for layout in package.related(package.part_of(shape), "slideLayout"):
            path = "//p:spTree/*[*/p:nvPr/p:ph[@idx=$key or (not(@idx) and $key='0')]]"
            shapes += every(package.xml(layout), path, key=role.get("idx", "0"))
            for master in package.related(layout, "slideMaster"):
                shapes += every(package.xml(master), "//p:sp[*/p:nvPr/p:ph/@type=$key]", key=role.get("type", "body"))
    for one in shapes:
        if len(found := every(one, "(p:spPr/a:xfrm | p:xfrm)/*[self::a:off or self::a:ext]")) == 2:
            return int(found[0].get("x")), int(found[0].get("y")), int(found[1].get("cx")), int(found[1].get("cy"))
    return None


def frame_from(package: Package, box: list[float]) -> Frame:
    if len(box) != 4 or not (0 <= box[0] < box[2] <= 1 and 0 <= box[1] < box[3] <= 1):
        raise MediaError("`box` must be left, top, right and bottom, as shares of the slide from 0 to 1.")
    width, height = slide_size(package)
    left, top, right, bottom = (round(share * side) for share, side in zip(box, [width, height] * 2, strict=True))
    return left, top, right - left, bottom - top


def fitted(image: Image, frame: Frame) -> Frame:
    """As large as it fits, in the middle."""
    width, height = image.within(frame[2], frame[3])
    return frame[0] + (frame[2] - width) // 2, frame[1] + (frame[3] - height) // 2, width, height


def move(shape: Element, frame: Frame) -> None:
    place = child(first(shape, "p:spPr"), "a:xfrm")
    child(place, "a:off").attrib.update({"x": str(frame[0]), "y": str(frame[1])})
    child(place, "a:ext", after="off").attrib.update({"cx": str(frame[2]), "cy": str(frame[3])})
