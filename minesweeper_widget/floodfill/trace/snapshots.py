"""Snapshots: plain copies of a fill's values.

Taking a snapshot runs none of the student's code, not even a `__repr__`.
"""

import queue
import re
import sys
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from types import FunctionType, MemberDescriptorType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ..problems.grids import Row

Value = Any  # A number, text, None, a tuple of values, a `ContainerSnapshot` or an `ObjectSnapshot`.
Values = dict[str, Value]  # By name.
SCALARS: frozenset[type] = frozenset({int, bool, float, complex, type(None)})
CONTAINERS = list, deque, set, frozenset, dict
ROWS = list, Row, bytearray, np.ndarray
MOST_ENTRIES_SHOWN, MOST_FIELDS, LONGEST_TEXT = 9, 16, 80


class ContainerSnapshot(NamedTuple):
    """A container. Only a short one keeps its entries."""

    kind: str
    size: int
    entries: tuple[Value, ...] | None
    identity: int
    last_cell: Value = None  # Of a list of pairs. As an entry of a queue, such a path stands for that cell.

    def __repr__(self) -> str:
        if self.entries is None:
            return f"<{self.kind} of {self.size}>"
        listed = ", ".join(map(repr, self.entries))
        is_dict = self.kind == "dict" or DictEntry in map(type, self.entries)
        text = f"{{{listed}}}" if is_dict or self.kind == "set" else f"[{listed}]"
        if self.kind not in ("list", "dict") and not (self.kind == "set" and listed):
            text = f"{self.kind}({listed and text})"
        return text if len(text) <= LONGEST_TEXT else repr(self._replace(entries=None))


class DictEntry(NamedTuple):
    key: Value
    value: Value

    @property
    def is_telling(self) -> bool:
        """Whether the value is worth showing. A flag adds nothing to its key, and a container may change unseen."""
        return type(self.value) not in (bool, ContainerSnapshot, ObjectSnapshot)

    def __repr__(self) -> str:
        return f"{self.key!r}: {self.value!r}"


class ObjectSnapshot(NamedTuple):
    """Any other object. One of the student's own class keeps its fields."""

    kind: str
    fields: tuple[tuple[str, Value], ...] = ()
    identity: int = 0

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.fields)
        return f"{self.kind}({fields})" if fields else f"<{self.kind}>"


FUNCTION = ObjectSnapshot("function")


def is_pair(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def snapshot(value: Any, levels: int = 3) -> Value:
    """A plain copy, nested at most `levels` deep. It runs for every step, so the commonest types come first."""
    kind = type(value)
    if kind in SCALARS or (kind is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int):
        return value
    if kind is str:
        return value[:LONGEST_TEXT]
    last_cell = value[-1] if kind is list and value and is_pair(value[-1]) else None
    if kind in CONTAINERS and len(value) > MOST_ENTRIES_SHOWN:
        return ContainerSnapshot(kind.__name__, len(value), None, id(value), last_cell)
    if issubclass(kind, (np.number, np.bool_, np.str_)):
        return value.item()
    if issubclass(kind, tuple):
        if levels and tuple.__len__(value) <= MOST_ENTRIES_SHOWN:
            return tuple(snapshot(each, levels - 1) for each in tuple.__iter__(value))
        return ContainerSnapshot("tuple", tuple.__len__(value), None, id(value))
    if kind is np.ndarray and not (value.ndim == 1 and value.size <= MOST_ENTRIES_SHOWN):
        return ObjectSnapshot(f"{'x'.join(map(str, value.shape))} array".strip(), (), id(value))
    if (entries := entries_of(value) if kind in (Row, np.ndarray) else container_in(value)) is not None:
        kept = _snapshots_in(entries, levels - 1) if levels and len(entries) <= MOST_ENTRIES_SHOWN else None
        name = "array" if kind is np.ndarray else kind.__name__
        return ContainerSnapshot(name, len(entries), kept, id(value), last_cell)
    if callable(value) and not has_fields(kind):  # type: ignore[arg-type]
        return FUNCTION
    fields = islice(fields_of(value), MOST_FIELDS if levels > 1 else 0)
    return ObjectSnapshot(kind.__name__, tuple((name, snapshot(each, levels - 1)) for name, each in fields), id(value))


def _snapshots_in(container: Collection[Any], levels: int) -> tuple[Value, ...]:
    if isinstance(container, dict):
        return tuple(DictEntry(snapshot(key, levels), snapshot(each, levels)) for key, each in dict.items(container))
    return tuple(snapshot(each, levels) for each in container)


def is_mutable(value: Any) -> bool:
    kind = type(value)
    if kind in SCALARS or issubclass(kind, tuple | type | ModuleType):
        return False
    return kind in (*ROWS, *CONTAINERS) or container_in(value) is not None or has_fields(kind)  # type: ignore[arg-type]


def text_of(value: Value) -> str:
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print the largest numbers.
        return "a very large number"
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}\u2026"


