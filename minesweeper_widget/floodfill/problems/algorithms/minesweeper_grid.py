"""Three ways to play a click on a board of letters. Students read these in the stepper, so they are kept plain."""

from collections import deque

from ....engine.grid import Cell

Letters = list[list[str]]


def queue(board: Letters, click: list[int]) -> None:
    todo = deque([(click[0], click[1])])
    seen = set(todo)
    while todo:
        row, col = todo.popleft()  # the oldest
        board[row][col] = shows(board, row, col)
        if board[row][col] == "B":
            for r, c in neighbors(board, row, col):
                if board[r][c] == "E" and (r, c) not in seen:
                    seen.add((r, c))
                    todo.append((r, c))


def stack(board: Letters, click: list[int]) -> None:
    todo = [(click[0], click[1])]
    seen = set(todo)
    while todo:
        row, col = todo.pop()  # the newest
        board[row][col] = shows(board, row, col)
        if board[row][col] == "B":
            for r, c in neighbors(board, row, col):
                if board[r][c] == "E" and (r, c) not in seen:
                    seen.add((r, c))
                    todo.append((r, c))


def recursive(board: Letters, click: list[int]) -> None:
    row, col = click
    board[row][col] = shows(board, row, col)
    if board[row][col] == "B":
        for r, c in neighbors(board, row, col):
            if board[r][c] == "E":
                recursive(board, [r, c])


def shows(board: Letters, row: int, col: int) -> str:
    if board[row][col] == "M":
        return "X"
    mines = sum(board[r][c] == "M" for r, c in neighbors(board, row, col))
    return str(mines) if mines else "B"


def neighbors(board: Letters, row: int, col: int) -> list[Cell]:
    rows = range(max(row - 1, 0), min(row + 2, len(board)))
    cols = range(max(col - 1, 0), min(col + 2, len(board[0])))
    return [(r, c) for r in rows for c in cols if (r, c) != (row, col)]


ALGORITHMS = {"queue": queue, "stack": stack, "recursive": recursive}
