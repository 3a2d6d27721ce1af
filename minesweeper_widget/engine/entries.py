"""Moves packed into a few bytes each, so that a game can hold a million and NumPy can read them all at once."""

import struct
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .moves import KINDS, Move
from .settings import Rules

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
