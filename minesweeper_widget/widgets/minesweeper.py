"""The board that people play on."""

import base64
from collections.abc import Callable
from inspect import signature
from typing import Any, get_args

import traitlets

from .. import formats
from ..engine.errors import MinesweeperError, boolean, check_keywords, quoted
from ..floodfill.lesson import Lesson
from ..game import Game
from .base import CELL_SIZE, LOCK, BoardWidget, Checked, check_cell_size
from .pacer import Pacer
from .protocol import Confirm, Export, GameGesture, Import, NewGame, Play, Press, Switch
from .sitting import Sitting
from .snapshot import snapshot_of
from .stepper import FloodFill

KEYWORDS = *signature(Game).parameters, "game", "devel", "cell_size", "layout"


def _check_game(_: object, value: object) -> Game:
    if not isinstance(value, Game):
        raise TypeError(f"game must be a Game, not {quoted(value)}")
    return value


class Minesweeper(BoardWidget):
    """A playable board. It takes the arguments of `Game`, or a `Game` to show.

    Moves made on `board.game` show on the page, and clicks on the page change `board.game`.
    With `devel=True` it has a "Show mines" switch.
    """

    game = Checked(traitlets.Undefined, _check_game)
    # These two stay in Python. The page gets them in the snapshot, at a pace that the server can take.
    status = traitlets.Unicode("ready", read_only=True).tag(in_state=True)
    mines_left = traitlets.Int(read_only=True).tag(in_state=True)

    _gesture_types = get_args(GameGesture)
    _kind = traitlets.Unicode("game").tag(sync=True)
    _replay = traitlets.Unicode().tag(sync=True)  # A lesson as JSON. It is large, so it stays out of the snapshot.
    _end_watch: Callable[[], None] | None = None

    def __init__(
        self, level: str | Game | None = None, *, devel: bool = False, cell_size: int = CELL_SIZE, **options: Any
    ) -> None:
        check_keywords(options, KEYWORDS)
        traits = {"cell_size": check_cell_size(cell_size)}
        if "layout" in options:
            traits["layout"] = options.pop("layout")
        self._devel = boolean("devel", devel)
        game = _game_from(level, options)
        self._sitting, self._pacer = Sitting(game, number=0), Pacer(self._publish)
        super().__init__(**traits)
        self.game = game

    def new_game(self) -> None:
        """Start the next game, as a click on the face does."""
        self.game = self.game.new_game()

    def replay_flood(self) -> FloodFill:
        """The last flood, to step through. It holds only the cells that the flood opened."""
        return FloodFill(Lesson.replaying(self.game.last_flood()))

    def close(self) -> None:
        if self._end_watch:
            self._end_watch()
            self._end_watch = None
            self._pacer.cancel()
        super().close()

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "Minesweeper", 1)

    @traitlets.observe("game")
    def _on_new_game(self, _: object) -> None:
        with LOCK:
            if self._end_watch:
                self._end_watch()
            self._end_watch = self.game.watch(self._on_move)
            if self.game is self._sitting.game:  # The first game, which went to the page with the widget itself.
                self._update_traits()
                return
            self._sitting = Sitting(self.game, self._sitting.number + 1, self._sitting.show_mines)
            self._replay = ""
            self._on_move()

    def _on_move(self) -> None:
        with LOCK:
            self._sitting.clear_notes()
            self._error = ""
            if not self._holding_sync:  # An answer ends with a snapshot anyway.
                self._pacer.request(pause=0.02 + self.game.rows * self.game.cols / 5e6)
            self._update_traits()

    def _update_traits(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("status", self.game.status)
            self.set_trait("mines_left", self.game.mines_left)

    def _view(self) -> list[str]:
        return self._sitting.game.view()

    def _snapshot_now(self) -> dict[str, Any]:
        return super()._snapshot_now() | dict(snapshot_of(self._sitting, self._devel))

    def _check_aim(self, gesture: GameGesture, message: dict[str, Any]) -> None:
        if isinstance(gesture, Play | Press) and message.get("game") != self._sitting.number:
            raise MinesweeperError("a click was dropped, since its game had been replaced by this one")

    def _act(self, gesture: GameGesture) -> None:
        sitting, game = self._sitting, self._sitting.game
        match gesture:
            case Play():
                sitting.play(gesture)
            case Press("undo" | "redo" | "restart" as name):
                sitting.step(name.capitalize(), getattr(game, name)())
            case Press("hint"):
                sitting.hint()
            case Switch("odds", on):
                sitting.show_odds = on
            case Switch("mines", on):
                sitting.show_mines = on
            case Switch("no-guess", on):
                sitting.switch_no_guess(on)
            case Switch("replay", on):
                self._replay = Lesson.replaying(game.last_flood()).to_json() if on else ""
            case NewGame(level=level):
                size = {name: getattr(gesture, name) for name in ("rows", "cols", "mines")}
                self._show(game.new_game(level, **{name: int(text) for name, text in size.items() if text}))
            case Export(format=format):
                # A message and not a trait, so that the save is kept nowhere and reaches the page only now.
                self.send({"export": formats.as_text(game.export(format))})
            case Import(data=data):
                sitting.waiting_import = None
                sitting.waiting_import = Game.load(base64.b64decode(data), **vars(game.rules))
                if game.status != "playing":
                    self._show(sitting.waiting_import)
            case Confirm(replace=replace):
                waiting, sitting.waiting_import = sitting.waiting_import, None
                self._show(waiting if replace else None)

    def _show(self, game: Game | None) -> None:
        if game is not None:
            self.game = game
            self._sitting.news = f"New board: {game.rows} rows, {game.cols} columns, {game.mines} mines."


def _game_from(level: str | Game | None, options: dict[str, Any]) -> Game:
    given = options if level is None else {"level": level, **options}
    ready_made = [name for name, value in given.items() if name == "game" or isinstance(value, Game)]
    if not ready_made:
        return Game(**given)
    if len(given) > 1:
        others = ", ".join(name for name in given if name != ready_made[0])
        raise TypeError(f"a Game has its own settings, so {others} cannot be given with one")
    return _check_game(None, given[ready_made[0]])
