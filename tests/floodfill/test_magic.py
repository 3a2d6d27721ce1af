"""`%%check_fill`: paste, check and watch in one cell."""

import sys
import textwrap
from collections import deque

import pytest
from IPython.core.error import UsageError

from minesweeper_widget import FloodFill, check_fill
from tests.floodfill.samples.islands import TALLY

PASTED = """\
class Solution:
    def numIslands(self, grid: List[List[str]]) -> int:
        count = 0
        for start in itertools.product(range(len(grid)), range(len(grid[0]))):
            count += grid[start[0]][start[1]] == "1"
            queue = deque([start])
            while queue:
                r, c = queue.popleft()
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "1":
                    grid[r][c] = "0"
                    queue += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
        return count
"""
WRONG = PASTED.replace("(r - 1, c), ", "")
USE = "Solution().numIslands([['1', '0', '1'], ['1', '1', '1']])"


@pytest.fixture
def paste(shell):
    shell.run_line_magic("load_ext", "minesweeper_widget")
    return lambda text, options="islands": shell.run_cell_magic("check_fill", options, text)


def test_it_checks_its_cell_with_the_options_of_its_line(paste):
    assert paste(TALLY).passed
    assert paste(TALLY, 'islands entry="tally" --require recursive').kind == "wrong-technique"
    with pytest.raises(UsageError, match="islands"):
        paste(TALLY, "isles")


@pytest.mark.parametrize(
    "text",
    [PASTED, textwrap.indent(PASTED, "  "), PASTED.replace("    ", "\xa0" * 4), PASTED.partition("\n")[2]],
    ids=["plain", "indented", "no-break spaces", "a method alone"],
)
def test_the_newest_definition_stays_in_the_notebook_whether_it_passed_or_not(paste, shell, text):
    assert not paste(WRONG).passed
    assert shell.ev(USE) == 2
    assert paste(text).passed
    assert shell.ev(USE) == 1
    steps = FloodFill(algorithm=shell.user_ns["Solution"], problem="islands")
    assert "r, c = queue.popleft()" in {step.line.strip() for step in steps}


@pytest.mark.repair_search
def test_a_later_check_of_the_definition_names_the_same_line(paste, shell):
    first = paste(WRONG)
    assert first.line_number == check_fill(shell.user_ns["Solution"], "islands").line_number == 12


def test_it_adds_only_the_names_that_the_cell_needs_and_replaces_none(paste, shell):
    shell.user_ns["List"] = list
    before = set(shell.user_ns)
    paste(PASTED)
    assert set(shell.user_ns) - before == {"Solution", "deque", "itertools"}
    assert (shell.user_ns["List"], shell.user_ns["deque"]) == (list, deque)


def test_its_imports_and_constants_stay_but_nothing_else_runs(paste, shell, capsys):
    driver = f"size = int(input())\nresult = {USE}\nprint(result)\nwhile True:\n    pass\n"
    assert paste(f"import json\n{PASTED}\nsea = [list('101')]\n{driver}").passed
    assert shell.ev("json.dumps(Solution().numIslands(sea))") == "2"
    assert not {"size", "result"} & set(shell.user_ns)
    assert capsys.readouterr().out == ""


def test_a_cell_that_cannot_be_read_defines_nothing(paste, shell):
    assert paste(PASTED.replace("while queue:", "while queue")).kind == "syntax-error"
    assert "Solution" not in shell.user_ns


def test_a_library_that_only_the_check_can_do_without_is_named(paste, shell, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "turtle", None)
    assert paste(f"import turtle\n{PASTED}").passed
    assert "Line 2 was checked, but the notebook could not run it: ModuleNotFoundError" in capsys.readouterr().out
    assert shell.ev(USE) == 1


def test_a_pass_shows_the_stepper_on_the_problems_example(paste, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda value, **_: shown.append(value))
    paste(PASTED)._ipython_display_()
    card, stepper = shown
    assert "Passed" in card["text/html"]
    assert (stepper.step, stepper.view()) == (0, FloodFill(problem="islands").view())
    assert "numIslands" in repr(stepper)
