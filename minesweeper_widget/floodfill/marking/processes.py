"""Running each submission's task in a confined process of its own. This is the teacher's end of `supervisor.py`."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import IO, Any, Literal, NamedTuple

from ...errors import MinesweeperError
from ..problems.catalog import PROBLEMS, problem_for
from .libraries import Libraries
from .sending import pickled
from .supervisor import ENDED, JOB, NO_ROOM, OUT_OF_TIME, Job, Task, supervise, values_file

__all__ = ["Task", "TaskResult", "run_each"]

SECONDS = 60  # For each task.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# A fixed hash seed makes sets of strings iterate in one order. More BLAS threads would use up the cap on memory.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1", "MPLBACKEND": "agg"}


class TaskResult(NamedTuple):
    """What a task yielded before its process ended, and how that ended."""

    values: list[Any]
    ending: Literal["finished", "raised", "timed-out", "crashed"]
    reason: str = ""  # A sentence for the student, unless it finished.


def run_each(
    tasks: Sequence[Task], options: dict[str, Any], temporary: Path
) -> Generator[tuple[int, TaskResult], None, None]:
    """The index and the result of each task, as it ends. To close the iterator ends every process.

    Args:
        tasks: What to do.
        options: The keywords of `check_fill`.
        temporary: The caller's temporary folder, to work in. It is removed if the iterator is not run to its end, even
            if this process is killed.
    """
    libraries, folder = Libraries.of_this_process(), Path(mkdtemp(dir=temporary)).resolve()
    if (problem := problem_for(options["problem"])) in PROBLEMS.values():
        options = options | {"problem": problem.name}
    tasks = [task._replace(files={name: file.absolute() for name, file in task.files.items()}) for task in tasks]
    (folder / JOB).write_bytes(pickled(Job(tasks, options, libraries, SECONDS, START_METHOD), libraries))
    with TemporaryFile() as errors, _supervisor(folder, libraries, errors) as lines:
        endings = (line.split() for line in lines if line.startswith(ENDED))
        for _ in tasks:
            if not (ending := next(endings, None)):
                errors.seek(0)
                last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise MinesweeperError(f"the marking stopped early. {last_words}".strip())
            _, index, how = ending
            if how == str(NO_ROOM):
                raise MinesweeperError(f"the marking stopped early. There is no room left in {temporary.parent}")
            yield int(index), _result(folder / values_file(int(index)), how)


@contextmanager
def _supervisor(folder: Path, libraries: Libraries, errors: IO[bytes]) -> Iterator[IO[str]]:
    """Start the supervisor, and give the lines that it prints. Afterwards, wait until it has ended its processes."""
    paths = {"PYTHONPATH": os.pathsep.join(map(str, libraries.search_path)), "TMPDIR": str(folder)}
    process = subprocess.Popen(
        [sys.executable, "-c", f"from {supervise.__module__} import supervise; supervise({str(folder.parent)!a})"],
        cwd=folder,
        env=os.environ | ENVIRONMENT | paths,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        errors="replace",
        start_new_session=True,  # So that it lives to clean up when a terminal or Jupyter kills this process's group.
    )
    assert process.stdin
    assert process.stdout
    try:
        with process.stdin, process.stdout:
            yield process.stdout
            # An interrupt skips this line, and then the supervisor cleans up, since Jupyter may kill this process next.
            process.stdin.write("All results were read.")
    finally:
        process.wait()


def _result(file: Path, how: str) -> TaskResult:
    """What a process wrote to its file, and how it ended. A student's code ran there, so any line may be garbage."""
    values: list[Any] = []
    with suppress(OSError, ValueError, RecursionError):
        for line in file.read_bytes().splitlines():
            match json.loads(line):
                case ["yielded", value]:
                    values.append(value)
                case ["finished"]:
                    return TaskResult(values, "finished")
                case ["raised", str(error)]:
                    return TaskResult(values, "raised", f"The check stopped with {error}.")
    if how == OUT_OF_TIME:
        return TaskResult(values, "timed-out", f"Your code was still running after {SECONDS} seconds, and was stopped.")
    cause = f"exit code {how}" if int(how) >= 0 else signal.strsignal(-int(how))
    return TaskResult(values, "crashed", f"Your code ended the whole Python process ({cause}).")
