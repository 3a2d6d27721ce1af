"""Shrinking: the search for a smallest case that still shows a mistake."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from ..problems.case import SMALL, Case
from ..problems.problem import Problem
from ..problems.shapes import tiny_shapes
from .advice import Mistake
from .trials import Runs, SearchBudget, Trial


def smallest(runs: Runs, mistake: Mistake) -> Trial:
    problem, search, tried = runs.problem, SearchBudget(250_000), set()
    failures = [trial for trial in runs.failed if mistake.shows_in(trial)]
    # Where nothing should spread, most mistakes look alike, so a real flood makes the better example.
    floods = [trial for trial in failures if len(trial.expected_cells) > 1]
    best = min(floods or failures, key=lambda trial: trial.case.size)

    def first_failure(cases: Iterable[Case]) -> Trial | None:
        for case in takewhile(lambda _: not search.is_spent, cases):
            is_new = case not in tried and problem.is_fair(case)
            tried.add(case)
            if is_new and (not floods or len(problem.answer.cells(case, problem.expected(case))) > 1):
                trial = search.pay_for(Trial(problem, runs.program, case))
                if trial.failed and mistake.shows_in(trial):
                    return trial
        return None

    tiny = takewhile(lambda shape: shape.size < best.case.size <= SMALL, tiny_shapes())
    candidates: Iterable[Case] = chain(map(problem.from_shape, tiny), _smaller(problem, best.case))
    while smaller := first_failure(candidates):
        best, candidates = smaller, _smaller(problem, smaller.case)
    return best


def _smaller(problem: Problem, case: Case) -> Iterator[Case]:
    """The case with runs of rows or columns cut out, longest first, and then simpler cases of the same size."""
    count = max(case.rows, case.cols)
    while count := count // 2:
        cut = chain(_without_rows(case, count), map(Case.transposed, _without_rows(case.transposed(), count)))
        yield from map(problem.grids.tidied, cut)
    yield from problem.grids.simpler(case)


def _without_rows(case: Case, count: int) -> Iterator[Case]:
    for first in range(0, case.rows if count < case.rows else 0, count):
        gone = range(first, min(first + count, case.rows))
        if not any(cell and cell[0] in gone for cell in (case.start, case.goal)):
            yield _without(case, gone)


def _without(case: Case, rows: range) -> Case:
    grid = case.grid[: rows.start] + case.grid[rows.stop :]
    return case.moved(grid, lambda row, col: (row - len(rows) if row >= rows.stop else row, col))
