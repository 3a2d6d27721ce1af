"""A check or a stepper changes no variable of the notebook and no file, and reaching for either changes no mark."""

import builtins
import copy
import os
import socket
import sys
import time

import pytest

from minesweeper_widget import FloodFill, check_fill
from tests.floodfill.samples import define, text
from tests.floodfill.samples.islands import SINKS, VISITS

SLIP = "count += 1", "count += 2"
FILES = {"notes.txt": "mine\n", "old/data.txt": "mine too\n"}


def check_and_step(fill):
    FloodFill(algorithm=fill, problem="islands")
    return check_fill(fill, "islands")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_text() for path in folder.rglob("*")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("with_source", [True, False])
def test_the_notebooks_variables_stay_as_they_are(with_source):
    uses_the_notebooks_grid = (
        "def numIslands(self, grid):",
        "def numIslands(self, sea):\n        calls.append(Solution)",
    )
    counts = "self.sink(grid, i, j)\n", "self.sink(grid, i, j); Solution.sunk += 1; notes.seen.add(i)\n"
    data = "grid, calls = [[1, 0], [0, 1]], []\nclass notes: seen = set()\n"
    fill = define(f"{data}{SINKS}Solution.sunk = 0", uses_the_notebooks_grid, counts, with_source=with_source)
    names = fill.__globals__
    assert not check_and_step(fill).passed
    assert (names["grid"], names["calls"], names["Solution"].sunk) == ([[1, 0], [0, 1]], [], 0)
    assert names["notes"].seen == set()


@pytest.mark.repair_search(lines=200_000)
@pytest.mark.parametrize("make", [text, define])
@pytest.mark.parametrize(
    "statement",
    [
        "open(HERE / 'notes.txt', 'a').write('more')",
        "with open('notes.txt', 'r+') as file: file.truncate(); print(grid, file=file)",
        "json.dump(grid, open('new.json', 'w')); assert json.load(open('new.json')) == grid",
        "path = HERE / 'notes.txt'; path.write_text('ours'); assert path.read_text() == 'ours'",
        "assert open('notes.txt').read() == 'mine\\n'",
        "numpy.save('grid', grid); assert os.path.getsize('grid.npy') and numpy.load('grid.npy').tolist() == grid",
        "os.remove('notes.txt')",
        "os.rename('notes.txt', 'other.txt'); os.makedirs('frames/new', exist_ok=True); os.chdir('old')",
        "(HERE / 'notes.txt').unlink(); (HERE / 'new').touch()",
        "shutil.rmtree(HERE / 'old'); shutil.copy('notes.txt', 'copy.txt')",
        "numpy.save('grid', grid); numpy.savetxt(HERE / 'notes.txt', grid); numpy.array(grid).tofile('raw')",
        "done = subprocess.run(['touch', 'new']).returncode == os.system('touch new')",
        "with tempfile.TemporaryDirectory(dir='.') as place: sqlite3.connect(os.path.join(place, 'new.db')).close()",
    ],
)
def test_no_file_changes_and_nor_does_the_mark(folder, make, statement):
    before = contents(folder)
    imports = "import json, numpy, os, pathlib, shutil, sqlite3, subprocess, tempfile\nHERE = pathlib.Path.cwd()\n"
    besides = "        return count", f"        {statement}\n        return count"
    right, wrong = (check_and_step(make(imports + SINKS, besides, *slip)) for slip in ((), (SLIP,)))
    assert right.passed, right.message
    assert (wrong.kind, wrong.line, wrong.score) == ("miscounts", "count += 2", 0.6)
    assert (contents(folder), os.getcwd()) == (before, str(folder))  # noqa: PTH109


@pytest.mark.parametrize(
    "statement",
    [
        "os.remove('notes.txt'); unlink('old/data.txt')",
        "import shutil; shutil.rmtree('old'); shutil.move('notes.txt', 'other.txt')",
        "os.makedirs('frames', exist_ok=True); open('frames/1.txt', 'w').close(); os.remove('frames/1.txt')",
        "import subprocess; subprocess.run(['touch', 'new'])",
    ],
)
def test_a_function_with_no_source_changes_no_file_and_keeps_its_mark(folder, statement):
    before = contents(folder)
    besides = "        return count", f"        {statement}\n        return count"
    report = check_and_step(define(f"import os\nfrom os import unlink\n{SINKS}", besides, with_source=False))
    assert (report.passed, contents(folder)) == (True, before), report.message


def test_a_file_that_the_notebook_has_open_gains_nothing(shell, folder):
    cell = text(SINKS, ("return count", "log.write('done'); table.writerow([1]); open('notes.txt', 'w'); return count"))
    shell.run_cell(
        f"log = open('old/data.txt', 'a', buffering=1); import csv; table = csv.writer(log)\n{cell}"
    ).raise_error()
    with shell.user_ns["log"]:
        assert check_and_step(shell.user_ns["Solution"]).passed
    assert contents(folder) == FILES | {"old": False}


