"""How a reply points to an asset: by its id, or on a server by its address."""

import json
import os
import re
from collections.abc import Callable, Mapping
from urllib.parse import quote

from omniio_langgraph.config import Settings
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.previews import has_preview

ASSETS, PREVIEWS, UPLOADS = "/omniio/assets", "/omniio/previews", "/omniio/uploads"
_LINK = re.compile(r"\[((?:\\.|[^\]\\])*)\]\(asset:(\w+)\)")
_ADDRESSED = re.compile(rf"!?\[((?:\\.|[^\]\\])*)\]\((?:asset:\w+|\S*(?:{ASSETS}|{PREVIEWS})/[^\s)]+)\)")
_IN_ANY_BROWSER = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")


def link_to(asset: Asset) -> str:
    name = re.sub(r"([\\\[\]*`<])", r"\\\1", name_of(asset))
    return f"[{name}](asset:{asset['asset_id']})"


def relink(text: str, show: Callable[[str, str], str | None]) -> str:
    """Rewrite each asset link by `show(label, asset_id)`: the command line shows paths, and a server addresses."""
    return _LINK.sub(lambda link: show(link[1], link[2]) or link[0], text)


def without_links(text: str) -> str:
    """With each asset's name alone. Ids are random, so they would keep one conversation from matching another."""
    return _ADDRESSED.sub(r"\1", text)


def public_url(settings: Settings) -> str | None:
    """Where the file routes are served. A LangGraph server says where it is, and which app it has mounted."""
    mounted = str(json.loads(os.environ.get("LANGGRAPH_HTTP") or "{}").get("app", ""))
    own = os.environ.get("LANGGRAPH_API_URL") if re.search(r"omniio_langgraph[./]serve[./]", mounted) else None
    return os.environ.get("OMNIIO_PUBLIC_URL") or settings.public_url or own


def with_addresses(text: str, assets: Mapping[str, Asset], origin: str) -> str:
    """Chat apps draw Markdown's images and play nothing, so any other file is a link, followed by its preview."""
    origin = origin.rstrip("/")

    def show(label: str, asset_id: str) -> str | None:
        if not (asset := assets.get(asset_id)):
            return None
        link = f"[{label}]({origin}{ASSETS}/{asset_id}/{quote(name_of(asset))})"
        return f"!{link}" if asset["mime_type"] in _IN_ANY_BROWSER else link

    def addressed(line: str) -> str:
        named = [assets[asset_id] for _, asset_id in _LINK.findall(line) if asset_id in assets]
        unseen = [asset for asset in named if asset["mime_type"] not in _IN_ANY_BROWSER and has_preview(asset)]
        return "  \n".join([relink(line, show), *(f"![]({origin}{PREVIEWS}/{one['asset_id']})" for one in unseen)])

    return "\n".join(map(addressed, text.split("\n")))
