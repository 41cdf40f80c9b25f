"""Reading source code: all of its lines, and an outline."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import Any

from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Keyword, Name

from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.reading.reading import Reading

BLOCK_LINES = 60  # about a screen, so that an answer can quote a block whole
OUTLINED_CHARACTERS = 1_000_000  # Pygments takes seconds for each megabyte
_DECLARING = {"class", "function", "func", "fn", "fun", "def", "interface", "struct", "enum", "trait", "type", "module"}
_ARROW = re.compile(
    r"^(?:export )?(?:const|let) (\w+)\b[^=\n]*= *(?:async *)?(?:\([^)\n]*\)|\w+)[^=\n]*=>", re.MULTILINE
)


def read_source(text: str, name: str, format: str, reading: Reading) -> None:
    lexer = find_lexer_class_for_filename(name) or find_lexer_class_for_filename(f"file.{format}")
    lines = text.removesuffix("\n").split("\n")
    outline = _python_outline(text, reading) if format in ("py", "pyi") else None
    if outline is None and lexer and len(text) <= OUTLINED_CHARACTERS:
        arrows = [(text.count("\n", 0, found.start()) + 1, f"function {found[1]}") for found in _ARROW.finditer(text)]
        outline = sorted([*_declarations(text, lexer()), *arrows])
    elif outline is None and lexer:
        reading.caveat("It is too long to outline. All of its lines are kept.")
    reading.notes.facts |= {"language": lexer.name if lexer else format, "lines": len(lines)}
    if outline:
        reading.notes.facts["outline"] = [f"{entry} (line {line})" for line, entry in outline]
    starts, first = {line for line, _ in outline or ()}, 1
    for number in range(2, len(lines) + 2):
        if number in starts or number - first >= BLOCK_LINES or number > len(lines):
            if (block := "\n".join(lines[first - 1 : number - 1]).rstrip()).strip():
                last = first + block.count("\n")
                place = f"lines {first}-{last}" if last > first else f"line {first}"
                reading.notes.passages.append(Passage(text=block, kind="code", place=place))
            first = number


def _python_outline(text: str, reading: Reading) -> list[tuple[int, str]] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_definitions(ast.parse(text), ""))
    except SyntaxError as error:
        reading.caveat(f"Python cannot parse it at line {error.lineno}: {error.msg}.")
        return None


def _definitions(parent: ast.AST, prefix: str) -> Iterator[tuple[int, str]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.ClassDef):
            yield node.lineno, f"class {prefix}{node.name}"
            yield from _definitions(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.lineno, f"{'method' if prefix else 'function'} {prefix}{node.name}({ast.unparse(node.args)})"
        elif isinstance(node, ast.stmt):
            yield from _definitions(node, prefix)


def _declarations(text: str, lexer: Any) -> Iterator[tuple[int, str]]:
    line, keyword, depth = 1, "", 0
    for _, token, word in lexer.get_tokens_unprocessed(text):
        if token in Keyword and word.strip() in _DECLARING:
            keyword = word.strip()
        elif keyword == "func" and (depth or word == "("):  # Go names a method's receiver first
            depth += word.count("(") - word.count(")")
        elif word.strip() and token not in Keyword:
            if token in Name and (keyword or token in Name.Function or token in Name.Class):
                kind = "function" if keyword.startswith(("f", "def")) or token in Name.Function else keyword
                if kind:
                    yield line, f"{kind} {word.strip()}"
            keyword = ""
        line += word.count("\n")
