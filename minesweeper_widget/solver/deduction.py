"""Finding safe cells as cheaply as the position allows, for whatever plays many moves."""

from contextlib import suppress

import numpy as np

from ..engine.cells import Cell
from ..engine.errors import MinesweeperError
from .estimate import estimated_odds
from .odds import Odds, as_grid, exact_odds
from .position import Position
from .work import TooMuchWorkError, Work

CHECK_WORK = 20_000  # Enough to check a position of a standard level, and too little to wait for.


def nothing_left() -> MinesweeperError:
    return MinesweeperError("there is nothing left to reveal: every covered cell is a mine")


def refuse_impossible(position: Position) -> None:
    """A mistyped view can prove anything. So after a proof that needed no counting, look briefly for a layout."""
    with suppress(TooMuchWorkError):
        exact_odds(position, Work(CHECK_WORK))


def best_odds(position: Position, work: Work) -> tuple[Odds, bool]:
    """The odds, and whether they are exact. If `work` runs out, an estimate gets as much again."""
    try:
        return exact_odds(position, work), True
    except TooMuchWorkError:
        return estimated_odds(position, Work(work.limit)), False


def safe_cells(position: Position, odds: Odds | None = None) -> list[Cell]:
    """The covered cells that are proved safe: by single numbers, or by the odds if they are given."""
    safe = position.safe if odds is None else ~position.open & (as_grid(position, odds) == 0)
    return [position.cell(place) for place in np.flatnonzero(safe).tolist()]
