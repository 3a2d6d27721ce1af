"""What to tell a student whose count of islands is wrong."""

from collections.abc import Callable, Sized
from itertools import product
from numbers import Real

from ...running.guard import Guard
from ..grids import with_digit
from ..problem import Case
from ..trials import PROBE_LINES, Runs, Trial
from . import mistakes
from .clues import REGIONS, either, only_at_size, steps_taken
from .endless import never_finishes
from .mistakes import Mistake


def diagnose(runs: Runs) -> Mistake:
    return (
        mistakes.wrong_parameters(runs)
        or mistakes.stops_the_program(runs)
        or _expects_text(runs)
        or never_finishes(runs)
        or mistakes.strays_on_a_grid(runs)
        or mistakes.raises(runs)
        or mistakes.never_runs(runs, "returns-no-count")
        or _returns_no_count(runs)
        or _miscounts(runs)
    )


def _expects_text(runs: Runs) -> Mistake | None:
    """It tells land from water when the cells are "1" and "0", and not when they are numbers."""
    coasts = ("1",), ("0",), ("101",)

    def is_right_on_text(grid: tuple[str, ...]) -> bool:
        count = Guard(runs.fill, PROBE_LINES).run(([list(row) for row in grid],)).returned
        return _is_count(count) and count == runs.problem.expected(Case(grid))

    if all(runs.probe(Case(grid)).passed for grid in coasts) or not all(map(is_right_on_text, coasts)):
        return None
    advice = 'Your fill expects the texts "1" and "0", but here the cells are the numbers 1 and 0, and 1 != "1".'
    return Mistake("compares-with-text", lambda trial: True, lambda trial: advice)


def _returns_no_count(runs: Runs) -> Mistake | None:
    def advice(trial: Trial) -> str:
        if trial.answer is None:
            remedy = "Every way out of it must return the count. What it prints is not looked at."
        elif isinstance(trial.answer, Sized):
            remedy = "Return only how many there are."
        else:
            remedy = "Return a whole number."
        return f"Your fill does not return a count: {runs.problem.difference(trial)}. {remedy}"

    return mistakes.if_seen(runs, Mistake("returns-no-count", lambda trial: not _is_count(trial.answer), advice))


def _miscounts(runs: Runs) -> Mistake:
    def always(count: Callable[[Trial], int]) -> bool:
        return all(trial.gave(count(trial)) for trial in runs.trials)

    first = runs.trials[0]
    surplus = first.answer - first.expected
    if always(lambda trial: first.answer):
        clue = f"It returns {first.answer} for every grid."
    elif always(lambda trial: trial.expected + surplus):
        clue = f"It is out by {abs(surplus)} on every grid."
    elif always(lambda trial: "".join(trial.case.grid).count("1")):
        clue = "On every grid it returns the number of land cells: joined cells should count only once."
    elif steps := steps_taken(runs):
        clue = steps.sentence()
    else:
        clue = _overlooked(runs)

    def advice(trial: Trial) -> str:
        many = "many" if trial.answer > trial.expected else "few"
        return f"Your fill counts too {many}: {runs.problem.difference(trial)}. {clue} {only_at_size(runs, trial)}"

    return Mistake("miscounts", lambda trial: _is_count(trial.answer), advice)


def _overlooked(runs: Runs) -> str:
    """Where it does not find an island of one cell."""
    sea, cells = Case(("000",) * 3), list(product(range(3), range(3)))
    missed = {cell for cell in cells if runs.probe(Case(with_digit(sea.grid, cell, "1"))).gave(0)}
    edges = {name: {cell for cell in cells if region(sea, (1, 1), cell)} for name, region in REGIONS.items()}
    places = [name for name, edge in edges.items() if name.startswith("in the") and edge <= missed]
    return f"It does not count an island of one cell {either(places)}." if places and (1, 1) not in missed else ""


def _is_count(answer: object) -> bool:
    return isinstance(answer, Real) and not isinstance(answer, bool) and answer % 1 == 0
