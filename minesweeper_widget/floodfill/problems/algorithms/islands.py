"""Three ways to count islands. Each sinks an island as it finds it, so that it is counted only once."""

from collections import deque

Grid = list[list[int]]


def queue(grid: Grid) -> int:
    count = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == 1:
                count += 1
                sink_by_queue(grid, row, col)
    return count


def sink_by_queue(grid: Grid, row: int, col: int) -> None:
    todo = deque([(row, col)])
    grid[row][col] = 0
    while todo:
        row, col = todo.popleft()  # the oldest
        for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and grid[r][c] == 1:
                grid[r][c] = 0
                todo.append((r, c))


def stack(grid: Grid) -> int:
    count = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == 1:
                count += 1
                sink_by_stack(grid, row, col)
    return count


def sink_by_stack(grid: Grid, row: int, col: int) -> None:
    todo = [(row, col)]
    grid[row][col] = 0
    while todo:
        row, col = todo.pop()  # the newest
        for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and grid[r][c] == 1:
                grid[r][c] = 0
                todo.append((r, c))


def recursive(grid: Grid) -> int:
    count = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == 1:
                count += 1
                sink(grid, row, col)
    return count


def sink(grid: Grid, row: int, col: int) -> None:
    grid[row][col] = 0
    for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
        inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
        if inside and grid[r][c] == 1:
            sink(grid, r, c)


ALGORITHMS = {"queue": queue, "stack": stack, "recursive": recursive}
