"""The board that people play on."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import traitlets

from ..engine.errors import boolean, check_keywords, quoted
from ..floodfill.lesson import Lesson
from ..game import Game
from .base import CELL_SIZE, LOCK, BoardWidget, Checked, Gestures, Message, check_cell_size
from .pacer import Pacer
from .stepper import FloodFill
from .table import Table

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
    status = traitlets.Unicode("ready", read_only=True)
    mines_left = traitlets.Int(read_only=True)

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
        self._table, self._pacer = Table(game, number=0), Pacer(self._publish)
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
            if self.game is self._table.game:  # The first game, which went to the page with the widget itself.
                self._update_traits()
                return
            self._table = Table(self.game, self._table.number + 1, self._table.show_mines)
            self._replay = ""
            self._on_move()

    def _on_move(self) -> None:
        with LOCK:
            self._table.clear_notes()
            self._error = ""
            if not self._answering:  # An answer ends with a snapshot anyway.
                self._pacer.request(pause=0.02 + self.game.rows * self.game.cols / 5e6)
            self._update_traits()

    def _update_traits(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("status", self.game.status)
            self.set_trait("mines_left", self.game.mines_left)

    def _view(self) -> list[str]:
        return self._table.game.view()

    def _snapshot_now(self) -> dict[str, Any]:
        return super()._snapshot_now() | self._table.snapshot(self._devel)

    def _gestures(self) -> Gestures:
        table = self._table

        def to_this_game(gesture: Callable[[Message], None]) -> Callable[[Message], None]:
            """A gesture aimed at a game that has since been replaced is dropped."""
            return lambda message: gesture(message) if message.get("game") == table.number else None

        return {
            **dict.fromkeys(("reveal", "flag", "chord"), to_this_game(table.move)),
            **dict.fromkeys(("undo", "redo", "restart"), to_this_game(table.step)),
            "hint": to_this_game(table.hint),
            "odds": to_this_game(table.switch_odds),
            "mines": table.switch_mines,
            "no-guess": table.switch_no_guess,
            "new": lambda message: self._show(table.next_game(message)),
            "import": lambda message: self._show(table.imported(message)),
            "confirm": lambda message: self._show(table.confirmed(message)),
            # A message and not a trait, so that the save is kept nowhere and reaches the page only now.
            "export": lambda message: self.send({"export": table.export(message)}),
            "replay": self._switch_replay,
        }

    def _show(self, game: Game | None) -> None:
        if game is not None:
            self.game = game
            self._table.news = f"New board: {game.rows} rows, {game.cols} columns, {game.mines} mines."

    def _switch_replay(self, message: Message) -> None:
        self._replay = Lesson.replaying(self.game.last_flood()).to_json() if message.get("on") else ""


def _game_from(level: str | Game | None, options: dict[str, Any]) -> Game:
    given = options if level is None else {"level": level, **options}
    ready_made = [name for name, value in given.items() if name == "game" or isinstance(value, Game)]
    if not ready_made:
        return Game(**given)
    if len(given) > 1:
        others = ", ".join(name for name in given if name != ready_made[0])
        raise TypeError(f"a Game has its own settings, so {others} cannot be given with one")
    return _check_game(None, given[ready_made[0]])
