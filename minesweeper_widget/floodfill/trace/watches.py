"""Watches, which find what a statement did to a container or a grid.

A *watch* holds a copy of the container that one name last held. If `todo` was [a, b] and is now [b, c], the *change*
says that a was taken and c was put, and its *splices* turn the one list into the other. A *table* is a dict or a grid.
Its entries are keys with their values: `visited[2][3] = True` puts the entry (2, 3): True.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice
from operator import eq, is_, is_not, length_hint
from typing import Any, Literal

import numpy as np

from ..problems.case import Case
from ..problems.grids import Row
from .snapshots import (
    ROWS,
    SCALARS,
    DictEntry,
    Value,
    container_in,
    entries_of,
    is_pair,
    is_placeholder,
    snapshot,
    text_of,
)

LONGEST_COMPARED = 64  # To keep steps cheap, a longer list counts as unchanged while its length and its ends stay.
MOST_SIFTED = 24  # At most this many places change in a heap when an entry is pushed or popped.
SETS = set, frozenset
LARGEST_GRID = 40_000
UNSET = object()

# The container was changed in place, its name was assigned another one, or a call that has the name began or ended.
Cause = Literal["edited", "rebound", "rescoped"]
Splice = tuple[int, int, Sequence[Value]]  # An index, how many entries are removed there, and those that are added.


@dataclass(slots=True)
class ContainerChange:
    """What one statement did to a container or a grid."""

    watch: "Watch"
    cause: Cause
    splices: Sequence[Splice]
    put: Sequence[Value]
    taken: Sequence[Value]
    written: Sequence[DictEntry] = ()  # In a table, each key with its new value, which is None if the key has gone.
    first_rows: Sequence[Sequence[Any]] | None = None  # What a grid holds when its name is given to it.


class Watch:
    """One name for a list, a deque or a set."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.names = {name}  # It also gets the names that helpers have for the same container.
        self.live: Any = ()  # The student's container itself.
        self.depth = 0  # The depth of the call that has the name.
        self.cause: Cause = "edited"
        self.length = 0  # At the last look. It is -1 once the name has another container, which forces a look.
        self._copy: list[Any] = []
        self._values: list[Value] = []  # A snapshot of each entry of the copy.
        self._members: set[Any] = set()

    def bind(self, live: Any, depth: int, cause: Cause) -> None:
        if live is not self.live:
            self.live, self.depth, self.cause, self.length = live, depth, cause, -1

    def change(self, stored: bool, variables: Iterable[Any]) -> ContainerChange | None:
        """What has changed since the last look. `stored` says that the line may have assigned to an item."""
        live, copy, length = self.live, self._copy, len(self.live)
        if length == self.length and not stored and self._looks_the_same():
            return None
        cause, self.cause, self.length = self.cause, "edited", length
        if type(live) is deque and len(copy) > MOST_SIFTED and cause == "edited":  # Its ends show a push or a pop.
            if length == len(copy) + 1 and live[0] is copy[0] and live[-2] is copy[-1] is not live[-1]:
                return self._extend([live[-1]], cause)
            if length == len(copy) - 1 and live[-1] is copy[-1] and live[0] is copy[1] is not copy[0]:
                return self._take(0, cause)
        elif isinstance(live, SETS):
            return self._set_change(cause, variables)
        now = list(live)
        if len(now) > len(copy) and all(map(is_, copy, now)):
            return self._extend(now[len(copy) :], cause)
        if len(now) == len(copy) - 1:
            if all(map(is_, copy, now)):
                return self._take(len(now), cause)
            if all(map(is_, islice(copy, 1, None), now)):
                return self._take(0, cause)
        return self._replace(now, cause)

    def _looks_the_same(self) -> bool:
        live, copy = self.live, self._copy
        if not copy:
            return True
        if isinstance(live, SETS):
            return self.length > LONGEST_COMPARED or self._members.issuperset(live)
        has_same_ends = live[0] is copy[0] and live[-1] is copy[-1]
        return has_same_ends and (self.length > LONGEST_COMPARED or all(map(is_, live, copy)))

    def _set_change(self, cause: Cause, variables: Iterable[Any]) -> ContainerChange | None:
        """A set has no order, so it is shown in the order in which its entries came."""
        live, members = self.live, self._members
        if cause == "edited" and LONGEST_COMPARED < len(members) == len(live) - 1:
            for each in variables:  # After `seen.add(near)`, trying `near` is quicker than searching the set.
                if type(each) is tuple and is_pair(each) and each not in members and each in live:
                    members.add(each)
                    return self._extend([each], cause)
        added = list(live - members)
        if len(self._copy) + len(added) != len(live) or len(members) != len(self._copy):
            kept, self._members = members & live, set(live)
            return self._replace([each for each in self._copy if each in kept] + added, cause)
        members.update(added)
        return self._extend(added, cause) if added else None

    def _extend(self, added: list[Any], cause: Cause) -> ContainerChange:
        put = list(map(snapshot, added))
        splice = len(self._copy), 0, put
        self._copy += added
        self._values += put
        return ContainerChange(self, cause, (splice,), put, ())

    def _take(self, at: int, cause: Cause) -> ContainerChange:
        del self._copy[at]
        return ContainerChange(self, cause, ((at, 1, ()),), (), (self._values.pop(at),))

    def _replace(self, now: list[Any], cause: Cause) -> ContainerChange | None:
        before, self._copy = self._copy, now
        gone: dict[int, list[Value]] = defaultdict(list)  # By identity, so that what only moved is not put or taken.
        stretches = _differences(before, now)
        for at, removed, _ in stretches:
            for entry, value in zip(before[at : at + removed], self._values[at : at + removed], strict=True):
                gone[id(entry)].append(value)
        splices, put = [], []
        for at, removed, entries in stretches:
            added = []
            for entry in entries:
                if gone.get(id(entry)):
                    added.append(gone[id(entry)].pop())
                else:
                    added.append(snapshot(entry))
                    put.append(added[-1])
            self._values[at : at + removed] = added
            splices.append((at, removed, added))
        taken = [value for values in gone.values() for value in values]
        return ContainerChange(self, cause, splices, put, taken) if splices else None


