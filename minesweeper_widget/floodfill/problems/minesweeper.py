"""Minesweeper's flood: open the start, and every neighbour of an open cell that has no mine beside it."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from ...engine.grid import Cell, as_cell
from ...engine.labels import COUNTS, COVERED, DETONATED, EMPTY, MINE, from_rows, is_any, mine_map, to_rows
from ...errors import MinesweeperError
from ...game import Game
from ...render.style import COUNT_TILES, COVERED_TILE, DETONATED_TILE, MINED_TILE, Style, Words
from .algorithms.minesweeper import ALGORITHMS
from .answers import RevealedCells
from .board import MEMBERS, Board
from .case import Case, check_size
from .grids import Access, Grids
from .problem import BuiltInProblem
from .reference import Neighbors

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
STYLE = Style(
    faces=dict.fromkeys(COUNTS + COVERED, COVERED_TILE) | {MINE: MINED_TILE},  # A replay's grid has covered cells.
    updated=dict(zip(COUNTS, COUNT_TILES, strict=True)) | {DETONATED: DETONATED_TILE},
    words=Words(
        verb="opens",
        blank="an empty {} board",
        noun="board",
        source="map",
        done="open",
        count="Cells opened",
        question="Which cell opens next?",
        edit_switch="Edit mines",
        edit_advice="Click a cell to put or take a mine.",
        edit_gesture="mine",
    ),
)


def fill(board: Board, start: Cell, *, neighbors: Neighbors) -> None:
    todo, seen = [start], {start}
    for cell in todo:
        board.reveal(cell)
        if board.count(cell) == 0:
            todo += (new := set(neighbors(*cell)) - seen)
            seen |= new


class MineMaps(Grids):
    """Maps of mines with their counts. A fill gets one as a covered `Board`."""

    walls = 0.04, 0.22
    sides = "board.rows", "board.cols"

    @property
    def vocabulary(self) -> set[str]:
        return {*MEMBERS, "neighbours"}

    def read(self, source: Any, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        if source is None:
            source, start = self.example, TEACHING_START if start is None else start
        game = copy(source) if isinstance(source, Game) else Game.from_map(source)
        check_size(game.rows, game.cols)
        if not game.mines_laid:
            start = as_cell((game.rows // 2, game.cols // 2) if start is None else start, game.rows, game.cols)
            game.restart()  # A flag on the start would hold the reveal back.
            game.reveal(*start)
        grid = game.mine_map().split()
        start = central_start(grid) if start is None else as_cell(start, game.rows, game.cols)
        return _with_safe_start(Case(tuple(grid), start))

    def as_map(self, case: Case) -> str:
        return re.sub(r"\d", EMPTY, "\n".join(case.grid))

    def argument(self, case: Case, log: list[Access], logged: bool) -> Board:
        return Board(case.grid, log)

    def edited(self, case: Case, cell: Cell, brush: int | None = None) -> Case:
        return _with_safe_start(self.tidied(case.with_labels({cell: EMPTY if case.at(cell) == MINE else MINE})))

    def from_shape(self, shape: Case) -> Case:
        return self.tidied(shape)

    def wall(self, case: Case) -> str:
        return MINE

    def tidied(self, case: Case) -> Case:
        return with_counts(case)

    def simpler(self, case: Case) -> Iterable[Case]:
        return (self.edited(case, cell) for cell in case.cells(MINE))


@lru_cache(maxsize=512)
def with_counts(case: Case) -> Case:
    """The map of a case's mines, with each other cell's count. On a board of letters, the mines are M and X."""
    return Case(tuple(to_rows(mine_map(is_any(from_rows(case.grid), MINE + "MX")))), case.start)


def _with_safe_start(case: Case) -> Case:
    if case.start and case.at(case.start) == MINE:
        raise MinesweeperError(f"the start must be a safe cell, so {case.start} cannot be both a mine and the start")
    return case


def central_start(grid: Sequence[str]) -> Cell:
    """The empty cell nearest to the middle, or failing that the nearest safe one."""
    rows, cols = len(grid), len(grid[0])

    def rank(cell: Cell) -> tuple[bool, int]:
        row, col = cell
        return grid[row][col] != EMPTY, abs(row - rows // 2) + abs(col - cols // 2)

    safe = [(row, col) for row in range(rows) for col in range(cols) if grid[row][col] != MINE]
    return min(safe, key=rank, default=(0, 0))


MINESWEEPER = BuiltInProblem(
    fill,
    MineMaps(TEACHING_MAP),
    name="minesweeper",
    corners=True,
    answer=RevealedCells(),
    style=STYLE,
    algorithms=ALGORITHMS,
    usual_names=["flood_fill"],
)
