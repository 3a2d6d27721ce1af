"""A game and all that lies around it on the page: the note, the switches, an import that waits."""

import base64
from typing import Any

import numpy as np

from .. import formats
from ..engine.board import OVER
from ..engine.cells import as_cell
from ..engine.errors import MinesweeperError, boolean, quoted
from ..engine.settings import LEVELS, Size
from ..game import Game
from . import notes
from .base import Message


class Table:
    """A fresh one is laid for each game, so nothing of the last game is left over."""

    def __init__(self, game: Game, number: int, show_mines: bool = False) -> None:
        self.game, self.number = game, number
        self.show_mines, self.show_odds = show_mines, False
        self.waiting_import: bytes | None = None
        self.note: notes.Note | None = None  # None until somebody asks, since judging a loss takes work.
        self.news = ""

    def clear_notes(self) -> None:
        self.note, self.news = None, ""

    def move(self, message: Message) -> None:
        cell = as_cell(message.get("cell"), self.game.rows, self.game.cols)
        if self.game.status not in OVER:
            opened = getattr(self.game, message["type"])(*cell)
            self.news = notes.of_a_move(self.game, cell, opened)

    def step(self, message: Message) -> None:
        """Undo, redo or restart."""
        did_something = getattr(self.game, message["type"])() is not False
        self.news = f"{message['type'].capitalize()}: {'done' if did_something else 'nothing to do'}."

    def hint(self, _: Message) -> None:
        self.note = notes.of_hint(self.game.hint())

    def switch_odds(self, message: Message) -> None:
        self.show_odds = boolean("on", message.get("on"))

    def switch_mines(self, message: Message) -> None:
        self.show_mines = boolean("on", message.get("on"))

    def switch_no_guess(self, message: Message) -> None:
        self.game.set_rules(no_guess=message.get("on"))
        if self.game.mines_laid and self.game.status not in OVER:
            self.note = notes.Note("That holds from the next board on.")

    def next_game(self, message: Message) -> Game:
        size = {name: _typed_number(name, message[name]) for name in ("rows", "cols", "mines") if name in message}
        return self.game.new_game(message.get("level"), **size)

    def export(self, message: Message) -> str:
        return formats.as_text(self.game.export(str(message.get("format"))))

    def imported(self, message: Message) -> Game | None:
        """The game to show, or None if the player has to be asked first."""
        self.waiting_import = None
        data = base64.b64decode(message["data"])
        game = self._load(data)
        if self.game.status == "playing":
            self.waiting_import = data
            return None
        return game

    def confirmed(self, message: Message) -> Game | None:
        data, self.waiting_import = self.waiting_import, None
        return self._load(data) if data and message.get("replace") is True else None

    def _load(self, data: bytes) -> Game:
        return Game.load(data, **vars(self.game.rules))

    def snapshot(self, devel: bool) -> dict[str, Any]:
        """js/src/game/snapshot.ts mirrors this. It holds no covered mine and no seed, but for `mine_map`."""
        game = self.game
        size = Size(game.rows, game.cols, game.mines)
        odds = self._odds()
        self.note = self.note or notes.of_the_end(game)
        return {
            "game": self.number,
            "view": game.view(),
            "status": game.status,
            "level": next((name for name, level in LEVELS.items() if level == size), "custom"),
            "mines": game.mines,
            "mines_left": game.mines_left,
            "clicks": game.clicks,
            "elapsed": game.elapsed,
            "can_undo": game.can_undo,
            "can_redo": game.can_redo,
            "can_replay": game.last_flood() is not None,
            "no_guess": game.rules.no_guess,
            "note": vars(self.note),
            "news": self.news,
            "asking": self.waiting_import is not None,
            "show_odds": self.show_odds,
            "odds": odds,
            "devel": devel,
            "show_mines": self.show_mines,
            "mine_map": game.mine_map().split() if devel and self.show_mines and game.mines_laid else None,
        }

    def _odds(self) -> str | None:
        """Base64 of a byte a cell: its chance of a mine in percent. 0 and 100 are kept for what is certain."""
        if not self.show_odds or self.game.status in OVER:
            return None
        try:
            chances = self.game.probabilities()
        except MinesweeperError as error:
            self.note = self.note if self.note and self.note.text else notes.Note(f"No odds: {error}.")
            return None
        percent = np.where((chances > 0) & (chances < 1), np.clip(np.rint(chances * 100), 1, 99), chances * 100)
        return base64.b64encode(percent.astype(np.uint8).tobytes()).decode("ascii")


def _typed_number(name: str, text: Any) -> int:
    try:
        return int(str(text))
    except ValueError:
        raise MinesweeperError(f"{name} must be a whole number, not {quoted(text)}") from None
