"""The score orders work as a teacher would, in the built-in problems and in a teacher's own."""

import pytest

from minesweeper_widget import MinesweeperError, Problem, check_fill
from tests.floodfill.samples import define
from tests.floodfill.samples.islands import SINKS
from tests.floodfill.samples.minesweeper import QUEUE, marks_when_taken_out, opens_every_area
from tests.floodfill.samples.own_problems import starts_on_the_floor
from tests.floodfill.samples.paint import METHOD

SHORTEST = """
def fill(grid, start, goal):
    steps, todo = {start: 0}, [start]
    for r, c in todo:
        for row, col in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] != "#" and (row, col) not in steps:
                steps[row, col] = steps[r, c] + 1
                todo.append((row, col))
    return steps.get(goal, -1)
"""


def cells_of(grid):
    return [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]


def drain(grid, *, neighbors):
    """Turns each "O" from which no path of them leads to the edge into an "X"."""
    todo = [cell for cell in cells_of(grid) if len(neighbors(*cell)) < 4]
    drained = set(cells_of(grid))
    for row, col in todo:
        if (row, col) in drained and grid[row][col] == "O":
            drained.remove((row, col))
            todo += neighbors(row, col)
    for row, col in drained:
        grid[row][col] = "X"


def reachable(grid, start, *, neighbors):
    todo, seen = [start], set()
    for row, col in todo:
        if (row, col) not in seen and grid[row][col] == ".":
            seen.add((row, col))
            todo += neighbors(row, col)
    return seen


MAZE = Problem(define(SHORTEST), ["..#.", ".#..", "...."], where=starts_on_the_floor)
DRAIN = Problem(drain, ["XXXX", "XOOX", "XXXO"])
REACH = Problem(reachable, ["..#.", ".#..", "#..."], where=starts_on_the_floor)


def drains_all_but_the_edge(grid):
    for row in grid[1:-1]:
        row[1:-1] = ["X"] * len(row[1:-1])


def uncovers_everything(board, click):
    for r, c in cells_of(board):
        mines = sum(line[max(c - 1, 0) : c + 2].count("M") for line in board[max(r - 1, 0) : r + 2])
        board[r][c] = board[r][c] if board[r][c] == "M" else str(mines or "B")


def counts_top_left_corners(grid):
    return sum(grid[r][c] and not (r and grid[r - 1][c]) and not (c and grid[r][c - 1]) for r, c in cells_of(grid))


