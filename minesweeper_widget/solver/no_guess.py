"""Boards that logic alone clears.

The search plays a random board. Wherever logic is stuck, it moves one of the mines that are in the way and plays on.
A move can spoil an earlier deduction, so a board is handed over only after a whole play that moved nothing.
"""

from contextlib import suppress

import numpy as np

from ..engine.board import Board
from ..engine.cells import Cell, Mask, with_ring
from ..engine.errors import MinesweeperError
from ..engine.labels import COVERED, mine_map
from ..engine.laying import kept_clear, lay_mines, opening
from ..engine.settings import Rules, Size
from .deduction import safe_cells
from .estimate import estimated_odds
from .position import Position
from .work import TooMuchWorkError, Work

SEARCH_WORK = 4_000_000


def lay_without_guessing(size: Size, start: Cell, stream: np.random.PCG64) -> Mask:
    if kept_clear(size, start, "opening") == opening(size, start):
        search = _Search(size, start, stream)
        with suppress(TooMuchWorkError):
            while not search.play_through():
                pass
            return search.layout
    raise MinesweeperError(
        f"found no {size.rows}x{size.cols} board with a mine count of {size.mines} that needs no guess: try fewer mines"
    )


class _Search:
    def __init__(self, size: Size, start: Cell, stream: np.random.PCG64) -> None:
        self.size, self.start, self.stream, self.work = size, start, stream, Work(SEARCH_WORK)
        clear = opening(size, start)
        self.layout = lay_mines(size, clear, stream)
        self.allowed = np.ones_like(self.layout)
        self.allowed[tuple(np.transpose(clear))] = False

    def play_through(self) -> bool:
        """Play from the start to a win. Returns whether that took logic alone."""
        board, rules = Board(self.size, self.layout), Rules()
        safe, untouched = [self.start], True
        while True:
            self.work.spend(400 + self.size.cells // 50 + 10 * len(safe))
            for cell in safe:
                board.reveal(cell, rules)
            if board.status == "won":
                return untouched
            position = Position(board.labels, self.size.mines)
            position.settle(rounds=2)
            # What these odds prove rests on the numbers alone, so a player never has to count the mines left.
            safe = safe_cells(position) or safe_cells(position, estimated_odds(position, self.work))
            if not safe:
                board, untouched = self._with_a_mine_moved(position), False

    def _with_a_mine_moved(self, position: Position) -> Board:
        in_sight, free = with_ring(position.open), self.allowed & ~self.layout
        # The mine comes from where the numbers are stuck, or else from the wall that shuts the safe cells in.
        stuck = position.unknown & in_sight & self.layout
        source = self._pick(stuck, self.layout & in_sight & with_ring(position.unknown), self.layout)
        # Out of sight, it changes no number that a deduction has used.
        target = self._pick(free & ~in_sight, free & position.open, free)
        self.layout.flat[source], self.layout.flat[target] = False, True
        still_open = position.open & ~self.layout
        labels = np.where(still_open, mine_map(self.layout), np.uint8(ord(COVERED)))
        return Board(self.size, self.layout, labels)

    def _pick(self, *choices: Mask) -> int:
        """A random place in the first of the masks that has any."""
        places = np.flatnonzero(next(mask for mask in choices if mask.any()))
        return int(places[self.stream.random_raw() % len(places)])
