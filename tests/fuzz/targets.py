"""What is fuzzed. Each target makes a case, which is plain JSON, and runs one."""

import io
import json
import re
import struct
import zipfile
from pathlib import Path

import tinycss2
import yaml
from lxml import etree, html

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import OmniError
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.layout.sanitise import PARTS, sanitised
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet, page_size
from omniio_langgraph.media.canvas.pages.embedding import Picture
from omniio_langgraph.media.canvas.pages.models import Exhibit
from omniio_langgraph.media.canvas.pages.page import TEMPLATES
from omniio_langgraph.media.canvas.pages.tags import tag_of
from omniio_langgraph.media.canvas.pages.written import _Writer, written_page
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import Page, Workbook
from omniio_langgraph.media.editing.edit_lists import read_edits
from omniio_langgraph.media.editing.editor import Options
from omniio_langgraph.media.editing.editors import edited, outline_of
from omniio_langgraph.media.editing.sheets.references import filled, renamed
from omniio_langgraph.media.formats.measure import measure
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.mesh.load import load_model
from omniio_langgraph.media.mesh.model import Model
from omniio_langgraph.media.mesh.writing import model_files
from omniio_langgraph.media.office.formula_syntax import objection_to
from omniio_langgraph.media.office.new_workbook import new_workbook
from omniio_langgraph.media.office.wording import printable
from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import EarlierTurn, Situation, Source
from tests.fuzz.mutation import NUMBERS, WORDS, damaged_json, damaged_text
from tests.media.mesh import samples
from tests.support import editing
from tests.support.selecting import CATALOGUE, TYPES, selected

TESTS = Path(__file__).parents[1]
SEEDS = yaml.safe_load(Path(__file__).with_name("seeds.yaml").read_bytes())
THEME = make_theme()
OUR_SCRIPTS = {path.read_text("utf-8") for path in TEMPLATES.glob("*.js")}


def refusal_of(target, case):
    """Our own error's words, or nothing if the case ran. Memory that ran out is a fault, however it was worded."""
    try:
        target.run(case)
    except OmniError as error:
        if isinstance(error.__context__, MemoryError):
            raise error.__context__ from None
        return str(error)
    return ""


def _conversations():
    return [row for path in sorted(TESTS.glob("offline/requests/*.yaml")) for row in yaml.safe_load(path.read_bytes())]


class Plans:
    def __init__(self, folder):
        rows = [row for row in _conversations() if row.get("tasks") and "revises" not in row]
        plans = [{"tasks": [{**task, "prompt": "Go."} for task in row["tasks"]]} for row in rows]
        self.groups = [plans, SEEDS["plans"]]
        names = sorted({*(name for row in rows for name in row.get("files", ())), "photo.jpg", "part.stl"})
        sources = {
            name: Source(name, name, TYPES.get(format, "document"), upload=True, format=format)
            for name in names
            for format in [name.rpartition(".")[2]]
        }
        first = expand(SEEDS["plans"][0], Situation(CATALOGUE, 200, sources, names))
        earlier = EarlierTurn("turn1", "", Plan(**first["plan"]), None, {}, {}, True, first["tasks"])
        self.situation = Situation(CATALOGUE, 200, sources, names, read_history=lambda: [earlier], has_host=True)
        self.words = [*CATALOGUE, *names, "turn1", "deck", "#", "#0", ".", "$prompt", "{deck}", "/slides/0", "~1", "-"]

    def case(self, chance):
        plan = chance.choice(chance.choice(self.groups))
        if chance.random() < 0.3:
            skill = CATALOGUE[chance.choice(list(CATALOGUE))]
            names = chance.sample(list(skill.parameters), min(2, len(skill.parameters)))
            params = {name: chance.choice([*NUMBERS, *WORDS, *skill.parameters[name].choices * 20]) for name in names}
            inputs = chance.sample(list(self.situation.sources), chance.randint(0, 2))
            return {"tasks": [{"id": "a", "skill": skill.name, "prompt": "Go.", "params": params, "inputs": inputs}]}
        for _ in range(chance.choice([1, 1, 2, 4])):
            plan = damaged_json(plan, chance, self.words)
        return damaged_text(json.dumps(plan), chance) if chance.random() < 0.1 else plan

    def run(self, case):
        graph = expand(case, self.situation)
        json.dumps(graph, allow_nan=False, ensure_ascii=False).encode()  # as a checkpoint must


