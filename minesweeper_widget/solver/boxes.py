"""A region's boxes, and the edges that decide them. `regions.py` explains these words, with an example."""

from collections import defaultdict
from math import comb
from typing import NamedTuple

from .position import Region
from .work import Work

State = int  # The mines that each half-met clue has so far, in CLUE_BITS bits for each clue of the region.
Edge = tuple[State, int, int, State]  # From a state, so many mines, in so many ways, to a state.
START: State = 0
CLUE_BITS, CLUE_MASK = 4, 15


class Box(NamedTuple):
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
