import re
import textwrap
from collections import deque
from pathlib import Path
from queue import Queue

import pytest

from minesweeper_widget import FloodFill, MinesweeperError, check_fill
from tests.floodfill.samples import define, notebook
from tests.floodfill.samples.islands import TALLY, TALLY_FUNCTIONS, TALLY_MOVES

TEXT, FUNCTION, MOVES = TALLY, TALLY_FUNCTIONS, TALLY_MOVES
SLIP = "total += 1", "total += 2"
IMPORTS = "from collections import deque\nfrom itertools import product\nfrom typing import List\n"


class Solution:
    def __init__(self):
        self.total, self.met, self.line = 0, set(), Queue()

    def count(self, sea):
        self.land = {(a, b) for a, strip in enumerate(sea) for b, spot in enumerate(strip) if spot == 1}
        for spot in sorted(self.land):
            if spot not in self.met:
                self.total += 1
                self.walk(spot)
        return self.total

    def walk(self, spot):
        line = deque([spot])
        while line:
            a, b = spot = line.pop()
            if spot in self.land and spot not in self.met:
                self.met.add(spot)
                line.extend([(a, b + 1), (a + 1, b), (a, b - 1), (a - 1, b)])


def file(folder, text, encoding="utf-8"):
    (folder / "work.py").write_bytes(text.encode(encoding))
    return folder / "work.py"


def defined(text, name="tally"):
    exec(text, names := {})
    return names[name]


def check(submission, **options):
    return check_fill(submission, "islands", **options)


@pytest.mark.parametrize(
    "make",
    [
        lambda _: Solution,
        lambda _: Solution(),
        lambda _: Solution().count,
        lambda _: TEXT,
        lambda _: textwrap.indent(TEXT, "    "),
        lambda folder: file(folder, TEXT.replace("\n", "\r\n"), "utf-8-sig"),
        lambda _: TEXT.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda folder: file(folder, TEXT, "utf-16"),
        lambda folder: file(folder, f"# Zoë\n{TEXT}", "cp1252"),
        lambda folder: notebook(folder, "%pip install x\n!ls", f"%%time\n{FUNCTION}", "what is this (", MOVES),
    ],
)
def test_every_kind_of_submission_is_checked_and_stepped_through(make, tmp_path):
    submission = make(tmp_path)
    assert check(submission).passed
    steps = list(FloodFill([[1, 0, 1]], algorithm=submission, problem="islands"))
    assert any("total += 1" in step.line for step in steps)
    assert "2" in steps[-1].sentence


def test_an_object_is_left_as_it_was_given():
    solution = Solution()
    solution.total = 5
    assert not check(solution).passed
    assert (solution.total, solution.met) == (5, set())


def test_state_in_a_class_or_a_global_is_still_kept():
    class Forgetful(Solution):
        met = set()  # noqa: RUF012

        def __init__(self):
            self.total = 0

    assert check(Forgetful).kind == "keeps-state"
    assert check("total = 0\n" + TEXT.replace("    total = 0", "    global total")).kind == "keeps-state"


@pytest.mark.parametrize(
    "text",
    [
        TEXT + "print(tally([[1]]))\nassert tally([[1]]) == 7\nsize = int(input())\nwhile True: pass",
        TEXT + "%timeit tally([[1]])\nimport no_such_module\nopen('no such file')\nexit()",
        TEXT + "def show(sea):\n    for strip in sea: print(strip)\ndef main():\n    print(tally([[1]]))\nmain()",
        TEXT + "def demo(sea):\n    print(tally(sea))\ndef test_it(sea, due):\n    assert tally(sea) == due",
        TEXT + "def parse(text):\n    return [list(strip) for strip in text.split()]\nother_name = tally",
        FUNCTION + "MOVES = []\nfor step in 1, -1:\n    MOVES.append((0, step))\n    MOVES.append((step, 0))",
        FUNCTION + f"def moves():\n    {MOVES}    return MOVES\nif __name__ == '__main__':\n    MOVES = moves()",
        "def tally(sea): return 0\n" + TEXT,
        TEXT + "def solve(times):\n    for _ in range(times): print(tally(eval(input())))",
        "class Timed:\n    def __init__(self, f): self.f = f\n    def __call__(self, *a): return self.f(*a)\n@Timed\n"
        + TEXT,
        TEXT + "class Sea:\n    def __init__(s, rows, cols, g): s.g = g[:rows]\n    def count(s): return tally(s.g)",
        TEXT + "class Base:\n    def count(self, sea): return tally(sea)\nclass Solution(Base): pass",
        TEXT.replace("tally(sea", "tally(self, sea"),
        TEXT + "class Sea:\n    def __init__(self, sea): self.sea = sea\n    def count(self): return tally(self.sea)",
        TEXT + "class Sea:\n    def __init__(self, sea): pass\n    def count(self, sea): return tally(sea)",
        TEXT.replace("    total = 0", "    global total\n    total = 0") + "total = int(input())",
        "@dataclass\nclass Spot:\n    row: Whole\n".replace("@", "from dataclasses import dataclass\n@") + TEXT,
    ],
)
def test_what_else_a_file_holds_costs_nothing(text, capfd):
    report = check(text)
    assert report.passed, report.message
    assert capfd.readouterr() == ("", "")


