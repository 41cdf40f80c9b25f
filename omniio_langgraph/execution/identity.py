"""Telling a user's callables apart by what they were made with, in a way that is the same on every run."""

import dis
import hashlib
import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from datetime import date, time, timedelta
from enum import Enum
from functools import cached_property, lru_cache, partial
from inspect import getattr_static
from numbers import Number
from pathlib import PurePath
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any
from uuid import UUID

from pydantic import BaseModel

DEEPEST = 30
OBJECTS_DEEP = 2  # a client's settings are read, and those of its transport are not
_PLAIN = (type(None), str, bytes, Number, Enum, PurePath, date, time, timedelta, UUID, range)
_COLLECTIONS = (dict, list, set, deque, bytearray)
_DECLARED = ("billable", "missing")
_SECRET = re.compile(r"api.?key|secret|passw|credential|authorization|(^|_)token$", re.IGNORECASE)
_ALTERS = re.compile(r"append(left)?|add|extend|insert|update|setdefault|pop(left|item)?|remove|discard|clear")
_SETS_UP = re.compile(r"__(post_)?init__|(set|with)_\w+")
_ASSIGNED, _ALTERED = "=", "[]"

Changes = frozenset[tuple[str, ...]]  # each is a name, its attributes, and how the last is changed


def identity_of(*things: Any) -> str:
    """Of their names, their bound and captured values, and the code of those that have no name of their own.

    What a callable changes as it runs, such as a list of calls, is left out, and so is a key, which may be rotated.
    """
    return _Reader().digest(things, frozenset(), 0, OBJECTS_DEEP)[:12]


class _Reader:
    def __init__(self) -> None:
        self._seen: dict[int, tuple[Any, str]] = {}  # the value is held, so that no other takes its id

    def digest(self, value: Any, changes: Changes, depth: int, objects: int) -> str:
        if id(value) not in self._seen:
            self._seen[id(value)], facts = (value, ""), type(value).__qualname__  # which a cycle then finds
            with suppress(Exception):  # a proxy or a lazy object may raise anything
                facts += ascii(self._facts(value, changes, depth + 1, objects)) if depth < DEEPEST else ""
            self._seen[id(value)] = value, hashlib.sha256(facts.encode()).hexdigest()
        return self._seen[id(value)][1]

    def _facts(self, value: Any, changes: Changes, depth: int, objects: int) -> Any:
        inner = partial(self.digest, changes=frozenset(), depth=depth, objects=objects)
        named = partial(self._named, depth=depth, objects=objects)
        match value:
            case _ if isinstance(value, _PLAIN):
                return value
            case re.Pattern():
                return value.pattern
            case ModuleType() | type() | BuiltinFunctionType():
                return getattr(value, "__qualname__", value.__name__)
            case Mapping():
                return sorted((inner(key), inner(one)) for key, one in value.items() if not _is_secret(key))
            case list() | tuple() | deque():
                return list(map(inner, value))
            case set() | frozenset():
                return sorted(map(inner, value))
            case partial(func=FunctionType(__code__=code)):
                bound = dict(zip(code.co_varnames[: code.co_argcount], value.args, strict=False)) | value.keywords
                return inner(value.func), named(bound, _changes_in(code)), inner(value.args[code.co_argcount :])
            case partial():
                return inner([value.func, value.args, value.keywords])
            case MethodType():
                return value.__name__, self._object(value.__self__, frozenset(), depth, objects, is_whole=True)
            case FunctionType(__code__=code):
                body = inner(code) if "<" in code.co_qualname else ""  # mending a named one is no reason to pay again
                return value.__module__, code.co_qualname, body, named(_captured(value), _changes_in(code))
            case CodeType():
                return value.co_code, value.co_names, inner(value.co_consts)
            case _ if callable(getattr_static(value, "tobytes", None)):  # an array or a picture
                return hashlib.sha256(value.tobytes()).hexdigest()
        is_whole = callable(value) or is_dataclass(value) or isinstance(value, BaseModel)
        return self._object(value, changes, depth, objects, is_whole=is_whole) if is_whole or objects else None

    def _object(self, thing: object, changes: Changes, depth: int, objects: int, *, is_whole: bool) -> Any:
        """Of one that is neither called nor a record, only the public attributes: the rest may be anything."""
        kind: Any = type(thing)
        slots = (name for base in kind.__mro__ for name in getattr(base, "__slots__", ()) if name[:2] != "__")
        attributes = {
            name: value
            for name, value in ({name: getattr(thing, name, None) for name in slots} | _own(thing)).items()
            if (is_whole or name[0] != "_") and name not in _DECLARED
            if not isinstance(getattr_static(kind, name, None), cached_property)
        }
        settings = self._named(attributes, changes | _changes_by(kind), depth, objects - (not is_whole))
        return kind.__module__, kind.__qualname__, settings

    def _named(self, values: Mapping[str, Any], changes: Changes, depth: int, objects: int) -> list[tuple[str, str]]:
        found = []
        for name, value in sorted(values.items()):
            own = frozenset(path[1:] for path in changes if path[0] == name)
            is_state = (_ASSIGNED,) in own or ((_ALTERED,) in own and isinstance(value, _COLLECTIONS))
            if not is_state and not _is_secret(name):
                found.append((name, self.digest(value, own, depth, objects)))
        return found


def _own(thing: object) -> dict[str, Any]:
    return dict(getattr(thing, "__dict__", {}))


def _captured(function: FunctionType) -> dict[str, Any]:
    code, values = function.__code__, dict(function.__kwdefaults__ or {})
    values |= zip(reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it is assigned later
            values[name] = cell.cell_contents
    return values


@lru_cache(256)
def _changes_by(kind: type) -> Changes:
    """To `self`, by the methods of a class."""
    members = (one for base in kind.__mro__ for name, one in vars(base).items() if not _SETS_UP.fullmatch(name))
    methods = (one.fget if isinstance(one, property) else one for one in members)
    paths = (path for one in methods if isinstance(one, FunctionType) for path in _changes_in(one.__code__))
    return frozenset(path[1:] for path in paths if path[0] == "self")


def _changes_in(code: CodeType) -> Changes:
    return frozenset(_each_change(code))


def _each_change(code: CodeType) -> Iterator[tuple[str, ...]]:
    """Each `a.b = c`, `a[b] = c`, `a.b.append(c)` and `nonlocal a`. The steps of one all start at the same place."""
    paths: dict[object, list[str]] = {}
    fused: list[str] = []
    for step in dis.get_instructions(code):
        place = step.positions and (step.positions.lineno, step.positions.col_offset)
        path, fused = paths.setdefault(place, fused), []
        if step.opname == "STORE_DEREF" and step.argval in code.co_freevars:
            yield step.argval, _ASSIGNED
        elif step.opname == "STORE_ATTR":
            yield *path[: -1 if path[1:][-1:] == [step.argval] else None], step.argval, _ASSIGNED
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            yield from [(*path, _ALTERED)] if _ALTERS.fullmatch(step.argval) else ()
            path.append(step.argval)
        elif step.opname == "STORE_SUBSCR":
            yield *path, _ALTERED
        elif step.opname in ("LOAD_FAST", "LOAD_DEREF"):
            path[:] = [step.argval]
        elif step.opname.endswith("_LOAD_FAST"):  # from Python 3.13, two steps in one, at the place of the first
            path[:], fused = step.argval[:1], [step.argval[1]]
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _each_change(inner)


def _is_secret(name: object) -> bool:
    return isinstance(name, str) and bool(_SECRET.search(name))
