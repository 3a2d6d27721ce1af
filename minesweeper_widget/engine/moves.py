"""A move as data, and what comes of one."""

from typing import Literal, NamedTuple

from .cells import Cell
from .labels import Labels

Kind = Literal["reveal", "flag", "chord"]
KINDS: tuple[Kind, ...] = "reveal", "flag", "chord"
Refusal = Literal["over", "flagged", "open", "covered", "flags-differ", "nothing-around"]


class Move(NamedTuple):
    """One move of a game, as `Game.moves` lists them.

    Attributes:
        kind: "reveal", "flag" or "chord".
        cell: The (row, col) that was clicked.
        at: The seconds on the game's clock, to the millisecond.

    >>> from minesweeper_widget import Game
    >>> Game(start=(4, 4)).moves
    [Move(kind='reveal', cell=(4, 4), at=0.0)]
    """

    kind: Kind
    cell: Cell
    at: float


class Outcome(NamedTuple):
    """What came of trying a move: either the `move` that was made, or the `refusal` that says why none was."""

    move: Move | None
    opened: int  # How many safe cells opened.
    label: str  # What the cell shows now.
    refusal: Refusal | None = None


class Turn(NamedTuple):
    """A move of the past, with what the player had in view."""

    move: Move
    labels: Labels  # Before the move.
    revealed: tuple[Cell, ...]  # The cells that the move asked to open: one for a reveal, up to eight for a chord.
    mines_laid: bool  # Before the move.
    known_safe: bool  # A first reveal that laid the mines, or that was made on the game's known start.
    start: Cell | None  # That known start, for as long as no cell is open.
