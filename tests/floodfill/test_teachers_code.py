"""A teacher's functions reach the processes that mark, and the teacher's modules never stand in for a student's."""

import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import pytest

from minesweeper_widget import MinesweeperError, Problem
from minesweeper_widget.floodfill.marking import processes
from tests.floodfill.marking_setup import mark_each
from tests.floodfill.samples.downloads import write

RIGHT = "def walls(text): return text.count('#')"
WRONG = "def walls(text): return text.count('#') + 1"
COURSE = {
    "lab_utils.py": """
import dataclasses, functools, threading
print("Loading the utilities")
LOCK, WALL = threading.Lock(), "?"

@functools.cache
def count(row):
    return row.count(WALL)

@dataclasses.dataclass
class Picture:
    grid: list

    @functools.cached_property
    def text(self):
        return "".join(map("".join, self.grid))
""",
    "lab_tools/__init__.py": "",
    "lab_tools/late.py": "def same(value):\n    from . import later\n    return later.same(value)",
    "lab_tools/later.py": "def same(value): return value",
    "lab_three.py": """
import lab_utils
from minesweeper_widget import Problem
lab_utils.WALL = "#"

def walls(grid):
    open("log.txt", "a").write("solving")
    return sum(lab_utils.count(tuple(row)) for row in grid)

def is_equal(answer, expected, grid):
    import lab_tools.later
    return lab_tools.later.same(answer) == expected

def as_text(fill, grid):
    from lab_tools.late import same
    return same(fill(lab_utils.Picture(grid).text))

problem = Problem(walls, ["#.", ".#"], where=lambda grid: lab_utils.count(tuple(grid[0])) < 9, accept=is_equal)
""",
}
CLASS = {
    "right": RIGHT,
    "wrong": WRONG,
    "lacks_utils": "from lab_utils import count\ndef walls(text): return count(text)",
    "lacks_tools": "def walls(text):\n    from lab_tools.late import same\n    return same(text.count('#'))",
    "has_its_own": "from lab_tools import count\ndef walls(text): return count(text)",
}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, COURSE))
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in [name for name in sys.modules if name.startswith("lab_")]:
        del sys.modules[name]


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_a_module_with_helpers_serves_the_teacher_and_no_student(course, monkeypatch, start_method):
    monkeypatch.setattr(processes, "START_METHOD", start_method)
    lab = import_module("lab_three")
    write(course, {"class/has_its_own/lab_tools.py": "def count(text): return text.count('#')"})
    marks = mark_each(course / "class", CLASS, lab.problem, call=lab.as_text, entry="walls")
    assert {name for name, each in marks.items() if each.passed} == {"right", "has_its_own"}
    assert "No module named 'lab_utils'" in marks["lacks_utils"].message
    assert "No module named 'lab_tools'" in marks["lacks_tools"].message


def test_functions_from_a_notebooks_cells_are_sent(course, shell):
    shell.run_cell(COURSE["lab_three.py"]).raise_error()
    problem, call = shell.user_ns["problem"], shell.user_ns["as_text"]
    marks = mark_each(course / "class", {"right": RIGHT, "wrong": WRONG}, problem, call=call, entry="walls")
    assert [each.passed for each in marks.values()] == [True, False]


def test_a_script_is_not_run_again_and_its_neighbours_hide_no_standard_module(course):
    script = f"""
import sys
sys.path.append(sys.path.pop(0))
{COURSE["lab_three.py"]}
from minesweeper_widget import mark
sys.path.insert(0, sys.path.pop())
print([each.passed for each in mark("class", problem, call=as_text, entry="walls").values()])
"""
    neighbours = dict.fromkeys(["queue.py", "random.py", "json.py", "numpy.py"], "raise SystemExit")
    write(course, {"run.py": script, "class/a.py": f"import queue, random\n{RIGHT}", "class/b.py": WRONG, **neighbours})
    printed = subprocess.check_output([sys.executable, "run.py"], text=True)
    assert list(filter(None, printed.splitlines())) == ["Loading the utilities", "[True, False]"]


def test_an_adapter_can_hand_the_student_a_temporary_file(tmp_path):
    def by_file(fill, grid):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "grid.txt").write_text(str(grid))
            return fill(f"{folder}/grid.txt")

    problem = Problem(lambda grid: str(grid).count("#"), ["#.", ".#"])
    reads = "import io\ndef walls(path): return open(path).read().count('#')"
    assert mark_each(tmp_path, {"al": reads}, problem, call=by_file, entry="walls")["al"].passed


@pytest.mark.parametrize("role", ["solve", "where", "accept"])
def test_a_problem_that_needs_the_teachers_file_stops_the_marking_and_fails_nobody(tmp_path, role):
    file = write(tmp_path, {"wall.txt": "#"}) / "wall.txt"
    functions = {"solve": lambda grid: str(grid).count("#")}
    functions[role] = {
        "solve": lambda grid: str(grid).count(file.read_text()),
        "where": lambda grid: file.read_text(),
        "accept": lambda answer, expected, grid: file.read_text() and answer == expected,
    }[role]
    with pytest.raises(MinesweeperError, match=r"none of your files.*PermissionError.*wall\.txt"):
        mark_each(tmp_path / "class", {"right": RIGHT}, Problem(example=["#.", ".#"], **functions))


def test_code_that_cannot_be_sent_is_refused_with_the_cause(course):
    lock = import_module("lab_utils").LOCK
    with pytest.raises(MinesweeperError, match=r"cannot be sent.*lock"):
        mark_each(course / "class", {"right": RIGHT}, call=lambda fill, grid: lock and fill(grid), entry="walls")
