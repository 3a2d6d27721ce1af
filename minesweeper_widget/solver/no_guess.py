"""Boards that logic alone clears.

The search plays a random board. Wherever logic is stuck, it moves one of the mines that are in the way and plays on.
A move can spoil an earlier deduction, so a board is handed over only after a whole play that moved nothing.
"""

from contextlib import suppress
from math import comb

import numpy as np

from ..engine.board import Minefield
from ..engine.grid import Cell, Mask, with_ring
from ..engine.labels import COVERED, mine_map
from ..engine.mines import kept_clear, lay_mines, opening
from ..engine.settings import Rules, Size
from ..errors import MinesweeperError
from .odds import estimated_odds, safe_cells
from .position import Position
from .regions import TooMuchWorkError, Work

SEARCH_WORK = 4_000_000
WORK_PER_LAYOUT = 20_000  # A tiny board has few layouts, and this is enough to meet each of them many times.
CROWDED = 0.2  # The share of mines from which their number is the likely obstacle.


def lay_without_guessing(size: Size, start: Cell, stream: np.random.PCG64) -> Mask:
    """A layout that logic alone clears from an opening at the start."""
    has_room = kept_clear(size, start, "opening") == opening(size, start)
    if has_room:
        search = _Search(size, start, stream)
        with suppress(TooMuchWorkError):
            while not search.play_through():
                pass
            return search.layout
    # On a board two cells wide, a lone mine always shares its numbers with the cell beside it.
    is_crowded = size.mines > 1 and (not has_room or size.mines >= CROWDED * size.cells)
    remedy = "try fewer mines" if is_crowded else "try another size, or another first cell"
    raise MinesweeperError(
        f"found no {size.rows}x{size.cols} board with a mine count of {size.mines} that needs no guess: {remedy}"
    )


class _Search:
    """A layout that is being mended, and the work that is left for it."""

    def __init__(self, size: Size, start: Cell, stream: np.random.PCG64) -> None:
        self.size, self.start, self.stream, clear = size, start, stream, opening(size, start)
        free = size.cells - len(clear)
        layouts = comb(free, min(size.mines, free - size.mines, 3))  # At least so many.
        self.work = Work(min(SEARCH_WORK, WORK_PER_LAYOUT * (layouts + 1)))
        self.layout = lay_mines(size, clear, stream)
        self.allowed = np.ones_like(self.layout)
        self.allowed[tuple(np.transpose(clear))] = False

    def play_through(self) -> bool:
        """Play from the start to a win. Returns whether that took logic alone."""
        board, rules = Minefield(self.size, self.layout), Rules()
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

    def _with_a_mine_moved(self, position: Position) -> Minefield:
        in_sight, free = with_ring(position.open), self.allowed & ~self.layout
        # The mine comes from where the numbers are stuck, or else from the wall that shuts the safe cells in.
        stuck = position.unknown & in_sight & self.layout
        source = self._pick(stuck, self.layout & in_sight & with_ring(position.unknown), self.layout)
        # Out of sight, it changes no number that a deduction has used.
        target = self._pick(free & ~in_sight, free & position.open, free)
        self.layout.flat[source], self.layout.flat[target] = False, True
        still_open = position.open & ~self.layout
        labels = np.where(still_open, mine_map(self.layout), np.uint8(ord(COVERED)))
        return Minefield(self.size, self.layout, labels)

    def _pick(self, *choices: Mask) -> int:
        """A random place in the first of the masks that has any."""
        places = np.flatnonzero(next(mask for mask in choices if mask.any()))
        return int(places[self.stream.random_raw() % len(places)])
