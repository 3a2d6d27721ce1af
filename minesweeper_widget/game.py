"""`Game`: a board with its seed, rules, history and clock. The widgets and the terminal all play through it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from threading import RLock
from typing import Any, Literal, overload

import numpy as np

from . import formats
from .engine.board import Board, Change, Status
from .engine.cells import Cell, Mask, as_cell
from .engine.clock import Clock
from .engine.errors import MinesweeperError
from .engine.history import Flood, History, Move
from .engine.labels import to_rows
from .engine.laying import kept_clear, lay_mines, next_seed, seed_or_random
from .engine.record import Record
from .engine.settings import Rules, level_size
from .formats.maps import MapSource, read_any
from .render.svg import picture
from .solver.hints import first_hint, hint
from .solver.no_guess import lay_without_guessing
from .solver.odds import Chances, probabilities
from .solver.proofs import Hint

NOT_LAID = "The mines are not laid yet: the first reveal lays them."


class Game:
    """One game of Minesweeper. Cells are (row, col), counted from 0."""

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
        self._set_up(Record(size, None, rules=rules, seed=seed_or_random(seed), start=start))

    def _set_up(self, record: Record, default_rules: Rules | None = None) -> None:
        self._lock = RLock()  # Some notebook hosts deliver clicks on another thread while a cell runs.
        self._watchers: list[Callable[[], object]] = []
        self._rules = record.rules or default_rules or Rules()
        self._seed, self._assisted, self._clicks = record.seed, record.assisted, record.clicks
        self._board = Board(record.size, record.layout, record.labels)
        self._history = History(self._board)
        self._clock = Clock(record.elapsed)
        self._clock.follow(self.status)
        if record.start is not None:
            self.reveal(*as_cell(record.start, self.rows, self.cols))

    def _record(self) -> Record:
        with self._lock:
            board = self._board
            return Record(
                board.size,
                board.layout,
                board.labels.copy(),
                self._rules,
                self._seed,
                self.elapsed,
                self._assisted,
                self._clicks,
            )

    # Other ways to a game, and back

    @classmethod
    def from_map(cls, map: MapSource, *, flood_clears_flags: bool = True, question_marks: bool = False) -> "Game":
        """A covered board with given mines: text with "*" and ".", a list of such rows, or an array of booleans."""
        game = cls.__new__(cls)
        game._set_up(read_any(map), Rules(flood_clears_flags=flood_clears_flags, question_marks=question_marks))
        return game

    @classmethod
    def load(cls, source: formats.Source, **rules: Any) -> "Game":
        """Open a save, a legacy save, a map, an MBF board or a game ID. A str is never taken as a file name.

        Only a save holds rules. The others get the defaults, or the `rules` that are given.
        """
        game = cls.__new__(cls)
        game._set_up(formats.read(source), Rules().changed(**rules))
        return game

    @overload
    def export(self, format: Literal["save", "legacy", "map"] = "save") -> str: ...
    @overload
    def export(self, format: Literal["mbf"]) -> bytes: ...
    @overload
    def export(self, format: str) -> str | bytes: ...
    def export(self, format: str = "save") -> str | bytes:
        """The whole game as a "save", or only its mines as "legacy", "map" or "mbf"."""
        return formats.write(self._record(), format)

    def new_game(
        self, level: str | None = None, *, rows: int | None = None, cols: int | None = None, mines: int | None = None
    ) -> "Game":
        """The game that follows this one: the same rules, the next seed, and the same size unless one is given."""
        size = self._board.size if level is None else level_size(level)
        seed = None if self._seed is None else next_seed(self._seed)
        return Game(**asdict(size.overridden(rows, cols, mines)), **asdict(self._rules), seed=seed)

    # Moves

    def reveal(self, row: int, col: int) -> int:
        """Open a covered cell, and flood from it if it is empty. Returns how many safe cells opened."""
        return self._play(Board.reveal, row, col)

    def flag(self, row: int, col: int) -> None:
        """Put a flag on a covered cell or take it off, by way of a question mark if the rules have them."""
        self._play(Board.flag, row, col)

    def chord(self, row: int, col: int) -> int:
        """Reveal the other neighbours of an open cell whose flags match its count. Returns as `reveal` does."""
        return self._play(Board.chord, row, col)

    def undo(self) -> bool:
        """Take back the last move, which marks the game as assisted. Returns whether there was one."""
        with self._changing():
            self._assisted |= self.can_undo
            return self._history.undo()

    def redo(self) -> bool:
        """Make the last undone move again. Returns whether there was one."""
        with self._changing():
            return self._history.redo()

    def restart(self) -> None:
        """Cover the same mines again, with no flags, history or time."""
        with self._changing():
            self._assisted |= self.mines_laid
            self._clicks = 0
            self._board = Board(self._board.size, self._board.layout)
            self._history = History(self._board)

    def set_rules(self, **rules: Any) -> None:
        """Change rules from here on. `first_click` and `no_guess` hold from the next time that mines are laid."""
        with self._changing():
            self._rules = self._rules.changed(**rules)

    def _play(self, move: Callable[[Board, Cell, Rules], list[Change]], row: int, col: int) -> int:
        cell = as_cell((row, col), self.rows, self.cols)
        with self._changing():
            board, laid = self._board, None
            if board.over:
                return 0
            if move is Board.reveal and not self.mines_laid and board.can_reveal(cell):
                board.lay(laid := self._layout_for(cell))
            self._clicks += 1
            opened_before = board.opened
            if changes := move(board, cell, self._rules):
                self._history.add(Move(changes, laid))
            return board.opened - opened_before

    def _layout_for(self, start: Cell) -> Mask:
        size, stream = self._board.size, np.random.PCG64(self._seed)
        if self._rules.no_guess:
            return lay_without_guessing(size, start, stream)
        return lay_mines(size, kept_clear(size, start, self._rules.first_click), stream)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._clock.follow(self.status)
        for watcher in tuple(self._watchers):  # Outside the lock, since a watcher may wait for one of its own.
            watcher()

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call `watcher()` after every move. Returns a function that ends the watch."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    # Help, which marks the game as assisted

    def hint(self) -> Hint:
        """A cell to reveal, with the reason."""
        with self._helping():
            return hint(self.view(), self.mines) if self.mines_laid else first_hint(self.view(), self._rules)

    def probabilities(self) -> Chances:
        """The chance that revealing each cell hits a mine. Before the mines are laid, that is 0 everywhere."""
        with self._helping():
            return probabilities(self.view(), self.mines if self.mines_laid else 0)

    @contextmanager
    def _helping(self) -> Iterator[None]:
        with self._lock:
            if self._board.over:
                raise MinesweeperError(f"the game is {self.status}, so there is no move to help with")
            yield
            self._assisted = True

    # Where the game stands

    @property
    def rows(self) -> int:
        return self._board.size.rows

    @property
    def cols(self) -> int:
        return self._board.size.cols

    @property
    def mines(self) -> int:
        return self._board.size.mines

    @property
    def flags(self) -> int:
        return self._board.flags

    @property
    def mines_left(self) -> int:
        return self.mines - self.flags

    @property
    def mines_laid(self) -> bool:
        return self._board.layout is not None

    @property
    def status(self) -> Status:
        with self._lock:  # Halfway through a losing chord, the board can look won.
            return self._board.status

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def elapsed(self) -> float:
        return self._clock.elapsed

    @property
    def assisted(self) -> bool:
        return self._assisted

    @property
    def clicks(self) -> int:
        """Reveals, flags and chords so far, wasted and undone ones included."""
        return self._clicks

    @property
    def can_undo(self) -> bool:
        return bool(self._history.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.undone)

    @property
    def bbbv(self) -> int:
        """3BV: the fewest reveals that clear the board."""
        with self._lock:
            if not self.mines_laid:
                raise MinesweeperError(f"3BV depends on the mines. {NOT_LAID}")
            return self._board.bbbv()

    def last_flood(self) -> Flood | None:
        """The latest flood that has not been undone, if there is one."""
        with self._lock:
            return self._history.last_flood()

    def view(self) -> list[str]:
        """What the player sees: a string a row, a character a cell."""
        with self._lock:
            return to_rows(self._board.shown())

    def mine_map(self) -> str:
        """The debug map, with every mine and count."""
        with self._lock:
            return "\n".join(to_rows(self._board.beneath)) if self.mines_laid else NOT_LAID

    def __str__(self) -> str:
        return "\n".join(self.view())

    def __repr__(self) -> str:
        return f"<Game {self.rows}x{self.cols}, mines={self.mines}, flags={self.flags}, {self.status}>"

    def _repr_svg_(self) -> str:
        return picture(self.view())

    # A copy or a pickle is the same game with a lock of its own, and nobody watching it.

    def __getstate__(self) -> tuple[Record, list[Move], list[Move]]:
        with self._lock:
            return self._record(), list(self._history.done), list(self._history.undone)

    def __setstate__(self, state: tuple[Record, list[Move], list[Move]]) -> None:
        self._set_up(state[0])
        self._history.done, self._history.undone = state[1:]
