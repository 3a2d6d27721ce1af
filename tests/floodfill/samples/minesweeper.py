"""Fills that open a Minesweeper board."""

import heapq
import queue
import sys
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from minesweeper_widget.floodfill.problems.algorithms.minesweeper import ALGORITHMS

EIGHT = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
FOUR = [(-1, 0), (1, 0), (0, -1), (0, 1)]


# Right programs, as text.

QUEUE = """
from collections import deque
def fill(board, start):
    todo = deque([start])
    seen = {start}
    while todo:
        cell = todo.popleft()
        board.reveal(cell)
        if board.count(cell) == 0:
            for near in board.neighbors(cell):
                if near not in seen:
                    seen.add(near)
                    todo.append(near)
"""

RANGES = """
def fill(board, row, col):
    board.reveal(row, col)
    if board.count(row, col) > 0:
        return
    for r in range(max(0, row - 1), min(board.rows, row + 2)):
        for c in range(max(0, col - 1), min(board.cols, col + 2)):
            if board.is_revealed(r, c):
                continue
            fill(board, r, c)
"""

TABLE = """
def fill(board, start):
    steps = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
    visited = [[False] * board.cols for _ in range(board.rows)]
    stack = [start]
    while len(stack) > 0:
        r, c = stack.pop()
        if visited[r][c]:
            continue
        visited[r][c] = True
        board.reveal((r, c))
        if board.count((r, c)) != 0:
            continue
        for dr, dc in steps:
            nr = r + dr
            nc = c + dc
            if 0 <= nr < board.rows and 0 <= nc < board.cols:
                stack.append((nr, nc))
"""

CLASS = """
class Opener:
    def __init__(self, board):
        self.board = board
        self.waiting = []
        self.__done = set()

    def inside(self, y, x):
        return y >= 0 and x >= 0 and y < self.board.rows and x < self.board.cols

    def add(self, y, x):
        if self.inside(y, x) and (y, x) not in self.__done:
            self.__done.add((y, x))
            self.waiting.append((y, x))

    def run(self):
        while self.waiting:
            y, x = self.waiting.pop()
            self.board.reveal(y, x)
            if not self.board.count(y, x):
                for dy in (-1, 0, 1):
                    for dx in (-1, 0, 1):
                        self.add(y + dy, x + dx)

def fill(board, start):
    opener = Opener(board)
    opener.add(start[0], start[1])
    opener.run()
"""

CLOSURE = """
def around(board, r, c):
    for a in range(r - 1, r + 2):
        for b in range(c - 1, c + 2):
            if a < 0 or b < 0 or a >= board.rows or b >= board.cols:
                continue
            yield a, b

def fill(board, start):
    def visit(r, c):
        if not board.is_revealed((r, c)):
            board.reveal((r, c))
            if board.count((r, c)) < 1:
                for a, b in around(board, r, c):
                    visit(a, b)

    visit(*start)
"""

INDEX = """
def fill(board, start):
    cells = [start]
    i = 0
    while i < len(cells):
        here = cells[i]
        i += 1
        if board.is_revealed(here):
            continue
        print("opening", here)
        board.reveal(here)
        if board.count(here) == 0:
            cells.extend(board.neighbours(here))
"""

HEAP = """
import heapq
import numpy as np
def fill(board, start):
    mask = np.zeros((board.rows, board.cols), dtype=bool)
    heap = [(0, start[0], start[1])]
    mask[start] = True
    while heap:
        distance, r, c = heapq.heappop(heap)
        board.reveal(r, c)
        if board.count(r, c) == 0:
            for a, b in board.neighbors(r, c):
                if not mask[a, b]:
                    mask[a, b] = True
                    heapq.heappush(heap, (distance + 1, a, b))
"""

DATACLASSES = """
import time
from dataclasses import dataclass
from queue import Queue

@dataclass(frozen=True)
class Point:
    row: int
    col: int

def fill(board, start):
    waiting = Queue()
    waiting.put(Point(*start))
    board.reveal(start)
    while not waiting.empty():
        point = waiting.get()
        time.sleep(0.2)
        if board.count(point.row, point.col) == 0:
            for row, col in board.neighbors(point.row, point.col):
                if not board.is_revealed(row, col):
                    board.reveal(row, col)
                    waiting.put(Point(row, col))
"""

