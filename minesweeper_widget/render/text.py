"""A view as text, in the terminal's three styles."""

from collections.abc import Callable, Sequence

from ..engine.labels import COVERED, DETONATED, EMPTY, FLAG, FLAGGED_MINE, MINE, WRONG_FLAG

Paint = Callable[[str, str], str]  # Given a label and the text that stands for it, that text in colour.

SYMBOLS = {COVERED: "X", EMPTY: " ", MINE: "M", FLAGGED_MINE: "M", WRONG_FLAG: "W"}
BOXED_SYMBOLS = SYMBOLS | {COVERED: "XXX", FLAG: "_F_"}
PROMPTS_SYMBOLS = {COVERED: "H", MINE: "B", FLAGGED_MINE: "B", DETONATED: "B", WRONG_FLAG: "W"}


def compact(view: Sequence[str], paint: Paint) -> str:
    margin, width = _digits(len(view) - 1), _digits(len(view[0]) - 1)
    heading = " " * margin + "".join(f" {col:0{width}}" for col in range(len(view[0])))
    rows = _rows(view, SYMBOLS, paint, " " * width + "{}")
    return "\n".join([heading, *(f"{row:0{margin}}{cells}".rstrip() for row, cells in enumerate(rows))])


def boxed(view: Sequence[str], paint: Paint) -> str:
    margin, cols = _digits(len(view) - 1), len(view[0])
    indent = " " * (margin + 1)
    rule = indent + "+---" * cols + "+"
    lines = [indent + "".join(f" {col:>2}".ljust(4) for col in range(cols)).rstrip(), rule]
    symbols = {label: BOXED_SYMBOLS.get(label, label).center(3) for label in set().union(*view)}
    for row, cells in enumerate(_rows(view, symbols, paint, "{}|")):
        lines += [f"{row:>{margin}} |{cells}", rule]
    return "\n".join(lines)


def prompts(view: Sequence[str], paint: Paint) -> str:
    margin, width = _digits(len(view)) + 1, _digits(len(view[0]))
    heading = " " * margin + "".join(f" {col + 1:>{width}}" for col in range(len(view[0])))
    rows = _rows(view, PROMPTS_SYMBOLS, paint, " " * width + "{}")
    return "\n".join([heading, *(f"{row:>{margin}}{cells}" for row, cells in enumerate(rows, 1))])


STYLES = {"compact": compact, "boxed": boxed, "prompts": prompts}


def _digits(highest: int) -> int:
    return max(len(str(highest)), 2)


def _rows(view: Sequence[str], symbols: dict[str, str], paint: Paint, cell: str) -> list[str]:
    table = {ord(label): cell.format(paint(label, symbols.get(label, label))) for label in set().union(*view)}
    return [line.translate(table) for line in view]
