"""A poster's words as a single card, and back. A writer that was asked to design one may give only its words."""

from omniio_langgraph.media.content.cards import Card, Cards, Item
from omniio_langgraph.media.content.copy import Copy, Detail

POSTER_KINDS = ("poster", "cover", "invitation")


def as_card(copy: Copy) -> Cards:
    """An item with a label is a detail, and one without is a point."""
    items = [Item(text=point) for point in copy.points]
    items += [Item(label=detail.label, text=detail.value) for detail in copy.details]
    if copy.action or copy.link:
        items.append(Item(label=copy.action if copy.link else "", text=copy.link or copy.action))
    return Cards(
        title=copy.eyebrow, cards=[Card(title=copy.headline, body=copy.subhead or copy.body * (not items), items=items)]
    )


def as_copy(cards: Cards) -> Copy | None:
    """None unless it is one card of plain words."""
    card, *others = cards.cards
    if cards.source or cards.rows or card.size:
        return None
    if others or card.kind != "fact" or card.html or card.table or card.questions or card.marks or card.chart:
        return None
    return Copy(
        headline=card.title or cards.title,
        eyebrow=cards.title if card.title not in ("", cards.title) else "",
        subhead=card.body,
        points=[item.text for item in card.items if not item.label],
        details=[Detail(label=item.label, value=item.text) for item in card.items if item.label],
    )
