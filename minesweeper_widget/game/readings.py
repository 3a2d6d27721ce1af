"""All that can be read from a game without changing it."""

from collections.abc import Iterator
from threading import RLock

import numpy as np
from numpy.typing import NDArray

from ..engine import past
from ..engine.board import OVER, Status
from ..engine.cells import Cell, as_cell, neighbors
from ..engine.entries import Entry
from ..engine.errors import MinesweeperError
from ..engine.game_data import GameData
from ..engine.labels import UNOPENED, as_numbers, is_any, to_rows
from ..engine.moves import Move, Turn
from ..engine.opened import Flood
from ..engine.settings import LEVEL_OF, Rules
from ..engine.state import GameState
from ..render.svg import picture

NOT_LAID = "The mines are not laid yet: the first reveal lays them."


class Readings:
    _state: GameState
    _lock: RLock  # Some notebook hosts deliver clicks on another thread while a cell runs.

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
        """Whether `pause()` has stopped the clock. The status stays "playing"."""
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

        >>> from minesweeper_widget import Game
        >>> Game(rows=2, cols=6, mines=2, seed=1, start=(0, 0)).view()
        ['.1####', '.1####']
        """
        with self._lock:
            return to_rows(self._state.board.shown())

    def array(self) -> NDArray[np.int8]:
        """What the player sees as a new array: a count, -1 if covered, -2 for a flag, and at the end -3 for a mine.

        >>> from minesweeper_widget import Game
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

    # For the rest of the package

    @property
    def _level(self) -> str | None:
        return LEVEL_OF.get(self._state.board.size)

    @property
    def _start(self) -> Cell | None:
        with self._lock:
            return self._state.start

    @property
    def _move_count(self) -> int:
        return self._state.history.count

    @property
    def _last_move(self) -> Move | None:
        with self._lock:
            history = self._state.history
            return history[history.count - 1].move(self.cols) if history.count else None

    def _data(self) -> GameData:
        with self._lock:
            return past.data_of(self._state)

    def _turns(self) -> Iterator[Turn]:
        return past.turns(self._data())
