"""Adding, copying, ordering and removing slides, and giving one a page of notes."""

from pptx.oxml.slide import CT_NotesMaster
from pptx.oxml.theme import CT_OfficeStyleSheet

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.editing.package import Package, kind_of, relative
from omniio_langgraph.media.editing.xml import Element, child, every, first, fragment, new, remove, serialised, tag

TITLE = "p:nvSpPr/p:nvPr/p:ph[@type='title' or @type='ctrTitle']"
BODY = "p:nvSpPr/p:nvPr/p:ph[not(@type) or @type='body' or @type='obj' or @type='subTitle']"
_SHARED = {"slideLayout", "notesMaster", "slide", "image", "media", "video", "audio", "hdphoto"}  # with a copy
_FIRST_ID = 256


def slides_of(package: Package) -> list[str]:
    links = every(package.xml(package.main), "p:sldIdLst/p:sldId/@r:id")
    targets = {link.get("Id"): package.target(package.main, link) for link in package.links(package.main)}
    return [targets[link] for link in links]


def layouts_of(package: Package) -> dict[str, str]:
    """Their parts by name."""
    parts = (
        one for master in package.related(package.main, "slideMaster") for one in package.related(master, "slideLayout")
    )
    return {str(first(package.xml(part), "p:cSld/@name") or part): part for part in parts}


def arrange(package: Package, order: list[str]) -> None:
    """Make these the deck's slides. Sections, custom shows and links between slides follow."""
    if not order:
        raise MediaError("That would leave no slide. Keep at least one.")
    deck, before = package.xml(package.main), slides_of(package)
    listing = child(deck, "p:sldIdLst", after="sldMasterIdLst notesMasterIdLst handoutMasterIdLst")
    entries = dict(zip(before, every(listing, "p:sldId"), strict=True))
    for part in (part for part in order if part not in entries):
        number = 1 + max((int(one.get("id")) for one in entries.values()), default=_FIRST_ID - 1)
        entries[part] = new("p:sldId", {"id": number, "r:id": package.link(package.main, part, "slide")})
    listing[:] = [entries[part] for part in order]
    gone = set(before) - set(order)
    for owner in [package.main, *package.related(package.main, "viewProps"), *order] if gone else ():
        for link in (link for link in package.links(owner) if package.target(owner, link) in gone):
            remove(link, *every(package.xml(owner), "//*[@r:id=$key]", key=link.get("Id")))
    _sort_sections(every(deck, "//p14:section/p14:sldIdLst"), [one.get("id") for one in listing])


def copy_of(package: Package, part: str, copies: dict[str, str] | None = None) -> str:
    """With charts and notes of its own, so that editing one slide does not change the other."""
    copies = {} if copies is None else copies
    copy = copies[part] = package.duplicate(part)
    for link in package.links(part):
        attributes, target = dict(link.attrib), package.target(part, link)
        if kind_of(link) == "comments":
            remove(*every(package.xml(copy), "//p:ext[*/@r:id=$key]", key=link.get("Id")))
            continue
        if target in copies or (target and kind_of(link) not in _SHARED):
            attributes["Target"] = relative(copy, copies.get(target) or copy_of(package, target, copies))
        package.add_link(copy, attributes)
    return copy


def new_slide(package: Package, layout: str, needs: list[str]) -> str:
    """With the first placeholder of the layout that matches each of `needs`."""
    layouts = layouts_of(package)
    if layout and layout not in layouts:
        raise MediaError(f"The deck has no layout {layout[:60]!r}. {suggestion(layout, layouts)}")
    parts = [layouts[layout]] if layout else list(layouts.values())
    fitting = [part for part in parts if all(every(package.xml(part), f"//p:sp/{need}") for need in needs)]
    if not fitting:
        raise MediaError("No such layout has placeholders for that text. Name another, or copy a slide and edit it.")
    chosen = min(fitting, key=lambda part: _unusualness(package.xml(part)))
    root = fragment("slide", name="sld")
    for number, need in enumerate(needs, 2):
        role = first(package.xml(chosen), f"//p:sp/{need}")
        kept = {key: value for key, value in role.items() if key != "hasCustomPrompt"}
        name = first(role, "../../p:cNvPr/@name")
        first(root, "//p:spTree").append(fragment("placeholder", id=number, name=name, role=kept))
    part = package.add("ppt/slides/slide{}.xml", root, "presentationml.slide")
    package.link(part, chosen, "slideLayout")
    return part


def notes_of(package: Package, slide: str, *, make: bool = False) -> Element:
    """The shape that holds a slide's notes, or None."""
    if not (pages := package.related(slide, "notesSlide")) and make:
        pages = [
            package.add(
                "ppt/notesSlides/notesSlide{}.xml", fragment("slide", name="notes"), "presentationml.notesSlide"
            )
        ]
        picture = fragment("placeholder", id=2, name="Slide", role={"type": "sldImg", "idx": 2}, has_text=False)
        first(package.xml(pages[0]), "//p:spTree").append(picture)
        package.link(pages[0], _notes_master(package), "notesMaster")
        package.link(pages[0], slide, "slide")
        package.link(slide, pages[0], "notesSlide")
    shape = first(package.xml(pages[0]), "//p:sp[p:nvSpPr/p:nvPr/p:ph/@type='body']") if pages else None
    if shape is None and make:
        root = package.xml(pages[0])
        shape = fragment("placeholder", id=next_shape_id(root), name="Notes", role={"type": "body", "idx": 3})
        add_shape(root, shape)
    return shape


def next_shape_id(root: Element) -> int:
    return 1 + max(map(int, every(root, "//p:cNvPr/@id")), default=1)


def add_shape(root: Element, shape: Element) -> None:
    tree = first(root, "//p:spTree")
    tree.extend([shape, *tree.findall(tag("p:extLst"))])


def _unusualness(layout: Element) -> tuple[int, bool]:
    """The best has no placeholders to spare, and is meant for ordinary content."""
    places = every(layout, "//p:ph[not(@type='dt' or @type='ftr' or @type='sldNum')]")
    return len(places), layout.get("type") not in ("obj", "tx", "titleOnly")


def _notes_master(package: Package) -> str:
    if masters := package.related(package.main, "notesMaster"):
        return masters[0]
    root, theme = serialised(CT_NotesMaster.new_default()), serialised(CT_OfficeStyleSheet.new_default())  # type: ignore[no-untyped-call]
    master = package.add("ppt/notesMasters/notesMaster{}.xml", root, "presentationml.notesMaster")
    package.link(master, package.add("ppt/theme/theme{}.xml", theme, "theme"), "theme")
    listing = child(package.xml(package.main), "p:notesMasterIdLst", after="sldMasterIdLst")
    new("p:notesMasterId", {"r:id": package.link(package.main, master, "notesMaster")}, listing)
    return master


def _sort_sections(sections: list[Element], ids: list[str]) -> None:
    """Sections must hold the slides in order, so a slide that is new or out of place joins the one before it."""
    homes = {key: at for at, section in enumerate(sections) for key in every(section, "*/@id")}
    for section in sections:
        section[:] = []
    at = 0
    for key, following in zip(ids, [*ids[1:], ""], strict=True) if sections else ():
        if at < homes.get(key, at) <= max(homes.get(following, len(sections)), at):
            at = homes[key]
        new("p14:sldId", {"id": key}, sections[at])
