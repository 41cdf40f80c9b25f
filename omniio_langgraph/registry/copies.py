"""Giving a copied conversation what its original had made.

A copy has a new thread id, and records in its state prove nothing, since a caller can forge them. So the conversation
carries a ticket: its thread's key, and a secret that the workspace holds too.
"""

import hmac
import re
import secrets
from collections.abc import Collection

from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.turns import stored_turns

_TICKET = re.compile(r"((?:2d|3[0-9]|6[1-9a-f]|7[0-9a]){1,99}):([0-9a-f]{32})")  # a key has only 0-9, a-z and -


def ticket_of(thread: Thread) -> str:
    if not isinstance(secret := thread.workspace.read_json(_secret_key(thread)), str):
        thread.workspace.write_json(_secret_key(thread), secret := secrets.token_hex(16))
    # In hex, because a server replaces the old thread id with the new wherever it stands in the copy.
    return f"{thread.key.encode().hex()}:{secret}"


def inherit(thread: Thread, ticket: object, known: Collection[str], last_turn: str = "") -> None:
    """If the ticket is another thread's, take over the `known` assets, or with none those up to `last_turn`.

    Their plans and stored results come too, so that a revision in the copy pays for nothing twice.
    """
    workspace, parts = thread.workspace, _TICKET.fullmatch(ticket) if isinstance(ticket, str) else None
    if not parts or (original := Thread(workspace, bytes.fromhex(parts[1]).decode())) == thread:
        return
    if not hmac.compare_digest(str(workspace.read_json(_secret_key(original))), parts[2]):
        return
    records = filter(None, (read_record(workspace, asset_id) for asset_id in original.asset_ids()))
    taken = {a["asset_id"] for a in records if (a["asset_id"] in known if known else a["turn_id"] <= last_turn)}
    for asset_id in taken:
        thread.adopt(asset_id)
    for plan, outcome in stored_turns(original):
        if outcome and (made := {*plan["uses"]}.union(*outcome["made"].values())) and made <= taken:
            for name in workspace.names(f"{original.prefix}/turns/{plan['turn_id']}"):
                if name.endswith(".json"):
                    _copy(original, thread, f"turns/{plan['turn_id']}/{name}")
    for signature in workspace.names(f"{original.prefix}/results"):
        for name in workspace.names(f"{original.prefix}/results/{signature}"):
            entry = workspace.read_json(f"{original.prefix}/results/{signature}/{name}")
            if isinstance(entry, dict) and taken.issuperset(entry.get("outputs", [""])):
                _copy(original, thread, f"results/{signature}/{name}")


def _copy(original: Thread, thread: Thread, key: str) -> None:
    thread.workspace.write_json(f"{thread.prefix}/{key}", original.workspace.read_json(f"{original.prefix}/{key}"))


def _secret_key(thread: Thread) -> str:
    return f"{thread.prefix}/secret.json"
