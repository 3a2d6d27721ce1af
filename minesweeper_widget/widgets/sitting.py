"""One game as the player has it before them: the game, its note and its switches."""

from ..engine.board import OVER
from ..game import Game
from . import notes
from .protocol import Play


class Sitting:
    """Each game gets a fresh one, so nothing of the last game is left over."""

    def __init__(self, game: Game, number: int, show_mines: bool = False) -> None:
        self.game, self.number = game, number
        self.show_mines, self.show_odds = show_mines, False
        self.waiting_import: Game | None = None
        self.note: notes.Note | None = None
        self.news = ""

    def clear_notes(self) -> None:
        self.note, self.news = None, ""

    def play(self, move: Play) -> None:
        if self.game.status not in OVER:
            opened = getattr(self.game, move.type)(*move.cell)
            self.news = notes.of_a_move(self.game, move.cell, opened)

    def step(self, name: str, done: bool | None) -> None:
        self.news = f"{name}: {'nothing to do' if done is False else 'done'}."

    def hint(self) -> None:
        self.note = notes.of_hint(self.game.hint())

    def switch_no_guess(self, on: bool) -> None:
        self.game.set_rules(no_guess=on)
        if self.game.mines_laid and self.game.status not in OVER:
            self.note = notes.Note("That holds from the next board on.")
