"""A flood from a game, as a lesson. It holds only the cells that were opened, so it gives no mine away."""

from collections import deque
from functools import partial

from ..engine.cells import Cell
from ..engine.errors import MinesweeperError
from ..engine.opened import Flood
from .algorithms import queue
from .lesson import Lesson
from .problems.board import Board
from .problems.catalog import problem_named
from .problems.problem import MAX_CELLS, Case


def can_replay(flood: Flood | None) -> bool:
    return flood is not None and flood.box[2] * flood.box[3] <= MAX_CELLS


def replay(flood: Flood | None) -> Lesson:
    if flood is None:
        raise MinesweeperError("there is no flood to replay yet: reveal a cell that has no mine beside it")
    view, top, left = flood.view(), 0, 0
    if len(view) * len(view[0]) > MAX_CELLS:  # On a large board, a small flood still fits.
        top, left, rows, cols = flood.box
        view = [line[left : left + cols] for line in view[top : top + rows]]
    start, *others = ((row - top, col - left) for row, col in flood.starts)
    fill = partial(chord, others=others) if others else queue
    return Lesson(problem_named("minesweeper"), Case(tuple(view), start), [fill], replay_of=(top, left))


def chord(board: Board, start: Cell, others: list[Cell]) -> None:
    todo = deque([start, *others])  # all that the chord reveals
    while todo:
        cell = todo.popleft()
        board.reveal(cell)
        if board.count(cell) == 0:
            for neighbor in board.neighbors(cell):
                if not board.is_revealed(neighbor) and neighbor not in todo:
                    todo.append(neighbor)
