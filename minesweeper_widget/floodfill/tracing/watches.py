"""Noting how a fill's containers change, with no guess yet at what they mean.

A *watch* holds a copy of what one name last held, and compares. If `todo` was [a, b] and is now [b, c], the *change*
says that a was taken and c was put, and its *splices* turn the one list into the other.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count, islice
from operator import is_, is_not
from typing import Any, Literal, NamedTuple

from .values import SCALARS, Value, frozen, is_pair

SHORT = 64  # A longer list counts as unchanged while its length and its ends stay, which keeps a step cheap.
FEW = 24  # So many places change when a heap is sifted.
SETS = set, frozenset

# The container itself changed, or its name went to another one, or the call that had the name ended.
Cause = Literal["edited", "rebound", "left"]


class Splice(NamedTuple):
    at: int
    removed: int
    added: Sequence[Value]


class Change(NamedTuple):
    watch: "Watch"
    cause: Cause
    splices: Sequence[Splice]
    put: Sequence[Value]
    taken: Sequence[Value]
    written: Sequence[tuple[tuple[int, ...], Value]] = ()  # In a grid, each index and its new value.


class Watch:
    """One name for a list, a deque, a set or a dict."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.live: Any = ()
        self.depth = 0  # Of the call that has the name.
        self.cause: Cause = "edited"
        self.length = 0
        self._copy: list[Any] = []
        self._values: list[Value] = []  # The copy, frozen.
        self._members: set[Any] = set()

    def bind(self, live: Any, depth: int, cause: Cause) -> None:
        if live is not self.live:
            self.live, self.depth, self.cause, self.length = live, depth, cause, -1

    def change(self, stored: bool, variables: Iterable[Any]) -> Change | None:
        """`stored` says that the line may have assigned to an item. What is new is likely among the `variables`."""
        live, copy = self.live, self._copy
        if len(live) == self.length and not stored:
            if not copy or isinstance(live, dict):
                return None
            if isinstance(live, SETS):
                if self.length > SHORT or self._members.issuperset(live):
                    return None
            elif live[0] is copy[0] and live[-1] is copy[-1] and (self.length > SHORT or all(map(is_, live, copy))):
                return None
        cause, self.cause, self.length = self.cause, "edited", len(live)
        if isinstance(live, SETS):
            return self._set_change(cause, variables)
        now = _listed(live)
        if len(now) > len(copy) and all(map(is_, copy, now)):
            return self._extend(now[len(copy) :], cause)
        if len(now) == len(copy) - 1:
            for at, rest in (len(now), copy), (0, islice(copy, 1, None)):
                if all(map(is_, rest, now)):
                    self._copy = now
                    return Change(self, cause, [Splice(at, 1, ())], (), [self._values.pop(at)])
        return self._become(now, cause)

    def _set_change(self, cause: Cause, variables: Iterable[Any]) -> Change | None:
        """A set has no order, so it is shown in the order in which its entries came."""
        added = []
        if cause == "edited" and SHORT < len(self._members) == len(self.live) - 1:  # It saves going through them all.
            added = [each for each in variables if is_pair(each) and each in self.live and each not in self._members]
        added = added[:1] or list(self.live - self._members)
        if len(self._copy) + len(added) != len(self.live) or len(self._members) != len(self._copy):
            kept = self._members & self.live
            self._members = set(self.live)
            return self._become([each for each in self._copy if each in kept] + added if kept else added, cause)
        self._members.update(added)
        return self._extend(added, cause) if added else None

    def _extend(self, added: list[Any], cause: Cause) -> Change:
        put = list(map(frozen, added))
        splice = Splice(len(self._copy), 0, put)
        self._copy += added
        self._values += put
        return Change(self, cause, [splice], put, ())

    def _become(self, now: list[Any], cause: Cause) -> Change | None:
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
                    added.append(frozen(entry))
                    put.append(added[-1])
            self._values[at : at + removed] = added
            splices.append(Splice(at, removed, added))
        taken = [value for values in gone.values() for value in values]
        return Change(self, cause, splices, put, taken) if splices else None


def _listed(live: Any) -> list[Any]:
    if isinstance(live, defaultdict):  # Only to look a key up adds it.
        return [key for key, value in dict.items(live) if type(value) not in SCALARS or value]
    if isinstance(live, dict):
        return [key for key, value in dict.items(live) if value is not False]
    return list(live)


def _differences(before: list[Any], now: list[Any]) -> list[tuple[int, int, list[Any]]]:
    """Where entries were replaced, how many, and by which. Each leaves the places of the later ones as they were."""
    common = min(len(before), len(now))
    if 2 < len(before) <= len(now) and all(map(is_, islice(before, 1, None), now)) and before[0] is not now[0]:
        return [(len(before), 0, now[len(before) - 1 :]), (0, 1, [])]  # A queue that lost its first and got more.
    moved = list(compress(count(), map(is_not, before, now)))
    if len(moved) <= FEW and (not moved or moved[-1] - moved[0] >= len(moved)):  # Here and there, not in a run.
        tail = [(common, len(before) - common, now[common:])] if len(now) != len(before) else []
        return [*((at, 1, [now[at]]) for at in moved), *tail]
    head = moved[0]
    same = next(compress(count(), map(is_not, reversed(before[head:]), reversed(now[head:]))), common - head)
    return [(head, len(before) - same - head, now[head : len(now) - same])]
