"""The board that people play on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import Any, get_args

import traitlets
from traitlets.utils.bunch import Bunch

from ..engine.errors import MinesweeperError, boolean
from ..floodfill.replay import replay
from ..game import Game
from ..game.watchers import held_back
from ..render.svg import picture
from .arguments import check_game, game_from, with_arguments_of_game
from .base import CELL_SIZE, LOCK, BoardWidget, Checked, check_cell_size
from .dispatch import dispatch
from .pacer import Pacer
from .protocol import GameGesture, Play, Press, Switch
from .series import Series
from .snapshot import snapshot_of
from .stepper import FloodFill

REST = 4  # While Python makes moves, a snapshot is followed by so many times its own cost without one.


class Minesweeper(BoardWidget):
    """A board to play on. Moves made on `board.game` show on the page, and clicks on the page change `board.game`.

    Args:
        level: "beginner", "intermediate" or "advanced". It can also be a `Game` to show, with none of the settings
            from `rows` to `no_guess`.
        rows: From 1 to 1000, in place of the level's.
        cols: From 1 to 1000, in place of the level's.
        mines: From 0 to one less than the number of cells, in place of the level's.
        seed: The same seed and first reveal always give the same board. None draws one.
        start: A (row, col) to reveal at once.
        first_click: "opening" keeps the first reveal and its neighbours clear of mines, and "safe" only that cell.
        flood_clears_flags: If False, a flag that a flood meets stays, and the flood does not pass it.
        question_marks: If True, flagging goes from a flag to a question mark to nothing.
        no_guess: If True, the mines are laid so that logic alone clears the board.
        game: A `Game` to show, in place of all of the above.
        devel: If True, the board has a "Show mines" switch.
        cell_size: The side of a cell, from 8 to 96 pixels.
        layout: The `Layout` of ipywidgets, or a dict for one.

    Attributes:
        game: The `Game` that shows. Assign another to show that one.
        status: "ready", "playing", "won" or "lost". It is a read-only trait, for `observe` and `dlink`.
        mines_left: Mines minus flags, also a read-only trait.

    >>> board = Minesweeper("intermediate", seed=7)
    >>> board.game.flag(0, 0)
    >>> board.mines_left
    39
    """

    game = Checked(traitlets.Undefined, lambda _, value: check_game(value))
    # These two stay in Python. The page gets them in the snapshot, at a pace that the server can take.
    status = traitlets.Unicode("ready", read_only=True).tag(in_state=True)
    mines_left = traitlets.Int(read_only=True).tag(in_state=True)

    _gesture_types = get_args(GameGesture)
    _kind = traitlets.Unicode("game").tag(sync=True)
    # A lesson and a review as JSON. They are large, so they stay out of the snapshot.
    _replay = traitlets.Unicode().tag(sync=True)
    _review = traitlets.Unicode().tag(sync=True)
    _end_watch: Callable[[], None] | None = None
    _snapshot_seconds = 0.0

    @with_arguments_of_game
    def __init__(
        self, level: str | Game | None = None, *, devel: bool = False, cell_size: int = CELL_SIZE, **options: Any
    ) -> None:
        traits = {"cell_size": check_cell_size(cell_size)}
        if (layout := options.pop("layout", None)) is not None:
            traits["layout"] = layout
        self._series = Series(game_from(level, options), boolean("devel", devel))
        self._pacer = Pacer(self._publish)
        super().__init__(**traits)
        self._watch_game()
        self._update_traits()

    def new_game(self) -> None:
        """Start the next game, as a click on the face does. `game` is then another `Game`."""
        with held_back(), LOCK:
            self._series.start(self._series.game.new_game())
            self._show_next_game()
        self._update_traits()

    def replay_flood(self) -> FloodFill:
        """The last flood as a `FloodFill`, to step through. It holds only the cells that the move opened.

        >>> fill = Minesweeper(rows=1, cols=3, mines=0, start=(0, 0)).replay_flood()
        >>> fill.step = fill.steps
        >>> fill.view()
        ['...']
        """
        return FloodFill(replay(self.game.last_flood()))

    def close(self) -> None:
        """Take the board off the page and let go of it. Its game can still be played from Python."""
        if self._end_watch:
            self._end_watch()
            self._end_watch = None
            self._pacer.cancel()
        super().close()

    def __repr__(self) -> str:
        return repr(self._series.game).replace("Game", "Minesweeper", 1)

    # From the page

    def _greet(self) -> None:
        if self._series.is_fresh:
            self._series.look_for_kept_game()

    def _check_aim(self, gesture: GameGesture, message: dict[str, Any]) -> None:
        # These two switches hold for the next game too.
        lasting = isinstance(gesture, Switch) and gesture.type in ("mines", "no-guess")
        aimed = isinstance(gesture, Play | Press | Switch) and not lasting
        if aimed and message.get("game") != self._series.sitting.number:
            raise MinesweeperError("a click was dropped, since it was meant for the game before this one")

    def _act(self, gesture: GameGesture) -> None:
        before = self._series.sitting
        before.catch_up()
        if reply := dispatch(self._series, gesture):
            self.send(reply)
        self._series.sitting.catch_up()
        if self._series.sitting is not before:
            self._watch_game()

    @contextmanager
    def _observers_last(self) -> Iterator[None]:
        try:
            with held_back():
                yield
        finally:
            self._update_traits()

    # From Python

    @traitlets.observe("game")
    def _on_assignment(self, change: Bunch) -> None:
        with LOCK:
            if change["new"] is self._series.game:
                return
            self._series.show(change["new"])
            self._show_next_game()
        self._update_traits()

    def _on_change(self) -> None:
        with LOCK:
            if self._series.sitting.catch_up():
                self._request_snapshot()
        self._update_traits()

    def _show_next_game(self) -> None:
        self._watch_game()
        self._request_snapshot()

    def _watch_game(self) -> None:
        if self._end_watch:
            self._end_watch()
        self._end_watch = self._series.game.watch(self._on_change)

    def _update_traits(self) -> None:
        """All three change at once, under the lock. Their observers run outside it, since one may be a slow bot."""
        with LOCK:
            game = self._series.game
            now = {"game": game, "status": game.status, "mines_left": game.mines_left}
            before = {name: self._trait_values.get(name) for name in now}
            self._trait_values.update(now)
        for name, new in now.items():
            if new != before[name] and new == getattr(self, name):  # An earlier observer may have moved on.
                self.notify_change(Bunch(name=name, old=before[name], new=new, owner=self, type="change"))

    # To the page

    def _request_snapshot(self) -> None:
        self._error = ""
        game = self._series.game
        self._pacer.request(pause=0.02 + game.rows * game.cols / 5e6 + REST * self._snapshot_seconds)

    def _publish(self) -> None:
        with LOCK, self.hold_sync():
            started = perf_counter()
            self._replay, self._review = self._series.sitting.replay, self._series.sitting.review
            super()._publish()
            self._snapshot_seconds = perf_counter() - started

    def _snapshot_now(self) -> dict[str, Any]:
        return super()._snapshot_now() | dict(snapshot_of(self._series))

    def _picture(self, caption: Sequence[str]) -> str:
        return picture(self._series.game.view(), caption=caption)
