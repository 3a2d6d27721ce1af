"""Problems that a teacher sets, with the public names alone."""

import random
import sys

import numpy as np
import pytest

from minesweeper_widget import FloodFill, MinesweeperError, Problem, check_fill
from tests.floodfill.samples import define
from tests.floodfill.samples.own_problems import distances, has_a_wall, shortest, starts_on_the_floor


def largest(grid, *, neighbors):
    best = 0
    for first in [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]:
        size, todo = 0, [first]
        for r, c in todo:
            if grid[r][c] == 1:
                grid[r][c], size = 0, size + 1
                todo += neighbors(r, c)
        best = max(best, size)
    return best


def paint8(grid, row, col, color, *, neighbors):
    old, todo = grid[row][col], [(row, col)]
    for r, c in todo:
        if grid[r][c] == old != color:
            grid[r][c] = color
            todo += neighbors(r, c)


PROBLEMS = {
    "largest": Problem(largest, np.array([[1, 1, 0], [0, 0, 1]])),
    "maze": Problem(shortest, ["..#.", ".#..", "...."], where=starts_on_the_floor),
    "paint8": Problem(paint8, [[0, 0, 1], [2, 1, 0]], corners=True),
    "distances": Problem(distances, [[1] + [0] * 12, [0] * 13], where=has_a_wall),
    "square": Problem(largest, ["110", "001", "101"], where=lambda grid: len(grid) == len(grid[0])),
}
MOVES = "MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n"
LARGEST = f"""{MOVES}
def fill(grid):
    rows, cols, seen, best = len(grid), len(grid[0]), set(), 0
    def size(r, c):
        if not (0 <= r < rows and 0 <= c < cols) or (r, c) in seen or grid[r][c] == 0:
            return 0
        seen.add((r, c))
        total = 1
        for dr, dc in MOVES:
            total += size(r + dr, c + dc)
        return total
    for r in range(rows):
        for c in range(cols):
            best = max(best, size(r, c))
    return best
"""
MAZE = f"""{MOVES}
def fill(maze, start, goal):
    todo, seen = [(start, 0)], {{start}}
    while todo:
        (r, c), far = todo.pop(0)
        if (r, c) == goal:
            return far
        for dr, dc in MOVES:
            a, b = r + dr, c + dc
            if 0 <= a < len(maze) and 0 <= b < len(maze[0]) and maze[a][b] == "." and (a, b) not in seen:
                seen.add((a, b))
                todo.append(((a, b), far + 1))
    return -1
"""
PAINT8 = """
def fill(image, r, c, new):
    old = image[r][c]
    if old == new:
        return image
    image[r][c] = new
    for a in range(max(r - 1, 0), min(r + 2, len(image))):
        for b in range(max(c - 1, 0), min(c + 2, len(image[0]))):
            if image[a][b] == old:
                fill(image, a, b, new)
    return image
"""
DISTANCES = f"""{MOVES}
def fill(grid):
    rows, cols = len(grid), len(grid[0])
    far = [[-1] * cols for _ in range(rows)]
    todo = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c]]
    for r, c in todo:
        far[r][c] = 0
    while todo:
        r, c = todo.pop(0)
        for dr, dc in MOVES:
            a, b = r + dr, c + dc
            if 0 <= a < rows and 0 <= b < cols and far[a][b] < 0:
                far[a][b] = far[r][c] + 1
                todo.append((a, b))
    return far
"""
ONE_SIDE = "len(grid), len(grid[0])", "len(grid), len(grid)"
RIGHT = {
    "largest": define(LARGEST),
    "maze": define(MAZE),
    "paint8": define(PAINT8),
    "distances": define(DISTANCES),
    "square": define(LARGEST, ONE_SIDE),
}
NO_LEFT, DIAGONALS = ("(0, -1), ", ""), ("(-1, 0)]", "(-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]")
# The problem, the fill, its kind, and something that the message says.
WRONG = [
    ("largest", define(LARGEST, NO_LEFT), "wrong-answer", "never goes left"),
    ("largest", define(LARGEST, DIAGONALS), "leaks-diagonally", "across a corner"),
    ("largest", define(LARGEST, ("seen.add((r, c))", "pass")), "never-remembers", "going round the same cells"),
    ("largest", define(LARGEST, ("r < rows", "r <= rows")), "off-the-edge", "row < len(grid)"),
    ("largest", define(LARGEST, ("0 <= c", "c")), "off-the-edge", "0 <= col"),
    ("largest", define(LARGEST, ONE_SIDE), "swaps-rows-and-columns", "works only on square grids"),
    ("largest", define(LARGEST, ("return best", "print(best)")), "no-answer", "`print` only shows"),
    (
        "largest",
        define(LARGEST, ("(r, c) in", "f'{r}{c}' in"), ("add((r, c))", "add(f'{r}{c}')")),
        "wrong-answer",
        "key",
    ),
    ("largest", lambda grid: 3, "wrong-answer", "returns the same answer for every grid"),
    ("maze", define(MAZE, ("pop(0)", "pop()")), "wrong-answer", "but the answer is"),
    ("maze", define(MAZE, NO_LEFT), "wrong-answer", "never goes left"),
    ("maze", define(MAZE, ("seen.add((a, b))", "pass")), "never-remembers", "while todo"),
    ("maze", define(MAZE, ("0 <= a", "a")), "off-the-edge", "0 <= row"),
    ("maze", define(MAZE, ("return -1", "pass")), "no-answer", "the answer is -1"),
    ("paint8", define(PAINT8, ("== old:", "== old and (a == r or b == c):")), "wrong-answer", "never goes up-left"),
    ("paint8", define(PAINT8, ("old == new", "False")), "never-remembers", "never finishes"),
    ("paint8", lambda grid, row, col, color: None, "no-answer", "changes nothing"),
    ("distances", define(DISTANCES, ("pop(0)", "pop()")), "wrong-answer", "but the answer there is"),
    ("distances", define(DISTANCES, ("b < cols", "b <= cols")), "off-the-edge", "col < len(grid[0])"),
    ("distances", define(DISTANCES, ("0 <= b", "-1 <= b")), "off-the-edge", "wraps round"),
    ("distances", define(DISTANCES, ("return far", "grid[:] = far")), "no-answer", "returned None"),
    ("square", define(LARGEST, ONE_SIDE, NO_LEFT), "wrong-answer", "never goes left"),
]


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_right_solution_passes_and_so_does_the_reference(name):
    problem = PROBLEMS[name]
    for fill in RIGHT[name], problem.solve:
        report = check_fill(fill, problem)
        assert (report.passed, report.score) == (True, 1), report.message


