"""Fills that count the islands of a grid."""

from collections import deque
from itertools import product

FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]


SINKS = """
class Solution:
    def numIslands(self, grid):
        if not grid:
            return 0
        count = 0
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j] == 1:
                    self.sink(grid, i, j)
                    count += 1
        return count

    def sink(self, grid, i, j):
        if i < 0 or j < 0 or i >= len(grid) or j >= len(grid[0]) or grid[i][j] != 1:
            return
        grid[i][j] = 0
        self.sink(grid, i + 1, j)
        self.sink(grid, i - 1, j)
        self.sink(grid, i, j + 1)
        self.sink(grid, i, j - 1)
fill = Solution().numIslands
"""

VISITS = """
import collections
STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1]]
def fill(grid):
    rows, cols = len(grid), len(grid[0])
    visited = set()
    islands = 0
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] and (r, c) not in visited:
                islands += 1
                visited.add((r, c))
                q = collections.deque([(r, c)])
                while q:
                    y, x = q.popleft()
                    for dy, dx in STEPS:
                        a, b = y + dy, x + dx
                        if a in range(rows) and b in range(cols) and grid[a][b] and (a, b) not in visited:
                            visited.add((a, b))
                            q.append((a, b))
    return islands
"""

# This one has no imports and no `fill`, and its table comes after its functions.
TALLY_FUNCTIONS = """\
def tally(sea: List[List[int]]) -> int:
    total = 0
    for a, b in product(range(len(sea)), range(len(sea[0]))):
        if sea[a][b] == 1:
            total += 1
            sink(sea, a, b)
    return total

def sink(sea, a, b):
    line = deque([(a, b)])
    while line:
        a, b = line.popleft()
        if 0 <= a < len(sea) and 0 <= b < len(sea[0]) and sea[a][b] == 1:
            sea[a][b] = 0
            line.extend((a + da, b + db) for da, db in MOVES)
"""
TALLY_MOVES = "MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n"
TALLY = TALLY_FUNCTIONS + TALLY_MOVES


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


def sums_what_it_sinks(grid):
    def sink(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]):
            return 0
        grid[r][c] = 0
        list(map(sink, (r + 1, r - 1, r, r), (c, c, c + 1, c - 1)))
        return 1

    return sum(sink(r, c) for r in range(len(grid)) for c in range(len(grid[0])))


class Solution:
    def count_islands(self, grid):
        self.count = 0
        for r, c in product(range(len(grid)), range(len(grid[0]))):
            if grid[r][c]:
                self.sink(grid, r, c)
                self.count += 1
        return self.count

    def sink(self, grid, r, c):
        grid[r][c] = 0
        for dr, dc in FOUR:
            if r + dr in range(len(grid)) and c + dc in range(len(grid[0])) and grid[r + dr][c + dc]:
                self.sink(grid, r + dr, c + dc)


def union_find(grid):
    cols, count = len(grid[0]), sum(map(sum, grid))
    parent = list(range(len(grid) * cols))

    def root(index):
        return index if parent[index] == index else root(parent[index])

    for r, c in product(range(len(grid)), range(cols)):
        for a, b in (r + 1, c), (r, c + 1):
            if a < len(grid) and b < cols and grid[r][c] and grid[a][b] and root(a * cols + b) != root(r * cols + c):
                parent[root(a * cols + b)] = root(r * cols + c)
                count -= 1
    return count


PROGRAMS = {
    "sinks by recursion": SINKS,
    "queue with visited cells": VISITS,
}

STYLES = [
    (counts_with_a_grid_of_flags, {"todo": "waiting", "visited": "seen"}),
    (counts_from_a_set_of_land, {"todo": "waiting"}),
    (sums_what_it_sinks, {}),
]
