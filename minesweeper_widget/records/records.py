"""`Records`: one board's access to the games under way and the best times."""

import secrets
from collections.abc import Callable
from pathlib import Path
from time import time
from typing import NamedTuple

from ..engine.grid import Cell
from ..engine.moves import Kind, MoveResult
from ..engine.serialization import GameData
from ..errors import MinesweeperError
from ..game import Game
from . import eligibility, files, games, times
from .recorder import RECORDERS, WRITER, Recorder, Writer, recorders
from .times import BestTime, LevelTimes


class UnfinishedGame(NamedTuple):
    """A game that a board can resume."""

    data: GameData
    played: float  # When it was last played, in seconds since 1970.
    is_own: bool  # Whether it was left on this board, or on one that stood in its place and runs it no more.


class Records:
    """The records as one board sees them. A folder that cannot be read or written never stops play.

    Args:
        game: The game that the board shows first.
        place: Where the board stands, such as the ID of a notebook's cell. A board's own games are those of the same
            place, size and seed. With None, all games are its own.
        autosave: If False, files are only written by `flush` and at the end of a game.
        on_warning: Is called when `warning` has changed, and maybe on another thread.
    """

    def __init__(
        self, game: Game, place: str | None = None, autosave: bool = True, on_warning: Callable[[], None] = lambda: None
    ) -> None:
        self._game, self.folder = game, files.data_folder()
        self._writer, self._on_warning = WRITER if autosave else Writer(autosave), on_warning
        seed = "" if game.internal.origin == "random" else eligibility.name_of(game)
        size = f"{game.rows}x{game.cols}x{game.mines}"
        self._home = () if place is None else tuple(filter(None, [size, seed, place]))
        self._left: dict[str, tuple[Game, float]] = {}  # The games that were left here and when, the latest first.
        self._recency = 0.0  # Of the latest game in the folder.
        self._failing: list[Recorder] = []
        for recorder in recorders():  # A cell that is run again takes its last board off the page.
            if place in recorder.home and recorder.is_shown and recorder.game is not game:
                recorder.is_shown = False
                recorder.game.pause()
        self.show(game)

    # The game on the board

    def show(self, game: Game) -> None:
        """Note that the board shows this game now."""
        self._set_shown(False)
        self._game = game
        self._set_shown(True)

    def play(self, kind: Kind, cell: Cell) -> MoveResult:
        """Make a move by hand. From then on the game is kept, whoever changes it, and its result is entered."""
        if not self._recorder:
            self._record(self._game)
        self._set_shown(True)
        return self._game.internal.click(kind, cell)

    @property
    def rank(self) -> int | None:
        """The game's place among the best times, if its win took one."""
        return self._recorder.rank if self._recorder and not self.why_not_counted else None

    @property
    def win(self) -> BestTime | None:
        """The game's entry among the best times, if its win took one."""
        return self._recorder.result.win if self.rank and self._recorder and self._recorder.result else None

    @property
    def why_not_counted(self) -> str:
        """What keeps the game out of the best times, as the end of a sentence. It is "" if nothing does."""
        if self._recorder:
            return self._recorder.why_not_counted
        return eligibility.why_not_counted(self._game) or ("" if self.folder else eligibility.NO_FOLDER)

    @property
    def mines_are_secret(self) -> bool:
        """Whether a look at the mines would keep a game from counting: this one, or the one before its restart."""
        return (self._recorder.eligibility if self._recorder else eligibility.Eligibility(self._game)).mines_are_unused

    @property
    def warning(self) -> str:
        """A sentence on the latest write that failed, until it succeeds, or on a file that this game set aside."""
        if self._failing:
            return self._failing[-1].failure
        return self._recorder.notice if self._recorder else ""

    def flush(self) -> None:
        """Write now all that waits to be written, a running clock included."""
        self._writer.flush()

    def close(self) -> None:
        """Write the game as it stands, and stop following its clock."""
        self._set_shown(False)
        self.flush()
        self._on_warning = lambda: None

    # The other games under way

    def leave(self, game: Game) -> None:
        """Pause a game and put it at the head of the list."""
        game.pause()
        recorder = RECORDERS.get(id(game))
        others = {key: other for key, other in self._left.items() if other[0] is not game}
        self._left = {recorder.path.stem if recorder else secrets.token_hex(8): (game, time()), **others}

    def copy(self) -> Game:
        """A copy of the game, to leave before a restart. It takes over the game's file, and counts if that does."""
        self.flush()
        game = self._game.internal.clone()
        if original := self._recorder:
            self._record(game, original.eligibility.reason, original.path, original.written)
        return game

    def under_way(self) -> dict[str, UnfinishedGame]:
        """The games that can be resumed, by their keys, with this board's own first. It reads their files."""
        stored = self._stored()
        found = {key: UnfinishedGame(game.internal.data(), left, True) for key, (game, left) in self._left.items()}
        running = [recorder.path for recorder in recorders() if recorder.is_ticking]
        for path, game in stored.items():
            if game.data:
                is_own = not self._home or (game.home == self._home and path not in running)
                found.setdefault(path.stem, UnfinishedGame(game.data, game.played, is_own))
        return dict(sorted(found.items(), key=lambda pair: not pair[1].is_own))

    def take(self, key: str) -> Game:
        """One of the games `under_way`, to play on. It still counts for the best times if it did before."""
        stored = self._stored()
        if key in self._left:
            game, _ = self._left.pop(key)
            if recorder := RECORDERS.get(id(game)):
                recorder.mark_played(after=self._recency)
            return game
        path = next((path for path in stored if path.stem == key), None)
        if path is None:
            raise MinesweeperError("that game is no longer kept: it has ended, or has made room for ten others")
        game = Game.load(stored[path].save)
        if not stored[path].seed_chosen and game.seed is not None:
            game.internal.set_origin("random")
        self._record(game, stored[path].why_not_counted, path, stored[path])
        return game

    def _stored(self) -> dict[Path, games.StoredGame]:
        """The files of all games but the one that shows. A game that was left here gives way to a later file."""
        self.flush()
        stored = games.read_all(self.folder) if self.folder else {}
        self._recency = max((game.recency for game in stored.values()), default=0.0)

        def is_current(game: Game) -> bool:
            recorder = RECORDERS.get(id(game))
            is_superseded = recorder and recorder.is_superseded_by(stored.get(recorder.path))
            return game.status == "playing" and game is not self._game and not is_superseded

        self._left = {key: left for key, left in self._left.items() if is_current(left[0])}
        if self._recorder and not self._recorder.is_superseded_by(stored.get(self._recorder.path)):
            stored.pop(self._recorder.path, None)
        clicks = {key: game.clicks for key, (game, _) in self._left.items()}
        for key in games.surplus(clicks | {path.stem: game.data.clicks for path, game in stored.items() if game.data}):
            self._left.pop(key, None)
        return stored

    # The best times

    def tables(self) -> list[LevelTimes]:
        """The best times of each level, and then those of each level's no-guess boards."""
        return list(times.read(self.folder).lists.values())

    def why_none_count(self) -> str:
        """A sentence on why no game after this one will enter the best times either, or nothing."""
        if self.folder is None:
            return "Best times are not kept here, since there is no data folder."
        try:
            with files.locked(self.folder):
                times.load(self.folder)
        except OSError as error:
            return f"Best times cannot be kept here: {files.cause_of(error)}."
        if self._game.internal.origin == "seed":
            return "Boards that follow from a given seed do not count. Run it again without one."
        return ""

    def clear_times(self) -> None:
        try:
            if self.folder:
                with files.locked(self.folder), times.changing(self.folder) as table:
                    table.clear()
        except OSError as error:
            raise MinesweeperError(f"cannot clear the best times: {files.cause_of(error)}") from None
        if self._recorder:
            self._recorder.rank = None

    # Recorders

    @property
    def _recorder(self) -> Recorder | None:
        return RECORDERS.get(id(self._game))

    def _record(
        self, game: Game, reason: str = "", path: Path | None = None, written: games.StoredGame | None = None
    ) -> None:
        """Keep a game from now on: in a new file, or in the one that it comes from."""
        if self.folder:
            recorder = RECORDERS[id(game)] = Recorder(game, self.folder, self._writer, reason)
            recorder.path, recorder.written = path or recorder.path, written
            recorder.home, recorder.on_warning = self._home, self._note_warning
            recorder.mark_played(after=self._recency)

    def _set_shown(self, is_shown: bool) -> None:
        if (recorder := self._recorder) and recorder.is_shown != is_shown:
            recorder.is_shown, recorder.home, recorder.on_warning = is_shown, self._home, self._note_warning
            self._writer.request(recorder)

    def _note_warning(self, recorder: Recorder) -> None:
        self._failing = [each for each in (*self._failing, recorder) if each.failure]
        self._on_warning()
