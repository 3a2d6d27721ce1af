"""Undo and redo."""

from dataclasses import dataclass
from typing import NamedTuple

from .board import Board, Change
from .cells import Cell, Mask
from .labels import to_rows


@dataclass(frozen=True, slots=True)
class Move:
    changes: list[Change]
    laid: Mask | None = None  # The mines, if this move laid them.


class Flood(NamedTuple):
    """Where a flood began, and a view in which only the cells that it opened are open."""

    start: Cell
    view: list[str]


class History:
    """The moves made on one board. Each keeps only the cells that it changed."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.done: list[Move] = []
        self.undone: list[Move] = []

    def add(self, move: Move) -> None:
        self.done.append(move)
        self.undone.clear()

    def undo(self) -> bool:
        if not self.done:
            return False
        move = self.done.pop()
        for change in reversed(move.changes):
            self._board.revert(change)
        if move.laid is not None:
            self._board.lay(None)
        self.undone.append(move)
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        move = self.undone.pop()
        if move.laid is not None:
            self._board.lay(move.laid)
        for change in move.changes:
            self._board.apply(change)
        self.done.append(move)
        return True

    def last_flood(self) -> Flood | None:
        """The latest flood, or the largest of them where one chord set off several."""
        for move in reversed(self.done):
            for change in sorted(move.changes, key=lambda change: -len(change.after)):
                if change.flooded_from is not None:
                    alone = Board(self._board.size)
                    alone.apply(change)
                    return Flood(change.flooded_from, to_rows(alone.labels))
        return None
