"""Fills that play a click on a board of letters. Each looks at a cell's neighbours between choosing and opening it."""

from collections import deque

from tests.floodfill.samples.minesweeper import EIGHT


def counts_in_a_loop(board, click):
    def dfs(r, c):
        if not (0 <= r < len(board) and 0 <= c < len(board[0])) or board[r][c] != "E":
            return
        mines = 0
        for dr, dc in EIGHT:
            if 0 <= r + dr < len(board) and 0 <= c + dc < len(board[0]) and board[r + dr][c + dc] == "M":
                mines += 1
        board[r][c] = str(mines or "B")
        if not mines:
            for dr, dc in EIGHT:
                dfs(r + dr, c + dc)

    dfs(*click)


def around(board, row, col):
    for dr, dc in EIGHT:
        r = row + dr
        c = col + dc
        if r in range(len(board)) and c in range(len(board[0])):
            yield r, c


def mines_beside(board, row, col):
    return str(sum(board[r][c] == "M" for r, c in around(board, row, col)) or "B")


class Solution:
    def updateBoard(self, board, click):  # noqa: N802
        x, y = click
        board[x][y] = mines_beside(board, x, y)
        if board[x][y] == "B":
            for i, j in around(board, x, y):
                if board[i][j] == "E":
                    self.updateBoard(board, [i, j])
        return board


def ring_by_ring(board, click):
    ring = [tuple(click)]
    while ring:
        following = []
        for row, col in ring:
            if board[row][col] == "E":
                board[row][col] = mines_beside(board, row, col)
                if board[row][col] == "B":
                    following.extend(around(board, row, col))
        ring = following


def opens_as_it_adds(board, click):
    board[click[0]][click[1]] = mines_beside(board, *click)
    todo = deque([click])
    while todo:
        row, col = todo.popleft()
        for r, c in around(board, row, col):
            if board[row][col] == "B" and board[r][c] == "E":
                board[r][c] = mines_beside(board, r, c)
                todo.append([r, c])


FILLS = [counts_in_a_loop, Solution, ring_by_ring, opens_as_it_adds]
