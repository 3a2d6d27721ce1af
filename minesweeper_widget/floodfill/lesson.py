"""A case and some fills, with a recorded run of each."""

import json
from collections.abc import Sequence
from typing import Any

from ..engine.cells import Cell, as_cell
from ..engine.errors import MinesweeperError, one_of, quoted
from .problems.catalog import problem_named
from .problems.problem import Case, Problem, check_size
from .running.authorship import Fill
from .running.outcome import Place
from .tracing import record

MAX_FILLS = 6
Algorithms = str | Fill | Sequence[str | Fill]


class Lesson:
    """It never changes: moving the start or editing a cell gives another one."""

    def __init__(
        self,
        problem: Problem,
        case: Case,
        fills: Sequence[Fill],
        suspect: Place | None = None,
        replay_of: Cell | None = None,
    ) -> None:
        """`suspect` is a line to mark. `replay_of` makes it a replay, and places its top left on the game's board."""
        check_size(case.rows, case.cols)
        self.problem, self.case, self.fills, self.suspect, self.replay_of = problem, case, fills, suspect, replay_of
        self.recordings = [record(problem, fill, case, suspect) for fill in fills]

    @classmethod
    def of(
        cls,
        board: Any,
        start: Cell | None,
        algorithms: Algorithms,
        problem: str = "minesweeper",
        color: int | None = None,
    ) -> "Lesson":
        """From the arguments of `FloodFill`."""
        chosen = problem_named(problem)
        fills = _fills(chosen, algorithms)
        if callable(board):
            raise TypeError("the board comes first: give a function as FloodFill(algorithm=my_fill)")
        return cls(chosen, chosen.case(board, start, color), fills)

    def with_start(self, cell: Cell) -> "Lesson":
        return self._with(self.problem.case(self._editable().grid, cell, self.case.color))

    def with_cell_edited(self, cell: Cell, color: int | None = None) -> "Lesson":
        case = self._editable()
        return self._with(self.problem.edited(case, as_cell(cell, case.rows, case.cols), color))

    def _editable(self) -> Case:
        if self.replay_of:
            raise MinesweeperError("a replay cannot be edited")
        return self.case

    def _with(self, case: Case) -> "Lesson":
        return Lesson(self.problem, case, self.fills, self.suspect)

    @property
    def title(self) -> str:
        return ", ".join(recording.name for recording in self.recordings)

    def to_json(self) -> str:
        recordings = [recording.for_the_page() for recording in self.recordings]
        lesson = {"problem": self.problem.name, **vars(self.case), "replay_of": self.replay_of}
        return json.dumps(lesson | {"recordings": recordings}, separators=(",", ":"))


def _fills(problem: Problem, algorithms: Algorithms) -> list[Fill]:
    listed = list(algorithms) if isinstance(algorithms, list | tuple) else [algorithms]
    if not 1 <= len(listed) <= MAX_FILLS:
        raise MinesweeperError(f"from 1 to {MAX_FILLS} algorithms can run side by side, not {len(listed)}")
    for algorithm in listed:
        if not (isinstance(algorithm, str) or callable(algorithm)):
            raise TypeError(f"an algorithm must be a name or a function {problem.signature}, not {quoted(algorithm)}")
    shipped = problem.algorithms
    return [each if callable(each) else shipped[one_of("algorithm", each, shipped)] for each in listed]
