"""Three ways to paint. Students read these in the stepper, so they are kept plain."""

from collections import deque

Grid = list[list[int]]


def queue(grid: Grid, row: int, col: int, color: int) -> None:
    old = grid[row][col]
    if old == color:
        return
    todo = deque([(row, col)])
    seen = {(row, col)}
    while todo:
        row, col = todo.popleft()  # the oldest
        grid[row][col] = color
        for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and grid[r][c] == old and (r, c) not in seen:
                seen.add((r, c))
                todo.append((r, c))


def stack(grid: Grid, row: int, col: int, color: int) -> None:
    old = grid[row][col]
    if old == color:
        return
    todo = [(row, col)]
    seen = {(row, col)}
    while todo:
        row, col = todo.pop()  # the newest
        grid[row][col] = color
        for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and grid[r][c] == old and (r, c) not in seen:
                seen.add((r, c))
                todo.append((r, c))


def recursive(grid: Grid, row: int, col: int, color: int) -> None:
    old = grid[row][col]
    if old == color:
        return
    grid[row][col] = color
    for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
        inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
        if inside and grid[r][c] == old:
            recursive(grid, r, c, color)


ALGORITHMS = {"queue": queue, "stack": stack, "recursive": recursive}
