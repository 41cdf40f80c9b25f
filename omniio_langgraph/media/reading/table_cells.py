"""A printed table's pieces of text to its cells, with those that are merged."""

from bisect import bisect
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from omniio_langgraph.media.reading.layout import Line, Piece, lines_of, whole
from omniio_langgraph.media.reading.paragraphs import rejoined
from omniio_langgraph.media.reading.rules import Drawing, Rule
from omniio_langgraph.media.reading.table_columns import columns_under, is_amount


@dataclass
class Cell:
    columns: range
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return rejoined([whole(line).text for line in lines_of(self.pieces)]) if self.pieces else ""


class Grid:
    """A merged cell is one `Cell` in each of the places that it covers."""

    def __init__(self, rows: list[list[Line]], cuts: list[float], drawn: list[float], drawing: Drawing) -> None:
        self.cuts, self.drawn, self.drawing = cuts, drawn, drawing
        self.pieces = [[piece for line in row for piece in line] for row in rows]
        own: list[list[Piece]] = [[] for _ in range(len(cuts) + 1)]
        for piece in (piece for row in self.pieces for piece in row):
            if len(under := columns_under(piece, cuts)) == 1:
                own[under[0]].append(piece)
        bounds = [cuts[0], *cuts, cuts[-1]]
        self.extents = [
            (median(p.left for p in pieces), median(p.right for p in pieces))
            if pieces
            else (bounds[at], bounds[at + 1])
            for at, pieces in enumerate(own)
        ]
        self.posts = self._posts()
        self.cells: list[list[Cell]] = []

    def fill(self, depth: int | None) -> None:
        self.cells = [self._row(pieces, at < (depth or 1)) for at, pieces in enumerate(self.pieces)]
        if self.drawn:
            for column in range(len(self.extents)):
                self._merge_down(column, depth or 0)

    def _row(self, pieces: list[Piece], heading: bool) -> list[Cell]:
        spans = [self._span(piece) for piece in pieces]
        height = median(piece.middle for piece in pieces)
        walls = {bisect(self.cuts, p.at - 0.01) + 1 for p in self.posts if p.covers(height)}
        walls &= {self.cuts.index(cut) + 1 for cut in self.drawn}
        edges = [0, *sorted(walls), len(self.extents)]
        for at, piece in enumerate(pieces):
            room = next(range(a, b) for a, b in pairwise(edges) if a <= bisect(self.cuts, piece.centre) < b)
            others = {c for span in spans for c in span if not set(span) & set(spans[at])}
            boxed = not others & set(room) and all(self.cuts[c] in self.drawn for c in room[:-1])
            if boxed and (walls or heading or room.start not in spans[at]) and (heading or walls or len(spans[at]) > 1):
                spans[at] = room
            elif heading:
                spans[at] = self._widened(piece, spans[at], [c for c in room if c not in others])
        spans = (heading and self._groups(pieces)) or spans
        row = [Cell(range(at, at + 1), []) for at in range(len(self.extents))]
        for piece, span in zip(pieces, spans, strict=True):
            covered = range(row[span[0]].columns.start, row[span[-1]].columns.stop)
            held = [other for at in covered if row[at].columns.start == at for other in row[at].pieces]
            row[covered.start : covered.stop] = [Cell(covered, [*held, piece])] * len(covered)
        return row

    def _groups(self, labels: list[Piece]) -> list[range]:
        """Labels over a pattern that repeats, such as the same two years, each take one turn of it."""
        below = self.pieces[self.pieces.index(labels) + 1 :][:1]
        lower = sorted((piece for row in below for piece in row), key=lambda piece: piece.left)
        for period in range(len(lower) // len(labels), 1, -1) if len(labels) > 1 else ():
            last = lower[-period * len(labels) :]
            if all(a.text == b.text for a, b in zip(last, last[period:], strict=False)):
                at = [bisect(self.cuts, piece.centre) for piece in last]
                spans = [range(a, b + 1) for a, b in zip(at[::period], at[period - 1 :: period], strict=True)]
                over = all(bisect(self.cuts, p.centre) in span for p, span in zip(labels, spans, strict=True))
                return spans if over else []
        return []

    def _posts(self) -> list[Rule]:
        """Each upright rule, at the cut that it serves: a double rule or an empty strip makes several for one."""
        return [
            post._replace(at=cut)
            for post in self.drawing.down
            for cut, (_, before), (after, _) in zip(self.cuts, self.extents, self.extents[1:], strict=False)
            if min(before, cut) - 1 <= post.at <= max(after, cut) + 1
        ]

    def _span(self, piece: Piece) -> range:
        """A long cell that only leans over a cut, and reaches no other column's text, spans nothing."""
        under = columns_under(piece, self.cuts)
        reached = [at for at in under if piece.left < self.extents[at][1] and piece.right > self.extents[at][0]]
        if len(under) > 1 and len(reached) == 1 and (reached[0] == 0 or is_amount(piece.text)):
            return range(reached[0], reached[0] + 1)
        return under

    def _widened(self, piece: Piece, span: range, free: list[int]) -> range:
        """A group's label covers the columns that are underlined beneath it, or else those that it is centred on."""
        below = [
            r for r in self.drawing.across if 0 < r.at - piece.middle < 1.6 * piece.height and r.covers(piece.centre)
        ]
        for rule in below:
            over = [at for at, extent in enumerate(self.extents) if rule.covers(sum(extent) / 2)]
            if over and over[0] and set(span) <= set(over) <= set(free):
                return range(over[0], over[-1] + 1)
            free = [at for at in free if at in over or at in span]
        lower = [other for row in self.pieces[:5] for other in row if other.middle > piece.bottom]
        labelled = {columns_under(other, self.cuts)[0] for other in lower}
        options = [
            range(a, b + 1)
            for a in range(1, span[0] + 1)
            for b in range(span[-1], len(self.extents))
            if set(range(a, b + 1)) <= set(free) and (len(span) > 1 or set(range(a, b + 1)) <= labelled)
        ]

        def off_centre(option: range) -> tuple[int, int]:
            centre = (self.extents[option[0]][0] + self.extents[option[-1]][1]) / 2
            return int(abs(centre - piece.centre) / (1.2 * piece.height)), -len(option)

        left, right = self.extents[span[0]]
        in_line = min(abs(piece.left - left), abs(piece.right - right)) < 0.3 * piece.height
        return span if in_line and len(span) == 1 else min(options, key=off_centre, default=span)

    def _merge_down(self, column: int, depth: int) -> None:
        """Joins cells that no rule parts, where a rule does part their neighbours."""
        centre, heights = sum(self.extents[column]) / 2, [median(p.middle for p in row) for row in self.pieces]
        runs = [[0]]
        for at, (upper, lower) in enumerate(pairwise(heights), 1):
            between = [rule for rule in self.drawing.across if upper < rule.at < lower]
            alike = self.cells[at][column].columns == self.cells[at - 1][column].columns
            if between and alike and at != depth and not any(rule.covers(centre) for rule in between):
                runs[-1].append(at)
            else:
                runs.append([at])
        for run in (run for run in runs if len(run) > 1):
            cells = [self.cells[at][column] for at in run]
            texts = [cell.text for cell, _ in groupby(cells) if cell.pieces]
            separate = sum(map(is_amount, texts)) > 1 or (len(texts) == len(run) > 2 and run[0] > 0)
            if cells[0].columns.start == column and not separate:
                merged = Cell(cells[0].columns, [piece for cell in cells for piece in cell.pieces])
                for at in run:
                    self.cells[at][column : merged.columns.stop] = [merged] * len(merged.columns)
