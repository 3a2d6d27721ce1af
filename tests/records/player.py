"""A person at a board, with a look at the mines that the game cannot notice."""

import numpy as np

from minesweeper_widget import Game
from minesweeper_widget.session import Session


class Player:
    def __init__(self, game=None, **options):
        self.session = Session(game or Game(), **options)

    @property
    def game(self):
        return self.session.game

    @property
    def page(self):
        return self.session.snapshot()

    @property
    def says(self):
        return self.page["note"]["text"]

    @property
    def result(self):
        """The first line of what the board says of a win."""
        return self.says.partition("\n")[0]

    def press(self, type, **content):
        reply = self.session.answer({"type": type, "game": self.page["game"], **content})
        assert not self.page["error"]
        return reply or self

    def covered(self, mines):
        layout = self.game.internal.state.board.layout
        return [cell for cell in self.game.covered() if layout[cell] == mines]

    def begin(self):
        return self.press("reveal", cell=[4, 4])

    def step(self):
        if not self.game.mines_laid:
            return self.begin()
        row, col = cell = self.covered(mines=False)[0]
        return self.press("flag" if self.game.view()[row][col] == "F" else "reveal", cell=cell)

    def win(self):
        for _ in range(self.game.rows * self.game.cols):
            if self.step().game.over:
                break
        assert self.game.status == "won"
        return self

    def lose(self):
        if not self.game.mines_laid:
            self.begin()
        return self.press("reveal", cell=np.argwhere(self.game.internal.state.board.layout)[-1].tolist())

    def solve(self):
        while not self.game.over:
            self.press("solve")
        return self

    def resume(self, number=0):
        return self.press("reopen", key=self.page["games"][number]["key"])

    def listed(self):
        return [game["name"] for game in self.press("hello").page["games"]]

    def counts(self):
        tables = self.session.records.tables()
        return {(each.level, each.no_guess): (each.played, each.won) for each in tables if each.played}
