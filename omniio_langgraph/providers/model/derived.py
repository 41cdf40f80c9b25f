"""The figures that a reader would work out at a glance from those given."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise, permutations

from omniio_langgraph.providers.model.amounts import SCALED, readings
from omniio_langgraph.text.numbers import spelt_numbers

# Among more figures than these, some sum or ratio would match almost any invention, so the working must be shown.
MOST_COMBINED, MOST_IN_ORDER = 8, 40


def derived(price_spans: Sequence[str], share_spans: Sequence[str], rest: str) -> dict[str, list[float]]:
    """In order, by kind. `rest` is the text without its prices, shares, dates and the like."""
    prices, shares = _values(price_spans), _values(share_spans)
    counts = _values([re.sub(r"\b(?:page|slide|line|row) \d+|\b(?:19|20)\d\d\b", "", rest)])
    counts += filter(None, spelt_numbers(rest))
    money = [*_totals(prices), *(abs(a - b) for a, b in _pairs(prices))]
    if len(prices) <= MOST_COMBINED and len({*counts, *shares}) <= MOST_COMBINED:
        factors = [
            *counts,
            *(1 / n for n in counts),
            *(f for s in shares for f in (s / 100, 1 - s / 100, 1 + s / 100)),
        ]
        money += [price * factor for price in [*prices, sum(prices)] for factor in factors]
    ratios = [
        ratio * 100
        for values in (prices, counts)
        for a, b in [*_pairs(values), *((one, sum(values)) for one in values[:MOST_COMBINED])]
        for ratio in (a / b, abs(a - b) / b)
    ]
    plain = [*_totals(counts), *(result for a, b in _pairs(counts) for result in (abs(a - b), a * b))]
    return {
        "price": sorted(money),
        "share": sorted([*ratios, *_totals(shares), *(100 - share for share in shares[:MOST_COMBINED])]),
        "figure": sorted([*plain, *money]),
    }


def _values(spans: Sequence[str]) -> list[float]:
    found = (readings(*pair)[0][0] for span in spans for pair in SCALED.findall(span))
    return [value for value in found if value]


def _pairs(values: Sequence[float]) -> list[tuple[float, float]]:
    if len(values) <= MOST_COMBINED:
        return list(permutations(values, 2))
    return [(b, a) for a, b in pairwise(values)] if len(values) <= MOST_IN_ORDER else []


def _totals(values: Sequence[float]) -> Iterator[float]:
    if len(values) <= MOST_COMBINED:
        yield from (sum(some) for count in range(2, len(values) + 1) for some in combinations(values, count))
    elif len(values) <= MOST_IN_ORDER:
        yield from (total for start in range(len(values)) for total in accumulate(values[start:]))
