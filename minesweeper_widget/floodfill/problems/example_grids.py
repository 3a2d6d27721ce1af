"""The grids of a teacher's problem, which are made from the values in its example."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, cycle, islice, permutations, product
from string import ascii_letters
from typing import Any

import numpy as np

from ...engine.grid import Cell, as_cell
from ...errors import MinesweeperError, quoted
from .case import SMALL, Case
from .grids import DIGITS, Grids, as_text, labelled, read_rows
from .reference import Reference
from .shapes import (
    GROUND,
    SEED,
    chosen_shapes,
    corridor_shapes,
    drawn,
    large_shapes,
    maze_shapes,
    pick,
    speckled_shapes,
    walled_shapes,
    winding_shapes,
)

RANDOM_CASES, FEWEST_CASES, MOST_TRIES = 150, 20, 3000
WINDING_SHAPES = 120
MOST_STARTS = 20  # How many cells with each label are tried as the default start, and as the default goal.
MOST_LINES = 200_000  # The large cases end at the first on which the reference solution runs more lines than this.


class ExampleGrids(Grids):
    """Grids of the example's values. Nothing says which value is a wall, so each takes its turn as one."""

    def __init__(self, example: Any, reference: Reference, digits_as_text: bool) -> None:
        """`digits_as_text` keeps a row such as "0110" from being read as numbers."""
        lines = example if isinstance(example, list | tuple) else [example]
        is_text = all(isinstance(line, str) for line in lines)
        has_numbers = is_text and all(re.fullmatch(r"[\d\s,;\[\]-]*", line) for line in lines)
        self.literal = is_text and not has_numbers
        cells = [cell for row in read_rows(example, self.literal) for cell in row]
        if has_numbers and not digits_as_text:
            cells = [int(cell) if re.fullmatch(r"-?\d+", cell) else cell for cell in cells]
        super().__init__(example, _labelled_values(cells))
        self._reference = reference
        self._counts = Counter("".join(self.read_grid(None)))
        self._used = [label for label, _ in self._counts.most_common()]  # Commonest first.
        self._new_color = next((label for label in self.values if label not in self._used), self._used[-1])
        self.brushes = [label for label in self.values if label in self._used or "color" in reference.parameters]

    def read(self, source: Any, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        """By default the start and the goal are as near to opposite corners as is fair."""
        grid = Case(self.read_grid(source))
        label = self._new_color if color is None else self.label_of(color, "color")

        def choices(given: Any, cells: list[Cell]) -> list[Cell]:
            if given is not None:
                return [as_cell(given, grid.rows, grid.cols)]
            labels = sorted(dict.fromkeys(map(grid.at, cells)), key=lambda each: each == self.wall(grid))
            return [cell for each in labels for cell in [cell for cell in cells if grid.at(cell) == each][:MOST_STARTS]]

        starts, goals = choices(start, grid.cells()), choices(goal, grid.cells()[::-1])
        cases = (self._as_case(grid, *ends, label) for ends in product(starts, goals))
        return next(self._fair(cases), self._as_case(grid, starts[0], goals[0], label))

    def from_shape(self, shape: Case) -> Case:
        cases = self._from_shape(shape, *self._palette)
        return next((case for case in cases if self._reference.effort(case)), cases[0])

    def small_cases(self, seed: int) -> list[Case]:
        palettes = cycle(self._palettes)
        shapes = [*chosen_shapes(), *maze_shapes(5, count=12), *walled_shapes()]
        recolored = [self._from_shape(shape, *next(palettes)) for shape in shapes for _ in range(2)]
        cases = list(self._fair(chain(map(self.from_shape, shapes), *recolored)))
        for each in dict.fromkeys([SEED, seed]):
            cases += islice(self._fair(self._random_cases(random.Random(each))), RANDOM_CASES)
        if len(set(cases)) < FEWEST_CASES:
            raise MinesweeperError(
                f"the problem's `where` lets almost nothing through: only {len(set(cases))} of the grids that were "
                "made from the example's values. Loosen it, so that a wrong solution has enough grids to fail on"
            )
        return sorted(dict.fromkeys(cases), key=lambda case: case.size)

    def large_cases(self, seed: int) -> Iterator[Case]:
        """The large cases that the reference solution can finish, since it may be recursive or slow."""
        shapes, draw = [*large_shapes(seed, self.walls[0]), *speckled_shapes()], random.Random(seed)
        cases = [
            *map(self.from_shape, [*shapes, *corridor_shapes(), *maze_shapes(9, count=8), *maze_shapes(15, count=4)]),
            *(self._from_shape(shape, *self._palette[::-1])[-1] for shape in shapes if shape.size < 500),
            *(self._scattered(draw, side, side + wider) for side in (11, 14, 17, 20) for wider in (0, 0, 3)),
        ]
        for case in self._fair(sorted(cases, key=lambda case: case.size)):
            outcome = self._reference.solution(case)[1]
            if outcome.lines > MOST_LINES:
                return
            if outcome.ending != "too-deep":
                self._reference.returned(case)
                yield case

    def further_cases(self, small: Sequence[Case], directions: Sequence[Cell]) -> Iterator[Case]:
        """The small cases, mazes and winding paths, each turned every way. What shows "right" then shows "left"."""
        shapes = chain(maze_shapes(7, count=6), winding_shapes(directions, count=WINDING_SHAPES))
        paths = (self._from_shape(shape, *self._palette) for shape in shapes)
        cases = chain(chain.from_iterable(paths), reversed(small))
        known = set(small)
        turned = (each for case in cases for each in case.orientations())
        return (case for case in dict.fromkeys(turned) if case not in known)

    def wall(self, case: Case) -> str:
        if case.start and case.color is not None:  # A flood of colour stops at any other.
            return min(set(self.values) - {case.at(case.start), str(case.color)}, default=self._new_color)
        return self._palette[1]

    def simpler(self, case: Case) -> Iterable[Case]:
        commonest = max(self._used, key="".join(case.grid).count)
        others = [cell for cell in case.cells() if case.at(cell) != commonest] if case.size < 100 else []
        return (case.with_labels({cell: commonest}) for cell in others)

    @cached_property
    def _palettes(self) -> list[tuple[str, ...]]:
        """The choices of a label for the ground and another for the walls."""
        return list(permutations(self._used[:4], 2)) or [(self._used[0],) * 2]

    @cached_property
    def _palette(self) -> tuple[str, ...]:
        """The likeliest labels for ground and wall: those with which the reference solution runs the most lines."""
        shapes = drawn("S.... ..... ..*.. ..... ....."), drawn("****** *S...* *....* *....* ******")

        def effort(labels: tuple[str, ...]) -> int:
            return max(self._reference.effort(case) for shape in shapes for case in self._from_shape(shape, *labels))

        return max(self._palettes, key=effort)

    def _from_shape(self, shape: Case, ground: str, wall: str) -> list[Case]:
        """Two cases with the goal far from the start. The second also has each other label once, such as an exit."""
        assert shape.start is not None
        row, col = shape.start
        free = sorted(shape.cells(GROUND), key=lambda cell: -abs(cell[0] - row) - abs(cell[1] - col))
        case = self._as_case(labelled(shape, ground, wall), shape.start, free[0], self._new_color)
        lacking = [label for label in self._used if not case.cells(label)]
        places = free[1 :: max(len(free) // (len(lacking) or 1), 1)]
        return [case, case.with_labels(dict(zip(places, lacking, strict=False)))]

    def _random_cases(self, draw: random.Random) -> Iterator[Case]:
        """Random grids, and then variations of the example, in case `where` allows few of the random ones."""
        for make in self._scattered, self._changed_example:
            yield from (make(draw) for _ in range(MOST_TRIES))

    def _scattered(self, draw: random.Random, rows: int = 0, cols: int = 0) -> Case:
        """A random grid. Half the time, a label that is unique in the example, such as an exit, stays unique."""
        rows = rows or pick(draw, range(1, 8))
        cols = cols or min(rows if draw.random() < 0.2 else pick(draw, range(1, 9)), SMALL // rows)
        once = [label for label in self._used[1:] if self._counts[label] == 1] if draw.random() < 0.5 else []
        shares = {label: pick(draw, (1, 2, 4, 6)) for label in self._used if label not in once}
        pool = [label for label, share in shares.items() for _ in range(share)]
        grid = Case(tuple("".join(pick(draw, pool) for _ in range(cols)) for _ in range(rows)))
        return self._random_arguments(draw, grid.with_labels({pick(draw, grid.cells()): label for label in once}))

    def _changed_example(self, draw: random.Random) -> Case:
        grid = Case(self.read_grid(None))
        changes = {pick(draw, grid.cells()): pick(draw, self._used) for _ in range(pick(draw, range(1, 5)))}
        return self._random_arguments(draw, grid.with_labels(changes))

    def _random_arguments(self, draw: random.Random, grid: Case) -> Case:
        cells, color = grid.cells(), self._new_color if draw.random() < 0.6 else pick(draw, self._used)
        return self._as_case(grid, pick(draw, cells), pick(draw, cells), color)

    def _as_case(self, grid: Case, start: Cell, goal: Cell, color: str) -> Case:
        """A case of the grid, with only those of the start, the goal and the colour that the problem takes."""
        takes = self._reference.parameters
        return replace(
            grid,
            start=start if self._reference.has_start else None,
            goal=goal if "goal" in takes else None,
            color=self.values[color] if "color" in takes else None,
        )

    def _fair(self, cases: Iterable[Case]) -> Iterator[Case]:
        seen = set()
        for case in cases:
            if case not in seen and self._reference.allows(case):
                yield case
            seen.add(case)


def _labelled_values(cells: list[Any]) -> dict[str, Any]:
    """A label for each value that a cell may hold: its character or digit, or a letter for any other number."""
    cells = [cell.item() if isinstance(cell, np.generic) else cell for cell in cells]
    if all(isinstance(cell, str) and len(cell) == 1 for cell in cells):
        spare = next((label for label in "0123456789" if label not in cells), "x")
        return {label: label for label in (*sorted(set(cells)), spare)}
    for cell in cells:
        if not isinstance(cell, int | float) or math.isnan(cell):
            raise MinesweeperError(
                f"the example's cells must be all numbers or all single characters, but one is {quoted(cell)}"
            )
    others = sorted(set(cells) - set(range(10)))
    if len(others) > len(ascii_letters):
        raise MinesweeperError(f"the example may hold up to {len(ascii_letters)} values besides 0 to 9")
    own = {as_text(cell): cell for cell in cells if cell not in others}  # True and 1.0 stay as they are.
    return DIGITS | own | dict(zip(ascii_letters, others, strict=False))
