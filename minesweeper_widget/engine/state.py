"""All that changes in a game, and the one path by which a move changes it."""

import math
from collections.abc import Callable
from typing import TypeVar

from .board import Minefield
from .clock import Clock, moment_of_change
from .grid import Cell, Mask
from .history import History, Stack, Undone
from .labels import MINE, to_codes
from .moves import KINDS, MAX_MILLISECONDS, RULE_SET_INDEX, RULE_SETS, Entry, Kind, Move, MoveResult
from .settings import Rules

Result = TypeVar("Result")
Laying = Callable[["GameState", Cell], Mask]  # Gives the mines for a first reveal at a cell.


class GameState:
    """A board with its history, rules, seed and clock.

    Call whatever changes it through `atomically`. It has no lock and no listeners: `Game` adds those.
    """

    def __init__(self, board: Minefield, history: History, rules: Rules, seed: int | None) -> None:
        self.board, self.history, self.rules, self.seed = board, history, rules, seed
        self.clock, self.clicks, self.assisted = Clock(), 0, False
        self.known_start: Cell | None = None  # From a game ID, or from before a restart.
        self.laid_in_play = False  # Whether the history's first reveal laid the mines.

    def atomically(self, change: Callable[["GameState"], Result]) -> Result:
        """Make the change, or if anything interrupts it, put all back as it was."""
        board, history = self.board, self.history
        journal = board.journal = []
        before = vars(self).copy(), vars(board).copy(), vars(history).copy()
        try:
            return change(self)
        except BaseException:
            for made in reversed(journal):
                board.labels.put(made.places, to_codes(made.before))
            for part, attributes in zip((self, board, history), before, strict=True):
                vars(part).update(attributes)
            raise

    def play(self, kind: Kind, cell: Cell, laying: Laying) -> MoveResult:
        board = self.board
        if board.over:
            return MoveResult(None, 0, board.label(cell), "over")
        laid = laying(self, cell) if board.layout is None and kind == "reveal" and board.can_reveal(cell) else None
        opened_before, was = board.opened, board.label(cell)
        self.clicks += 1
        if not self._make(kind, cell, self.rules, laid):
            self.resume()
            return MoveResult(None, 0, was, board.refusal(kind, cell))
        place = cell[0] * board.size.cols + cell[1]
        entry = Entry(KINDS.index(kind), RULE_SET_INDEX[self.rules], place, self._time_the_move(), ord(was))
        self.history.add(entry)
        if self.history.undone.size:
            self.history.undone = Stack([])
        return MoveResult(entry.move(board.size.cols), board.opened - opened_before, board.label(cell))

    def undo(self) -> bool:
        history, laid = self.history, None
        if not history.count:
            return False
        entry = history.take_back(self.board)
        if self.laid_in_play and history.first_reveal is None:
            laid, self.laid_in_play = self.board.layout, False
            self.board.lay(None)
        history.undone = history.undone.pushed(Undone(entry, laid))
        self.assisted = True
        self.resume()
        return True

    def redo(self) -> bool:
        undone = self.history.undone
        if undone.top is None:
            return False
        (entry, laid), self.history.undone = undone.top, undone.popped()
        move = entry.move(self.board.size.cols)
        self._make(move.kind, move.cell, RULE_SETS[entry.rules], laid)
        self.history.add(entry)
        # A game ends again at the time at which it ended. Undoing every reveal had put the clock back to zero.
        if self.board.over or self.clock.stopped(moment_of_change()).banked < move.at:
            self.clock = Clock(move.at)
        self.resume()
        return True

    def restart(self) -> None:
        self.assisted |= self.board.layout is not None
        self.known_start = self.start
        self.board, self.history = Minefield(self.board.size, self.board.layout), History()
        self.clock, self.clicks, self.laid_in_play = Clock(), 0, False

    def set_rules(self, rules: dict[str, object]) -> None:
        self.rules = self.rules.changed(**rules)

    def pause(self) -> None:
        self.clock = self.clock.stopped(moment_of_change())

    def resume(self) -> None:
        """The clock stands at zero while the game is ready, runs while it is being played, and stops at its end."""
        status, at = self.board.status, moment_of_change()
        if status == "playing":
            self.clock = self.clock.started(at)
        else:
            self.clock = Clock() if status == "ready" else self.clock.stopped(at)

    @property
    def paused(self) -> bool:
        return self.board.status == "playing" and not self.clock.running

    @property
    def start(self) -> Cell | None:
        """Where the board was first opened, if that is known and was safe."""
        if self.known_start or self.history.first_reveal is None:
            return self.known_start
        cell = divmod(self.history[self.history.first_reveal].place, self.board.size.cols)
        return None if self.board.contents[cell] == ord(MINE) else cell

    @property
    def last_move(self) -> Move | None:
        history = self.history
        return history[history.count - 1].move(self.board.size.cols) if history.count else None

    @property
    def laid_without_guessing(self) -> bool:
        """Whether the no-guess rule held when this game's first reveal laid the mines."""
        number = self.history.first_reveal
        return self.laid_in_play and number is not None and RULE_SETS[self.history[number].rules].no_guess

    def _make(self, kind: Kind, cell: Cell, rules: Rules, laid: Mask | None) -> bool:
        """Change the board, and return whether anything changed."""
        board, history = self.board, self.history
        if laid is not None:
            board.lay(laid)
            self.laid_in_play = True
        was_ready = not board.opened
        changes = board.play(kind, cell, rules)
        if not changes:
            return False
        if was_ready and kind == "reveal":
            history.first_reveal = history.count
        if kind == "chord" or changes[0].flooded_from:
            history.keep_changes(history.count, changes, board)
        return True

    def _time_the_move(self) -> int:
        """The time of the move that was just made, in milliseconds. The clock goes on from it, or stops on it."""
        self.resume()
        milliseconds = min(self.clock.banked * 1000, MAX_MILLISECONDS)
        if self.board.over:
            last = math.ceil(milliseconds)  # Rounded up, so that the clock never steps back.
            self.clock = Clock(last / 1000)
            return last
        return math.floor(milliseconds + 1e-3)  # A time that was a whole number comes back from a float a hair short.
