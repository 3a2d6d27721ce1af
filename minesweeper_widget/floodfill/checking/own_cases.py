"""The cases that a teacher adds."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from ...engine.errors import MinesweeperError, quoted
from ..problems.problem import Case, Problem


def own_cases(problem: Problem, boards: Iterable[Any] | None) -> list[Case]:
    """From (map or grid, start) pairs. A third item is a colour, and a problem with no start needs only the grid."""
    if boards is None:
        return []
    if isinstance(boards, str) or not isinstance(boards, Iterable) or _is_pair(boards):
        raise TypeError(f"boards must be a list of (map or grid, start) pairs, not {quoted(boards)}")
    has_start, cases = problem.case(None, None, None).start is not None, []
    for number, entry in enumerate(boards):
        if has_start and not _is_pair(entry):
            raise TypeError(f"boards[{number}] must be a pair (map or grid, start), not {quoted(entry)}")
        source, start, color = (*entry, None)[:3] if _is_pair(entry) else (entry, None, None)
        try:
            cases.append(problem.case(source, start if has_start else None, color))
        except (MinesweeperError, TypeError) as error:
            raise type(error)(f"boards[{number}]: {error}") from None
    return cases


def _is_pair(entry: Any) -> bool:
    """A grid of two rows is no pair, though its second row may look like a start."""
    if not isinstance(entry, list | tuple) or len(entry) not in (2, 3):
        return False
    return (entry[1] is None or _is_numbers(entry[1])) and not _is_numbers(entry[0])


def _is_numbers(row: Any) -> bool:
    return isinstance(row, Iterable) and all(isinstance(each, Integral) for each in row)
