"""A fill that does not finish, and what its run shows of the reason."""

import reprlib
from collections import deque
from collections.abc import Callable
from queue import Queue
from types import FrameType
from typing import NamedTuple

from ...running.guard import Guard
from ...running.outcome import Place
from ..shapes import empty
from ..trials import PROBE_LINES, PROBE_SECONDS, Runs, Trial
from .mistakes import Mistake, if_seen

TURNS = 30
GOES_IN_CIRCLES = (
    "Two neighbours keep sending a fill back to each other, unless it remembers each cell before it goes on from it, "
    "and skips those that it remembers."
)


def never_finishes(runs: Runs, reason: Callable[[Trial], str] | None = None) -> Mistake | None:
    """`reason` is for a problem whose log tells more than the variables do."""

    def advice(trial: Trial) -> str:
        on_one_cell = runs.probe(runs.problem.from_shape(empty(1, 1))).ran_out or trial.case.size == 1
        even = f", even on a {runs.problem.noun} of one cell" if on_one_cell else ""
        sentences = [f"Your fill never finishes{even}: {trial.outcome.cause}."]
        loop, too_deep = trial.outcome.place, trial.outcome.ending == "too-deep"
        if loop:
            sentences.append(
                f"It spins in the loop `{loop.text}`." if loop.text else f"It spins at line {loop.number}."
            )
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

    return if_seen(runs, Mistake("never-remembers", lambda trial: trial.ran_out, advice))


class Turn(NamedTuple):
    """The variables at the head of a loop. Those that hold numbers and pairs say at which cell it is."""

    numbers: str
    others: str


def _last_turns(runs: Runs, trial: Trial, loop: Place) -> list[Turn]:
    turns: list[Turn] = []

    class Watch(Guard):
        def on_line(self, frame: FrameType) -> None:
            if (frame.f_code.co_filename, frame.f_lineno) == (loop.file, loop.number):
                values = list(frame.f_locals.values())
                for each in values[:]:  # A student's own objects count with what they hold. The board only logs.
                    values += () if each is given else getattr(each, "__dict__", {}).values()
                numbers = [reprlib.repr(value) for value in values if isinstance(value, int | tuple)]
                turns.append(Turn(str(numbers), str([_summary(value) for value in values])))

    arguments = runs.problem.attempt(runs.fill, trial.case).arguments
    given = arguments[0]
    Watch(runs.fill, PROBE_LINES, PROBE_SECONDS).run(arguments)
    return turns[-TURNS:] if len(turns) > 2 * TURNS else []


def _summary(value: object) -> object:
    """Enough of a value to see a change."""
    if isinstance(value, list | set | dict | deque):
        return len(value), reprlib.repr(value)
    if isinstance(value, Queue):
        return _summary(value.queue)
    return reprlib.repr(value) if type(value).__module__ in ("builtins", "numpy") else None
