"""How records enter a graph's `assets`."""

from collections.abc import Mapping, Sequence

from omniio_langgraph.registry.asset import Asset


def merge_assets(known: Mapping[str, Asset] | None, writes: Sequence[Mapping[str, Asset] | None]) -> dict[str, Asset]:
    """Merge by id, keeping the first record: a subgraph's echo adds nothing, and nothing is rewritten."""
    merged = dict(known or {})
    for write in writes:
        for asset_id, asset in write.items() if isinstance(write, Mapping) else ():
            if isinstance(asset, Mapping) and asset.keys() >= Asset.__required_keys__:
                merged.setdefault(asset_id, asset)
    return merged
