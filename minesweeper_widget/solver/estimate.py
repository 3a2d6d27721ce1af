"""Rough odds, for where an exact count is too much work or must not lean on the mine count."""

from contextlib import suppress

import numpy as np

from .odds import Odds, chances_in, tally_or_refuse
from .position import Position
from .regions import split
from .work import TooMuchWorkError, Work

MAX_ESTIMATED = 30_000  # An estimate reads this many numbers, and takes the cells of the rest as outside.


def estimated_odds(position: Position, work: Work) -> Odds:
    """Odds from each region by itself. A chance of 0 or 1 is proved without the mine count; the rest are estimates.

    Regions are weighed as if each outside cell were a mine independently of the others. A region that cannot be
    counted at all gives each cell the highest share of mines among its clues.
    """
    unknown = int(np.count_nonzero(position.unknown))
    mines, safe = max(position.mines_left, 1), max(unknown - position.mines_left, 1)
    frontier: dict[int, float] = {}
    for region in split(position.clues(limit=MAX_ESTIMATED)):
        for clue in region:
            share = clue.mines / len(clue.cells)
            frontier |= {cell: max(share, frontier.get(cell, 0)) for cell in clue.cells}
        with suppress(TooMuchWorkError):
            counted = tally_or_refuse(position, region, work)
            spread = len(counted.layouts) - 1
            frontier |= chances_in(counted, [mines**extra * safe ** (spread - extra) for extra in range(spread + 1)])
    outside = unknown - len(frontier)
    density = (position.mines_left - sum(frontier.values())) / outside if outside else 1
    return Odds(frontier, min(max(density, 0.01), 0.99))
