"""Pointing at the line."""

import subprocess
import sys
import tracemalloc

import pytest

from minesweeper_widget import check_fill
from minesweeper_widget.floodfill.program import guard, resources
from tests.floodfill.samples import PROGRAMS, define, text
from tests.floodfill.samples.minesweeper import CLASS, QUEUE, RANGES, opens_on_the_way_back, returns_from_its_loop

pytestmark = pytest.mark.repair_search
SLIP = "== 0", "!= 0"
SLIPS = {
    "queue with a set": ("todo.append(near)", "todo.append(cell)"),
    "recursion over ranges": ("continue", "break"),
    "stack with a table": ("nr < board.rows", "nr <= board.rows"),
    "class": ("and (y, x) not in self.__done", "and (y, x) in self.__done"),
    "closure and generator": ("r + 2", "r + 1"),
    "list with an index": ("i = 0", "i = 1"),
    "heap and a mask": ("if not mask[a, b]", "if not mask[b, a]"),
    "rings of sets": ("while ring", "if ring"),
    "Queue of dataclasses": ("while not waiting.empty()", "while waiting.empty()"),
    "decorated, with a cache": ("index + 2, size", "index + 2, size - 1"),
    "interview method": ("r < 0 or r", "r < 0 and r"),
    "queue on a copy": ("(r, c + 1)", "(r, c - 1)"),
    "sinks by recursion": ("count += 1", "count = 1"),
    "queue with visited cells": ("y + dy, x + dx", "y + dy, x + dy"),
}


@pytest.mark.parametrize(("problem", "name"), PROGRAMS)
def test_the_line_is_found_in_every_style_and_the_fix_is_not_given(problem, name):
    right, wrong = SLIPS[name]
    report = check_fill(define(PROGRAMS[problem, name], (right, wrong)), problem)
    assert wrong in report.line
    assert report.message.endswith(f"The line is: {report.line}")
    assert f"`{right}`" not in report.message


def test_with_no_source_or_a_changed_one_there_is_no_line():
    assert check_fill(define(QUEUE, SLIP, with_source=False)).line is None
    stale = define(QUEUE, SLIP)
    stale.__code__ = stale.__code__.replace(co_filename=define(QUEUE, SLIP, ("seen", "met")).__code__.co_filename)
    assert check_fill(stale).line is None


DOUBLES_IF_EDITED = """
def fill(board, start):
    todo, none = [start], []
    for _ in range(24):
        todo += none
"""


def test_an_edit_that_doubles_a_list_is_stopped(monkeypatch):
    """With `todo` for `none`, the list would grow to 130 MB."""
    # Memory is read exactly and on every line, so that the machine's speed cannot change how far the list gets.
    monkeypatch.setattr(guard, "FIRST_POLL", 0)
    monkeypatch.setattr(guard, "POLL_INTERVAL", 0)
    monkeypatch.setattr(resources, "HAS_MEMORY_FILE", False)
    tracemalloc.start()
    try:
        assert check_fill(define(DOUBLES_IF_EDITED)).line is None
        assert tracemalloc.get_traced_memory()[1] < 70_000_000
    finally:
        tracemalloc.stop()


@pytest.fixture
def stepper_of(monkeypatch):
    """Gives the stepper that a notebook shows under a report."""
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda value, **_: shown.append(value))
    return lambda report: report._ipython_display_() or shown[-1]


def test_the_stepper_opens_at_the_first_wrong_cell(stepper_of):
    stepper = stepper_of(check_fill(define(QUEUE, ("== 0", "<= 1"))))
    assert "which is a mine" in list(stepper)[stepper.step].sentence


def test_the_stepper_opens_where_the_run_parts_from_that_of_the_repaired_fill(stepper_of):
    report = check_fill(define(QUEUE, ("todo.append(near)", "todo.append(cell)")))
    stepper = stepper_of(report)
    assert list(stepper)[stepper.step].line.strip() == report.line == "todo.append(cell)"


def test_the_stepper_opens_where_an_endless_run_repeats_itself_and_else_at_the_end(stepper_of):
    assert 0 < stepper_of(check_fill(opens_on_the_way_back)).step < 20
    stepper = stepper_of(check_fill(returns_from_its_loop))
    assert stepper.step == stepper.steps


def test_the_line_is_found_in_a_cell_that_ipython_ran():
    cell = "%config InteractiveShell.colors\n" + text(CLASS, ("y >= 0", "y > 0"))
    script = (
        "import sys; from IPython import InteractiveShell; from minesweeper_widget import check_fill\n"
        "shell = InteractiveShell.instance(); shell.run_cell(sys.argv[1])\n"
        "print(check_fill(shell.user_ns['fill']).line)"
    )
    done = subprocess.run([sys.executable, "-c", script, cell], capture_output=True, text=True, check=True)
    assert "return y > 0 and" in done.stdout


def test_a_limit_is_blamed_and_not_the_count_that_reaches_it():
    counts = ("row, col):", "row, col, depth=0):"), ("board, r, c", "board, r, c, depth + 1")
    fill = define(RANGES, *counts, ("> 0", "> 0 or depth > 30"))
    assert "depth > 30" in check_fill(fill).line
