"""All that the widget and the terminal have to know of the data folder."""

import datetime
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..engine.cells import Cell
from ..engine.errors import MinesweeperError
from ..engine.moves import Kind, Outcome
from ..game import Game
from . import last_game, times
from .folder import data_folder
from .last_game import WRITER
from .times import BestTime, LevelTimes


class Keeper:
    """Keeps the games that are played through it. A folder that cannot be read or written never stops play."""

    def __init__(self) -> None:
        self._folder = data_folder()
        self._offered: dict[str, Any] = {}

    def play(self, game: Game, kind: Kind, cell: Cell) -> Outcome:
        """Make a move by hand. From then on the game is kept, whoever changes it, and its result is entered."""
        self._keep(game)
        return game._play(kind, cell, by_hand=True)

    def can_resume(self) -> bool:
        """Whether a game was kept. It reads a file."""
        self.flush()
        try:
            self._offered = last_game.read(self._folder) if self._folder else {}
        except OSError:
            self._offered = {}
        return last_game.is_whole(self._offered)

    def resume(self, as_offered: bool = False) -> Game:
        """The game that was kept, with its clock running. It still counts for the best times if it did before.

        `as_offered` gives the one that `can_resume` found, even if another has taken its place in the file since.
        """
        self.flush()
        try:
            game = last_game.game_from(
                last_game.read(self._folder) if self._folder and not as_offered else self._offered
            )
        except (OSError, MinesweeperError) as error:
            raise MinesweeperError(f"cannot resume the last game: {_cause(error)}") from None
        self._keep(game)
        return game

    def tables(self) -> list[LevelTimes]:
        """The best times of each level, and then those of each level's no-guess boards."""
        return list(times.read(self._folder).lists.values())

    def hindrance(self, game: Game) -> str:
        """A sentence on why no game after this one will enter the best times either, or nothing."""
        if self._folder is None:
            return "Best times are not kept here, since there is no data folder."
        try:
            times.check(self._folder)
        except OSError as error:
            return f"Best times cannot be kept here: {_cause(error)}."
        if game._standing.seed_chosen:
            return "Boards that follow from a given seed or a loaded save do not count. Run it again without either."
        return ""

    def clear_times(self) -> None:
        try:
            if self._folder:
                times.clear(self._folder)
        except OSError as error:
            raise MinesweeperError(f"cannot clear the best times: {_cause(error)}") from None

    def flush(self) -> None:
        """Write now what is waiting to be written."""
        WRITER.flush()

    def _keep(self, game: Game) -> None:
        if self._folder:
            game._standing.keep = partial(_on_change, self._folder)


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _on_change(folder: Path, game: Game) -> None:
    if game._standing.counts and game.over:
        _enter_result(folder, game)
    WRITER.request(folder, game)


def _enter_result(folder: Path, game: Game) -> None:
    WRITER.flush()
    with game._lock:
        standing, level, no_guess = game._standing, game._level, game._state.laid_without_guessing
        counts, standing.counts = standing.counts, False
        if not (counts and level and game.over) or game.assisted:
            return
        win = BestTime(game.elapsed, game.bbbv, game.clicks, datetime.date.today(), no_guess)
        with suppress(OSError):
            name = last_game.name_of(game)
            if not last_game.is_ruled_out(folder, name):
                standing.rank = times.enter(folder, name, level, no_guess, win if game.status == "won" else None)
