"""Correct fills that keep their cells in many different ways. Each says what the stepper should make of them."""

import heapq
import queue
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from itertools import product

import numpy as np

EIGHT = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]
STYLES = []


def style(problem="minesweeper", waiting="", seen=""):
    def register(fill):
        roles = dict.fromkeys(waiting.split(), "waiting") | dict.fromkeys(seen.split(), "seen")
        STYLES.append((problem, fill, roles))
        return fill

    return register


def onwards(board, row, col):
    board.reveal(row, col)
    return board.neighbors(row, col) if board.count(row, col) == 0 else []


def shuffling(truth):
    """A fill that inserts into the middle of its queue and turns it about. It adds each state to `truth`."""

    def fill(board, start):
        todo = deque([start])
        while todo:
            for near in onwards(board, *todo.popleft()):
                if not board.is_revealed(near) and near not in todo:
                    todo.insert(len(todo) // 2, near)
            todo.rotate(2) if len(todo) % 3 else todo.reverse()
            truth.append(list(todo))

    return fill


@style(waiting="todo", seen="visited")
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


@style(waiting="todo", seen="mask")
def numpy_mask_and_cells(board, start):
    mask, todo = np.zeros((board.rows, board.cols), bool), [np.array(start)]
    mask[start] = True
    while todo:
        cell = todo.pop()
        for near in onwards(board, *cell):
            if not mask[near]:
                mask[near] = True
                todo.append(np.array(near))


@style(waiting="todo", seen="distance")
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


@style(waiting="todo", seen="framed")
def with_a_frame_of_sentinels(board, start):
    framed = [[0] * (board.cols + 2) for _ in range(board.rows + 2)]
    todo = [start]
    while todo:
        r, c = todo.pop()
        if not framed[r + 1][c + 1]:
            framed[r + 1][c + 1] = 1
            todo += onwards(board, r, c)


@style(waiting="heap")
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


@style(waiting="jobs", seen="known")
def dataclasses_in_a_queue(board, start):
    jobs, known = queue.PriorityQueue(), {f"{start[0]},{start[1]}"}
    jobs.put(Job(0, start[1], start[0]))
    while not jobs.empty():
        job = jobs.get()
        for r, c in onwards(board, job.row, job.col):
            if f"{r},{c}" not in known:
                known.add(f"{r},{c}")
                jobs.put(Job(job.far + 1, c, r))


@style(waiting="todo", seen="done")
def flat_indexes(board, start):
    sizes, done = [board.rows, board.cols], bytearray(board.rows * board.cols)
    todo = [start[0] * board.cols + start[1]]
    while todo:
        index = todo.pop()
        if not done[index]:
            done[index] = 1
            todo.extend(r * sizes[1] + c for r, c in onwards(board, *divmod(index, board.cols)))


@style(waiting="todo", seen="seen")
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


@style(seen="seen")
def recursion_with_lists_of_its_own(board, start, seen=None):
    seen = set() if seen is None else seen
    seen.add(start)
    around = onwards(board, *start)
    for near in around:
        if near not in seen:
            recursion_with_lists_of_its_own(board, near, seen)


@style(waiting="ring outer", seen="seen")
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


@style(waiting="todo")
def loops_over_a_growing_list(board, start):
    todo = [start]
    for r, c in todo:
        for near in onwards(board, r, c):
            if near not in todo:
                todo.append(near)


@style(waiting="todo", seen="seen")
def moves_a_head(board, start):
    todo, seen, head = [start], {start: None}, 0
    while head < len(todo):
        cell = todo[head]
        head += 1
        for near in onwards(board, *cell):
            if near not in seen:
                seen[near] = cell
                todo.append(near)


@style(waiting="todo")
def slices_a_list(board, start):
    todo = [list(start)]
    while todo:
        cell, todo = todo[0], todo[1:]
        if not board.is_revealed(cell):
            todo = todo + [list(near) for near in onwards(board, *cell)]


@style(waiting="todo")
def takes_and_adds_in_one_line(board, start):
    todo = [start]
    while todo:
        todo += [near for near in onwards(board, *todo.pop(0)) if not board.is_revealed(near) and near not in todo]


@style(waiting="todo", seen="seen")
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


style(waiting="self.todo.items", seen="self.seen")(Opener().fill)


@style(waiting="todo", seen="seen")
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


@style("paint")
def paints_by_recursion(image, sr, sc, color):
    old = image[sr][sc]

    def visit(r, c):
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old != color:
            image[r][c] = color
            for dr, dc in FOUR:
                visit(r + dr, c + dc)

    visit(sr, sc)
    return image


@style("paint", waiting="todo")
def paints_a_copy(grid, row, col, color):
    copy, old = np.array(grid), grid[row][col]
    todo = deque([(col, row)])
    while todo and old != color:
        x, y = todo.popleft()
        if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and copy[y, x] == old:
            copy[y, x] = color
            todo.extend((x + dx, y + dy) for dx, dy in FOUR)
    return copy


@style("paint", waiting="todo", seen="area")
def builds_the_result_at_the_end(grid, row, col, color):
    area, todo = {(row, col)}, [(row, col)]
    while todo:
        r, c = todo.pop()
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if a in range(len(grid)) and b in range(len(grid[0])) and grid[a][b] == grid[r][c] and (a, b) not in area:
                area.add((a, b))
                todo.append((a, b))
    return [[color if (r, c) in area else old for c, old in enumerate(line)] for r, line in enumerate(grid)]


@style("islands", waiting="todo", seen="visited")
def counts_with_a_grid_of_flags(grid):
    rows, cols, count = len(grid), len(grid[0]), 0
    visited = [[False] * cols for _ in grid]

    def explore(r, c):
        todo = deque([(r, c)])
        visited[r][c] = True
        while todo:
            r, c = todo.popleft()
            for dr, dc in FOUR:
                nr, nc = r + dr, c + dc
                if 0 <= nr < rows and 0 <= nc < cols and grid[nr][nc] and not visited[nr][nc]:
                    visited[nr][nc] = True
                    todo.append((nr, nc))

    for r, c in product(range(rows), range(cols)):
        if grid[r][c] and not visited[r][c]:
            explore(r, c)
            count += 1
    return count


@style("islands", waiting="todo")
def counts_from_a_set_of_land(grid):
    land = {(r, c) for r, line in enumerate(grid) for c, value in enumerate(line) if value}
    count = 0
    while land:
        count += 1
        todo = [land.pop()]
        while todo:
            r, c = todo.pop()
            for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if near in land:
                    land.remove(near)
                    todo.append(near)
    return count


@style("islands")
def sums_what_it_sinks(grid):
    def sink(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]):
            return 0
        grid[r][c] = 0
        list(map(sink, (r + 1, r - 1, r, r), (c, c, c + 1, c - 1)))
        return 1

    return sum(sink(r, c) for r in range(len(grid)) for c in range(len(grid[0])))
