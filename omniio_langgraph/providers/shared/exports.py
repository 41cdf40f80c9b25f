"""Handing a document on as a PDF, or as pictures of its pages."""

from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.editing.page_ranges import pages_in
from omniio_langgraph.media.formats.kinds import FONTS
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.pictures import JPEG_QUALITY
from omniio_langgraph.media.preview.export import INSTALL, exported, page_pictures
from omniio_langgraph.media.preview.office import substitutions

MOST_PICTURES = 200  # each becomes an asset


def as_pdf(job: Job, name: str, data: bytes, format: str) -> bytes:
    if format == "pdf":
        return data
    job.progress(f"Exporting {name}")
    fonts = [one.path for one in job.inputs if one.asset["measured"].get("format") in FONTS]
    pdf, has_text = exported(data, format, [*fonts, *job.settings.brand.fonts])
    if has_text:
        job.notice(f"{name} was laid out by LibreOffice, so lines may break a little otherwise than in Office.")
        if swapped := ", ".join(f"{other} for {font}" for font, other in substitutions(data, pdf).items()):
            job.notice(
                f"The PDF stands in for fonts that are not installed: {swapped}. Attach a font's file to use it."
            )
    else:
        job.shortfall(
            f"The slides of {name} are pictures from the built-in previewer: they have no selectable text, and fonts "
            f"and charts are approximate. {INSTALL} for a true export."
        )
    return pdf


def save_pages(job: Job, name: str, stem: str, pdf: bytes) -> list[Path]:
    """A picture of each page that is asked for."""
    with open_pdf(pdf) as opened:
        pages = list(dict.fromkeys(pages_in(job.params["page_range"] or "1-", total := len(opened))))
    if len(pages) > MOST_PICTURES:
        raise MediaError(f"That makes {len(pages)} pictures, and the limit is {MOST_PICTURES}. Give `page_range`.")
    paths, most = list[Path](), job.settings.limits.megapixels
    drawn = page_pictures(pdf, pages, job.params["dpi"], job.params["width"], most)
    for index, (picture, dpi) in zip(pages, drawn, strict=True):
        job.progress(f"Drawing page {index + 1}", len(paths) / len(pages))
        path = job.out / f"{stem}-{index + 1:0{len(str(total))}}.{job.params['format']}"
        picture.save(path, dpi=(dpi, dpi), quality=JPEG_QUALITY, subsampling=0)
        paths.append(job.add_output(path, f"Page {index + 1} of {name}", subtype="picture"))
    return paths