DECORATED = """
import functools

def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        print("calling", function.__name__)
        return function(*arguments)
    return wrapper

@functools.lru_cache(maxsize=None)
def beside(index, size):
    return range(max(index - 1, 0), min(index + 2, size))

@logged
def fill(board, start):
    todo = [start[0] * board.cols + start[1]]
    while todo:
        row, col = divmod(todo.pop(), board.cols)
        if not board.is_revealed(row, col):
            board.reveal(row, col)
            if board.count(row, col) == 0:
                todo += [r * board.cols + c for r in beside(row, board.rows) for c in beside(col, board.cols)]
"""


# Right fills that use the board in different ways.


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


# Right fills that keep their cells in different ways.


def onwards(board, row, col):
    board.reveal(row, col)
    return board.neighbors(row, col) if board.count(row, col) == 0 else []


def shuffling(outside):
    """A fill that inserts into the middle of its queue and turns it about. It notes each state of the queue."""

    def fill(board, start):
        todo = deque([start])
        while todo:
            for near in onwards(board, *todo.popleft()):
                if not board.is_revealed(near) and near not in todo:
                    todo.insert(len(todo) // 2, near)
            todo.rotate(2) if len(todo) % 3 else todo.reverse()
            outside.notes.append(list(todo))

    return fill


def grid_of_flags(board, start):
    visited = []
    for _ in range(board.rows):
        visited.append([False] * board.cols)
    todo = deque([start])
    while todo:
        r, c = todo.popleft()
        if visited[r][c]:
            continue
        visited[r][c] = True
        todo.extend(onwards(board, r, c))


def numpy_mask_and_cells(board, start):
    mask, todo = np.zeros((board.rows, board.cols), bool), [np.array(start)]
    mask[start] = True
    while todo:
        cell = todo.pop()
        for near in onwards(board, *cell):
            if not mask[near]:
                mask[near] = True
                todo.append(np.array(near))


def transposed_distances(board, row, col):
    distance = [[-1] * board.rows for _ in range(board.cols)]
    distance[col][row] = 0
    todo = deque([(col, row, 0)])
    while todo:
        x, y, far = todo.popleft()
        for ny, nx in onwards(board, y, x):
            if distance[nx][ny] < 0:
                distance[nx][ny] = far + 1
                todo.append((nx, ny, far + 1))


def with_a_frame_of_sentinels(board, start):
    framed = [[0] * (board.cols + 2) for _ in range(board.rows + 2)]
    todo = [start]
    while todo:
        r, c = todo.pop()
        if not framed[r + 1][c + 1]:
            framed[r + 1][c + 1] = 1
            todo += onwards(board, r, c)


def heap_of_triples(board, start):
    heap = [(0, *start)]
    while heap:
        far, r, c = heapq.heappop(heap)
        if not board.is_revealed(r, c):
            for a, b in onwards(board, r, c):
                heapq.heappush(heap, (far + 1, a, b))


@dataclass(order=True)
class Job:
    far: int
    col: int
    row: int = field(compare=False)

    def __repr__(self):
        raise AssertionError("watching must not call this")


def dataclasses_in_a_queue(board, start):
    jobs, known = queue.PriorityQueue(), {f"{start[0]},{start[1]}"}
    jobs.put(Job(0, start[1], start[0]))
    while not jobs.empty():
        job = jobs.get()
        for r, c in onwards(board, job.row, job.col):
            if f"{r},{c}" not in known:
                known.add(f"{r},{c}")
                jobs.put(Job(job.far + 1, c, r))


def flat_indexes(board, start):
    sizes, done = [board.rows, board.cols], bytearray(board.rows * board.cols)
    todo = [start[0] * board.cols + start[1]]
    while todo:
        index = todo.pop()
        if not done[index]:
            done[index] = 1
            todo.extend(r * sizes[1] + c for r, c in onwards(board, *divmod(index, board.cols)))


def names_its_neighbours(board, start):
    todo, seen, counts = [start], {start}, []
    while todo:
        cell = todo.pop()
        around = onwards(board, *cell)
        fresh = [near for near in around if near not in seen]
        counts.append(len(fresh))
        while fresh:
            seen.add(fresh[-1])
            todo.append(fresh.pop())


def recursion_with_lists_of_its_own(board, start, seen=None):
    seen = set() if seen is None else seen
    seen.add(start)
    around = onwards(board, *start)
    for near in around:
        if near not in seen:
            recursion_with_lists_of_its_own(board, near, seen)


def level_by_level(board, start):
    ring, seen = [start], defaultdict(bool, {start: True})
    while ring:
        outer = []
        for cell in ring:
            for near in onwards(board, *cell):
                if not seen[near]:
                    seen[near] = True
                    outer.append(near)
        ring = outer


def loops_over_a_growing_list(board, start):
    todo = [start]
    for r, c in todo:
        for near in onwards(board, r, c):
            if near not in todo:
                todo.append(near)


def moves_a_head(board, start):
    todo, seen, head = [start], {start: None}, 0
    while head < len(todo):
        cell = todo[head]
        head += 1
        for near in onwards(board, *cell):
            if near not in seen:
                seen[near] = cell
                todo.append(near)


def slices_a_list(board, start):
    todo = [list(start)]
    while todo:
        cell, todo = todo[0], todo[1:]
        if not board.is_revealed(cell):
            todo = todo + [list(near) for near in onwards(board, *cell)]


def takes_and_adds_in_one_line(board, start):
    todo = [start]
    while todo:
        todo += [near for near in onwards(board, *todo.pop(0)) if not board.is_revealed(near) and near not in todo]


def complex_numbers(board, start):
    steps = [complex(*step) for step in EIGHT]
    todo, seen = {complex(*start)}, set()
    while todo:
        seen.add(at := todo.pop())
        if onwards(board, int(at.real), int(at.imag)):
            for step in steps:
                near = at + step
                if 0 <= near.real < board.rows and 0 <= near.imag < board.cols and near not in seen:
                    todo.add(near)


Point = namedtuple("Point", "x y")


class Stack:
    __slots__ = ("items",)

    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)


