"""The chance of a mine under each cell, with every layout that fits equally likely.

All counts are Python integers, so nothing overflows and what is certain comes out as exactly 0 or 1.

The frontier is the unknown cells that touch a number, and the outside is all other unknown cells.
"""

from contextlib import suppress
from dataclasses import dataclass
from math import comb, nextafter, prod
from operator import mul

import numpy as np
from numpy.typing import NDArray

from ..engine.grid import Cell
from ..errors import MinesweeperError
from .position import Position, Region, no_layout
from .regions import Tally, TooMuchWorkError, Work, split, tally
from .view import View, read_view

WORK_PER_CLUE = 15
VAST = 2000  # With so many cells outside, the number of layouts has too many digits to be of use.
Chances = NDArray[np.float64]
MAX_ESTIMATED = 30_000  # An estimate reads this many numbers, and takes the cells of the rest as outside.
CHECK_WORK = 20_000  # Enough to check a position of a standard level, and too little to wait for.


@dataclass(frozen=True, slots=True)
class Odds:
    """The chance of a mine under each unknown cell of a position."""

    frontier: dict[int, float]  # The chance of a mine for each unknown cell that touches a number.
    outside: float  # The chance for every other unknown cell.
    layouts: int | None = None  # How many fit. None if they were not counted.


def probabilities(view: View, mines: int | None = None) -> Chances:
    """The exact chance of a mine under each cell, and 0 for an open one. Flags count as covered cells.

    Args:
        view: What the player sees: `game.view()`, `game.array()` or a position typed as text.
        mines: How many mines the whole board holds. A view that starts with a `WxHxMINES` line needs none.

    Raises:
        MinesweeperError: If no layout fits the view, or if counting the layouts takes too much work.

    >>> probabilities("#1#1####", 2).tolist()
    [[0.25, 0.0, 0.75, 0.0, 0.25, 0.25, 0.25, 0.25]]
    """
    position = Position(*read_view(view, mines))
    position.settle()
    return as_grid(position, exact_odds(position, Work()))


def as_grid(position: Position, odds: Odds) -> Chances:
    """The odds with a chance for every cell of the board."""
    chances = position.mined.astype(np.float64)
    chances[position.unknown] = odds.outside
    chances.put(list(odds.frontier), list(odds.frontier.values()))
    return chances


def in_percent(chances: Chances) -> NDArray[np.uint8]:
    """Whole percentages, with 0 and 100 kept for what is certain."""
    rounded = np.where((chances > 0) & (chances < 1), np.clip(np.rint(chances * 100), 1, 99), chances * 100)
    return rounded.astype(np.uint8)


def exact_odds(position: Position, work: Work) -> Odds:
    work.spend(WORK_PER_CLUE * int(np.count_nonzero(position.live)))
    tallies = [tally_or_refuse(position, region, work) for region in split(position.clues())]
    odds = combine(tallies, int(np.count_nonzero(position.unknown)), position.mines_left, work)
    if odds is None:
        raise no_layout(f"its numbers and covered cells cannot hold exactly {position.mines} mines")
    return odds


def tally_or_refuse(position: Position, region: Region, work: Work) -> Tally:
    counted = tally(region, work)
    if counted is None:
        raise no_layout(f"{position.name(region[0].place)} and the numbers joined to it contradict each other")
    return counted


