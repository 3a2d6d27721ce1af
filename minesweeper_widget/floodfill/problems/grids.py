"""Plain grids of digits, which the paint bucket and the islands share."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine.cells import Cell
from ...engine.errors import MinesweeperError, quoted
from .problem import MAX_CELLS, SIDES, Case, check_size, spread
from .shapes import GROUND, WALL

MAX_TEXT = 20 * MAX_CELLS  # Characters: room for any way of setting the cells apart.


def read_grid(source: Any, digits: str) -> tuple[str, ...]:
    """Rows of digits from lists, an array, rows of text or one text. `digits` are those that a cell may hold."""
    rows = _rows_of_text(source) if isinstance(source, str) else source
    if not _is_listed(rows):
        raise TypeError(f"a grid must be a list of rows, rows of digits or a 2-D array, not {quoted(source)}")
    check_size(len(rows), 1)
    rows = [_cells_of_text(row) if isinstance(row, str) else row for row in rows]
    if not all(map(_is_listed, rows)):
        raise MinesweeperError(f"a grid must have rows and columns, as in [[0, 1], [1, 1]], not {quoted(source)}")
    if not rows or not len(rows[0]):
        raise MinesweeperError("the grid is empty: it needs at least one row and one column")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise MinesweeperError(f"the grid is ragged: row {number} is {len(row)} long, but row 0 is {len(rows[0])}")
    check_size(len(rows), len(rows[0]))
    return tuple(
        "".join(_digit(value, (row, col), digits) for col, value in enumerate(cells)) for row, cells in enumerate(rows)
    )


def as_lists(case: Case) -> list[list[int]]:
    return [[int(digit) for digit in row] for row in case.grid]


def with_digit(grid: Sequence[str], cell: Cell, digit: str) -> tuple[str, ...]:
    row, col = cell
    return *grid[:row], grid[row][:col] + digit + grid[row][col + 1 :], *grid[row + 1 :]


def beside(cell: Cell) -> list[Cell]:
    """The four cells that share a side with it, on the grid or off it."""
    row, col = cell
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


def area(case: Case, start: Cell, steps: Sequence[Cell] = SIDES, wraps: bool = False) -> set[Cell]:
    """The cells that are joined to the start by their sides, or by other steps, and hold the same digit."""
    return spread(case, start, steps, lambda cell: case.at(cell) == case.at(start), wraps)


def in_digits(shape: Case, ground: str, wall: str) -> tuple[str, ...]:
    return tuple(row.replace(GROUND, ground).replace(WALL, wall) for row in shape.grid)


def _is_listed(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _rows_of_text(text: str) -> list[str]:
    """A line a row, or the printed form of nested lists."""
    if len(text) > MAX_TEXT:
        raise MinesweeperError(f"this text is too long to be a grid: the limit is {MAX_CELLS:,} cells, such as 50x50")
    return re.findall(r"\[([^][]*)\]", text) or [line for line in text.lstrip("\ufeff").splitlines() if line.strip()]


def _cells_of_text(row: str) -> Sequence[str]:
    words = re.findall(r"[^\s,;'\"]+", row[:MAX_TEXT])
    return list(words[0]) if len(words) == 1 else words


def _digit(value: object, cell: Cell, digits: str) -> str:
    plain = value.item() if isinstance(value, np.generic) else value
    text = str(int(plain)) if isinstance(plain, int | float) and plain in range(10) else plain
    if not isinstance(text, str) or len(text) != 1 or text not in digits:
        allowed = f"a whole number from {digits[0]} to {digits[-1]}" if len(digits) > 2 else " or ".join(digits)
        raise MinesweeperError(f"a cell must be {allowed}, but {cell} is {quoted(plain)}")
    return text
