"""The kinds of answer: how each is read from a run, and how a wrong one differs from the right one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...engine.grid import Cell
from ...engine.labels import DETONATED, EMPTY, MINE
from ...errors import quoted
from ...text import counted
from .case import Case
from .grids import Inputs


class Answer(ABC):
    """A kind of answer. In each method, `answer` and `actual` come from a student's fill, and may be anything."""

    is_flood = False  # Whether a right fill never undoes a change, so that a wrong cell is a mistake even part way.
    is_returned = False  # Whether it is a value that the fill returns, and not the cells that it changes.
    in_place = False  # Whether the grid that the fill was given counts as its answer, if it returns none.
    uses_a_board = False  # Whether the fill gets a covered `Board` in place of a grid.
    region_noun = ""  # If the answer is a count of regions, what one is called, such as "island".
    write_sentence = "Writes {value} in {cell}."  # What the stepper says when the fill writes to its grid.

    @abstractmethod
    def read(self, inputs: Inputs, returned: object) -> Any:
        """The answer that a run gave. It is right if it equals the reference solution's."""

    @abstractmethod
    def difference(self, case: Case, actual: Any, expected: Any) -> str:
        """How a wrong answer differs from the right one, as part of a sentence."""

    def cells(self, case: Case, answer: Any) -> frozenset[Cell]:
        """The cells that an answer opens or changes."""
        return frozenset()

    def labels(self, case: Case, answer: Any) -> dict[Cell, str]:
        """The label that each of those cells ends with, by which the problem's style draws it."""
        return {(row, col): str(answer[row][col]) for row, col in self.cells(case, answer)}

    def is_trivial(self, answers: Mapping[Case, Any]) -> bool:
        """Whether a fill could give all these answers without a look at the grid."""
        return not any(self.cells(case, answer) for case, answer in answers.items())

    def regions(self, case: Case, expected: Any, directions: Sequence[Cell]) -> list[set[Cell]]:
        """The regions through which a right fill spreads."""
        return [set(self.cells(case, expected))]

    def overshoots(self, case: Case, actual: Any, expected: Any, limit: Any) -> bool:
        """Whether `actual` goes beyond `expected`, but not beyond `limit`, such as the answer with diagonal steps."""
        cells = self.cells(case, actual)
        return bool(cells - self.cells(case, expected)) and cells <= self.cells(case, limit)


class RevealedCells(Answer):
    """The cells that the fill revealed on its `Board`."""

    is_flood = uses_a_board = True

    def read(self, inputs: Inputs, returned: object) -> frozenset[Cell]:
        return frozenset(cell for verb, cell, _ in inputs.log if verb == "reveal")

    def difference(self, case: Case, actual: frozenset[Cell], expected: frozenset[Cell]) -> str:
        if extra := actual - expected:
            return f"it opened {min(extra)}, which should stay covered"
        return f"{min(expected - actual)} stays covered"

    def cells(self, case: Case, answer: frozenset[Cell]) -> frozenset[Cell]:
        return answer

    def labels(self, case: Case, answer: frozenset[Cell]) -> dict[Cell, str]:
        return {cell: case.at(cell).replace(MINE, DETONATED) for cell in answer}

    def regions(self, case: Case, expected: frozenset[Cell], directions: Sequence[Cell]) -> list[set[Cell]]:
        return [{cell for cell in expected if case.at(cell) == EMPTY}]


class ChangedGrid(Answer):
    """The grid that the fill returned, if it returned one, or else the one that it was given, as it left it."""

    def __init__(self, values: Mapping[str, Any], in_place: bool = True) -> None:
        """`values` maps each label to a cell's value. Without `in_place`, a fill that returns no grid answers []."""
        self._values, self.in_place = values, in_place

    def read(self, inputs: Inputs, returned: object) -> Any:
        rows = _as_rows(returned)
        is_grid = len(rows) == len(inputs.grid) and not _is_list_of_cells(returned)
        return rows if is_grid or not self.in_place else list(map(_unlogged, inputs.grid))

    def difference(self, case: Case, actual: Any, expected: Any) -> str:
        if not self.has_shape(case, actual):
            return f"its answer is no grid of {counted(case.rows, 'row')} and {counted(case.cols, 'column')}"
        return self._wrong_value_at(min(self._differing_cells(actual, expected), default=(0, 0)), actual, expected)

    def _wrong_value_at(self, cell: Cell, actual: Any, expected: Any) -> str:
        row, col = cell
        return f"{row, col} holds {quoted(actual[row][col])}, but the answer there is {quoted(expected[row][col])}"

    def overshoots(self, case: Case, actual: Any, expected: Any, limit: Any) -> bool:
        if self.is_flood:
            return super().overshoots(case, actual, expected, limit)
        wrong = self._differing_cells(actual, expected)
        return bool(wrong) and wrong <= self._differing_cells(limit, expected)

    def cells(self, case: Case, answer: Any) -> frozenset[Cell]:
        return self._differing_cells(answer, [[self._values[label] for label in row] for row in case.grid])

    def has_shape(self, case: Case, answer: Any) -> bool:
        return [isinstance(row, list) and len(row) for row in answer] == [case.cols] * case.rows

    def _differing_cells(self, answer: Any, grid: list[list[Any]]) -> frozenset[Cell]:
        return frozenset(
            (row, col)
            for row, (mine, other) in enumerate(zip(answer, grid, strict=False))
            for col, (value, right) in enumerate(zip(mine if isinstance(mine, list) else (), other, strict=False))
            if value is not right and not is_equal(value, right)
        )


