"""The paint bucket: recolour the cells that are joined to the start by their sides and share its colour."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle
from numbers import Real
from string import digits
from typing import Any

import numpy as np

from ...engine.cells import Cell, as_cell
from ...engine.errors import in_range
from ..paint_algorithms import ALGORITHMS
from ..running.authorship import Fill
from .advice.mistakes import Mistake
from .advice.paint import damage_in, diagnose
from .grids import area, as_lists, in_digits, read_grid, with_digit
from .problem import SIDES, Attempt, Case, Deed, Opening, Problem
from .trials import Runs, Trial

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
    steps, walls, verb = SIDES, (0.15, 0.5), "paints"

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

    def model(self, case: Case, steps: Sequence[Cell], wraps: bool = False) -> list[list[int]]:
        assert case.start is not None
        assert case.color is not None
        grid = as_lists(case)
        for row, col in area(case, case.start, steps, wraps):
            grid[row][col] = case.color
        return grid

    def answer(self, attempt: Attempt, returned: object) -> Any:
        """The grid that it returned, if it returned one, or else the one that it was given."""
        assert attempt.grid is not None
        rows = returned.tolist() if isinstance(returned, np.ndarray) else returned
        if not isinstance(rows, list | tuple) or len(rows) != len(attempt.grid):
            return attempt.grid
        is_grid = all(isinstance(row, list | tuple | np.ndarray) for row in rows)
        return [list(row) for row in rows] if is_grid else attempt.grid

    def openings(self, case: Case, deeds: Sequence[Deed]) -> Iterator[Opening]:
        for step, verb, cell, value in deeds:
            if verb == "write":
                label = value if value in list(digits) else "?"
                yield Opening(step, cell, label, f"Paints {cell} with colour {value}.")

    def first_sentence(self, case: Case) -> str:
        return f"Nothing is painted yet. The fill starts at {case.start}, and the new colour is {case.color}."

    def from_shape(self, shape: Case) -> Case:
        return Case(in_digits(shape, "1", "0"), shape.start, 2)

    def cases(self, shapes: Sequence[Case]) -> list[Case]:
        """First with a new colour, then with one that the grid has, and last with the start's own."""
        fresh = cycle([("1", "0", 2), ("0", "1", 2), ("3", "5", 0), ("2", "7", 1), ("9", "4", 6), ("6", "8", 9)])
        colours = chain(
            zip(shapes, fresh, strict=False),
            zip(shapes[2::3], cycle([("1", "2", 2), ("1", "0", 0)]), strict=False),
            zip([*shapes[:2], *shapes[4::12]], cycle([("1", "0", 1), ("0", "1", 0)]), strict=False),
        )
        return [Case(in_digits(shape, old, wall), shape.start, new) for shape, (old, wall, new) in colours]

    def wall(self, case: Case) -> str:
        assert case.start is not None
        return min(set(digits) - {case.at(case.start), str(case.color)})

    def cells(self, case: Case, answer: list[list[Any]]) -> frozenset[Cell]:
        """Those that no longer hold their digit."""
        return frozenset(
            (row, col)
            for row, (before, after) in enumerate(zip(as_lists(case), answer, strict=False))
            for col, (old, new) in enumerate(zip(before, after if isinstance(after, list) else (), strict=False))
            if not (isinstance(new, Real) and new == old)
        )

    def areas(self, case: Case) -> list[set[Cell]]:
        return [set(self.cells(case, self.expected(case)))]

    def first_wrong(self, case: Case, opened: Sequence[Cell], labels: Sequence[str]) -> int | None:
        wrong_cell = super().first_wrong(case, opened, labels)
        last_labels = dict(zip(opened, labels, strict=True))  # A fill may mark a cell first, and paint it later.
        wrong_colours = (index for index, cell in enumerate(opened) if last_labels[cell] != str(case.color))
        return next(wrong_colours, None) if wrong_cell is None else wrong_cell

    def difference(self, trial: Trial) -> str:
        if damage := damage_in(trial):
            return damage
        if trial.extra:
            return f"it painted {min(trial.extra)}, which should keep its colour"
        return f"{min(trial.missing)} keeps its old colour"

    def diagnose(self, runs: Runs) -> Mistake:
        return diagnose(runs)
