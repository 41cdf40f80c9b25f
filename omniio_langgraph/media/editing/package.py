"""An Office file as its parts. One that was not changed is written back byte for byte."""

import io
import posixpath
import re
import zipfile
from itertools import count
from urllib.parse import unquote

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.xml import NAMESPACES, Element, every, fragment, parse, remove, serialised

_TYPES = "[Content_Types].xml"
_OFFICE_TYPE = "application/vnd.openxmlformats-officedocument.{}+xml"
# A Strict file is edited under the usual namespaces, and gets its own back when it is saved.
_STRICT = {
    NAMESPACES[prefix].encode(): re.sub(
        r".*\.org/(\w+)/2006", r"http://purl.oclc.org/ooxml/\1", NAMESPACES[prefix]
    ).encode()
    for prefix in ("a", "c", "p", "pic", "r", "w", "wp", "x", "xdr")
}


class Package:
    """Parts are named as in the zip. The package itself, as the owner of relationships, is named ""."""

    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        self._trees: dict[str, Element] = {}
        self._as_opened: dict[str, bytes] = {}
        self._is_strict = _STRICT[NAMESPACES["r"].encode()] in self.parts.get("_rels/.rels", b"")
        self._once_linked = self._reachable()
        if not (main := self.related("", "officeDocument")):
            raise MediaError("The file names no main part. Save it again from the program that made it.")
        self.main = main[0]

    def xml(self, part: str) -> Element:
        """The part's root, to be changed in place."""
        if part not in self._trees:
            data = self.parts[part]
            for usual, strict in _STRICT.items() if self._is_strict else ():
                data = data.replace(strict, usual)
            self._trees[part] = parse(data)
            self._as_opened[part] = serialised(self._trees[part])
        return self._trees[part]

    def part_of(self, node: Element) -> str:
        root = node.getroottree().getroot()
        return next(name for name, tree in self._trees.items() if tree is root)

    def is_changed(self, part: str) -> bool:
        return part in self._trees and serialised(self._trees[part]) != self._as_opened.get(part)

    def links(self, part: str) -> list[Element]:
        return every(self.xml(name), "*") if (name := _links_of(part)) in self.parts else []

    def target(self, part: str, link: Element | str) -> str:
        """The part that a relationship, or its id, leads to. Empty if that is missing or outside the file."""
        if isinstance(link, str):
            link = next((one for one in self.links(part) if one.get("Id") == link), None)
        if link is None or link.get("TargetMode") == "External":
            return ""
        name = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.get("Target"))).lstrip("/")
        return next((one for one in (name, unquote(name)) if one in self.parts), "")

    def related(self, part: str, *kinds: str) -> list[str]:
        found = (self.target(part, link) for link in self.links(part) if kind_of(link) in kinds)
        return list(dict.fromkeys(filter(None, found)))

    def link(self, part: str, target: str, kind: str) -> str:
        """The new relationship's id."""
        taken = {link.get("Id") for link in self.links(part)}
        key = next(key for number in count(1) if (key := f"rId{number}") not in taken)
        self.add_link(part, {"Id": key, "Type": f"{NAMESPACES['r']}/{kind}", "Target": relative(part, target)})
        return key

    def add_link(self, part: str, attributes: dict[str, str]) -> None:
        if (name := _links_of(part)) not in self.parts:
            self.parts[name], self._trees[name] = b"", fragment("relationships")
        _append(self.xml(name), "Relationship", attributes)

    def unlink(self, part: str, *keys: str) -> None:
        """Drop those of these relationships that the part no longer uses. What only they led to is not saved."""
        used = set(every(self.xml(part), "//@r:* | //@*[local-name()='relid']")) if keys else set()
        remove(*(link for link in self.links(part) if link.get("Id") in set(keys) - used))

    def add(self, pattern: str, content: Element | bytes, content_type: str) -> str:
        """A new part, numbered at the `{}` in its name. A type with no slash is one of Office's own."""
        taken = {name.lower() for name in self.parts}
        name = next(name for number in count(1) if (name := pattern.format(number)).lower() not in taken)
        self.parts[name] = content if isinstance(content, bytes) else b""
        if not isinstance(content, bytes):
            self._trees[name] = content
        full = content_type if "/" in content_type else _OFFICE_TYPE.format(content_type)
        _append(self.xml(_TYPES), "Override", {"PartName": f"/{name}", "ContentType": full})
        self._once_linked.add(name)
        return name

    def duplicate(self, part: str) -> str:
        """A copy of the part as it now is, without its relationships."""
        types, extension = self.xml(_TYPES), part.rpartition(".")[2]
        own = every(types, "*[@PartName=$name]/@ContentType", name=f"/{part}")
        own += every(types, "*[@Extension=$name]/@ContentType", name=extension)
        pattern = re.sub(r"\d*(\.\w+)?$", r"{}\1", re.sub(r"[{}]", "", part), count=1)
        return self.add(pattern, self._bytes(part), next(iter(own), "application/octet-stream"))

    def saved(self) -> bytes:
        gone = self._once_linked - self._reachable()
        remove(*(one for one in self.xml(_TYPES) if (one.get("PartName") or "")[1:] in gone))
        gone |= set(map(_links_of, gone))
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name in (name for name in self.parts if name not in gone):
                archive.writestr(zipfile.ZipInfo(name), self._bytes(name), zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    def _bytes(self, part: str) -> bytes:
        if part not in self._trees or (data := serialised(self._trees[part])) == self._as_opened.get(part):
            return self.parts[part]
        for usual, strict in _STRICT.items() if self._is_strict else ():
            data = data.replace(usual, strict)
        return data

    def _reachable(self) -> set[str]:
        found, waiting = set[str](), [""]
        while waiting:
            part = waiting.pop()
            fresh = {self.target(part, link) for link in self.links(part)} - found - {""}
            found |= fresh
            waiting += fresh
        return found


def kind_of(link: Element) -> str:
    return str(link.get("Type", "").rpartition("/")[2])


def relative(part: str, target: str) -> str:
    return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(part)}")


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _append(root: Element, name: str, attributes: dict[str, str]) -> None:
    root.append(root.makeelement(f"{root.tag.partition('}')[0]}}}{name}", attributes))
