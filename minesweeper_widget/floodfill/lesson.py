"""A board, a start and some fills, with a recorded run of each."""

import json
from collections.abc import Sequence
from copy import copy

import numpy as np

from ..engine.cells import Cell, as_cell
from ..engine.errors import MinesweeperError, one_of, quoted
from ..engine.history import Flood
from ..engine.labels import COVERED, EMPTY, MINE, from_rows, is_any, mine_map, to_rows
from ..formats.maps import MapSource
from ..game import Game
from .algorithms import ALGORITHMS, queue
from .running.authorship import Fill
from .tracing.tracer import record

MAX_CELLS, MAX_FILLS = 2500, 6
Algorithms = str | Fill | Sequence[str | Fill]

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


class Lesson:
    """It never changes: moving the start or a mine gives another one."""

    def __init__(self, beneath: list[str], start: Cell, fills: list[Fill], replay_of: Cell | None = None) -> None:
        """`replay_of` makes it a replay, and gives the place of its top left cell on the game's board."""
        _check_size(len(beneath), len(beneath[0]))
        self.beneath, self.fills, self.replay_of = beneath, fills, replay_of
        self.start = row, col = as_cell(start, len(beneath), len(beneath[0]))
        if beneath[row][col] == MINE:
            raise MinesweeperError(
                f"the start must be a safe cell, so {self.start} cannot be both a mine and the start"
            )
        self.recordings = [record(fill, beneath, self.start) for fill in fills]

    @classmethod
    def of(cls, board: Game | MapSource | None, start: Cell | None, algorithms: Algorithms) -> "Lesson":
        fills = _fills(algorithms)
        if callable(board):
            raise TypeError("the board comes first: give a function as FloodFill(algorithm=my_fill)")
        if board is None:
            board, start = TEACHING_MAP, TEACHING_START if start is None else start
        game = copy(board) if isinstance(board, Game) else Game.from_map(board)
        _check_size(game.rows, game.cols)
        if not game.mines_laid:
            start = as_cell((game.rows // 2, game.cols // 2) if start is None else start, game.rows, game.cols)
            game.restart()  # A flag on the start would hold the reveal back.
            game.reveal(*start)
        beneath = game.mine_map().split()
        return cls(beneath, _central_start(beneath) if start is None else start, fills)

    @classmethod
    def replaying(cls, flood: Flood | None) -> "Lesson":
        """A flood from a game. It holds only the cells that were opened, so it gives no mine away."""
        if flood is None:
            raise MinesweeperError("there is no flood to replay yet: reveal a cell that has no mine beside it")
        labels, (row, col) = from_rows(flood.view()), flood.start
        top = left = 0
        if labels.size > MAX_CELLS:  # On a large board, a small flood still fits.
            opened = np.argwhere(labels != ord(COVERED))
            (top, left), (bottom, right) = opened.min(axis=0).tolist(), opened.max(axis=0).tolist()
            labels = labels[top : bottom + 1, left : right + 1]
        return cls(to_rows(labels), (row - top, col - left), [queue], replay_of=(top, left))

    def with_start(self, cell: Cell) -> "Lesson":
        return Lesson(self._editable(), cell, self.fills)

    def with_mine_toggled(self, cell: Cell) -> "Lesson":
        layout = is_any(from_rows(self._editable()), MINE)
        layout[as_cell(cell, *layout.shape)] ^= True
        return Lesson(to_rows(mine_map(layout)), self.start, self.fills)

    def _editable(self) -> list[str]:
        if self.replay_of:
            raise MinesweeperError("a replay cannot be edited")
        return self.beneath

    @property
    def title(self) -> str:
        return ", ".join(recording.name for recording in self.recordings)

    def to_json(self) -> str:
        recordings = [vars(recording) for recording in self.recordings]
        lesson = {"beneath": self.beneath, "start": self.start, "replay_of": self.replay_of, "recordings": recordings}
        return json.dumps(lesson, separators=(",", ":"))


def _check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise MinesweeperError(
            f"{rows}x{cols} is too large to step through: the limit is {MAX_CELLS:,} cells, such as 50x50"
        )


def _fills(algorithms: Algorithms) -> list[Fill]:
    listed = list(algorithms) if isinstance(algorithms, list | tuple) else [algorithms]
    if not 1 <= len(listed) <= MAX_FILLS:
        raise MinesweeperError(f"from 1 to {MAX_FILLS} algorithms can run side by side, not {len(listed)}")
    for algorithm in listed:
        if not (isinstance(algorithm, str) or callable(algorithm)):
            raise TypeError(f"an algorithm must be a name or a function fill(board, start), not {quoted(algorithm)}")
    return [each if callable(each) else ALGORITHMS[one_of("algorithm", each, ALGORITHMS)] for each in listed]


def _central_start(beneath: list[str]) -> Cell:
    """The empty cell nearest to the middle, or failing that the nearest safe one."""
    rows, cols = len(beneath), len(beneath[0])
    safe = [(row, col) for row in range(rows) for col in range(cols) if beneath[row][col] != MINE]
    return min(safe, key=lambda at: (beneath[at[0]][at[1]] != EMPTY, abs(at[0] - rows // 2) + abs(at[1] - cols // 2)))
