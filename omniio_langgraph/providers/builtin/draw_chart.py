"""draw-chart: one chart of given numbers, in the theme."""

from dataclasses import replace
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.charts.drawing import draw_chart, picture_remarks, words_of
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.finishing import LayoutFacts, canvas_size, ratio_of, save_page
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.theme import report_missing_glyphs, theme_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    if (chart := content_of(job, Chart)) is None:
        raise ProviderError("There are no numbers to chart. Attach a table, or give them as `content`.")
    given = {"kind": job.params["kind"], "title": job.params["headline"]}
    given |= {name: job.params[name] for name in ("stacked", "horizontal")}
    chart = chart.model_copy(update={name: value for name, value in given.items() if value})
    theme, size, ending = theme_of(job), canvas_size(ratio_of(job.params["aspect_ratio"])), job.params["format"]
    if (shift := (job.take - 1) % len(theme.series)) > 0:
        theme = replace(theme, series=theme.series[shift:] + theme.series[:shift])
    path = job.out / file_name(chart.title, "chart", ending)
    if ending in ("pdf", "svg"):
        path.write_bytes(draw_chart(chart, theme, size, ending))
    else:
        save_page(draw_chart(chart, theme, size), path, LayoutFacts(layout="chart", words=[words_of(chart)]))
    for remark in picture_remarks(chart, theme, size):
        job.notice(remark)
    report_missing_glyphs(job, words_of(chart))
    return job.add_output(
        path, f"A{'n' * (chart.kind == 'area')} {chart.kind} chart" + (f": {chart.title}" if chart.title else "")
    )
