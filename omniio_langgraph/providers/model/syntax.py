"""Whether source code parses, found without running any of it."""

import ast
import json
import re
import shutil
import subprocess
import tomllib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath
from xml.parsers import expat

import yaml
from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, String

PARSING_SECONDS = 20
CHECKED = "Its syntax was checked."

_PARSERS: dict[str, Callable[[str], object]] = {
    ".py": ast.parse,
    ".json": json.loads,
    ".toml": tomllib.loads,
    **dict.fromkeys([".yaml", ".yml"], lambda text: list(yaml.compose_all(text, yaml.SafeLoader))),
    **dict.fromkeys([".xml", ".svg"], lambda text: expat.ParserCreate().Parse(text, True)),
}
_PARSE_ONLY = {".sh": ["bash", "-n"], ".js": ["node", "--check"], ".mjs": ["node", "--input-type=module", "--check"]}
# Languages in which every bracket outside a string or a comment has its partner.
_BRACKETED = re.compile(r"\.(?:[cm]?js|ts|css|c|h|[ch]pp|cc|cs|java|kt|go|rs|swift|dart|php|sql|[rR]|lua|scala)")
_SCRIPT = re.compile(r"(?is)<script(?:\s+type=[\"']?(module|text/javascript)[\"']?)?\s*>(.*?)</script>")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Verdict:
    fault: str
    extent: str  # how much was checked, as a sentence


def check_syntax(name: str, text: str) -> Verdict:
    suffix = PurePath(name).suffix.lower()
    if suffix in _PARSERS:
        return Verdict(_parsed(_PARSERS[suffix], text), CHECKED)
    if suffix in (".html", ".htm"):
        return _page(text)
    if suffix == ".js" and re.search(r"(?m)^(?:import|export) ", text):
        suffix = ".mjs"
    is_jsx = suffix.endswith("js") and re.search(r"(?:return|=>)\s*\(?\s*<[\w>]", text)
    if not is_jsx and (command := _PARSE_ONLY.get(suffix)) and shutil.which(command[0]):
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=PARSING_SECONDS)
        complaint = " ".join(done.stderr.partition("\n    at ")[0].split())[:300]
        return Verdict(complaint if done.returncode else "", CHECKED)
    if not is_jsx and _BRACKETED.fullmatch(suffix):
        return Verdict(_unpaired(name, text), "Of its syntax, only the pairing of brackets was checked.")
    return Verdict("", "Its syntax could not be checked here.")


def _parsed(parse: Callable[[str], object], text: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            parse(text)
    except (SyntaxError, ValueError, RecursionError, yaml.YAMLError, expat.ExpatError) as error:
        return " ".join(str(error).replace("<unknown>, ", "").split())
    return ""


def _page(text: str) -> Verdict:
    if re.search(r"(?i)<html\b", text) and not re.search(r"(?i)</html>", text):
        return Verdict("the page ends before </html>", CHECKED)
    scripts = [
        check_syntax("script.mjs" if kind == "module" else "script.js", js) for kind, js in _SCRIPT.findall(text)
    ]
    return max(scripts, key=lambda one: bool(one.fault), default=Verdict("", "It has no script to check."))


def _unpaired(name: str, text: str) -> str:
    lexer = find_lexer_class_for_filename(name, text)
    opened, line = list[tuple[str, int]](), 1
    for _, token, word in lexer().get_tokens_unprocessed(text) if lexer else ():
        for mark in "" if token in String or token in Comment else word:
            if mark in _CLOSERS:
                opened.append((mark, line))
            elif mark in _CLOSERS.values() and (not opened or _CLOSERS[opened.pop()[0]] != mark):
                return f"the {mark} on line {line} closes nothing"
        line += word.count("\n")
    return "the {} on line {} is never closed".format(*opened[-1]) if opened else ""