@pytest.mark.parametrize(("name", "fill", "kind", "says"), WRONG)
def test_a_wrong_solution_gets_true_advice_on_a_small_fair_grid(name, fill, kind, says):
    report = check_fill(fill, PROBLEMS[name])
    assert (report.kind, says in report.message, "island" in report.message) == (kind, True, False), report.message
    assert len(report.map.replace("\n", "")) <= (16 if says != "key" else 200)
    assert FloodFill(report.map, report.start, fill, PROBLEMS[name], report.color).steps  # An unfair grid is refused.


def across(grid, *, neighbors):
    corner = len(grid) - 1, len(grid[0]) - 1
    return -1 if grid[0][0] == "#" else shortest(grid, (0, 0), corner, neighbors=neighbors)


ACROSS = Problem(across, ["..#", "#..", ".#."], corners=True, where=lambda grid: len(grid) == len(grid[0]))
A_STAR = """
def fill(maze):
    last, heap, met = len(maze) - 1, [(0, (0, 0, 0))], set()
    if "#" in (maze[0][0], maze[-1][-1]):
        return -1
    while heap:
        _, (r, c, far) = heappop(heap)
        if r == c == last:
            return far
        if (r, c) not in met:
            met.add((r, c))
            for a, b in product((r - 1, r, r + 1), (c - 1, c, c + 1)):
                if (a, b) != (r, c) and 0 <= a <= last and 0 <= b <= last and maze[a][b] == ".":
                    heappush(heap, (far + 1 + last - min(a, b), (a, b, far + 1)))
    return -1
"""


@pytest.mark.parametrize("slip", [("return far", "return far * 2"), ("c, c + 1)", "c)")])
def test_a_search_from_corner_to_corner_gets_no_clue_that_its_answers_do_not_bear_out(slip):
    assert check_fill(A_STAR, ACROSS).passed
    assert check_fill(A_STAR.replace(*slip), ACROSS).cause.startswith("gives a wrong answer")


