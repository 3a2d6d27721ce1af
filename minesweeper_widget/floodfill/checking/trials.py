"""The boards on which the checker tries a fill, and one try."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

import numpy as np

from ...engine.cells import Cell
from ...engine.labels import EMPTY, MINE, UNOPENED, from_rows, is_any, mine_map, to_rows
from ...game import Game
from ..problems.board import Board
from ..problems.problem import Touch
from ..running.authorship import Fill
from ..running.guard import Guard

MAX_LINES, MAX_LINES_PER_CELL = 20_000, 15_000


@dataclass(frozen=True)
class Case:
    rows: int
    cols: int
    mines: frozenset[Cell]
    start: Cell

    @classmethod
    def drawn(cls, drawing: str) -> "Case":
        """From rows of "." and "*", with "S" for the start."""
        lines = drawing.split()
        labels = {(row, col): label for row, line in enumerate(lines) for col, label in enumerate(line)}
        mines = frozenset(cell for cell, label in labels.items() if label == MINE)
        return cls(len(lines), len(lines[0]), mines, next(cell for cell, label in labels.items() if label == "S"))

    @cached_property
    def map(self) -> str:
        lines = ([MINE if (row, col) in self.mines else EMPTY for col in range(self.cols)] for row in range(self.rows))
        return "\n".join(map("".join, lines))

    @cached_property
    def beneath(self) -> list[str]:
        return to_rows(mine_map(is_any(from_rows(self.map.split()), MINE)))

    @cached_property
    def expected(self) -> frozenset[Cell]:
        """The cells that the real game opens."""
        game = Game.from_map(self.map)
        game.reveal(*self.start)
        opened = ~is_any(from_rows(game.view()), UNOPENED + MINE)
        return frozenset((row, col) for row, col in np.argwhere(opened).tolist())

    def is_empty(self, cell: Cell) -> bool:
        return self.beneath[cell[0]][cell[1]] == EMPTY

    def smaller(self) -> Iterator["Case"]:
        """This case less one row, one column or one mine."""
        for row in range(self.rows):
            if row != self.start[0]:
                yield self._without_row(row)
        for col in range(self.cols):
            if col != self.start[1]:
                yield self.mirrored()._without_row(col).mirrored()
        for mine in sorted(self.mines):
            yield Case(self.rows, self.cols, self.mines - {mine}, self.start)

    def mirrored(self) -> "Case":
        """With rows and columns swapped."""
        return Case(self.cols, self.rows, frozenset((col, row) for row, col in self.mines), self.start[::-1])

    def _without_row(self, gone: int) -> "Case":
        mines = frozenset((row - (row > gone), col) for row, col in self.mines if row != gone)
        return Case(self.rows - 1, self.cols, mines, (self.start[0] - (self.start[0] > gone), self.start[1]))


class Trial:
    """One run of a fill on one case."""

    def __init__(self, fill: Fill, case: Case) -> None:
        log: list[Touch] = []
        guard = Guard(fill, MAX_LINES + MAX_LINES_PER_CELL * len(case.expected))
        self.case, self.outcome = case, guard.run((Board(case.beneath, log), case.start))
        self.deepest, self.recursed = self.outcome.deepest, self.outcome.recursed
        self.opened = {event.cell for event in log if event.verb == "reveal"}
        self.missing, self.extra = case.expected - self.opened, self.opened - case.expected
        self.finished = self.outcome.ending == "finished"
        self.passed = self.finished and not self.missing and not self.extra


CHOSEN = [
    "S.. ... ..*",
    "S",
    "S*",
    "*.. .S. ...",
    "S.* ... *..",  # Only a diagonal step reaches the middle.
    "*...* ..... ..S.. ..... *...*",
    "S..* .... .... *...",  # Two empty areas that meet at a corner.
    "*..S .... .... ...*",
    "S..*... ...*... ...*...",  # A wall, with an empty area behind it.
    "...*..S ...*... ...*...",
    "... ... *** ... .S.",
    "..... ..... ..*.. ..... ..S..",  # An island.
    "S..*... ...*... ....... .......",  # The way leads down, along and up again.
    "....... ....... ...*... ...*..S",
    "..... ..S.. ..... .....",
    "S" + "." * 39,
    ". " * 39 + "S",
]


def _random_cases(seed: int, count: int) -> Iterator[Case]:
    draw = random.Random(seed).random  # The one method whose results Python keeps the same between versions.
    for _ in range(count):
        rows, cols, density = 1 + int(7 * draw()), 1 + int(8 * draw()), 0.06 + 0.2 * draw()
        cells = list(product(range(rows), range(cols)))
        start = cells[int(len(cells) * draw())]
        mines = frozenset(cell for cell in cells if draw() < density) - {start}
        if len((case := Case(rows, cols, mines, start)).expected) <= 36:  # A slow fill is still a correct one.
            yield case


@cache
def cases() -> list[Case]:
    return [*map(Case.drawn, CHOSEN), *_random_cases(seed=1, count=100)]


@cache
def symmetric_cases() -> list[Case]:
    """Cases that are their own mirror image, on which mixing up rows and columns makes no difference."""
    symmetric = []
    for case in (*cases(), *_random_cases(seed=2, count=200)):
        side = min(case.rows, case.cols)
        start = min(case.start), min(case.start)
        mines = {mine for mine in case.mines if mine[0] <= mine[1] < side} - {start}
        symmetric.append(Case(side, side, frozenset(mines | {mine[::-1] for mine in mines}), start))
    return list(dict.fromkeys(symmetric))


@cache
def inland_cases() -> list[Case]:
    """Cases inside a double wall of mines, on which the edge of the board makes no difference."""
    inland = []
    for case in cases():
        inside = {(row + 2, col + 2) for row, col in product(range(case.rows), range(case.cols))}
        safe = inside - {(row + 2, col + 2) for row, col in case.mines}
        mines = frozenset(product(range(case.rows + 4), range(case.cols + 4))) - safe
        inland.append(Case(case.rows + 4, case.cols + 4, mines, (case.start[0] + 2, case.start[1] + 2)))
    return inland


def tiny_cases() -> Iterator[Case]:
    """Every case of up to six cells, smallest first."""
    for rows, cols in sorted(product(range(1, 7), repeat=2), key=lambda shape: shape[0] * shape[1]):
        if rows * cols <= 6:
            cells = list(product(range(rows), range(cols)))
            for mined in sorted(product((False, True), repeat=len(cells)), key=sum):
                mines = frozenset(cell for cell, is_mine in zip(cells, mined, strict=True) if is_mine)
                yield from (Case(rows, cols, mines, start) for start in cells if start not in mines)
