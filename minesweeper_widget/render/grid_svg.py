"""A lesson's grids as still pictures, in plain shapes that any slide program can draw."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.cells import Cell
from ..engine.labels import COUNTS, DETONATED, MINE
from .colors import LAND, WATER, ink_on, island_color, paint_color
from .svg import CAPTION_STYLE, COUNT_COLORS, LETTER_WIDTH, RED, SIDE, as_xml, document, mine_shape

MARGIN = 18  # Pixels for the row and column numbers, for a heading, and between two grids.
COVERED, WAITING, OPEN = "#a9bbd8", "#ffdf94", "#fbfcfe"

# Each is drawn in its cell's ink, or on white, so that it shows on any colour.
_MARKS = {
    "seen": '<path d="M2 2h20v20H2z" fill="none" stroke="{ink}" stroke-opacity=".5" stroke-dasharray="1.5 2.5"/>',
    "waiting": '<circle cx="19" cy="19" r="3" fill="#e8590c" stroke="#fff"/>',
    "current": '<path d="M3 3h18v18H3z" fill="none" stroke="#fff" stroke-width="2"/>'
    f'<path d="M1.5 1.5h21v21h-21z" fill="none" stroke="{RED}" stroke-width="3"/>',
    "start": '<path d="M.5 .5h11l-11 11z" fill="{ink}"/>',
}


class Face(NamedTuple):
    """How a cell looks beneath its marks. MINE as its text is drawn as a mine."""

    fill: str
    text: str = ""
    own_ink: str = ""

    @property
    def ink(self) -> str:
        return self.own_ink or ink_on(self.fill)


@dataclass(frozen=True)
class Drawing:
    """One grid. `marks` has the cells that are "start", "current", "waiting" or "seen"."""

    faces: Sequence[Sequence[Face]]
    marks: Mapping[str, Collection[Cell | None]]
    heading: str = ""


def face_of(problem: str, held: str, label: str | None = None) -> Face:
    """`held` is what the grid held at first, and `label` what the fill has made of the cell since, if anything."""
    if problem == "paint":
        return Face(paint_color(label or held), label or held)
    if problem == "islands":
        return Face(island_color(int(label)), label) if label else Face(LAND if held == "1" else WATER)
    if label is None:
        return Face(COVERED, MINE if held == MINE else "")
    if label == DETONATED:
        return Face(RED, MINE)
    return Face(OPEN, label, COUNT_COLORS[int(label) - 1]) if label in COUNTS[1:] else Face(OPEN)


def grid_picture(rows: Sequence[str], problem: str, framed: Collection[Cell] = ()) -> str:
    """A bare "paint" or "islands" grid, a digit a cell, with a frame round some cells."""
    faces = [[face_of(problem, digit) for digit in row] for row in rows]
    return side_by_side(f"A grid of {len(rows)} rows and {len(rows[0])} columns", [Drawing(faces, {"current": framed})])


def side_by_side(title: str, drawings: Sequence[Drawing], caption: Sequence[str] = ()) -> str:
    """Grids of one size in a row, as SVG."""
    rows, cols = len(drawings[0].faces), len(drawings[0].faces[0])
    top = 2 * MARGIN if any(drawing.heading for drawing in drawings) else MARGIN
    parts, left = [], 0
    for drawing in drawings:
        parts.append(f'<g transform="translate({left + MARGIN} {top})">')
        if drawing.heading:
            parts.append(f'<text y="{-MARGIN - 4}" {CAPTION_STYLE}>{as_xml(drawing.heading)}</text>')
        parts += [*_numbers(rows, cols), *_fills(drawing), *_contents(drawing), "</g>"]
        left += max(cols * SIDE, len(drawing.heading) * LETTER_WIDTH) + 2 * MARGIN
    return document(title, parts, left - MARGIN, top + rows * SIDE, caption)


def _numbers(rows: int, cols: int) -> Iterator[str]:
    yield '<g font-size="10" font-weight="normal" fill="#767676">'
    yield from (f'<text x="{col * SIDE + 12}" y="-5">{col}</text>' for col in range(cols))
    yield from (f'<text x="-9" y="{row * SIDE + 16}">{row}</text>' for row in range(rows))
    yield "</g>"


def _fills(drawing: Drawing) -> Iterator[str]:
    """One path for each colour, which keeps a notebook with many pictures small."""
    squares = defaultdict(list)
    for row, faces in enumerate(drawing.faces):
        for col, face in enumerate(faces):
            squares[face.fill].append(f"M{col * SIDE} {row * SIDE}h{SIDE}v{SIDE}h-{SIDE}z")
    for fill, paths in squares.items():
        yield f'<path fill="{fill}" stroke="#dbe2ee" d="{"".join(paths)}"/>'


def _contents(drawing: Drawing) -> Iterator[str]:
    for row, faces in enumerate(drawing.faces):
        for col, face in enumerate(faces):
            marks = [mark for mark in _MARKS if (row, col) in drawing.marks.get(mark, ())]
            if face.text or marks:
                shapes = _text(face) + "".join(_MARKS[mark].format(ink=face.ink) for mark in marks)
                names = f' class="{" ".join(marks)}"' if marks else ""
                yield f'<g{names} transform="translate({col * SIDE} {row * SIDE})">{shapes}</g>'


def _text(face: Face) -> str:
    if face.text == MINE:
        return mine_shape(face.ink)
    smaller = ' font-size="10"' if len(face.text) > 2 else ""
    return f'<text x="12" y="17.5" fill="{face.ink}"{smaller}>{as_xml(face.text)}</text>' if face.text else ""
