"""A board as text, in the terminal's three styles."""

from collections.abc import Callable, Sequence
from math import ceil

from ..engine.labels import COVERED, DETONATED, EMPTY, FLAG, FLAGGED_MINE, MINE, WRONG_FLAG

Paint = Callable[[str, str], str]  # Given a label and the text that stands for it, that text in colour.

SYMBOLS = {COVERED: "X", EMPTY: " ", MINE: "M", FLAGGED_MINE: "M", WRONG_FLAG: "W"}
BOXED_SYMBOLS = SYMBOLS | {COVERED: "XXX", FLAG: "_F_"}
PROMPTS_SYMBOLS = {COVERED: "H", MINE: "B", FLAGGED_MINE: "B", DETONATED: "B", WRONG_FLAG: "W"}


def compact(view: Sequence[str], paint: Paint) -> str:
    """The view with numbers from 0, padded with zeros."""
    margin, width = _digits(len(view) - 1), _digits(len(view[0]) - 1)
    heading = " " * margin + "".join(f" {col:0{width}}" for col in range(len(view[0])))
    rows = _rows(view, SYMBOLS, paint, " " * width + "{}")
    return "\n".join([heading, *(f"{row:0{margin}}{cells}".rstrip() for row, cells in enumerate(rows))])


def boxed(view: Sequence[str], paint: Paint) -> str:
    """The view with numbers from 0, and a box around each cell."""
    margin, cols = _digits(len(view) - 1), len(view[0])
    indent = " " * (margin + 1)
    rule = indent + "+---" * cols + "+"
    lines = [indent + "".join(f" {col:>2}".ljust(4) for col in range(cols)).rstrip(), rule]
    symbols = {label: BOXED_SYMBOLS.get(label, label).center(3) for label in set().union(*view)}
    for row, cells in enumerate(_rows(view, symbols, paint, "{}|")):
        lines += [f"{row:>{margin}} |{cells}", rule]
    return "\n".join(lines)


def prompts(view: Sequence[str], paint: Paint) -> str:
    """The view with numbers from 1."""
    margin, width = _digits(len(view)) + 1, _digits(len(view[0]))
    heading = " " * margin + "".join(f" {col + 1:>{width}}" for col in range(len(view[0])))
    rows = _rows(view, PROMPTS_SYMBOLS, paint, " " * width + "{}")
    return "\n".join([heading, *(f"{row:>{margin}}{cells}" for row, cells in enumerate(rows, 1))])


STYLES = {"compact": compact, "boxed": boxed, "prompts": prompts}
FIRST = {"compact": 0, "boxed": 0, "prompts": 1}  # The number of the top row and of the left column.


def fitted(view: Sequence[str], paint: Paint, style: str, width: int | None) -> str:
    """The view in its style if no line is then longer than `width`, and otherwise in the roomiest layout that fits."""
    layouts = [boxed, compact] if style == "boxed" else [STYLES[style]]
    covered = [COVERED * len(view[0])] * len(view)
    for layout in layouts:
        if width is None or max(map(len, layout(covered, _unpainted).split("\n"))) <= width:
            return layout(view, paint)
    symbols = PROMPTS_SYMBOLS if style == "prompts" else SYMBOLS
    painted = {label: paint(label, symbols.get(label, label)) for label in set().union(*view)}
    return table([[painted[label] for label in line] for line in view], 1, FIRST[style], width)


def table(cells: Sequence[Sequence[str]], cell_width: int, first: int, width: int | None) -> str:
    """A grid of texts, each `cell_width` wide, with numbers from `first`. What is too wide goes on below."""
    margin, cols = _digits(len(cells) - 1 + first), len(cells[0])
    most = cols if width is None else max((width - margin) // (cell_width + 1), 1)
    parts = ceil(cols / most)
    step = ceil(cols / parts)  # Parts of about one width look better than a full one and a sliver.
    blocks = []
    for left in range(0, cols, step):
        numbers = range(left + first, min(left + step, cols) + first)
        lines = [f"{'':{margin}} {heading}" for heading in _headings(numbers, cell_width)]
        lines += [f"{row:>{margin}} {' '.join(line[left : left + step])}" for row, line in enumerate(cells, first)]
        blocks.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(blocks)


def _headings(numbers: range, cell_width: int) -> list[str]:
    """The columns' numbers on one line, or written downwards if they are wider than a cell."""
    digits = len(str(numbers[-1]))
    if digits <= cell_width:
        return [" ".join(f"{number:>{cell_width}}" for number in numbers)]
    return [" ".join(line) for line in zip(*(f"{number:>{digits}}" for number in numbers), strict=True)]


def _unpainted(label: str, text: str) -> str:
    return text


def _digits(highest: int) -> int:
    return max(len(str(highest)), 2)


def _rows(view: Sequence[str], symbols: dict[str, str], paint: Paint, cell: str) -> list[str]:
    cells = {ord(label): cell.format(paint(label, symbols.get(label, label))) for label in set().union(*view)}
    return [line.translate(cells) for line in view]
