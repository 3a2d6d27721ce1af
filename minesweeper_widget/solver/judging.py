"""Judging the moves of one game, in order, by what the player could see.

Most moves need no counting. A cell that is proved safe stays safe, so one look at the board settles many later moves.
On a large board the judge looks near the move first, and at the whole board only if that proves nothing.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..engine.cells import Cell, Mask
from ..engine.errors import MinesweeperError
from ..engine.labels import COVERED, UNOPENED, Labels, is_any
from .deduction import best_odds
from .estimate import estimated_odds
from .odds import Chances, as_grid
from .position import Position
from .work import MAX_WORK, Work

Verdict = Literal["safe", "forced-guess", "needless-guess", "certain-mine"]
Area = tuple[slice, slice]

NEAR = 40  # The side of the square around a move that the judge looks at first. It takes in any standard level.
QUICK_WORK = 20_000
MAX_REVIEW_WORK = 5 * MAX_WORK  # A review that has spent this gives each later move only quick work, near the move.
ROUNDING = 1e-12


class Ruling(NamedTuple):
    verdict: Verdict
    probability: float = 0.0
    better: Cell | None = None
    exact: bool = True


class Judge:
    """It must see the positions of a game in the order in which they arose."""

    def __init__(self, rows: int, cols: int, mines: int) -> None:
        self.mines, self.spent = mines, 0
        self.whole = slice(0, rows), slice(0, cols)
        self.safe = np.zeros((rows, cols), np.bool_)  # Every cell that has been proved safe so far.

    def rule(self, labels: Labels, cells: Sequence[Cell]) -> Ruling:
        """The ruling on a move that opens these cells, all at once, on a board that shows these labels."""
        if self._are_safe(cells):
            return Ruling("safe")
        area = _square_around(cells[0], labels)
        position = self._position_in(area, labels)
        if self._are_safe(cells):
            return Ruling("safe")
        chances, exact = self._look(area, position)
        if not self._are_safe(cells) and area != self.whole and self.spent < MAX_REVIEW_WORK:
            area, position = self.whole, self._position_in(self.whole, labels)
            chances, exact = self._look(area, position)
        if self._are_safe(cells):
            return Ruling("safe")

        top, left = area[0].start, area[1].start
        risk, counted = self._risk(position, chances, [(row - top, col - left) for row, col in cells])
        covered = is_any(labels, UNOPENED)
        better = safe = _nearest(covered & self.safe, cells[0])
        if safe is None and (lowest := chances[covered[area]].min()) < risk - ROUNDING:
            safest = np.zeros_like(covered)
            safest[area] = chances == lowest
            better = _nearest(covered & safest, cells[0])
        if risk == 1:
            return Ruling("certain-mine", 1.0, better)
        return Ruling("needless-guess" if safe else "forced-guess", risk, better, exact and counted)

    def _are_safe(self, cells: Sequence[Cell]) -> bool:
        return all(self.safe[cell] for cell in cells)

    def _position_in(self, area: Area, labels: Labels) -> Position:
        """An area of the board, settled. The numbers on a cut edge get covered, since they count cells beyond it."""
        part = labels[area].copy()
        for lines, span, length in (part, area[0], len(labels)), (part.T, area[1], len(labels[0])):
            if span.start > 0:
                lines[0] = ord(COVERED)
            if span.stop < length:
                lines[-1] = ord(COVERED)
        position = Position(part, self.mines * part.size // labels.size)  # A part's share weighs only its estimates.
        position.settle()
        self.safe[area] |= position.safe
        return position

    def _look(self, area: Area, position: Position) -> tuple[Chances, bool]:
        chances, exact = self._chances(position)
        self.safe[area] |= chances == 0
        return chances, exact

    def _chances(self, position: Position) -> tuple[Chances, bool]:
        """Each cell's chance of a mine, and whether those are exact."""
        if position.labels.shape != self.safe.shape:
            return as_grid(position, estimated_odds(position, Work(QUICK_WORK))), False
        work = Work(MAX_WORK if self.spent < MAX_REVIEW_WORK else QUICK_WORK)
        odds, exact = best_odds(position, work)
        self.spent += position.labels.size // 10 + (work.spent if exact else 2 * work.limit)
        return as_grid(position, odds), exact

    def _risk(self, position: Position, chances: Chances, cells: list[Cell]) -> tuple[float, bool]:
        """The chance that any of the cells is a mine, and whether the counts that it adds were exact.

        The cells of a chord depend on each other, so each counts with its chance given that those before it are safe.
        """
        risky = [cell for cell in cells if chances[cell] > 0]
        risk, exact = 0.0, True
        for cell in risky:
            if chances[cell] == 1:
                return 1.0, True
            risk += (1 - risk) * float(chances[cell])
            if cell != risky[-1]:
                try:
                    position.suppose_safe(cell)
                    chances, counted = self._chances(position)
                except MinesweeperError:  # No layout leaves all these cells safe, which an estimate had missed.
                    return 1.0, True
                exact &= counted
        return risk, exact


def _square_around(cell: Cell, labels: Labels) -> Area:
    rows, cols = labels.shape
    top, left = max(0, min(cell[0] - NEAR // 2, rows - NEAR)), max(0, min(cell[1] - NEAR // 2, cols - NEAR))
    return slice(top, min(top + NEAR, rows)), slice(left, min(left + NEAR, cols))


def _nearest(mask: Mask, cell: Cell) -> Cell | None:
    if not mask.any():
        return None
    cells = np.argwhere(mask)
    row, col = cells[((cells - cell) ** 2).sum(axis=1).argmin()].tolist()
    return row, col
