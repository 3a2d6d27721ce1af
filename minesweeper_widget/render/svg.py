"""Still pictures as SVG, for wherever no widget runs: a game's board, and grids in a problem's style."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from ..engine.grid import Cell
from ..engine.labels import COUNTS, DETONATED, EMPTY, FLAG, FLAGGED_MINE, MINE, QUESTION, WRONG_FLAG
from .style import Face, ink_on

SIDE = 24  # In pixels, as are the next two lines. The shapes below are drawn for a cell of this size.
MARGIN = 18  # For the row and column numbers, for a heading, and between two grids.
LETTER_WIDTH, LINE_HEIGHT = 7, 18  # Of a caption.
OUTSIDE = SIDE // 2  # The width of the strip round a grid in which a cell off the board is drawn.
TEXT_WIDTH = 19  # What a cell's text may take up.
DIGIT_WIDTH = 0.7  # As a share of the font's size, in the widest of the usual fonts.
MAX_SHOWN = 60  # Rows and columns. A picture of a million cells would bloat the notebook.

INK, RED, SEAM = "#1d2433", "#c81e1e", "#dbe2ee"
COVERED_FILL, WAITING_FILL, OPEN_FILL = "#7fa7e8", "#fbcd6d", "#fbfcfe"
COUNT_INKS = ("#1554d1", "#14702e", "#bf1b1b", "#5b2bb5", "#8a4200", "#066a75", INK, "#596174")
_INK_OF_COUNT = dict(zip(COUNTS[1:], COUNT_INKS, strict=True))
_CAPTION = 'text-anchor="start" font-size="12" font-weight="normal" fill="#767676"'  # Legible on dark pages too.


def _xml(text: str) -> str:
    """The text in plain ASCII, which survives any encoding, and with no control character, which XML forbids."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return escape(printable).encode("ascii", "xmlcharrefreplace").decode("ascii")


def _font_size(text: str, largest: int) -> str:
    """A long text shrinks to fit its cell. It is never cut, since a part of a number is another number."""
    return f'font-size="{min(largest, TEXT_WIDTH / DIGIT_WIDTH / len(text)):.2g}"'


def _text(text: str, ink: str) -> str:
    if len(text) > 1:
        return f'<text x="12" y="12" dy=".36em" fill="{ink}" {_font_size(text, 12)}>{_xml(text)}</text>'
    return f'<text x="12" y="17.5" fill="{ink}">{_xml(text)}</text>' if text else ""


def _note(text: str, ink: str) -> str:
    if not text:
        return ""
    return f'<text x="2" y="8" fill="{ink}" {_font_size(text, 7)} text-anchor="start">{_xml(text)}</text>'


def _mine(ink: str) -> str:
    spikes = "M12 4v16M4 12h16M6.5 6.5l11 11M17.5 6.5l-11 11"
    return f'<circle cx="12" cy="12" r="5.5" fill="{ink}"/><path d="{spikes}" stroke="{ink}" stroke-width="2"/>'


_COVERED = f'<rect x="1" y="1" width="22" height="22" rx="3" fill="{COVERED_FILL}"/>'
_OPEN = f'<rect x=".5" y=".5" width="23" height="23" fill="{OPEN_FILL}"/>'
_CROSS = f'<path d="M4 4l16 16M20 4L4 20" stroke="{RED}" stroke-width="2.5" stroke-linecap="round"/>'
_LABELS = {
    FLAG: f'<path d="M9 4l10 4.5L9 13z" fill="{RED}"/><path d="M9 4v15M6 19h8" stroke="{INK}" stroke-width="2"/>',
    QUESTION: _text(QUESTION, INK),
    EMPTY: _OPEN,
    MINE: _OPEN + _mine(INK),
    FLAGGED_MINE: _mine(INK) + f'<path d="M15 1l8 3.5L15 8z" fill="{RED}"/>',
    DETONATED: f'<rect width="24" height="24" fill="{RED}"/>' + _mine("#fff"),
    WRONG_FLAG: _OPEN + _mine(INK) + _CROSS,
} | {count: _OPEN + _text(count, ink) for count, ink in _INK_OF_COUNT.items()}


def _edged(path: str, color: str, width: float) -> str:
    """A line with white edges, which shows on any colour."""
    line = f'<path d="{path}" fill="none" stroke-linejoin="round" stroke-linecap="round"'
    return f'{line} stroke="#fff" stroke-width="{width + 1.2:g}"/>{line} stroke="{color}" stroke-width="{width}"/>'


