"""Plain copies of a fill's values. Making one runs none of the student's code, not even a `__repr__`."""

import queue
import re
import sys
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from types import FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

Value = Any  # A number, text, None, a tuple of values, a `Held` or a `Thing`.
SCALARS = frozenset({int, bool, float, complex, type(None)})
CONTAINERS = list, deque, set, frozenset, dict
QUEUE = queue.Queue
MOST_ENTRIES, LONGEST_TEXT = 9, 80


class Held(NamedTuple):
    """A container. Only a short one keeps its entries."""

    kind: str
    size: int
    entries: tuple[Value, ...] | None

    def __repr__(self) -> str:
        if self.entries == () and self.kind != "list":
            return f"empty {self.kind}"
        if self.entries is not None:
            brackets = {"list": "[%s]", "set": "{%s}", "dict": "dict with %s"}.get(self.kind, f"{self.kind}([%s])")
            if len(text := brackets % ", ".join(map(repr, self.entries))) <= LONGEST_TEXT:
                return text
        return f"{self.kind} of {self.size}"


class Thing(NamedTuple):
    """Any other object. One of the student's own class keeps its fields."""

    kind: str
    fields: tuple[tuple[str, Value], ...] = ()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.fields)
        return f"{self.kind}({fields})" if fields else f"<{self.kind}>"


def is_pair(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def frozen(value: Any, levels: int = 3) -> Value:
    kind = type(value)
    if kind in SCALARS or is_pair(value):
        return value
    if kind is str:
        return value[:LONGEST_TEXT]
    if kind in CONTAINERS and len(value) > MOST_ENTRIES:
        return Held(kind.__name__, len(value), None)
    if issubclass(kind, (np.number, np.bool_)):
        return value.item()
    if issubclass(kind, tuple):
        size = tuple.__len__(value)
        fits = levels and size <= MOST_ENTRIES
        return tuple(frozen(each, levels - 1) for each in tuple.__iter__(value)) if fits else Held("tuple", size, None)
    if kind is np.ndarray and not (value.ndim == 1 and value.size <= MOST_ENTRIES):
        return Thing(f"{'x'.join(map(str, value.shape))} array".strip())
    if (entries := value.tolist() if kind is np.ndarray else container_in(value)) is not None:
        fits = levels and len(entries) <= MOST_ENTRIES
        kept = tuple(frozen(each, levels - 1) for each in entries) if fits else None
        return Held("array" if kind is np.ndarray else kind.__name__, len(entries), kept)
    if kind is FunctionType:
        return Thing(f"function {value.__name__}")
    fields = islice(fields_of(value), MOST_ENTRIES if levels > 1 else 0)
    return Thing(kind.__name__, tuple((name, frozen(each, levels - 1)) for name, each in fields))


def text_of(value: Value) -> str:
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print the largest numbers.
        return "a very large number"
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}\u2026"


def numbers_in(value: Value) -> tuple[int, ...]:
    """The whole numbers in a value, in order: `(3, (0, 1))`, `Node(d=3, r=0, c=1)` and `"3,0,1"` all give 3, 0, 1."""
    kind = type(value)
    if kind is int:
        return (value,)
    if is_pair(value):
        return value  # type: ignore[no-any-return]
    if kind is str:
        return tuple(map(int, re.findall(r"(?<!\d)-?[0-9]+|[0-9]+", value)))
    if kind is complex:
        return (int(value.real), int(value.imag)) if value.real.is_integer() and value.imag.is_integer() else ()
    if kind is Thing:
        value = [each for _, each in value.fields]
    elif kind is Held:
        value = value.entries or ()
    elif kind is not tuple:
        return ()
    return tuple(number for each in value for number in numbers_in(each))


def container_in(value: Any) -> Collection[Any] | None:
    """The value itself if it is a container that is safe to read, or the one inside a `queue.Queue`."""
    if _is_plain_container(type(value)):  # type: ignore[arg-type]
        return value  # type: ignore[no-any-return]
    return container_in(vars(value).get("queue")) if issubclass(type(value), QUEUE) else None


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
    package = str(kind.__module__).split(".")[0]
    is_written_in_python = "__module__" in vars(kind)
    is_a_librarys = package in sys.stdlib_module_names - {"builtins"} or package in ("numpy", "minesweeper_widget")
    return kind is SimpleNamespace or (is_written_in_python and not is_a_librarys)


@lru_cache(maxsize=256)
def _is_plain_container(kind: type) -> bool:
    reads_in_c = not any(type(getattr(kind, name, None)) is FunctionType for name in ("__iter__", "__len__"))
    return issubclass(kind, CONTAINERS) and reads_in_c
