"""Four ways to flood. Students read these in the stepper, so they are kept plain."""

from collections import deque

from ....engine.grid import Cell
from ...program.entry import Fill
from ..board import Board


def queue(board: Board, start: Cell) -> None:
    todo = deque([start])
    seen = {start}
    while todo:
        cell = todo.popleft()  # the oldest
        board.reveal(cell)
        if board.count(cell) == 0:
            for neighbor in board.neighbors(cell):
                if neighbor not in seen:
                    seen.add(neighbor)
                    todo.append(neighbor)


def stack(board: Board, start: Cell) -> None:
    todo = [start]
    seen = {start}
    while todo:
        cell = todo.pop()  # the newest
        board.reveal(cell)
        if board.count(cell) == 0:
            for neighbor in board.neighbors(cell):
                if neighbor not in seen:
                    seen.add(neighbor)
                    todo.append(neighbor)


def recursive(board: Board, start: Cell) -> None:
    board.reveal(start)
    if board.count(start) == 0:
        for neighbor in board.neighbors(start):
            if not board.is_revealed(neighbor):
                recursive(board, neighbor)


def scanline(board: Board, start: Cell) -> None:
    todo = [start]
    while todo:
        row, col = todo.pop()
        if board.is_revealed((row, col)):
            continue
        board.reveal((row, col))
        if board.count((row, col)) > 0:
            continue
        # Open the row both ways, up to a number.
        left = right = col
        while left > 0 and board.count((row, left)) == 0:
            left -= 1
            board.reveal((row, left))
        while right < board.cols - 1 and board.count((row, right)) == 0:
            right += 1
            board.reveal((row, right))
        # Above and below, one cell stands for each empty run.
        for near in (row - 1, row + 1):
            if 0 <= near < board.rows:
                in_run = False
                for col in range(left, right + 1):
                    empty = board.count((near, col)) == 0
                    if not (empty and in_run):
                        todo.append((near, col))
                    in_run = empty


ALGORITHMS: dict[str, Fill] = {"queue": queue, "stack": stack, "recursive": recursive, "scanline": scanline}
