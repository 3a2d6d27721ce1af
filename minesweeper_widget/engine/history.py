"""The moves that led to a position, and those that were undone."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .board import Board, Change
from .cells import Mask
from .entries import ENTRY, PACKED, Entries, Entry
from .labels import Labels
from .opened import Flood
from .stack import Stack


class Spread(NamedTuple):
    """A move that changed more than its own cell: a flood or a chord."""

    number: int  # How many moves came before it.
    changes: list[Change]
    last_flood: Flood | None  # This move's flood, or else the latest before it.


class Undone(NamedTuple):
    """A move that waits to be redone."""

    entry: Entry
    laid: Mask | None  # The mines, if this move laid them.


class History:
    """No step here takes longer in a long game, and none overwrites what an interrupted move would have to put back.

    That is why an undo only lowers `count`, and leaves the packed entries as they are.
    """

    def __init__(self, first_labels: Labels | None = None) -> None:
        self.first_labels = first_labels  # Before the first move. None is all covered.
        self.count = 0
        self.first_reveal: int | None = None  # The number of the move that opened the first cell.
        self.undone: Stack[Undone] = Stack([])
        self._packed = bytearray()
        self._spreads: Stack[Spread] = Stack([])

    def __getitem__(self, number: int) -> Entry:
        return Entry._make(PACKED.unpack_from(self._packed, number * PACKED.size))

    def entries(self) -> Entries:
        return np.frombuffer(self._packed[: self.count * PACKED.size], ENTRY)

    @property
    def last_flood(self) -> Flood | None:
        spread = self._spreads.top
        return spread.last_flood if spread else None

    def add(self, entry: Entry) -> None:
        self._packed[self.count * PACKED.size :] = PACKED.pack(*entry)
        self.count += 1

    def fill(self, entries: Entries) -> None:
        self._packed, self.count = bytearray(entries.tobytes()), len(entries)

    def keep_changes(self, number: int, changes: list[Change], board: Board) -> None:
        """Keep what a flood or a chord changed. Any other move is undone from its entry alone."""
        flood = Flood(board.size, changes) if any(change.flooded_from for change in changes) else self.last_flood
        self._spreads = self._spreads.pushed(Spread(number, changes, flood))

    def take_back(self, board: Board) -> Entry:
        """Take the last move off the list and off the board."""
        self.count -= 1
        entry, spread = self[self.count], self._spreads.top
        if spread and spread.number == self.count:
            for change in reversed(spread.changes):
                board.apply(change.reversed())
            self._spreads = self._spreads.popped()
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
