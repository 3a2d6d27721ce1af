"""The rules of advice for mistakes that can be made in any problem."""

import inspect
import re
from collections.abc import Callable
from traceback import walk_tb

from ....errors import OffBoardError
from ...entries import OWN_SIGNATURE
from ...problems.case import CORNERS, EIGHT
from ...problems.grids import Row
from ...program.guard import Limits
from ..trials import Runs, Trial, budget
from .clues import steps_taken
from .mistake import Mistake

NO_COINCIDENCE = 10  # A cause that explains all the failures, and at least this many, needs no further experiment.


def wrong_parameters(runs: Runs) -> Mistake | None:
    if runs.problem.fits(runs.program.entry) or not isinstance(runs.failed[0].outcome.error, TypeError):
        return None
    detail = f"it is {runs.program.entry}, but it is called as {runs.problem.signature}"
    advice = "Write it with those parameters, and give any others a default or move them to a helper."
    advice += f" {OWN_SIGNATURE}"
    if runs.program.entry.parameters[:1] == ["self"]:
        advice = "Give the class, or a method of an object, as in check_fill(Solution().method)."
    return Mistake("raises", "has the wrong parameters", detail=lambda trial: detail, advice=advice)


def stops_the_program(runs: Runs) -> Mistake:
    def remedy(trial: Trial) -> str:
        queue = "Each get() needs a check of empty() before it: a Queue itself always counts as true."
        return queue if "get()" in trial.outcome.cause else ""

    def ends(ending: str) -> Callable[[Trial], bool]:
        return lambda trial: trial.outcome.ending == ending

    waits = Mistake("waits-for-ever", "never finishes", ends("blocked"), advice=remedy, gist="waits for ever")
    exits = Mistake(
        "raises", "was stopped", ends("exited"), advice="To leave a function, write return.", gist="calls exit()"
    )
    return waits if waits.is_seen_in(runs) else exits


def never_runs(runs: Runs, kind: str) -> Mistake | None:
    returned = runs.trials[0].outcome.returned
    is_lazy = inspect.isgenerator(returned) or inspect.iscoroutine(returned)
    if not is_lazy or any(trial.actual_cells for trial in runs.trials):
        return None
    what = "a generator, as one with a yield" if inspect.isgenerator(returned) else "a coroutine, as one with async"
    detail, advice = f"it returns {what} does, and nothing runs that", "It must do the work when it is called."
    return Mistake(kind, "is never run", detail=lambda trial: detail, advice=advice)


def leaks_diagonally(runs: Runs) -> Mistake | None:
    steps = runs.problem.directions != EIGHT and steps_taken(runs)
    if not steps or not set(steps.added) & set(CORNERS):
        return None
    return Mistake(
        "leaks-diagonally",
        "leaks along the diagonals",
        lambda trial: trial.overshoots(runs.problem.expected(trial.case, EIGHT)),
        advice="Cells are joined only by their four sides, and not across a corner.",
    ).with_pattern(runs, steps.clue)


def confuses_rows_and_columns(runs: Runs) -> Mistake | None:
    # A fill with a cap on its steps also passes the small squares, so this rule needs a failure on a small board.
    if all(max(trial.case.rows, trial.case.cols) > 4 for trial in runs.failed) or steps_taken(runs):
        return None
    noun, (rows, cols) = runs.words.noun, runs.sides
    if runs.passes_square:
        summary, works_on = f"works only on square {noun}s", "every square one that was tried"
        advice = f"There are `{rows}` rows and `{cols}` columns. Have you used one in place of the other?"
    elif runs.passes_symmetric:
        summary, works_on = "mixes up rows and columns", f"{noun}s that stay the same when those are swapped"
        advice = "The row index comes first, and then the column index."
    else:
        return None
    return Mistake(
        "swaps-rows-and-columns",
        summary,
        lambda trial: trial.case.rows != trial.case.cols or not runs.passes_square,
        detail=lambda trial: f"it is right on {works_on}, but not on this one",
        advice=lambda trial: advice + (f" Here {trial.outcome.cause}." if trial.outcome.error else ""),
    )


