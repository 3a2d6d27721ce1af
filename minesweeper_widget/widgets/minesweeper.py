"""The board that people play on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import Parameter, signature
from time import perf_counter
from typing import Any, TypeVar

import traitlets
from IPython.core.getipython import get_ipython
from traitlets.utils.bunch import Bunch

from ..engine.audience import SILENCE_SECONDS
from ..errors import boolean, check_keywords, quoted
from ..floodfill.replay import replay
from ..game import Game
from ..game.listeners import call_or_hold, held_back
from ..render.svg import picture
from ..session import Session
from ..session.protocol import LOCK
from .base import BoardWidget, Checked
from .pacer import Pacer
from .stepper import FloodFill
from .watchdog import Watchdog

REST = 4  # While Python makes moves, a snapshot is followed by so many times its own cost without one.
Function = TypeVar("Function", bound=Callable[..., None])
OF_GAME = signature(Game).parameters


def with_arguments_of_game(init: Function) -> Function:
    """Spell out `**options` in the signature, so that Shift+Tab and completion show `rows`, `seed` and the rest."""
    this, level, *own_keywords, _options = signature(init).parameters.values()
    settings = [parameter for parameter in OF_GAME.values() if parameter.name != "level"]
    game, layout = (Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in ("game", "layout"))
    vars(init)["__signature__"] = signature(init).replace(
        parameters=[this, level, *settings, game, *own_keywords, layout]
    )
    return init


def check_game(value: object) -> Game:
    if not isinstance(value, Game):
        raise TypeError(f"game must be a Game, not {quoted(value)}")
    return value


def game_from(level: str | Game | None, options: dict[str, Any]) -> Game:
    """The `Game` among the arguments, or else a new one with their settings."""
    check_keywords(options, [*OF_GAME, "game", "devel", "odds", "cell_size", "layout"])
    given = {"level": level, **options}
    given = {name: value for name, value in given.items() if value is not None or name not in ("level", "game")}
    ready_made = [name for name, value in given.items() if name == "game" or isinstance(value, Game)]
    if not ready_made:
        return Game(**given)
    if len(given) > 1:
        others = ", ".join(name for name in given if name != ready_made[0])
        raise TypeError(f"a Game has its own settings, so {others} cannot be given with one")
    return check_game(given[ready_made[0]])


def running_cell() -> str:
    """The ID of the notebook's cell that is running, which outlasts the kernel. It is "" where the host gives none."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    metadata = request.get("metadata") or {}
    return str(metadata.get("cellId") or metadata.get("colab", {}).get("cell_id", ""))


class Minesweeper(BoardWidget):
    """A board to play on. Moves made on `board.game` show on the page, and clicks on the page change `board.game`.

    Args:
        level: "beginner", "intermediate" or "advanced", or "easy", "medium" or "hard". It can also be a `Game` to
            show, with none of the settings from `rows` to `no_guess`.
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
        odds: If True, the board starts with its odds showing, which marks the game as assisted.
        cell_size: The side of a cell, from 8 to 96 pixels. With None, the board fits the room that it has.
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

    _way_back = "Run the cells above, and then this one. If a game was under way, press Resume last game."
    _kind = traitlets.Unicode("game").tag(sync=True)
    # A lesson and a review as JSON. They are large, so they stay out of the snapshot.
    _replay = traitlets.Unicode().tag(sync=True)
    _review = traitlets.Unicode().tag(sync=True)
    _is_open = False  # ipywidgets also closes a widget whose arguments were refused.
    _snapshot_seconds = 0.0

    @with_arguments_of_game
    def __init__(
        self,
        level: str | Game | None = None,
        *,
        devel: bool = False,
        odds: bool = False,
        cell_size: int | None = None,
        **options: Any,
    ) -> None:
        traits = {} if (layout := options.pop("layout", None)) is None else {"layout": layout}
        devel, odds = boolean("devel", devel), boolean("odds", odds)
        self._pacer = Pacer(self._publish)
        self._watchdog = Watchdog(SILENCE_SECONDS + 1, self._on_silence)
        self._session = Session(game_from(level, options), devel, self._on_change, place=running_cell())
        super().__init__(self._session.inbox, cell_size, **traits)
        self._is_open = True
        if odds:
            self._session.switch_odds(True)
            self._publish()
        self._update_traits()

    def new_game(self) -> None:
        """Start the next game, as the face does. `game` is then another `Game`.

        After a given seed or a loaded save, it is the one that `game.new_game()` gives.
        """
        with held_back(), LOCK:
            session = self._session
            session.start(session.next_game() if session.game.internal.origin == "random" else session.game.new_game())

    def replay_flood(self) -> FloodFill:
        """The last flood as a `FloodFill`, to step through. It holds only the cells that the move opened.

        >>> fill = Minesweeper(rows=1, cols=3, mines=0, start=(0, 0)).replay_flood()
        >>> fill.step = fill.steps
        >>> fill.view()
        ['...']
        """
        return FloodFill(replay(self.game))

    def close(self) -> None:
        """Take the board off the page and let go of it. Its game can still be played from Python."""
        if self._is_open:
            self._is_open = False
            self._watchdog.cancel()
            self._session.close()
            self._pacer.cancel()
        super().close()

    def __repr__(self) -> str:
        return repr(self._session.game).replace("Game", "Minesweeper", 1)

    # Views that fall silent

    def _answer(self, message: Any) -> None:
        self._watchdog.restart()
        super()._answer(message)

    def _on_silence(self) -> None:
        with held_back(), LOCK:
            self._session.game.internal.drop_silent_views()

    # Traits

    @traitlets.observe("game")
    def _on_assignment(self, change: Bunch) -> None:
        with held_back(), LOCK:
            if change["new"] is not self._session.game:
                self._session.show(change["new"])

    @contextmanager
    def _observers_last(self) -> Iterator[None]:
        with held_back():
            call_or_hold(self._update_traits)
            yield

    def _update_traits(self) -> None:
        """All three change at once, under the lock. Their observers run outside it, since one may be a slow bot."""
        with LOCK:
            game = self._session.game
            now = {"game": game, "status": game.status, "mines_left": game.mines_left}
            before = {name: self._trait_values.get(name) for name in now}
            self._trait_values.update(now)
        for name, new in now.items():
            if new != before[name] and new == getattr(self, name):  # An earlier observer may have moved on.
                self.notify_change(Bunch(name=name, old=before[name], new=new, owner=self, type="change"))

    # Snapshots

    def _on_change(self) -> None:
        """Show a change that no gesture asked for."""
        if not self._is_open:
            return
        game = self._session.game
        self._pacer.request(pause=0.02 + game.rows * game.cols / 5e6 + REST * self._snapshot_seconds)
        call_or_hold(self._update_traits)

    def _publish(self) -> None:
        with LOCK, self.hold_sync():
            started = perf_counter()
            for name, value in self._session.state().items():
                setattr(self, name, value)
            self._snapshot_seconds = perf_counter() - started

    def _snapshot_now(self) -> dict[str, Any]:
        return self._session.snapshot()

    def _picture(self, caption: Sequence[str]) -> str:
        return picture(self._session.game.view(), caption=caption)
