"""How a run ended, and where."""

import linecache
from dataclasses import dataclass
from types import CodeType
from typing import Literal, NamedTuple

Ending = Literal["finished", "endless", "too-deep", "blocked", "exited", "raised"]


class Place(NamedTuple):
    """A line of the student's code. Its text is empty where the source cannot be found."""

    file: str
    number: int
    text: str

    @classmethod
    def of(cls, code: CodeType, number: int) -> "Place":
        return cls(code.co_filename, number, linecache.getline(code.co_filename, number).strip())


class Swallowed(NamedTuple):
    """An error that the fill's own `except` caught, and the line that raised it."""

    error: BaseException
    place: Place


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    cause: str = ""  # Why it did not finish, as part of a sentence.
    error: BaseException | None = None
    place: Place | None = None  # The line that raised, waited or exited, or the loop that never ended.
    returned: object = None
    swallowed: tuple[Swallowed, ...] = ()  # The first of each type from each line.
    lines: int = 0
    deepest: int = 0
    recursed: bool = False
