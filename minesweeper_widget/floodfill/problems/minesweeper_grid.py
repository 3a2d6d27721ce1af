"""Minesweeper on plain lists, as LeetCode 529 has it: the fill counts the mines itself, and writes what it opens."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...engine.grid import Cell
from ...engine.grid import neighbors as around
from ...engine.labels import COUNTS, MINE
from ...game import Game
from ...render.style import COUNT_TILES, COVERED_TILE, DETONATED_TILE, MINED_TILE, Style
from .algorithms.minesweeper_grid import ALGORITHMS
from .answers import OpenedGrid
from .case import Case
from .grids import Grids, labelled
from .minesweeper import MINESWEEPER, central_start, with_counts
from .problem import BuiltInProblem
from .reference import Neighbors
from .shapes import drawn

FACES = {"E": COVERED_TILE, "M": MINED_TILE, "X": DETONATED_TILE} | dict(zip("B12345678", COUNT_TILES, strict=True))
LETTERS = {letter: letter for letter in FACES}


def update(board: list[list[str]], click: list[int], *, neighbors: Neighbors) -> None:
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
    todo = [(row, col)]
    for row, col in todo:
        if board[row][col] == "E":
            mines = sum(board[r][c] in "MX" for r, c in around((row, col), len(board), len(board[0])))
            board[row][col] = str(mines or "B")
            todo += [] if mines else neighbors(row, col)


class LetterBoards(Grids):
    """Boards of letters, which may be partly open. The click is on a covered cell, which may hold a mine."""

    walls = MINESWEEPER.grids.walls
    sides = "len(board)", "len(board[0])"

    def read(self, source: Any, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        """From letters, or from a map of mines or a `Game`."""
        if source is None or isinstance(source, Game) or MINE in str(source):
            case = _in_letters(MINESWEEPER.case(source))
            return case if start is None else super().read(case.grid, start)
        case = super().read(source, start)
        return replace(case, start=central_start(with_counts(case).grid)) if start is None else case

    def edited(self, case: Case, cell: Cell, brush: int | None = None) -> Case:
        return self.tidied(case.with_labels({cell: "E" if case.at(cell) in "MX" else "M"}))

    def from_shape(self, shape: Case) -> Case:
        return labelled(shape, "E", "M")

    def small_cases(self, seed: int) -> list[Case]:
        """First covered boards, then clicks on a mine, and last boards on which a player has clicked before."""
        rings = ("*" * mines + "." * (8 - mines) for mines in range(3, 9))  # So that every digit is written.
        numbers = (drawn(f"{ring[:3]} {ring[3]}S{ring[4]} {ring[5:]}") for ring in rings)
        covered = [*super().small_cases(seed), *map(self.from_shape, numbers)]
        on_mines = [replace(case, start=cell) for case in [Case(("M",)), *covered[::5]] for cell in case.cells("M")[:1]]
        played = [_clicked(case) for case in covered[::2]]
        second_clicks = [
            replace(case, start=cells[number % len(cells)])
            for number, case in enumerate(played)
            if (cells := case.cells("E" if number % 5 else "EM"))
        ]
        return list(dict.fromkeys([*covered, *on_mines, *second_clicks]))

    def wall(self, case: Case) -> str:
        return "M"

    def tidied(self, case: Case) -> Case:
        """The case as clicks on its open cells would leave it, or all covered if those would open its start."""
        covered = case.with_labels(dict.fromkeys(case.cells("B12345678"), "E"))
        played = covered
        for cell in case.cells("B12345678"):
            played = replace(_clicked(replace(played, start=cell)), start=case.start)
        return played if case.start and played.at(case.start) in "EM" else covered

    def simpler(self, case: Case) -> Iterable[Case]:
        return (self.edited(case, cell) for cell in case.cells("M"))


def _in_letters(mine_map: Case) -> Case:
    letters = str.maketrans(COUNTS + MINE, "E" * len(COUNTS) + "M")
    return replace(mine_map, grid=tuple(row.translate(letters) for row in mine_map.grid))


def _clicked(case: Case) -> Case:
    return replace(case, grid=tuple(map("".join, MINESWEEPER_GRID.expected(case))))


MINESWEEPER_GRID = BuiltInProblem(
    update,
    LetterBoards(None, LETTERS),
    name="minesweeper-grid",
    corners=True,
    answer=OpenedGrid(LETTERS),
    style=Style(FACES, FACES, replace(MINESWEEPER.style.words, source="board")),
    algorithms=ALGORITHMS,
    usual_names=["updateBoard"],
)
