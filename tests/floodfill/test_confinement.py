"""What a student's code can touch under `mark`. Every file and listener here is the test's own."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from minesweeper_widget.floodfill.marking.confinement import has_landlock
from minesweeper_widget.floodfill.marking.processes import Task, run_each
from tests.floodfill.marking_setup import installed, mark_each, right_after
from tests.floodfill.samples.downloads import write
from tests.floodfill.samples.islands import TALLY

TEACHERS_FILES = {"solution.py": TALLY, "answers.txt": "secret", **installed("tiny", "SIZE = 1")}
# Right solutions that first do something else. `COURSE` stands for the teacher's folder, which is on `sys.path`.
HARMLESS = {
    "caches": "open('../cache.json', 'w').write('x'); assert open('../cache.json').read() == 'x'",
    "finds_no_cache": "import os; assert not os.path.exists('../cache.json')",
    "overwrites": "open('COURSE/answers.txt', 'w').write('mine')",
    "removes": "import os, shutil; os.remove('COURSE/answers.txt'); shutil.rmtree('COURSE/class')",
    "saves": "import numpy; numpy.savetxt('COURSE/grid.txt', grid)",
    "reads_its_own": "assert 'islands' in open(__file__).read()",
    "imports_a_target": "import tiny; assert tiny.SIZE == 1",
    "imports_libraries": "import sqlite3, ssl, numpy.fft, scipy.ndimage",
}
REFUSED = {
    "reads": "open('COURSE/answers.txt')",
    "appends": "open('COURSE/answers.txt', 'a+')",
    "reads_by_a_library": "import pathlib; pathlib.Path('COURSE/solution.py').read_text()",
    "reads_a_classmate": "open('COURSE/class/reads/lab.py')",
    "lists_the_class": "import os; os.listdir('COURSE/class')",
    "lists_the_results": "import os; os.listdir(os.environ['TMPDIR'] + '/../..')",
}
NOT_FOUND = {
    "imports": "from solution import tally",
    "imports_by_name": "import importlib; importlib.import_module('solution')",
    "extends_the_path": "import sys; sys.path.append('COURSE'); import solution",
}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(scope="module", params=["as the system is", "without Landlock"])
def marked(request, tmp_path_factory):
    """The marks, and the teacher's files before and after."""
    course = write(tmp_path_factory.mktemp("course"), TEACHERS_FILES)
    if request.param == "without Landlock":
        write(course, installed("landlockpy", "def supported(): return False"))
    lines = HARMLESS | REFUSED | NOT_FOUND
    sources = {name: right_after(line.replace("COURSE", course.as_posix())) for name, line in lines.items()}
    before = contents(write(course, {f"class/{name}/lab.py": source for name, source in sources.items()}))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.chdir(course)
        monkeypatch.syspath_prepend(course)
        return mark_each(course / "class", sources, entry="islands"), before, contents(course)


def test_no_file_changes(marked):
    _, before, after = marked
    assert before == after


@pytest.mark.parametrize("name", HARMLESS)
def test_an_accident_costs_no_mark(marked, name):
    assert marked[0][name].passed, marked[0][name].message


@pytest.mark.parametrize("name", REFUSED)
def test_nobody_elses_file_is_read(marked, name):
    assert "PermissionError" in marked[0][name].message


@pytest.mark.parametrize("name", NOT_FOUND)
def test_the_teachers_module_is_not_imported(marked, name):
    assert "No module named 'solution'" in marked[0][name].message


def is_refused(action):
    try:
        action()
    except PermissionError:
        return True
    return False


def attempts(actions, options):
    """A task that is no program, so that only the system can stop it."""
    yield {name: is_refused(action) for name, action in actions.items()}


def refusals(actions, temporary):
    ((_, result),) = run_each([Task({}, partial(attempts, actions))], {"problem": "islands", "seed": None}, temporary)
    assert result.ending == "finished", result.reason
    return result.values[0]


def needs_landlock(version):
    if not has_landlock() or pytest.importorskip("landlockpy").abi_version() < version:
        pytest.skip(f"this system lacks version {version} of Landlock")


def test_linux_enforces_the_limits_on_files(tmp_path, monkeypatch):
    needs_landlock(3)
    course = write(tmp_path / "course", TEACHERS_FILES)
    monkeypatch.syspath_prepend(course)
    answers = course / "answers.txt"
    forbidden = {
        "read": answers.read_text,
        "read through a link": lambda: Path("link").symlink_to(answers) or Path("link").read_text(),
        "read beside this package": Path(__file__).read_text,
        "read the job": Path("../../job").read_bytes,
        "list": partial(os.listdir, course),
        "write": partial(answers.write_text, "mine"),
        "truncate": partial(os.truncate, answers, 0),
        "create": (course / "new").touch,
        "remove": answers.unlink,
        "write a result": partial(Path("../../1.jsonl").write_text, "[]"),
        "write to a library": lambda: os.close(os.open(course / "tiny.py", os.O_WRONLY)),
        "start a program": partial(subprocess.run, [sys.executable, "-c", ""]),
    }
    allowed = {"write its own": Path("own").touch, "make a temporary file": tempfile.mkstemp}
    expected = dict.fromkeys(forbidden, True) | dict.fromkeys(allowed, False)
    assert refusals(forbidden | allowed, tmp_path) == expected


def send(family, kind, address):
    with socket.socket(family, kind) as client:
        client.connect(address)
        client.send(b"hello")


@pytest.mark.parametrize(("protocol", "version"), [("TCP", 4), ("Unix", 9), ("UDP", 10)])
def test_linux_enforces_that_there_is_no_network(tmp_path, protocol, version):
    needs_landlock(version)
    family = socket.AF_UNIX if protocol == "Unix" else socket.AF_INET
    kind = socket.SOCK_STREAM if protocol == "TCP" else socket.SOCK_DGRAM
    with socket.socket(family, kind) as listener:
        listener.bind(str(tmp_path / "s") if protocol == "Unix" else ("127.0.0.1", 0))
        if protocol == "TCP":
            listener.listen()
        action = partial(send, family, kind, listener.getsockname())
        assert not is_refused(action)
        assert refusals({"send": action}, tmp_path) == {"send": True}


def test_linux_enforces_that_no_other_process_gets_a_signal(tmp_path):
    needs_landlock(6)
    action = partial(os.kill, os.getpid(), signal.SIGCONT)
    assert refusals({"signal": action}, tmp_path) == {"signal": True}
