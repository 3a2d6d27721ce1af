"""A case, which is one test input for a fill, and the directions in which a flood spreads over it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from ...engine.grid import Cell
from ...errors import MinesweeperError

MAX_CELLS = 2500
SMALL = 42  # Cells. On a case of up to this size, even a wasteful fill must finish.
SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)
CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)
EIGHT = SIDES + CORNERS


@dataclass(frozen=True)
class Case:
    """A grid, with the other arguments that its problem takes. The grid has a label, one character, for each cell."""

    grid: tuple[str, ...]
    start: Cell | None = None
    color: Any = None  # A value that a cell can hold.
    goal: Cell | None = None
    required: bool = field(default=False, compare=False)  # Whether a fill must finish it, however large it is.

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def size(self) -> int:
        return self.rows * self.cols

    def at(self, cell: Cell) -> str:
        return self.grid[cell[0]][cell[1]]

    def cells(self, labels: str | None = None) -> list[Cell]:
        """Every cell in reading order, or those that hold one of these labels."""
        cells = product(range(self.rows), range(self.cols))
        return [cell for cell in cells if labels is None or self.at(cell) in labels]

    def with_labels(self, labels: Mapping[Cell, str]) -> "Case":
        rows = [list(row) for row in self.grid]
        for (row, col), label in labels.items():
            rows[row][col] = label
        return replace(self, grid=tuple(map("".join, rows)))

    def moved(self, grid: Sequence[str], move: Callable[[int, int], Cell]) -> "Case":
        """The case on another grid. `move` says where its start and its goal are there."""
        return Case(tuple(grid), self.start and move(*self.start), self.color, self.goal and move(*self.goal))

    def transposed(self) -> "Case":
        return self.moved(list(map("".join, zip(*self.grid, strict=True))), lambda row, col: (col, row))

    def upside_down(self) -> "Case":
        return self.moved(self.grid[::-1], lambda row, col: (self.rows - 1 - row, col))

    def orientations(self) -> Iterator["Case"]:
        """The eight ways to turn and to mirror it."""
        case = self
        for _ in range(4):
            yield case
            yield (case := case.transposed())
            case = case.upside_down()

    def neighbors(self, cell: Cell, directions: Sequence[Cell]) -> list[Cell]:
        return neighbors_of(cell, self.rows, self.cols, directions)

    def spread(self, start: Cell, directions: Sequence[Cell], labels: str) -> set[Cell]:
        """The start, and the cells that can be reached from it through cells with these labels."""
        todo, seen = [start], {start}
        while todo:
            for cell in self.neighbors(todo.pop(), directions):
                if cell not in seen and self.at(cell) in labels:
                    seen.add(cell)
                    todo.append(cell)
        return seen

    def regions(self, directions: Sequence[Cell], labels: str | None = None) -> Iterator[set[Cell]]:
        """The connected components of cells with equal labels. With `labels`, only those of these labels."""
        found: set[Cell] = set()
        for cell in self.cells(labels):
            if cell not in found:
                yield (region := self.spread(cell, directions, self.at(cell)))
                found |= region


def neighbors_of(cell: Cell, rows: int, cols: int, directions: Sequence[Cell], wraps: bool = False) -> list[Cell]:
    """The cells that are one step away in these directions. With `wraps`, opposite edges are joined."""
    row, col = cell
    if wraps:
        return [((row + down) % rows, (col + right) % cols) for down, right in directions]
    return [(r, c) for down, right in directions if 0 <= (r := row + down) < rows and 0 <= (c := col + right) < cols]


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise MinesweeperError(
            f"{rows}x{cols} is too large to step through: the limit is {MAX_CELLS:,} cells, such as 50x50"
        )
