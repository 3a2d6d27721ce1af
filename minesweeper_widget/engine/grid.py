"""Cells and their neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import OffBoardError, integer, quoted

Cell = tuple[int, int]
Mask = NDArray[np.bool_]


def as_cell(pair: Any, rows: int, cols: int) -> Cell:
    """Any pair of whole numbers as a cell of a board of this size."""
    try:
        row, col = pair
    except (TypeError, ValueError):
        raise TypeError(f"a cell must be a pair (row, col), not {quoted(pair)}") from None
    row, col = integer("row", row), integer("col", col)
    if not (0 <= row < rows and 0 <= col < cols):
        raise OffBoardError(
            f"({quoted(row)}, {quoted(col)}) is off the board: "
            f"rows go from 0 to {rows - 1} and columns from 0 to {cols - 1}"
        )
    return row, col


def neighbors(cell: Cell, rows: int, cols: int) -> list[Cell]:
    """The up to eight cells around a cell, in reading order."""
    row, col = cell
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if r != row or c != col
    ]


def distance(one: Cell, other: Cell) -> int:
    """How many steps apart two cells are, where a step may cross a corner."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def count_neighbors(mask: Mask) -> NDArray[np.uint8]:
    """For every cell at once, how many of its neighbours are in the mask."""
    rows, cols = mask.shape
    framed = np.zeros((rows + 2, cols + 2), np.uint8)
    framed[1:-1, 1:-1] = mask
    across = framed[:, :-2] + framed[:, 1:-1] + framed[:, 2:]
    counts: NDArray[np.uint8] = across[:-2] + across[1:-1] + across[2:] - framed[1:-1, 1:-1]
    return counts


def with_ring(mask: Mask) -> Mask:
    """The cells of the mask and every cell next to one."""
    return mask | (count_neighbors(mask) > 0)