@pytest.mark.parametrize("maze", [["...", "##.", "##."], ["...#", "##.#", "..#.", "#..."]])
def test_a_large_priority_does_not_make_a_row_pass_for_the_number_of_a_cell(maze):
    takes = [step for step in FloodFill(maze, algorithm=A_STAR, problem=ACROSS) if "heappop" in step.line]
    assert len(takes) > 3
    assert [str(step.cell) for step in takes] == ["({r}, {c})".format(**step.variables) for step in takes]


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_stepper_shows_the_reference_by_default(name):
    stepper = FloodFill(problem=PROBLEMS[name])
    assert any("neighbors" in step.line for step in stepper)


@pytest.mark.parametrize("key", ["f'{a}{b}'", "a * 31 + b", "a + b * 100"])
def test_a_key_that_two_cells_share_fails_in_a_maze(key):
    fill = define(MAZE, ("(a, b) not in", f"{key} not in"), ("add((a, b))", f"add({key})"))
    assert "a key that two cells can share" in check_fill(fill, PROBLEMS["maze"]).message


def test_the_tried_grids_are_varied(outside):
    tried, right = outside.notes, RIGHT["largest"]
    check_fill(lambda grid: outside.notes.append([line[:] for line in grid]) or right(grid), PROBLEMS["largest"])
    sizes, shares = {(len(grid), len(grid[0])) for grid in tried}, [np.mean(grid) for grid in tried if len(grid) > 4]
    assert {(1, 1), (1, 40), (40, 1), (50, 50)} <= sizes
    assert (min(shares), max(shares), sum(0.3 < share < 0.7 for share in shares) > 10) == (0, 1, True)


@pytest.mark.parametrize(
    ("example", "values"),
    [
        ([[-1, 0], [12, 255]], {-1, 0, 12, 255}),
        ("-1 10\n10 10", {-1, 10}),
        (["# #", "   "], {"#", " "}),
        ("\n    ab\n    ba\n", {"a", "b"}),
        (["01", "10"], {0, 1}),
        (np.eye(2, dtype=bool), {False, True}),
    ],
)
def test_the_cells_hold_the_values_of_the_example(example, values, outside):
    problem = Problem(lambda grid: grid[-1][-1], example)
    report = check_fill(lambda grid: outside.notes.extend(grid) or grid[0][0], problem)
    assert set().union(*outside.notes) == values
    assert not check_fill(lambda grid: grid[0][0], problem, boards=[report.map])


def test_digits_in_rows_of_text_stay_text_for_a_reference_that_needs_that():
    problem = Problem(lambda grid: sum(line.count("1") for line in grid), ["01", "11"])
    assert check_fill(lambda grid: "".join(map("".join, grid)).count("1"), problem).passed
    assert not check_fill(lambda grid: 0, problem).passed


def test_a_label_that_must_be_there_once():
    def reach(grid, *, neighbors):
        todo = [(r, line.index("S")) for r, line in enumerate(grid) if "S" in line]
        for cell in todo:
            todo += [near for near in neighbors(cell) if near not in todo and grid[near[0]][near[1]] != "#"]
        return any(grid[r][c] == "E" for r, c in todo)

    def has_both(grid):
        return all("".join(map("".join, grid)).count(label) == 1 for label in "SE")

    report = check_fill(lambda grid: True, Problem(reach, ["S.#", "..#", "#.E"], where=has_both))
    assert sorted(report.map.replace("\n", "")) == ["#", "E", "S"]


