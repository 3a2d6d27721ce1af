"""The cases on which a fill is tried, and in which order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

from ...errors import MinesweeperError, quoted
from ..problems.case import Case
from ..problems.problem import Problem
from ..program.program import Program
from .trials import Trial

LINES_A_CELL_ONCE_SLOW = 100


class Suite:
    """The cases of one check: `small` and `large` ones from a seed, and the teacher's `own`."""

    def __init__(self, problem: Problem, own_cases: Sequence[Case], seed: int) -> None:
        self.problem, self.own = problem, list(own_cases)
        self.small, self.large = problem.cases(seed)

    def small_trials(self, program: Program) -> Iterator[Trial]:
        for case in [*self.small, *self.own]:
            yield (trial := Trial(self.problem, program, case))
            if trial.used_up_its_limits:  # Each such trial is slow, and one is proof enough.
                return

    def large_trials(self, program: Program) -> Iterator[Trial]:
        is_slow = False
        for case in self.large:
            if is_slow and min(case.rows, case.cols) > 2:  # A wasteful fill can finish only the narrow cases.
                continue
            trial = Trial(self.problem, program, case, LINES_A_CELL_ONCE_SLOW * case.size if is_slow else None)
            yield trial
            if trial.failed:
                return
            is_slow |= trial.outcome.ending == "endless"


def read_boards(problem: Problem, boards: Iterable[Any] | None) -> list[Case]:
    """A teacher's cases, from (map or grid, start) pairs. A third item is the goal or the colour."""
    if boards is None:
        return []
    if isinstance(boards, str) or not isinstance(boards, Iterable) or _is_pair(boards):
        raise TypeError(f"boards must be a list of (map or grid, start) pairs, not {quoted(boards)}")
    cases = []
    for number, entry in enumerate(boards):
        if problem.has_start and not _is_pair(entry):
            raise TypeError(f"boards[{number}] must be a pair (map or grid, start), not {quoted(entry)}")
        source, start, *others = entry if _is_pair(entry) else (entry, None)
        names = [name for name in problem.parameters if name in ("goal", "color")] or ["color"]
        try:
            case = problem.case(source, start if problem.has_start else None, **dict(zip(names, others, strict=False)))
            cases.append(replace(case, required=True))
        except (MinesweeperError, TypeError) as error:
            raise type(error)(f"boards[{number}]: {error}") from None
    return cases


def _is_pair(entry: Any) -> bool:
    """Whether it is a (grid, start) pair, and not a grid such as `[[0, 1], [1, 1]]`, whose rows look like starts."""
    if not isinstance(entry, list | tuple) or len(entry) not in (2, 3, 4):
        return False
    return (entry[1] is None or _is_numbers(entry[1])) and not _is_numbers(entry[0])


def _is_numbers(row: Any) -> bool:
    return isinstance(row, Iterable) and all(isinstance(each, Integral) for each in row)
