"""The reply's Markdown: the answer, with each deliverable where it belongs, then notices and problems."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from urllib.parse import quote

from langchain_core.messages import AIMessage, BaseMessage

from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.registry.asset import Asset, name_of

_LINK = re.compile(r"\[((?:\\.|[^\]\\])*)\]\(asset:(\w+)\)")
_OURS = "omniio"  # the key that marks our replies in a message's metadata


def reply_message(text: str, turn_id: str, *, quotes_files: bool) -> AIMessage:
    return AIMessage(text, id=turn_id, response_metadata={_OURS: {"quotes_files": quotes_files}})


def is_our_reply(message: BaseMessage) -> bool:
    return _OURS in message.response_metadata


def quotes_files(message: BaseMessage) -> bool:
    return is_our_reply(message) and bool(message.response_metadata[_OURS].get("quotes_files", True))


def link_to(asset: Asset) -> str:
    name = re.sub(r"([\\\[\]*`<])", r"\\\1", name_of(asset))
    return f"[{name}](asset:{asset['asset_id']})"


def relink(text: str, show: Callable[[str, str], str | None]) -> str:
    """Rewrite each asset link by `show(label, asset_id)`: the command line shows paths, and a server addresses."""
    return _LINK.sub(lambda link: show(link[1], link[2]) or link[0], text)


def with_addresses(text: str, assets: Mapping[str, Asset], asset_url: str) -> str:
    def show(label: str, asset_id: str) -> str | None:
        return f"[{label}]({asset_url}/{asset_id}/{quote(name_of(assets[asset_id]))})" if asset_id in assets else None

    return relink(text, show)


def compose(
    opening: str, assets: Sequence[Asset], texts: Mapping[str, str], notices: Sequence[str], problems: Sequence[str]
) -> tuple[str, list[str]]:
    """The reply, and its deliverables' ids in the order in which it shows them."""
    written = [asset for asset in assets if asset["asset_id"] in texts]
    files = [asset for asset in assets if asset["asset_id"] not in texts]
    paragraphs = [part for asset in written for part in _paragraphs(asset, texts[asset["asset_id"]])]
    after = _placed(files, len(paragraphs))
    parts = [opening]
    for number, paragraph in enumerate(paragraphs, 1):
        parts += [paragraph, *map(link_to, after.get(number, ()))]
    if rest := after.get(0):
        parts.append("\n".join(f"- {link_to(asset)}: {_caption(asset)}" for asset in rest))
    parts += [_listed("Notes", notices), _listed("Problems", problems)]
    order = [*written, *(asset for number in sorted(after, key=lambda n: n or len(parts)) for asset in after[number])]
    return "\n\n".join(filter(None, parts)) or "There was nothing to do.", [asset["asset_id"] for asset in order]


def _paragraphs(asset: Asset, text: str) -> list[str]:
    """Only an answer is opened up for pictures, and never inside its code."""
    if form := FORMS.get(asset["subtype"]):
        return [as_markdown(form.model_validate_json(text))]
    return re.split(r"\n{2,}", text.strip()) if asset["subtype"] == "answer" and "```" not in text else [text.strip()]


def _placed(files: Sequence[Asset], paragraphs: int) -> dict[int, list[Asset]]:
    """A set of files is spread over the answer's paragraphs in order. Under 0 are those that follow the text."""
    after: dict[int, list[Asset]] = {}
    for _, alike in groupby(files, key=lambda asset: asset["type"]):
        group = list(alike)
        for number, asset in enumerate(group, 1):
            place = -(-number * paragraphs // len(group)) if len(group) > 1 and paragraphs > 1 else 0
            after.setdefault(place, []).append(asset)
    return after


def _caption(asset: Asset) -> str:
    measured = asset["measured"]
    facts = [asset["subtype"].replace("_", " ")]
    if asset["type"] in ("image", "video") and "width" in measured:
        facts.append(f"{measured['width']}x{measured['height']}")
    if measured.get("seconds"):
        facts.append(f"{round(measured['seconds'], 1):g} s")
    if unit := next((unit for unit in ("slides", "pages", "triangles") if measured.get(unit)), None):
        facts.append(f"{measured[unit]:,} {unit[:-1] if measured[unit] == 1 else unit}")
    return ", ".join(facts)


def _listed(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"**{heading}**", *(f"- {line}" for line in dict.fromkeys(lines))]) if lines else ""
