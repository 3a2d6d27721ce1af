"""A fill that does not finish, and what its run shows of the reason."""

import reprlib
from collections import deque
from collections.abc import Callable
from queue import Queue
from types import FrameType
from typing import NamedTuple

from ...problems.case import SMALL
from ...problems.shapes import empty
from ...run.guard import Limits, Observer, run
from ...run.outcome import Place
from ..trials import PROBE_LINES, Runs, Trial
from .mistake import Mistake

TURNS = 30
GOES_IN_CIRCLES = (
    "Two neighbours keep sending a fill back to each other, unless it remembers each cell before it goes on from it, "
    "and skips those that it remembers."
)


def too_much_for_it(runs: Runs) -> Mistake | None:
    """It is right on every small case, and runs out on a larger one that it must finish."""
    is_too_much = all(trial.ran_out and trial.case.size > SMALL for trial in runs.failed)
    if not is_too_much or runs.failed == runs.trials:
        return None
    case, noun = runs.failed[0].case, runs.words.noun
    summary = f"does not finish a {noun} of {case.rows}x{case.cols}"
    if runs.failed[0].outcome.ending == "too-deep":
        kind, advice = "too-deep", "Use a loop, and keep the cells that wait in a list."
    else:
        kind, advice = "too-slow", "Does it handle the same cells many times over?"
    return Mistake(
        kind, summary, lambda trial: trial.case == case, advice=f"It was right on the smaller {noun}s. {advice}"
    )


def never_finishes(runs: Runs, reason: Callable[[Trial], str] | None = None) -> Mistake | None:
    """`reason` is for a problem whose log tells more than the variables do."""
    if not any(trial.ran_out for trial in runs.failed):
        return None
    one_cell = runs.problem.from_shape(empty(1, 1))
    on_one_cell = any(trial.ran_out and trial.case.size == 1 for trial in runs.failed) or (
        runs.problem.is_fair(one_cell) and runs.probe(one_cell).ran_out
    )

    def advice(trial: Trial) -> str:
        loop, too_deep, sentences = trial.outcome.place, trial.outcome.ending == "too-deep", []
        if loop:
            where = f"in the loop `{loop.text}`" if loop.text else f"at line {loop.number}"
            sentences.append(f"It spins {where}.")
        turns = _last_turns(runs, trial, loop) if loop else []
        if len(set(turns)) == 1:
            sentences.append("Its variables are the same on every turn: what should bring that loop nearer its end?")
        elif on_one_cell and too_deep:
            sentences.append("It calls itself though no other cell is left: in which case should it return instead?")
        elif not on_one_cell and reason:
            sentences.append(reason(trial))
        elif not on_one_cell and (too_deep or 1 < len({turn.numbers for turn in turns}) < TURNS / 2):
            sentences.append(GOES_IN_CIRCLES)
        return " ".join(sentences).strip()

    summary = "never finishes" + (f", even on a {runs.words.noun} of one cell" if on_one_cell else "")
    return Mistake("never-remembers", summary, lambda trial: trial.ran_out, advice=advice)


class LoopTurn(NamedTuple):
    """The variables at the head of a loop. Those that hold numbers and pairs say at which cell it is."""

    numbers: str
    others: str


def _last_turns(runs: Runs, trial: Trial, loop: Place) -> list[LoopTurn]:
    turns: list[LoopTurn] = []

    class LoopObserver(Observer):
        def on_line(self, frame: FrameType) -> None:
            if (frame.f_code.co_filename, frame.f_lineno) == (loop.file, loop.number):
                values = list(frame.f_locals.values())
                for each in values[:]:  # A student's own objects count with what they hold. The board only logs.
                    values += () if each is given else getattr(each, "__dict__", {}).values()
                numbers = [reprlib.repr(value) for value in values if isinstance(value, int | tuple)]
                turns.append(LoopTurn(str(numbers), str([_summary(value) for value in values])))

    arguments = runs.problem.inputs(runs.fill, trial.case).arguments
    given = arguments[0]
    run(runs.fill, arguments, Limits(PROBE_LINES), LoopObserver())
    return turns[-TURNS:] if len(turns) > 2 * TURNS else []


def _summary(value: object) -> object:
    """Enough of a value to see a change."""
    if isinstance(value, list | set | dict | deque):
        return len(value), reprlib.repr(value)
    if isinstance(value, Queue):
        return _summary(value.queue)
    return reprlib.repr(value) if type(value).__module__ in ("builtins", "numpy") else None
