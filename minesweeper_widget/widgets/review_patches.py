"""The boards and the odds of a review, as what changes from each moment to the next."""

import numpy as np

from ..engine.labels import Labels
from ..engine.moves import Turn
from ..solver.odds import as_grid, exact_odds, in_percent
from ..solver.position import Position
from ..solver.work import MAX_WORK, TooMuchWorkError, Work

NO_FIGURE = 101  # In place of a percentage.
MAX_REPEATS = 100  # The cells that touch no number share one figure. On more of them it is clutter, and slow to paint.
Patch = list[tuple[int, str]]  # Runs of changed cells: where each starts, and a character for each cell in it.


class Patcher:
    """Turns a series of grids, a byte a cell, into what changed from each to the next."""

    def __init__(self, cells: int, start: int) -> None:
        self.last = np.full(cells, start, np.uint8)

    def to(self, grid: Labels) -> Patch:
        values = grid.ravel()
        places = np.flatnonzero(values != self.last)
        self.last[places] = values[places]
        runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else []
        return [(int(run[0]), values[run].tobytes().decode("ascii")) for run in runs]


class OddsPatcher:
    """The odds of a game's positions, for as long as the work lasts. Risky moves have a budget of their own."""

    def __init__(self, cells: int, mines: int) -> None:
        self.mines, self.percents = mines, Patcher(cells, NO_FIGURE)
        self.work_left = {"risky": MAX_WORK, "safe": MAX_WORK}
        self.counted = False  # Whether the last position got its odds.
        self.outside: int | None = None  # The percentage of its covered cells that got no figure, if there are any.
        self._changed = True

    def before(self, turn: Turn, risky: bool) -> Patch:
        patch: Patch = []
        if self._changed or (risky and not self.counted):
            patch = self._count(turn, "risky" if risky else "safe")
        self._changed = bool(turn.revealed)  # A flag changes no odds.
        return patch

    def _count(self, turn: Turn, budget: str) -> Patch:
        self.counted, self.outside = False, None
        if self.work_left[budget] <= 0:
            return []
        position, work = Position(turn.labels, self.mines if turn.mines_laid else 0), Work(self.work_left[budget])
        if turn.start:
            position.suppose_safe(turn.start)
        position.settle()
        try:
            odds = exact_odds(position, work)
        except TooMuchWorkError:
            return []
        finally:
            self.work_left[budget] -= work.spent + turn.labels.size // 5
        self.counted = True
        percents, outside = in_percent(as_grid(position, odds)), position.unknown.copy()
        outside.put(list(odds.frontier), False)
        if np.count_nonzero(outside) > MAX_REPEATS:
            self.outside = int(percents[outside][0])
            percents[outside] = NO_FIGURE
        percents[position.open] = NO_FIGURE
        return self.percents.to(percents)
