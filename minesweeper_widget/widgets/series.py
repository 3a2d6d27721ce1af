"""The games that follow each other on one board, and the ways back to one that was left."""

from dataclasses import asdict

from ..engine.words import counted
from ..game import Game
from ..keeping import Keeper
from ..messages import import_asks_first
from .sitting import Sitting


class Series:
    def __init__(self, game: Game, devel: bool) -> None:
        self.sitting, self.devel, self.keeper = Sitting(game, number=0), devel, Keeper()
        self.last_game: Game | None = None  # The latest game that was left while under way.
        self.look_for_kept_game()

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def is_fresh(self) -> bool:
        return self.game.status == "ready" and not self.game.can_undo

    def look_for_kept_game(self) -> None:
        """It reads a file, so it is done for each new board and view, and not for each snapshot."""
        self.has_kept_game = self.is_fresh and self.keeper.can_resume()

    def show(self, game: Game) -> None:
        before, self.sitting = self.sitting, Sitting(game, self.sitting.number + 1)
        self.sitting.switch_mines(before.show_mines)
        if game is self.last_game:
            self.last_game = None
        self.look_for_kept_game()

    def start(self, game: Game, news: str = "New board") -> None:
        """Show the game that the player asked for, and set aside the one under way."""
        if self.game.status == "playing":
            self._leave(self.game)
        self.show(game)
        size = counted(game.rows, "row"), counted(game.cols, "column"), counted(game.mines, "mine")
        self.sitting.announce(f"{news}: {', '.join(size)}.")

    def restart(self) -> None:
        if self.game.status == "playing":
            self._leave(self.game._set_aside())
        self.game.restart()
        self.sitting.announce("Restart: done.")

    def go_back(self) -> None:
        if game := self.last_game:
            self.start(game, "Back to the last game")
            game.resume()

    def resume_kept_game(self) -> None:
        self.has_kept_game = False  # If it cannot be read, it is not offered again.
        self.start(self.keeper.resume(as_offered=not self.is_fresh), "Resumed")

    def import_game(self, data: bytes) -> None:
        self.sitting.waiting_import = None
        game = self._load(data)
        if import_asks_first(self.game):
            self.sitting.waiting_import = data  # Not the game, whose clock would run while the player thinks.
        else:
            self.start(game)

    def confirm_import(self, replace: bool) -> None:
        data, self.sitting.waiting_import = self.sitting.waiting_import, None
        if data and replace:
            self.start(self._load(data))

    def _load(self, data: bytes) -> Game:
        return Game.load(data, **asdict(self.game.rules))

    def _leave(self, game: Game) -> None:
        game.pause()
        self.last_game = game
