"""Fills as students write them: right ones, and wrong ones by the kind of their mistake."""

import heapq
import sys
from collections import deque
from functools import partial

import numpy as np

from minesweeper_widget.floodfill.problems.algorithms.minesweeper import ALGORITHMS

EIGHT = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
FOUR = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def inside(board, row, col):
    return 0 <= row < board.rows and 0 <= col < board.cols


def is_empty(board, cell):
    return board.count(cell) == 0


def by_arithmetic(board, start, steps=EIGHT, allowed=inside, goes_on=is_empty, opens=lambda board, cell: True):
    """Right as it stands. Each argument is a place where it can be made wrong."""
    todo, visited = [list(start)], []
    while todo:
        row, col = todo.pop()
        if [row, col] in visited or not allowed(board, row, col):
            continue
        visited.append([row, col])
        if opens(board, (row, col)):
            board.reveal([row, col])
        if goes_on(board, (row, col)):
            todo += [[row + down, col + right] for down, right in steps]


class Filler:
    def __call__(self, board, start):
        self.board, self.waiting = board, deque([start])
        while self.waiting:
            self.visit(self.waiting.popleft())

    def visit(self, cell):
        if not self.board.is_revealed(cell):
            print("opening", cell)
            self.board.reveal(cell)
            if not self.board.count(cell):
                self.waiting.extend(self.board.neighbors(cell))


def nested_recursion(board, start):
    def visit(row, col):
        try:
            if board.is_revealed((row, col)):
                return
        except IndexError:
            return
        board.reveal((row, col))
        if board.count((row, col)) == 0:
            for down, right in EIGHT:
                visit(row + down, col + right)

    visit(*start)


def ring_by_ring(board, start):
    region, ring = set(), {start}
    while ring:
        region |= ring
        ring = {near for cell in ring if board.count(cell) == 0 for near in board.neighbors(cell)} - region
    for cell in region:
        board.reveal(np.array(cell))


def with_a_heap(board, start):
    heap, came_from = [start], {start: None}
    while heap:
        cell = heapq.heappop(heap)
        board.reveal(cell)
        for near in board.neighbors(cell) if board.count(cell) == 0 else ():
            if near not in came_from:
                came_from[near] = cell
                heapq.heappush(heap, near)


def sweep_until_nothing_changes(board, start):
    board.reveal(start)
    changed = True
    while changed:
        changed = False
        for cell in np.ndindex(board.rows, board.cols):
            for near in board.neighbors(cell):
                if board.is_revealed(near) and board.count(near) == 0 and not board.is_revealed(cell):
                    board.reveal(cell)
                    changed = True


def queues_cells_many_times(board, start):
    todo = [start]
    while todo:
        cell = todo.pop(0)
        board.reveal(cell)
        if board.count(cell) == 0:
            for near in board.neighbors(cell):
                if not board.is_revealed(near):
                    todo.append(near)


RIGHT = [
    *ALGORITHMS.values(),
    by_arithmetic,
    Filler(),
    nested_recursion,
    ring_by_ring,
    with_a_heap,
    sweep_until_nothing_changes,
    queues_cells_many_times,
]


def only_neighbours(board, start):
    todo = [start] if board.count(start) == 0 else []
    while todo:
        for near in board.neighbors(todo.pop()):
            if not board.is_revealed(near):
                board.reveal(near)
                if board.count(near) == 0:
                    todo.append(near)


def forgetful_loop(board, start):
    todo = deque([start])
    while todo:
        cell = todo.popleft()
        board.reveal(cell)
        if board.count(cell) == 0:
            todo.extend(board.neighbors(cell))


def forgetful_recursion(board, start):
    board.reveal(start)
    if board.count(start) == 0:
        for near in board.neighbors(start):
            forgetful_recursion(board, near)


def spins(board, start):
    while True: pass  # fmt: skip  # noqa: E701


def swallows_errors(board, start):
    while True:
        try:
            board.count((-1, -1))
        except Exception:
            continue


def own_grid_without_bounds(board, start):
    done = [[False] * board.cols for _ in range(board.rows)]
    todo = [start]
    while todo:
        row, col = todo.pop()
        if not done[row][col]:
            done[row][col] = True
            board.reveal((row % board.rows, col % board.cols))
            if board.count((row % board.rows, col % board.cols)) == 0:
                todo += [(row + down, col + right) for down, right in EIGHT]


def on_a_torus(board, start):
    if not board.is_revealed(start):
        board.reveal(start)
        if board.count(start) == 0:
            for down, right in EIGHT:
                on_a_torus(board, ((start[0] + down) % board.rows, (start[1] + right) % board.cols))


def mistypes(board, start):
    board.reveal(start)
    board.neighbor(start)


def one_ring(board, start):
    for cell in [start, *board.neighbors(start)] if board.count(start) == 0 else [start]:
        board.reveal(cell)


def variant(**changes):
    return partial(by_arithmetic, **changes)


WRONG = {
    "four-neighbours": [variant(steps=FOUR)],
    "stops-before-the-numbers": [
        variant(opens=is_empty),
        variant(
            opens=lambda board, cell: is_empty(board, cell) or not any(map(board.is_revealed, board.neighbors(cell)))
        ),
    ],
    "runs-past-the-numbers": [
        variant(allowed=lambda board, *cell: inside(board, *cell) and not board.is_mine(cell), goes_on=lambda *_: True)
    ],
    "opens-a-mine": [variant(goes_on=lambda *_: True), variant(goes_on=lambda board, cell: not board.is_mine(cell))],
    "forgets-the-start": [only_neighbours],
    "never-remembers": [forgetful_loop, forgetful_recursion, spins, swallows_errors],
    "off-the-edge": [
        variant(allowed=lambda *_: True),
        variant(allowed=lambda board, row, col: row < board.rows and col < board.cols),
        variant(allowed=lambda board, row, col: 0 <= row <= board.rows and 0 <= col <= board.cols),
        own_grid_without_bounds,
        on_a_torus,
    ],
    "swaps-rows-and-columns": [
        variant(allowed=lambda board, row, col: inside(board, col, row)),
        variant(goes_on=lambda board, cell: is_empty(board, cell[::-1])),
        lambda board, start: by_arithmetic(board, start[::-1]),
    ],
    "opens-nothing": [lambda board, start: None, lambda board, start: (yield start)],
    "raises": [mistypes, lambda board, start: [][0], lambda board, start: sys.exit(), lambda board: None],
    "misses-cells": [one_ring, variant(allowed=lambda board, row, col: inside(board, row, col) and col < 9)],
}
