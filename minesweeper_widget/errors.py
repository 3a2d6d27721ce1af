"""The package's error, and the checks on arguments that raise it."""

import reprlib
from collections.abc import Collection
from difflib import get_close_matches
from traceback import format_exception_only

import numpy as np


class MinesweeperError(ValueError):
    """A bad value. The message says what was given and what is allowed."""


class OffBoardError(MinesweeperError, IndexError):
    """A cell that is not on the board."""


def quoted(value: object) -> str:
    """A value as it should stand in a message: short, however long the input was."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a number of over 30 digits"  # Python refuses to print the largest ones.
    return reprlib.repr(value)


def describe(error: BaseException) -> str:
    """An error as the last line of a traceback gives it."""
    return format_exception_only(error)[0].strip()[:300].removeprefix(f"{type(error).__module__}.")


def integer(name: str, value: object) -> int:
    """The value as a plain int. NumPy's integers pass and booleans do not."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be a whole number, not {quoted(value)}")
    return int(value)


def in_range(name: str, value: object, lowest: int, highest: int) -> int:
    number = integer(name, value)
    if not lowest <= number <= highest:
        raise MinesweeperError(f"{name} must be from {lowest} to {highest}, not {quoted(number)}")
    return number


def boolean(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {quoted(value)}")
    return bool(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """The choice that the value names, whatever its letter case and the spaces around it."""
    allowed = ", ".join(map(repr, choices))
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, one of {allowed}, not {quoted(value)}")
    choice = value.strip().lower()
    if choice not in choices:
        raise MinesweeperError(f"{name} must be one of {allowed}, not {quoted(value)}")
    return choice


def check_keywords(given: Collection[str], known: Collection[str]) -> None:
    """Refuse a keyword that is not known, and suggest the nearest that is."""
    for keyword in given:
        if keyword not in known:
            nearest = get_close_matches(keyword, known, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"the keywords are {', '.join(known)}"
            raise TypeError(f"unexpected keyword {keyword!r}: {advice}")
