"""A move as data: as users see it, and packed into a few bytes so that a game can hold a million."""

import struct
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import Cell
from .labels import Labels
from .settings import Rules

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


class MoveResult(NamedTuple):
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


# Every set of rules there is. Saves hold a move's rules as an index into this list, so the order must never change.
RULE_SETS = [
    Rules(first_click, flood_clears_flags, question_marks, no_guess)
    for no_guess, question_marks, flood_clears_flags, first_click in product(
        (False, True), (False, True), (False, True), ("safe", "opening")
    )
]
RULE_SET_INDEX = {rules: index for index, rules in enumerate(RULE_SETS)}
REVEAL, FLAG_MOVE, CHORD = range(len(KINDS))
MAX_MILLISECONDS = 2**48 - 1  # Nearly 9,000 years.


class Entry(NamedTuple):
    """A move as the history packs it."""

    kind: int  # An index into KINDS.
    rules: int  # An index into RULE_SETS.
    place: int  # row * cols + col
    milliseconds: int
    was: int  # The code of the cell's label before the move, which is all it takes to undo most moves.

    def move(self, cols: int) -> Move:
        return Move(KINDS[self.kind], divmod(self.place, cols), self.milliseconds / 1000)


# The same bytes, as Python reads one entry and as NumPy reads many.
PACKED = struct.Struct("<BBIqB")
ENTRY = np.dtype(list(zip(Entry._fields, ["u1", "u1", "<u4", "<i8", "u1"], strict=True)))
Entries = NDArray[np.void]
