"""Checking each submission in a process of its own.

A new interpreter, the supervisor, starts those processes. It has no threads, so it can fork where the system does, and
where it must spawn, nothing of the teacher's script or notebook is run again. Jobs and results pass through files.
"""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

import cloudpickle

from ...errors import MinesweeperError, describe
from ..check.checker import check_fill
from ..check.report import Report, Verdict
from ..check.score import Band
from ..problems.catalog import PROBLEMS, problem_for
from ..program.entry import code_of
from ..program.interpreter import is_library
from .marks import Mark

SECONDS, BYTES = 60, 2 * 2**30  # For each submission.
OUT_OF_TIME = "out of time"
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# A fixed hash seed makes sets of strings iterate in one order. More BLAS threads would use up the cap on memory.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1", "MPLBACKEND": "agg"}


class Job(NamedTuple):
    """What the supervisor is to do. `options` are the keywords of `check_fill`."""

    files: list[tuple[str, Path]]
    options: dict[str, Any]
    with_pages: bool
    seconds: int
    start_method: str


def check_each(files: Mapping[str, Path], options: dict[str, Any], with_pages: bool) -> Iterator[tuple[str, Mark]]:
    """The name and the mark of each file, as it is done."""
    job = Job(list(files.items()), options, with_pages, SECONDS, START_METHOD)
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
                    student, _ = job.files[int(number)]
                    yield student, _result(folder / number, ending, job.seconds)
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


def _result(folder: Path, ending: str, seconds: int) -> Mark:
    """The mark that a process left in its folder, or else one that says how the process ended."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        mark: Mark = pickle.loads((folder / "mark").read_bytes())
        return replace(mark, page_html=(folder / "page").read_text("utf-8")) if ending == "0" else mark
    if ending == OUT_OF_TIME:
        return _mark(_failed("timed-out", f"Your code was still running after {seconds} seconds, and was stopped."))
    how = f"exit code {ending}" if int(ending) >= 0 else signal.strsignal(-int(ending))
    return _mark(_failed("crashed", f"Your code ended the whole Python process ({how})."))


def _failed(kind: str, message: str) -> Report:
    return Report(None, Verdict(message, Band.NOT_RUN, kind))


def _mark(report: Report) -> Mark:
    return Mark(**report.to_dict(), cause=report.cause, summary_html=report._repr_html_())


def supervise() -> None:
    """Do the job in the current folder. As each process ends, print its submission's number and how it ended."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # An exit ends the processes that it has started.
    job = _job()
    context: Any = multiprocessing.get_context(job.start_method)
    problem = problem_for(job.options["problem"])
    check_fill(next(iter(problem.algorithms.values())), problem, seed=job.options["seed"])  # Forks inherit its cases.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    todo = list(reversed(range(len(job.files))))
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
    """Check one submission, in an empty folder of its own, and leave its mark there."""
    job = _job()
    (name, file), folder = job.files[number], Path(str(number)).absolute()
    folder.mkdir()
    os.chdir(folder)
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    _cap_resources(job.seconds)
    try:
        report = check_fill(file, **job.options)
    except OSError as error:
        report = _failed("unreadable", f"The file cannot be read: {error.strerror}.")
    except Exception as error:
        report = _failed("crashed", f"The check stopped with {describe(error)}.")
    (folder / "mark").write_bytes(pickle.dumps(_mark(report)))  # It stands even if the stepper's run crashes.
    (folder / "page").write_text(report.to_html(name) if job.with_pages else "", "utf-8", errors="replace")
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