def combine(tallies: list[Tally], unknown: int, mines: int, work: Work) -> Odds | None:
    """Weigh the regions' layouts by the ways to place the other mines outside them. None if nothing fits."""
    outside = unknown - sum(len(cells) for region in tallies for cells, _ in region.boxes)
    spare = mines - sum(region.fewest for region in tallies)
    spread = sum(len(region.layouts) - 1 for region in tallies)
    # The regions together hold from 0 to `spread` mines more than their fewest, and the outside holds the rest.
    least, most = max(spare - spread, 0), min(spare, outside)
    if least > most:
        return None
    work.spend(spread**2 * (1 + spread // 100))
    relative = _relative_binomials(outside, least, most)
    rest = [relative.get(spare - extra, 0) for extra in range(spread + 1)]

    frontier: dict[int, float] = {}
    flexible, before = [], [1]
    for region in tallies:
        if len(region.layouts) == 1:  # It always holds as many mines, so the rest of the board has no say in it.
            frontier |= chances_in(region, [1])
        else:
            flexible.append((region, before))
            before = _product(before, region.layouts)
    weights = list(map(mul, before, rest))
    if not (total := sum(weights)):
        return None
    by_layouts: dict[tuple[int, ...], list[int]] = {}  # Regions with the same counts get the same weights.
    for region, before in reversed(flexible):
        if (layouts_key := tuple(region.layouts)) not in by_layouts:
            by_layouts[layouts_key] = _sliding_dot(before, rest)
        frontier |= chances_in(region, by_layouts[layouts_key])
        rest = _sliding_dot(region.layouts, rest)

    mines_outside = sum(weight * (spare - extra) for extra, weight in enumerate(weights))
    layouts = None
    if outside < VAST:
        rigid = prod(region.layouts[0] for region in tallies if len(region.layouts) == 1)
        layouts = rigid * total * comb(outside, least) // relative[least]
    return Odds(frontier, _ratio(mines_outside, total * outside) if outside else 1.0, layouts)


def chances_in(region: Tally, weights: list[int]) -> dict[int, float]:
    """The chances in a region, given the weight of a layout for each number of mines that it can hold."""
    total, chances = sum(map(mul, region.layouts, weights)), {}
    for cells, mined in region.boxes:
        chance = _ratio(sum(map(mul, mined, weights)), total)
        for cell in cells:
            chances[cell] = chance
    return chances


def _ratio(part: int, whole: int) -> float:
    """A chance that is 0 or 1 only when it is certain, never through rounding."""
    chance = part / whole
    return nextafter(chance, 0.5) if chance in (0, 1) and 0 < part < whole else chance


def _relative_binomials(cells: int, least: int, most: int) -> dict[int, int]:
    """Whole numbers in proportion to comb(cells, mines), but with far fewer digits."""
    ways = {least: prod(range(least + 1, most + 1))}
    for mines in range(least, most):
        ways[mines + 1] = ways[mines] * (cells - mines) // (mines + 1)
    # Where only their ratios are used, 128 bits of each are far more than a float keeps.
    spare_bits = max(min(ways.values()).bit_length() - 128, 0) if cells >= VAST else 0
    return {mines: number >> spare_bits for mines, number in ways.items()}


def _product(first: list[int], second: list[int]) -> list[int]:
    """The layouts of two regions together, by their number of mines."""
    both = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for index, layouts in enumerate(first, offset):
            both[index] += layouts * factor
    return both


def _sliding_dot(window: list[int], values: list[int]) -> list[int]:
    starts = range(len(values) - len(window) + 1)
    return [sum(map(mul, window, values[start : start + len(window)])) for start in starts]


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


def nothing_left() -> MinesweeperError:
    return MinesweeperError("there is nothing left to reveal: every covered cell is a mine")


def refuse_impossible(position: Position) -> None:
    """Look briefly for a layout, after a proof that needed no counting: a mistyped view can prove anything."""
    with suppress(TooMuchWorkError):
        exact_odds(position, Work(CHECK_WORK))


def best_odds(position: Position, work: Work) -> tuple[Odds, bool]:
    """The odds, and whether they are exact. If `work` runs out, an estimate gets as much again."""
    try:
        return exact_odds(position, work), True
    except TooMuchWorkError:
        return estimated_odds(position, Work(work.limit, work.counted)), False


def safe_cells(position: Position, odds: Odds | None = None) -> list[Cell]:
    """The covered cells that are proved safe: by single numbers, or by the odds if they are given."""
    safe = position.safe if odds is None else ~position.open & (as_grid(position, odds) == 0)
    return [position.cell(place) for place in np.flatnonzero(safe).tolist()]
