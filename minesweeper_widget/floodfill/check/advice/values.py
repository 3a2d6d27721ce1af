"""The rules of advice for a count of islands, and for the answer to a teacher's problem, which may be anything."""

from collections.abc import Callable, Sized
from numbers import Real

from ....errors import quoted
from ....text import either
from ...problems.case import SIDES, Case
from ...problems.islands import LAND, WATER
from ..trials import Runs, Trial
from .clues import EDGES, Pattern, steps_taken
from .mistake import Mistake, changes_nothing


def returns_no_count(runs: Runs) -> Mistake:
    def advice(trial: Trial) -> str:
        if trial.actual is None:
            return ""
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
    counts_cells = _if_always(runs.trials, lambda trial: len(trial.case.cells(LAND)), land_cells)
    clues = counts_cells, _pattern(runs), (steps := steps_taken(runs)) and steps.clue
    return mistake.with_pattern(runs, next(filter(None, clues), None) or _overlooked(runs))


def no_answer(runs: Runs) -> Mistake | None:
    answer = runs.problem.answer
    if answer.in_place:
        does_nothing = not any(trial.actual_cells for trial in runs.trials)
        return Mistake("no-answer", "changes nothing", advice=changes_nothing(runs)) if does_nothing else None
    the_answer = "one right answer" if runs.problem.accept else "the answer"
    return Mistake(
        "no-answer",
        "does not return an answer",
        lambda trial: trial.outcome.returned is None or (not answer.is_returned and not trial.actual),
        lambda trial: f"it returned {quoted(trial.outcome.returned)}, but {the_answer} is {quoted(trial.expected)}",
    )


def wrong_answer(runs: Runs) -> Mistake:
    """The fallback. It says "answers like a search that ...", since a student may search back from the goal."""
    mistake = Mistake("wrong-answer", "gives a wrong answer")
    if runs.problem.answer.is_returned and (pattern := _pattern(runs)):
        return mistake.with_pattern(runs, pattern)
    if not (steps := steps_taken(runs)) or not (clue := steps.clue).text or steps.lacking == list(SIDES):
        return mistake
    return mistake.with_pattern(runs, clue._replace(text=f"answers like a search that {clue.text}"), gist=clue.text)


def _pattern(runs: Runs) -> Pattern | None:
    """A clue, if the fill's answers are all the same, or the wrong ones are all out by the same number."""
    first = runs.failed[0]
    if constant := _if_always(runs.trials, lambda trial: first.actual, "returns the same answer for every grid"):
        return constant
    if (
        runs.problem.accept
        or not _is_count(first.actual)
        or not all(_is_count(trial.expected) for trial in runs.trials)
    ):
        return None
    surplus = first.actual - first.expected
    when = "on every grid" if runs.failed == runs.trials else "whenever it is wrong"
    text = f"is {quoted(abs(surplus))} too {'high' if surplus > 0 else 'low'} {when}"
    is_the_rule = len(runs.failed) > len(runs.trials) // 4
    return _if_always(runs.failed, lambda trial: trial.expected + surplus, text) if is_the_rule else None


def _if_always(trials: list[Trial], answer: Callable[[Trial], object], text: str) -> Pattern | None:
    """The clue, if every one of these runs gave this answer."""
    clue = Pattern(text, lambda trial: trial.gave(answer(trial)))
    return clue if all(map(clue.shows_in, trials)) else None


def _overlooked(runs: Runs) -> Pattern:
    """A clue that names the edges at which the fill misses an island of one cell, as `range(1, rows)` would."""
    sea, middle = Case((WATER * 3,) * 3), (1, 1)
    missed = {cell for cell in sea.cells() if runs.probe(sea.with_labels({cell: LAND})).gave(0)}
    found = set(sea.cells()) - missed
    places = [name for name, edge in EDGES.items() if not any(edge(sea, middle, cell) for cell in found)]
    text = f"does not count an island of one cell {either(places)}" if places and middle in found else ""

    def shows_in(trial: Trial) -> bool:
        land = trial.case.cells(LAND)
        return trial.actual < trial.expected and all(
            any(EDGES[name](trial.case, middle, each) for each in land) for name in places
        )

    return Pattern(text, shows_in)


def _is_count(answer: object) -> bool:
    return isinstance(answer, Real) and not isinstance(answer, bool) and answer % 1 == 0