class Opener:
    def fill(self, board, start):
        self.todo, self.seen = Stack(), set()
        self.todo.push(Point(start[1], start[0]))
        while self.todo.items:
            point = self.todo.items.pop()
            if point not in self.seen:
                self.visit(board, point)

    def visit(self, board, point):
        self.seen.add(point)
        for row, col in onwards(board, point.y, point.x):
            self.todo.push(Point(col, row))


def pushes_cells_off_the_board(board, start):
    def around(r, c):
        for dr, dc in EIGHT:
            yield r + dr, c + dc

    todo, seen = [start], set()
    while todo:
        r, c = todo.pop()
        if not (0 <= r < board.rows and 0 <= c < board.cols) or (r, c) in seen:
            continue
        seen.add((r, c))
        if onwards(board, r, c):
            todo.extend(around(r, c))


# Fills with a common mistake.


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


# Fills that are easy to misjudge: they are wasteful, fail only on large boards, hang, or look like another mistake.


def stops_after_100_turns(board, start):
    todo, seen = [start], {start}
    for _ in range(100):
        if todo:
            cell = todo.pop()
            board.reveal(cell)
            fresh = [near for near in board.neighbors(cell) if near not in seen and board.count(cell) == 0]
            seen.update(fresh)
            todo += fresh


def shares_keys(board, start):
    todo, seen = [start], set()
    while todo:
        row, col = todo.pop()
        if 10 * row + col not in seen:
            seen.add(10 * row + col)
            board.reveal(row, col)
            if board.count(row, col) == 0:
                todo += board.neighbors(row, col)


def marks_when_taken_out(board, start):
    todo = deque([start])
    while todo:
        cell = todo.popleft()
        board.reveal(cell)
        if board.count(cell) == 0:
            for near in board.neighbors(cell):
                if not board.is_revealed(near):
                    todo.append(near)


def catches_everything(board, start):
    todo = [start]
    while todo:
        row, col = todo.pop()
        for down, right in EIGHT:
            try:
                board.reveal(row + down, col + right)
                if board.count(row + down, col + right) == 0:
                    todo.append((row + down, col + right))
            except:  # noqa: E722
                continue


def waits_on_a_queue(board, start):
    todo = queue.Queue()
    todo.put(start)
    while todo:
        cell = todo.get()
        if not board.is_revealed(cell):
            board.reveal(cell)
            for near in board.neighbors(cell) if board.count(cell) == 0 else ():
                todo.put(near)


