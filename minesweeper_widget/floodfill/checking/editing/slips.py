"""The kinds of slip that an edit can mend, each with what to think about. None of them gives the fix away."""

from collections.abc import Iterator
from enum import Enum


class Slip(Enum):
    """In the order in which they are tried. An edit that adds code comes late: it can make up for a slip elsewhere."""

    SPELLING = "Is each name in it spelled as it should be?"
    TEXT = "Here the cells are numbers, and no number equals a text in quotes."
    LIMIT = "Is the number in it large enough for every board, and need there be one at all?"
    LOGIC = "Say its condition in words: in just which cases should it hold?"
    NEGATION = "When is its condition true, and when should it be?"
    COMPARISON = "Try its comparison on the values at the very limit, and on two that are equal."
    JUMP = "Where does the run go on after it, and is work left undone?"
    SIGN = "Work out its arithmetic by hand for one cell."
    NUMBER = "Work out by hand which values its numbers give, the first and the last above all."
    ORDER = "Does each thing in it stand in the right place?"
    NAME = "What does each name in it hold at that moment, and is that the one that you mean?"
    SHARING = "How many separate lists does it make?"
    REPEAT = "How many times should it run, and when?"
    INDENT = "Which block should it belong to?"
    SEQUENCE = "What must happen before it, and what only after it?"
    NEEDLESS = "What does it do, and does the fill need all of that?"
    OFF_BY_ONE = "Work out by hand the first and the last value that it gives or lets through."
    FIXED_VALUE = "Should each number in it really be the same every time?"
    NOT_CALLED = "Is each method in it called, or only named?"
    INCOMPLETE = "Does it cover everything that it should?"
    UNCHECKED = "Which values does it let through, and may they all be used?"


Edits = Iterator[tuple[Slip, str]]  # Each with the text that takes the place of the old.
