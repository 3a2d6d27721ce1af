"""Counting the layouts of one region: a set of clues that are joined by the cells they share.

Cells that touch the same clues form a box, since only how many mines they hold matters. The boxes are decided one
by one. Two part-layouts that leave the half-met clues in the same state have the same futures, so they are merged,
and the cost follows the width of the frontier and not its length.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from .position import Clue
from .work import Work

Region = tuple[Clue, ...]
Box = tuple[tuple[int, ...], list[int]]  # Its clues, as indexes into the region, and its cells.
Edge = tuple[int, int, int, int]  # From a state, so many mines, in so many ways, to a state.
CLUE_BITS, CLUE_MASK = 4, 15  # A state packs the mines that each half-met clue has so far into one int.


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
    boxes = _boxes_in_order(region, work)
    layers, total = _layers(region, boxes, work)
    if not total:
        return None
    # Counts by number of mines are packed into one int, a digit each, so that a sum or a product of two such
    # lists is a single operation. No count is above the total, so digits of this width never carry.
    width = (total * 8).bit_length()
    futures = [{0: 1}]
    for edges in reversed(layers):
        work.spend(len(edges) * (1 + max(futures[-1].values()).bit_length() // 5000))
        future: dict[int, int] = defaultdict(int)
        for state, mines, ways, after in edges:
            if after in futures[-1]:
                future[state] += futures[-1][after] * ways << mines * width
        futures.append(future)
    layouts = futures.pop()[0]
    fewest = ((layouts & -layouts).bit_length() - 1) // width
    shifts = range(fewest * width, layouts.bit_length(), width)

    def digits(packed: int) -> list[int]:
        return [packed >> shift & (1 << width) - 1 for shift in shifts]

    size = layouts.bit_length()
    work.spend(sum(map(len, layers)) * (1 + (size // 3000) ** 2) + len(boxes) * len(shifts) * (1 + size // 20000))
    past, tallies = {0: 1}, []
    for (_, cells), edges in zip(boxes, layers, strict=True):
        future, mined = futures.pop(), 0
        reached: dict[int, int] = defaultdict(int)
        for state, mines, ways, after in edges:
            if after in future:
                paths = past[state] * ways << mines * width
                reached[after] += paths
                mined += paths * mines * future[after]
        past = reached
        tallies.append((cells, digits(mined // len(cells))))
    return Tally(fewest, digits(layouts), tallies)


def _boxes_in_order(region: Region, work: Work) -> list[Box]:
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
        order.append((box, cells_of[box]))
        for index in box:
            half_met.setdefault(index, undecided[index]).remove(box)
            if not undecided[index]:
                del half_met[index]
    return order


def _layers(region: Region, boxes: list[Box], work: Work) -> tuple[list[list[Edge]], int]:
    """For each box, every way to go on from every state. Also the number of whole layouts."""
    room = [len(clue.cells) for clue in region]
    layers, states = [], {0: 1}
    for indexes, cells in boxes:
        work.spend(len(states) * (3 + len(region) // 200))
        one_mine = finished = 0
        limits = []
        for index in indexes:
            room[index] -= len(cells)
            shift, needed = index * CLUE_BITS, region[index].mines
            one_mine += 1 << shift
            finished += 0 if room[index] else needed << shift  # A clue that is met leaves the state.
            limits.append((shift, needed, room[index]))
        edges: list[Edge] = []
        reached: dict[int, int] = defaultdict(int)
        for state, paths in states.items():
            least, most = 0, len(cells)
            for shift, needed, room_after in limits:
                lacking = needed - (state >> shift & CLUE_MASK)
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
    return layers, states.get(0, 0)
