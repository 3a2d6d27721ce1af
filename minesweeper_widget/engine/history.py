"""The moves that led to a position, and those that were undone."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .board import Board, Change
from .cells import Mask
from .entries import ENTRY, PACKED, Entries, Entry
from .labels import Labels
from .opened import Flood


class Spread(NamedTuple):
    """A move that changed more than its own cell: a flood or a chord. It links to the one before it."""

    number: int  # How many moves came before it.
    changes: list[Change]
    last_flood: Flood | None  # This move's flood, or else the latest before it.
    earlier: "Spread | None"


class Undone(NamedTuple):
    """The next move to redo. It links to the one after it."""

    entry: Entry
    laid: Mask | None  # The mines, if this move laid them.
    later: "Undone | None"


class History:
    """No step here takes longer in a long game, and none overwrites what an interrupted move would have to put back.

    That is why the two stacks are linked, and why an undo only lowers `count`.
    """

    def __init__(self, first_labels: Labels | None = None) -> None:
        self.first_labels = first_labels  # Before the first move. None is all covered.
        self.count = 0
        self.first_reveal: int | None = None  # The number of the move that opened the first cell.
        self.undone: Undone | None = None
        self._packed = bytearray()
        self._spread: Spread | None = None

    def __getitem__(self, number: int) -> Entry:
        return Entry._make(PACKED.unpack_from(self._packed, number * PACKED.size))

    def entries(self) -> Entries:
        return np.frombuffer(self._packed[: self.count * PACKED.size], ENTRY)

    @property
    def last_flood(self) -> Flood | None:
        return self._spread.last_flood if self._spread else None

    def add(self, entry: Entry) -> None:
        self._packed[self.count * PACKED.size :] = PACKED.pack(*entry)
        self.count += 1

    def fill(self, entries: Entries) -> None:
        self._packed, self.count = bytearray(entries.tobytes()), len(entries)

    def keep_changes(self, number: int, changes: list[Change], board: Board) -> None:
        """Keep what a flood or a chord changed. Any other move is undone from its entry alone."""
        flood = Flood(board.size, changes) if any(change.flooded_from for change in changes) else self.last_flood
        self._spread = Spread(number, changes, flood, self._spread)

    def take_back(self, board: Board) -> Entry:
        """Take the last move off the list and off the board."""
        self.count -= 1
        entry = self[self.count]
        if self._spread and self._spread.number == self.count:
            for change in reversed(self._spread.changes):
                board.apply(change.reversed())
            self._spread = self._spread.earlier
        else:
            board.relabel(divmod(entry.place, board.size.cols), chr(entry.was))
        if self.first_reveal == self.count:
            self.first_reveal = None
        return entry


@dataclass(frozen=True, slots=True)
class Move:
    """Pickles from the first release hold their moves in this form, under this name. See game/pickles.py."""

    changes: list[Change]
    laid: Mask | None
