"""Equations on one line, as a calculator takes them: Office's OMML, and the MathML of web pages and OpenDocument."""

import re
from typing import Any

from omniio_langgraph.media.reading.office import attribute, tag_of

_ATOM = re.compile(r"\d+(?:\.\d+)?|[^\W\d]|\w*\([^()]*\)|\W")
_INVISIBLE = str.maketrans({"\u2061": " ", "\u2062": "", "\u2063": ",", "\u2064": " "})


def office_equation(element: Any) -> str:
    def part(name: str) -> str:
        child = element.find(f"{{*}}{name}")
        return "" if child is None else office_equation(child).strip()

    def setting(name: str, usual: str) -> str:
        stated = element.find(f"{{*}}{tag}Pr/{{*}}{name}")
        return usual if stated is None else attribute(stated, "val")

    def each(name: str) -> list[str]:
        return [office_equation(child) for child in element.iterfind(f"{{*}}{name}")]

    match tag := tag_of(element):
        case "t":
            return element.text or ""
        case "f":
            return _fraction(part("num"), part("den"), setting("type", "") != "noBar")
        case "rad":
            return _root(part("e"), part("deg"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return f"{_scripted('', part('sub'), part('sup'))} {part('e')}"
        case "limLow" | "limUpp":
            return _scripted(part("e"), *((part("lim"), "") if tag == "limLow" else ("", part("lim"))))
        case "nary":
            return f"{_scripted(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(each("e")) + setting("endChr", ")")
        case "func":
            return part("fName") + (part("e") if part("e").startswith("(") else f"({part('e')})")
        case "acc" | "bar":
            return _grouped(part("e")) + setting("chr", "\u0302" if tag == "acc" else "\u0305")
        case "m":
            return f"[{'; '.join(each('mr'))}]"
        case "mr" | "eqArr" | "oMathPara":
            return (", " if tag == "mr" else "; ").join(each("oMath" if tag == "oMathPara" else "e"))
    return "" if tag.endswith("Pr") or tag in ("del", "moveFrom") else _in_a_row(element, office_equation)


def mathml(element: Any) -> str:
    tag = _name(element)
    if tag in ("annotation", "annotation-xml", "mphantom", ""):
        return ""
    if len(element) == 0:
        return str(element.text or "").strip().translate(_INVISIBLE)
    if tag not in ("mfrac", "mroot", "mtable", "mtr", "mfenced") and not tag.startswith(("msu", "munder", "mover")):
        row = _in_a_row(element, mathml)
        return _root(row, "") if tag == "msqrt" else row
    parts = [mathml(child) for child in element if _name(child)]
    first, second, third = [*parts, "", "", ""][:3]
    match tag:
        case "mfrac":
            return _fraction(first, second, element.get("linethickness") not in ("0", "0px"))
        case "mroot":
            return _root(first, second)
        case "msup" | "mover":
            return _scripted(first, "", second)
        case "mtable":
            return f"[{'; '.join(parts)}]"
        case "mtr":
            return ", ".join(parts)
        case "mfenced":
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
    return _scripted(first, second, third)


def _name(element: Any) -> str:
    return tag_of(element).rpartition(":")[2]  # an HTML parser leaves the prefix on


def _in_a_row(element: Any, read: Any) -> str:
    """2 beside 3/4 must not become 23/4, nor 1/2 beside x become 1/2x."""
    text, open_ended = "", False
    for child in element:
        if part := read(child):
            stacked = _name(child) in ("f", "mfrac")
            if (stacked and text[-1:].isalnum()) or (open_ended and (part[0].isalnum() or part[0] == "(")):
                text += " "
            text, open_ended = text + part, stacked or re.search(r"[\^_/][\w.]+\Z", part) is not None
    return text


def _grouped(text: str) -> str:
    return text if _ATOM.fullmatch(text) or not text else f"({text})"


def _fraction(above: str, below: str, barred: bool) -> str:
    return f"{_grouped(above)}/{_grouped(below)}" if barred else f"{above} choose {below}"


def _root(text: str, degree: str) -> str:
    return f"sqrt({text})" if degree in ("", "2") else f"{_grouped(text)}^(1/{_grouped(degree)})"


def _scripted(base: str, below: str, above: str) -> str:
    base = base if base.isalpha() else _grouped(base)
    return base + "".join(sign + _grouped(text) for sign, text in (("_", below), ("^", above)) if text)
