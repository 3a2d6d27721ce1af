"""Counting islands: groups of 1s that are joined by their sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import Any

from ...engine.cells import Cell
from ..island_algorithms import ALGORITHMS
from ..running.authorship import Fill
from .grids import area, as_lists, beside, read_grid, with_digit
from .problem import Attempt, Case, Deed, Opening, Problem

WATER, LAND = "0", "1"
# Five islands: one lies in another's lake, and two touch only at a corner.
PICTURE = """
    1100011111
    1100010001
    0010010101
    0011010001
    0000011111
    1110000000
    1010000000
"""


class Islands(Problem):
    name, signature, algorithms, opened = "islands", "islands(grid)", ALGORITHMS, "found"

    def case(self, source: Any, start: Cell | None, color: int | None) -> Case:
        if start is not None or color is not None:
            raise TypeError('problem="islands" looks at the whole grid, so it takes no start and no color')
        return Case(read_grid(PICTURE if source is None else source, WATER + LAND))

    def edited(self, case: Case, cell: Cell, color: int | None) -> Case:
        return replace(case, grid=with_digit(case.grid, cell, WATER if case.at(cell) == LAND else LAND))

    def attempt(self, fill: Fill, case: Case) -> Attempt:
        grid = as_lists(case)
        return Attempt((grid,), grid=grid)

    def expected(self, case: Case) -> int:
        land = {cell for cell in product(range(case.rows), range(case.cols)) if case.at(cell) == LAND}
        count = 0
        while land:
            land -= area(case, land.pop())
            count += 1
        return count

    def answer(self, attempt: Attempt, returned: object) -> object:
        return returned

    def openings(self, case: Case, deeds: Sequence[Deed]) -> Iterator[Opening]:
        """Land is found when the fill first writes to it or marks it. Its island is the one that the fill counts."""
        keeps_count = any(deed.verb == "count" for deed in deeds)
        found: dict[Cell, int] = {}
        number, counted = 0, True
        for step, verb, cell, _ in deeds:
            if verb == "count":
                counted = True
            elif case.at(cell) == LAND and cell not in found:
                joined = [found[other] for other in beside(cell) if other in found]
                if not joined and (counted or not keeps_count):
                    number, counted = number + 1, False
                    sentence = f"Finds new land at {cell}: island {number}."
                else:
                    sentence = f"{cell} is part of island {max(joined, default=number)}."
                found[cell] = max(joined, default=number)
                yield Opening(step, cell, str(found[cell]), sentence)

    def symbol(self, label: str) -> str:
        """A letter for each island, since 0 and 1 are taken."""
        return ascii_uppercase[(int(label) - 1) % len(ascii_uppercase)]

    def first_sentence(self, case: Case) -> str:
        return "No island is found yet."
