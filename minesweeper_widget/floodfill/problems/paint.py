"""The paint bucket: recolour the cells that are joined to the start by their sides and share its colour."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import digits
from typing import Any

import numpy as np

from ...engine.cells import Cell, as_cell
from ...engine.errors import in_range
from ..paint_algorithms import ALGORITHMS
from ..running.authorship import Fill
from .grids import area, as_lists, read_grid, with_digit
from .problem import Attempt, Case, Deed, Opening, Problem

# The sky flows round the house, and touches the window only at a corner.
PICTURE = """
    0000000033
    0001100033
    0011110000
    0111111000
    0020222000
    0022202000
    0022202000
"""
START = 0, 0


class Paint(Problem):
    name, signature, algorithms, opened = "paint", "paint(grid, row, col, color)", ALGORITHMS, "painted"

    def case(self, source: Any, start: Cell | None, color: int | None) -> Case:
        grid = read_grid(PICTURE if source is None else source, digits)
        row, col = as_cell(START if start is None else start, len(grid), len(grid[0]))
        if color is None:
            lacking = sorted(set(digits) - set("".join(grid))) or sorted(set(digits) - {grid[row][col]})
            color = int(lacking[0])
        return Case(grid, (row, col), in_range("color", color, 0, 9))

    def edited(self, case: Case, cell: Cell, color: int | None) -> Case:
        """With no colour given, the cell takes the next one."""
        color = (int(case.at(cell)) + 1) % 10 if color is None else in_range("color", color, 0, 9)
        return replace(case, grid=with_digit(case.grid, cell, str(color)))

    def attempt(self, fill: Fill, case: Case) -> Attempt:
        assert case.start is not None
        grid = as_lists(case)
        return Attempt((grid, *case.start, case.color), grid=grid)

    def expected(self, case: Case) -> list[list[int]]:
        assert case.start is not None
        assert case.color is not None
        grid = as_lists(case)
        for row, col in area(case, case.start):
            grid[row][col] = case.color
        return grid

    def answer(self, attempt: Attempt, returned: object) -> Any:
        """The grid that it returned, if it returned one, or else the one that it was given."""
        assert attempt.grid is not None
        rows = returned.tolist() if isinstance(returned, np.ndarray) else returned
        is_grid = isinstance(rows, list | tuple) and len(rows) == len(attempt.grid)
        if is_grid and all(isinstance(row, list | tuple | np.ndarray) for row in rows):  # type: ignore[attr-defined]
            return [list(row) for row in rows]  # type: ignore[attr-defined]
        return attempt.grid

    def openings(self, case: Case, deeds: Sequence[Deed]) -> Iterator[Opening]:
        for step, verb, cell, value in deeds:
            if verb == "write":
                label = value if value in list(digits) else "?"
                yield Opening(step, cell, label, f"Paints {cell} with colour {value}.")

    def first_sentence(self, case: Case) -> str:
        return f"Nothing is painted yet. The fill starts at {case.start}, and the new colour is {case.color}."
