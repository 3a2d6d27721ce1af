"""Reading a view in any of its forms: rows of labels, an array of numbers, or a position as people type it."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.labels import COUNTS, COVERED, EMPTY, FLAG, MINE, Labels, from_rows, to_codes
from ..engine.settings import Size
from ..errors import MinesweeperError, integer, quoted
from .position import COVERS, SHOWN_MINES

View = str | Sequence[str] | Sequence[Sequence[int]] | NDArray[Any]

TYPED = str.maketrans({"0": EMPTY, "H": COVERED, "h": COVERED, "X": COVERED, "f": FLAG})
STRAY = re.compile(f"[^{re.escape(COUNTS + COVERS + SHOWN_MINES)}]")
HEADER = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", re.IGNORECASE)  # JSMinesweeper's width, height, mines.
LOWEST_NUMBER, LABEL_OF_NUMBER = -3, to_codes(MINE + FLAG + COVERED + COUNTS)  # As in Game.array().


def read_view(view: View, mines: int | None) -> tuple[Labels, int]:
    """The labels and the mine count, both checked."""
    lines = _lines_of(view) if isinstance(view, str) else view
    if isinstance(lines, np.ndarray) and lines.ndim == 2 and lines.dtype.kind in "iuf":
        return _from_numbers(lines, mines)
    if isinstance(lines, np.ndarray):
        lines = lines.tolist()
    if _all_are(lines, str):
        return _from_text(list(map(str, lines)), mines)
    if _all_are(lines, list | tuple | np.ndarray):
        rows: list[Any] = list(lines)
        _refuse_ragged(rows)
        if all(_all_are(list(row), str) for row in rows):
            return _from_text([" ".join(row) for row in rows], mines)
        if all(_all_are(list(row), int | float | np.number) for row in rows) and np.array(rows).dtype.kind in "iuf":
            return _from_numbers(np.array(rows), mines)
    raise TypeError(
        "a view must be a list of strings, as Game.view() gives it, or an array of numbers, as Game.array() does, "
        f"not {quoted(view)}"
    )


def _all_are(items: object, kind: Any) -> bool:
    return isinstance(items, Sequence) and all(isinstance(item, kind) for item in items)


def _lines_of(text: str) -> list[str]:
    """Spaces between single characters set cells apart. Between longer words they set rows apart."""
    lines = []
    for line in text.removeprefix("\ufeff").splitlines():
        words = line.split()
        lines += [line] if words and all(len(word) == 1 for word in words) else words
    return lines


def _from_text(lines: list[str], mines: int | None) -> tuple[Labels, int]:
    rows = ["".join(line.split()) for line in lines]
    if header := _header(rows):
        rows = rows[1:]
        mines = _mines_by_header(header, rows, mines)
    size = _size(len(rows), len(rows[0]) if rows else 0, mines)
    _refuse_ragged(rows)
    rows = [line.translate(TYPED) for line in rows]
    for row, line in enumerate(rows):
        if stray := STRAY.search(line):
            raise MinesweeperError(f"the view has the unknown character {stray[0]!r} at ({row}, {stray.start()})")
    return from_rows(rows), size.mines


def _header(rows: list[str]) -> re.Match[str] | None:
    header = HEADER.fullmatch(rows[0]) if rows else None
    # "1x2x1" is also a row of numbers and covered cells. A real header that is as long as the rows starts with a
    # width of 5 or more, which no number in a corner can be.
    if header and rows[0][0] in "0123" and all(len(row) == len(rows[0]) for row in rows):
        return None
    return header


def _mines_by_header(header: re.Match[str], rows: list[str], mines: int | None) -> int:
    width, height, stated = map(int, header.groups())
    found = len(rows[0]) if rows else 0, len(rows)
    if found != (width, height):
        raise MinesweeperError(
            f"the first line, {header[0]}, says {width} wide and {height} high, "
            f"but the view is {found[0]} wide and {found[1]} high"
        )
    if mines is not None and integer("mines", mines) != stated:
        raise MinesweeperError(
            f"the first line, {header[0]}, gives a mine count of {stated}, but mines is {quoted(mines)}"
        )
    return stated


def _from_numbers(numbers: NDArray[Any], mines: int | None) -> tuple[Labels, int]:
    size = _size(numbers.shape[0], numbers.shape[1], mines)
    known = (numbers >= LOWEST_NUMBER) & (numbers <= 8) & (numbers == np.round(numbers))
    if not known.all():
        row, col = np.argwhere(~known)[0].tolist()
        raise MinesweeperError(
            f"the view has the unknown number {numbers[row, col]} at ({row}, {col}): "
            "a cell is a count from 0 to 8, -1 if covered, -2 for a flag or -3 for a mine"
        )
    return LABEL_OF_NUMBER[numbers.astype(np.intp) - LOWEST_NUMBER], size.mines


def _size(rows: int, cols: int, mines: int | None) -> Size:
    if mines is None:
        raise TypeError("mines is missing: give the number of mines, or start the view with a line such as 9x9x10")
    return Size(rows, cols, mines)


def _refuse_ragged(rows: Sequence[Sequence[object]]) -> None:
    for row, line in enumerate(rows):
        if len(line) != len(rows[0]):
            raise MinesweeperError(f"the view is ragged: row {row} is {len(line)} long, but row 0 is {len(rows[0])}")
