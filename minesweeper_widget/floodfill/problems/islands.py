"""Counting islands: groups of 1s that are joined by their sides."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

from ...engine.grid import Cell
from ...render.style import Face, Style, Words
from ..program.program import Program
from .algorithms.islands import ALGORITHMS
from .answers import RegionCount, is_equal
from .case import Case
from .grids import Grids, labelled
from .problem import BuiltInProblem, Problem, has_digits_as_text
from .reference import Neighbors
from .shapes import speckled_shapes

WATER, LAND = "0", "1"
NAMES = "numIslands", "count_islands", "number_of_islands"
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
COLORS = "#e69f00", "#007a5a", "#f5e96b", "#882255", "#0b5394", "#cc79a7", "#b84a00"
STYLE = Style(
    faces={"0": Face("water", "water", "#d7ecfa"), "1": Face("land", "land", "#6e675c")},
    updated={},
    others=tuple(Face("island", "island {}", color, "{}") for color in COLORS),
    legend=("0", "1"),
    words=Words(
        blank="a {} grid that is all land",
        done="found",
        count="Land found",
        groups="Islands",
        question="Which cell of land is found next?",
        note="the dark cells are land, and any pale ones water",
        edit_switch="Edit land",
        edit_advice="Click a cell to turn it into land or water.",
        edit_gesture="land",
    ),
)


def islands(grid: list[list[Any]], *, neighbors: Neighbors) -> int:
    count = 0
    for row, col in product(range(len(grid)), range(len(grid[0]))):
        count += int(grid[row][col])
        todo = [(row, col)]
        for r, c in todo:
            if int(grid[r][c]):
                grid[r][c] = 0
                todo += neighbors(r, c)
    return count


class IslandGrids(Grids):
    """Grids of land and water."""

    walls = 0.3, 0.6

    def read(self, source: Any, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        return Case(self.read_grid(source))

    def edited(self, case: Case, cell: Cell, brush: int | None = None) -> Case:
        return super().edited(case, cell)

    def from_shape(self, shape: Case) -> Case:
        return replace(labelled(shape, LAND, WATER), start=None)

    def small_cases(self, seed: int) -> list[Case]:
        """The usual cases and two of water alone, since every shape has land at its start."""
        cases = [*super().small_cases(seed), Case((WATER,)), Case((WATER * 3,) * 2)]
        return sorted(cases, key=lambda case: case.size)

    def large_cases(self, seed: int) -> Iterable[Case]:
        return [*map(self.from_shape, speckled_shapes()), *super().large_cases(seed)]

    def simpler(self, case: Case) -> Iterable[Case]:
        return (case.with_labels({cell: WATER}) for cell in case.cells(LAND) if case.size < 100)


class Islands(BuiltInProblem):
    """The problem with these values for its `water` and its `land`."""

    def __init__(self, water: object, land: object, remark: str = "") -> None:
        grids, answer = IslandGrids(PICTURE, {WATER: water, LAND: land}), RegionCount(LAND, "island")
        super().__init__(
            islands, grids, name="islands", answer=answer, style=STYLE, algorithms=ALGORITHMS, usual_names=NAMES
        )
        self.remark = remark

    def as_taken_by(self, program: Program) -> Problem:
        """The problem with cells of 1 or of "1", whichever a program reads. Its source decides if its runs do not."""
        if self is ON_TEXT:
            return self
        outcome, count = self.probe(program, example := self.case())
        if outcome.was_costly:
            needs_text = has_digits_as_text(program.without_output)
        elif outcome.ending == "finished" and is_equal(count, self.expected(example)):
            needs_text = False
        elif program.adapter:  # It is written for numbers, though it may hand them on as they are.
            needs_text = ON_TEXT.is_solved_by(program)
        elif (needs_text := ON_TEXT.is_read_by(program)) == self.is_read_by(program):
            needs_text = has_digits_as_text(program.without_output) or ON_TEXT.is_solved_by(program)
        return ON_TEXT if needs_text else self

    def is_read_by(self, program: Program) -> bool:
        """Whether a program can tell this land from this water."""
        probes = (self.probe(program, Case((label * 3,) * 3)) for label in (LAND, WATER))
        return len({(outcome.lines, repr(answer)) for outcome, answer in probes}) > 1


ISLANDS = Islands(0, 1)
ON_TEXT = Islands("0", "1", 'It needs its cells as the texts "1" and "0", as LeetCode has them, and not as numbers.')
