"""The cases on which a fill is tried, and in which order."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..problems.problem import Case, Problem
from ..problems.shapes import large_shapes, small_shapes
from ..problems.trials import SMALL, Trial
from ..running.authorship import Fill

LINES_A_CELL_ONCE_SLOW = 100


class Exam:
    def __init__(self, problem: Problem, own_cases: Sequence[Case], seed: int) -> None:
        self.problem, self.own = problem, list(own_cases)
        self.small, self.large = _cases(problem, seed)

    def sit(self, fill: Fill) -> list[Trial]:
        """The large cases come only if it is right on the small ones, and end with its first failure."""
        trials = []
        for case in [*self.small, *self.own]:
            trials.append(trial := Trial(self.problem, fill, case))
            if trial.ran_out and case.size <= SMALL:  # Each such trial uses up its budget, and one is proof enough.
                break
        return trials if any(trial.failed for trial in trials) else [*trials, *self.large_trials(fill)]

    def large_trials(self, fill: Fill) -> Iterator[Trial]:
        is_slow = False
        for case in self.large:
            if is_slow and min(case.rows, case.cols) > 2:  # A wasteful fill can still finish a narrow one.
                continue
            trial = Trial(self.problem, fill, case, LINES_A_CELL_ONCE_SLOW * case.size if is_slow else None)
            yield trial
            if trial.failed:
                return
            is_slow |= trial.outcome.ending == "endless"


@lru_cache(maxsize=8)
def _cases(problem: Problem, seed: int) -> tuple[list[Case], list[Case]]:
    large = [problem.from_shape(shape) for shape in large_shapes(seed, walls=problem.walls[0] + 0.03)]
    return problem.cases(small_shapes(seed, problem.walls)), large
