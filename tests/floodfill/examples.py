"""Fills that are easy to misjudge: they fail only on large boards, hang, or look like another mistake."""

import queue
from collections import deque

from tests.floodfill.fills import EIGHT


def stops_after_100_turns(board, start):
    todo, seen = [start], {start}
    for _ in range(100):
        if todo:
            cell = todo.pop()
            board.reveal(cell)
            fresh = [near for near in board.neighbors(cell) if near not in seen and board.count(cell) == 0]
            seen.update(fresh)
            todo += fresh


def shares_keys(board, start):
    todo, seen = [start], set()
    while todo:
        row, col = todo.pop()
        if 10 * row + col not in seen:
            seen.add(10 * row + col)
            board.reveal(row, col)
            if board.count(row, col) == 0:
                todo += board.neighbors(row, col)


def marks_when_taken_out(board, start):
    todo = deque([start])
    while todo:
        cell = todo.popleft()
        board.reveal(cell)
        if board.count(cell) == 0:
            for near in board.neighbors(cell):
                if not board.is_revealed(near):
                    todo.append(near)


def catches_everything(board, start):
    todo = [start]
    while todo:
        row, col = todo.pop()
        for down, right in EIGHT:
            try:
                board.reveal(row + down, col + right)
                if board.count(row + down, col + right) == 0:
                    todo.append((row + down, col + right))
            except:  # noqa: E722
                continue


def waits_on_a_queue(board, start):
    todo = queue.Queue()
    todo.put(start)
    while todo:
        cell = todo.get()
        if not board.is_revealed(cell):
            board.reveal(cell)
            for near in board.neighbors(cell) if board.count(cell) == 0 else ():
                todo.put(near)


def opens_every_area(board, start):
    board.reveal(start)
    for row in range(board.rows if board.count(start) == 0 else 0):
        for col in range(board.cols):
            if not board.is_mine(row, col) and board.count(row, col) == 0:
                for cell in [(row, col), *board.neighbors(row, col)]:
                    board.reveal(cell)


def opens_on_the_way_back(board, start):
    if board.count(start) == 0:
        for near in board.neighbors(start):
            if not board.is_revealed(near):
                opens_on_the_way_back(board, near)
    board.reveal(start)


def ranges_end_early(board, row, col):
    board.reveal(row, col)
    if board.count(row, col) == 0:
        for r in range(max(row - 1, 0), row + 1):
            for c in range(max(col - 1, 0), col + 1):
                if not board.is_revealed(r, c):
                    ranges_end_early(board, r, c)


def shares_one_row(board, start):
    done = [[False] * board.cols] * board.rows
    todo = [start]
    while todo:
        row, col = todo.pop()
        if not done[row][col]:
            done[row][col] = True
            board.reveal(row, col)
            if board.count(row, col) == 0:
                todo += board.neighbors(row, col)


def hides_a_typo(board, row, col):
    board.reveal(row, col)
    for down, right in EIGHT if board.count(row, col) == 0 else ():
        try:
            if not board.is_reveald(row + down, col + right):
                hides_a_typo(board, row + down, col + right)
        except Exception:
            continue


def returns_from_its_loop(board, start):
    board.reveal(start)
    for near in board.neighbors(start) if board.count(start) == 0 else ():
        if not board.is_revealed(near):
            return returns_from_its_loop(board, near)
    return None


EXAMPLES = [
    stops_after_100_turns,
    shares_keys,
    marks_when_taken_out,
    catches_everything,
    waits_on_a_queue,
    opens_every_area,
    opens_on_the_way_back,
    ranges_end_early,
    shares_one_row,
    hides_a_typo,
    returns_from_its_loop,
]