class PaintedGrid(ChangedGrid):
    """A changed grid in which every cell that changed has the case's colour."""

    is_flood = True
    write_sentence = "Paints {cell} with colour {value}."

    def difference(self, case: Case, actual: Any, expected: Any) -> str:
        if damage := self.damage(case, actual):
            return damage
        painted, needed = self.cells(case, actual), self.cells(case, expected)
        if extra := painted - needed:
            return f"it painted {min(extra)}, which should keep its colour"
        return f"{min(needed - painted)} keeps its old colour"

    def damage(self, case: Case, answer: Any) -> str:
        """What is wrong with the grid, other than which cells were painted."""
        if not self.has_shape(case, answer):
            return "it no longer has the rows and columns that it had"
        for row, col in sorted(self.cells(case, answer)):
            if not is_equal(value := answer[row][col], case.color):
                return f"{row, col} holds {quoted(value)}, but the new colour is {case.color}"
        return ""


class OpenedGrid(ChangedGrid):
    """A changed grid in which every cell that changed is open: it shows "B", its number of mines, or "X"."""

    is_flood = True

    def difference(self, case: Case, actual: Any, expected: Any) -> str:
        opened, needed = self.cells(case, actual), self.cells(case, expected)
        wrong = self._differing_cells(actual, expected) & opened
        if mislabelled := [cell for cell in wrong if cell in needed or case.at(cell) not in "EM"]:
            return self._wrong_value_at(min(mislabelled), actual, expected)
        if opened != needed and self.has_shape(case, actual):
            return RevealedCells().difference(case, opened, needed)
        return super().difference(case, actual, expected)

    def regions(self, case: Case, expected: Any, directions: Sequence[Cell]) -> list[set[Cell]]:
        return [{(row, col) for row, col in self.cells(case, expected) if expected[row][col] == "B"}]


class ReturnedValue(Answer):
    """What the fill returned."""

    is_returned = True

    def read(self, inputs: Inputs, returned: object) -> Any:
        return returned.tolist() if isinstance(returned, np.ndarray | np.generic) else returned

    def difference(self, case: Case, actual: Any, expected: Any) -> str:
        return f"it returned {quoted(actual)}, but the answer is {quoted(expected)}"

    def is_trivial(self, answers: Mapping[Case, Any]) -> bool:
        return len(set(map(repr, answers.values()))) == 1

    def overshoots(self, case: Case, actual: Any, expected: Any, limit: Any) -> bool:
        """Whether it is `limit`, or a number on the way there from the right one."""
        if all(isinstance(each, int | float) for each in (actual, expected, limit)):
            return bool(expected < actual <= limit or limit <= actual < expected)
        return is_equal(actual, limit) and not is_equal(actual, expected)

    def regions(self, case: Case, expected: Any, directions: Sequence[Cell]) -> list[set[Cell]]:
        return [case.spread(case.start, directions, case.at(case.start))] if case.start else [*case.regions(directions)]


class RegionCount(ReturnedValue):
    """The number of regions of the cells with one `label`. `noun` is what such a region is called."""

    def __init__(self, label: str, noun: str) -> None:
        self.label, self.region_noun = label, noun

    def difference(self, case: Case, actual: Any, expected: int) -> str:
        return f"it returned {quoted(actual)}, but the grid has {counted(expected, self.region_noun)}"

    def regions(self, case: Case, expected: int, directions: Sequence[Cell]) -> list[set[Cell]]:
        return list(case.regions(directions, self.label))


def kind_of_answer(values: Mapping[str, Any], returned: Mapping[Case, object]) -> Answer:
    """The kind that fits what a reference solution returned for these cases."""
    grid, given = ChangedGrid(values), {case: each for case, each in returned.items() if each is not None}
    if all(grid.has_shape(case, _as_rows(each)) for case, each in given.items()):
        return ChangedGrid(values, in_place=len(given) < len(returned))
    return ReturnedValue()


def is_equal(value: Any, right: object) -> bool:
    """Whether a value is the right one. Lists and tuples match each other and sets, and floats need only be close."""
    try:
        if value == right:
            return True
        if isinstance(value, list | tuple) and isinstance(right, list | tuple):
            return len(value) == len(right) and all(map(is_equal, value, right))
        if isinstance(value, list | tuple) and isinstance(right, set | frozenset):
            return len(value) == len(right) and {tuple(v) if isinstance(v, list) else v for v in value} == right
        return isinstance(value, float) and isinstance(right, int | float) and math.isclose(value, right)
    except Exception:  # A fill can return anything, such as an array, which is neither equal nor unequal.
        return False


def _as_rows(value: object) -> list[list[Any]]:
    """The rows of a grid of lists, tuples, texts or an array. Anything else has none."""
    rows = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(rows, list | tuple) or not all(isinstance(row, list | tuple | str | np.ndarray) for row in rows):
        return []
    return [list(_unlogged(row)) for row in rows]


def _unlogged(row: Any) -> Any:
    """A row that can be read without an entry in the fill's log."""
    return list.copy(row) if isinstance(row, list) else row


def _is_list_of_cells(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, tuple) and len(each) == 2 for each in value)
