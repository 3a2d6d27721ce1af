"""Checking each submission in a process of its own.

A new interpreter, the supervisor, starts those processes. It has no threads, so it can fork where the system does, and
where it must spawn, nothing of the teacher's script or notebook is run again. Jobs and results pass through files.
"""

import json
import multiprocessing
import os
import pickle
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Literal, NamedTuple

import cloudpickle

from ...errors import MinesweeperError, describe
from ..check.checker import check_fill
from ..problems.catalog import PROBLEMS, problem_for
from ..program.entry import code_of
from ..program.interpreter import is_library

SECONDS, BYTES = 60, 2 * 2**30  # For each submission.
OUT_OF_TIME = "out of time"
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# A fixed hash seed makes sets of strings iterate in one order. More BLAS threads would use up the cap on memory.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1", "MPLBACKEND": "agg"}


class Task(NamedTuple):
    """What one process is to do."""

    files: Mapping[str, Path]  # The student's own files: each relative POSIX path, and where that file is now.
    work: Callable[[dict[str, Any]], Iterable[Any]]  # It gets `check_fill`'s options, and yields plain JSON values.


class Result(NamedTuple):
    """What a task yielded before its process ended, and how that ended."""

    values: list[Any]
    ending: Literal["finished", "timed-out", "crashed"]
    reason: str = ""  # A sentence for the student, unless it finished.


class Job(NamedTuple):
    """What the supervisor is to do. `options` are the keywords of `check_fill`."""

    tasks: Sequence[Task]
    options: dict[str, Any]
    seconds: int
    start_method: str


def run_each(tasks: Sequence[Task], options: dict[str, Any]) -> Generator[tuple[int, Result], None, None]:
    """The index and the result of each task, as it ends."""
    job = Job(tasks, options, SECONDS, START_METHOD)
    environment = os.environ | ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(str(Path(p).absolute()) for p in sys.path)}
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, Path(name, "errors").open("wb") as errors:
        folder, environment["TMPDIR"] = Path(name), name  # So that what a killed process leaves there is removed.
        (folder / "job").write_bytes(_pickled(job))
        command = sys.executable, "-c", f"from {__name__} import supervise; supervise()"
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": errors}
        with subprocess.Popen(command, cwd=folder, env=environment, text=True, **streams) as supervisor:
            try:
                for line in supervisor.stdout or ():
                    number, _, ending = line.strip().partition(" ")
                    yield int(number), _result(folder / number, ending, job.seconds)
            except BaseException:
                supervisor.terminate()
                raise
        if supervisor.returncode:
            last_words = (folder / "errors").read_text(errors="replace").strip().rpartition("\n")[2]
            raise MinesweeperError(f"the marking stopped early. {last_words}")


def _pickled(job: Job) -> bytes:
    """The job as bytes. A built-in problem is sent by name, and a teacher's with its code, which may be in a cell."""
    problem = problem_for(job.options["problem"])
    if problem in PROBLEMS.values():
        return pickle.dumps(job._replace(options=job.options | {"problem": problem.name}))
    functions = problem.solve, problem.where
    own = (each for each in functions if (code := code_of(each)) and not is_library(code.co_filename))
    modules = {module for each in own if (module := sys.modules.get(each.__module__))}
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        return bytes(cloudpickle.dumps(job))
    except (pickle.PicklingError, TypeError) as error:
        raise MinesweeperError(f"the problem's code cannot be sent to other processes: {describe(error)}") from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _result(folder: Path, ending: str, seconds: int) -> Result:
    """The values that a process left in its folder, and how it ended."""
    values = []
    with suppress(OSError, ValueError):
        for line in (folder / "values").read_bytes().splitlines():
            values.append(json.loads(line))
    if ending == "0":
        return Result(values, "finished")
    if ending == OUT_OF_TIME:
        return Result(values, "timed-out", f"Your code was still running after {seconds} seconds, and was stopped.")
    how = f"exit code {ending}" if int(ending) >= 0 else signal.strsignal(-int(ending))
    return Result(values, "crashed", f"Your code ended the whole Python process ({how}).")


def supervise() -> None:
    """Do the job in the current folder. As each process ends, print its submission's number and how it ended."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # An exit ends the processes that it has started.
    job = _job()
    context: Any = multiprocessing.get_context(job.start_method)
    problem = problem_for(job.options["problem"])
    check_fill(next(iter(problem.algorithms.values())), problem, seed=job.options["seed"])  # Forks inherit its cases.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    todo = list(reversed(range(len(job.tasks))))
    seconds: dict[Any, float] = {}  # How long each process has run.
    while todo or seconds:
        while todo and len(seconds) < cores:
            number = todo.pop()
            process = context.Process(target=_check, args=[number], name=str(number), daemon=True)
            process.start()
            seconds[process] = 0
        started = monotonic()
        wait([process.sentinel for process in seconds], timeout=1)
        waited = min(monotonic() - started, 1)  # Any more was a freeze of the whole machine.
        for process in list(seconds):
            seconds[process] += waited
            if not process.is_alive() or seconds[process] > job.seconds:
                print(process.name, OUT_OF_TIME if process.is_alive() else process.exitcode, flush=True)
                process.kill()
                process.join()
                del seconds[process]


def _check(number: int) -> None:
    """Do one task, among copies of its files, and leave its values in its folder."""
    job = _job()
    task, folder = job.tasks[number], Path(str(number)).absolute()
    (folder / "files").mkdir(parents=True)
    os.chdir(folder / "files")
    for name, file in task.files.items():
        with suppress(OSError):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, name)
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    _cap_resources(job.seconds)
    with (folder / "values").open("w") as values:
        for value in task.work(job.options):
            print(json.dumps(value), file=values, flush=True)
    os._exit(0)  # Without waiting for any threads of the student's.


def _cap_resources(seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, cap in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, 2 * seconds), (resource.RLIMIT_AS, BYTES):
            with suppress(ValueError, OSError):  # macOS has no cap on memory, and one may be lower already.
                resource.setrlimit(kind, (cap, cap))


@cache
def _job() -> Job:
    job: Job = pickle.loads(Path("job").read_bytes())
    return job
