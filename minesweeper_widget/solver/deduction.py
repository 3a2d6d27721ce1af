"""Finding safe cells as cheaply as the position allows, for whatever plays many moves."""

import numpy as np

from ..engine.cells import Cell
from .odds import Odds, as_grid, estimated_odds, exact_odds
from .position import Position
from .work import TooMuchWorkError, Work


def best_odds(position: Position) -> tuple[Odds, bool]:
    """The odds, and whether they are exact."""
    try:
        return exact_odds(position, Work()), True
    except TooMuchWorkError:
        return estimated_odds(position, Work()), False


def safe_cells(position: Position, odds: Odds | None = None) -> list[Cell]:
    """The covered cells that are proved safe: by single numbers, or by the odds if they are given."""
    safe = position.safe if odds is None else ~position.open & (as_grid(position, odds) == 0)
    return [position.cell(place) for place in np.flatnonzero(safe).tolist()]
