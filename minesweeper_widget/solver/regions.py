"""Counting the layouts of one region.

Glossary

    clue     An open number, as "so many more mines among these covered cells".
    region   Clues that are joined by the cells they share. Each region is counted by itself.
    layout   One way to put mines on a region's cells that meets all its clues.
    box      The cells that touch exactly the same clues. Only how many mines they hold matters, not which cells.
    state    After some boxes are decided: how many mines each half-met clue has so far.
    edge     One way to decide a box: from a state, so many mines, in so many ways, to another state.

Worked example

        a b c d        The 1 touches a, b, c and e. The 2 touches b, c, d and f.
        e 1 2 f        So the boxes are {a, e}, {b, c} and {d, f}.

    Decide the boxes one by one. A box of two cells holds one mine in 2 ways, and none or two in 1 way.

        {a, e}           state           {b, c}           state           {d, f}           mines   layouts
        0 mines, 1 way   the 1 has 0     1 mine, 2 ways   the 2 has 1     1 mine, 2 ways   2       1 * 2 * 2 = 4
        1 mine, 2 ways   the 1 has 1     0 mines, 1 way   the 2 has 0     2 mines, 1 way   3       2 * 1 * 1 = 2

    That makes 4 layouts with two mines and 2 with three. Cell a is a mine in none of the 4, and in 1 of the 2:

    >>> counted = tally((Clue(5, frozenset("abce"), 1), Clue(6, frozenset("bcdf"), 2)), Work())
    >>> counted.fewest, counted.layouts
    (2, [4, 2])
    >>> sorted((sorted(cells), mined) for cells, mined in counted.boxes)
    [(['a', 'e'], [0, 1]), (['b', 'c'], [2, 0]), (['d', 'f'], [2, 2])]

In a longer region, many lines of that table reach the same state. They have the same futures, so they go on as one
line. That is why the cost follows the width of a region and not its length. `odds.py` then weighs each number of
mines by the ways to place the other mines on the rest of the board.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .boxes import START, Edge, State, boxes_in_order, edges_by_box
from .position import Clue, Region
from .work import Work


@dataclass(frozen=True, slots=True)
class Tally:
    """A region's layouts, by how many mines they hold: index 0 of each list is for the `fewest`."""

    fewest: int
    layouts: list[int]
    boxes: list[tuple[list[int], list[int]]]  # Its cells, and in how many layouts any one of them is a mine.


def by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    """For each cell, the clues that touch it."""
    touching = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue)
    return touching


def split(clues: Iterable[Clue]) -> list[Region]:
    """The regions, smallest first."""
    touching, regions = by_cell(clues), []
    while touching:
        todo = touching.popitem()[1]
        region = set(todo)
        while todo:
            for cell in todo.pop().cells:
                for clue in touching.pop(cell, ()):
                    if clue not in region:
                        region.add(clue)
                        todo.append(clue)
        regions.append(tuple(sorted(region)))
    return sorted(regions, key=len)


def tally(region: Region, work: Work) -> Tally | None:
    """Count the region's layouts. None if it has none."""
    boxes = boxes_in_order(region, work)
    layers, total = edges_by_box(region, boxes, work)
    if not total:
        return None
    # A list of counts by number of mines is packed into one int, a digit for each number. In base 10 the example's
    # counts would be 2400: 2 with three mines, 4 with two. One more mine is then a shift by one digit, and joining
    # two lists is one product. No count is above the total, and a box has at most 8 mines, so digits never carry.
    width = (total * 8).bit_length()
    futures = _futures(layers, width, work)
    layouts = futures[0][START]
    lowest_bit, size = (layouts & -layouts).bit_length() - 1, layouts.bit_length()
    fewest = lowest_bit // width
    shifts, digit = range(fewest * width, size, width), (1 << width) - 1

    def unpacked(packed: int) -> list[int]:
        return [(packed >> shift) & digit for shift in shifts]

    work.spend(sum(map(len, layers)) * (1 + (size // 3000) ** 2) + len(boxes) * len(shifts) * (1 + size // 20000))
    # The cells of a box are alike, so each has an equal share of its mines.
    mined = [
        (box.cells, unpacked(mines // len(box.cells)))
        for box, mines in zip(boxes, _mines_by_box(layers, futures, width), strict=True)
    ]
    return Tally(fewest, unpacked(layouts), mined)


def _futures(layers: list[list[Edge]], width: int, work: Work) -> list[dict[State, int]]:
    """Before each box and after the last: for each state, the packed count of the ways to finish from it."""
    futures = [{START: 1}]  # At the end no clue is half met, as at the start.
    for edges in reversed(layers):
        later = futures[-1]
        work.spend(len(edges) * (1 + max(later.values()).bit_length() // 5000))
        future: dict[State, int] = defaultdict(int)
        for state, mines, ways, after in edges:
            if after in later:
                future[state] += (later[after] * ways) << (mines * width)
        futures.append(future)
    return futures[::-1]


def _mines_by_box(layers: list[list[Edge]], futures: list[dict[State, int]], width: int) -> Iterator[int]:
    """For each box, its mines summed over all layouts, packed. Each layout is a past, an edge and a future."""
    past = {START: 1}
    for edges, future in zip(layers, futures[1:], strict=True):
        total = 0
        reached: dict[State, int] = defaultdict(int)
        for state, mines, ways, after in edges:
            if after in future:
                paths = (past[state] * ways) << (mines * width)
                reached[after] += paths
                total += paths * mines * future[after]
        past = reached
        yield total
