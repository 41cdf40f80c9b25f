"""Quotations, in any language's marks."""

import re
from collections.abc import Iterator

# A straight mark opens only at the start of a word and closes only at its end: 12" and Joe's are not quotations.
QUOTATION = re.compile(
    r"""(?<![A-Za-z0-9])"(?=\s?\S)([^"]+?)["”](?![A-Za-z0-9])|“([^“”]+)[”"]|„([^“”]+)[“”]|”([^”]+)”|«\s*([^»]+?)\s*»"""
    r"""|»([^«]+)«|‹([^›]+)›|「([^」]+)」|『([^』]+)』|《([^》]+)》|＂([^＂]+)＂|`([^`\n]+)`"""
    r"""|(?<![\w'’])['‘](?!n['’]|\d\ds)(\S(?:[^\n]{0,500}?\S)??)['’](?![\w])(?!(?<=s.)[^'‘\n.,]{0,200}\w['’](?!\w))"""
)


def quotations(text: str) -> Iterator[str]:
    return (match[match.lastindex or 0].strip() for match in QUOTATION.finditer(text))
