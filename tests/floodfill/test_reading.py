"""Files and notebooks are read as Python and IPython read them, and lines have the numbers that the student sees."""

import sys
from types import SimpleNamespace

import pytest

from minesweeper_widget import FloodFill, check_fill, mark
from tests.floodfill.samples import notebook
from tests.floodfill.samples.islands import TALLY, TALLY_FUNCTIONS, TALLY_MOVES

SLIP = "total += 1", "total += 2"
WRONG = TALLY.replace(*SLIP)
IMPORTS = "from collections import deque; from itertools import product; from typing import List\n"
WRAPPER = "def islands(grid):\n    return {}(grid)\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "a.py"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": f"# coding: cp1252\n{TALLY}".replace("total", "z\xe4hler").encode("cp1252")},
        {"a.py": "NAME = __file__.upper()\n" + TALLY.replace("return total", "return total * NAME.endswith('A.PY')")},
        {"a.py": f"{TALLY_FUNCTIONS}MOVES = eval(open('moves.txt').read())", "moves.txt": TALLY_MOVES[8:]},
        {"a.py": "from queue import tally\n" + WRAPPER.format("tally"), "queue.py": TALLY + "size = input()"},
        {"a.py": "import helper\n" + WRAPPER.format("helper.tally"), "helper.py": TALLY},
        {"a.py": "from moves import *\n" + TALLY_FUNCTIONS, "moves.py": TALLY_MOVES},
        {
            "a.py": "from lab import search\n" + WRAPPER.format("search.tally"),
            "lab/search.py": "from .moves import MOVES\n" + TALLY_FUNCTIONS,
            "lab/moves.py": TALLY_MOVES,
        },
        {"a.py": "from collections import deque\n" + TALLY, "collections/notes.py": ""},
        {
            "a.py": "get_ipython().system('false')\n"
            + TALLY.replace("total = 0", "total = 0; get_ipython().system('ls')")
        },
        {"a.py": "%run moves.py\n" + TALLY_FUNCTIONS, "moves.py": TALLY_MOVES},
        {
            "a.py": "from pylab import *\nfrom itertools import product\n"
            + TALLY.replace("return total", "imshow(sea); return array([total])[0]")
        },
        {
            "a.py": "STEPS = {}\ndef register(step): STEPS['sink'] = step\n"
            + TALLY.replace("def sink", "@register\ndef sink").replace("  sink(sea", "  STEPS['sink'](sea")
        },
        {"a.py": "from no_such_package import *\n" + TALLY},
        {"a.py": "import unfinished\n" + TALLY, "unfinished.py": "def oops(:"},
        {
            "a.py": "from no_such_package import tint\n"
            + TALLY.replace("return total", "print(tint(total)); return total")
        },
    ],
)
def test_a_file_is_read_as_python_reads_it(tmp_path, files):
    modules = sys.modules.copy()
    report = check_fill(write(tmp_path, files), "islands")
    assert report.passed, report.message
    assert all(sys.modules.get(name) is modules.get(name) for name in ("queue", "helper", "moves", "lab"))


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from absent import *\n" + WRAPPER.format("tally")},
        {"a.py": "from absent import count\n" + WRAPPER.format("count")},
        {"a.py": f"import absent\nMOVES = absent.MOVES\n{TALLY_FUNCTIONS}"},
        {"a.py": "from absent import Base\nclass Solution(Base):\n    def islands(self, grid): return 0"},
        {
            "a.py": "import own\n" + WRAPPER.format("own.islands"),
            "own.py": "import absent\n" + WRAPPER.format("absent.f"),
        },
    ],
)
def test_a_module_that_was_not_handed_in_is_named_as_the_cause(tmp_path, files):
    assert "No module named 'absent'" in check_fill(write(tmp_path, files), "islands").message


