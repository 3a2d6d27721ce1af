"""Reference solutions of problems that a teacher sets."""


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