@pytest.mark.repair_search
@pytest.mark.parametrize(
    ("text", "kind", "line_number", "words"),
    [
        (TEXT.replace(*SLIP), "miscounts", 5, "total += 2"),
        (TEXT.replace("while line:", "while line"), "syntax-error", 11, "expected ':'"),
        (TEXT.replace("    return total", "return total"), "syntax-error", 7, "outside function"),
        (FUNCTION + "MOVES = eval(input())", "raises", 16, "input()"),
        (FUNCTION + "from lab_three import MOVES", "raises", 16, "lab_three"),
        ("class Solution:\n    def count(sea): return 0", "no-entry", None, "`count(sea)` needs `self`"),
        ("", "no-entry", None, "islands(grid)"),
        ("def paint(grid, row, col, color): grid[row][col] = color", "no-entry", None, 'problem="paint"'),
        (
            TEXT + TEXT.replace("tally", "again"),
            "several-entries",
            None,
            "`tally`, `again`. Say which one, as in entry=",
        ),
    ],
)
def test_what_is_wrong_with_a_text_is_reported_with_its_line(text, kind, line_number, words):
    report = check(text)
    assert (report.passed, report.kind, report.line_number) == (False, kind, line_number)
    assert words in report.message


def test_a_broken_cell_counts_if_the_fill_needs_it(tmp_path):
    report = check(notebook(tmp_path, TEXT, "def sink(sea, a, b)\n    pass"))
    assert (report.kind, report.line) == ("syntax-error", "def sink(sea, a, b)")


def test_a_broken_draft_that_was_written_again_costs_nothing(tmp_path):
    draft, again = (f"class Solution:\n    def count(self, sea){colon} return tally(sea)" for colon in ("", ":"))
    assert check(notebook(tmp_path, TEXT, draft, again)).passed


@pytest.mark.parametrize("order", [1, -1])
def test_each_exercise_of_a_notebook_may_have_its_own_class_solution(tmp_path, order):
    islands = "class Solution:\n    def count(self, sea): return tally(sea)"
    other = "class Solution:\n    def profit(self, prices): return max(prices) - min(prices)"
    assert check(notebook(tmp_path, TEXT, *[islands, other][::order])).passed


@pytest.mark.repair_search
@pytest.mark.parametrize("cells", [("== 1", "== 1", "= 0", '= "2"'), ("== 1", 'in "1#"', "= 0", '= "~"')])
def test_wrong_code_gets_the_cells_that_it_can_read(cells):
    text = TEXT.replace(*SLIP).replace(*cells[:2]).replace(f"sea[a][b] {cells[2]}", f"sea[a][b] {cells[3]}")
    assert check(text).message == check(TEXT.replace(*SLIP)).message


def test_entry_picks_the_function():
    text = TEXT + TEXT.replace("tally", "again").replace(*SLIP)
    assert [check(text, entry=name).kind for name in ("tally", "again", "other")] == [None, "miscounts", "no-entry"]
    assert repr(FloodFill(algorithm=text, problem="islands", entry="again")) == "<FloodFill again>"
    with pytest.raises(MinesweeperError, match="entry="):
        FloodFill(algorithm=text, problem="islands")


@pytest.mark.parametrize("submission", [TEXT, Solution, defined(IMPORTS + TEXT)])
@pytest.mark.parametrize("problem", ["minesweeper", "paint"])
def test_code_for_another_problem_is_told_which(submission, problem):
    assert 'problem="islands"' in check_fill(submission, problem).message


