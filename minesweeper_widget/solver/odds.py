"""The chance of a mine under each cell, with every layout that fits equally likely.

All counts are Python integers, so nothing overflows and what is certain comes out as exactly 0 or 1.

The frontier is the unknown cells that touch a number, and the outside is all other unknown cells.
"""

from dataclasses import dataclass
from math import comb, nextafter, prod
from operator import mul

import numpy as np
from numpy.typing import NDArray

from .position import Position, Region, no_layout
from .regions import Tally, split, tally
from .views import View, read_view
from .work import Work

WORK_PER_CLUE = 15
Chances = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Odds:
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
    for region, before in reversed(flexible):
        frontier |= chances_in(region, _sliding_dot(before, rest))
        rest = _sliding_dot(region.layouts, rest)

    mines_outside = sum(weight * (spare - extra) for extra, weight in enumerate(weights))
    layouts = None
    if outside < 2000:  # Beyond that, the number has too many digits to be of use.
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
    return ways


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
