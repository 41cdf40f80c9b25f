"""A formula's tree as Office Math, which Word shows and edits as an equation of its own."""

from collections.abc import Sequence
from xml.sax.saxutils import escape, quoteattr

from omniio_langgraph.media.canvas.parts.latex import BIG_OPERATORS, NOTHING, Node

_NAMESPACES = (
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)
_SCRIPTS = ("double-struck", "script", "fraktur", "sans-serif", "monospace")
_ENDS_AN_OPERAND = frozenset("=≠<>≤≥≈≡∼→⇒⇔+−±,")


def omml_of(tree: Node) -> str:
    return f"<m:oMath {_NAMESPACES}>{_xml(tree, '')}</m:oMath>"


def _element(name: str, *arguments: tuple[str, str], **properties: str) -> str:
    settings = "".join(f"<m:{key} m:val={quoteattr(value)}/>" for key, value in properties.items())
    settings = f"<m:{name}Pr>{settings}</m:{name}Pr>" if settings else ""
    return f"<m:{name}>{settings}{''.join(f'<m:{key}>{xml}</m:{key}>' for key, xml in arguments)}</m:{name}>"


def _run(text: str, colour: str, style: str = "", *, prose: bool = False) -> str:
    script = next((f'<m:scr m:val="{name}"/>' for name in _SCRIPTS if name in style), "")
    weight = {"bold": "b", "bold-italic": "bi", "italic": "i"}.get(style, "p")
    settings = "<m:nor/>" if prose else f'{script}<m:sty m:val="{weight}"/>' if style else ""
    look = '<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>' + "<w:b/>" * (prose and "bold" in style)
    look += f'<w:color w:val="{colour[1:]}"/>' if colour else ""
    settings = f"<m:rPr>{settings}</m:rPr>" if settings else ""
    return f'<m:r>{settings}<w:rPr>{look}</w:rPr><m:t xml:space="preserve">{escape(text)}</m:t></m:r>'


def _xml(node: Node, colour: str) -> str:
    match node.kind:
        case "row":
            return _row(node.parts, colour)
        case "symbol":
            return _run(node.text, colour, node.style)
        case "function":
            return _run(node.text, colour, "normal")
        case "text":
            number = node.text.replace(".", "").isdigit()
            return _run(node.text, colour, node.style, prose=not number)
        case "space":
            width = float(node.text)
            return _run("\u2003" * round(width) or "\u2009", colour) if width > 0 else ""
        case "colour":
            return _xml(node.parts[0], node.text)
        case "table" | "lines":
            return _grid(node, colour)
        case "scripts":
            return _row([node], colour) if _operator(node) else _scripts(node, colour)
    return _structure(node, [_xml(part, colour) for part in node.parts])


def _structure(node: Node, parts: list[str]) -> str:
    body, side = ("e", "".join(parts[:1])), "top" if node.text == "top" else "bot"
    match node.kind:
        case "fraction" | "stack":
            return _element("f", ("num", parts[0]), ("den", parts[1]), type="noBar" if node.kind == "stack" else "bar")
        case "root":
            return _element("rad", ("deg", parts[1]), body, degHide="0" if parts[1] else "1")
        case "fence":
            return _element("d", body, begChr=node.text, endChr=node.style)
        case "accent":
            return _element("acc", body, chr=node.text)
        case "bar":
            return _element("bar", body, pos=side)
        case "brace":
            brace, anchor = ("⏞", "bot") if side == "top" else ("⏟", "top")
            return _element("groupChr", body, chr=brace, pos=side, vertJc=anchor)
        case "box":
            return _element("borderBox", body)
        case "cancel":
            hidden = dict.fromkeys(("hideTop", "hideBot", "hideLeft", "hideRight"), "1")
            return _element("borderBox", body, **hidden, strikeBLTR="1")
        case "phantom":
            return _element("phant", body, show="0")
    return body[1]


def _operator(node: Node) -> str:
    """The sign, if this is a sum, a product or an integral."""
    base = node.parts[0] if node.kind == "scripts" else node
    return base.text if base.kind == "symbol" and base.text in BIG_OPERATORS else ""


def _row(nodes: Sequence[Node], colour: str) -> str:
    """Word holds what is summed inside the sum, and shows an empty box if nothing is there."""
    xml, at = "", 0
    while at < len(nodes):
        node, at = nodes[at], at + 1
        if sign := _operator(node):
            end = _operand_end(nodes, at)
            below, above = (_xml(part, colour) for part in node.parts[1:] or (NOTHING, NOTHING))
            arguments = ("sub", below), ("sup", above), ("e", _row(nodes[at:end], colour) or _run("\u200b", colour))
            hidden = {"subHide": "0" if below else "1", "supHide": "0" if above else "1"}
            xml += _element("nary", *arguments, chr=sign, limLoc="undOvr" if node.style else "subSup", **hidden)
            at = end
        else:
            named = (node.parts[0] if node.kind == "scripts" else node).kind == "function"
            spaced = named and at < len(nodes) and nodes[at].text not in ("(", "[") and nodes[at].kind != "space"
            xml += _xml(node, colour) + _run("\u2009", colour) * spaced
    return xml


def _operand_end(nodes: Sequence[Node], start: int) -> int:
    depth = 0
    for at, node in enumerate(nodes[start:], start):
        base = node.parts[0] if node.kind == "scripts" else node
        sign = base.text if base.kind == "symbol" else ""
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        if depth < 0 or (depth == 0 and at > start and sign in _ENDS_AN_OPERAND):
            return at
    return len(nodes)


def _scripts(node: Node, colour: str) -> str:
    base, below, above = (_xml(part, colour) for part in node.parts)
    base = base or _run("\u200b", colour)
    if node.style:
        base = _element("limLow", ("e", base), ("lim", below)) if below else base
        return _element("limUpp", ("e", base), ("lim", above)) if above else base
    given = [(name, xml) for name, xml in (("sub", below), ("sup", above)) if xml]
    return _element("s" + "".join(name.title() for name, _ in given), ("e", base), *given) if given else base


def _grid(node: Node, colour: str) -> str:
    """Aligned lines are a matrix too: LibreOffice would print the ampersands of an equation array."""
    count = max((len(row.parts) for row in node.parts), default=1)
    sides = [("right", "left")[n % 2] if node.kind == "lines" and count > 1 else node.style for n in range(count)]
    columns = "".join(_element("mc", count="1", mcJc=side or "center") for side in sides)
    gap = '<m:cGpRule m:val="3"/><m:cGp m:val="60"/>' if node.kind == "lines" else ""
    rows = ""
    for row in node.parts:
        cells = [*row.parts, *[NOTHING] * (count - len(row.parts))]
        rows += _element("mr", *(("e", _cell(cell, colour)) for cell in cells))
    return f'<m:m><m:mPr><m:plcHide m:val="1"/>{gap}<m:mcs>{columns}</m:mcs></m:mPr>{rows}</m:m>'


def _cell(cell: Node, colour: str) -> str:
    """A cell that is empty or starts with a relation gets an unseen operand, which LibreOffice insists on."""
    first = cell.parts[0] if cell.kind == "row" and cell.parts else cell
    return _run("\u200b", colour, prose=True) * (cell == NOTHING or first.text in _ENDS_AN_OPERAND) + _xml(cell, colour)