def _differences(before: Sequence[Any], now: list[Any]) -> list[tuple[int, int, list[Any]]]:
    """The splices that turn one list into the other, in an order in which none shifts the index of a later one."""
    common = min(len(before), len(now))
    if 2 < len(before) <= len(now) and all(map(is_, islice(before, 1, None), now)) and before[0] is not now[0]:
        return [(len(before), 0, now[len(before) - 1 :]), (0, 1, [])]  # A queue that lost its first and got more.
    moved = list(compress(count(), map(is_not, before, now)))
    if len(moved) <= MOST_SIFTED and (not moved or moved[-1] - moved[0] >= len(moved)):  # Scattered, as in a heap.
        tail = [(common, len(before) - common, now[common:])] if len(now) != len(before) else []
        return [*((at, 1, [now[at]]) for at in moved), *tail]
    prefix = moved[0]  # What remains is one stretch, between the lists' common prefix and common suffix.
    suffix = next(compress(count(), map(is_not, reversed(before[prefix:]), reversed(now[prefix:]))), common - prefix)
    return [(prefix, len(before) - suffix - prefix, now[prefix : len(now) - suffix])]


class TableWatch(Watch):
    """One name for something that holds a value for each key. Its `_copy` has the keys of its entries."""

    def _write(self, cause: Cause, writes: Sequence[tuple[Value, Any, bool]]) -> ContainerChange | None:
        """The change that some writes make. Each is a key, its value, and whether that counts as an entry."""
        splices: list[Splice] = []
        put, taken, written = [], [], []
        for key, value, is_entry in writes:
            written.append(entry := DictEntry(key, snapshot(value)))
            if key in self._members:
                at = self._copy.index(key)
                splices.append((at, 1, [entry] if is_entry else []))
                if not is_entry:
                    self._members.remove(self._copy.pop(at))
                    taken.append(entry)
            elif is_entry:
                splices.append((len(self._copy), 0, [entry]))
                self._copy.append(key)
                self._members.add(key)
                put.append(entry)
        return ContainerChange(self, cause, splices, put, taken, written) if written else None


class DictWatch(TableWatch):
    """One name for a dict. A key with False, None, -1 or infinity is no entry, except in `{start: None}`."""

    _keys: Sequence[Any] = ()  # At the last look, as are the values.
    _held: Sequence[Any] = ()

    def change(self, stored: bool, variables: Iterable[Any]) -> ContainerChange | None:
        if len(self.live) == self.length and not stored:
            return None
        cause, self.cause, self.length = self.cause, "edited", len(self.live)
        live = self.live if self.length else {}
        keys, values, held = list(dict.keys(live)), list(dict.values(live)), list(self._held)
        writes: list[tuple[Value, Any, bool]] = []
        for at, removed, added in _differences(self._keys, keys):
            writes += [(snapshot(key), None, False) for key in self._keys[at : at + removed]]
            held[at : at + removed] = [UNSET] * len(added)
        # In a defaultdict, `if seen[cell]:` adds a key.
        is_only_read = isinstance(live, defaultdict) and not stored and cause == "edited"
        for at in compress(count(), map(is_not, held, values)):
            value = values[at]
            is_blank = value is False or is_placeholder(value) or (value is None and len(keys) > 1)
            if not (is_only_read and (is_blank or _same(value, 0))):
                writes.append((snapshot(keys[at]), value, not is_blank))
        self._keys, self._held = keys, values
        return self._write(cause, writes)


