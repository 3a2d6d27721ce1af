"""A flood from a game, as a lesson. It holds only the cells that were opened, so it gives no mine away."""

from collections import deque
from functools import partial

from ..engine.grid import Cell
from ..engine.labels import COUNTS
from ..errors import MinesweeperError
from ..game import Game
from .lesson import Lesson, Replay
from .problems.algorithms.minesweeper import queue
from .problems.board import Board
from .problems.case import MAX_CELLS, Case, check_size
from .problems.catalog import problem_for
from .program.live import live_program


def replay(game: Game) -> Lesson:
    """The game's last flood, on the board as it was before that move."""
    earlier = game.internal.clone()
    if (flood := earlier.last_flood()) is None:
        raise MinesweeperError("there is no flood to replay yet: reveal a cell that has no mine beside it")
    # On a large board, a small flood still fits.
    top, left, rows, cols = flood.box if game.rows * game.cols > MAX_CELLS else (0, 0, game.rows, game.cols)
    check_size(rows, cols)
    while earlier.last_flood() is flood and earlier.undo():
        pass
    before, opened = (
        Case(tuple(line[left : left + cols] for line in view[top : top + rows]))
        for view in (earlier.view(), flood.view())
    )
    start, *others = ((row - top, col - left) for row, col in flood.starts)
    fill = partial(chord, others=others) if others else queue
    origin = Replay((top, left), {cell: before.at(cell) for cell in before.cells(COUNTS)})
    return Lesson(problem_for("minesweeper"), Case(opened.grid, start), [live_program(fill)], replay=origin)


def chord(board: Board, start: Cell, others: list[Cell]) -> None:
    todo = deque([start, *others])  # all that the chord reveals
    while todo:
        cell = todo.popleft()
        board.reveal(cell)
        if board.count(cell) == 0:
            for neighbor in board.neighbors(cell):
                if not board.is_revealed(neighbor) and neighbor not in todo:
                    todo.append(neighbor)
