"""Saving posters and cards as they are drawn, and saying what size they are and what is wrong with them."""

from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.cards.finish import Finish
from omniio_langgraph.media.canvas.cards.output import Drawn
from omniio_langgraph.media.canvas.layout.pdf import Booklet
from omniio_langgraph.media.canvas.layout.size import page_size
from omniio_langgraph.media.content.page_sizes import POINTS, PageSize, paper_shaped, read_bleed, read_size
from omniio_langgraph.media.content.review import LAYOUT
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.finishing import WRITTEN, canvas_size, ratio_of, save_page
from omniio_langgraph.providers.shared.canvas import MOST_FAULTS

USUAL_RATIO = "4:5"


def finishes_of(job: Job) -> list[Finish]:
    """One for each size that was asked for, or else one in the ratio's shape."""
    params = job.params
    bleed, is_pdf = read_bleed(params.get("bleed") or "0"), params["format"] == "pdf"
    if not is_pdf and (params.get("crop_marks") or params.get("sheet")):
        raise MediaError("`crop_marks` and `sheet` are for a PDF. Set `format` to pdf, or leave them out.")
    if sizes := dict.fromkeys(read_size(str(one)) for one in params.get("size") or ()):
        return [Finish(size, is_stated=True, bleed=bleed) for size in sizes]
    pixels = canvas_size(ratio := ratio_of(params["aspect_ratio"]))
    size = paper_shaped(ratio) or PageSize(*page_size(ratio)) if is_pdf else PageSize(*pixels)
    return [Finish(size, bleed=bleed)]


class CardFiles:
    """A picture for each piece, or one PDF of them all. No piece is kept, so there may be many."""

    def __init__(self, job: Job, subtype: str) -> None:
        self._job, self._subtype, self._paths = job, subtype, list[Path]()
        stock = read_size(job.params["sheet"]) if job.params.get("sheet") else None
        self._stock, self._booklet = stock, Booklet(marked=bool(job.params.get("crop_marks")), stock=stock)
        self._finishes: dict[Finish, None] = {}
        self._faults: dict[str, list[str]] = {}  # the places that have each
        self._remarks: dict[str, None] = {}
        self._margins: dict[PageSize, tuple[float, ...]] = {}  # the least, at each size
        self._crowded: list[str] = []

    def add(
        self, piece: Drawn, place: str, title: str, name: str, description: str, *, is_repeat: bool = False
    ) -> None:
        """A repeat has the design of an earlier piece, so only its words are checked."""
        self._finishes[piece.finish] = None
        for fault in piece.sheet.word_faults if is_repeat else piece.sheet.faults:
            self._faults.setdefault(fault.message, []).append(place)
        self._remarks |= dict.fromkeys(() if is_repeat else piece.remarks())
        if piece.layout == WRITTEN and self._job.params.get("content"):  # its designer will want to check these
            self._remarks |= dict.fromkeys(() if is_repeat else piece.scans())
            if piece.finish.is_stated and (margins := piece.margins()):
                least = self._margins.get(piece.finish.size, margins)
                self._margins[piece.finish.size] = tuple(map(min, least, margins))
        self._crowded += [place] * (piece.layout != WRITTEN and not piece.sheet.fits)
        if self._job.params["format"] == "pdf":
            self._booklet.add(piece.sheet)
        else:
            path = self._job.out / file_name(title, name, self._job.params["format"])
            dpi = piece.finish.density * 72 if piece.finish.size.is_printed else None
            self._keep(save_page(piece.picture(), path, piece.facts(), dpi), description)

    def close(self, title: str, name: str, description: str) -> list[Path]:
        """The arguments are the PDF's."""
        job = self._job
        for message, places in list(self._faults.items())[:MOST_FAULTS]:
            job.shortfall(f"{LAYOUT}{_listed(places)}: {message}")
        if self._crowded:
            where = _listed(self._crowded)
            job.shortfall(f"There are too many words on {where} to read comfortably. Shorten them, or use more cards.")
        if job.params["format"] == "pdf":
            job.progress("Saving")
            (path := job.out / file_name(title, name, "pdf")).write_bytes(self._booklet.written(title))
            self._keep(path, description)
        for remark in [*filter(None, map(self._size_told, self._finishes)), *list(self._remarks)[:MOST_FAULTS]]:
            job.notice(remark)
        for size, margins in self._margins.items():
            digits = {"px": 0, "in": 2}.get(size.unit, 1)
            told = ", ".join(f"{round(one, digits) + 0.0:g}" for one in margins)
            job.notice(f"At {size}, text keeps {told} {size.unit} from the top, right, bottom and left edges.")
        return self._paths

    def release_ratio(self) -> None:
        """Where a size decided the shape, the result is not held to the ratio."""
        params, stated = self._job.params, [one.size.ratio for one in self._finishes if one.is_stated]
        if stated or self._stock or params.get("bleed") or params.get("crop_marks"):
            ratio, params["aspect_ratio"] = params["aspect_ratio"], None
            is_unused = len(stated) == len(self._finishes) and all(
                abs(one / ratio_of(ratio) - 1) > 0.01 for one in stated
            )
            if is_unused and ratio != USUAL_RATIO:
                self._job.notice(f"The size decides the shape, so the aspect_ratio {ratio} was not used.")

    def _keep(self, path: Path, description: str) -> None:
        self._paths.append(self._job.add_output(path, " ".join(description.split())[:200], subtype=self._subtype))

    def _size_told(self, finish: Finish) -> str:
        size, unit = finish.size, finish.size.unit if finish.size.is_printed else "mm"

        def told(*points: float) -> str:
            return "x".join(f"{round(one / POINTS[unit], 3 if unit == 'in' else 1):g}" for one in points) + f" {unit}"

        whole = told(*(side + 2 * finish.bleed for side in size.points))
        bleed = f", and {whole} with its {told(finish.bleed)} bleed" * bool(finish.bleed)
        if self._job.params["format"] != "pdf":
            return f"The picture prints at {size}{bleed}, at {finish.density * 72:.0f} dpi." * size.is_printed
        marks = " Crop marks lie outside it." * bool(self._job.params.get("crop_marks"))
        if self._stock:
            grid = next(one for one, _ in self._booklet.pages if size.points == one.paper.trim)
            return f"Each piece is {size}{bleed}. A sheet of {told(*grid.size)} holds {grid.across} by {grid.down}."
        if not size.is_printed:
            return f"The PDF's page is {whole}.{marks} For another, set `size`."
        return f"The PDF's {'trim' if bleed or marks else 'page'} is {size}{bleed}.{marks}"


def _listed(places: list[str]) -> str:
    return ", ".join(places[:6]) + f" and {len(places) - 6} more" * (len(places) > 6)
