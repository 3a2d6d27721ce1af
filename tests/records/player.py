"""A person at a board, with a look at the mines that the game cannot notice."""

from itertools import count

import numpy as np

from minesweeper_widget import Game
from minesweeper_widget.engine import clock
from minesweeper_widget.session import Session


class View:
    """A page's view of a board, with a clock of its own. What it sends waits until it is delivered."""

    names = count()

    def __init__(self, session, ahead=1000):
        self.session, self.ahead, self.name, self.waiting = session, ahead, str(next(self.names)), []

    def stamped(self, message):
        return {"sender": self.name, "made_at": clock.monotonic() + self.ahead, **message}

    def make(self, type, **content):
        self.waiting.append(self.stamped({"type": type, "game": self.session.snapshot()["game"], **content}))
        return self

    def deliver(self):
        while self.waiting:
            self.session.answer(self.waiting.pop(0))
            assert not self.session.snapshot()["error"]
        return self

    def send(self, type, **content):
        return self.make(type, **content).deliver()


class Player:
    def __init__(self, game=None, **options):
        self.session = Session(game or Game(), **options)
        self.view = None  # With a `View`, gestures go through that.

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
        message = {"type": type, "game": self.page["game"], **content}
        reply = self.session.answer(self.view.stamped(message) if self.view else message)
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
