"""The errors that a run raises: which line each came from, and what one means if it ends the run."""

from types import FrameType

from ...engine.errors import describe
from .outcome import Outcome, Place, Swallowed

MOST_KEPT = 20


class Stop(BaseException):
    """How a fill is ended. It is no Exception, so that a student's `except Exception` lets it through."""


def comes_from_outside(error: BaseException) -> bool:
    """Whether it is an interrupt or a test runner's timeout, and so no fault of the fill's."""
    return not isinstance(error, Exception | Stop | SystemExit) and type(error) is not BaseException


class Raised:
    def __init__(self) -> None:
        self._kept: list[Swallowed] = []
        self._last: Swallowed | None = None

    def note(self, error: BaseException, frame: FrameType) -> None:
        """An error is reported for each call that it passes through. Its place is the first that has source."""
        place = self._place_of(error)
        if place and place.text:
            return
        self._last = last = Swallowed(error, Place.of(frame.f_code, frame.f_lineno))
        alike = (type(each.error) is type(error) and each.place == last.place for each in self._kept)
        if not place and len(self._kept) < MOST_KEPT and not any(alike):
            self._kept.append(last)

    def swallowed(self, outcome: Outcome) -> tuple[Swallowed, ...]:
        return tuple(each for each in self._kept if each.error is not outcome.error)

    def as_outcome(self, error: BaseException) -> Outcome:
        if isinstance(error, RecursionError):
            return Outcome("too-deep", "its calls overflowed Python's stack (a RecursionError)")
        if isinstance(error, SystemExit):
            cause = f"it called exit(), which ends the whole program ({describe(error)})"
            return Outcome("exited", cause, error, self._place_of(error))
        return Outcome("raised", f"it raised {describe(error)}", error, self._place_of(error))

    def _place_of(self, error: BaseException) -> Place | None:
        return self._last.place if self._last and self._last.error is error else None
