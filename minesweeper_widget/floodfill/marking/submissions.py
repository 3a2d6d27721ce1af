"""`mark`, and the submissions that it finds in a folder."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from rich.progress import track

from ...errors import MinesweeperError, describe, quoted
from ..check.checker import check_fill
from ..check.report import Report, Verdict
from ..check.score import Band
from ..problems.problem import Problem
from ..program.entry import Fill
from .marks import WRITTEN, Mark, Marks, OutputFolder
from .processes import Result, Task, run_each

SUFFIXES = ".py", ".ipynb"


def mark(
    folder: str | os.PathLike[str],
    problem: str | Problem = "minesweeper",
    *,
    entry: str | None = None,
    call: Fill | None = None,
    boards: Iterable[Any] | None = None,
    seed: int | None = None,
    require: str | Sequence[str] | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Marks:
    """Check every .py and .ipynb file in a folder and its subfolders, on all cores.

    A submission that crashes, hangs or cannot be read costs only its own row. This is no sandbox: the students' code
    can do whatever you can.

    Args:
        folder: Where the submissions are. A mark's name is its file's path under this folder, with no suffix.
        problem: As for `check_fill`.
        entry: As for `check_fill`.
        call: As for `check_fill`.
        boards: As for `check_fill`.
        seed: As for `check_fill`.
        require: As for `check_fill`.
        out: A folder to write marks.csv to, with index.html on the class's mistakes, and a page for each student.

    Returns:
        Each student's mark, by name. A notebook shows them as a table.
    """
    boards = list(boards) if isinstance(boards, Iterator) else boards
    options: dict[str, Any] = {"problem": problem, "entry": entry, "call": call, "boards": boards}
    options |= {"seed": seed, "require": require}
    check_fill("", **options)  # A bad option is the teacher's error, and no student's.
    files, skipped = _submissions(Path(folder).expanduser())
    output = None if out is None else OutputFolder(Path(out).expanduser(), files)
    names = list(files)
    tasks = [_task(name, file, with_page=bool(output)) for name, file in files.items()]
    results = track(run_each(tasks, options), "Marking", len(tasks), transient=True)
    marks = Marks(sorted((names[index], _mark(result)) for index, result in results), skipped)
    if output:
        output.write(marks)
    return marks


def _task(name: str, file: Path, with_page: bool) -> Task:
    beside = {each.relative_to(file.parent).as_posix(): each for each in file.parent.rglob("*.py")}
    return Task(beside | {file.name: file}, partial(_check, name, file.name, with_page))


def _check(name: str, file: str, with_page: bool, options: dict[str, Any]) -> Iterator[Any]:
    """The fields of a file's mark, and then its page. The mark stands even if the stepper's run crashes."""
    try:
        report = check_fill(Path(file), **options)
    except OSError as error:
        report = _failed("unreadable", f"The file cannot be read: {error.strerror}.")
    except Exception as error:
        report = _failed("crashed", f"The check stopped with {describe(error)}.")
    yield _fields(report)
    if with_page:
        yield report.to_html(name)


def _mark(result: Result) -> Mark:
    fields, *page = result.values or [_fields(_failed(result.ending, result.reason))]
    return Mark(**fields, page_html="".join(page))


def _failed(kind: str, message: str) -> Report:
    return Report(None, Verdict(message, Band.NOT_RUN, kind))


def _fields(report: Report) -> dict[str, Any]:
    return report.to_dict() | {"cause": report.cause, "summary_html": report._repr_html_()}


def _submissions(folder: Path) -> tuple[dict[str, Path], list[str]]:
    """The files to mark, by name, and the folder's entries that have none. Two files of one name keep their suffix."""
    if not folder.is_dir():
        raise MinesweeperError(f"there is no folder {quoted(str(folder))}")
    found = {entry: list(_code_in(entry)) for entry in _entries(folder)}
    files = [file.relative_to(folder) for each in found.values() for file in each]
    if not files:
        raise MinesweeperError(f"the folder {quoted(str(folder))} has no .py or .ipynb file")
    uses = Counter(file.with_suffix("") for file in files)
    names = (file.with_suffix("") if uses[file.with_suffix("")] == 1 else file for file in files)
    submissions = {_as_text(name): folder.absolute() / file for name, file in zip(names, files, strict=True)}
    return submissions, [_as_text(entry.relative_to(folder)) for entry in found if not found[entry]]


def _code_in(entry: Path) -> Iterator[Path]:
    if not entry.is_dir():
        yield from [entry] if entry.suffix.lower() in SUFFIXES else []
    elif not entry.is_symlink():  # A link may lead round in a circle.
        with suppress(PermissionError):
            for each in _entries(entry):
                yield from _code_in(each)


def _entries(folder: Path) -> list[Path]:
    """What is in a folder, but for checkpoints and other hidden files, virtual environments and earlier marks."""
    shown = (entry for entry in sorted(folder.iterdir()) if not entry.name.startswith((".", "__")))
    return [entry for entry in shown if not any(chain(entry.glob("pyvenv.cfg"), entry.glob(WRITTEN)))]


def _as_text(path: Path) -> str:
    """A path as printable text. An old archive may give a file a name that is not valid UTF-8."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")
