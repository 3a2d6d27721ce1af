"""The board that a Minesweeper fill is given."""

from collections.abc import Sequence
from typing import Any

from ...engine.grid import Cell, as_cell, neighbors
from ...engine.labels import COUNTS, COVERED, MINE
from .grids import Access

MEMBERS = "rows", "cols", "count", "is_mine", "is_revealed", "neighbors", "reveal"


class Board:
    """A covered board. Every method takes a cell as a pair (row, col), or as a row and a column, counted from 0."""

    def __init__(self, mine_map: Sequence[str], log: list[Access]) -> None:
        """In a replay the map leaves cells covered, and those are no one's neighbours."""
        self.rows, self.cols = len(mine_map), len(mine_map[0])
        self._map, self._log = mine_map, log
        self._revealed: set[Cell] = set()

    def count(self, *cell: Any, **named: Any) -> int:
        """How many mines are next to the cell."""
        at = row, col = self._cell(*cell, **named)
        count = COUNTS.find(self._map[row][col])
        if count < 0:  # The map shows no count on a mine.
            count = sum(self._map[r][c] == MINE for r, c in neighbors(at, self.rows, self.cols))
        self._log.append(Access("count", at, count))
        return count

    def is_mine(self, *cell: Any, **named: Any) -> bool:
        """Whether the cell holds a mine."""
        at = row, col = self._cell(*cell, **named)
        self._log.append(Access("is_mine", at, mine := self._map[row][col] == MINE))
        return mine

    def is_revealed(self, *cell: Any, **named: Any) -> bool:
        """Whether the cell has been opened."""
        at = self._cell(*cell, **named)
        self._log.append(Access("is_revealed", at, revealed := at in self._revealed))
        return revealed

    def neighbors(self, *cell: Any, **named: Any) -> list[Cell]:
        """The up to eight cells around the cell, in reading order."""
        at = self._cell(*cell, **named)
        around = [(r, c) for r, c in neighbors(at, self.rows, self.cols) if self._map[r][c] != COVERED]
        self._log.append(Access("neighbors", at, len(around)))
        return around

    neighbours = neighbors

    def reveal(self, *cell: Any, **named: Any) -> None:
        """Open this one cell. Doing so twice is harmless."""
        at = self._cell(*cell, **named)
        self._log.append(Access("reveal", at, at not in self._revealed))
        self._revealed.add(at)

    def _cell(self, cell: Any = None, col: Any = None, *more: Any, row: Any = None) -> Cell:
        pair = cell if col is None else (cell if row is None else row, col, *more)
        return as_cell(pair, self.rows, self.cols)

    def __repr__(self) -> str:
        return f"<board {self.rows}x{self.cols}, {len(self._revealed)} open>"
