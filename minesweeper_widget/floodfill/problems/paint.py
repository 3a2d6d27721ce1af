"""The paint bucket: recolour the cells that are joined to the start by their sides and share its colour."""

from dataclasses import replace
from itertools import chain, cycle
from string import digits
from typing import Any

from ...errors import in_range
from ...render.style import PAINTS, Face, Style, Words
from .algorithms.paint import ALGORITHMS
from .answers import PaintedGrid
from .case import Case
from .grids import DIGITS, Grids, labelled
from .problem import BuiltInProblem
from .reference import Neighbors
from .shapes import small_shapes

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
FACES = {digit: Face(digit, f"colour {digit}", fill, digit) for digit, fill in zip(digits, PAINTS, strict=True)}
STYLE = Style(
    faces=FACES,
    updated={digit: replace(face, name=f"painted {face.name}") for digit, face in FACES.items()},
    words=Words(
        verb="paints",
        blank="a {} grid of one colour",
        done="painted",
        count="Cells painted",
        question="Which cell is painted next?",
        edit_switch="Edit picture",
        edit_advice="Click a cell to give it the brush's colour.",
    ),
)


def paint(grid: list[list[int]], row: int, col: int, color: int, *, neighbors: Neighbors) -> None:
    old, todo = grid[row][col], [(row, col)]
    for r, c in todo:
        if grid[r][c] == old != color:
            grid[r][c] = color
            todo += neighbors(r, c)


class Pictures(Grids):
    """Grids of colours, each with a new colour to paint in."""

    def read(self, source: Any, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        """By default the colour is one that the grid lacks, or at least that its start lacks."""
        case = super().read(source, start)
        lacking = min(set(digits) - set("".join(case.grid)), default=self.wall(case))
        return replace(case, color=int(lacking) if color is None else in_range("color", color, 0, 9))

    def from_shape(self, shape: Case) -> Case:
        return replace(labelled(shape, "1", "0"), color=2)

    def small_cases(self, seed: int) -> list[Case]:
        """First with a new colour, then with one that the grid has, and last with the start's own."""
        shapes = small_shapes(seed, self.walls)
        fresh = cycle([("1", "0", 2), ("0", "1", 2), ("3", "5", 0), ("2", "7", 1), ("9", "4", 6), ("6", "8", 9)])
        colours = chain(
            zip(shapes, fresh, strict=False),
            zip(shapes[2::3], cycle([("1", "2", 2), ("1", "0", 0)]), strict=False),
            zip([*shapes[:2], *shapes[4::12]], cycle([("1", "0", 1), ("0", "1", 0)]), strict=False),
        )
        return [replace(labelled(shape, old, wall), color=new) for shape, (old, wall, new) in colours]

    def wall(self, case: Case) -> str:
        assert case.start is not None
        return min(set(digits) - {case.at(case.start), str(case.color)})


PAINT = BuiltInProblem(
    paint,
    Pictures(PICTURE),
    name="paint",
    answer=PaintedGrid(DIGITS),
    style=STYLE,
    algorithms=ALGORITHMS,
    usual_names=["floodFill", "paint_fill"],
)
