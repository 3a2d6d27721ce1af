"""A smallest case that shows a mistake."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, takewhile

from ..problems.advice.mistakes import Mistake
from ..problems.problem import Case, Problem
from ..problems.shapes import tiny_shapes
from ..problems.trials import SMALL, Runs, Trial, expected
from .allowance import Allowance


def smallest(runs: Runs, mistake: Mistake) -> Trial:
    problem, allowance, tried = runs.problem, Allowance(250_000, seconds=1), set()
    failures = [trial for trial in runs.failed if mistake.shows_in(trial)]
    # Where nothing should spread, most mistakes look alike, so a real flood makes the better example.
    floods = [trial for trial in failures if len(trial.due) > 1]
    best = min(floods or failures, key=lambda trial: trial.case.size)

    def first_failure(cases: Iterable[Case]) -> Trial | None:
        for case in takewhile(lambda _: not allowance.is_spent, cases):
            if case not in tried and (not floods or len(problem.cells(case, expected(problem, case))) > 1):
                tried.add(case)
                trial = allowance.pay_for(Trial(problem, runs.fill, case))
                if trial.failed and mistake.shows_in(trial):
                    return trial
        return None

    tiny = takewhile(lambda shape: shape.size < best.case.size <= SMALL, tiny_shapes())
    candidates: Iterable[Case] = chain(map(problem.from_shape, tiny), _smaller(problem, best.case))
    while smaller := first_failure(candidates):
        best, candidates = smaller, _smaller(problem, smaller.case)
    return best


def _smaller(problem: Problem, case: Case) -> Iterator[Case]:
    """The case less some rows or some columns, many before few, or with less in it."""
    count = max(case.rows, case.cols)
    while count := count // 2:
        cut = chain(_without_rows(case, count), map(_mirrored, _without_rows(_mirrored(case), count)))
        yield from map(problem.tidied, cut)
    yield from problem.simpler(case)


def _without_rows(case: Case, count: int) -> Iterator[Case]:
    for first in range(0, case.rows if count < case.rows else 0, count):
        gone = range(first, min(first + count, case.rows))
        if case.start is None or case.start[0] not in gone:
            start = case.start and (case.start[0] - (len(gone) if case.start[0] > first else 0), case.start[1])
            yield replace(case, grid=case.grid[: gone.start] + case.grid[gone.stop :], start=start)


def _mirrored(case: Case) -> Case:
    return replace(case, grid=tuple(map("".join, zip(*case.grid, strict=True))), start=case.start and case.start[::-1])
