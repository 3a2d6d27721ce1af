"""How `mark`'s processes end, and what they leave behind."""

import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from minesweeper_widget.floodfill.marking.processes import Task, TaskResult, run_each
from tests.floodfill.samples.downloads import NEVER_UP, write

OPTIONS = {"problem": "islands", "seed": None}


def lists_its_files(options):
    yield sorted(file.as_posix() for file in Path().rglob("*.*"))


def yields_and_then(action, options):
    yield "first"
    action()


def writes_to_every_descriptor(data):
    for descriptor in range(100):
        with suppress(OSError):
            os.write(descriptor, data)


def test_each_task_gives_what_it_yielded_and_how_it_ended(tmp_path):
    file = write(tmp_path, {"lab.py": ""}) / "lab.py"
    touched = tmp_path / "touched"

    class Touches:
        def __reduce__(self):
            return Path.touch, (touched,)

    endings = [
        partial(os._exit, 0),
        partial(int, "x"),
        partial(writes_to_every_descriptor, pickle.dumps(Touches()) + b"\n<ended> 0 1\n"),
    ]
    tasks = [Task({"a/b.py": file, "gone.py": tmp_path / "gone"}, lists_its_files), Task({}, lists_its_files)]
    tasks += [Task({}, partial(yields_and_then, action)) for action in endings]
    assert dict(run_each(tasks, OPTIONS, tmp_path)) == {
        0: TaskResult([["a/b.py"]], "finished"),
        1: TaskResult([[]], "finished"),
        2: TaskResult(["first"], "crashed", "Your code ended the whole Python process (exit code 0)."),
        3: TaskResult(
            ["first"], "raised", "The check stopped with ValueError: invalid literal for int() with base 10: 'x'."
        ),
        4: TaskResult(["first"], "crashed", "Your code ended the whole Python process (exit code 0)."),
    }
    assert not touched.exists()


def test_a_marking_that_is_given_up_needs_its_caller_for_no_cleaning(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    results = run_each([Task({}, lists_its_files), Task({}, lambda options: time.sleep(100))], OPTIONS, temporary)
    assert next(results)[0] == 0
    results.close()
    assert not temporary.exists()


def processes_in(folder):
    """The ids of the live processes that work under a folder."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with suppress(OSError):
            if link.readlink().is_relative_to(folder):
                found.append(int(link.parent.name))
    return found


def wait_until(condition):
    deadline = time.monotonic() + 50
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds processes in /proc")
@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGINT), (os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL)]
)
def test_an_interrupt_or_a_kill_leaves_no_process_and_no_file(tmp_path, send, number):
    stuck = "import os\ndef islands(grid):\n    return os.fork() + sum(range(10**18))"
    write(tmp_path, {"class/al.py": stuck})
    (temporary := tmp_path / "temporary").mkdir()
    code = "import signal; signal.signal(2, signal.default_int_handler); from minesweeper_widget import mark"
    command = sys.executable, "-c", f"{code}; mark('class', 'islands')"
    options = {"env": os.environ | {"TMPDIR": str(temporary)}, "stderr": subprocess.DEVNULL, "start_new_session": True}
    with subprocess.Popen(command, cwd=tmp_path, **options) as parent:
        wait_until(lambda: sum(map(is_in_a_copy, processes_in(temporary))) == 2)
        send(parent.pid, number)
    wait_until(lambda: not processes_in(temporary))
    wait_until(lambda: not any(temporary.iterdir()))


def is_in_a_copy(process):
    with suppress(OSError):
        return Path(f"/proc/{process}/cwd").readlink().name == "files"
    return False


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_stops_the_marking_and_is_no_students_fault(tmp_path):
    import resource

    folder = write(tmp_path / "class", {"al.py": NEVER_UP})
    run = subprocess.run(
        [sys.executable, "-m", "minesweeper_widget", "mark", folder, "--problem=islands", "--out", tmp_path / "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
        capture_output=True,
        text=True,
    )
    assert "no room left" in run.stderr
    assert not (tmp_path / "out" / "marks.csv").exists()
