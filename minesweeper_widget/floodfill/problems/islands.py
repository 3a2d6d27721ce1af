"""Counting islands: groups of 1s that are joined by their sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from numbers import Integral
from string import ascii_uppercase
from typing import Any

from ...engine.cells import Cell
from ...engine.errors import quoted
from ...engine.words import counted
from ..island_algorithms import ALGORITHMS
from ..running.authorship import Fill
from .advice.islands import diagnose
from .advice.mistakes import Mistake
from .grids import area, as_lists, beside, in_digits, read_grid, with_digit
from .problem import SIDES, Attempt, Case, Deed, Opening, Problem
from .trials import Runs, Trial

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
    steps, walls = SIDES, (0.3, 0.6)
    blank = "a {} grid that is all land"

    def case(self, source: Any, start: Cell | None, color: int | None) -> Case:
        if start is not None or color is not None:
            raise TypeError('problem="islands" looks at the whole grid, so it takes no start and no color')
        return Case(read_grid(PICTURE if source is None else source, WATER + LAND))

    def edited(self, case: Case, cell: Cell, color: int | None) -> Case:
        return replace(case, grid=with_digit(case.grid, cell, WATER if case.at(cell) == LAND else LAND))

    def attempt(self, fill: Fill, case: Case) -> Attempt:
        grid = as_lists(case)
        return Attempt((grid,), grid=grid)

    def model(self, case: Case, steps: Sequence[Cell], wraps: bool = False) -> int:
        return len(list(_islands(case, steps, wraps)))

    def answer(self, attempt: Attempt, returned: object) -> object:
        return returned

    def openings(self, case: Case, deeds: Sequence[Deed]) -> Iterator[Opening]:
        """Land is found when the fill first writes to it or marks it. Its island is the one that the fill counts."""
        keeps_count = any(deed.verb == "count" for deed in deeds)
        found: dict[Cell, int] = {}
        number, was_counted = 0, True
        for step, verb, cell, _ in deeds:
            if verb == "count":
                was_counted = True
            elif case.at(cell) == LAND and cell not in found:
                joined = [found[other] for other in beside(cell) if other in found]
                if not joined and (was_counted or not keeps_count):
                    number, was_counted = number + 1, False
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

    def from_shape(self, shape: Case) -> Case:
        return Case(in_digits(shape, LAND, WATER))

    def cases(self, shapes: Sequence[Case]) -> list[Case]:
        """A shape always has land at its start, so the open sea is added."""
        return sorted([*super().cases(shapes), Case((WATER,)), Case((WATER * 3,) * 2)], key=lambda case: case.size)

    def wall(self, case: Case) -> str:
        return WATER

    def simpler(self, case: Case) -> Iterator[Case]:
        cells = product(range(case.rows), range(case.cols))
        return (self.edited(case, cell, None) for cell in cells if case.at(cell) == LAND and case.size < 100)

    def amount(self, case: Case, answer: object) -> int:
        return max(int(answer), 0) if isinstance(answer, Integral) else 0

    def areas(self, case: Case) -> list[set[Cell]]:
        return sorted(_islands(case, SIDES), key=len, reverse=True) or [set()]

    def overshoots(self, trial: Trial, limit: int) -> bool:
        return isinstance(trial.answer, Integral) and limit <= int(trial.answer) < trial.expected

    def first_wrong(self, case: Case, opened: Sequence[Cell], labels: Sequence[str]) -> int | None:
        """Where one island gets a second number, or two get the same."""
        island_of = {cell: number for number, island in enumerate(self.areas(case)) for cell in island}
        islands: dict[str, int] = {}
        numbers: dict[int, str] = {}
        for index, (cell, label) in enumerate(zip(opened, labels, strict=True)):
            island = island_of[cell]
            if islands.setdefault(label, island) != island or numbers.setdefault(island, label) != label:
                return index
        return None

    def difference(self, trial: Trial) -> str:
        return f"it returned {quoted(trial.answer)}, but the grid has {counted(trial.expected, 'island')}"

    def diagnose(self, runs: Runs) -> Mistake:
        return diagnose(runs)


def _islands(case: Case, steps: Sequence[Cell], wraps: bool = False) -> Iterator[set[Cell]]:
    found: set[Cell] = set()
    for cell in product(range(case.rows), range(case.cols)):
        if case.at(cell) == LAND and cell not in found:
            yield (island := area(case, cell, steps, wraps))
            found |= island
