"""A game's clock, which times each change as of when it was made, and not when Python heard of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple


class Timebase:
    """A monotonic clock that may not be Python's, such as a page's.

    Its `offset` from Python's is estimated from the message that was least late. A better estimate moves all its
    moments alike, so the time between two of them is always exact.
    """

    def __init__(self, reading: float) -> None:
        self.calibrate(reading)

    def calibrate(self, reading: float) -> None:
        """Take this reading to be the present, whatever earlier ones suggested."""
        self.latest, self.offset = reading, monotonic() - reading

    def moment(self, reading: float) -> "Moment":
        """The moment of a reading that has just arrived. It is never in the future."""
        self.latest, self.offset = reading, min(self.offset, monotonic() - reading)
        return Moment(reading, self)

    def now(self) -> "Moment":
        return Moment(monotonic() - self.offset, self)


class Moment(NamedTuple):
    """A reading of a timebase, or with None of Python's own clock."""

    reading: float
    timebase: Timebase | None = None

    def since(self, earlier: "Moment") -> float:
        """The seconds from another moment to this one."""
        return (self.reading - earlier.reading) + (self.offset - earlier.offset)

    @property
    def offset(self) -> float:
        return self.timebase.offset if self.timebase else 0.0


_AS_OF: ContextVar[Moment | None] = ContextVar("as_of", default=None)


@contextmanager
def as_of(moment: Moment) -> Iterator[None]:
    """Time the changes that this thread makes to any game as of that moment."""
    token = _AS_OF.set(moment)
    try:
        yield
    finally:
        _AS_OF.reset(token)


def now() -> Moment:
    return Moment(monotonic())


def moment_of_change() -> Moment:
    return _AS_OF.get() or now()


class Clock(NamedTuple):
    """A stopwatch. Each change gives another one, so no reader sees half of an update."""

    banked: float = 0.0  # The seconds on it at `changed`.
    changed: Moment | None = None
    running: bool = False
    unattended: bool = False  # Whether it stopped only because no view showed the game.

    @property
    def elapsed(self) -> float:
        return self.stopped(now()).banked

    def stopped(self, at: Moment) -> "Clock":
        """The clock as it stood then. It never goes back to before its last change."""
        passed = at.since(self.changed) if self.changed else 0.0
        if passed < 0:
            return Clock(self.banked, self.changed)
        return Clock(self.banked + passed if self.running else self.banked, at)

    def started(self, at: Moment) -> "Clock":
        clock = self.stopped(at)
        return Clock(clock.banked, clock.changed, running=True)
