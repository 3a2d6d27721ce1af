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
from math import comb
from typing import NamedTuple

from ..errors import MinesweeperError
from .position import Clue, Region

MAX_WORK = 2_000_000  # In steps of about a microsecond each.
State = int  # The mines that each half-met clue has so far, in CLUE_BITS bits for each clue of the region.
Edge = tuple[State, int, int, State]  # From a state, so many mines, in so many ways, to a state.
START: State = 0
CLUE_BITS, CLUE_MASK = 4, 15


class TooMuchWorkError(MinesweeperError):
    """A count that would go over its budget."""


class Work:
    """A budget for counting, which can blow up. It counts steps and not time, so that results repeat.

    A move leaves most regions as they were, so `counted` keeps each region's tally, and budgets can share it.
    """

    def __init__(self, limit: int = MAX_WORK, counted: "dict[Region, Tally | None] | None" = None) -> None:
        self.limit, self.spent, self.counted = limit, 0, {} if counted is None else counted

    def spend(self, steps: int) -> None:
        """Pay for steps before doing them. Steps that are refused cost nothing."""
        if self.spent + steps > self.limit:
            raise TooMuchWorkError(
                f"this position has too many layouts to count exactly within the limit of {self.limit:,} steps of work"
            )
        self.spent += steps


class Box(NamedTuple):
    """The cells that touch exactly the same clues."""

    clues: tuple[int, ...]  # As indexes into the region.
    cells: list[int]


def boxes_in_order(region: Region, work: Work) -> list[Box]:
    """The boxes, in an order that keeps few clues half met: always finish the clue that is nearest to done."""
    clues_of, cells_of = defaultdict(list), defaultdict(list)
    for index, clue in enumerate(region):
        for cell in clue.cells:
            clues_of[cell].append(index)
    for cell, indexes in clues_of.items():
        cells_of[tuple(indexes)].append(cell)
    undecided: list[list[tuple[int, ...]]] = [[] for _ in region]
    for box in cells_of:
        for index in box:
            undecided[index].append(box)
    order, half_met = [], {0: undecided[0]}
    while half_met:
        work.spend(10 + len(half_met) // 10)
        box = min(half_met.values(), key=len)[0]
        order.append(Box(box, cells_of[box]))
        for index in box:
            undecided[index].remove(box)
            if undecided[index]:
                half_met[index] = undecided[index]
            else:
                half_met.pop(index, None)
    return order


def edges_by_box(region: Region, boxes: list[Box], work: Work) -> tuple[list[list[Edge]], int]:
    """For each box, every way to go on from every state. Also the number of whole layouts."""
    room = [len(clue.cells) for clue in region]  # How many cells of each clue are still undecided.
    layers, states = [], {START: 1}
    for indexes, cells in boxes:
        work.spend(len(states) * (3 + len(region) // 200))
        one_mine = finished = 0  # What a mine in this box adds to a state, and what the clues that it ends take off.
        limits = []
        for index in indexes:
            room[index] -= len(cells)
            shift, needed = index * CLUE_BITS, region[index].mines
            one_mine += 1 << shift
            if not room[index]:
                finished += needed << shift
            limits.append((shift, needed, room[index]))
        edges: list[Edge] = []
        reached: dict[State, int] = defaultdict(int)
        for state, paths in states.items():
            least, most = 0, len(cells)  # No clue may get too many mines, nor too few for the room that it has left.
            for shift, needed, room_after in limits:
                lacking = needed - ((state >> shift) & CLUE_MASK)
                if lacking < most:
                    most = lacking
                if lacking - room_after > least:
                    least = lacking - room_after
            for mines in range(least, most + 1):
                ways, after = comb(len(cells), mines), state + mines * one_mine - finished
                edges.append((state, mines, ways, after))
                reached[after] += paths * ways
        layers.append(edges)
        states = reached
    return layers, states.get(START, 0)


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
    if region not in work.counted:
        work.counted[region] = _count(region, work)
    return work.counted[region]


def _count(region: Region, work: Work) -> Tally | None:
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
