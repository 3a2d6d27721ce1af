"""What the formats that list their mines have in common."""

import numpy as np
from numpy.typing import NDArray

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError
from ..engine.settings import Size


def layout_of(rows: int, cols: int, mines: NDArray[np.integer]) -> Mask:
    """The layout with a mine at each (row, col) of an array of pairs."""
    Size(rows, cols, 0)  # Refuses a board that is too large before it is built.
    off_board = mines[(mines >= (rows, cols)).any(axis=1)]
    if len(off_board):
        row, col = off_board[0]
        raise MinesweeperError(f"the mine at row {row}, column {col} (from 0) is off its {rows}x{cols} board")
    layout = np.zeros((rows, cols), np.bool_)
    layout[mines[:, 0], mines[:, 1]] = True
    return layout
