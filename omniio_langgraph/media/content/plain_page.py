"""A landing page's words as a bare `Page`, and back. A writer that was asked to design one may give only its words."""

from html import escape

from omniio_langgraph.media.content.copy import Copy, Detail
from omniio_langgraph.media.content.markup import parse_fragment
from omniio_langgraph.media.content.page import Page

_LINES = {"eyebrow": "p", "headline": "h1", "subhead": "p", "body": "p", "action": "p", "link": "p"}


def as_page(copy: Copy) -> Page:
    lines = [f'<{tag} class="{name}">{escape(getattr(copy, name))}</{tag}>' for name, tag in _LINES.items()]
    points = "".join(f"<li>{escape(point)}</li>" for point in copy.points)
    details = "".join(f"<dt>{escape(one.label)}</dt><dd>{escape(one.value)}</dd>" for one in copy.details)
    return Page(html=f"{''.join(lines)}<ul>{points}</ul><dl>{details}</dl>", title=copy.headline)


def as_copy(page: Page) -> Copy | None:
    """None if it holds anything that `as_page` would not have written."""
    body = parse_fragment(page.html)
    labels, values, points = ([one.text or "" for one in body.iter(tag)] for tag in ("dt", "dd", "li"))
    details = [Detail(label=label, value=value) for label, value in zip(labels, values, strict=False)]
    lines = {name: body.findtext(f"{tag}[@class='{name}']") or "" for name, tag in _LINES.items()}
    copy = Copy.model_validate({**lines, "points": points, "details": details})
    return copy if as_page(copy).html == page.html and not page.css else None
