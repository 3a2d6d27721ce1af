"""Each attempt has a row, each student has at least one, and work that cannot be judged has no score."""

import pytest

from minesweeper_widget import mark
from minesweeper_widget.floodfill.marking import rows
from minesweeper_widget.floodfill.marking.judging import assessment_in
from minesweeper_widget.floodfill.marking.processes import TaskResult
from tests.floodfill.samples.downloads import NEVER_UP, PDF, RIGHT, notebook_text, write, write_zip, zipped
from tests.floodfill.samples.islands import TALLY, TALLY_FUNCTIONS, TALLY_MOVES

PRINTER = "def show(grid):\n    print(grid)\n"
TOOLS = "def height(grid):\n    return len(grid)\ndef width(grid):\n    return len(grid[0])\n"
STUB = "def islands(grid):\n    raise NotImplementedError\n"
TEST = "from a import islands\ndef check(grid):\n    return islands(grid)\n"


def wrapper(module, name="islands"):
    return f"import {module}\ndef {name}(grid):\n    return {module}.tally(grid)\n"


# For each student, their files, and the score of each row that they must get.
FOLDERS = {
    "helper": ({"a.py": wrapper("search"), "search.py": TALLY}, {"/a": 1}),
    "unusual names": ({"a.py": wrapper("search", "go"), "search.py": TALLY}, {"/a": 1}),
    "clutter": ({"a.py": RIGHT, "tests/test_a.py": TEST, "draw.py": PRINTER, "b.py": "", "c.pdf": PDF}, {"/a": 1}),
    "driver": ({"a.py": TALLY, "main.py": "import a\ndef go(grid):\n    print(a.tally(grid))"}, {"/a": 1}),
    "two attempts": ({"a.py": RIGHT, "old/a.py": NEVER_UP}, {"/a": 1, "/old/a": 0.6}),
    "called test": ({"test.py": TALLY}, {"/test": 1}),
    "syntax error": ({"a.py": RIGHT + "oops(", "b.py": "oops("}, {"/a": 0}),
    "broken printer": ({"a.py": RIGHT, "draw.py": "def show(grid):\n    print grid"}, {"/a": 1}),
    "broken attempt": ({"a.py": NEVER_UP, "b.py": TALLY + "oops("}, {"/a": 0.6, "/b": 0}),
    "relative import": (
        {"p/a.py": f"from .moves import MOVES\n{TALLY_FUNCTIONS}", "p/moves.py": TALLY_MOVES},
        {"/p/a": 1},
    ),
    "relative module": ({"p/a.py": f"from . import {wrapper('search')[7:]}", "p/search.py": TALLY}, {"/p/a": 1}),
    "import from above": ({"p/a.py": f"from ..moves import MOVES\n{TALLY_FUNCTIONS}"}, {"/p/a": None}),
    "module above": ({"p/a.py": f"from ..moves import MOVES\n{TALLY_FUNCTIONS}", "moves.py": TALLY_MOVES}, {"/p/a": 1}),
    "sys.path": (
        {"src/a.py": f"import sys\nsys.path.append('../lib')\n{wrapper('search')}", "lib/search.py": TALLY},
        {"/src/a": 1},
    ),
    "two namesakes": (
        {"src/a.py": f"from moves import MOVES\n{TALLY_FUNCTIONS}", "v1/moves.py": TALLY_MOVES, "v2/moves.py": ""},
        {"/src/a": None},
    ),
    "standard namesake": ({"a.py": f"from queue import Queue\n{RIGHT}", "old/queue.py": "oops("}, {"/a": 1}),
    "two packages": (
        {"bfs/a.py": f"from grids.moves import MOVES\n{TALLY_FUNCTIONS}", "grids/moves.py": TALLY_MOVES},
        {"/bfs/a": 1},
    ),
    "package above": (
        {
            "src/a.py": f"from geo import MOVES\n{TALLY_FUNCTIONS}",
            "geo/__init__.py": "from .moves import MOVES",
            "geo/moves.py": TALLY_MOVES,
        },
        {"/src/a": 1},
    ),
    "joined path": (
        {
            "src/a.py": f"import os\n{TALLY_FUNCTIONS}MOVES = eval(open(os.path.join('data', 'm.txt')).read())",
            "data/m.txt": TALLY_MOVES[8:],
        },
        {"/src/a": 1},
    ),
    "sets a module up": (
        {
            "a.py": f"import search\nsearch.{TALLY_MOVES}\nfrom go import count\nislands = lambda grid: count(grid)",
            "go.py": wrapper("search", "count"),
            "search.py": f"MOVES = None\n{TALLY_FUNCTIONS}",
        },
        {"/a": 1},
    ),
    "misspelt import": ({"a.py": f"from moves import MOVES\n{TALLY_FUNCTIONS}", "moves.py": "MOVS = 1"}, {"/a": 0}),
    "run": (
        {
            "a.ipynb": notebook_text(("code", '%run -i "./lib/m.py"'), ("code", TALLY_FUNCTIONS)),
            "lib/m.py": TALLY_MOVES,
        },
        {"/a": 1},
    ),
    "name taken by a demo": ({"a.py": f"{RIGHT}islands = [islands]"}, {"/a": 1}),
    "folded solution": ({"a.ipynb": notebook_text(("code", STUB), ("markdown", f"<details>\n{RIGHT}"))}, {"/a": 0}),
    "saved as text": ({"a.py": wrapper("search"), "search.py.txt": TALLY}, {"/a": 1}),
    "its own tests": ({"a_with_tests.py": f"import unittest\n{RIGHT}", "b.py": PRINTER}, {"/a_with_tests": 1}),
    "its own tests again": ({"test.py": f"import unittest\n{TALLY}", "b.py": TOOLS}, {"/test": 1}),
    "stub and markdown": ({"a.ipynb": notebook_text(("code", STUB), ("markdown", RIGHT))}, {"/a": None}),
    "stub and task": ({"a.ipynb": notebook_text(("markdown", STUB), ("code", STUB))}, {"/a": 0}),
    "writefile": (
        {"a.ipynb": notebook_text(("code", f"%%writefile b.py\n{RIGHT}"), ("code", "from b import islands"))},
        {"/a": 1},
    ),
    "package": (
        {
            "src/p/a.py": f"from src.p.b import *\n{TALLY_FUNCTIONS}",
            "src/p/b.py": "from p.c import MOVES",
            "src/p/c.py": TALLY_MOVES,
        },
        {"/src/p/a": 1},
    ),
    "no search": ({"a.py": "def go(grid):\n    return 0", "utils.py": PRINTER}, {"/a": 0}),
    "data": ({"a.py": f"{TALLY_FUNCTIONS}MOVES = eval(open('m.txt').read())", "m.txt": TALLY_MOVES[8:]}, {"/a": 1}),
    "__deep": ({"__a/b/a.py.txt": RIGHT}, {"/__a/b/a.py": 1}),
    "pdf": ({"a.pdf": PDF, "utils.py": PRINTER}, {"": None}),
    "renamed": ({"a.py": PDF}, {"/a": None}),
    "picture": ({"a.py": b"\x89PNG\r\n\x1a\n\0\0\0\r"}, {"/a": None}),
    "no metadata": ({"a.ipynb": notebook_text(("code", RIGHT), metadata=None)}, {"/a": 1}),
    "mark": ({"a.pdf": PDF}, {"": None}),
    "nothing": ({".DS_Store": ""}, {"": None}),
    "several": ({"a.py": TALLY + TALLY.replace("tally", "again")}, {"/a": None}),
    "markdown": ({"a.ipynb": notebook_text(("code", "1"), ("markdown", RIGHT)), "b.py": ""}, {"/a": None}),
    "other signature": ({"a.py": RIGHT.replace("islands(sea", "islands(a, b, sea"), "b.py": PRINTER}, {"/a": None}),
    "forgot a file": ({"a.py": wrapper("search")}, {"/a": None}),
    "front end": ({"a.py": RIGHT, "gui.py": "from absent import App\nclass Game(App): pass"}, {"/a": 1}),
    "forgot a file again": ({"a.py": wrapper("search"), "b.py": NEVER_UP}, {"/a": None, "/b": 0.6}),
    "test": ({"a.pdf": PDF}, {"": None}),
    "monday": (
        {"al.py": RIGHT, "bo.py": RIGHT, "cy/a.py": RIGHT, "di.pdf": PDF, "ed.py": "", "utils.py": PRINTER},
        {"/al": 1, "/bo": 1, "/cy/a": 1, "/di": None, "/ed": None},
    ),
    "damaged": ({"a.py": NEVER_UP, "final.zip": "PK"}, {"/a": 0.6, "/final": None}),
}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    files = {f"{student}/{name}": text for student, (own, _) in FOLDERS.items() for name, text in own.items()}
    return mark(write(tmp_path_factory.mktemp("class"), files), "islands")


