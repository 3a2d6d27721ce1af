"""Checking a student's fill against the real game."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import chain, takewhile
from time import monotonic
from typing import NamedTuple

from ...engine.errors import quoted
from ..running.authorship import Fill
from ..running.guard import MAX_DEPTH
from .mistakes import ENDLESS, FORGETS_START, KEEPS_STATE, Mistake, diagnose
from .trials import Case, Trial, cases, tiny_cases

SHRINKING_SECONDS = 5
SIDES = range(10, 51)  # The empty, square boards on which a recursive fill is tried for depth.


class Verdict(NamedTuple):
    message: str
    kind: str | None = None
    trial: Trial | None = None  # The smallest failure that was found.


def check(fill: Fill) -> Verdict:
    if not callable(fill):
        raise TypeError(f"check_fill needs the function itself, as in check_fill(my_fill), not {quoted(fill)}")
    trials = list(_until_endless(fill))
    if all(trial.passed for trial in trials):
        remark = _remark_on_depth(fill) if any(trial.recursed for trial in trials) else ""
        return Verdict(f"Your fill is correct: it opened the right cells on all {len(trials)} boards.{remark}")
    if trials[0].passed and not (again := Trial(fill, trials[0].case)).passed:
        return Verdict(KEEPS_STATE.explain(again), KEEPS_STATE.kind, again)
    mistake = diagnose(fill, trials)
    trial = _shrunk(fill, mistake, [trial for trial in trials if not trial.passed and mistake.shows_in(trial)])
    return Verdict(mistake.explain(trial), mistake.kind, trial)


def _until_endless(fill: Fill) -> Iterator[Trial]:
    for case in cases():
        yield (trial := Trial(fill, case))
        if ENDLESS.shows_in(trial):  # Each such trial uses up its whole budget, and one is proof enough.
            return


def _shrunk(fill: Fill, mistake: Mistake, failures: list[Trial]) -> Trial:
    """A smallest case that shows the same mistake."""
    # With a start on a number, most mistakes look alike, so an empty start makes the better example.
    floods = [trial for trial in failures if trial.case.is_empty(trial.case.start) and mistake is not FORGETS_START]
    smallest = min(floods or failures, key=lambda trial: trial.case.rows * trial.case.cols)
    deadline = monotonic() + SHRINKING_SECONDS
    candidates = chain(tiny_cases(), smallest.case.smaller())
    while True:
        fitting = (case for case in candidates if not floods or case.is_empty(case.start))
        trials = (Trial(fill, case) for case in takewhile(lambda _: monotonic() < deadline, fitting))
        smaller = next((trial for trial in trials if not trial.passed and mistake.shows_in(trial)), None)
        if smaller is None:
            return smallest
        smallest, candidates = smaller, chain(smaller.case.smaller())


def _remark_on_depth(fill: Fill) -> str:
    @cache
    def on_empty_board(side: int) -> Trial:
        return Trial(fill, Case(side, side, frozenset(), (0, 0)))

    index = bisect_left(SIDES, True, key=lambda side: not on_empty_board(side).finished)
    limit = f" It is recursive, and Python's stack has room for about {MAX_DEPTH:,} calls:"
    if index < len(SIDES) and on_empty_board(side := SIDES[index]).outcome.ending == "too-deep":
        return f"{limit} on an empty {side}x{side} board it would run out of stack, with a RecursionError."
    side = SIDES[max(index - 1, 0)]
    depth = on_empty_board(side).deepest
    return f"{limit} an empty {side}x{side} board takes {depth:,}, and a much larger one would run out of stack."
