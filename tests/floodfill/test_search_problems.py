"""A teacher's search: its grids show each forgotten direction, and breadth-first order is measured from its origin."""

from functools import cache
from itertools import product

import pytest

from minesweeper_widget import MinesweeperError, Problem, check_fill
from minesweeper_widget.floodfill.problems.catalog import PROBLEMS

from .samples.mazes import open_sides
from .samples.own_problems import interview_problem

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
# One student's search, in which each problem fills in where it starts, where it may go and what it answers.
SEARCH = """\
def solve(grid{parameters}):
    rows, cols = len(grid), len(grid[0])
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    todo = deque({sources})
    far = dict.fromkeys(todo, 0)
    while todo:
        y, x = todo.popleft()
        for dy, dx in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            r, c = y + dy, x + dx
            if 0 <= r < rows and 0 <= c < cols and {can_enter} and far[y, x] + 1 < far.get((r, c), inf):
                far[r, c] = far[y, x] + 1
                todo.append((r, c))
    return {answer}
"""


def spread_from(sources, can_enter, neighbors):
    steps, todo = dict.fromkeys(sources, 0), list(sources)
    for cell in todo:
        for near in neighbors(*cell):
            if near not in steps and can_enter(*near):
                steps[near] = steps[cell] + 1
                todo.append(near)
    return steps


