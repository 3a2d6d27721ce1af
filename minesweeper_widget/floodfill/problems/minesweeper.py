"""Minesweeper's flood: open the start, and every neighbour of an open cell that has no mine beside it."""

import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import product
from typing import Any

import numpy as np

from ...engine.cells import Cell, as_cell, neighbors
from ...engine.errors import MinesweeperError
from ...engine.labels import COVERED, DETONATED, EMPTY, MINE, UNOPENED, from_rows, is_any, mine_map, to_rows
from ...game import Game
from ..algorithms import ALGORITHMS
from ..running.authorship import Fill
from .advice.minesweeper import diagnose
from .advice.mistakes import Mistake
from .board import Board
from .problem import EIGHT, Attempt, Case, Deed, Opening, Problem, Touch, check_size, spread
from .trials import Runs, Trial

# An island to flow around, narrow ways through, and pockets that stay shut.
TEACHING_MAP = """
    .........*..
    ............
    .........*..
    .....*.....*
    ............
    ............
    *.......*...
    ..*.........
"""
TEACHING_START = 2, 2


class Minesweeper(Problem):
    name, signature, algorithms, opened = "minesweeper", "fill(board, start)", ALGORITHMS, "open"
    steps, walls = EIGHT, (0.04, 0.22)
    noun, verb, sides = "board", "opens", ("board.rows", "board.cols")
    blank = "an empty {} board"

    def case(self, source: Any, start: Cell | None, color: int | None) -> Case:
        if color is not None:
            raise TypeError('color is only for problem="paint"')
        if source is None:
            source, start = TEACHING_MAP, TEACHING_START if start is None else start
        game = copy(source) if isinstance(source, Game) else Game.from_map(source)
        check_size(game.rows, game.cols)
        if not game.mines_laid:
            start = as_cell((game.rows // 2, game.cols // 2) if start is None else start, game.rows, game.cols)
            game.restart()  # A flag on the start would hold the reveal back.
            game.reveal(*start)
        grid = game.mine_map().split()
        return _case(grid, _central_start(grid) if start is None else start)

    def edited(self, case: Case, cell: Cell, color: int | None) -> Case:
        layout = is_any(from_rows(case.grid), MINE)
        layout[cell] = not layout[cell]
        return _case(to_rows(mine_map(layout)), case.start)

    def attempt(self, fill: Fill, case: Case) -> Attempt:
        assert case.start is not None
        touches: list[Touch] = []
        start = case.start if _takes_row_and_col(fill) else (case.start,)
        return Attempt((Board(case.grid, touches), *start), touches)

    def expected(self, case: Case) -> frozenset[Cell]:
        """The cells that the real game opens."""
        assert case.start is not None
        game = Game.from_map(is_any(from_rows(case.grid), MINE))
        game.reveal(*case.start)
        opened = ~is_any(from_rows(game.view()), UNOPENED + MINE)
        return frozenset((row, col) for row, col in np.argwhere(opened).tolist())

    def model(self, case: Case, steps: Sequence[Cell], wraps: bool = False) -> frozenset[Cell]:
        assert case.start is not None

        def counts_none(cell: Cell) -> bool:  # Wrong steps can lead to a mine, which has a count too.
            if case.at(cell) == MINE:
                return MINE not in map(case.at, neighbors(cell, case.rows, case.cols))
            return case.at(cell) == EMPTY

        if not counts_none(case.start):
            return frozenset([case.start])
        empty = spread(case, case.start, steps, counts_none, wraps)
        ring = {(row + down, col + right) for row, col in empty for down, right in steps}
        ring = {(row % case.rows, col % case.cols) for row, col in ring} if wraps else ring
        return frozenset(empty | {(row, col) for row, col in ring if 0 <= row < case.rows and 0 <= col < case.cols})

    def answer(self, attempt: Attempt, returned: object) -> frozenset[Cell]:
        return frozenset(touch.cell for touch in attempt.touches if touch.verb == "reveal")

    def openings(self, case: Case, deeds: Sequence[Deed]) -> Iterator[Opening]:
        for step, verb, cell, _ in deeds:
            if verb == "reveal":
                label = case.at(cell).replace(MINE, DETONATED)
                found = {EMPTY: "is empty", DETONATED: "is a mine"}.get(label, f"shows the number {label}")
                yield Opening(step, cell, label, f"Opens {cell}, which {found}.")

    def first_view(self, case: Case) -> list[str]:
        return [COVERED * case.cols] * case.rows

    def first_sentence(self, case: Case) -> str:
        return f"Nothing is open yet. The fill starts at {case.start}."

    def from_shape(self, shape: Case) -> Case:
        return self.tidied(shape)

    def wall(self, case: Case) -> str:
        return MINE

    def tidied(self, case: Case) -> Case:
        return Case(tuple(to_rows(mine_map(is_any(from_rows(case.grid), MINE)))), case.start)

    def simpler(self, case: Case) -> Iterator[Case]:
        cells = product(range(case.rows), range(case.cols))
        return (self.edited(case, cell, None) for cell in cells if case.at(cell) == MINE)

    def as_map(self, case: Case) -> str:
        return re.sub(r"\d", EMPTY, "\n".join(case.grid))

    def cells(self, case: Case, answer: frozenset[Cell]) -> frozenset[Cell]:
        return answer

    def areas(self, case: Case) -> list[set[Cell]]:
        return [{cell for cell in self.expected(case) if case.at(cell) == EMPTY}]

    def difference(self, trial: Trial) -> str:
        if trial.extra:
            return f"it opened {min(trial.extra)}, which should stay covered"
        return f"{min(trial.missing)} stays covered"

    def diagnose(self, runs: Runs) -> Mistake:
        return diagnose(runs)


def _case(grid: Sequence[str], start: object) -> Case:
    row, col = as_cell(start, len(grid), len(grid[0]))
    if grid[row][col] == MINE:
        raise MinesweeperError(f"the start must be a safe cell, so {row, col} cannot be both a mine and the start")
    return Case(tuple(grid), (row, col))


def _central_start(grid: Sequence[str]) -> Cell:
    """The empty cell nearest to the middle, or failing that the nearest safe one."""
    rows, cols = len(grid), len(grid[0])
    safe = [(row, col) for row in range(rows) for col in range(cols) if grid[row][col] != MINE]
    return min(safe, key=lambda at: (grid[at[0]][at[1]] != EMPTY, abs(at[0] - rows // 2) + abs(at[1] - cols // 2)))


def _takes_row_and_col(fill: Fill) -> bool:
    """Whether it is `fill(board, row, col)`, and not `fill(board, start)` or `fill(board, start, seen=None)`."""
    with suppress(TypeError, ValueError):  # Not every callable has a signature.
        parameters = inspect.signature(fill).parameters.values()
        _, _, third, *_ = (each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD)
        return third.default is third.empty or third.name in ("col", "column", "c")
    return False
