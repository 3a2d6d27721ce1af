"""The rules of advice, in the order in which they are tried."""

from collections.abc import Callable
from functools import partial
from types import UnionType

from ...problems.answers import Answer, ChangedGrid, OpenedGrid, PaintedGrid, RegionCount, ReturnedValue, RevealedCells
from ..trials import Runs, Trial
from . import common, endless, minesweeper, paint, values
from .mistake import Mistake

Mines = RevealedCells | OpenedGrid
RULES: list[tuple[type[Answer] | UnionType, Callable[[Runs], Mistake | None]]] = [
    # It cannot be run.
    (Answer, common.wrong_parameters),
    (Answer, common.stops_the_program),
    # It is right on the ordinary cases, and wrong on a special one.
    (PaintedGrid, paint.same_color),
    (OpenedGrid, minesweeper.click_on_a_mine),
    (OpenedGrid, minesweeper.partly_open),
    (Answer, endless.too_much_for_it),
    # It never ends.
    (PaintedGrid, paint.reads_too_late),
    (RevealedCells, partial(endless.never_finishes, reason=minesweeper.why_endless)),
    (Answer, endless.never_finishes),
    # It goes to the wrong cells, or raises. With no bounds check, a fill both wraps round and raises: wrapping wins.
    (Answer, common.leaks_diagonally),
    (Answer, common.confuses_rows_and_columns),
    (Answer, common.wraps_round),
    (Answer, common.off_the_edge),
    (RevealedCells, partial(common.raises, remedy=minesweeper.remedy)),
    (Answer, common.raises),
    # It ends with a wrong answer.
    (Mines, partial(common.never_runs, kind="opens-nothing")),
    (OpenedGrid, minesweeper.wrong_digit),
    (Mines, minesweeper.opens_too_much),
    (Mines, minesweeper.opens_too_little),
    (PaintedGrid, partial(common.never_runs, kind="paints-nothing")),
    (PaintedGrid, paint.spoils_the_grid),
    (PaintedGrid, paint.paints_too_much),
    (PaintedGrid, paint.paints_too_little),
    (RegionCount, partial(common.never_runs, kind="returns-no-count")),
    (RegionCount, values.returns_no_count),
    (RegionCount, values.miscounts),
    (ReturnedValue | ChangedGrid, partial(common.never_runs, kind="no-answer")),
    (ReturnedValue | ChangedGrid, values.no_answer),
    (Answer, values.wrong_answer),
]
IS_ORDINARY: dict[type[Answer], Callable[[Trial], bool]] = {
    PaintedGrid: paint.has_a_new_color,
    OpenedGrid: minesweeper.is_a_first_safe_click,
}


def diagnose(runs: Runs) -> Mistake:
    """The mistake that best explains the runs of a fill. If it fails an ordinary case, special ones are ignored."""
    answer = runs.problem.answer
    is_ordinary = IS_ORDINARY.get(type(answer))
    if is_ordinary and any(map(is_ordinary, runs.failed)):
        runs = Runs(runs.problem, runs.program, filter(is_ordinary, runs.trials))
    mistakes = (rule(runs) for kind, rule in RULES if isinstance(answer, kind))
    return next(mistake for mistake in mistakes if mistake and mistake.is_seen_in(runs))
