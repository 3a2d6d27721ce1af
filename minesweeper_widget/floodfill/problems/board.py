"""The board that a fill is given."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from ...engine.cells import Cell, as_cell, neighbors
from ...engine.labels import COUNTS, COVERED, DETONATED, MINE


class Event(NamedTuple):
    """Something that a fill asked of its board, and the answer."""

    verb: Literal["count", "is_mine", "is_revealed", "neighbors", "reveal"]
    cell: Cell
    answer: int  # For neighbors, how many. For reveal, whether the cell was still covered.


def with_opened(view: Sequence[str], beneath: Sequence[str], cells: Iterable[Cell]) -> list[str]:
    """The view with these cells open too."""
    rows = list(view)
    for row, col in cells:
        rows[row] = rows[row][:col] + beneath[row][col].replace(MINE, DETONATED) + rows[row][col + 1 :]
    return rows


class Board:
    """A covered board. A cell is any pair (row, col), counted from 0."""

    def __init__(self, beneath: Sequence[str], log: list[Event]) -> None:
        """`beneath` is a mine map. In a replay it leaves cells covered, and those are no one's neighbours."""
        self.rows, self.cols = len(beneath), len(beneath[0])
        self._beneath, self._log = beneath, log
        self._revealed: set[Cell] = set()

    def count(self, cell: Sequence[int]) -> int:
        """How many mines are next to the cell."""
        cell = row, col = as_cell(cell, self.rows, self.cols)
        count = COUNTS.find(self._beneath[row][col])
        if count < 0:  # The map shows no count on a mine.
            count = sum(self._beneath[r][c] == MINE for r, c in neighbors(cell, self.rows, self.cols))
        self._log.append(Event("count", cell, count))
        return count

    def is_mine(self, cell: Sequence[int]) -> bool:
        cell = row, col = as_cell(cell, self.rows, self.cols)
        self._log.append(Event("is_mine", cell, mine := self._beneath[row][col] == MINE))
        return mine

    def is_revealed(self, cell: Sequence[int]) -> bool:
        cell = as_cell(cell, self.rows, self.cols)
        self._log.append(Event("is_revealed", cell, revealed := cell in self._revealed))
        return revealed

    def neighbors(self, cell: Sequence[int]) -> list[Cell]:
        """The up to eight cells around the cell, in reading order."""
        cell = as_cell(cell, self.rows, self.cols)
        around = [(r, c) for r, c in neighbors(cell, self.rows, self.cols) if self._beneath[r][c] != COVERED]
        self._log.append(Event("neighbors", cell, len(around)))
        return around

    def reveal(self, cell: Sequence[int]) -> None:
        """Open this one cell. Doing so twice is harmless."""
        cell = as_cell(cell, self.rows, self.cols)
        self._log.append(Event("reveal", cell, cell not in self._revealed))
        self._revealed.add(cell)

    def __repr__(self) -> str:
        return f"<board {self.rows}x{self.cols}, {len(self._revealed)} open>"


Fill = Callable[[Board, Cell], object]
