"""Searches that measure distances, in the styles of real ones. Those in `TO_A_GOAL` solve `own_problems.shortest`."""

import heapq
import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass

import numpy as np

FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]
MAZE = ["....#...", ".##.#.#.", ".#....#.", ".#.##.#.", "...#...."]


def open_sides(grid, row, col):
    beside = [(row + down, col + right) for down, right in FOUR]
    return [(r, c) for r, c in beside if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#"]


def with_a_dict(grid, start, goal):
    dist, todo = {start: 0}, deque([start])
    while todo:
        cell = todo.popleft()
        if cell == goal:
            return dist[cell]
        for dr, dc in FOUR:
            r, c = cell[0] + dr, cell[1] + dc
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#" and (r, c) not in dist:
                dist[r, c] = dist[cell] + 1
                todo.append((r, c))
    return -1


def with_a_defaultdict(grid, start, goal):
    best, heap = defaultdict(lambda: math.inf), [(0, start)]
    best[start] = 0
    while heap:
        cost, cell = heapq.heappop(heap)
        for near in open_sides(grid, *cell):
            if cost + 1 < best[near]:
                best[near] = cost + 1
                heapq.heappush(heap, (cost + 1, near))
    return best[goal] if best[goal] < math.inf else -1


def with_a_counter(grid, start, goal):
    steps, todo = Counter({start: 0}), [start]
    for cell in todo:
        for near in open_sides(grid, *cell):
            if near not in steps:
                steps[near] += steps[cell] + 1
                todo.append(near)
    return steps.get(goal, -1)


def with_a_dict_of_none(grid, start, goal):
    far = {(r, c): None for r in range(len(grid)) for c in range(len(grid[0]))}
    far[start] = 0
    todo = deque([start])
    while todo:
        cell = todo.popleft()
        for near in open_sides(grid, *cell):
            if far[near] is None:
                far[near] = far[cell] + 1
                todo.append(near)
    return -1 if far[goal] is None else far[goal]


def with_lists(grid, start, goal):
    dist = [[-1] * len(grid[0]) for _ in grid]
    dist[start[0]][start[1]] = 0
    todo = deque([start])
    while todo:
        y, x = todo.popleft()
        for r, c in open_sides(grid, y, x):
            if dist[r][c] == -1:
                dist[r][c] = dist[y][x] + 1
                todo.append((r, c))
    return dist[goal[0]][goal[1]]


def with_an_array(grid, start, goal):
    dist = np.full((len(grid), len(grid[0])), np.inf)
    dist[start] = 0
    todo = deque([start])
    while todo:
        cell = todo.popleft()
        for near in open_sides(grid, *cell):
            if np.isinf(dist[near]):
                dist[near] = dist[cell] + 1
                todo.append(near)
    return int(dist[goal]) if dist[goal] < np.inf else -1


def with_one_long_list(grid, start, goal):
    cols = len(grid[0])
    dist = [9999] * (len(grid) * cols)
    dist[start[0] * cols + start[1]] = 0
    todo = deque([start])
    while todo:
        row, col = todo.popleft()
        for r, c in open_sides(grid, row, col):
            if dist[r * cols + c] == 9999:
                dist[r * cols + c] = dist[row * cols + col] + 1
                todo.append((r, c))
    return dist[goal[0] * cols + goal[1]] if dist[goal[0] * cols + goal[1]] < 9999 else -1


class Walker:
    def shortest(self, grid, start, goal):
        self.steps, self.todo = {start: 0}, deque([start])
        while self.todo:
            self.expand(grid, self.todo.popleft())
        return self.steps.get(goal, -1)

    def expand(self, grid, cell):
        for near in open_sides(grid, *cell):
            if near not in self.steps:
                self.steps[near] = self.steps[cell] + 1
                self.todo.append(near)


def in_a_copy(grid, start, goal):
    work, todo = [list(line) for line in grid], deque([start])
    work[start[0]][start[1]] = 0
    while todo:
        row, col = todo.popleft()
        for r, c in open_sides(work, row, col):
            if work[r][c] == ".":
                work[r][c] = work[row][col] + 1
                todo.append((r, c))
    return -1 if work[goal[0]][goal[1]] == "." else work[goal[0]][goal[1]]


def in_the_grid(grid, start, goal):
    grid[start[0]][start[1]] = 0
    todo = deque([start])
    while todo:
        row, col = todo.popleft()
        for r, c in open_sides(grid, row, col):
            if grid[r][c] == ".":
                grid[r][c] = grid[row][col] + 1
                todo.append((r, c))
    return -1 if grid[goal[0]][goal[1]] == "." else grid[goal[0]][goal[1]]


def in_the_queue(grid, start, goal):
    todo, seen = deque([(*start, 0)]), {start}
    while todo:
        row, col, steps = todo.popleft()
        if (row, col) == goal:
            return steps
        for r, c in open_sides(grid, row, col):
            if (r, c) not in seen:
                seen.add((r, c))
                todo.append((r, c, steps + 1))
    return -1


def marks_what_it_takes(grid, start, goal):
    heap, done = [(0, start)], set()
    while heap:
        cost, (r, c) = heapq.heappop(heap)
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == "#" or (r, c) in done:
            continue
        done.add((r, c))
        if (r, c) == goal:
            return cost
        for dr, dc in FOUR:
            heapq.heappush(heap, (cost + 1, (r + dr, c + dc)))
    return -1


@dataclass
class Node:
    row: int
    col: int
    steps: int


def stops_beside_the_goal(grid, start, goal):
    todo, seen = deque([Node(*start, 0)]), {start}
    while todo and start != goal:
        node = todo.popleft()
        for near in open_sides(grid, node.row, node.col):
            if near == goal:
                return node.steps + 1
            if near not in seen:
                seen.add(near)
                todo.append(Node(*near, node.steps + 1))
    return 0 if start == goal else -1


def a_star(grid, start, goal):
    heap, cost_so_far, came_from = [(0, start)], {start: 0}, {start: None}
    while heap:
        _, current = heapq.heappop(heap)
        if current == goal:
            break
        for near in open_sides(grid, *current):
            cost = cost_so_far[current] + 1
            if near not in cost_so_far or cost < cost_so_far[near]:
                cost_so_far[near] = cost
                heapq.heappush(heap, (cost + abs(near[0] - goal[0]) + abs(near[1] - goal[1]), near))
                came_from[near] = current
    return cost_so_far.get(goal, -1)


def improves_with_a_stack(grid, start, goal):
    best, todo = {start: 0}, [start]
    while todo:
        cell = todo.pop()
        for near in open_sides(grid, *cell):
            if best[cell] + 1 < best.get(near, math.inf):
                best[near] = best[cell] + 1
                todo.append(near)
    return best.get(goal, -1)


def improves_by_recursion(grid, start, goal):
    best = {}

    def walk(r, c, steps):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == "#":
            return
        if steps < best.get((r, c), math.inf):
            best[r, c] = steps
            for dr, dc in FOUR:
                walk(r + dr, c + dc, steps + 1)

    walk(*start, 0)
    return best.get(goal, -1)


def on_a_set_of_floor(grid, start, goal):
    floor = set()
    for r, line in enumerate(grid):
        for c, value in enumerate(line):
            if value != "#":
                floor.add((r, c))
    dist, todo = {start: 0}, deque([start])
    while todo:
        r, c = todo.popleft()
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in floor and near not in dist:
                dist[near] = dist[r, c] + 1
                todo.append(near)
    return dist.get(goal, -1)


def with_the_column_first(grid, start, goal):
    tiles = {(x, y): value for y, line in enumerate(grid) for x, value in enumerate(line)}
    dist, todo = {start[::-1]: 0}, deque([start[::-1]])
    while todo:
        x, y = todo.popleft()
        for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if tiles.get(near) == "." and near not in dist:
                dist[near] = dist[x, y] + 1
                todo.append(near)
    return dist.get(goal[::-1], -1)


def with_zeros_and_flags(grid, start, goal):
    far = [[-2 if value == "#" else 0 for value in line] for line in grid]
    todo, seen = deque([start]), {start}
    while todo:
        row, col = todo.popleft()
        for r, c in open_sides(grid, row, col):
            if (r, c) not in seen:
                seen.add((r, c))
                far[r][c] = far[row][col] + 1
                todo.append((r, c))
    return far[goal[0]][goal[1]] if goal in seen else -1


TO_A_GOAL = [
    with_a_dict,
    with_a_defaultdict,
    with_a_counter,
    with_a_dict_of_none,
    with_lists,
    with_zeros_and_flags,
    with_an_array,
    with_one_long_list,
    Walker,
    in_a_copy,
    in_the_grid,
    in_the_queue,
    marks_what_it_takes,
    stops_beside_the_goal,
    a_star,
    improves_with_a_stack,
    improves_by_recursion,
    on_a_set_of_floor,
    with_the_column_first,
]


def find(grid, letter):
    return next((r, c) for r, line in enumerate(grid) for c, value in enumerate(line) if value == letter)


def has_one_of_each(grid):
    return sum(line.count("S") for line in grid) == 1 == sum(line.count("E") for line in grid)


def stops_at_the_exit(grid):
    todo = deque([(find(grid, "S"), 0)])
    while todo:
        (row, col), steps = todo.popleft()
        for r, c in open_sides(grid, row, col):
            if grid[r][c] == "E":
                return steps + 1
            if grid[r][c] == ".":
                grid[r][c] = "#"
                todo.append(((r, c), steps + 1))
    return -1


def looks_the_exit_up(grid):
    return with_lists(grid, find(grid, "S"), find(grid, "E"))


def can_escape(grid):
    def walk(r, c):
        if r not in range(len(grid)) or c not in range(len(grid[0])) or grid[r][c] in "#x":
            return False
        if grid[r][c] == "E":
            return True
        grid[r][c] = "x"
        return walk(r - 1, c) or walk(r, c + 1) or walk(r + 1, c) or walk(r, c - 1)

    return walk(*find(grid, "S"))


def cheapest(grid):
    """The least sum of the cells on a way from the top left to the bottom right."""
    heap, done = [(grid[0][0], 0, 0)], set()
    while heap:
        cost, row, col = heapq.heappop(heap)
        if row == len(grid) - 1 and col == len(grid[0]) - 1:
            return cost
        if (row, col) not in done:
            done.add((row, col))
            for r, c in open_sides(grid, row, col):
                heapq.heappush(heap, (cost + grid[r][c], r, c))
    return -1


def nearest_zero(grid):
    todo = deque()
    for r, line in enumerate(grid):
        for c, value in enumerate(line):
            if value:
                grid[r][c] = -1
            else:
                todo.append((r, c))
    while todo:
        row, col = todo.popleft()
        for r, c in open_sides(grid, row, col):
            if grid[r][c] == -1:
                grid[r][c] = grid[row][col] + 1
                todo.append((r, c))
    return grid
