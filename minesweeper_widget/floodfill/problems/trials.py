"""One run of a fill on one case, and all the runs on which the advice rests."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from ...engine.cells import Cell
from ..running.authorship import Fill
from ..running.guard import Guard
from .problem import Case, Problem

SMALL = 42  # Cells. On a case of up to this size, even a wasteful fill must finish.
SHORT = 8  # The longest side of a random small case.
SECONDS, MOST_SECONDS, SECONDS_IF_LARGE = 1.5, 4.5, 3.0
SLOWEST_PACE = 50_000  # Lines a second. Time must not run out before the lines do, or a slow machine would fail a fill.
PROBE_LINES, PROBE_SECONDS = 4000, 0.3  # Enough to see what a fill does on a few cells.


def budget(case: Case) -> int:
    """The lines after which a run counts as endless."""
    return 35_000 + 400 * case.size**2 if case.size <= SMALL else max(200_000, 250 * case.size)


class Trial:
    def __init__(
        self,
        problem: Problem,
        fill: Fill,
        case: Case,
        lines: int | None = None,
        guard: Callable[[Fill, int, float], Guard] = Guard,
    ) -> None:
        self.problem, self.case, self.attempt = problem, case, problem.attempt(fill, case)
        random.seed(0)  # A fill that shuffles gets the same verdict every time. The checker puts the state back.
        for_its_lines = min(max(SECONDS, round((lines or budget(case)) / SLOWEST_PACE, 1)), MOST_SECONDS)
        seconds = for_its_lines if case.size <= SMALL else SECONDS_IF_LARGE
        if lines and lines <= PROBE_LINES:
            seconds = PROBE_SECONDS
        self.outcome = guard(fill, lines or budget(case), seconds).run(self.attempt.arguments)
        self.answer, self.expected = problem.answer(self.attempt, self.outcome.returned), expected(problem, case)
        self.finished = self.outcome.ending == "finished"
        self.ran_out = self.outcome.ending in ("endless", "too-deep")
        self.passed = self.finished and self.gave(self.expected)

    def gave(self, answer: object) -> bool:
        try:
            return bool(self.answer == answer)
        except Exception:  # A fill can return anything, such as an array, which is neither equal nor unequal.
            return False

    @cached_property
    def done(self) -> frozenset[Cell]:
        """The cells that it opened or painted."""
        return self.problem.cells(self.case, self.answer)

    @cached_property
    def due(self) -> frozenset[Cell]:
        return self.problem.cells(self.case, self.expected)

    @property
    def missing(self) -> frozenset[Cell]:
        return self.due - self.done

    @property
    def extra(self) -> frozenset[Cell]:
        return self.done - self.due

    @property
    def excused(self) -> bool:
        """Whether a large case was too much for it, with nothing done wrong up to then."""
        return self.ran_out and self.case.size > SMALL and not self.extra

    @property
    def failed(self) -> bool:
        return not self.passed and not self.excused


class Runs:
    """A fill's trials so far. The experiments change the cases in one respect, and see whether it still fails."""

    def __init__(self, problem: Problem, fill: Fill, trials: Iterable[Trial]) -> None:
        self.problem, self.fill = problem, fill
        self.trials = [trial for trial in trials if not trial.excused]
        self.failed = [trial for trial in self.trials if trial.failed]
        self.fails_small = any(max(trial.case.rows, trial.case.cols) <= SHORT for trial in self.failed)

    def probe(self, case: Case) -> Trial:
        return Trial(self.problem, self.fill, case, PROBE_LINES)

    @cached_property
    def passes_inland(self) -> bool:
        """Whether it is right inside a double wall, where the edge makes no difference."""
        return self._passes_when(self._inland)

    @cached_property
    def passes_symmetric(self) -> bool:
        """Whether it is right on mirror images of themselves, where rows and columns make no difference."""
        return self._passes_when(_symmetric) and self._passes_when(lambda case: _symmetric(_upside_down(case)))

    def _passes_when(self, change: Callable[[Case], Case]) -> bool:
        cases = dict.fromkeys(change(trial.case) for trial in self.trials if trial.case.size <= SMALL)
        return all(Trial(self.problem, self.fill, self.problem.tidied(case)).passed for case in cases)

    def _inland(self, case: Case) -> Case:
        wall = self.problem.wall(case)
        shore = (wall * (case.cols + 4),) * 2
        grid = *shore, *(wall * 2 + row + wall * 2 for row in case.grid), *shore
        return replace(case, grid=grid, start=case.start and (case.start[0] + 2, case.start[1] + 2))


def _symmetric(case: Case) -> Case:
    side = min(case.rows, case.cols)
    start = case.start and (min(case.start), min(case.start))

    def label(row: int, col: int) -> str:
        return case.at(case.start if case.start and (row, col) == start else (min(row, col), max(row, col)))

    return replace(case, grid=tuple("".join(label(r, c) for c in range(side)) for r in range(side)), start=start)


def _upside_down(case: Case) -> Case:
    return replace(case, grid=case.grid[::-1], start=case.start and (case.rows - 1 - case.start[0], case.start[1]))


@lru_cache(maxsize=2048)
def expected(problem: Problem, case: Case) -> Any:
    return problem.expected(case)
