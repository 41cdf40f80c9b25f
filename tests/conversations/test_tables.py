"""A question over more rows than a model could read, with a large model's recorded answers as the host."""

from collections import Counter
from decimal import Decimal

import pptx
import pytest

from evals.benchmarks.tables import sales, write_sales

pytestmark = pytest.mark.slow
ROWS = 200_000


@pytest.mark.recorded("revenue")
def test_revenue_by_region_and_month_from_200_000_rows_is_charted_exactly_in_few_tokens(host, make_omni, tmp_path):
    sums, (_, *orders) = Counter(), sales(ROWS)
    for _, day, region, _, _, revenue in orders:
        sums[region, f"{day:%Y-%m}"] += Decimal(str(revenue))
    request = "Chart our revenue by region and month in a short deck for the sales meeting."
    turn = make_omni(model=host).run(request, [write_sales(tmp_path / "sales.csv", ROWS)])
    shapes = (shape for slide in pptx.Presentation(turn.files[0]).slides for shape in slide.shapes)
    plot = next(shape.chart.plots[0] for shape in shapes if shape.has_chart and len(shape.chart.plots[0].series) == 4)
    charted = {
        (series.name, month): Decimal(str(value))
        for series in plot.series
        for month, value in zip(plot.categories, series.values, strict=True)
    }
    assert (turn.status, charted) == ("done", sums)
    assert turn.state["messages"][-1].usage_metadata["input_tokens"] < 15_000
