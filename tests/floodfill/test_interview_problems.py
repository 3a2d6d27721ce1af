"""Code as it is written for LeetCode: Minesweeper on a grid of letters, and islands on text."""

import pytest

from minesweeper_widget import FloodFill, Game, MinesweeperError, check_fill
from tests.floodfill.samples import define
from tests.floodfill.samples.islands import SINKS, VISITS

LETTERS = """
AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

def fill(board, click):
    rows, cols = len(board), len(board[0])
    if board[click[0]][click[1]] == "M":
        board[click[0]][click[1]] = "X"
        return board
    todo = [click]
    while todo:
        r, c = todo.pop()
        if board[r][c] != "E":
            continue
        near = [(r + a, c + b) for a, b in AROUND if 0 <= r + a < rows and 0 <= c + b < cols]
        mines = sum(board[a][b] == "M" for a, b in near)
        board[r][c] = str(mines) if mines else "B"
        if not mines:
            todo += near
    return board
"""
ONLY_SIDES = "[(a, b) for a, b in near if a == r or b == c]"
# The changes, the kind, and something that the message says.
SLIPS = [
    ([('= "X"', '= "M"')], "click-on-a-mine", 'becomes "X"'),
    ([("str(mines) if", "mines if")], "wrong-digit", "writes numbers"),
    ([("str(mines) if", "str(min(mines, 7)) if")], "wrong-digit", "shows '7', but it has 8 mines beside it"),
    ([('else "B"', 'else "0"')], "wrong-digit", "should show 'B'"),
    ([("(-1, 1), ", "")], "wrong-digit", "one step up-right"),
    ([("for a, b in near)", f"for a, b in {ONLY_SIDES})")], "four-neighbours", "eight neighbours"),
    ([("+= near", f"+= {ONLY_SIDES}")], "four-neighbours", "misses the diagonals"),
    ([("+= near", "+= [(a, b) for a, b in near if a >= r]")], "misses-cells", "never goes up"),
    ([("if not mines:", "if True:")], "runs-past-the-numbers", "no mine is beside it"),
    ([('!= "E"', 'not in "EM"'), ("if not mines:", "if True:")], "opens-a-mine", "the mine at"),
    ([("board[r][c] = str", 'board[r][c] = "E" if mines else str')], "stops-before-the-numbers", "numbers too"),
    ([('!= "E"', '== "M"')], "never-remembers", "going round the same cells"),
    ([("0 <= c + b", "-1 <= c + b"), ("+= near", "+= [n for n in near if n[1] >= 0]")], "off-the-edge", "wraps round"),
    ([("r + a < rows", "r + a <= rows")], "off-the-edge", "row < len(board)"),
    ([("len(board[0])", "len(board)")], "swaps-rows-and-columns", "works only on square boards"),
    (
        [("    todo = [", '    board = [[x if x == "M" else "E" for x in row] for row in board]\n    todo = [')],
        "partly-open",
        "stays as it is",
    ),
    ([("[click]", "[]")], "opens-nothing", "or return a new one"),
]


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [("return board", "return")],
        [("    rows, cols =", "    board = [row[:] for row in board]\n    rows, cols =")],
        [("board, click):", "board, row, col):\n    click = row, col")],
    ],
)
def test_a_right_solution_on_letters_passes(changes):
    report = check_fill(define(LETTERS, *changes), "minesweeper-grid")
    assert report.passed, report.message


@pytest.mark.parametrize(("changes", "kind", "says"), SLIPS)
def test_a_slip_on_letters_is_named(changes, kind, says):
    report = check_fill(define(LETTERS, *changes, with_source=False), "minesweeper-grid")
    assert (report.kind, says in report.message, "board." in report.message) == (kind, True, False), report.message
    assert FloodFill(report.map, report.start, problem="minesweeper-grid").view() == report.map.split()


@pytest.mark.parametrize("algorithm", ["queue", "stack", "recursive"])
def test_the_shipped_fills_open_what_the_game_opens(algorithm):
    game = Game(seed=3, start=(4, 4))
    stepper = FloodFill(game, (4, 4), algorithm, "minesweeper-grid")
    stepper.step = stepper.steps
    assert [row.translate(str.maketrans("EMB", "##.")) for row in stepper.view()] == game.view()


def test_a_board_of_letters_may_be_partly_open():
    board = [list("B1E1B"), list("B1M1B"), list("B111B")]
    stepper = FloodFill(board, (1, 2), problem="minesweeper-grid")
    stepper.step = stepper.steps
    assert stepper.view() == ["B1E1B", "B1X1B", "B111B"]
    with pytest.raises(MinesweeperError, match=r"\(0, 1\) is 'Q'"):
        FloodFill(["EQ"], problem="minesweeper-grid")


ON_TEXT = ("== 1", '== "1"'), ("!= 1", '!= "1"')


def test_islands_on_text_pass_with_a_remark_and_step_on_text():
    fill = define(SINKS, *ON_TEXT)
    report = check_fill(fill, "islands", boards=[[[1, 0, 1]]])
    assert (report.passed, '"1" and "0"' in report.remarks[0]) == (True, True)
    assert '"1"' not in check_fill(define(SINKS), "islands").message
    stepper = FloodFill([[1, 0, 1]], algorithm=[fill, "queue"], problem="islands")
    stepper.step = stepper.steps
    assert stepper.view() == ["A0B"]


@pytest.mark.repair_search
@pytest.mark.parametrize(
    "slip",
    [("self.sink(grid, i - 1, j)", "pass"), ("count = 0", "count = 1"), ("grid[i][j] = 0", "pass"), ("i < 0 or ", "")],
)
def test_wrong_code_on_text_gets_the_advice_that_it_would_on_numbers(slip):
    on_numbers, on_text = (check_fill(define(SINKS, slip, *cells), "islands") for cells in ((), ON_TEXT))
    assert not on_text.passed
    for name in "kind", "cause", "line_number", "score", "map":
        assert getattr(on_text, name) == getattr(on_numbers, name)


KEYED = """
def fill(grid):
    seen = set()
    def visit(r, c):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] and KEY not in seen:
            seen.add(KEY)
            for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                visit(a, b)
            return 1
        return 0
    return sum(visit(r, c) for r in range(len(grid)) for c in range(len(grid[0])))
"""


@pytest.mark.parametrize("key", ['f"{r}{c}"', "r * 10 + c", "r * 100 + c", "r + 100 * c"])
@pytest.mark.parametrize("seed", [None, 2])
def test_a_key_that_two_cells_share_fails_under_any_seed(key, seed):
    assert not check_fill(define(KEYED.replace("KEY", key), with_source=False), "islands", seed=seed).passed


def test_a_fill_must_finish_the_teachers_boards():
    recursive = define(KEYED.replace("KEY", "(r, c)"), with_source=False)
    assert check_fill(recursive, "islands").passed
    assert check_fill(recursive, "islands", boards=[[[1] * 40] * 40]).kind == "too-deep"
    marks_late = define(VISITS, ("visited.add((a, b))", "pass"), ("popleft()", "popleft(); visited.add((y, x))"))
    report = check_fill(marks_late, "islands", boards=[[[1] * 14] * 14])
    assert (report.kind, "14x14" in report.message, report.score < 1) == ("too-slow", True, True), report.message