UPDATE_BOARD = """
class Solution:
    def updateBoard(self, board, click):
        self.rows, self.cols = len(board), len(board[0])
        self.reveal(board, *click)

    def reveal(self, board, row, col):
        if board[row][col] == "E":
            board[row][col] = "B"
        elif board[row][col] == "M":
            board[row][col] = "X"
"""
ON_A_BOARD = "def update(board, start):\n    if board.count(start) == 0:\n        board.reveal(start)"
PAINT = "def floodFill(image, sr, sc, newColor):\n    image[sr][sc] == newColor"


@pytest.mark.parametrize(
    ("text", "meant_for"),
    [
        (UPDATE_BOARD, "minesweeper-grid"),
        (UPDATE_BOARD.replace("*click", "click"), "minesweeper-grid"),
        (UPDATE_BOARD.replace("len(board),", "len(bord),"), "minesweeper-grid"),
        (ON_A_BOARD, "minesweeper"),
        (ON_A_BOARD.replace("count(start)", "count(strat)"), "minesweeper"),
        (PAINT, "paint"),
        (TEXT.replace(*SLIP), "islands"),
    ],
)
def test_code_with_a_mistake_is_told_its_problem_too_but_never_under_that_problem(text, meant_for):
    for problem in "minesweeper", "minesweeper-grid", "paint", "islands":
        told = re.findall(r'give problem="(.*?)"', check_fill(text, problem).message)
        assert told == ([] if problem == meant_for else [meant_for]), problem


@pytest.mark.parametrize(
    "text",
    [
        "def my_fill(board, start):\n    if board[start[0]][start[1]] == 0:\n        board.reveal(start)",
        "def flood_fill(board, row, col, seen):\n    seen.add((row, col))",
        f"{ON_A_BOARD.replace('reveal(start)', 'reveal()')}\ndef attempt(game):\n    update(Board(game), (0, 0))",
    ],
)
def test_a_misuse_of_the_board_is_not_put_down_to_another_problem(text):
    assert "another problem" not in check_fill(text).message


@pytest.mark.parametrize("value", ["tally", "work.py", 3, None])
def test_what_is_no_submission_is_refused(value):
    with pytest.raises(TypeError, match="function itself"):
        check(value)


def test_a_missing_file_is_the_callers_error():
    with pytest.raises(FileNotFoundError):
        check(Path("no such file.py"))


@pytest.mark.repair_search
@pytest.mark.parametrize("with_source", [True, False])
def test_a_missing_import_is_named(with_source):
    text = IMPORTS.replace("import deque", "import Counter") + TEXT
    report = check(define(f"{text}fill = tally", with_source=with_source))
    assert (report.kind, report.score) == ("raises", 0.6)
    assert "`from collections import deque`" in report.message


@pytest.mark.repair_search
def test_a_name_from_python_2_is_told_with_the_one_to_use():
    report = check(TEXT.replace("range(", "xrange("))
    assert (report.kind, report.score, report.line_number) == ("raises", 0.6, 3)
    assert "Only Python 2 has `xrange`. In Python 3 it is `range`." in report.message


def test_a_variable_that_was_never_set_is_no_missing_import():
    assert "import" not in check(defined(IMPORTS + TEXT.replace("return total", "return count + 0"))).message


def test_a_plain_decorator_hides_no_parameters():
    def logged(function):
        return lambda *arguments, **keywords: function(*arguments, **keywords)

    @logged
    def fill(board, row, col):
        if not board.is_revealed(row, col):
            board.reveal(row, col)
            for cell in [] if board.count(row, col) else board.neighbors(row, col):
                fill(board, *cell)

    assert check_fill(fill).passed


def test_a_recursion_limit_at_the_top_of_a_text_holds():
    text = TEXT + "def sink(sea, a, b):\n    if a in range(len(sea)) and b in range(len(sea[0])) and sea[a][b] == 1:\n"
    text += "        sea[a][b] = 0\n        for da, db in MOVES: sink(sea, a + da, b + db)\n"
    assert "RecursionError" in str(check(text).remarks)
    assert "RecursionError" not in str(check(f"import sys\nsys.setrecursionlimit(10**6)\n{text}").remarks)


@pytest.mark.repair_search
@pytest.mark.parametrize("first_line", ["%%time", "from __future__ import annotations"])
def test_the_line_is_found_in_any_cell(shell, first_line):
    text = TEXT.replace(*SLIP).replace("    total = 0", "    def unused(size: Whole): pass\n    total = 0")
    shell.run_cell(f"{first_line}\n{IMPORTS}Whole = int\n{text}", store_history=True).raise_error()
    shell.run_cell("%%time\ndef other(): pass", store_history=True)
    assert check(shell.user_ns["tally"]).line == "total += 2"