_MARKS = {
    "visited": '<path d="M0 0h24v24H0z" fill="#1fb5a0" fill-opacity=".44"/>',
    "route": "",  # Its fill shows it.
    "start": _edged("M2.5 12a9.5 9.5 0 0 0 19 0a9.5 9.5 0 0 0-19 0", "#1554d1", 1.6),
    "goal": _edged("M12 2l10 10-10 10L2 12z", "#c2187a", 2),
    "seen": '<path d="M1.5 1.5h21v21h-21z" fill="none" stroke="#1fb5a0" stroke-opacity=".4"/>',
    "waiting": '<circle cx="19" cy="19" r="3" fill="#e8590c" stroke="#fff"/>',
    "current": _edged("M1.4 1.4h21.2v21.2H1.4z", RED, 1.8),
}
_GOAL_IN_A_CORNER = '<path d="M19 1.5L22.5 5 19 8.5 15.5 5z" fill="#c2187a" stroke="#fff" stroke-width=".7"/>'


def picture(view: Sequence[str], caption: Sequence[str] = ()) -> str:
    """A game's view, with the lines of `caption` below it. A very large board is cut to its top left."""
    shown = [line[:MAX_SHOWN] for line in view[:MAX_SHOWN]]
    width, height = len(shown[0]) * SIDE, len(shown) * SIDE
    # Shapes are named after what they hold, so pictures that share a page can share them too.
    shapes = {label: f"ms-label-{ord(label)}" for label in sorted(set("".join(shown)) & _LABELS.keys())}
    parts = [
        "<defs>",
        f'<pattern id="ms-tiles" width="{SIDE}" height="{SIDE}" patternUnits="userSpaceOnUse">{_COVERED}</pattern>',
        *(f'<g id="{name}">{_LABELS[label]}</g>' for label, name in shapes.items()),
        f'</defs><rect width="{width}" height="{height}" fill="{SEAM}"/>',
        f'<rect width="{width}" height="{height}" fill="url(#ms-tiles)"/>',
    ]
    for row, line in enumerate(shown):
        for col, label in enumerate(line):
            if label in shapes:
                parts.append(f'<use href="#{shapes[label]}" x="{col * SIDE}" y="{row * SIDE}"/>')
    if max(len(view), len(view[0])) > MAX_SHOWN:
        caption = [f"The top left of {len(view)}x{len(view[0])}", *caption]
    title = f"A Minesweeper board of {len(view)} rows and {len(view[0])} columns"
    return _document(title, parts, width, height, caption)


@dataclass(frozen=True)
class Drawing:
    """A grid of faces. `marks` has the cells that have each of the marks in `_MARKS`."""

    faces: Sequence[Sequence[Face]]
    marks: Mapping[str, Collection[Cell | None]] = field(default_factory=dict)
    arrows: Sequence[tuple[Cell, Cell]] = ()
    heading: str = ""
    has_a_margin: bool = False  # Whether there is room for a current cell that is off the board.

    def place_of(self, cell: Cell) -> complex:
        """The centre of a cell, as x + yj. Any cell off the board is in the margin, however far off it is."""
        row, col = (
            min(max((index + 0.5) * SIDE, -OUTSIDE / 2), length * SIDE + OUTSIDE / 2)
            for index, length in zip(cell, (len(self.faces), len(self.faces[0])), strict=True)
        )
        return complex(col, row)

    def cells(self) -> Iterator[tuple[Cell, Face, list[str]]]:
        """Each cell with its face and its marks."""
        for row, faces in enumerate(self.faces):
            for col, face in enumerate(faces):
                yield (row, col), face, [mark for mark in _MARKS if (row, col) in self.marks.get(mark, ())]


def side_by_side(title: str, drawings: Sequence[Drawing], caption: Sequence[str] = ()) -> str:
    """Grids of one size in a row, in plain shapes that any slide program can draw."""
    rows, cols = len(drawings[0].faces), len(drawings[0].faces[0])
    top = 2 * MARGIN if any(drawing.heading for drawing in drawings) else MARGIN
    outside = OUTSIDE if any(drawing.has_a_margin for drawing in drawings) else 0
    parts, left = [], 0
    for drawing in drawings:
        parts.append(f'<g transform="translate({left + MARGIN + outside} {top + outside})">')
        if drawing.heading:
            parts.append(f'<text y="{-MARGIN - outside - 4}" {_CAPTION}>{_xml(drawing.heading)}</text>')
        parts += [*_rulers(rows, cols, outside), *_fills(drawing), *_contents(drawing)]
        parts += [*_off_the_board(drawing), _arrows(drawing), "</g>"]
        left += max(cols * SIDE + 2 * outside, len(drawing.heading) * LETTER_WIDTH) + 2 * MARGIN
    return _document(title, parts, left - MARGIN, top + rows * SIDE + 2 * outside, caption)


