"""The moves that led to a position and those that were undone, and how to make a list of moves again."""

from collections.abc import Iterator
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..errors import MinesweeperError
from .board import Change, Minefield, flag_cycle
from .grid import Cell, Mask
from .labels import COUNTS, COVERED, DETONATED, QUESTION, Labels, to_rows
from .moves import ENTRY, FLAG_MOVE, KINDS, PACKED, REVEAL, RULE_SETS, Entries, Entry
from .settings import Size

Item = TypeVar("Item")


class Stack(Generic[Item]):
    """A stack whose last state is still there after a push or a pop, so that an interrupted move can go back to it.

    It is the first `size` items of a list. A push or a pop gives another stack on the same list, and copies nothing.
    """

    __slots__ = "_items", "size"

    def __init__(self, items: list[Item], size: int | None = None) -> None:
        self._items, self.size = items, len(items) if size is None else size

    @property
    def top(self) -> Item | None:
        return self._items[self.size - 1] if self.size else None

    def pushed(self, item: Item) -> "Stack[Item]":
        self._items[self.size :] = [item]
        return Stack(self._items)

    def popped(self) -> "Stack[Item]":
        return Stack(self._items, self.size - 1)

    def __iter__(self) -> Iterator[Item]:
        """From the bottom up."""
        return iter(self._items[: self.size])


class Flood:
    """All the safe cells that one move opened. After a chord, that can be several floods and some single numbers."""

    def __init__(self, size: Size, changes: list[Change]) -> None:
        self._size = size
        self._changes = [change for change in changes if change.after != DETONATED]

    @property
    def start(self) -> Cell:
        """The cell from which the move's largest flood began."""
        sizes = {change.flooded_from: len(change.after) for change in self._changes if change.flooded_from}
        return max(sizes, key=lambda start: sizes[start])

    @property
    def starts(self) -> tuple[Cell, ...]:
        """The cells that the move revealed directly, in order. A reveal has one, and a chord up to eight."""
        cols = self._size.cols
        return tuple(change.flooded_from or divmod(int(change.places[0]), cols) for change in self._changes)

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """The smallest rectangle around the opened cells, as (top, left, rows, cols)."""
        rows, cols = np.divmod(np.concatenate([change.places for change in self._changes]), self._size.cols)
        top, left = int(rows.min()), int(cols.min())
        return top, left, int(rows.max()) - top + 1, int(cols.max()) - left + 1

    def view(self) -> list[str]:
        """A view in which only the cells that this move opened are open."""
        alone = Minefield(self._size)
        for change in self._changes:
            alone.apply(change)
        return to_rows(alone.labels)

    def __repr__(self) -> str:
        return f"<Flood of {sum(len(change.after) for change in self._changes)} cells from {self.start}>"


class Spread(NamedTuple):
    """A move that changed more than its own cell: a flood or a chord."""

    number: int  # How many moves came before it.
    changes: list[Change]
    last_flood: Flood | None  # This move's flood, or else the latest before it.


class Undone(NamedTuple):
    """A move that waits to be redone."""

    entry: Entry
    laid: Mask | None  # The mines, if this move laid them.


class History:
    """The moves of one game, packed, with what it takes to undo and redo them.

    No step here takes longer in a long game, and none overwrites what an interrupted move would have to put back.
    That is why an undo only lowers `count`, and leaves the packed entries as they are.
    """

    def __init__(self, first_labels: Labels | None = None) -> None:
        self.first_labels = first_labels  # Before the first move. None is all covered.
        self.count = 0
        self.first_reveal: int | None = None  # The number of the move that opened the first cell.
        self.undone: Stack[Undone] = Stack([])
        self._packed = bytearray()
        self._spreads: Stack[Spread] = Stack([])

    def __getitem__(self, number: int) -> Entry:
        return Entry._make(PACKED.unpack_from(self._packed, number * PACKED.size))

    def entries(self) -> Entries:
        return np.frombuffer(self._packed[: self.count * PACKED.size], ENTRY)

    @property
    def last_flood(self) -> Flood | None:
        spread = self._spreads.top
        return spread.last_flood if spread else None

    def add(self, entry: Entry) -> None:
        self._packed[self.count * PACKED.size :] = PACKED.pack(*entry)
        self.count += 1

    def fill(self, entries: Entries) -> None:
        self._packed, self.count = bytearray(entries.tobytes()), len(entries)

    def keep_changes(self, number: int, changes: list[Change], board: Minefield) -> None:
        """Keep what a flood or a chord changed. Any other move is undone from its entry alone."""
        flood = Flood(board.size, changes) if any(change.flooded_from for change in changes) else self.last_flood
        self._spreads = self._spreads.pushed(Spread(number, changes, flood))

    def take_back(self, board: Minefield) -> Entry:
        """Take the last move off the list and off the board."""
        self.count -= 1
        entry, spread = self[self.count], self._spreads.top
        if spread and spread.number == self.count:
            for change in reversed(spread.changes):
                board.apply(change.reversed())
            self._spreads = self._spreads.popped()
        else:
            board.relabel(divmod(entry.place, board.size.cols), chr(entry.was))
        if self.first_reveal == self.count:
            self.first_reveal = None
        return entry


# Most moves only relabel their own cell. Each of these says from which codes to which.
NO_RELABELLING: dict[int, int] = {}
REVEALS = [dict.fromkeys(map(ord, COVERED + QUESTION), ord(count)) for count in COUNTS[1:]]
FLAGS = [{ord(old): ord(new) for old, new in flag_cycle(rules).items()} for rules in RULE_SETS]


def replay(entries: Entries, board: Minefield, first_labels: Labels | None) -> History:
    """Make the moves on a board that has its mines and shows `first_labels`. Each has to change something.

    Most of them skip `Minefield.play`, so that a game of a million moves loads quickly.
    """
    history, codes, was = History(first_labels), board.codes, bytearray()
    if board.status == "ready" and (opening := entries["kind"] != FLAG_MOVE).any():
        history.first_reveal = int(opening.argmax())
    for place, relabelling in zip(entries["place"].tolist(), _relabellings(entries, board), strict=True):
        code = codes[place]
        if code in relabelling:
            codes[place] = relabelling[code]
        else:
            _play_in_full(entries, len(was), board, history)
        was.append(code)
    board.recount()
    entries = entries.copy()
    entries["was"] = np.frombuffer(was, np.uint8)
    history.fill(entries)
    return history


def _relabellings(entries: Entries, board: Minefield) -> list[dict[int, int]]:
    """For each move, how it relabels its cell, if that is all it can do."""
    chosen = np.full(len(entries), NO_RELABELLING)
    counts = board.contents.take(entries["place"]).astype(np.int8) - ord("0")
    numbers, flags = (entries["kind"] == REVEAL) & (counts > 0), entries["kind"] == FLAG_MOVE
    chosen[numbers] = np.array(REVEALS)[counts[numbers] - 1]
    chosen[flags] = np.array(FLAGS)[entries["rules"][flags]]
    relabellings: list[dict[int, int]] = chosen.tolist()
    return relabellings


def _play_in_full(entries: Entries, number: int, board: Minefield, history: History) -> None:
    kind, rules, place, _, _ = entries[number].item()
    cell = divmod(place, board.size.cols)
    changes = board.play(KINDS[kind], cell, RULE_SETS[rules])
    if not changes:
        raise MinesweeperError(f"move {number + 1:,}, a {KINDS[kind]} at {cell}, changes nothing")
    history.keep_changes(number, changes, board)
