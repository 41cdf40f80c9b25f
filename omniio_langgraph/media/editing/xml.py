"""Office XML by its usual prefixes."""

from copy import deepcopy
from pathlib import Path
from typing import Any, TypeAlias

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from lxml import etree

Element: TypeAlias = Any  # lxml has no types

OOXML = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "a": f"{OOXML}/drawingml/2006/main",
    "c": f"{OOXML}/drawingml/2006/chart",
    "mc": f"{OOXML}/markup-compatibility/2006",
    "p": f"{OOXML}/presentationml/2006/main",
    "p14": "http://schemas.microsoft.com/office/powerpoint/2010/main",
    "pic": f"{OOXML}/drawingml/2006/picture",
    "r": f"{OOXML}/officeDocument/2006/relationships",
    "w": f"{OOXML}/wordprocessingml/2006/main",
    "wp": f"{OOXML}/drawingml/2006/wordprocessingDrawing",
    "x": f"{OOXML}/spreadsheetml/2006/main",
    "xdr": f"{OOXML}/drawingml/2006/spreadsheetDrawing",
    "xm": "http://schemas.microsoft.com/office/excel/2006/main",
    "xml": "http://www.w3.org/XML/1998/namespace",
}
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


def tag(name: str) -> str:
    """`w:p` as lxml spells it."""
    prefix, _, rest = name.rpartition(":")
    return f"{{{NAMESPACES[prefix]}}}{rest}" if prefix else rest


def local(node: Element) -> str:
    """A tag without its namespace. A comment has none."""
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def every(node: Element, path: str, **values: Any) -> list[Any]:
    return list(etree._Element.xpath(node, path, namespaces=NAMESPACES, **values))


def first(node: Element, path: str, **values: Any) -> Any:
    return next(iter(every(node, path, **values)), None)


def new(name: str, attributes: dict[str, Any] | None = None, parent: Element = None) -> Element:
    prefix = name.partition(":")[0]
    given = {tag(key): str(value) for key, value in (attributes or {}).items()}
    if parent is not None:
        return etree.SubElement(parent, tag(name), given)
    return etree.Element(tag(name), given, nsmap={prefix: NAMESPACES[prefix]})


def child(parent: Element, name: str, after: str = "") -> Element:
    """That child, made if it is missing. `after` names the children that the schema puts before it."""
    if (found := parent.find(tag(name))) is None:
        earlier = [at for at, one in enumerate(parent) if local(one) in after.split()]
        parent.insert(max(earlier, default=-1) + 1, found := new(name))
    return found


def remove(*nodes: Element) -> None:
    for node in nodes:
        if node.getparent() is not None:
            node.getparent().remove(node)


def shell(node: Element, *kept: str) -> Element:
    """A copy with no attributes, and only the children of these names."""
    copy = node.makeelement(node.tag)
    copy.extend(deepcopy(one) for one in node if local(one) in kept)
    return copy


def parse(data: bytes, *, compact: bool = False) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_blank_text=compact))


def serialised(root: Element) -> bytes:
    return bytes(etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True))


def fragment(name: str, /, **values: Any) -> Element:
    """One of the macros in `templates/fragments.xml`."""
    text = getattr(_TEMPLATES.get_template("fragments.xml", globals={"ns": NAMESPACES}).module, name)(**values)
    return parse(text.strip().encode(), compact=True)