def _rulers(rows: int, cols: int, outside: int) -> Iterator[str]:
    yield '<g font-size="10" font-weight="normal" fill="#767676">'
    yield from (f'<text x="{col * SIDE + 12}" y="{-5 - outside}">{col}</text>' for col in range(cols))
    yield from (f'<text x="{-9 - outside}" y="{row * SIDE + 16}">{row}</text>' for row in range(rows))
    yield "</g>"


def _colors(face: Face, marks: Collection[str]) -> tuple[str, str]:
    """A cell's fill and ink: its face's own, or else the game's for its state."""
    covered = WAITING_FILL if "waiting" in marks else COVERED_FILL
    fill = face.fill or {"covered": covered, "detonated": RED}.get(face.state)
    return (fill, ink_on(fill)) if fill else (OPEN_FILL, _INK_OF_COUNT.get(face.state, INK))


def _fills(drawing: Drawing) -> Iterator[str]:
    """One path for each colour, which keeps a notebook with many pictures small."""
    squares = defaultdict(list)
    for (row, col), face, marks in drawing.cells():
        fill, _ = _colors(face, marks)
        squares[fill].append(f"M{col * SIDE} {row * SIDE}h{SIDE}v{SIDE}h-{SIDE}z")
    for fill, paths in squares.items():
        yield f'<path fill="{fill}" stroke="{SEAM}" d="{"".join(paths)}"/>'


def _contents(drawing: Drawing) -> Iterator[str]:
    for (row, col), face, marks in drawing.cells():
        _, ink = _colors(face, marks)
        content = _mine(ink) if face.mine or face.state == "detonated" else _text(face.text, ink)
        shapes = "".join(_GOAL_IN_A_CORNER if mark == "goal" and face.text else _MARKS[mark] for mark in marks)
        shapes += content + _note(face.note, ink)
        if shapes or marks:
            names = f' class="{" ".join(marks)}"' if marks else ""
            yield f'<g{names} transform="translate({col * SIDE} {row * SIDE})">{shapes}</g>'


def _off_the_board(drawing: Drawing) -> Iterator[str]:
    """A dashed frame in the margin, if that is where the current cell is."""
    for row, col in filter(None, drawing.marks.get("current", ())):
        height = SIDE if 0 <= row < len(drawing.faces) else OUTSIDE
        width = SIDE if 0 <= col < len(drawing.faces[0]) else OUTSIDE
        if OUTSIDE in (width, height):
            corner = drawing.place_of((row, col)) - complex(width - 2, height - 2) / 2
            yield (
                f'<rect class="off-the-board" x="{corner.real:g}" y="{corner.imag:g}" width="{width - 2}" '
                f'height="{height - 2}" fill="none" stroke="{RED}" stroke-width="1.8" stroke-dasharray="3 2"/>'
            )


def _arrows(drawing: Drawing) -> str:
    """Each arrow stops short of its cells' centres, where their text is. Points are complex numbers, x + yj."""
    has_wide_text = any(len(face.text) > 1 for faces in drawing.faces for face in faces)
    strokes = []
    for cells in drawing.arrows:
        tail, head = map(drawing.place_of, cells)
        if has_wide_text and tail.imag == head.imag:  # A level arrow would cover a digit, so it passes above.
            tail, head = tail - 7.5j, head - 7.5j
        if tail != head:
            unit = (head - tail) / abs(head - tail)
            tip = head - 7 * unit
            strokes += [(tail + 7 * unit, tip), (tip - (3 + 3j) * unit, tip), (tip - (3 - 3j) * unit, tip)]
    path = "".join(f"M{start.real:.0f} {start.imag:.0f}L{end.real:.0f} {end.imag:.0f}" for start, end in strokes)
    return f'<g class="arrows">{_edged(path, "#596174", 1.1)}</g>' if path else ""


def _document(title: str, parts: Sequence[str], width: int, height: int, caption: Sequence[str]) -> str:
    """A whole SVG of these parts, with room made below them for the lines of `caption`."""
    lines = []
    for line in caption:
        width, height = max(width, len(line) * LETTER_WIDTH), height + LINE_HEIGHT
        lines.append(f'<text y="{height - 4}" {_CAPTION}>{_xml(line)}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="15" font-weight="bold" '
        f'text-anchor="middle"><title>{_xml(title)}</title>{"".join([*parts, *lines])}</svg>'
    )