def test_a_path_from_corner_to_corner_needs_every_direction():
    def across(grid, *, neighbors):
        return shortest(grid, (0, 0), (len(grid) - 1, len(grid) - 1), neighbors=neighbors)

    def never_up(grid):
        def near(row, col):
            cells = ((row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down >= 0 or right)
            return [cell for cell in cells if min(cell) >= 0 and max(cell) < len(grid)]

        return across(grid, neighbors=near)

    problem = Problem(across, ["..", "#."], corners=True, where=lambda grid: len(grid) == len(grid[0]))
    assert "never goes up." in check_fill(never_up, problem).message


def test_a_where_that_few_random_grids_meet_gets_changed_examples():
    def is_walled_in(grid, start, goal):
        is_open = all(grid[row][col] == "." for row, col in (start, goal))
        return is_open and len(grid) == 9 and {*grid[0], *grid[-1], *(line[0] for line in grid)} == {"#"}

    example = ["#" * 12, *(["#..#....#..#", "#.....#....#"] * 3), "#.##.##.##.#", "#" * 12]
    problem = Problem(shortest, example, where=is_walled_in)
    assert check_fill(RIGHT["maze"], problem).passed
    assert not check_fill(define(MAZE, NO_LEFT), problem).passed


def test_a_teachers_boards_take_a_goal():
    def fill(grid, start, goal):
        return 0 if goal == (0, 10) else RIGHT["maze"](grid, start, goal)

    assert check_fill(fill, PROBLEMS["maze"], boards=[(["." * 11], (0, 0), (0, 10))]).goal == (0, 10)
    with pytest.raises(MinesweeperError, match=r"boards\[0\]: the problem's `where` does not allow"):
        check_fill(fill, PROBLEMS["maze"], boards=[(["#."], (0, 0), (0, 1))])


@pytest.mark.parametrize(
    ("reference", "student", "is_right"),
    [
        (lambda n: [[n, 0], [], []], lambda n: ((n, 0), [], ()), True),
        (lambda n: {(n, 0), (n, 1)}, lambda n: [[n, 1], [n, 0]], True),
        (lambda n: {n}, lambda n: [n, n], False),
        (lambda n: [n, -1], lambda n: [-1, n], False),
        (lambda n: n * 0.3, lambda n: n * 0.1 + n * 0.2, True),
        (lambda n: n * 0.3, lambda n: n * 0.3001, False),
    ],
)
def test_an_answer_is_judged_by_what_it_holds(reference, student, is_right):
    problem = Problem(lambda grid: reference(sum(grid[0])), [[0, 1]])
    assert check_fill(lambda grid: student(sum(grid[0])), problem).passed == is_right


def test_a_grid_may_be_returned_as_rows_of_text():
    problem = Problem(lambda grid: [line[::-1] for line in grid], ["#.."])
    assert check_fill(lambda grid: ["".join(line[::-1]) for line in grid], problem).passed


@pytest.mark.parametrize("solve", [lambda grid: print(len(grid)), lambda grid: grid[0].count("1")])
def test_a_reference_that_needs_no_search_is_warned_of(solve):
    with pytest.warns(UserWarning, match="does the same on every grid"):
        Problem(solve, [[0, 1]])


def spins(grid):
    while grid:
        pass


def remembers(grid, *, neighbors):
    remembers.runs = getattr(remembers, "runs", 0) + 1
    return remembers.runs


@pytest.mark.parametrize(
    ("solve", "where", "cause"),
    [
        (lambda grid: grid[1][1], None, r"reference solution <lambda> fails on the 1x1 grid .* IndexError"),
        (lambda grid: sys.exit(), None, "reference solution <lambda> fails"),
        (spins, None, "reference solution spins fails .* still running"),
        (remembers, None, "reference solution remembers gives two answers"),
        (lambda grid: random.random(), None, "gives two answers"),
        (lambda grid, size: 0, None, "has the parameter 'size'"),
        (lambda grid, neighbors: 0, None, r"last `\*, neighbors`"),
        (lambda grid, row: 0, None, "one of row and col"),
        (largest, lambda grid: len(grid) == 37, "`where` lets almost nothing through"),
        (largest, lambda grid: grid[3], "`where` fails .* IndexError"),
        (largest, lambda grid: len(grid) != 2, "`where` does not allow the 2x2 grid"),
    ],
)
def test_a_fault_in_the_teachers_code_is_named(solve, where, cause):
    with pytest.raises(MinesweeperError, match=cause):
        Problem(solve, [[0, 1], [1, 1]], where=where)


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ([[1, "a"]], "all numbers or all single characters"),
        ([[0], []], "ragged"),
        (np.zeros((3000, 3000)), "3000x3000"),
    ],
)
def test_a_bad_example_is_refused(example, cause):
    with pytest.raises(MinesweeperError, match=cause):
        Problem(largest, example)
