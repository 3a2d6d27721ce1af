"""Following the lists, deques and sets of cells that a running fill keeps."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, count
from operator import is_not
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from ...engine.cells import Cell
from ..problems.board import Board

KINDS = list, deque, set, frozenset, dict
SHORT = 64  # A longer container counts as unchanged while its length and its ends stay, which keeps a step cheap.


class Splice(NamedTuple):
    """At one index, some cells were taken out and some put in."""

    at: int
    removed: Sequence[Any]
    added: Sequence[Any]
    replaced: bool = False  # Whether the name went to another container altogether.


def to_cell(value: object) -> Cell | None:
    """The value as a cell, on the board or off it, if it is a pair of whole numbers."""
    if isinstance(value, tuple | list) and len(value) == 2:
        row, col = value
        if all(type(number) is int or isinstance(number, np.integer) for number in (row, col)):
            return int(row), int(col)
    return None


def cell_in(entry: object) -> Cell | None:
    """The cell that an entry of a container stands for: itself, or the one in a tuple such as (distance, cell)."""
    return to_cell(entry) or next(filter(None, map(to_cell, entry if isinstance(entry, tuple) else ())), None)


def holds_cells(live: Collection[Any], rows: int, cols: int) -> bool:
    """Whether it starts with a cell, and is not one of the tables of pairs that only look like that."""
    if not cell_in(next(iter(live), None)):
        return False
    if cols == 2 and len(live) == rows and all(isinstance(entry, list) for entry in live):
        return False  # A grid of the board's own size, such as [[0, 0], [0, 1]].
    steps = set(map(to_cell, live)) if len(live) <= 9 else set()
    return not ({(-1, 0), (1, 0)} <= steps or {(-1, -1), (1, 1)} <= steps)  # Directions to step in.


def in_scope(frame: FrameType, local_variables: dict[str, Any]) -> Iterator[tuple[str, Collection[Any]]]:
    """The containers that the code can reach by a name: its variables, their attributes, and the globals it uses."""
    for name, value in local_variables.items():
        if isinstance(value, KINDS):
            yield name, value
        elif not isinstance(value, tuple | int | Board | type) and hasattr(value, "__dict__"):
            yield from ((f"{name}.{key}", held) for key, held in vars(value).items() if isinstance(held, KINDS))
    for name in frame.f_code.co_names:
        if isinstance(value := frame.f_globals.get(name), KINDS):
            yield name, value


class Watch:
    """One name for a container, and a copy of what it last held."""

    def __init__(self) -> None:
        self.live: Any = ()
        self.depth = 0  # Of the call that has the name.
        self._copy: list[Any] = []
        self._members: set[Any] = set()
        self._rebound = False

    def bind(self, live: Collection[Any], depth: int) -> None:
        if live is not self.live:
            self.live, self.depth, self._rebound = live, depth, True

    def looks_unchanged(self) -> bool:
        """A quick test. If it fails, `changes` has the last word."""
        live, copy = self.live, self._copy
        if self._rebound or len(live) != len(copy):
            return False
        if not isinstance(live, list | deque):
            return len(live) > SHORT or self._members.issuperset(live)
        return live[0] is copy[0] and live[-1] is copy[-1] if len(live) > SHORT else list(live) == copy

    def changes(self) -> Splice | None:
        before = self._copy
        if isinstance(self.live, Sequence):
            self._copy, self._members = list(self.live), set()
        else:  # A set has no order, so it is shown in the order in which its cells came.
            members = set(self.live)
            added = members - self._members
            shrank = len(members) - len(added) != len(before)
            kept = [cell for cell in before if cell in self._members and cell in members] if shrank else before
            self._copy, self._members = kept + sorted(added, key=lambda cell: to_cell(cell) or (-1, -1)), members
        splice, replaced, self._rebound = _difference(before, self._copy), self._rebound, False
        return splice._replace(replaced=replaced) if splice else None

    def has_repeats(self) -> bool:
        return len(set(map(cell_in, self._copy))) < len(self._copy) / 2


def _difference(before: list[Any], after: list[Any]) -> Splice | None:
    if after[: len(before)] == before:
        return Splice(len(before), [], after[len(before) :]) if len(after) > len(before) else None
    if before[: len(after)] == after:
        return Splice(len(after), before[len(after) :], [])
    if before[1:] == after:
        return Splice(0, before[:1], [])
    head = _same_for(before, after)
    tail = _same_for(before[head:][::-1], after[head:][::-1])
    return Splice(head, before[head : len(before) - tail], after[head : len(after) - tail])


def _same_for(one: list[Any], other: list[Any]) -> int:
    return next(compress(count(), map(is_not, one, other)), min(len(one), len(other)))
