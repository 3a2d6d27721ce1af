"""Noting how a grid changes. What is *put* in a grid is the index of each place that no longer holds its first value:
`visited[2][3] = True` puts (2, 3), and setting it back takes that out again.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

import numpy as np

from .values import SCALARS, frozen
from .watches import Change, Splice, Watch

ROWS = list, bytearray, np.ndarray
LARGEST_GRID = 40_000


class GridWatch(Watch):
    """One name for something with a place for each cell: a list of lists, an array, or one long list."""

    def __init__(self, name: str, picture: Sequence[str]) -> None:
        super().__init__(name, "grid")
        self._picture = picture
        self.shows_picture = False  # Whether it began as the problem's grid, or a copy of it.
        self._first: list[list[Any]] = []
        self._rows: list[list[Any]] = []

    def change(self, stored: bool, variables: Iterable[Any]) -> Change | None:
        if len(self.live) == self.length and not stored:
            return None
        rows, is_flat = self._read()
        cause, self.cause, was = self.cause, "edited", self._rows
        self.length, self._rows = len(self.live), rows
        if cause != "edited" or list(map(len, rows)) != list(map(len, was)):
            self._first, taken, self._values = rows, self._values, []
            self.shows_picture = [
                "".join(str(each) if type(each) is int else "?" for each in row) for row in rows
            ] == list(self._picture)
            return Change(self, cause, [Splice(0, len(taken), [])], (), taken) if taken else None
        splices, put, taken, written = [], [], [], []
        for row, (old, new) in enumerate(zip(was, rows, strict=True)):
            for col in compress(count(), map(is_not, old, new)):
                if _same(old[col], new[col]):
                    continue
                index = (col,) if is_flat else (row, col)
                written.append((index, frozen(new[col])))
                if _same(old[col], self._first[row][col]):
                    splices.append(Splice(len(self._values), 0, [index]))
                    self._values.append(index)
                    put.append(index)
                elif _same(new[col], self._first[row][col]):
                    splices.append(Splice(self._values.index(index), 1, []))
                    self._values.remove(index)
                    taken.append(index)
        return Change(self, cause, splices, put, taken, written) if written else None

    def _read(self) -> tuple[list[list[Any]], bool]:
        live = self.live.tolist() if isinstance(self.live, np.ndarray) else self.live
        if not (live and type(live[0]) in ROWS):
            return [list(live)], True
        return [
            row.tolist() if type(row) is np.ndarray else list(row) if type(row) in ROWS else [] for row in live
        ], False


def is_grid(value: Any, rows: int, cols: int) -> bool:
    """Whether it has a place for each cell of a board of this size, either way round."""
    if type(value) not in ROWS or getattr(value, "ndim", 1) not in (1, 2) or not len(value):
        return False
    first = value[0]
    if type(first) not in ROWS:
        return rows * cols <= len(value) <= LARGEST_GRID and (type(first) in SCALARS or isinstance(first, np.generic))
    if getattr(first, "ndim", 1) != 1:
        return False
    short, long = sorted((len(value), len(first)))
    return short >= min(rows, cols) and long >= max(rows, cols) and short * long <= LARGEST_GRID


def _same(one: Any, other: Any) -> bool:
    return one is other or (type(one) in SCALARS and type(other) in SCALARS and one == other)
