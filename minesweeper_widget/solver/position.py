"""What a view says: its numbers, and what each of them settles by itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.grid import Cell, Mask, count_neighbors, with_ring
from ..engine.labels import (
    DETONATED,
    EMPTY,
    FLAGGED_MINE,
    MINE,
    UNOPENED,
    WRONG_FLAG,
    Labels,
    is_any,
)
from ..errors import MinesweeperError
from ..text import Sentence

COVERS = UNOPENED + WRONG_FLAG  # A flag may be wrong, so it counts for nothing.
SHOWN_MINES = MINE + FLAGGED_MINE + DETONATED
AROUND = np.array([(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right])


class Clue(NamedTuple):
    """An open number, which needs `mines` more mines among `cells`. Its `place` is row * cols + col."""

    place: int
    cells: frozenset[int]
    mines: int


Region = tuple[Clue, ...]  # Clues that are joined by the cells they share.


def no_layout(cause: str) -> MinesweeperError:
    return MinesweeperError(f"no layout of mines fits this view: {cause}")


class Position:
    """A view as the solver works on it: each covered cell is known to be `safe`, known to be `mined`, or `unknown`."""

    def __init__(self, labels: Labels, mines: int) -> None:
        self.rows, self.cols = len(labels), len(labels[0])
        self.labels, self.mines = labels, int(mines)
        self.unknown, self.mined = is_any(labels, COVERS), is_any(labels, SHOWN_MINES)
        self.safe = np.zeros_like(self.unknown)
        self.open = ~(self.unknown | self.mined)
        self.counts = np.where(labels == ord(EMPTY), 0, labels.view(np.int8) - ord("0"))
        self._recount()

    def _recount(self) -> None:
        self.needs = self.counts - count_neighbors(self.mined).view(np.int8)
        self.room = count_neighbors(self.unknown).view(np.int8)
        if (unmet := self.open & ((self.needs < 0) | (self.needs > self.room))).any():
            raise no_layout(f"{self.name(int(unmet.argmax()))} cannot get its count")
        self.live = self.open & (self.room > 0)  # The numbers that still have something to say.

    @property
    def mines_left(self) -> int:
        return self.mines - int(np.count_nonzero(self.mined))

    def cell(self, place: int) -> Cell:
        return place // self.cols, place % self.cols

    def place(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def name(self, place: int) -> Sentence:
        """A number as sentences name it: "the 2 at (0, 3)"."""
        return Sentence.of(f"the {self.counts.flat[place]} at ", self.cell(place))

    def satisfied(self) -> Mask:
        """The numbers that have all their mines: their other neighbours are safe."""
        numbers: Mask = self.live & (self.needs == 0)
        return numbers

    def forced_mines(self) -> Mask:
        """The neighbours of numbers that need every one of them."""
        return self.unknown & with_ring(self.live & (self.needs == self.room))

    def mark(self, mined: Mask, safe: Mask | None = None) -> None:
        self.mined |= mined
        if safe is not None:
            self.safe |= safe & ~mined
        self.unknown &= ~(self.mined | self.safe)
        self._recount()

    def suppose_safe(self, cell: Cell) -> None:
        safe = np.zeros_like(self.safe)
        safe[cell] = True
        self.mark(np.zeros_like(self.mined), safe)

    def settle(self, rounds: int = 6) -> None:
        """Mark what single numbers prove. It saves counting, which finds whatever these rounds leave."""
        for _ in range(rounds):
            mined, safe = self.forced_mines(), self.unknown & with_ring(self.satisfied())
            if not (mined.any() or safe.any()):
                return
            self.mark(mined, safe)

    def unknown_around(self, places: Sequence[int]) -> list[frozenset[int]]:
        """For each of the places, its unknown neighbours."""
        framed = np.full((self.rows + 2, self.cols + 2), -1)
        framed[1:-1, 1:-1][self.unknown] = np.flatnonzero(self.unknown)
        rows, cols = np.divmod(np.array(places, np.intp)[:, None], self.cols)
        around = framed[rows + 1 + AROUND[:, 0], cols + 1 + AROUND[:, 1]]
        return [frozenset(cells) - {-1} for cells in around.tolist()]

    def clues(self, limit: int | None = None) -> list[Clue]:
        places = np.flatnonzero(self.live)[:limit].tolist()
        return list(map(Clue, places, self.unknown_around(places), self.needs.take(places).tolist()))
