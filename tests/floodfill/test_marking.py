"""What a teacher uses: the verdict on right programs, the score, and their own boards, seed and technique."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from minesweeper_widget import MinesweeperError, check_fill
from tests.floodfill.samples import PROGRAMS, define, text
from tests.floodfill.samples.islands import SINKS, VISITS
from tests.floodfill.samples.minesweeper import DECORATED, HEAP, QUEUE, RANGES, marks_when_taken_out
from tests.floodfill.samples.paint import COPY, METHOD


@pytest.mark.parametrize(("problem", "name"), PROGRAMS)
def test_a_right_program_passes(problem, name):
    report = check_fill(define(PROGRAMS[problem, name]), problem)
    assert (report.passed, report.score, report.line, report.map, report.color) == (True, 1, None, None, None)
    assert not any("wasteful" in remark for remark in report.remarks)


@pytest.mark.parametrize(
    ("problem", "fill"),
    [
        ("minesweeper", marks_when_taken_out),
        (
            "paint",
            define(
                COPY,
                ("seen.add((a, b))", "pass"),
                ("result[r][c] =", "seen.add((r, c)); result[r][c] ="),
            ),
        ),
    ],
)
def test_a_wasteful_fill_passes_with_a_remark(problem, fill):
    report = check_fill(fill, problem)
    (remark,) = report.remarks
    assert (report.passed, "Cells wait many times over: `todo`" in remark, remark in report.message) == (True,) * 3


def test_a_teachers_boards_are_tried_as_well():
    unlucky = define(QUEUE, ("while todo", "while todo and (board.rows, board.cols) != (13, 3)"), with_source=False)
    assert check_fill(unlucky).passed
    assert check_fill(unlucky, boards=[(["..."] * 13, (0, 0))]).map == "\n".join(["..."] * 13)
    unlucky = define(SINKS, ("not grid", "len(grid[0]) == 9"), with_source=False)
    for board in ([[1] * 9] * 2, (np.ones((2, 9)), None), ("111111111", (0, 0))):
        assert not check_fill(unlucky, "islands", boards=[board])
    unlucky = define(METHOD, ("old == color", "color in (old, 8)"), with_source=False)
    assert check_fill(unlucky, "paint", boards=[([[1, 1]], (0, 0), 8)]).color == 8


def test_a_seed_picks_other_boards_and_the_same_each_time(outside):
    def sizes(seed):
        outside.notes = []
        check_fill(lambda board, start: outside.notes.append((board.rows, board.cols, start)), seed=seed)
        return outside.notes

    assert sizes(5) == sizes(5) != sizes(6)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"problem": "maze"}, MinesweeperError, "problem must be one of"),
        ({"require": "quick"}, MinesweeperError, "require must be one of"),
        ({"seed": "7"}, TypeError, "seed must be a whole number"),
        ({"boards": ("..", (0, 0))}, TypeError, "a list of"),
        ({"boards": [".."]}, TypeError, r"boards\[0\] must be a pair"),
        ({"boards": [("..", (0, 0)), (".*", (0, 1))]}, MinesweeperError, r"boards\[1\]: the start must be a safe cell"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        check_fill(define(QUEUE), **arguments)


TOKEN_RECURSION = ("start):", "start, again=True):\n    if again: return fill(board, start, False)")
OPENS_AT_THE_END = (
    ("board.reveal(cell)", "pass"),
    ("append(near)", "append(near)\n    for cell in seen: board.reveal(cell)"),
)


@pytest.mark.parametrize(
    ("problem", "fill", "technique", "meets"),
    [
        ("minesweeper", define(RANGES), "recursive", True),
        ("minesweeper", define(QUEUE, TOKEN_RECURSION), "recursive", False),
        ("minesweeper", define(DECORATED), "iterative", True),
        ("minesweeper", define(HEAP), "breadth-first", True),
        ("minesweeper", define(QUEUE, *OPENS_AT_THE_END), "breadth-first", True),
        ("minesweeper", define(QUEUE, ("popleft", "pop")), "breadth-first", False),
        ("paint", define(METHOD), "iterative", False),
        ("paint", define(METHOD), "breadth-first", False),
        ("paint", define(COPY), "breadth-first", True),
        ("islands", define(VISITS), "breadth-first", True),
        ("islands", define(VISITS, ("popleft", "pop")), "breadth-first", False),
    ],
)
def test_require_judges_the_run(problem, fill, technique, meets):
    report = check_fill(fill, problem, require=technique)
    assert (report.passed, report.kind, report.score) == ((True, None, 1) if meets else (False, "wrong-technique", 0.5))
    assert meets or f"must be {technique}" in report.message


def test_the_pytest_recipe_gives_the_student_the_message(tmp_path):
    recipe = (Path(__file__).parents[2] / "docs/teaching.md").read_text().partition("## pytest")[2]
    (tmp_path / "test_recipe.py").write_text(re.findall(r"```py\n(.*?)```", recipe, re.DOTALL)[0])
    solution = "def my_fill(board, start): board.reveal(start)\n" + text(COPY, ("fill", "my_paint"))
    (tmp_path / "solution.py").write_text(solution)
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert "1 failed, 1 passed" in done.stdout
    assert "AssertionError: Failed (misses-cells). Your fill stops too soon: (0, 1) stays covered." in done.stdout
