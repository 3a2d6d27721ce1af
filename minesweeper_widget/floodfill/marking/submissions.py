"""`mark`: from a download to a mark for each student."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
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
from .marks import Mark, Marks
from .names import names_of, pages_of
from .output import OutputFolder
from .pages import conditions_of, page_of
from .processes import Task, run_each
from .rows import files_to_check, has_an_attempt, rows_of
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
        hand_ins = list(hand_ins_in(read_download(place, Path(scratch)), from_a_zip=place.is_file()))
        names = names_of([node for each in hand_ins for node in _nodes_to_name(each)])
        pages = pages_of(list(names.values()))
        output = None if out is None else OutputFolder(Path(out).expanduser(), pages)
        students, assessments = _Checks(options, Path(scratch), with_pages=bool(output)).of_a_class(hand_ins)
        rows = [(each.student, *row) for each in students for row in rows_of(each, assessments).items()]
    if not rows:
        raise MinesweeperError(f"{quoted(str(place))} has no .py or .ipynb file of a student's, and no other work")
    marks, conditions = {}, conditions_of(options)
    for student, node, assessment in sorted(rows, key=lambda row: names[row[1]]):
        page = page_of(names[node], assessment, conditions) if output else ""
        marks[names[node]] = Mark(**assessment.mark, student=student, page_html=page)
    skipped = [str(each.node.path) for each in hand_ins if each not in students]
    if not output:
        return Marks(marks.items(), skipped)
    written = Marks(marks.items(), skipped, output.seen_from_here(), pages)
    output.write(written)
    return written


def _nodes_to_name(hand_in: HandIn) -> list[Node]:
    """Those that may get a row."""
    nodes = [file.node for file in hand_in.files if file.node.may_hold_code]
    return nodes if hand_in.node in nodes else [*nodes, hand_in.node]


@dataclass(frozen=True)
class _Checks:
    """Checks files, each in a process of its own. `options` are the keywords of `check_fill`."""

    options: dict[str, Any]
    temporary: Path
    with_pages: bool

    def of_a_class(self, hand_ins: Sequence[HandIn]) -> tuple[list[HandIn], dict[Node, Assessment]]:
        """The hand-ins that are students', and the assessment of each file.

        Those that may be the teacher's go first, since they are shared with the rest only if they have no attempt.
        """
        doubtful = [each for each in hand_ins if each.may_be_the_teachers]
        assessments = self._of(doubtful, teachers=[])
        teachers = [each for each in doubtful if not has_an_attempt(each, assessments)]
        students = [each for each in hand_ins if each not in teachers]
        rest = [each for each in students if each not in doubtful or shared_files_for(each, teachers)]
        return students, assessments | self._of(rest, teachers)

    def _of(self, hand_ins: Sequence[HandIn], teachers: Sequence[HandIn]) -> dict[Node, Assessment]:
        nodes, tasks = [], []
        for hand_in in hand_ins:
            files = *shared_files_for(hand_in, teachers), *hand_in.files  # Of two with one path, the student's counts.
            sources = {str(path): node.source for node, path in files if node.source}
            for node, path in files_to_check(hand_in):
                nodes.append(node)
                tasks.append(Task(sources, partial(judge, str(path), self.with_pages)))
        if not tasks:
            return {}
        with closing(run_each(tasks, self.options, self.temporary)) as results:
            ended = track(results, "Marking", len(tasks), transient=True)
            return {nodes[index]: assessment_in(result) for index, result in ended}