def is_path(value: Value) -> bool:
    return type(value) is ContainerSnapshot and value.last_cell is not None


def is_number(value: Value) -> bool:
    return type(value) in (int, float) and not is_placeholder(value)


def is_placeholder(value: Value) -> bool:
    """Whether it is a number that stands for "none yet", as -1 and infinity do."""
    return type(value) in (int, float) and (value == -1 or not abs(value) < 10**9)


def numbers_in(value: Value) -> tuple[int, ...]:
    """The numbers that may hold a value's cell: all in `Node(d=3, r=0, c=1)` or `"3,0,1"`, two in `(3, (0, 1))`."""
    kind = type(value)
    if kind is int:
        return (value,)
    if is_pair(value):
        return value  # type: ignore[no-any-return]
    if kind is str:
        return tuple(map(int, re.findall(r"(?<!\d)-?[0-9]+|[0-9]+", value)))
    if kind is complex:
        return (int(value.real), int(value.imag)) if value.real.is_integer() and value.imag.is_integer() else ()
    if kind is DictEntry:
        return numbers_in(value.key)
    if kind is ObjectSnapshot:
        value = [each for _, each in value.fields]
    elif kind is ContainerSnapshot:
        value = value.last_cell or value.entries or ()
    elif kind is not tuple:
        return ()
    elif len(value) == 2 and len(pairs := list(filter(is_pair, value))) == 1:
        value = pairs
    return tuple(number for each in value for number in numbers_in(each))


def container_in(value: Any) -> Collection[Any] | None:
    """The value itself if it is a container that is safe to read, or the one inside a `queue.Queue`."""
    if _is_plain_container(type(value)):  # type: ignore[arg-type]
        return value  # type: ignore[no-any-return]
    return container_in(vars(value).get("queue")) if issubclass(type(value), queue.Queue) else None


def fields_of(value: object) -> Iterator[tuple[str, Any]]:
    """The attributes of an object of the student's own class."""
    if not has_fields(type(value)):  # type: ignore[arg-type]
        return
    with suppress(AttributeError):
        yield from list(object.__getattribute__(value, "__dict__").items())
    slots = {name: slot for name, slot in vars(type(value)).items() if type(slot) is MemberDescriptorType}
    for name in vars(type(value)).get("__slots__", ()):
        with suppress(AttributeError, KeyError):
            yield name, slots[name].__get__(value)


@lru_cache(maxsize=256)
def has_fields(kind: type) -> bool:
    """Whether it is a class of the student's own, whose attributes are worth showing."""
    package = str(kind.__module__).split(".")[0]
    is_written_in_python = isinstance(vars(kind).get("__module__"), str)
    is_from_a_library = package in sys.stdlib_module_names - {"builtins"} or package in ("numpy", "minesweeper_widget")
    return kind is SimpleNamespace or (is_written_in_python and not is_from_a_library)


@lru_cache(maxsize=256)
def _is_plain_container(kind: type) -> bool:
    reads_in_c = not any(type(getattr(kind, name, None)) is FunctionType for name in ("__iter__", "__len__"))
    return issubclass(kind, CONTAINERS) and reads_in_c


def entries_of(row: Any) -> list[Any]:
    """A copy of a row, made without logging any reads."""
    if isinstance(row, list):
        return list.copy(row)
    return list(row.tolist() if type(row) is np.ndarray else row) if type(row) in ROWS else []
