"""The size of a page."""

SHORT_SIDE = 720  # CSS pixels, whatever the output's resolution


def page_size(ratio: float) -> tuple[int, int]:
    return (round(SHORT_SIDE * ratio), SHORT_SIDE) if ratio > 1 else (SHORT_SIDE, round(SHORT_SIDE / ratio))
