"""What a written page said that sanitising takes out: some is carried over, and its writer is told of the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.html import HtmlElement

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.markup import parse_fragment, parse_page

_META = re.compile(r"description|keywords|author|robots|theme-color|(?:og|twitter|article|product):[\w:]+")
_MAIL = re.compile(r"mailto:[^\s?]+@[^\s?]+(?:\?.*)?", re.IGNORECASE)
# These change nothing on a page that is one file, or are what a model viewer does in any case.
_IDLE = re.compile(
    r"xmlns.*|version|loading|decoding|fetchpriority|preload|rel|focusable|method|enctype|crossorigin|reveal"
    r"|camera-controls|touch-action|shadow-.*|exposure|tone-mapping|environment-image|interaction-prompt|ar-.*"
)
_UNPLACED = ("script", "style", "noscript", "template", "title", "meta", "desc")
_INSTEAD = "Declare what it did with `x-text`, `x-show`, `x-click`, `x-filter` or `x-sort`: see compose-page."


@dataclass(frozen=True)
class Head:
    title: str
    language: str
    metas: dict[str, str]


def head_of(markup: str) -> Head:
    root = parse_page(markup)
    named = {one.get("name") or one.get("property") or "": one.get("content", "") for one in root.iter("meta")}
    language = next(iter(root.xpath("/html/@lang | //body/@lang")), "")
    return Head(
        " ".join(root.xpath("string(//title[not(ancestor::svg)])").split()),
        str(language) if re.fullmatch(r"[a-zA-Z]{2,3}(-[A-Z][a-z]{3})?(-[a-zA-Z]{2}|-\d{3})?", language) else "",
        {name: content for name, content in named.items() if _META.fullmatch(name)},
    )


def carry_over(markup: str, body: HtmlElement) -> list[str]:
    """Gives `body` the markup's mail addresses, sources and posters, and says what else is lost. Raises MediaError."""
    given = parse_fragment(markup)
    losses = list(_lost_code(parse_page(markup)))
    for element in list(given.iter(*_UNPLACED)):
        element.drop_tree()
    for before, after in zip(given.iter("form"), body.iter("form"), strict=False):
        if _MAIL.fullmatch(action := before.attrib.pop("action", "").strip()):
            after.set("data-x-mail", action)
        elif action not in ("", "#"):
            raise MediaError(
                'A form sends only by mail, with `action="mailto:…"`. For a service\'s own form, link to it with <a>.'
            )
        elif after.xpath(".//*[@type='submit'] | .//textarea") and not after.xpath(".//*[@x-text]"):
            losses.append('A form has nowhere to send its answers. Give it `action="mailto:…"`, or use a link.')
    for before, after in zip(given.iter("video", "audio"), body.iter("video", "audio"), strict=False):
        after.set("src", after.get("src") or before.xpath("string(source/@src)"))
        after.attrib.update({"data-x-poster": poster} if (poster := before.attrib.pop("poster", "")) else {})
    for element in [*given.iter("source"), *body.iter("source")]:
        element.drop_tag()
    return [*losses, *_lost_attributes(given, body)]


def _lost_code(root: HtmlElement) -> Iterator[str]:
    scripts = [one for one in root.iter("script") if "model-viewer" not in one.get("src", "")]  # ours stands for it
    if scripts or root.xpath("//@*[starts-with(name(), 'on')]"):
        yield f"Its scripts and event handlers were taken out, since a page runs none of its writer's. {_INSTEAD}"
    if root.xpath("/html/head/link[@rel='stylesheet']"):
        yield "A linked style sheet or font was left out, since a page loads nothing. Use `css` and the theme's fonts."


def _lost_attributes(given: HtmlElement, body: HtmlElement) -> Iterator[str]:
    for address in sorted({*given.xpath("//a/@href")} - {*body.xpath("//a/@href")})[:3]:
        yield f"The link to {address[:60]!r} leads nowhere. Begin it with https://, mailto:, tel: or #."
    before, after = ({(str(one.tag), name) for one in tree.iter() for name in one.attrib} for tree in (given, body))
    tags = {tag for tag, _ in after} | {str(one.tag) for one in body.iter()}
    lost = [
        f"`{name[:30]}` on <{tag}>"
        for tag, name in sorted(before - after)
        if tag in tags and not _IDLE.fullmatch(name) and not name.startswith("on") and not name.endswith("href")
    ]
    if lost:
        yield f"These are not supported, and were taken out: {', '.join(lost[:8])}."
