"""How a run ended, and where."""

from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Literal, NamedTuple

from ...errors import describe
from .source import lines_of

Ending = Literal["finished", "endless", "too-deep", "blocked", "exited", "raised"]
MOST_KEPT = 20  # Of the errors that a fill catches itself.


class Place(NamedTuple):
    """A line of the student's code. Its text is empty where the source cannot be found."""

    file: str
    number: int
    text: str

    @classmethod
    def of(cls, code: CodeType, number: int) -> "Place":
        line = lines_of(code)[number - 1 : number]
        return cls(code.co_filename, number, "".join(line).strip())


class Swallowed(NamedTuple):
    """An error that the fill's own `except` caught, and the line that raised it."""

    error: BaseException
    place: Place


@dataclass(frozen=True)
class Outcome:
    """The result of one run."""

    ending: Ending
    cause: str = ""  # Why it did not finish, as part of a sentence.
    error: BaseException | None = None
    place: Place | None = None  # The line that raised, waited or exited, or the loop that never ended.
    returned: object = None
    swallowed: tuple[Swallowed, ...] = ()  # The first of each type from each line.
    lines: int = 0
    deepest: int = 0
    recursed: bool = False


class ErrorLog:
    """The errors raised in a run, each with the line that it came from."""

    def __init__(self) -> None:
        self._kept: list[Swallowed] = []
        self._last: Swallowed | None = None

    def note(self, error: BaseException, frame: FrameType) -> None:
        """Log an error. Python reports it in each call that it passes through, and the first with source counts."""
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
