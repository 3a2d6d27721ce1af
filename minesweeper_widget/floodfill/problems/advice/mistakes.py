"""The mistakes that can be made in any problem. Each function names one only if the runs bear it out."""

import inspect
from collections.abc import Callable
from typing import NamedTuple

from ....engine.errors import OffBoardError
from ...running.authorship import name_of
from ..problem import CORNERS, EIGHT
from ..trials import Runs, Trial
from .clues import only_at_size, steps_taken


class Mistake(NamedTuple):
    kind: str
    shows_in: Callable[[Trial], object]  # Of a trial that failed.
    advice: Callable[[Trial], str]  # For the smallest trial in which it shows.


def wrong_parameters(runs: Runs) -> Mistake | None:
    try:
        signature = inspect.signature(runs.fill)
    except (TypeError, ValueError):  # Not every callable has one.
        return None
    trial = runs.failed[0]
    if trial.outcome.lines > 5 or not isinstance(trial.outcome.error, TypeError):
        return None
    try:
        signature.bind(*trial.attempt.arguments)
    except TypeError:
        names = list(signature.parameters)
        advice = f"Your function is {name_of(runs.fill)}({', '.join(names)}), but it is called as "
        advice += f"{runs.problem.signature}. "
        if names[:1] == ["self"] or inspect.isclass(runs.fill):
            advice += "Give a method of an object, as in check_fill(Solution().method)."
        else:
            advice += "Write it with those parameters, and give any others a default or move them to a helper. "
            advice += 'For another problem, name it: problem="minesweeper", "paint" or "islands".'
        return Mistake("raises", lambda trial: True, lambda trial: advice)
    return None


def never_runs(runs: Runs, kind: str) -> Mistake | None:
    returned = runs.trials[0].outcome.returned
    if any(trial.done for trial in runs.trials) or not (inspect.isgenerator(returned) or inspect.iscoroutine(returned)):
        return None
    what = "a generator, as one with a yield" if inspect.isgenerator(returned) else "a coroutine, as one with async"
    advice = f"Your function returns {what} does, and nothing runs that. It must do the work when it is called."
    return Mistake(kind, lambda trial: True, lambda trial: advice)


def stops_the_program(runs: Runs) -> Mistake | None:
    def advice(trial: Trial) -> str:
        cause = trial.outcome.cause
        if trial.outcome.ending == "exited":
            return f"Your fill was stopped: {cause}. To leave a function, write return."
        if "get()" in cause:
            remedy = "Each get() needs a check of empty() before it: a Queue itself always counts as true."
            return f"Your fill never finishes: {cause}. {remedy}"
        return f"Your fill never finishes: {cause}."

    for kind, ending in ("waits-for-ever", "blocked"), ("raises", "exited"):
        if any(trial.outcome.ending == ending for trial in runs.failed):
            return Mistake(kind, lambda trial: trial.outcome.ending == ending, advice)  # noqa: B023
    return None


def swaps_rows_and_columns(runs: Runs) -> Mistake | None:
    # A fill that only fails on long boards passes the symmetric ones too, but a swap shows on small boards as well.
    fails_tiny = any(max(trial.case.rows, trial.case.cols) <= 4 for trial in runs.failed)
    if not fails_tiny or steps_taken(runs) or not runs.passes_symmetric:
        return None
    rows, cols = runs.problem.sides

    def advice(trial: Trial) -> str:
        return (
            f"Your fill mixes up rows and columns: it works on square {runs.problem.noun}s that look the same with the "
            f"two swapped, but not on this one. A cell is (row, col). The row comes first and is less than {rows}, "
            f"and the column is less than {cols}." + (f" Here {trial.outcome.cause}." if trial.outcome.error else "")
        )

    return Mistake("swaps-rows-and-columns", lambda trial: True, advice)


def off_the_edge(runs: Runs) -> Mistake | None:
    def shows_in(trial: Trial) -> bool:
        error = trial.outcome.error
        is_bad_index = isinstance(error, IndexError) and "out of" in str(error)
        return isinstance(error, OffBoardError) or (is_bad_index and runs.passes_inland)

    def advice(trial: Trial) -> str:
        return f"Your fill walks off the edge of the {runs.problem.noun}: {trial.outcome.cause}. {_bounds(runs)}"

    return if_seen(runs, Mistake("off-the-edge", shows_in, advice))


def wraps_round(runs: Runs) -> Mistake | None:
    """It goes too far, but never further than it could if opposite edges were joined, and not at all inland."""
    problem = runs.problem
    wrong = [trial for trial in runs.failed if trial.finished]
    explained = (problem.overshoots(trial, problem.model(trial.case, problem.steps, wraps=True)) for trial in wrong)
    if not (wrong and all(explained) and runs.passes_inland):
        return None

    def advice(trial: Trial) -> str:
        return (
            f"Your fill walks off the edge and wraps round to the other side: {problem.difference(trial)}. "
            f"In a list, an index of -1 is no error: it means the last item. {_bounds(runs)}"
        )

    return Mistake("off-the-edge", lambda trial: trial.finished, advice)


def leaks_diagonally(runs: Runs) -> Mistake | None:
    steps = steps_taken(runs)
    if not steps or not set(steps.added) & set(CORNERS):
        return None

    def advice(trial: Trial) -> str:
        return (
            f"Your fill leaks along the diagonals: {runs.problem.difference(trial)}. Cells are joined only by their "
            f"four sides, and not across a corner. {steps.sentence()}"
        )

    def shows_in(trial: Trial) -> bool:
        return runs.problem.overshoots(trial, runs.problem.model(trial.case, EIGHT))

    return if_seen(runs, Mistake("leaks-diagonally", shows_in, advice))


def strays_on_a_grid(runs: Runs) -> Mistake | None:
    """A list takes an index of -1, so a wrong answer from wrapping round is shown before an error from further out."""
    return leaks_diagonally(runs) or swaps_rows_and_columns(runs) or wraps_round(runs) or off_the_edge(runs)


def raises(runs: Runs, remedy: Callable[[Trial], str] = lambda trial: "") -> Mistake | None:
    def advice(trial: Trial) -> str:
        cause = trial.outcome.cause.rstrip(".")
        return f"Your fill stopped with an error: {cause}. {remedy(trial) or only_at_size(runs, trial)}"

    return if_seen(runs, Mistake("raises", lambda trial: trial.outcome.error is not None, advice))


def if_seen(runs: Runs, mistake: Mistake) -> Mistake | None:
    return mistake if any(map(mistake.shows_in, runs.failed)) else None


def _bounds(runs: Runs) -> str:
    rows, cols = runs.problem.sides
    return f"A cell may be used only once it is known that 0 <= row < {rows} and 0 <= col < {cols}."
