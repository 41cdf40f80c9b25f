"""The reply's Markdown: the planner's words and the answer, with each deliverable where it belongs."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from omniio_langgraph.harness.reply.links import link_to
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.notes import Notes
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import PLACE
from omniio_langgraph.registry.asset import Asset


def compose(
    opening: str,
    assets: Sequence[Asset],
    texts: Mapping[str, str],
    results: Mapping[str, Sequence[str]],
    tasks: Collection[str],
    *,
    captions: bool,
) -> tuple[str, list[str]]:
    """The text, and the ids of `assets` in the order in which it shows them.

    `{name}` in the opening stands for that entry of `results`. What it does not place follows it. Braces that name
    none of the plan's `tasks` are ordinary words.
    """
    waiting, order = {asset["asset_id"]: asset for asset in assets}, list[str]()

    def fill(place: re.Match[str]) -> str:
        entries = [ids for name, ids in results.items() if f"{name}.".replace("#", ".").startswith(f"{place[1]}.")]
        if not (entries or place[1] in waiting or owner(place[1], tasks)):
            return place[0]
        named = {place[1], *(asset_id for ids in entries for asset_id in ids)}
        order.extend(here := [asset_id for asset_id in waiting if asset_id in named])
        found = [waiting.pop(asset_id) for asset_id in here]
        if any(asset_id in texts for asset_id in here) or len(here) > 1:
            return f"\0{_laid_out(found, texts, captions=False)[0]}\0"  # a block of its own
        return "".join(map(link_to, found))

    if results or tasks:
        opening = re.sub(r"\s*\0[\s\0]*", "\n\n", PLACE.sub(fill, opening)).strip()
    rest, ids = _laid_out(list(waiting.values()), texts, captions)
    return "\n\n".join(filter(None, [opening, rest])), order + ids


def is_only_a_place(opening: str) -> bool:
    return not PLACE.sub("", opening).strip()


def _laid_out(assets: Sequence[Asset], texts: Mapping[str, str], captions: bool) -> tuple[str, list[str]]:
    written = [asset for asset in assets if asset["asset_id"] in texts]
    files = [asset for asset in assets if asset["asset_id"] not in texts]
    paragraphs = [part for asset in written for part in _paragraphs(asset, texts[asset["asset_id"]])]
    after, parts = _placed(files, len(paragraphs)), list[str]()
    for number, paragraph in enumerate(paragraphs, 1):
        parts += [paragraph, *map(link_to, after.get(number, ()))]
    if rest := after.get(0):
        parts.append("\n".join(f"- {link_to(asset)}{f': {_caption(asset)}' if captions else ''}" for asset in rest))
    order = [*written, *(asset for number in sorted(after, key=lambda n: n or len(parts)) for asset in after[number])]
    return "\n\n".join(filter(None, parts)), [asset["asset_id"] for asset in order]


def _paragraphs(asset: Asset, text: str) -> list[str]:
    """Only an answer is opened up for pictures, and never inside its code."""
    if form := FORMS.get(asset["subtype"]):
        content = form.model_validate_json(text)
        return [as_markdown(_profiled(content) if isinstance(content, Notes) and content.tables else content)]
    return re.split(r"\n{2,}", text.strip()) if asset["subtype"] == "answer" and "```" not in text else [text.strip()]


def _profiled(notes: Notes) -> Notes:
    from omniio_langgraph.media.tables.profiles import profiled

    return profiled(notes)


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
