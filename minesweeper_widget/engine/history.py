"""Undo and redo."""

from dataclasses import dataclass

from .board import Board, Change
from .cells import Cell, Mask
from .labels import to_rows
from .settings import Size


@dataclass(frozen=True, slots=True)
class Move:
    changes: list[Change]
    laid: Mask | None = None  # The mines, if this move laid them.


class Flood:
    def __init__(self, start: Cell, size: Size, change: Change) -> None:
        self.start, self._size, self._change = start, size, change

    def view(self) -> list[str]:
        """A view in which only the cells that this flood opened are open."""
        alone = Board(self._size)
        alone.apply(self._change)
        return to_rows(alone.labels)

    def __repr__(self) -> str:
        return f"<Flood of {len(self._change.after)} cells from {self.start}>"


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
                    return Flood(change.flooded_from, self._board.size, change)
        return None
