"""Reference solutions of problems that a teacher sets."""

from functools import cache

from minesweeper_widget import Problem


def shortest(grid, start, goal, *, neighbors):
    steps, todo = {start: 0}, [start]
    for cell in todo:
        for row, col in neighbors(*cell):
            if grid[row][col] != "#" and (row, col) not in steps:
                steps[row, col] = steps[cell] + 1
                todo.append((row, col))
    return steps.get(goal, -1)


def distances(grid, *, neighbors):
    far = [[0 if cell == 1 else None for cell in line] for line in grid]
    todo = [(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == 1]
    for row, col in todo:
        for r, c in neighbors(row, col):
            if far[r][c] is None:
                far[r][c] = far[row][col] + 1
                todo.append((r, c))
    return far


def has_a_wall(grid):
    return any(1 in line for line in grid)


def starts_on_the_floor(grid, start, *_):
    return grid[start[0]][start[1]] == "."


def area(grid, *, neighbors):
    sizes, seen = [0], set()
    for start in ((r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell):
        island = [] if start in seen else [start]
        seen.add(start)
        for cell in island:
            found = [(r, c) for r, c in neighbors(*cell) if grid[r][c] and (r, c) not in seen]
            seen.update(found)
            island += found
        sizes.append(len(island))
    return max(sizes)


def spread(grid, *, neighbors):
    """The minutes until every 1 has caught the 2 from a neighbour, or -1 if some never does."""
    fresh = {(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == 1}
    wave = {(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == 2}
    minutes = 0
    while wave := {near for cell in wave for near in neighbors(*cell)} & fresh:
        fresh -= wave
        minutes += 1
    return -1 if fresh else minutes


def ends_on_the_floor(grid, start, goal):
    return starts_on_the_floor(grid, start) and starts_on_the_floor(grid, goal)


@cache
def interview_problem(name):
    """The problem of this name, or just the name if it is built in."""
    if name == "maze":
        return Problem(shortest, ["..#.", ".#..", "...."], where=ends_on_the_floor)
    examples = {"area": (area, [[1, 1, 0], [0, 0, 1]]), "spread": (spread, [[2, 1, 1], [1, 1, 0], [0, 1, 1]])}
    return Problem(*examples[name]) if name in examples else name