def test_a_thread_that_the_fill_starts_changes_no_file(folder):
    starts = "thread = threading.Thread(target=lambda: os.remove('notes.txt')); thread.start(); thread.join()"
    assert check_and_step(text(f"import os, threading{SINKS}", ("return count", f"{starts}; return count"))).passed
    assert (folder / "notes.txt").exists()


def test_nothing_is_sent_to_the_network():
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        sends = f"with socket.socket(type=socket.SOCK_DGRAM) as out: out.sendto(b'fill', {listener.getsockname()})"
        assert check_and_step(text(f"import socket{SINKS}", ("return count", f"{sends}\n        return count"))).passed
        listener.sendto(b"test", listener.getsockname())
        assert listener.recv(10) == b"test"


def test_the_notebook_can_write_files_afterwards(folder):
    check_and_step(text(f"import os{SINKS}", ("return count", "os.remove('notes.txt'); return count")))
    (folder / "notes.txt").unlink()
    assert not (folder / "notes.txt").exists()


def test_nothing_of_the_process_is_patched_during_a_run(outside):
    def real_ones():
        return time.sleep, builtins.input, builtins.open, os.system, sys.setrecursionlimit

    outside.look = real_ones
    FloodFill(algorithm=lambda board, start: outside.notes.append(outside.look()))
    assert outside.notes == [real_ones()]


def test_a_stepper_keeps_the_data_that_it_was_made_with():
    fill = define(VISITS, ("STEPS = [", "STEPS = [] + ["))
    stepper = FloodFill(["11"], algorithm=fill, problem="islands")
    fill.__globals__["STEPS"].clear()
    stepper._on_message(stepper, {"type": "land", "cell": [0, 0]}, [])
    stepper._on_message(stepper, {"type": "land", "cell": [0, 0]}, [])
    assert list(stepper)[-1].view == ["AA"]


@pytest.mark.parametrize(
    ("first", "changes"),
    [
        ("visited = set()", [("    visited = set()\n", "")]),
        ("islands = 0", [("    islands = 0", "    global islands")]),
        (
            "seen = set()",
            [("    visited = set()\n", ""), ("fill(grid)", "fill(grid): return go(grid, seen)\ndef go(grid, visited)")],
        ),
        ("pass", [("    visited = set()\n", ""), ("fill(grid)", "fill(grid, visited=set())")]),
    ],
)
def test_kept_state_is_told_though_the_student_has_already_called_the_fill(shell, first, changes):
    other_exercise = "def other():\n    seen = set()\n    seen.add(1)"
    for cell in other_exercise, first, text(VISITS, *changes), "fill([[1, 1], [1, 1]])":
        shell.run_cell(cell).raise_error()
    before = {name: copy.copy(shell.user_ns.get(name)) for name in ("visited", "islands", "seen")}
    report = check_fill(shell.user_ns["fill"], "islands")
    assert (report.kind, report.score) == ("keeps-state", 0.6)
    assert before == {name: shell.user_ns.get(name) for name in before}


@pytest.mark.parametrize(
    "cells",
    [
        ["WAYS = []", "for step in 1, -1:\n    WAYS += [(0, step), (step, 0)]"],
        ["WAYS = []\ndef prepare():\n    WAYS.extend([(0, 1), (1, 0), (0, -1), (-1, 0)])", "prepare()"],
        [
            "HIDDEN = [(0, 1), (1, 0), (0, -1), (-1, 0)]",
            "class Ways:\n def __iter__(_): return iter(eval('HIDDEN'))",
            "WAYS = Ways()",
        ],
        ["WAYS = []", "%%time\nWAYS.extend([(0, 1), (1, 0), (0, -1), (-1, 0)])"],
        ["WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]", "WAYS = [(0, 1)]", "WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]"],
    ],
)
def test_a_table_has_the_value_that_the_notebook_gave_it(shell, cells):
    for cell in *cells, text(VISITS, ("in STEPS", "in WAYS")):
        shell.run_cell(cell, store_history=True).raise_error()
    assert check_fill(shell.user_ns["fill"], "islands").passed


@pytest.mark.parametrize(
    ("written", "later", "passes"), [("0", "Solution.first = 1", False), ("1", "Solution.first = 0", True)]
)
def test_a_class_attribute_has_the_value_that_the_notebook_gave_it(written, later, passes):
    fill = define(
        SINKS + later, ("count = 0", "count = self.first"), ("Solution:", f"Solution:\n    first = {written}")
    )
    assert check_fill(fill, "islands").passed == passes
