"""The rules of advice for a count of islands, and for the answer to a teacher's problem, which may be anything."""

from collections.abc import Callable, Sized
from dataclasses import replace
from numbers import Real

from ....errors import quoted
from ....text import either
from ...problems.case import Case
from ...problems.islands import LAND, WATER
from ..trials import Runs, Trial
from .clues import EDGES, steps_taken
from .mistake import CHANGE_IT, Mistake

RETURN_IT = "Every way out of it must return the {}. What it prints is not looked at."


def returns_no_count(runs: Runs) -> Mistake:
    def advice(trial: Trial) -> str:
        if trial.actual is None:
            return RETURN_IT.format("count")
        return "Return only how many there are." if isinstance(trial.actual, Sized) else "Return a whole number."

    summary = "does not return a count"
    return Mistake("returns-no-count", summary, lambda trial: not _is_count(trial.actual), advice=advice)


def miscounts(runs: Runs) -> Mistake:
    first = runs.failed[0]
    too_many = first.actual > first.expected
    mistake = Mistake(
        "miscounts",
        f"counts too {'many' if too_many else 'few'}",
        lambda trial: _is_count(trial.actual) and (trial.actual > trial.expected) == too_many,
    )
    land_cells = "returns the number of land cells on every grid"
    if counts_cells := _if_always(runs, mistake, lambda trial: len(trial.case.cells(LAND)), land_cells):
        return replace(counts_cells, advice="Joined cells should count only once.")
    if with_pattern := _with_pattern(runs, mistake):
        return with_pattern
    return replace(mistake, clue=steps.clue if (steps := steps_taken(runs)) else _overlooked(runs))


def no_answer(runs: Runs) -> Mistake | None:
    answer = runs.problem.answer
    if answer.in_place:
        does_nothing = not any(trial.actual_cells for trial in runs.trials)
        return Mistake("no-answer", "changes nothing", advice=CHANGE_IT.format("grid")) if does_nothing else None
    return Mistake(
        "no-answer",
        "does not return an answer",
        lambda trial: trial.outcome.returned is None or (not answer.is_returned and not trial.actual),
        lambda trial: f"it returned {quoted(trial.outcome.returned)}, but the answer is {quoted(trial.expected)}",
        advice=RETURN_IT.format("answer"),
    )


def wrong_answer(runs: Runs) -> Mistake:
    """The fallback. It says "answers like a search that ...", since a student may search back from the goal."""
    mistake = Mistake("wrong-answer", "gives a wrong answer")
    if runs.problem.answer.is_returned and (with_pattern := _with_pattern(runs, mistake)):
        return with_pattern
    if (steps := steps_taken(runs)) and steps.clue:
        return replace(mistake, clue=f"answers like a search that {steps.clue}", gist=steps.clue)
    if runs.fails_small and runs.passes_inland:
        grids = runs.problem.grids
        walls = sorted({quoted(grids.values[grids.wall(trial.case)]) for trial in runs.failed})
        clue = f"is right once the grid has a border of {either(walls)} all round"
        return replace(mistake, clue=clue, gist="goes wrong at the edge")
    return mistake


def _with_pattern(runs: Runs, mistake: Mistake) -> Mistake | None:
    """The mistake with a clue, if the fill's answers are all the same or all out by the same number."""
    first = runs.failed[0]
    clue = f"returns {quoted(first.actual)} for every grid"
    if constant := _if_always(runs, mistake, lambda trial: first.actual, clue):
        return replace(constant, gist="returns a constant")
    if not _is_count(first.actual) or not all(_is_count(trial.expected) for trial in runs.trials):
        return None
    surplus = first.actual - first.expected
    clue = f"is out by {quoted(abs(surplus))} on every grid"
    return _if_always(runs, mistake, lambda trial: trial.expected + surplus, clue)


def _if_always(runs: Runs, mistake: Mistake, answer: Callable[[Trial], object], clue: str) -> Mistake | None:
    """The mistake with a clue, if every run gave this answer. The shrunken example must then give it too."""
    if not all(trial.gave(answer(trial)) for trial in runs.trials):
        return None
    return replace(mistake, clue=clue, shows_in=lambda trial: mistake.shows_in(trial) and trial.gave(answer(trial)))


def _overlooked(runs: Runs) -> str:
    """A clue that names the edges at which the fill misses an island of one cell, as `range(1, rows)` would."""
    sea, middle = Case((WATER * 3,) * 3), (1, 1)
    missed = {cell for cell in sea.cells() if runs.probe(sea.with_labels({cell: LAND})).gave(0)}
    found = set(sea.cells()) - missed
    places = [name for name, edge in EDGES.items() if not any(edge(sea, middle, cell) for cell in found)]
    return f"does not count an island of one cell {either(places)}" if places and middle in found else ""


def _is_count(answer: object) -> bool:
    return isinstance(answer, Real) and not isinstance(answer, bool) and answer % 1 == 0
