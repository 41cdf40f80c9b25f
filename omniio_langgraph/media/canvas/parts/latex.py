"""LaTeX as a small tree, from which both the drawn formula and Word's native equation are made.

No TeX runs, and nothing in the source becomes code, so a formula cannot read a file or loop.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from PIL import ImageColor

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import hex_of

LONGEST = 2000  # characters: a full slide of working
DEEPEST = 20  # typst stops at about this many formulae inside one another
BIG_OPERATORS = frozenset("∑∏∐⋃⋂⋁⋀⨁⨂⨀⨄⨆∫∬∭∮")

_DELIMITED = re.compile(r"(?s)\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\)")
_UNNUMBERED = r"\\(?:begin|end)\{(?:equation|displaymath|gather(?:ed)?)\*?\}|\\(?:nonumber|notag)\b|\\label\{[^{}]*\}"
_ALIGNED = r"\\(begin|end)\{(?:aligned|align|split|eqnarray)\*?\}"
_MACROS = re.compile(r"\\(?:(?:re)?newcommand|(?:re)?newenvironment|def|let|DeclareMathOperator)(?![a-zA-Z])")
_COMBINING = "\u0302\u0302\u0303\u0303\u0304\u0307\u0308\u20d7\u20d6\u20e1\u030c\u0306\u0301\u0300\u030a"
_ACCENTS = dict(zip("^ˆ~˜¯˙¨→←↔ˇ˘´`˚", _COMBINING, strict=True))
_LIMITS = frozenset({"lim", "max", "min", "sup", "inf", "det", "gcd", "lim sup", "lim inf", "argmax", "argmin"})
_CHILDREN = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
_OPENING, _CLOSING = frozenset("([{|‖⟨"), frozenset(")]}|‖⟩")


@dataclass(frozen=True)
class Node:
    """`kind` is one of the branches of `formula.typ`, which says what `text`, `style` and `parts` hold for it."""

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()
    style: str = ""


NOTHING = Node("row")


@lru_cache(maxsize=256)
def parse(latex: str) -> Node:
    source = _prepared(latex)
    try:
        tree = _row(convert_to_element(source, display="block"), 0)
    except MediaError as error:
        raise MediaError(f"The formula {_quoted(latex)} {error}") from None
    except Exception as error:  # latex2mathml's errors share no base, and say what is wrong only in their names
        cause = re.sub(r"(?<!^)(?=[A-Z])", " ", type(error).__name__.removesuffix("Error")).lower()
        cause = cause if type(error).__module__.startswith("latex2mathml") else "incomplete"
        raise MediaError(f"The formula {_quoted(latex)} is not valid LaTeX ({cause}). Check each argument.") from error
    if tree == NOTHING:
        raise MediaError("<x-math> is empty. Write LaTeX inside it, such as \\frac{a}{b}.")
    return tree


def _quoted(latex: str) -> str:
    return f"“{latex.strip()[:60]}”"


def _prepared(latex: str) -> str:
    source = latex.strip()
    if len(source) > LONGEST:
        raise MediaError(f"The formula {_quoted(latex)} is over {LONGEST:,} characters long. Divide it.")
    if macro := _MACROS.search(source):
        raise MediaError(f"The formula {_quoted(latex)} uses {macro[0]}. Write it out, with no macros.")
    if wrapped := _DELIMITED.fullmatch(source):
        source = wrapped[wrapped.lastindex or 0]
    bare = re.sub(r"\\.", "", source)
    if bare.count("{") != bare.count("}"):
        raise MediaError(f"The formula {_quoted(latex)} has a brace with no partner. Balance its {{ and }}.")
    source = re.sub(r"(?<!\\)%", r"\\%", source)  # as a comment, it would silently drop the rest of the line
    source = re.sub(_ALIGNED, r"\\\1{align*}", re.sub(_UNNUMBERED, "", source))
    return re.sub(r"(?<=\d)(?:,|\{,\})(?=\d{3}(?!\d))", r"\\text{,}", source).strip() or "{}"


def _row(elements: Iterable[Element], depth: int) -> Node:
    parts: list[Node] = []
    for node in (_node(element, depth) for element in elements):
        if parts and parts[-1].text == "⧸" and node.kind == "symbol":  # \not
            parts[-1] = {"=": Node("symbol", "≠"), "∈": Node("symbol", "∉")}.get(node.text, Node("cancel", "", (node,)))
        elif node.text in _CLOSING and len(parts) > 1 and parts[-2].text in _OPENING and _is_tall(parts[-1]):
            parts[-2:] = [Node("fence", parts[-2].text, (parts[-1],), node.text)]  # a matrix or a binomial
        elif node != NOTHING:
            parts.append(node)
    if any(part.kind == "break" for part in parts):
        lines: list[list[Node]] = [[]]
        for part in parts:
            lines.append([]) if part.kind == "break" else lines[-1].append(part)
        return Node("lines", parts=tuple(Node("row", parts=(Node("row", parts=tuple(x)),)) for x in lines if x))
    return parts[0] if len(parts) == 1 else Node("row", parts=tuple(parts))


def _is_tall(node: Node) -> bool:
    return node.kind in ("table", "stack")


def _node(element: Element, depth: int) -> Node:
    tag, children = element.tag, list(element)
    if depth > DEEPEST:
        raise MediaError("is nested too deeply. Name some of its parts, and give them separately.")
    if len(children) != _CHILDREN.get(tag, len(children)):
        raise MediaError("has a command that lacks an argument. Give each in braces, as in \\frac{a}{b}.")
    if tag in ("mi", "mn", "mo", "mtext"):
        return _token(element)
    if tag == "mspace":
        width = re.fullmatch(r"(-?\d{0,2}\.?\d+)em", element.get("width", "0em"))
        return Node("break") if element.get("linebreak") else Node("space", width[1] if width else "0.3")
    if tag == "mtable":
        rows = tuple(Node("row", parts=tuple(_row(cell, depth + 1) for cell in row)) for row in children)
        sides = {cell.get("columnalign", "center") for cell in element.iter("mtd")}
        kind = "lines" if element.get("displaystyle") == "true" else "table"
        return Node(kind, parts=rows, style=sides.pop() if len(sides) == 1 else "center")
    if tag in _CHILDREN:
        parts = tuple(_node(child, depth + 1) for child in children)
        if tag == "mfrac":
            return Node("stack" if element.get("linethickness") == "0" else "fraction", parts=parts)
        return Node("root", parts=parts) if tag == "mroot" else _scripts(tag, parts)
    if children and children[0].get("form") == "prefix" and children[0].get("fence") == "true":
        closed = len(children) > 1 and children[-1].get("form") == "postfix"
        body = _row(children[1 : -1 if closed else None], depth + 1)
        return Node("fence", _text(children[0]), (body,), _text(children[-1]) if closed else "")
    return _wrapped(element, _row(children, depth + (tag != "mrow" or len(children) > 1)))


def _wrapped(element: Element, body: Node) -> Node:
    if element.tag == "msqrt":
        return Node("root", parts=(body, NOTHING))
    if element.tag == "menclose":
        return Node("cancel" if "strike" in element.get("notation", "") else "box", parts=(body,))
    if element.tag == "mphantom":
        return Node("phantom", parts=(body,))
    if colour := element.get("mathcolor"):
        try:
            return Node("colour", hex_of(ImageColor.getrgb(colour)[:3]), (body,))
        except ValueError:
            raise MediaError(f"uses the colour {colour!r}, which is unknown. Give a CSS colour's name.") from None
    return Node("display", parts=(body,)) if element.get("displaystyle") == "true" else body


def _text(element: Element) -> str:
    text = re.sub(r"&#x([0-9A-Fa-f]{1,5});", lambda code: chr(int(code[1], 16)), element.text or "")
    return re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", "", text)


def _token(element: Element) -> Node:
    text, style = _text(element), element.get("mathvariant", "")
    if element.tag == "mtext":
        return Node("text", re.sub(r"\\([%&$#_{}])", r"\1", text), style=style)
    if re.match(r"\\[a-zA-Z]", text):
        raise MediaError(
            f"uses {text}, which is not a known command. Use standard LaTeX and amsmath, with no packages."
        )
    if text == "&" and element.text == "&":
        raise MediaError("has an & outside a matrix. Put its lines in \\begin{aligned} … \\end{aligned}, or write \\&.")
    if len(text) > 1:
        name = " ".join(text.split())
        return Node("text", text, style=style) if element.tag == "mn" else Node("function", name)
    # An escaped plain letter is how the converter writes \mathrm{d}. Greek capitals are upright in TeX.
    upright = text.isalpha() and (
        (text.isascii() and text != element.text) or element.tag == "mo" or "Α" <= text <= "Ω"
    )
    return Node("symbol", text.replace("*", "∗"), style=style or "normal" * upright) if text else NOTHING


def _scripts(tag: str, parts: tuple[Node, ...]) -> Node:
    base, mark = parts[:2]
    if tag in ("mover", "munder") and mark.kind == "symbol":
        if mark.text in "―⏞⏟":
            return Node("bar" if mark.text == "―" else "brace", "top" if tag == "mover" else "bottom", (base,))
        if tag == "mover" and mark.text in _ACCENTS:
            return Node("accent", _ACCENTS[mark.text], (base,))
    below, above = {"msup": (NOTHING, mark), "mover": (NOTHING, mark)}.get(tag, (*parts[1:], NOTHING)[:2])
    stacked = tag.startswith(("munder", "mover")) or base.kind == "brace"
    movable = base.text in _LIMITS if base.kind == "function" else base.text in BIG_OPERATORS - set("∫∬∭∮")
    node = Node("scripts", parts=(base, below, above))
    return replace(node, style="movable" if movable else "stacked" if stacked else "")