@pytest.mark.parametrize("student", FOLDERS)
def test_a_students_rows(marks, student):
    own = {name.removeprefix(student): each.score for name, each in marks.items() if each.student == student}
    assert own == FOLDERS[student][1]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("pdf", "only a.pdf and utils.py"),
        ("renamed/a", "a document"),
        ("several/a", "`tally`, `again`"),
        ("markdown/a", "cell 2, but that is a markdown"),
        ("forgot a file/a", "'search'"),
        ("damaged/final", "final.zip cannot be opened as a zip"),
    ],
)
def test_a_row_with_no_score_says_why(marks, name, reason):
    assert (reason in marks[name].message, "scores 0" in marks[name].message, marks[name].passed) == (
        True,
        False,
        False,
    )


def test_a_name_that_a_module_lacks_is_told_with_that_modules_name(marks):
    assert "cannot import name 'MOVES' from 'moves'" in marks["misspelt import/a"].message


def test_a_zip_from_canvas(tmp_path):
    files = {
        "leeal_LATE_11_501_lab-1.py": wrapper("search"),
        "leeal_LATE_11_502_search-1.py": TALLY,
        "leeal_12_503_lab.py": wrapper("search"),
        "leeal_12_504_search.py": NEVER_UP.replace("islands", "tally"),
        "ngbo_13_505_work.zip": zipped({"work/lab.py": wrapper("search"), "work/search.py": TALLY}),
        "ozcy_14_link.html": "",
    }
    marks = mark(write_zip(tmp_path, files), "islands")
    assert {name: (each.student, each.score) for name, each in marks.items()} == {
        "leeal_LATE_11_501_lab-1": ("leeal_11", 1),
        "leeal_12_503_lab": ("leeal_12", 0.6),
        "ngbo_13_505_work/work/lab": ("ngbo_13", 1),
        "ozcy_14_link": ("ozcy_14", None),
    }
    assert "a link" in marks["ozcy_14_link"].message


