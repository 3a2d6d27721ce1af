"""How a run ended, and the error for a program that cannot be run at all."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...errors import MinesweeperError, describe
from .text import Place

Ending = Literal["finished", "endless", "too-deep", "blocked", "exited", "raised"]
MAX_SWALLOWED = 20  # How many of the errors that a fill catches itself are kept.
CAUSES = {
    "raises": "stops before its fill is called",
    "syntax-error": "has a syntax error",
    "unreadable": "cannot be read",
    "no-entry": "has no function with the right parameters",
    "several-entries": "has several functions that fit",
}


class SubmissionError(MinesweeperError):
    """A student's code that cannot be run. `kind`, `cause` and `place` are those of its failed report."""

    def __init__(self, message: str, kind: str = "raises", place: Place | None = None) -> None:
        super().__init__(f"{message} {place.quoted}" if place and place.text else message)
        self.reason, self.kind, self.place, self.cause = message, kind, place, CAUSES[kind]

    @classmethod
    def while_loading(cls, outcome: "Outcome") -> "SubmissionError":
        return cls(f"Your code stopped before its fill was called: {outcome.cause}.", "raises", outcome.place)


class Swallowed(NamedTuple):
    """An error that the fill's own `except` caught, and the line that raised it."""

    error: BaseException
    place: Place


@dataclass
class Outcome:
    """The result of one run."""

    ending: Ending
    cause: str = ""  # Why it did not finish, as part of a sentence.
    error: BaseException | None = None
    place: Place | None = None  # The line that raised, waited or exited, or the loop that never ended.
    returned: object = None
    swallowed: tuple[Swallowed, ...] = ()  # The first of each type from each line.
    lines: int = 0
    lines_to_load: int = 0  # Those of the program's top level, which the fill is not charged for.
    lines_of_adapter: int = 0  # Nor is it charged for these.
    deepest: int = 0
    recursed: bool = False
    was_costly: bool = False  # Whether it took much memory, or ran out of time.


class ErrorLog:
    """The errors raised in a run, each with the line that it came from."""

    def __init__(self) -> None:
        self._kept: list[Swallowed] = []
        self._last: Swallowed | None = None

    def note(self, error: BaseException, reached: Place) -> None:
        """Log an error. Python reports it in each call that it unwinds, and the first with source gives its place."""
        place = self._place_of(error)
        if place and place.text:
            return
        self._last = last = Swallowed(error, reached)
        alike = (type(each.error) is type(error) and each.place == last.place for each in self._kept)
        if not place and len(self._kept) < MAX_SWALLOWED and not any(alike):
            self._kept.append(last)

    def forget(self, error: BaseException) -> None:
        """Note that an error has left the fill, so that whoever catches it now, the fill did not."""
        self._kept = [each for each in self._kept if each.error is not error]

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