class Requests:
    def __init__(self, folder):
        self.rows = [row for row in _conversations() if "say" in row]
        self.words = sorted({f" {word} " for row in self.rows for said in row["say"] for word in said.split()})

    def case(self, chance):
        row = chance.choice(self.rows)
        *earlier, last = row["say"]
        last += f" {chance.choice(self.rows)['say'][-1]}" * (chance.random() < 0.2)
        return [row.get("files", []), *earlier, damaged_text(last, chance, self.words)]

    def run(self, case):
        if case[1:] and isinstance(case[0], list):
            selected(*case)


class Canvas:
    """As a card, a slide or a scene."""

    def __init__(self, folder):
        pages = yaml.safe_load((TESTS / "media/canvas/sound_pages.yaml").read_bytes()).values()
        self.groups = [[{"html": page["html"], "css": page.get("css", "")} for page in pages], SEEDS["pages"]]

    def case(self, chance):
        page, key = dict(chance.choice(chance.choice(self.groups))), chance.choice(["html", "css"])
        return page | {key: damaged_text(page[key], chance, SEEDS[key])}

    def run(self, case):
        sheet = Sheet(Design(case.get("html", ""), case.get("css", ""), page_size(1), THEME))
        assert sheet.motion_seconds >= 0 and isinstance(sheet.faults, list)


class WebPages(Canvas):
    """What is written is read again, as a browser would read it, and must hold nothing that runs or loads."""

    def __init__(self, folder):
        super().__init__(folder)
        self.own = self._active(self._written({"html": "<p>Plain</p>"}))

    def run(self, case):
        if case.get("html"):
            added = self._active(self._written(case)) - self.own
            assert not added, added

    def _written(self, case):
        return written_page(Page.model_construct(**case), THEME, Brand(), _embedded, _exhibit).html

    def _active(self, page):
        def loads(tokens):
            for token in tokens:
                inner = getattr(token, "arguments", None) or getattr(token, "content", None) or ()
                name = getattr(token, "lower_name", "")
                if token.type == "url" or (
                    token.type == "function" and re.fullmatch("url|src|(-webkit-|-moz-)?image(-set)?", name)
                ):
                    yield token.value if token.type == "url" else tinycss2.serialize(inner).strip("\"' ")
                yield from loads(inner)

        found = set()
        for element in html.document_fromstring(page.encode(), html.HTMLParser(huge_tree=True)).iter(etree.Element):
            if element.tag == "script" and (element.text in OUR_SCRIPTS or element.get("type") == "application/json"):
                continue
            if element.tag == "meta" and set(element.attrib) <= {"name", "property", "content"}:
                continue
            if element.tag in ("script", "iframe", "object", "embed", "link", "base", "meta", "foreignobject"):
                found.add(html.tostring(element, with_tail=False))
            for name, value in element.attrib.items():
                is_address = name.endswith(("src", "href", "srcset", "action", "poster"))
                leads = "(?i)https?://|mailto:|tel:|#" if element.tag == "a" else "data:|#|$"
                if name.startswith("on") or (is_address and not re.match(leads, value.strip())):
                    found.add(f"{name}={value}")
            sheets = [element.text or "" if element.tag == "style" else "", element.get("style", "")]
            addresses = (one for sheet in sheets for one in loads(tinycss2.parse_component_value_list(sheet)))
            found |= {"@import" for rule in tinycss2.parse_stylesheet(sheets[0]) if _is_import(rule)}
            found |= {one for one in addresses if not one.startswith(("#", "data:"))}
        return found


class Sanitiser(WebPages):
    """The same with nothing measured, which is hundreds of times quicker."""

    def case(self, chance):
        page = super().case(chance)
        return {key: damaged_text(text, chance, SEEDS[key]) for key, text in page.items()}

    def _written(self, case):
        markup = sanitised(printable(case["html"]), printable(case.get("css", "")), for_web=True)
        etree.strip_elements(markup.body, *PARTS, "model-viewer", with_tail=False)
        inner = _Writer(THEME, Brand(), _embedded, [], {}).inner(markup.body)
        return f"<style>{markup.css}</style>{tag_of('body', dict(markup.body.attrib), inner)}"


def _exhibit(name, *asked):
    return Exhibit({}, "data:,", name, [])


def _embedded(tag, name):
    return Picture("data:,", "", 1, 1)


def _is_import(rule):
    return rule.type == "at-rule" and rule.lower_at_keyword == "import"