def wraps_round(runs: Runs) -> Mistake | None:
    """The mistake of a fill that has no check for `row < 0`, so that `grid[-1]` takes it to the far side."""
    problem, wrong = runs.problem, [trial for trial in runs.failed if trial.finished]

    def is_as_if_wrapped(trial: Trial) -> bool:
        return problem.reference.has_neighbors and trial.overshoots(problem.expected(trial.case, wraps=True))

    def shows_in(trial: Trial) -> bool:
        """A wrong cell on the far side shows it too. A wrong count does not, since many slips give that."""
        has_a_far_cell = not problem.answer.is_returned and is_as_if_wrapped(trial)
        return trial.finished and (has_a_far_cell or _uses_a_negative_index(runs, trial))

    if not wrong or not all(map(shows_in, wrong[:NO_COINCIDENCE])):
        return None
    is_proved = (len(wrong) >= NO_COINCIDENCE and all(map(is_as_if_wrapped, wrong))) or runs.passes_inland
    summary = "walks off the edge and wraps round to the other side"
    advice = f"In a list, an index of -1 is no error: it means the last item. {_bounds(runs)}"
    return Mistake("off-the-edge", summary, shows_in, advice=advice) if is_proved else None


def off_the_edge(runs: Runs) -> Mistake:
    bad_indexes = [trial for trial in runs.failed if _has_a_bad_index(trial)]
    is_at_the_edge = bool(bad_indexes) and (all(map(_is_just_past_the_edge, bad_indexes)) or runs.passes_inland)

    def shows_in(trial: Trial) -> bool:
        return isinstance(trial.outcome.error, OffBoardError) or (is_at_the_edge and _has_a_bad_index(trial))

    summary = f"walks off the edge of the {runs.words.noun}"
    return Mistake("off-the-edge", summary, shows_in, advice=_bounds(runs))


def raises(runs: Runs, remedy: Callable[[Runs, Trial], str] = lambda runs, trial: "") -> Mistake | None:
    errors = (type(trial.outcome.error) for trial in runs.failed if trial.outcome.error is not None)
    if (first := next(errors, None)) is None:
        return None
    return Mistake(
        "raises",
        "stops with an error",
        lambda trial: type(trial.outcome.error) is first,
        advice=lambda trial: remedy(runs, trial),
        gist=f"raises {first.__name__}",
    )


def _bounds(runs: Runs) -> str:
    rows, cols = runs.sides
    return f"A cell is on the grid only if `0 <= row < {rows}` and `0 <= col < {cols}`."


def _has_a_bad_index(trial: Trial) -> bool:
    return isinstance(trial.outcome.error, IndexError) and "out of" in str(trial.outcome.error)


def _is_just_past_the_edge(trial: Trial) -> bool:
    """Whether the line that raised has `table[row][col]`, with a row or a column that is one too far."""
    error, place, case = trial.outcome.error, trial.outcome.place, trial.case
    if error is None or place is None:
        return False
    frames = (frame for frame, number in walk_tb(error.__traceback__) if number == place.position)
    numbers = {name: value for frame in frames for name, value in frame.f_locals.items() if type(value) is int}
    return any(
        numbers.get(row) in (case.rows, ~case.rows) or numbers.get(col) in (case.cols, ~case.cols)
        for row, col in re.findall(r"\[(\w+)\]\[(\w+)\]", place.text)
    )


def _uses_a_negative_index(runs: Runs, trial: Trial) -> bool:
    grid, *rest = runs.problem.inputs(runs.program.entry, trial.case).arguments
    if not isinstance(grid, list):
        return False
    rows = list(map(Row, grid))
    runs.program.run((whole := Row(rows), *rest), Limits(budget(trial.case)))
    return any(each.had_a_negative_index for each in (whole, *rows))
