"""People's words, escaped wherever Markdown would misread them."""

import re

# An underscore inside a word, a lone dollar sign and an ampersand that starts no entity are safe as they are.
_INLINE = re.compile(r"[\\`*\[\]~|]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\$(?=[^\s\d][^$]*\$)")
_LINE_START = re.compile(r"^(?:(\d+)([.)])(?=\s|$)|()([#>=+:-]))")
_ADDRESS = re.compile(r"https?://[^\s<>]+")


def escape(text: str, line_break: str = "\\\n") -> str:
    return joined_lines(escaped(text), line_break)


def escaped(words: str) -> str:
    """For the middle of a line."""
    return _INLINE.sub(r"\\\g<0>", words)


def source(name: str) -> str:
    return f"<{name}>" if _ADDRESS.fullmatch(name) else escape(name, " ")


def fenced(code: str, language: str = "") -> str:
    fence = ticks_for(code, 3)
    return f"{fence}{language}\n{code}\n{fence}"


def joined_lines(text: str, line_break: str) -> str:
    return line_break.join(_LINE_START.sub(r"\1\\\2\4", line.strip()) for line in text.splitlines() if line.strip())


def ticks_for(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
