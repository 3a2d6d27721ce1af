"""The time and the memory that a run takes, which a count of its lines does not show."""

import sys
from collections import deque
from itertools import chain, islice
from time import perf_counter, process_time
from types import FrameType
from typing import Any

WORK = 1.5  # Seconds of the processor, on a machine that takes `USUAL_PACE` for `_pace`.
FULL_RUN = 20_000  # A run that is allowed fewer lines than this gets as much less time.
WORK_A_LINE, WORK_AN_OBSERVED_LINE = 2e-6, 1e-4  # On top of that. Each is several times what a plain line takes.
USUAL_PACE = 0.001
WAIT = 4.0  # Seconds in which a run has hardly worked at all.
LONGEST_GAP = 0.4  # No more is counted between two looks, so that a machine that freezes fails nobody.
MOST_VALUES, MOST_ITEMS = 200, 20  # To look through for a large value, in all and in each container.


class Stopwatch:
    """The last resort against a fill whose lines are very slow, or that waits in a way which has no stand-in."""

    def __init__(self, most_lines: int, is_observed: bool) -> None:
        self._share = min(max(most_lines / FULL_RUN, 0.1), 1)
        self._work_a_line = WORK_AN_OBSERVED_LINE if is_observed else WORK_A_LINE
        self._last: tuple[float, float] | None = None
        self._passed = self._worked = 0.0
        self._slowness: float | None = None

    def share_used(self, lines: int) -> float:
        """How much of its time a run of so many lines has used: 1 is all."""
        now = perf_counter(), process_time()
        last, self._last = self._last or now, now
        self._passed += min(now[0] - last[0], LONGEST_GAP)
        self._worked += min(now[1] - last[1], LONGEST_GAP)
        work = self._worked / (WORK * self._share + lines * self._work_a_line)
        if work > 0.5:  # A slow machine gets more time, in step with how slow it is.
            self._slowness = self._slowness or max(1.0, _pace() / USUAL_PACE)
            work /= self._slowness
            self._last = perf_counter(), process_time()  # To find that out was not the fill's work.
        return max(work, self._passed / WAIT if self._worked < self._passed / 30 else 0)


def _pace() -> float:
    """The processor time that this machine takes just now for a set piece of work."""
    started, rounds = process_time(), 50  # So many that a coarse clock, as Windows has, can tell.
    for _ in range(rounds):
        sum(number % 7 for number in range(20_000))
    return (process_time() - started) / rounds


def largest_value(frame: FrameType) -> tuple[str, int]:
    """The variable in which a call has its largest list, text or the like, and the bytes of that value alone."""
    names = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
    values = list((names | dict(frame.f_locals)).items())
    for name, value in values:
        if len(values) < MOST_VALUES:
            values += _parts(name, value)
    return max(((name, sys.getsizeof(value, 0)) for name, value in values), key=lambda pair: pair[1], default=("", 0))


def _parts(name: str, value: Any) -> list[tuple[str, object]]:
    """What a value holds that may be growing: a container's newest items, or an object's attributes."""
    if type(value) in (set, frozenset):  # It has no newest items, but its longest text is quick to find.
        return [(name, max(filter(str.__instancecheck__, value), key=str.__len__, default=""))]
    if type(value) in (list, tuple, deque, dict):
        items = chain.from_iterable(reversed(value.items())) if type(value) is dict else reversed(value)
        return [(name, item) for item in islice(items, MOST_ITEMS) if type(item) is not int]
    attributes = {} if callable(value) or isinstance(value, type(sys)) else getattr(value, "__dict__", {})
    return [(f"{name}.{attribute}", part) for attribute, part in islice(attributes.items(), MOST_ITEMS)]
