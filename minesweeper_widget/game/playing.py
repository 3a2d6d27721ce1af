"""All that changes a game: moves, undo, the pause and help. Each goes through `_change` or `_help`."""

from collections.abc import Callable
from threading import RLock
from typing import Any

from ..engine.cells import Cell, as_cell
from ..engine.errors import MinesweeperError, quoted
from ..engine.moves import KINDS, Kind, Outcome
from ..engine.state import GameState, Result
from ..solver.advice import Hint
from ..solver.odds import Chances
from .readings import Readings
from .solving import chances_for, hint_for, layout_for
from .standing import Standing
from .watchers import Watchers


class Playing(Readings):
    def _set_up(self, state: GameState, standing: Standing) -> None:
        self._state, self._standing = state, standing
        self._lock, self._watchers = RLock(), Watchers()
        self._revision = 0  # Goes up with each change that the watchers are told of.

    def reveal(self, row: int, col: int) -> int:
        """Open the covered cell at `row` and `col`, and flood from it if it is empty.

        Returns how many safe cells opened. A flagged or open cell ignores it.

        >>> from minesweeper_widget import Game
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

        >>> from minesweeper_widget import Game
        >>> game = Game.from_map("*..")
        >>> game.reveal(0, 1), game.flag(0, 0), game.chord(0, 1)
        (1, None, 1)
        """
        return self._play("chord", (row, col)).opened

    def undo(self) -> bool:
        """Take back the last move, which marks the game as assisted. Returns whether there was one."""
        return self._change(GameState.undo)

    def redo(self) -> bool:
        """Make the last undone move again. Returns whether there was one."""
        return self._change(GameState.redo)

    def restart(self) -> None:
        """Cover the same mines again, with no flags, moves or time. It marks the game as assisted if it has mines."""
        self._change(GameState.restart)

    def pause(self) -> None:
        """Stop the clock of a game that is being played, until `resume()` or the next move."""
        self._change(GameState.pause)

    def resume(self) -> None:
        """Start the clock again after a pause."""
        self._change(GameState.resume)

    def set_rules(self, **rules: Any) -> None:
        """Change `rules`, named as for `Game`, from here on.

        `first_click` and `no_guess` hold from the next time that mines are laid.
        """
        self._change(lambda state: state.set_rules(rules))

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call `watcher()` after every move, undo, redo, restart, pause, resume and change of rules.

        Returns a function that ends the watch. If a watcher raises, the move stands and the other watchers are still
        called. The error then reaches whoever made the move.

        >>> from minesweeper_widget import Game
        >>> game = Game()
        >>> stop = game.watch(lambda: print(game.mines_left))
        >>> game.flag(0, 0)
        9
        >>> stop()
        """
        return self._watchers.add(watcher)

    def _play(self, kind: Kind, cell: Cell, *, by_hand: bool = False) -> Outcome:
        """The one path of every move, from Python, the page or the terminal."""
        if kind not in KINDS:
            raise MinesweeperError(f"a move is a reveal, a flag or a chord, not {quoted(kind)}")
        size = self._state.board.size
        cell = as_cell(cell, size.rows, size.cols)
        if not by_hand or self._standing.set_aside:
            self._disqualify()
        return self._change(lambda state: state.play(kind, cell, layout_for))

    def _change(self, change: Callable[[GameState], Result]) -> Result:
        with self._lock:
            result = self._state.whole(change)
            self._revision += 1
        self._standing.keep(self)
        self._watchers.tell()  # Outside the lock, since a watcher may wait for one of its own.
        return result

    # Help, which marks the game as assisted

    def hint(self) -> Hint:
        """A cell to reveal, with its chance of a mine and the reason. It marks the game as assisted.

        >>> from minesweeper_widget import Game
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
            if self.assisted or self.over:  # Help that comes after the end is none.
                return
            self._state.assisted = True
        self._standing.keep(self)

    def _disqualify(self) -> None:
        """Take the game out of the best times, and with it the one that was set aside before its restart."""
        standing = self._standing
        if standing.set_aside:
            standing.set_aside.counts, standing.set_aside = False, None
        if standing.counts:
            standing.counts = False
            standing.keep(self)
