"""Right solutions in the styles of real programs, as source, so that tests can put slips in them."""

import linecache
from itertools import count

MINESWEEPER = {
    "queue with a set": """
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
""",
    "recursion over ranges": """
def fill(board, row, col):
    board.reveal(row, col)
    if board.count(row, col) > 0:
        return
    for r in range(max(0, row - 1), min(board.rows, row + 2)):
        for c in range(max(0, col - 1), min(board.cols, col + 2)):
            if board.is_revealed(r, c):
                continue
            fill(board, r, c)
""",
    "stack with a table": """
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
""",
    "class": """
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
""",
    "closure and generator": """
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
""",
    "list with an index": """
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
""",
    "heap and a mask": """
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
""",
    "rings of sets": """
def fill(board, start):
    region = set()
    ring = {start}
    while ring:
        region |= ring
        empty = [cell for cell in ring if board.count(cell) == 0]
        ring = {near for cell in empty for near in board.neighbors(cell)} - region
    for cell in region:
        board.reveal(cell)
""",
    "Queue of dataclasses": """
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
""",
    "decorated, with a cache": """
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
""",
}

PAINT = {
    "interview method": """
from typing import List
class Solution:
    def floodFill(self, image: List[List[int]], sr: int, sc: int, color: int) -> List[List[int]]:
        rows, cols = len(image), len(image[0])
        old = image[sr][sc]
        if old == color:
            return image

        def dfs(r, c):
            if r < 0 or r >= rows or c < 0 or c >= cols:
                return
            if image[r][c] != old:
                return
            image[r][c] = color
            dfs(r + 1, c)
            dfs(r - 1, c)
            dfs(r, c + 1)
            dfs(r, c - 1)

        dfs(sr, sc)
        return image
fill = Solution().floodFill
""",
    "queue on a copy": """
from collections import deque
def fill(grid, row, col, color):
    result = [line[:] for line in grid]
    todo = deque([(row, col)])
    seen = {(row, col)}
    while todo:
        r, c = todo.popleft()
        result[r][c] = color
        for a, b in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if 0 <= a < len(grid) and 0 <= b < len(grid[0]) and (a, b) not in seen:
                if grid[a][b] == grid[row][col]:
                    seen.add((a, b))
                    todo.append((a, b))
    return result
""",
}

ISLANDS = {
    "sinks by recursion": """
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
""",
    "queue with visited cells": """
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
""",
}

PROGRAMS = {"minesweeper": MINESWEEPER, "paint": PAINT, "islands": ISLANDS}
_cells = count()


def define(source, *changes, with_source=True):
    """The `fill` of this source, made as a notebook's cell makes it. Each change is an old text and a new one."""
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    name, namespace = f"<cell {next(_cells)}>", {"__name__": "__main__"}
    if with_source:
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), namespace)
    return namespace["fill"]
