"""A flood that has happened, kept so that it can be replayed."""

from functools import cached_property

import numpy as np

from .board import Board, Change
from .cells import Cell
from .labels import DETONATED, to_rows
from .settings import Size


class Flood:
    """All the safe cells that one move opened. After a chord, that can be several floods and some single numbers."""

    def __init__(self, size: Size, changes: list[Change]) -> None:
        self._size = size
        self._changes = [change for change in changes if change.after != DETONATED]

    @property
    def start(self) -> Cell:
        """The cell from which the move's largest flood began."""
        sizes = {change.flooded_from: len(change.after) for change in self._changes if change.flooded_from}
        return max(sizes, key=lambda start: sizes[start])

    @property
    def starts(self) -> tuple[Cell, ...]:
        """The cells that the move revealed directly, in order. A reveal has one, and a chord up to eight."""
        cols = self._size.cols
        return tuple(change.flooded_from or divmod(int(change.places[0]), cols) for change in self._changes)

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """The smallest rectangle around the opened cells, as (top, left, rows, cols)."""
        rows, cols = np.divmod(np.concatenate([change.places for change in self._changes]), self._size.cols)
        top, left = int(rows.min()), int(cols.min())
        return top, left, int(rows.max()) - top + 1, int(cols.max()) - left + 1

    def view(self) -> list[str]:
        """A view in which only the cells that this move opened are open."""
        alone = Board(self._size)
        for change in self._changes:
            alone.apply(change)
        return to_rows(alone.labels)

    def __repr__(self) -> str:
        return f"<Flood of {sum(len(change.after) for change in self._changes)} cells from {self.start}>"