def opens_every_area(board, start):
    board.reveal(start)
    for row in range(board.rows if board.count(start) == 0 else 0):
        for col in range(board.cols):
            if not board.is_mine(row, col) and board.count(row, col) == 0:
                for cell in [(row, col), *board.neighbors(row, col)]:
                    board.reveal(cell)


def opens_on_the_way_back(board, start):
    if board.count(start) == 0:
        for near in board.neighbors(start):
            if not board.is_revealed(near):
                opens_on_the_way_back(board, near)
    board.reveal(start)


def ranges_end_early(board, row, col):
    board.reveal(row, col)
    if board.count(row, col) == 0:
        for r in range(max(row - 1, 0), row + 1):
            for c in range(max(col - 1, 0), col + 1):
                if not board.is_revealed(r, c):
                    ranges_end_early(board, r, c)


def shares_one_row(board, start):
    done = [[False] * board.cols] * board.rows
    todo = [start]
    while todo:
        row, col = todo.pop()
        if not done[row][col]:
            done[row][col] = True
            board.reveal(row, col)
            if board.count(row, col) == 0:
                todo += board.neighbors(row, col)


def hides_a_typo(board, row, col):
    board.reveal(row, col)
    for down, right in EIGHT if board.count(row, col) == 0 else ():
        try:
            if not board.is_reveald(row + down, col + right):
                hides_a_typo(board, row + down, col + right)
        except Exception:
            continue


def returns_from_its_loop(board, start):
    board.reveal(start)
    for near in board.neighbors(start) if board.count(start) == 0 else ():
        if not board.is_revealed(near):
            return returns_from_its_loop(board, near)
    return None


PROGRAMS = {
    "queue with a set": QUEUE,
    "recursion over ranges": RANGES,
    "stack with a table": TABLE,
    "class": CLASS,
    "closure and generator": CLOSURE,
    "list with an index": INDEX,
    "heap and a mask": HEAP,
    "rings of sets": ring_by_ring,
    "Queue of dataclasses": DATACLASSES,
    "decorated, with a cache": DECORATED,
}

STYLES = [
    (grid_of_flags, {"todo": "waiting", "visited": "seen"}),
    (numpy_mask_and_cells, {"todo": "waiting", "mask": "seen"}),
    (transposed_distances, {"todo": "waiting", "distance": "seen"}),
    (with_a_frame_of_sentinels, {"todo": "waiting", "framed": "seen"}),
    (heap_of_triples, {"heap": "waiting"}),
    (dataclasses_in_a_queue, {"jobs": "waiting", "known": "seen"}),
    (flat_indexes, {"todo": "waiting", "done": "seen"}),
    (names_its_neighbours, {"todo": "waiting", "seen": "seen"}),
    (recursion_with_lists_of_its_own, {"seen": "seen"}),
    (level_by_level, {"ring": "waiting", "outer": "waiting", "seen": "seen"}),
    (loops_over_a_growing_list, {"todo": "waiting"}),
    (moves_a_head, {"todo": "waiting", "seen": "seen"}),
    (slices_a_list, {"todo": "waiting"}),
    (takes_and_adds_in_one_line, {"todo": "waiting"}),
    (complex_numbers, {"todo": "waiting", "seen": "seen"}),
    (Opener().fill, {"self.todo.items": "waiting", "self.seen": "seen"}),
    (pushes_cells_off_the_board, {"todo": "waiting", "seen": "seen"}),
]

RIGHT = [
    *ALGORITHMS.values(),
    by_arithmetic,
    Filler(),
    nested_recursion,
    ring_by_ring,
    with_a_heap,
    sweep_until_nothing_changes,
    marks_when_taken_out,
]

# The wrong fills, by the kind of their mistake.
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

# The benchmark times these, so a change to one changes its figures.
EXAMPLES = [
    stops_after_100_turns,
    shares_keys,
    marks_when_taken_out,
    catches_everything,
    waits_on_a_queue,
    opens_every_area,
    opens_on_the_way_back,
    ranges_end_early,
    shares_one_row,
    hides_a_typo,
    returns_from_its_loop,
]