def test_each_student_gets_their_own_module_in_a_check_and_in_mark(tmp_path):
    main = "from helper import tally\n" + WRAPPER.format("tally")
    files = [write(tmp_path / name, {"a.py": main, "helper.py": own}) for name, own in [("al", TALLY), ("bo", WRONG)]]
    marks = mark(tmp_path, "islands")
    assert [check_fill(file, "islands").passed for file in files] == [True, False]
    assert [marks[name].passed for name in ("al/a", "bo/a")] == [True, False]
    assert marks["bo/a"].message.endswith("Look at line 5 of helper.py. The line is: total += 2")


@pytest.mark.parametrize(
    "cells",
    [
        (TALLY, f"%%script false\n{WRONG}"),
        (TALLY, f"\n%%writefile old.py\n{WRONG}"),
        (TALLY, "%%markdown\ndef tally(sea):\n    is my function"),
        (f"%%writefile helper.py\n{TALLY}", "from helper import tally\n" + WRAPPER.format("tally")),
        (WRONG, f"%%capture\n{TALLY}"),
        (f"!pip install numpy \\\n    matplotlib\n{TALLY}",),
        (f"one, two = !ls\n{TALLY}",),
    ],
)
def test_a_notebook_is_read_as_ipython_runs_it(tmp_path, cells):
    report = check_fill(notebook(tmp_path, *cells), "islands")
    assert report.passed, report.message


@pytest.mark.repair_search
def test_a_line_of_a_notebook_file_is_given_with_its_cell(tmp_path):
    file = notebook(tmp_path, TALLY_MOVES, "!pip install a \\\n b\n" + TALLY_FUNCTIONS.replace(*SLIP))
    report = check_fill(file, "islands")
    assert (report.line_number, "line 7 of cell 3." in report.message) == (7, True)
    assert "Line 7 of cell 3<" in report._repr_html_()
    assert [line.number for line in report.lesson_at_fault()[0].recordings[0].source[:2]] == [3, 4]


@pytest.mark.repair_search
@pytest.mark.parametrize("top", ["", "\n\n", "%%time\n", "\n%config InteractiveShell.colors\n\n"])
def test_a_live_function_has_the_line_numbers_of_its_cell(shell, top):
    for cell in IMPORTS + TALLY, top + WRONG[: WRONG.index("def sink")]:
        shell.run_cell(cell, store_history=True).raise_error()
    report = check_fill(shell.user_ns["tally"], "islands")
    assert (report.line, report.line_number) == ("total += 2", 5 + top.count("\n"))


@pytest.mark.repair_search
def test_the_magic_counts_its_own_line(shell):
    shell.run_line_magic("load_ext", "minesweeper_widget")
    assert shell.run_cell_magic("check_fill", "islands", WRONG).line_number == 6


@pytest.mark.repair_search
def test_a_live_function_may_use_a_module_of_the_students(tmp_path, monkeypatch):
    write(
        tmp_path,
        {"lab_helper.py": IMPORTS + WRONG, "lab_main.py": "import lab_helper\n" + WRAPPER.format("lab_helper.tally")},
    )
    monkeypatch.syspath_prepend(tmp_path)
    fill = __import__("lab_main").islands
    assert check_fill(fill, "islands").line == "total += 2"
    assert any("popleft" in step.line for step in FloodFill(algorithm=fill, problem="islands"))


def test_the_time_that_a_library_takes_to_load_is_not_charged(tmp_path, monkeypatch):
    """Matplotlib takes seconds on a new machine. Here the processor's clock is one that the library moves on."""
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setitem(sys.modules, "clock", clock)
    monkeypatch.setattr("minesweeper_widget.floodfill.program.resources.process_time", lambda: clock.seconds)
    monkeypatch.syspath_prepend(tmp_path)
    slow = "import clock, time\nfor _ in range(30):\n    clock.seconds += 1\n    time.sleep(0.005)\n"
    (tmp_path / "slow_library.py").write_text(slow + TALLY_MOVES)
    assert check_fill(f"from slow_library import MOVES\n{TALLY_FUNCTIONS}", "islands").passed
    assert clock.seconds == 30