def find(grid, value):
    return [(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == value]


def escapes(grid, row, col, *, neighbors):
    reached = spread_from([(row, col)], lambda r, c: grid[r][c] == ".", neighbors)
    return any(r in (0, len(grid) - 1) or c in (0, len(grid[0]) - 1) for r, c in reached)


def percolates(grid, *, neighbors):
    reached = spread_from(find(grid[:1], 1), lambda r, c: grid[r][c], neighbors)
    return any(r == len(grid) - 1 for r, _ in reached)


def entry_to_exit(grid, *, neighbors):
    steps, todo = dict.fromkeys(find(grid, "S"), 0), find(grid, "S")
    for row, col in todo:
        if grid[row][col] == "E":
            return steps[row, col]
        for r, c in neighbors(row, col):
            if grid[r][c] != "#" and (r, c) not in steps:
                steps[r, c] = steps[row, col] + 1
                todo.append((r, c))
    return -1


def has_an_exit(grid):
    """A depth-first search, with directions of its own."""

    def visit(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == "#" or (r, c) in seen:
            return False
        seen.add((r, c))
        return grid[r][c] == "E" or any(visit(r + down, c + right) for down, right in STEPS)

    seen = set()
    return visit(*find(grid, "S")[0])


def has_both_ends(grid):
    return len(find(grid, "S")) == len(find(grid, "E")) == 1


@cache
def problem(name):
    maze = ["S.#.", ".#..", "...E"]
    return {
        "escape": lambda: Problem(escapes, ["###", "#..", "###"], where=lambda grid, row, col: grid[row][col] == "."),
        "percolation": lambda: Problem(percolates, [[1, 0], [1, 1]]),
        "from S": lambda: Problem(entry_to_exit, maze, where=has_both_ends),
        "from E": lambda: problem("from S"),
        "depth-first reference": lambda: Problem(has_an_exit, maze, where=has_both_ends),
        "from the goal": lambda: interview_problem("maze"),
        "many sources": lambda: interview_problem("spread"),
    }[name]()


def holding(value):
    return f"(r, c) for r, c in cells if grid[r][c] == {value!r}"


FLOOR = "grid[r][c] != '#'"
STUDENTS = {
    "escape": (", row, col", "[(row, col)]", FLOOR, "any(r in (0, rows - 1) or c in (0, cols - 1) for r, c in far)"),
    "percolation": ("", f"{holding(1)} and r == 0", "grid[r][c]", "any(r == rows - 1 for r, c in far)"),
    "from S": ("", holding("S"), FLOOR, f"far.get(next({holding('E')}), -1)"),
    "from E": ("", holding("E"), FLOOR, f"far.get(next({holding('S')}), -1)"),
    "depth-first reference": ("", holding("S"), FLOOR, f"next({holding('E')}) in far"),
    "from the goal": (", start, goal", "[goal]", FLOOR, "far.get(start, -1)"),
    "many sources": (
        "",
        holding(2),
        "grid[r][c]",
        f"max(far.values(), default=0) if far.keys() >= {{{holding(1)}}} else -1",
    ),
}


def student(name):
    return SEARCH.format(**dict(zip(("parameters", "sources", "can_enter", "answer"), STUDENTS[name], strict=True)))


@pytest.mark.parametrize("name", STUDENTS)
def test_the_default_grids_show_each_forgotten_direction(name):
    for lost in STEPS:
        others = [step for step in STEPS if step != lost]
        assert not check_fill(student(name).replace(str(STEPS), str(others)), problem(name)), lost


def test_a_yes_or_no_is_enough_to_name_the_forgotten_direction():
    assert check_fill(student("escape").replace(", (0, -1)]", "]"), problem("escape")).cause == "never goes left"


@pytest.mark.parametrize("name", ["minesweeper", "minesweeper-grid", "paint", "islands"])
def test_a_built_in_problem_needs_each_of_its_directions(name):
    built_in = PROBLEMS[name]
    small, _ = built_in.cases(1)
    for lost in built_in.directions:
        others = [step for step in built_in.directions if step != lost]
        assert any(built_in.expected(case, others) != built_in.expected(case) for case in small), lost


@pytest.mark.parametrize("name", STUDENTS)
def test_breadth_first_is_measured_from_where_the_search_began(name):
    assert check_fill(student(name), problem(name), require="breadth-first")
    with_a_stack = check_fill(student(name).replace("popleft", "pop"), problem(name), require="breadth-first")
    assert with_a_stack.kind == "wrong-technique"
    assert "which is nearer" in with_a_stack.message


def test_a_search_may_stop_at_the_exit_and_a_recursion_is_not_breadth_first():
    assert check_fill(entry_to_exit, problem("from S"), require="breadth-first")
    assert check_fill(has_an_exit, problem("depth-first reference"), require="breadth-first").kind == "wrong-technique"


def test_a_bidirectional_search_is_breadth_first():
    def from_both_ends(grid):
        near, far = set(find(grid, "S")), set(find(grid, "E"))
        seen, steps = near | far, 0
        while near:
            steps, wave = steps + 1, set()
            for r, c in [(row + down, col + right) for row, col in near for down, right in STEPS]:
                if (r, c) in far:
                    return steps
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "." and (r, c) not in seen:
                    seen.add((r, c))
                    wave.add((r, c))
            near, far = far, wave
        return -1

    assert check_fill(from_both_ends, problem("from S"), require="breadth-first")


ON_A_GRAPH = """def search(graph, source, target):
    todo, seen = deque([(source, 0)]), {source}
    while todo:
        node, steps = todo.popleft()
        if node == target:
            return steps
        for other in graph[node]:
            if other not in seen:
                seen.add(other)
                todo.append((other, steps + 1))
    return -1
"""


def as_a_graph(name_of):
    def call(search, grid, start, goal):
        cells = product(range(len(grid)), range(len(grid[0])))
        graph = {name_of(*cell): [name_of(*near) for near in open_sides(grid, *cell)] for cell in cells}
        return search(graph, name_of(*start), name_of(*goal))

    return {"problem": interview_problem("maze"), "call": call, "entry": "search"}


@pytest.mark.parametrize("name_of", [lambda r, c: r * 10_000 + c, lambda r, c: (r + 1, c + 1), lambda r, c: (c, 9 - r)])
def test_breadth_first_is_told_however_the_cells_are_named(name_of):
    assert check_fill(ON_A_GRAPH, require="breadth-first", **as_a_graph(name_of))


def test_a_search_of_a_graph_that_takes_a_later_wave_first_is_not_breadth_first():
    depth_first = """def search(graph, source, target):
    todo, best = [source], {source: 0}
    while todo:
        node = todo.pop()
        for other in graph[node]:
            if best[node] + 1 < best.get(other, 10**9):
                best[other] = best[node] + 1
                todo.append(other)
    return best.get(target, -1)
"""
    report = check_fill(depth_first, require="breadth-first", **as_a_graph(lambda r, c: r * 10_000 + c))
    assert (report.score, "reached in 1 step still waits" in report.message) == (0.5, True)


@pytest.mark.repair_search
@pytest.mark.parametrize("slip", [("(source, 0)", "(source, 1)"), ("popleft", "pop")])
def test_a_slip_in_a_search_that_is_given_its_neighbours_is_one_slip(slip):
    assert check_fill(ON_A_GRAPH.replace(*slip), **as_a_graph(lambda r, c: (r, c))).score == 0.6


def test_breadth_first_is_refused_for_a_problem_with_no_search():
    def shore(grid, *, neighbors):
        return sum(not grid[r][c] for cell in find(grid, 1) for r, c in neighbors(*cell))

    def knight(grid, start):
        def leaps(row, col):
            return [(r, c) for r, c in find(grid, 1) if abs((r - row) * (c - col)) == 2]

        return len(spread_from([start], lambda r, c: True, leaps))

    for solve in shore, knight:
        with pytest.raises(MinesweeperError, match="no telling where a search begins"):
            check_fill("", Problem(solve, [[1, 0], [1, 1]]), require="breadth-first")
