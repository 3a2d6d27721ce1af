"""One game as the player has it before them: its message, its switches, and a replay or a review of it."""

from collections.abc import Iterator
from functools import cached_property

from .. import messages
from ..engine.cells import Cell
from ..engine.errors import MinesweeperError
from ..engine.labels import COVERED
from ..engine.opened import Flood
from ..engine.sentence import Sentence
from ..floodfill.replay import replay
from ..game import Game
from ..messages import Message
from ..solver import Hint
from ..solver.play import steps
from .review import review_json


class Sitting:
    """Each game gets a fresh one, so nothing of the last game is left over."""

    def __init__(self, game: Game, number: int) -> None:
        self.game, self.number, self.revision = game, number, game._revision
        self.show_odds = self.show_mines = False
        self.news = self.replay = self.review = ""
        self.hints = 0
        self.waiting_import: bytes | None = None
        self._message: Message | None = None
        self._hinted: tuple[Hint, list[str]] | None = None
        self._replayed: Flood | None = None
        self._solving: dict[int, Iterator[None]] = {}  # By the revision from which it can go on.

    @property
    def message(self) -> Message | None:
        return self._message or self._on_the_end

    @property
    def proved_mines(self) -> tuple[Cell, ...]:
        return self._hinted[0].mines if self._hinted else ()

    @cached_property
    def _on_the_end(self) -> Message | None:
        return messages.of_the_end(self.game)

    def catch_up(self) -> bool:
        """Drop all that a change to the game has made untrue. Returns whether there was a change."""
        if self.revision == self.game._revision:
            return False
        self.revision = self.game._revision
        self.news = self.review = ""
        vars(self).pop("_on_the_end", None)
        if not self._hint_holds():
            self._message = self._hinted = None
        if self.replay and self.game.last_flood() is not self._replayed:
            self.switch_replay(False)
        return True

    def announce(self, news: str) -> None:
        """Tell screen readers what a gesture has just done."""
        self.catch_up()
        self.news = news

    def hint(self) -> None:
        hint = self.game.hint()
        self._message, self._hinted = messages.of_hint(hint), (hint, self._view_apart_from_mines_of(hint))
        self.hints += 1

    def solve_one_move(self) -> None:
        moves = self._solving.pop(self.game._revision, None) or steps(self.game)
        next(moves, None)
        self._solving = {self.game._revision: moves}

    def switch_odds(self, on: bool) -> None:
        self.show_odds = on
        self._count_as_help(on)

    def switch_mines(self, on: bool) -> None:
        self.show_mines = on
        self._count_as_help(on)

    def switch_no_guess(self, on: bool) -> None:
        self.game.set_rules(no_guess=on)
        self.catch_up()
        if self.game.mines_laid and not self.game.over:
            self._message, self._hinted = Message(Sentence.of("That holds from the next board on.")), None

    def switch_replay(self, on: bool) -> None:
        self._replayed = self.game.last_flood() if on else None
        self.replay = replay(self._replayed).to_json() if on else ""

    def switch_review(self, on: bool) -> None:
        if on and not self.game.over:
            raise MinesweeperError("the review opens once the game is over")
        self.review = review_json(self.game) if on else ""

    def _count_as_help(self, on: bool) -> None:
        if on and not self.game.over:
            self.game._mark_assisted()

    def _hint_holds(self) -> bool:
        """A hint stays while the player only flags the mines that it names."""
        if self._hinted is None:
            return False
        hint, view = self._hinted
        return not self.game.over and view == self._view_apart_from_mines_of(hint)

    def _view_apart_from_mines_of(self, hint: Hint) -> list[str]:
        view = self.game.view()
        for row, col in hint.mines:
            view[row] = view[row][:col] + COVERED + view[row][col + 1 :]
        return view
