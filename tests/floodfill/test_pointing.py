"""Pointing at the line."""

import random
import subprocess
import sys

import pytest

from minesweeper_widget import check_fill
from minesweeper_widget.floodfill.checking.editing.twin import Twin
from tests.floodfill import examples
from tests.floodfill.programs import MINESWEEPER, PROGRAMS, define

QUEUE = MINESWEEPER["queue with a set"]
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


@pytest.mark.parametrize(("problem", "name"), [(problem, name) for problem in PROGRAMS for name in PROGRAMS[problem]])
def test_the_line_is_found_in_every_style_and_the_fix_is_not_given(problem, name):
    right, wrong = SLIPS[name]
    report = check_fill(define(PROGRAMS[problem][name], (right, wrong)), problem)
    assert wrong in report.line
    assert report.message.endswith(f"The line is: {report.line}")
    assert right not in report.message.partition("A small change")[2].removesuffix(report.line)


def test_with_no_source_or_a_changed_one_there_is_no_line():
    assert check_fill(define(QUEUE, SLIP, with_source=False)).line is None
    stale = define(QUEUE, SLIP)
    stale.__code__ = stale.__code__.replace(co_filename=define(QUEUE, SLIP, ("seen", "met")).__code__.co_filename)
    assert check_fill(stale).line is None


@pytest.mark.parametrize(
    "statement",
    [
        "open(PATH, 'a').close()",
        "PATH.touch()",
        "import os; os.utime(PATH)",
        "import numpy; numpy.save(PATH, [])",
        "note()",
        "Log().write()",
    ],
)
def test_a_fill_that_reaches_a_file_is_never_edited(statement):
    helpers = (
        "import pathlib\nPATH = pathlib.Path('log')\ndef note(): open('log')\nclass Log:\n def write(self): note()\n"
    )
    fill = define(helpers + QUEUE, SLIP, ("    seen = ", f"    if start is None: {statement}\n    seen = "))
    assert not Twin(fill).harmless
    assert check_fill(fill).line is None


def test_edited_code_leaves_the_students_data_and_random_numbers_alone():
    notes = "import random\nruns = []\n", ("    seen = ", "    runs.append(board.rows); random.random()\n    seen = ")
    fill, state = define(notes[0] + QUEUE, SLIP, notes[1]), random.getstate()
    assert check_fill(fill).line == "if board.count(cell) != 0:"
    assert {type(each) for each in fill.__globals__["runs"]} == {int}
    assert random.getstate() == state


def test_an_edit_that_doubles_a_list_is_stopped():
    source = MINESWEEPER["list with an index"]
    grows = "cells.extend(board.neighbours(here))", "around = board.neighbours(here)[2:]; cells.extend(around)"
    assert not check_fill(define(source, grows, ("if board.is_revealed(here)", "if False"))).passed


def stepper_of(report):
    return report._stepper(report._trial)


def test_the_stepper_opens_at_the_first_wrong_cell_with_the_line_marked():
    report = check_fill(define(QUEUE, ("== 0", "<= 1")))
    stepper = stepper_of(report)
    recording = stepper._lesson.recordings[0]
    assert recording.source[recording.suspect].strip() == report.line == "if board.count(cell) <= 1:"
    assert "which is a mine" in list(stepper)[stepper.step].sentence


def test_the_stepper_opens_where_an_endless_run_repeats_itself_and_else_at_the_end():
    assert 0 < stepper_of(check_fill(examples.opens_on_the_way_back)).step < 20
    stepper = stepper_of(check_fill(examples.returns_from_its_loop))
    assert stepper.step == stepper.steps


def test_the_line_is_found_in_a_cell_that_ipython_ran():
    cell = "%config InteractiveShell.colors\n" + MINESWEEPER["class"].replace("y >= 0", "y > 0")
    script = (
        "import sys; from IPython import InteractiveShell; from minesweeper_widget import check_fill\n"
        "shell = InteractiveShell.instance(); shell.run_cell(sys.argv[1])\n"
        "print(check_fill(shell.user_ns['fill']).line)"
    )
    done = subprocess.run([sys.executable, "-c", script, cell], capture_output=True, text=True, check=True)
    assert "return y > 0 and" in done.stdout


def test_a_limit_is_blamed_and_not_the_count_that_reaches_it():
    counts = ("row, col):", "row, col, depth=0):"), ("board, r, c", "board, r, c, depth + 1")
    fill = define(MINESWEEPER["recursion over ranges"], *counts, ("> 0", "> 0 or depth > 30"))
    assert "depth > 30" in check_fill(fill).line
