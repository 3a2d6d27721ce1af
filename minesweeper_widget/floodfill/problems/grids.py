"""A problem's grids: how they are read from a user, made from shapes, and handed to a fill as lists."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from textwrap import dedent
from typing import Any, Literal, NamedTuple, SupportsIndex

import numpy as np

from ...engine.grid import Cell, as_cell
from ...errors import MinesweeperError, in_range, quoted
from ...text import either
from .case import MAX_CELLS, Case, check_size
from .shapes import GROUND, WALL, large_shapes, small_shapes

MAX_TEXT = 20 * MAX_CELLS  # Characters. This leaves room for any separators between the cells.
DIGITS = {str(number): number for number in range(10)}


class Access(NamedTuple):
    """An entry in a run's log: a fill read or wrote a cell of its grid, or called a method of its `Board`."""

    verb: Literal["read", "write", "count", "is_mine", "is_revealed", "neighbors", "reveal"]
    cell: Cell
    value: Any  # What was read, written or returned. For neighbors, how many. For reveal, whether it was covered.


class Inputs(NamedTuple):
    """The arguments of one run, of which the first is its grid or board, and the log that this writes."""

    arguments: tuple[Any, ...]
    log: list[Access]

    @property
    def grid(self) -> Any:
        return self.arguments[0]


class Row(list[Any]):
    """A row of a grid that logs each read and write of a cell. A copy of it is a plain list."""

    def __init__(self, values: Iterable[Any] = (), number: int = 0, log: list[Access] | None = None) -> None:
        super().__init__(values)
        self._number, self._length, self._log = number, len(self), log
        self.had_a_negative_index = False

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        self._note("read", index)
        return value

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        self._note("write", index)

    def __iter__(self) -> Iterator[Any]:
        for col, value in enumerate(super().__iter__()):
            self._note("read", col)
            yield value

    def __reversed__(self) -> Iterator[Any]:
        return (self[col] for col in reversed(range(len(self))))

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (self[:],)

    def copy(self) -> list[Any]:
        return list(self)

    def count(self, value: Any) -> int:
        return list(self).count(value)

    def _note(self, verb: Literal["read", "write"], index: Any) -> None:
        if type(index) is int and index < 0:
            self.had_a_negative_index = True
        # Once a fill has padded the row or cut it, an index no longer says which cell is meant.
        if self._log is not None and len(self) == self._length:
            cols = range(self._length)[index]
            for col in cols if isinstance(cols, range) else (cols,):
                self._log.append(Access(verb, (self._number, col), super().__getitem__(col)))


Row.__name__ = "list"  # For Python's error messages, which students read.