class GridWatch(TableWatch):
    """One name for something with a place for each cell: a list of lists, an array, or one long list."""

    def __init__(self, name: str, given: object, picture: list[list[str]]) -> None:
        """`given` is the problem's grid, and `picture` has the values that it began with, as text."""
        super().__init__(name, "grid")
        self._given, self._picture = given, picture
        self.shows_picture = False  # Whether it began as the problem's grid, or a copy of it.
        self.is_copy = False
        self.is_lookup_table = False  # Whether it began as a flat list of unequal values, as `list(range(n))` is.
        self._first: list[list[Any]] = []  # Its rows as they began.
        self._rows: list[list[Any]] = []  # Its rows at the last look.

    def change(self, stored: bool, variables: Iterable[Any]) -> ContainerChange | None:
        if len(self.live) == self.length and not stored:
            return None
        rows, is_flat = self._read()
        cause, self.cause, was = self.cause, "edited", self._rows
        self.length, self._rows = len(self.live), rows
        if cause != "edited" or list(map(len, rows)) != list(map(len, was)):
            return self._reset(cause, is_flat)
        writes = [
            ((col,) if is_flat else (row, col), new[col], self._is_entry(row, col))
            for row, (old, new) in enumerate(zip(was, rows, strict=True))
            for col in compress(count(), map(is_not, old, new))
            if not _same(old[col], new[col])
        ]
        return self._write(cause, writes)

    def _is_entry(self, row: int, col: int) -> bool:
        value = self._rows[row][col]
        return not (_same(value, self._first[row][col]) or is_placeholder(value))

    def _reset(self, cause: Cause, is_flat: bool) -> ContainerChange | None:
        """Take what it holds now as its first values."""
        rows, taken = self._rows, self._copy
        self._first, self._copy, self._members = rows, [], set()
        if is_flat:
            self.is_lookup_table |= not all(_same(each, rows[0][0]) for each in rows[0])
        elif not self.shows_picture and len(rows) == len(self._picture):
            texts = ([each if type(each) is str else text_of(snapshot(each)) for each in row] for row in rows)
            self.shows_picture = all(map(eq, texts, self._picture))
            self.is_copy = self.shows_picture and self.live is not self._given
        first_rows = () if is_flat or self.shows_picture else rows
        return ContainerChange(self, cause, [(0, len(taken), [])], (), taken, (), first_rows)

    def _read(self) -> tuple[list[list[Any]], bool]:
        """A copy of its rows, and whether it is one flat list."""
        live = self.live.tolist() if isinstance(self.live, np.ndarray) else self.live
        if not (live and type(live[0]) in ROWS):
            return [list(live)], True
        return list(map(entries_of, live)), False


def is_grid(value: Any, rows: int, cols: int) -> bool:
    """Whether it has a place for each cell of a board of this size, either way round."""
    if type(value) not in ROWS or type(value) is Row or getattr(value, "ndim", 1) not in (1, 2) or not len(value):
        return False
    first = value[0]
    if type(first) not in ROWS:
        return rows * cols <= len(value) <= LARGEST_GRID and (type(first) in SCALARS or isinstance(first, np.generic))
    if getattr(first, "ndim", 1) != 1:
        return False
    short, long = sorted((len(value), len(first)))
    return short >= min(rows, cols) and long >= max(rows, cols) and short * long <= LARGEST_GRID


def _same(one: Any, other: Any) -> bool:
    return one is other or ({type(one), type(other)} <= {str, *SCALARS} and one == other)


class Watchlist:
    """A watch on each container and grid that the fill can reach by a name."""

    def __init__(self, case: Case, given: object) -> None:
        self._case, self._given = case, given
        self._picture = [list(map(str, list.copy(row))) for row in given] if isinstance(given, list) else []
        self._watches: dict[type[Watch], dict[str, Watch]] = {Watch: {}, DictWatch: {}, GridWatch: {}}
        self.active: list[Watch] = []
        self.border = 0  # It is 1 once the fill has a grid with room for a wall round the problem's.

    def name(self, name: str, value: Any, depth: int, cause: Cause) -> None:
        """Follow the value under this name. A list may be both a container and a grid."""
        container = container_in(value)
        kind = DictWatch if issubclass(type(container), dict) else Watch
        grid = value if is_grid(value, self._case.rows, self._case.cols) else None
        if container is not None and name not in self._watches[kind]:
            self._watches[kind][name] = kind(name, type(value).__name__)
        if grid is not None and (len(grid), length_hint(grid[0])) == (self._case.rows + 2, self._case.cols + 2):
            self.border = 1
        if grid is not None and name not in self._watches[GridWatch]:
            self._watches[GridWatch][name] = GridWatch(name, self._given, self._picture)
        for each, watches in self._watches.items():
            self._bind(watches, name, {kind: container, GridWatch: grid}.get(each), depth, cause)

    def leave(self, depth: int) -> None:
        """The call at this depth has ended, and its names with it."""
        for watch in self.active:
            if watch.depth >= depth:
                watch.bind((), 0, "rescoped")

    def _bind(self, watches: dict[str, Watch], name: str, live: Any, depth: int, cause: Cause) -> None:
        watch = watches.get(name)
        if watch is None or watch.live is live:
            return
        if live is None:
            if watch.depth == depth:
                watch.bind((), 0, cause)
        elif named := next((other for other in watches.values() if other.live is live and other.depth < depth), None):
            named.names.add(name)  # A helper's name for what its caller has named already.
        else:  # If the name was this call's all along, a helper has assigned it, as in `self.todo = self.todo[1:]`.
            watch.bind(live, depth, "rebound" if cause == "rescoped" and watch.depth == depth else cause)
            if watch not in self.active:
                self.active.append(watch)
