"""A lesson, which is what the stepper shows: one case, a recorded run of each fill on it, and one slider for all."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..engine.grid import Cell
from ..errors import MinesweeperError, one_of, quoted
from .packing import Packable
from .problems.case import Case, check_size
from .problems.catalog import problem_for
from .problems.problem import Problem
from .problems.reference import UnfairCaseError
from .program.entry import Fill
from .program.program import Program
from .program.text import Place
from .submission import Submission, is_submission, load
from .trace import record
from .trace.recording import Recording

MAX_FILLS = 6
ALGORITHM_ALIASES = {"bfs": "queue", "dfs": "recursive"}
Algorithms = Submission | Sequence[Submission]


class Replay(NamedTuple):
    """Where a lesson that replays a game's flood comes from."""

    corner: Cell  # The place of its top left cell on the game's board.
    already_open: dict[Cell, str]  # The labels of the cells that were open before the click.


class Lesson:
    """A case with its recorded runs. It never changes: an edit gives another one."""

    def __init__(
        self,
        problem: Problem,
        case: Case,
        programs: Sequence[Program],
        suspect: Place | None = None,
        replay: Replay | None = None,
    ) -> None:
        """`suspect` is a line to mark."""
        check_size(case.rows, case.cols)
        self.problem, self.case, self.programs = problem, case, programs
        self.suspect, self.replay = suspect, replay
        recordings = [record(problem.as_taken_by(each), each, case, suspect) for each in programs]
        if replay:
            for recording in recordings:
                recording.first_view = list(Case(tuple(recording.first_view)).with_labels(replay.already_open).grid)
        self.title = ", ".join(recording.name for recording in recordings)
        self.last_step = Timeline(recordings).last
        self._recordings = Packable(recordings)

    @classmethod
    def of(
        cls,
        board: Any,
        start: Cell | None,
        algorithms: Algorithms,
        problem: Problem | str = "minesweeper",
        color: int | None = None,
        entry: str | None = None,
        goal: Cell | None = None,
        call: Fill | None = None,
    ) -> "Lesson":
        """From the arguments of `FloodFill`."""
        chosen = problem_for(problem)
        programs = _programs(chosen, algorithms, entry, call)
        if callable(board):
            raise TypeError("the board comes first: give a function as FloodFill(algorithm=my_fill)")
        return cls(chosen, chosen.case(board, start, color, goal), programs)

    def edited(self, tool: str, cell: Cell, color: int | None, step: int) -> tuple["Lesson", int]:
        """The lesson after a click on its board at this step, and the step to show.

        Step numbers do not carry over to another run, so the new lesson is at its start, or at its end if this one was.
        """
        if self.replay:
            raise MinesweeperError("a replay cannot be edited")
        moves = tool in ("start", "goal")
        try:
            case = (
                self.problem.moved(self.case, **{tool: cell}) if moves else self.problem.edited(self.case, cell, color)
            )
        except UnfairCaseError:  # Whoever clicks may never have seen the teacher's `where`.
            change = f"a {tool} at" if moves else "that change to"
            raise MinesweeperError(f"this problem does not allow {change} {tuple(cell)}") from None
        lesson = Lesson(self.problem, case, self.programs, self.suspect)
        return lesson, lesson.last_step if step >= self.last_step else 0

    @property
    def already_open(self) -> dict[Cell, str]:
        return self.replay.already_open if self.replay else {}

    @property
    def recordings(self) -> list[Recording]:
        return self._recordings.get()

    @property
    def timeline(self) -> "Timeline":
        return Timeline(self.recordings)

    def to_json(self) -> str:
        """All that the page needs. js/src/lesson/recording.ts has its type."""
        lesson = vars(self.case.with_labels(self.already_open)) | {
            "style": self.problem.style.for_the_page(),
            "replay_of": self.replay and self.replay.corner,
            "already_open": list(self.already_open),
            "recordings": [recording.for_the_page() for recording in self.recordings],
        }
        return json.dumps(lesson, separators=(",", ":"), check_circular=False)


def _programs(problem: Problem, algorithms: Algorithms, entry: str | None, call: Fill | None) -> list[Program]:
    listed = list(algorithms) if isinstance(algorithms, list | tuple) else [algorithms]
    if not 1 <= len(listed) <= MAX_FILLS:
        raise MinesweeperError(f"from 1 to {MAX_FILLS} algorithms can run side by side, not {len(listed)}")
    submissions = [_submission(problem, each) for each in listed]
    shipped = problem.algorithms.values()  # These have the problem's own signature, and need no adapter.
    return [load(each, problem, entry, None if each in shipped else call) for each in submissions]


def _submission(problem: Problem, algorithm: Submission) -> Submission:
    """A shipped fill by its name, or a student's. Source text has more than one line, or a colon."""
    if isinstance(algorithm, str) and not {"\n", ":"} & set(algorithm.strip()):
        if algorithm == "default":
            return next(iter(problem.algorithms.values()))
        aliases = {alias: name for alias, name in ALGORITHM_ALIASES.items() if name in problem.algorithms}
        name = one_of("algorithm", algorithm, [*problem.algorithms, *aliases])
        return problem.algorithms[aliases.get(name, name)]
    if not is_submission(algorithm):
        raise TypeError(f"an algorithm must be a name or a function {problem.signature}, not {quoted(algorithm)}")
    return algorithm


class Timeline:
    """One slider for runs that stand side by side. js/src/lesson/timeline.ts has the same rule.

    The slider counts the first run's steps, and each other run keeps up by having as many cells open. Between two
    cells, its steps are aligned with the nearer opening, so that the lines which pick a cell are lit together. If
    another run opens more cells than the first, the slider goes on through the rest of that one.
    """

    def __init__(self, recordings: Sequence[Recording]) -> None:
        self._first = first = recordings[0]
        furthest = max(recordings, key=lambda recording: len(recording.opens))
        takes_over_at = first.steps if furthest is first else _step_with_open(furthest, len(first.opens))
        shift = first.steps - takes_over_at  # From a step of the furthest run to the slider.
        self._opens = [*first.opens, *(step + shift for step in furthest.opens[len(first.opens) :])]
        self.last = furthest.steps + shift

    def step_of(self, recording: Recording, position: int) -> int:
        """The step of one run when the slider is at this position."""
        if position >= self.last:
            return recording.steps
        if recording is self._first:
            return min(position, recording.steps)
        cells = bisect_right(self._opens, position)
        since = position - (self._opens[cells - 1] if cells else 0)
        until = (self._opens[cells] if cells < len(self._opens) else self.last) - position
        opened, next_opens = _step_with_open(recording, cells), _step_with_open(recording, cells + 1)
        middle = (opened + next_opens) // 2
        return min(opened + since, middle) if since < until else max(next_opens - until, middle)


def _step_with_open(recording: Recording, cells: int) -> int:
    """The earliest step with this many cells open, or the last if it never gets that far."""
    if cells > len(recording.opens):
        return recording.steps
    return recording.opens[cells - 1] if cells else 0