class Grids:
    """The grids of one problem. A subclass changes how they are made, or what a fill is handed."""

    walls = 0.15, 0.5  # The least and the greatest share of walls in a random shape.
    sides = "len(grid)", "len(grid[0])"  # How a fill asks for the number of rows and of columns.

    literal = False  # Whether each character of a row of text is a cell, spaces and commas included.

    def __init__(self, example: Any, values: Mapping[str, Any] = DIGITS) -> None:
        """`values` maps each label to the value that a fill finds in such a cell."""
        self.example, self.values = example, values
        self.brushes = list(values)  # The labels that the stepper's edit mode can give a cell.
        self._labels = {as_text(value): label for label, value in values.items()}

    @property
    def vocabulary(self) -> set[str]:
        """The strings and the attributes with which a fill reads such a grid. Digits belong to no one problem."""
        return {value for value in self.values.values() if isinstance(value, str) and not value.isdecimal()}

    def read(self, source: Any, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        """A case from what a user gave. Whatever is None gets its default."""
        grid = self.read_grid(source)
        return Case(grid, as_cell((0, 0) if start is None else start, len(grid), len(grid[0])))

    def read_grid(self, source: Any) -> tuple[str, ...]:
        """The labels of a user's grid, or of the example."""
        rows = enumerate(read_rows(self.example if source is None else source, self.literal, self._labels))
        return tuple("".join(self.label_of(value, (r, c)) for c, value in enumerate(row)) for r, row in rows)

    def label_of(self, value: object, place: Cell | str) -> str:
        if (label := self._labels.get(as_text(value))) is None:
            allowed = "a whole number from 0 to 9" if self.values == DIGITS else either(list(self._labels))
            plain = value.item() if isinstance(value, np.generic) else value
            raise MinesweeperError(f"a cell must be {allowed}, but {place} is {quoted(plain)}")
        return label

    def as_map(self, case: Case) -> str:
        """The grid as text that `read` takes back."""
        rows = [[as_text(self.values[label]) for label in row] for row in case.grid]
        return "\n".join(map(" ".join if max(map(len, self._labels)) > 1 else "".join, rows))

    def argument(self, case: Case, log: list[Access], logged: bool) -> Any:
        """The grid as a fill gets it. Plain rows are several times faster, so they log only if asked to."""
        rows = [[self.values[label] for label in row] for row in case.grid]
        return [Row(row, number, log) for number, row in enumerate(rows)] if logged else rows

    def edited(self, case: Case, cell: Cell, brush: int | None = None) -> Case:
        """The case after a click on a cell in the stepper's edit mode. With no brush, the cell takes the next label."""
        if brush is None:
            brush = ("".join(self.brushes).find(case.at(cell)) + 1) % len(self.brushes)
        return case.with_labels({cell: self.brushes[in_range("color", brush, 0, len(self.brushes) - 1)]})

    def from_shape(self, shape: Case) -> Case:
        return labelled(shape, "1", "0")

    def small_cases(self, seed: int) -> list[Case]:
        """The small cases, in the order in which they are tried."""
        return list(dict.fromkeys(map(self.from_shape, small_shapes(seed, self.walls))))

    def large_cases(self, seed: int) -> Iterable[Case]:
        return map(self.from_shape, large_shapes(seed, self.walls[0] + 0.03))

    def further_cases(self, small: Sequence[Case], directions: Sequence[Cell]) -> Iterable[Case]:
        """Cases among which to look for one that shows what the `small` ones do not. They may not be fair."""
        return ()

    def wall(self, case: Case) -> str:
        """A label at which a flood stops."""
        return "0"

    def tidied(self, case: Case) -> Case:
        """The case made valid again, after rows or columns were cut or added."""
        return case

    def simpler(self, case: Case) -> Iterable[Case]:
        """Simpler cases of the same size, such as with one mine fewer, for shrinking a failure."""
        return ()


def as_text(value: object) -> str:
    """A cell's value as a user would write it. The number 1, True and "1" are all the same."""
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, int | float):
        return quoted(int(plain) if plain % 1 == 0 else plain)
    return plain if isinstance(plain, str) else quoted(plain)


def labelled(shape: Case, ground: str, wall: str) -> Case:
    """A shape with these labels for its ground and its walls."""
    labels = str.maketrans(GROUND + WALL, ground + wall)
    return replace(shape, grid=tuple(row.translate(labels) for row in shape.grid))


def read_rows(source: Any, literal: bool, words: Collection[str] = ()) -> list[Sequence[Any]]:
    """Rows of equal length from lists, an array, rows of text or one text. Each of the `words` is one cell."""
    rows = _rows_of_text(source, literal) if isinstance(source, str) else source
    if not _is_sequence(rows):
        raise TypeError(f"a grid must be a list of rows, rows of digits or a 2-D array, not {quoted(source)}")

    def cells(row: Any) -> Any:
        if not isinstance(row, str):
            return row
        found = [row] if literal else re.findall(r"[^\s,;'\"]+", row[:MAX_TEXT])
        return list(found[0]) if len(found) == 1 and found[0] not in words else found

    if len(rows) and _is_sequence(first := cells(rows[0])):
        check_size(len(rows), len(first) or 1)
    rows = [cells(row) for row in rows[: MAX_CELLS + 1]]
    if not all(map(_is_sequence, rows)):
        raise MinesweeperError(f"a grid must have rows and columns, as in [[0, 1], [1, 1]], not {quoted(source)}")
    if not rows or not len(rows[0]):
        raise MinesweeperError("the grid is empty: it needs at least one row and one column")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise MinesweeperError(f"the grid is ragged: row {number} is {len(row)} long, but row 0 is {len(rows[0])}")
    return list(rows)


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _rows_of_text(text: str, literal: bool) -> list[str]:
    """The rows of a text that has one on each line, or that is the printed form of nested lists."""
    if len(text) > MAX_TEXT:
        raise MinesweeperError(f"this text is too long to be a grid: the limit is {MAX_CELLS:,} cells, such as 50x50")
    if literal:
        return (dedent(text) if text.startswith("\n") else text).strip("\r\n").splitlines()
    return re.findall(r"\[([^][]*)\]", text) or [line for line in text.lstrip("\ufeff").splitlines() if line.strip()]