class Edits:
    def __init__(self, folder):
        makers = {"docx": editing.contract, "pptx": editing.deck, "xlsx": editing.workbook, "pdf": editing.form}
        self.folder, self.files = folder, {format: make(folder / f"in.{format}") for format, make in makers.items()}
        self.words = {format: [at for at, _ in outline_of(path, format)] for format, path in self.files.items()}
        self.words["xlsx"] += SEEDS["formula words"]
        (folder / "logo.png").write_bytes(editing.picture().read())

    def case(self, chance):
        format = chance.choice(list(self.files))
        edits = chance.choices(SEEDS["edits"][format], k=chance.randint(1, 3))
        edits = [one | {"at": chance.choice(self.words[format])} if one.get("at") == "?" else one for one in edits]
        at = chance.randrange(len(edits))
        edits[at] = damaged_json(edits[at], chance, self.words[format]) if chance.random() < 0.8 else edits[at]
        return {format: edits, "tracked": chance.random() < 0.3}

    def run(self, case):
        for format in case.keys() & self.files.keys():
            options = Options({"logo.png": self.folder / "logo.png"}, [self.files["pdf"]], case.get("tracked", False))
            for data in edited(self.files[format], format, read_edits(case[format], format), options).files:
                (path := self.folder / f"out.{format}").write_bytes(data)
                assert data.startswith(b"%PDF") or not editing.assert_whole(path)


class Formulas:
    def __init__(self, folder):
        pass

    def case(self, chance):
        return damaged_text(chance.choice(SEEDS["formulas"]), chance, SEEDS["formula words"])

    def run(self, case):
        if not objection_to(case, ["Sales", "Year summary"]):
            renamed(filled(case, 3, 2), "Sales", "New name")
        rows = [["North", 1, 2.5], ["South", 3, {"formula": "B2+B3"}], ["All", {"formula": printable(case)}, None]]
        sheets = [{"name": name, "columns": [], "rows": rows} for name in ("Sales", "Year summary")]
        try:
            workbook = Workbook.model_validate({"sheets": sheets})
        except ValueError:  # which a plan's check reports
            return
        data = new_workbook(workbook, [], Options(), THEME, None, 1, lambda *_: None)[0]
        for name, part in editing.parts_of(io.BytesIO(data)).items():
            assert not name.endswith(".xml") or etree.fromstring(part) is not None


class Meshes:
    """A case has the file's format, and its bytes as Latin-1. For a 3MF, those of its model part."""

    def __init__(self, folder):
        model, self.folder = Model((samples.box(),)), folder
        self.files = {format: next(iter(model_files(model, format, "m").values())) for format in samples.FORMATS}
        (folder / "whole.3mf").write_bytes(self.files["3mf"])
        self.part = next(name for name in editing.parts_of(folder / "whole.3mf") if name.endswith(".model"))
        self.files["3mf"] = editing.parts_of(folder / "whole.3mf")[self.part]
        self.seeds = [(format, data.decode("latin-1")) for format, data in self.files.items()]
        self.seeds += SEEDS["meshes"].items()

    def case(self, chance):
        format, text = chance.choice(self.seeds)
        if format == "gltf":
            text = json.dumps(damaged_json(json.loads(text), chance))
        elif "\0" in text and chance.random() < 0.5:
            at, number = chance.choice([4, 8, 12, 80, chance.randrange(len(text))]), chance.getrandbits(32)
            text = text[:at] + struct.pack("<I", number >> chance.randrange(32)).decode("latin-1") + text[at + 4 :]
        else:
            text = damaged_text(text[:400], chance) + text[400 : chance.choice([None, None, 500])]
        return {format: text}

    def run(self, case):
        for format, text in case.items():
            path, data = self.folder / f"model.{format}", text.encode("latin-1", "replace")
            if format == "3mf":
                with zipfile.ZipFile(path, "w") as package:
                    for name, part in (editing.parts_of(self.folder / "whole.3mf") | {self.part: data}).items():
                        package.writestr(name, part)
            else:
                path.write_bytes(data)
            json.dumps(measure(path, kind := identify(path), Limits()), allow_nan=False)
            if kind.type == "3d":
                load_model(path, kind.format)


TARGETS = {
    "plans": Plans,
    "requests": Requests,
    "canvas": Canvas,
    "pages": WebPages,
    "sanitiser": Sanitiser,
    "edits": Edits,
    "formulas": Formulas,
    "meshes": Meshes,
}