def counts_by_eulers_formula(grid):
    """Cells, less pairs of them, plus squares of four: the number of islands less the number of lakes."""
    land = {(r, c) for r, c in cells_of(grid) if grid[r][c]}
    pairs = sum(((r + 1, c) in land) + ((r, c + 1) in land) for r, c in land)
    return len(land) - pairs + sum({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= land for r, c in land)


def spins(grid):
    while True:
        grid = list(grid)


@pytest.mark.parametrize(
    ("problem", "fill"),
    [
        ("minesweeper", lambda board, start: None),
        ("minesweeper", lambda board, start: board.reveal(start)),
        ("minesweeper", lambda board, start: [board.reveal(cell) for cell in (start, *board.neighbors(start))]),
        ("minesweeper", opens_every_area),
        ("minesweeper-grid", lambda board, click: board),
        ("minesweeper-grid", uncovers_everything),
        ("paint", lambda grid, row, col, color: grid),
        ("paint", lambda grid, row, col, color: [[color] * len(line) for line in grid]),
        ("paint", lambda grid, r, c, color: [[color if old == grid[r][c] else old for old in line] for line in grid]),
        ("islands", lambda grid: 1),
        ("islands", lambda grid: 2),
        ("islands", lambda grid: sum(map(sum, grid))),
        ("islands", lambda grid: int(any(map(any, grid)))),
        ("islands", counts_top_left_corners),
        ("islands", counts_by_eulers_formula),
        ("islands", spins),
        (MAZE, lambda grid, start, goal: -1),
        (MAZE, lambda grid, start, goal: abs(start[0] - goal[0]) + abs(start[1] - goal[1])),
        (DRAIN, lambda grid: None),
        (DRAIN, lambda grid: [["X"] * len(row) for row in grid]),
        (DRAIN, drains_all_but_the_edge),
        (REACH, lambda grid, start: {start}),
        (REACH, lambda grid, start: {(row, col) for row, col in cells_of(grid) if grid[row][col] == "."}),
    ],
)
def test_a_program_with_no_search_earns_nothing(problem, fill):
    assert check_fill(fill, problem).score == 0


@pytest.mark.repair_search
@pytest.mark.parametrize(
    ("problem", "fill"),
    [
        ("paint", define(METHOD, ("r >= rows", "r > rows"))),
        ("paint", define(METHOD, ("image[r][c] = color", "image[r][c] == color"))),
        ("islands", define(SINKS, ("return count", "return cuont"))),
        ("islands", define(SINKS, ("        count = 0\n", ""))),
        ("minesweeper", define(QUEUE, ("todo.popleft()", "todo[0]"))),
        (MAZE, define(SHORTEST, ("{start: 0}", "{start: 1}"))),
    ],
)
def test_one_slip_earns_the_same_even_if_it_raises_or_never_ends(problem, fill):
    assert check_fill(fill, problem).score == 0.6


def test_the_runs_alone_can_show_a_single_mistake():
    sides_only = "if near not in seen", "if near not in seen and (near[0] == cell[0] or near[1] == cell[1])"
    assert check_fill(define(QUEUE, sides_only, with_source=False)).score == 0.6


@pytest.mark.repair_search
def test_each_further_slip_is_followed_up_to_three_and_the_report_says_which_band():
    slips = ("return count", "return cuont"), ("] = 0", "] == 0"), ("count = 0", "count = 1"), ("j >= len", "j > len")
    reports = [check_fill(define(SINKS, *slips[:number]), "islands") for number in range(1, 5)]
    assert [report.score for report in reports] == [0.6, 0.4, 0.4, 0.2]
    assert ["more to find" in report.message for report in reports] == [False, True, True, True]
    assert all(f"so it scores {report.score}." in report.message for report in reports)


def test_a_search_with_no_source_is_an_attempt():
    assert check_fill(define(QUEUE, ("== 0", "!= 0"), with_source=False)).score == 0.2


def test_a_fill_that_fails_only_on_large_boards_is_one_slip_from_right():
    assert check_fill(define(QUEUE, ("while todo", "while todo and len(seen) < 100"), with_source=False)).score == 0.6


def test_efficient_fails_a_wasteful_fill_and_require_takes_a_list():
    wasteful = check_fill(marks_when_taken_out, require=["iterative", "efficient"])
    assert (wasteful.kind, wasteful.score) == ("wrong-technique", 0.5)
    assert "must be efficient. It is wasteful" in wasteful.message
    assert check_fill(define(QUEUE), require=("iterative", "breadth-first", "efficient"))
    assert "must be recursive" in check_fill(define(QUEUE), require=["efficient", "recursive"]).message
    with pytest.raises(MinesweeperError, match="both"):
        check_fill(define(QUEUE), require=["recursive", "iterative"])


def test_breadth_first_is_judged_in_a_teachers_problem():
    depth_first = "def fill(grid, start):\n    todo, seen = [start], set()\n" + (
        "    while todo:\n"
        "        r, c = cell = todo.pop()\n"
        "        if r in range(len(grid)) and c in range(len(grid[0])) and grid[r][c] == '.' and cell not in seen:\n"
        "            seen.add(cell)\n"
        "            todo += (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)\n"
        "    return seen\n"
    )
    assert check_fill(depth_first, REACH, require="breadth-first").kind == "wrong-technique"
    assert check_fill(depth_first.replace("pop()", "pop(0)"), REACH, require="breadth-first")
    assert check_fill(SHORTEST, MAZE, require="breadth-first")


@pytest.mark.repair_search
def test_a_fill_that_is_right_on_every_square_board_is_one_slip_from_right():
    def fill(board, row, col):
        if {row, col} <= {*range(board.rows)} and not board.is_revealed(row, col):
            board.reveal(row, col)
            for step in range(0 if board.count(row, col) else 9):
                fill(board, row - 1 + step // 3, col - 1 + step % 3)

    assert check_fill(fill).score == 0.6


@pytest.mark.repair_search
def test_a_union_find_that_looks_only_down_and_right_is_an_attempt():
    never_asks_for_the_roots = """
    def fill(grid):
        boss = {(r, c): (r, c) for r, line in enumerate(grid) for c, land in enumerate(line) if land}
        def chief(cell):
            return cell if boss[cell] == cell else chief(boss[cell])
        for (r, c), (down, right) in product(boss, [(1, 0), (0, 1)]):
            if (r + down, c + right) in boss:
                boss[chief((r, c))] = chief((r + down, c + right))
        return len(set(boss.values()))
    """
    assert 0.2 <= check_fill(never_asks_for_the_roots, "islands").score < 1
