"""Fills that paint a region of a grid."""

from collections import deque

import numpy as np

FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]


METHOD = """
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
"""

COPY = """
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
"""


def paints_by_recursion(image, sr, sc, color):
    old = image[sr][sc]

    def visit(r, c):
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old != color:
            image[r][c] = color
            for dr, dc in FOUR:
                visit(r + dr, c + dc)

    visit(sr, sc)
    return image


def paints_a_copy(grid, row, col, color):
    copy, old = np.array(grid), grid[row][col]
    todo = deque([(col, row)])
    while todo and old != color:
        x, y = todo.popleft()
        if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and copy[y, x] == old:
            copy[y, x] = color
            todo.extend((x + dx, y + dy) for dx, dy in FOUR)
    return copy


def builds_the_result_at_the_end(grid, row, col, color):
    area, todo = {(row, col)}, [(row, col)]
    while todo:
        r, c = todo.pop()
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if a in range(len(grid)) and b in range(len(grid[0])) and grid[a][b] == grid[r][c] and (a, b) not in area:
                area.add((a, b))
                todo.append((a, b))
    return [[color if (r, c) in area else old for c, old in enumerate(line)] for r, line in enumerate(grid)]


def bucket(grid, row, col, color):
    rows, cols, old = len(grid), len(grid[0]), grid[row][col]
    painted, seen = 0, []

    def soak(r, c):
        nonlocal painted
        if r < 0 or r >= rows or not (c >= 0 and c < cols) or grid[r][c] != old:
            return 0
        grid[r][c] = color
        painted += 1
        seen.append((r, c))
        return 1 + soak(r - 1, c) + soak(r, c + 1) + soak(r + 1, c) + soak(r, c - 1)

    soak(row, col)


PROGRAMS = {
    "interview method": METHOD,
    "queue on a copy": COPY,
}

STYLES = [
    (paints_by_recursion, {}),
    (paints_a_copy, {"todo": "waiting"}),
    (builds_the_result_at_the_end, {"todo": "waiting", "area": "seen"}),
]