def test_a_students_file_under_another_name_comes_before_the_teachers(tmp_path):
    wrong = NEVER_UP.replace("islands", "tally")
    files = {
        "utils.py": TALLY,
        "al_1_5_lab.py": wrapper("utils"),
        "al_1_6_utils.zip": zipped({"utils.py": wrong}),
        "bo_2_7_lab-1.py": f"{TALLY_FUNCTIONS}MOVES = eval(open('moves.txt').read())",
        "bo_2_8_moves-1.txt": TALLY_MOVES[8:],
    }
    marks = mark(write(tmp_path, files), "islands")
    assert {each.student: each.score for each in marks.values()} == {"al_1": 0.6, "bo_2": 1}


def test_a_missing_file_does_not_put_its_students_name_in_the_index(tmp_path):
    opens = "def islands(grid):\n    open('input.txt')\n"
    marks = mark(write(tmp_path, {"Ann Lee/lab.py": opens, "bo/lab.py": RIGHT}), "islands")
    assert "'input.txt'" in marks["Ann Lee/lab"].message
    assert "Ann" not in marks.to_html()


def test_a_flat_folder_shares_its_helpers_and_no_attempt(tmp_path):
    files = {
        "al.py": f"from moves import MOVES\n{TALLY_FUNCTIONS}",
        "bo.py": wrapper("al"),
        "cy.py": wrapper("utils"),
        "di.pdf": PDF,
        "config.py": "NAME = 'moves.txt'",
        "moves.py": f"from config import NAME\nMOVES = eval(open(NAME).read())\n{TOOLS}",
        "moves.txt": TALLY_MOVES[8:],
        "utils.py": TALLY,
        "test_al.py": "import al, pytest",
    }
    marks = mark(write(tmp_path, files), "islands")
    assert {name: each.score for name, each in marks.items()} == {"al": 1, "bo": None, "cy": 1, "di": None}
    assert repr(marks).endswith("config.py, moves.py, test_al.py, utils.py")


@pytest.mark.parametrize(("ending", "score"), [("raised", None), ("crashed", 0), ("timed-out", 0), ("finished", 0)])
def test_only_a_fault_of_the_checkers_own_leaves_a_process_with_no_score(ending, score):
    assert assessment_in(TaskResult([{"mark": "garbage"}], ending)).mark.score == score


def test_a_student_with_too_many_files_is_not_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "MAX_CODE_FILES", 1)
    (only,) = mark(write(tmp_path, {"al/a.py": RIGHT, "al/b.py": RIGHT}), "islands").values()
    assert (only.score, "the limit is 1" in only.message) == (None, True)
