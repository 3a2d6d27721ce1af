"""`mark`: from a download to a mark for each student."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.progress import track

from ...errors import MinesweeperError, quoted
from ..check.checker import check_fill
from ..problems.problem import Problem
from ..program.entry import Fill
from .downloads import Node, read_download
from .hand_ins import HandIn
from .judging import Assessment, assessment_in, judge
from .marks import Marks
from .names import names_of, pages_of
from .output import OutputFolder
from .pages import conditions_of, page_of
from .processes import Task, run_each
from .rows import attempts_in, files_to_check, nodes_that_may_get_a_row, rows_of
from .students import hand_ins_in, shared_files_for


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
    """Mark a class's .py and .ipynb files, on all cores. Every student gets a row.

    Each submission runs in a process of its own, with a copy of its own files. Only on Linux does the system enforce
    that. One that crashes, hangs or cannot be read costs only its own row.

    Args:
        folder: The folder or the zip that has the submissions. A mark's name is its file's path in it, with no suffix.
        problem: As for `check_fill`.
        entry: As for `check_fill`.
        call: As for `check_fill`.
        boards: As for `check_fill`.
        seed: As for `check_fill`.
        require: As for `check_fill`.
        out: A folder to write marks.csv to, with index.html on the class's mistakes, and a page for each student.

    Returns:
        The mark of each attempt, by name. Its `score` is None if it could not be judged. A notebook shows a table.
    """
    boards = list(boards) if isinstance(boards, Iterator) else boards
    options: dict[str, Any] = {"problem": problem, "entry": entry, "call": call, "boards": boards}
    options |= {"seed": seed, "require": require}
    check_fill("", **options)  # A bad option is the teacher's error, and no student's.
    place = Path(folder).expanduser()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        hand_ins = list(hand_ins_in(read_download(place, Path(scratch)), is_zipped=place.is_file()))
        names = names_of([node for each in hand_ins for node in nodes_that_may_get_a_row(each)])
        pages = pages_of(list(names.values()))
        output = None if out is None else OutputFolder(Path(out).expanduser(), pages)
        assess = partial(_assessments, options=options, scratch=Path(scratch), with_pages=bool(output))

        # What may be the teacher's is checked first, since the students may use it only if it has no attempt.
        doubtful = [each for each in hand_ins if each.may_be_the_teachers]
        assessments = assess(doubtful, teachers=[])
        teachers = [each for each in doubtful if not attempts_in(each, assessments)]
        students = [each for each in hand_ins if each not in teachers]
        assessments = assess(students, teachers)
        rows = [(each.student, *row) for each in students for row in rows_of(each, assessments).items()]
    if not rows:
        raise MinesweeperError(f"{quoted(str(place))} has no .py or .ipynb file of a student's, and no other work")

    marks, conditions = Marks(skipped=[str(each.nodes[0].path) for each in teachers]), conditions_of(options)
    for student, node, assessment in sorted(rows, key=lambda row: names[row[1]]):
        page = page_of(names[node], assessment, conditions) if output else ""
        marks[names[node]] = replace(assessment.mark, student=student, page_html=page)
    if output:
        output.write(marks)
    return marks


def _assessments(
    hand_ins: Sequence[HandIn], teachers: Sequence[HandIn], options: dict[str, Any], scratch: Path, with_pages: bool
) -> dict[Node, Assessment]:
    """Check each of their files in a process of its own. `options` are the keywords of `check_fill`."""
    nodes, tasks = [], []
    for hand_in in hand_ins:
        shared = shared_files_for(hand_in, teachers)
        for file in files_to_check(hand_in):
            files = *shared, *hand_in.copy_for(file)  # Of two with one path, the student's counts.
            sources = {str(each.path): each.node.source for each in files if each.node.source}
            nodes.append(file.node)
            tasks.append(Task(sources, partial(judge, str(file.path), with_pages)))
    if not tasks:
        return {}
    with closing(run_each(tasks, options, scratch)) as results:
        ended = track(results, "Marking", len(tasks), transient=True)
        return {nodes[index]: assessment_in(result) for index, result in ended}
