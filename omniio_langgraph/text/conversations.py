"""Fitting a conversation into the room that a model has for it."""

from collections.abc import Sequence

Said = tuple[str, str]  # a role, as LangChain names it, and the words

SHORTEST_CUT = 600  # bytes: less than this says too little, so the oldest messages go instead
RECENT = 4  # messages
_CUT = "\n[…]\n"


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def fitted(conversation: Sequence[Said], room: int) -> list[Said]:
    """Within `room` bytes. Long messages lose their middles first, so that a short rule from long ago survives.

    If that is not enough old ones go: others' before the user's, long before short, and the system's last.
    """
    sizes = {number: size_of(text) for number, (_, text) in enumerate(conversation)}
    least = sum(min(size, SHORTEST_CUT) for size in sizes.values())

    def worth(number: int) -> tuple[bool, bool, bool, bool, int]:
        role, is_recent = conversation[number][0], number >= len(conversation) - RECENT
        return role == "system", is_recent, role == "human", sizes[number] <= SHORTEST_CUT, number

    for number in sorted(sizes, key=worth):
        if least <= room or len(sizes) == 1:
            break
        least -= min(sizes.pop(number), SHORTEST_CUT)
    shares = {}
    for done, number in enumerate(sorted(sizes, key=sizes.__getitem__)):
        shares[number] = min(sizes[number], room // (len(sizes) - done))
        room -= shares[number]
    return [(conversation[number][0], shortened(conversation[number][1], shares[number])) for number in sizes]


def shortened(text: str, most_bytes: int) -> str:
    """Its start and its end, which is where people say what they want done with the rest."""
    if len(data := text.encode(errors="replace")) <= most_bytes:
        return text
    third = max(most_bytes - size_of(_CUT), 3) // 3
    return f"{data[: 2 * third].decode(errors='ignore')}{_CUT}{data[-third:].decode(errors='ignore')}"
