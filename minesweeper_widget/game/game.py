"""`Game`: a board with its seed, rules, history and clock. The widgets and the terminal all play through it."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from threading import RLock
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from .. import formats
from ..engine import serialization
from ..engine.audience import Audience
from ..engine.board import OVER, Status
from ..engine.clock import Clock, Moment
from ..engine.grid import Cell, as_cell, neighbors
from ..engine.history import Flood
from ..engine.labels import UNOPENED, as_numbers, is_any, to_rows
from ..engine.mines import next_seed, seed_or_random
from ..engine.moves import Entry, Kind, Move, MoveResult, Turn
from ..engine.serialization import GameData
from ..engine.settings import Rules, level_size
from ..engine.state import GameState, Result
from ..errors import MinesweeperError, in_range
from ..formats.map_text import MapSource, read_any
from ..render.svg import picture
from ..solver.hints import Hint
from ..solver.odds import Chances
from .listeners import Event, Listener, Listeners, Watcher
from .pickles import pickled, unpickled
from .solving import chances_for, hint_for, layout_for

NOT_LAID = "The mines are not laid yet: the first reveal lays them."
# Where a game's mines come from: a seed drawn at random, a seed that the user gave, or something that was loaded.
Origin = Literal["random", "seed", "loaded"]


class Game:
    """One game of Minesweeper. A cell is (row, col), counted from 0.

    Args:
        level: "beginner" (9x9 with 10 mines), "intermediate" (16x16 with 40) or "advanced" (16x30 with 99).
            "easy", "medium" and "hard" name them too.
        rows: From 1 to 1000, in place of the level's.
        cols: From 1 to 1000, in place of the level's.
        mines: From 0 to one less than the number of cells, in place of the level's.
        seed: From 0 to 2**64 - 1. The same seed and first reveal always give the same board. None draws one.
        start: A cell to reveal at once.
        first_click: "opening" keeps the first reveal and its neighbours clear of mines, and "safe" only that cell.
        flood_clears_flags: If False, a flag that a flood meets stays, and the flood does not pass it.
        question_marks: If True, flagging goes from a flag to a question mark to nothing.
        no_guess: If True, the mines are laid so that logic alone clears the board.

    >>> game = Game(rows=3, cols=8, mines=4, seed=7, start=(0, 0))
    >>> game.flag(2, 7)
    >>> game
    <Game 3x8, mines=4, flags=1, playing>
    """

    def __init__(
        self,
        level: str = "beginner",
        *,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        seed: int | None = None,
        start: Cell | None = None,
        first_click: str = "opening",
        flood_clears_flags: bool = True,
        question_marks: bool = False,
        no_guess: bool = False,
    ) -> None:
        size = level_size(level).overridden(rows, cols, mines)
        rules = Rules(first_click, flood_clears_flags, question_marks, no_guess)
        state = serialization.state_of(GameData(size, None, seed=seed_or_random(seed)), rules)
        self._set_up(state, "random" if seed is None else "seed", start)

    def _set_up(self, state: GameState, origin: Origin, start: Cell | None = None) -> None:
        self._state, self._origin = state, origin
        self._events: set[Event] = set()  # Each kind of event that has happened to it.
        self._listeners, self._audience, self._has_dealt = Listeners(), Audience(), False
        self._lock = RLock()  # Some notebook hosts deliver clicks on another thread while a cell runs.
        if start is not None:
            self._play("reveal", start)

    @classmethod
    def _loaded(cls, state: GameState, start: Cell | None = None) -> "Game":
        game = cls.__new__(cls)
        game._set_up(state, "loaded", start)
        return game

    # Other ways to make a game

    @classmethod
    def from_map(cls, map: MapSource, *, flood_clears_flags: bool = True, question_marks: bool = False) -> "Game":
        """A covered board with given mines. Its first reveal can lose.

        Args:
            map: Text with "*" for a mine and "." for a safe cell, a list of such rows, or a nested list or
                array of booleans, of 0 and 1, or of counts with -1 or 9 for a mine.
            flood_clears_flags: As for `Game`.
            question_marks: As for `Game`.

        >>> Game.from_map(["..*", "..."])
        <Game 2x3, mines=1, flags=0, ready>
        """
        rules = Rules(flood_clears_flags=flood_clears_flags, question_marks=question_marks)
        return cls._loaded(serialization.state_of(read_any(map), rules))

    @classmethod
    def load(cls, source: formats.Source, **rules: Any) -> "Game":
        """Open a save, a legacy save, a map, an MBF board or a game ID.

        Args:
            source: The text, the bytes, or the `Path` of a file. A str is never taken as a file name.
            **rules: Rules, named as for `Game`, for the formats that hold none. Only a save holds its own.

        >>> game = Game(start=(4, 4))
        >>> Game.load(game.export()).moves == game.moves
        True
        """
        data, default_rules = formats.read(source), Rules().changed(**rules)
        try:
            return cls._loaded(serialization.state_of(data, default_rules), data.start)
        except MinesweeperError as error:
            raise MinesweeperError(f"cannot load this save: {error}") from None

    def new_game(
        self, level: str | None = None, *, rows: int | None = None, cols: int | None = None, mines: int | None = None
    ) -> "Game":
        """The game that follows this one, with the same rules and the next seed.

        It has the same size too, unless `level`, `rows`, `cols` or `mines` is given, as for `Game`.
        """
        size = self._state.board.size if level is None else level_size(level)
        seed = None if self.seed is None else next_seed(self.seed)
        game = Game(**asdict(size.overridden(rows, cols, mines)), **asdict(self.rules), seed=seed)
        if seed is not None:
            # A second deal of the same mines is as good as a copy of the first.
            game._origin = "loaded" if self._has_dealt and self._origin == "random" else self._origin
            self._has_dealt = True
        return game

    def after(self, n: int) -> "Game":
        """Another game, as this one stood after its first `n` moves. `n` is from 0 to `len(game.moves)`.

        >>> game = Game.from_map(".*.")
        >>> game.reveal(0, 0), game.reveal(0, 1)
        (1, 0)
        >>> game.view(), game.after(1).view()
        (['1!#'], ['1##'])
        """
        with self._lock:
            state = serialization.after(self._state, in_range("n", n, 0, self._state.history.count))
        self._emit("exposure")  # Moves can be tried out on the other game.
        return self._loaded(state)

    # Playing

    def reveal(self, row: int, col: int) -> int:
        """Open the covered cell at `row` and `col`, and flood from it if it is empty.

        Returns how many safe cells opened. A flagged or open cell ignores it.

        >>> Game.from_map("...*.").reveal(0, 0)
        3
        """
        return self._play("reveal", (row, col)).opened

    def flag(self, row: int, col: int) -> None:
        """Put a flag on the covered cell at `row` and `col`, or take it off.

        If the rules have question marks, a flag turns into one before it goes.
        """
        self._play("flag", (row, col))

    def chord(self, row: int, col: int) -> int:
        """Reveal the unflagged neighbours of the open cell at `row` and `col`, if its flags match its count.

        Returns how many safe cells opened. If one of the flags is wrong, it loses the game.

        >>> game = Game.from_map("*..")
        >>> game.reveal(0, 1), game.flag(0, 0), game.chord(0, 1)
        (1, None, 1)
        """
        return self._play("chord", (row, col)).opened

    def undo(self) -> bool:
        """Take back the last move, which marks the game as assisted. Returns whether there was one."""
        return self._change("undo", GameState.undo)

    def redo(self) -> bool:
        """Make the last undone move again. Returns whether there was one."""
        return self._change("redo", GameState.redo)

    def restart(self) -> None:
        """Cover the same mines again, with no flags, moves or time. It marks the game as assisted if it has mines."""
        self._change("restart", GameState.restart)

    def pause(self) -> None:
        """Stop the clock of a game that is being played, until `resume()` or the next move."""
        self._change("pause", GameState.pause)

    def resume(self) -> None:
        """Start the clock again after a pause."""
        self._change("resume", GameState.resume)

    def set_rules(self, **rules: Any) -> None:
        """Change `rules`, named as for `Game`, from here on.

        `first_click` and `no_guess` hold from the next time that mines are laid.
        """
        self._change("rules", lambda state: state.set_rules(rules))

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call `watcher()` after every move, undo, redo, restart, pause, resume and change of rules.

        Returns a function that ends the watch. If a watcher raises, the move stands and the other watchers are still
        called. The error then reaches whoever made the move.

        >>> game = Game()
        >>> stop = game.watch(lambda: print(game.mines_left))
        >>> game.flag(0, 0)
        9
        >>> stop()
        """
        return self._listeners.add(Watcher(watcher, self._listeners))

    def _play(self, kind: Kind, cell: Cell, event: Event = "move") -> MoveResult:
        """The one path of every move, from Python, the page or the terminal."""
        size = self._state.board.size
        cell = as_cell(cell, size.rows, size.cols)
        return self._change(event, lambda state: state.play(kind, cell, layout_for))

    def _change(self, event: Event, change: Callable[[GameState], Result]) -> Result:
        with self._lock:
            result = self._state.atomically(change)
        self._emit(event)
        return result

    def _emit(self, event: Event) -> None:
        """Tell the listeners. Call it outside the lock, since a listener may wait for one of its own."""
        self._events.add(event)
        self._listeners.tell(event)

    # Help, which marks the game as assisted

    def hint(self) -> Hint:
        """A cell to reveal, with its chance of a mine and the reason. It marks the game as assisted.

        >>> game = Game.from_map(".*..")
        >>> game.reveal(0, 0)
        1
        >>> game.hint().cell
        (0, 2)
        """
        return self._help(hint_for)

    def probabilities(self) -> Chances:
        """An array with the chance that revealing each cell hits a mine. It marks the game as assisted.

        It is 0 for an open cell, and everywhere before the mines are laid.
        """
        return self._help(chances_for)

    def _help(self, give: Callable[[GameState], Result]) -> Result:
        with self._lock:
            if self.over:
                raise MinesweeperError(f"the game is {self.status}, so there is no move to help with")
            given = give(self._state)
        self._mark_assisted()
        return given

    def _mark_assisted(self) -> None:
        with self._lock:
            if self.over:  # Help that comes after the end is none.
                return
            self._state.assisted = True
        self._emit("help")

    # Reading

    @property
    def rows(self) -> int:
        """How many rows the board has."""
        return self._state.board.size.rows

    @property
    def cols(self) -> int:
        """How many columns the board has."""
        return self._state.board.size.cols

    @property
    def mines(self) -> int:
        """How many mines the board has, or will have once they are laid."""
        return self._state.board.size.mines

    @property
    def flags(self) -> int:
        """How many flags stand on the board."""
        return self._state.board.flags

    @property
    def mines_left(self) -> int:
        """Mines minus flags, whether the flags are right or not. It can go below zero."""
        return self.mines - self.flags

    @property
    def mines_laid(self) -> bool:
        """Whether the mines are in place. In a new game, the first reveal lays them."""
        return self._state.board.layout is not None

    @property
    def status(self) -> Status:
        """It is "ready" until a cell is open, then "playing", and at the end "won" or "lost"."""
        with self._lock:  # Halfway through a losing chord, the board can look won.
            return self._state.board.status

    @property
    def over(self) -> bool:
        """Whether the game is won or lost."""
        return self.status in OVER

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped, by `pause()` or since no view shows the game. The status stays "playing"."""
        with self._lock:
            return self._state.paused

    @property
    def rules(self) -> Rules:
        """The rules as attributes: `first_click`, `flood_clears_flags`, `question_marks` and `no_guess`."""
        return self._state.rules

    @property
    def seed(self) -> int | None:
        """The number from which the mines are laid, or None for a board that came with its mines."""
        return self._state.seed

    @property
    def elapsed(self) -> float:
        """The seconds on the clock, which runs from the first reveal to the end, but not during a pause."""
        return self._state.clock.elapsed

    @property
    def assisted(self) -> bool:
        """Whether the player had help: a hint, the odds, an undo, a restart or "Show mines"."""
        return self._state.assisted

    @property
    def clicks(self) -> int:
        """Reveals, flags and chords so far, wasted and undone ones included."""
        return self._state.clicks

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._state.history.count > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to make again."""
        return self._state.history.undone.size > 0

    @property
    def moves(self) -> list[Move]:
        """A new list of the moves that led here and changed something, oldest first. Undone moves are not in it."""
        with self._lock:
            entries, cols = self._state.history.entries(), self.cols
        return [Entry._make(entry).move(cols) for entry in entries.tolist()]

    @property
    def bbbv(self) -> int:
        """3BV: the fewest reveals that clear the board. It raises MinesweeperError until the mines are laid."""
        with self._lock:
            if not self.mines_laid:
                raise MinesweeperError(f"3BV depends on the mines. {NOT_LAID}")
            return self._state.board.bbbv()

    def last_flood(self) -> Flood | None:
        """All that the latest move with a flood opened, or None if there is no such move."""
        with self._lock:
            return self._state.history.last_flood

    def view(self) -> list[str]:
        """What the player sees: a string for each row, and a character for each cell.

        "#" is covered, "F" a flag, "?" a question mark, "." empty, and "1" to "8" a count. Once the game is over,
        "*" is a mine, "+" a flagged mine, "!" a detonated one, and "x" a wrong flag.

        >>> Game(rows=2, cols=6, mines=2, seed=1, start=(0, 0)).view()
        ['.1####', '.1####']
        """
        with self._lock:
            return to_rows(self._state.board.shown())

    def array(self) -> NDArray[np.int8]:
        """What the player sees as a new array: a count, -1 if covered, -2 for a flag, and at the end -3 for a mine.

        >>> Game(rows=2, cols=6, mines=2, seed=1, start=(0, 0)).array().tolist()
        [[0, 1, -1, -1, -1, -1], [0, 1, -1, -1, -1, -1]]
        """
        with self._lock:
            return as_numbers(self._state.board.shown())

    def covered(self) -> list[Cell]:
        """The cells that are not open, flags included, in reading order."""
        with self._lock:
            rows, cols = np.nonzero(is_any(self._state.board.labels, UNOPENED))
        return list(zip(rows.tolist(), cols.tolist(), strict=True))

    def neighbors(self, row: int, col: int) -> list[Cell]:
        """The up to eight cells around the cell at `row` and `col`, in reading order."""
        return neighbors(as_cell((row, col), self.rows, self.cols), self.rows, self.cols)

    def __str__(self) -> str:
        return "\n".join(self.view())

    def __repr__(self) -> str:
        return f"<Game {self.rows}x{self.cols}, mines={self.mines}, flags={self.flags}, {self.status}>"

    def _repr_svg_(self) -> str:
        return picture(self.view())

    # Storing, which exposes the mines

    @overload
    def export(self, format: Literal["save", "legacy", "map"] = "save") -> str: ...
    @overload
    def export(self, format: Literal["mbf"]) -> bytes: ...
    @overload
    def export(self, format: str) -> str | bytes: ...
    def export(self, format: str = "save") -> str | bytes:
        """The game in a form that `Game.load` opens. Every form holds the mines, so the game leaves the best times.

        Args:
            format: "save" for the whole game. "legacy" and "map" give only its mines as text, and "mbf" as bytes.

        >>> Game.from_map("..*").export("map")
        '..*'
        """
        exported = formats.write(self.internal.data(), format)
        self._emit("exposure")
        return exported

    def mine_map(self) -> str:
        """Every mine and count as text, or a sentence if the mines are not laid yet. The game leaves the best times."""
        with self._lock:
            if not self.mines_laid:
                return NOT_LAID
            rows = to_rows(self._state.board.contents)
        self._emit("exposure")
        return "\n".join(rows)

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle is the same game with a lock of its own, and nobody listening to it."""
        self._emit("exposure")
        with self._lock:
            return pickled(self._state)

    def __setstate__(self, held: dict[str, Any] | tuple[Any, ...]) -> None:
        self._set_up(unpickled(held), "loaded")

    @property
    def internal(self) -> "Internal":
        """What the rest of this package needs of a game. It is not for users, and can change in any release."""
        return Internal(self)


class Internal:
    """A game as the session, the records and the review see it. Reading it is no exposure of the mines.

    Attributes:
        state: All that changes in the game. Only read it, and hold `lock` for readings that have to agree.
        origin: Where its mines come from.
        events: Each kind of event that has happened to it.
        audience: The views that show it.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.state, self.lock, self.origin, self.events = game._state, game._lock, game._origin, game._events
        self.audience = game._audience

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener(event)` right after each event. Returns a function that ends that."""
        return self._game._listeners.add(listener)

    def click(self, kind: Kind, cell: Cell) -> MoveResult:
        """Make a move by hand."""
        return self._game._play(kind, cell, "click")

    def hear(self, at: Moment, is_shown: bool) -> None:
        """Note whether a view shows the game, which may pause or resume it."""
        self._set_clock(lambda clock: self.audience.hear(clock, at, is_shown))

    def drop_silent_views(self) -> None:
        self._set_clock(self.audience.without_the_silent)

    def _set_clock(self, change: Callable[[Clock], Clock]) -> None:
        with self.lock:
            before = self.state.clock
            after = self.state.clock = change(before)
        if after.running != before.running:
            self._game._emit("resume" if after.running else "pause")

    def mark_assisted(self) -> None:
        self._game._mark_assisted()

    def mark_exposed(self) -> None:
        self._game._emit("exposure")

    def set_origin(self, origin: Origin) -> None:
        """Say where the mines came from, for a game that the package itself stored."""
        self._game._origin = origin

    def clone(self) -> Game:
        """A copy with the same origin and the same past events."""
        with self.lock:
            clone = Game._loaded(unpickled(pickled(self.state)))
            clone._origin, clone._events = self.origin, set(self.events)
        return clone

    def data(self) -> GameData:
        with self.lock:
            return serialization.data_of(self.state)

    def turns(self) -> Iterator[Turn]:
        return serialization.turns(self.data())
