"""The supervisor: a new interpreter that starts a process for each task, and ends it if its time runs out.

It has no threads, so it can fork where the system does, and where it must spawn, nothing of the teacher's script or
notebook is run again. It reads its job from its working folder, and each process leaves its values there as JSON.

It prints a line as each process ends, and empty ones in between. When nobody reads them any more, because the teacher's
process was interrupted or has died, printing fails. It then ends its processes.
"""

import errno
import gc
import json
import multiprocessing
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

from ...errors import MinesweeperError, describe
from ..check.checker import check_fill
from ..problems.catalog import problem_for
from ..program.files import READING_LIMIT
from ..program.script import usual_imports
from .confinement import confine, end_with_parent, has_landlock, readable_paths
from .libraries import Libraries
from .sending import unpickled

JOB = "job"  # The name of the file.
ENDED, OUT_OF_TIME = "<ended>", "out-of-time"  # A line has the first, a task's index, and the second or an exit code.
NO_ROOM = 73  # The exit code of a process that could not save its results, which is no fault of the student's.
HEARTBEAT = 0.1  # Seconds between two empty lines.
LONGEST_GAP = 1  # Seconds. Any more between two readings of the clock was a freeze of the whole machine.


class Task(NamedTuple):
    """What one process is to do. Its working folder is a private copy of the `files` that can be read."""

    files: Mapping[str, Path]  # The student's own files: each relative POSIX path, and where that file is now.
    work: Callable[[dict[str, Any]], Iterable[Any]]  # It gets `check_fill`'s options, and yields plain JSON values.


class Job(NamedTuple):
    """What the supervisor is to do. `options` are the keywords of `check_fill`."""

    tasks: Sequence[Task]
    options: dict[str, Any]
    libraries: Libraries
    seconds: int
    start_method: str


def values_file(index: int) -> str:
    return f"{index}.jsonl"


class _NobodyReadsError(Exception):
    """The teacher's process has closed its end of the pipe, or has died."""


def supervise(temporary: str) -> None:
    """Do the job, and remove the `temporary` folder unless the teacher's process says that it has read all results."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Its supervisor was terminated."))
    with suppress(_NobodyReadsError):
        _run_all(_job())
    if not sys.stdin.read():
        os.chdir(Path(temporary).parent)  # Windows cannot remove a working folder.
        shutil.rmtree(temporary, ignore_errors=True)


def _say(*words: object) -> None:
    try:
        print(*words, flush=True)
    except OSError:
        raise _NobodyReadsError from None


def _run_all(job: Job) -> None:
    readable, with_landlock = readable_paths(job.libraries), has_landlock()
    _rehearse(job, readable)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    todo = list(reversed(range(len(job.tasks))))
    workers: list[_Worker] = []
    try:
        while todo or workers:
            while todo and len(workers) < cores:
                workers.append(_Worker(todo.pop(), readable, with_landlock))
            started = monotonic()
            wait([worker.process.sentinel for worker in workers], HEARTBEAT)
            waited = min(monotonic() - started, LONGEST_GAP)
            _say()
            for worker in list(workers):
                worker.seconds += waited
                exit_code = worker.process.exitcode
                if exit_code is not None or worker.seconds > job.seconds:
                    worker.end()
                    workers.remove(worker)
                    _say(ENDED, worker.index, OUT_OF_TIME if exit_code is None else exit_code)
    finally:
        for worker in workers:
            worker.end()


def _rehearse(job: Job, readable: Sequence[Path]) -> None:
    """Check the reference solution, so that forks inherit its answers and all else that a check needs.

    If the problem needs one of the teacher's files, that stops the marking here, and does not fail every student.
    """
    READING_LIMIT.allow_only([Path.cwd(), *readable])
    problem = problem_for(job.options["problem"])
    try:
        case = problem.case()
        problem.reference.check_judge(case, problem.expected(case))
    except MinesweeperError as error:
        sys.exit(f"Your problem runs beside the students' code, with none of your files. There {error}")
    check_fill(next(iter(problem.algorithms.values())), problem, seed=job.options["seed"])
    READING_LIMIT.lift()
    usual_imports()
    gc.freeze()  # Or a fork's first full collection would touch, and so copy, every page that it shares.


class _Worker:
    """The process of one task, with its folder and the seconds that it has run."""

    def __init__(self, index: int, readable: Sequence[Path], with_landlock: bool) -> None:
        self.index, self.seconds = index, 0.0
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        _copy(_job().tasks[index].files, folder / "files")
        context: Any = multiprocessing.get_context(_job().start_method)
        self.process = context.Process(target=_work, args=[index, folder, readable, with_landlock], daemon=True)
        self.process.start()

    def end(self) -> None:
        """End the process and any that it has started, and remove its folder."""
        self.process.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # Systems differ in the error for a group that is gone.
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        self._folder.cleanup()


def _copy(files: Mapping[str, Path], folder: Path) -> None:
    folder.mkdir()
    for name, file in files.items():
        if os.access(file, os.R_OK) and file.is_file():
            with suppress(FileExistsError, IsADirectoryError, NotADirectoryError):  # The first with a name keeps it.
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / name)


def _work(index: int, folder: Path, readable: Sequence[Path], with_landlock: bool) -> None:
    """Do one task, in its own process."""
    end_with_parent()
    job = _job()
    try:
        with Path(values_file(index)).open("w") as file:
            os.chdir(folder / "files")
            job.libraries.import_no_others()
            confine(folder, readable, job.seconds, with_landlock)
            for record in _records(job.tasks[index], job.options):
                print(json.dumps(record), file=file, flush=True)
    except OSError as error:
        os._exit(NO_ROOM if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else 1)
    os._exit(0)  # Without waiting for any threads of the student's.


def _records(task: Task, options: dict[str, Any]) -> Iterator[list[Any]]:
    """What a task yields, and then how it ended."""
    try:
        for value in task.work(options):
            yield ["yielded", value]
        yield ["finished"]
    except Exception as error:
        yield ["raised", describe(error)]


@cache
def _job() -> Job:
    """The job. A fork has it already, and a process that is spawned reads it again."""
    job: Job = unpickled(Path(JOB).read_bytes())
    return job
