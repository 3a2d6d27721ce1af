"""A twin of a fill: a copy of its functions, classes and data, so that running it leaves the student's own alone."""

import sys
from collections import deque
from collections.abc import Callable, Collection, Mapping
from copy import copy
from enum import Enum, EnumMeta
from functools import _lru_cache_wrapper, lru_cache, partial
from queue import Queue
from random import Random
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from ... import problems
from ...running.authorship import LIBRARIES, Fill, file_of
from .harmless import is_harmless, names_in, stays_inside

CONSTANTS = int, float, complex, str, bytes, range, slice, type(None), np.number, np.bool_, Enum
MAX_SIZE = 50_000  # Values. Past that, a twin for each edit would take too long.


class TooLargeError(Exception):
    pass


class Twin:
    """`codes` replaces code objects, by their id. `reset(name, value)` gives each lasting variable its first value."""

    def __init__(
        self,
        fill: Fill,
        codes: Mapping[int, CodeType] | None = None,
        reset: Callable[[str, Any], object] = lambda name, value: value,
    ) -> None:
        self.harmless, self.size = True, 0
        self.functions: list[FunctionType] = []  # The student's own, which the fill can reach.
        self.variables: dict[str, Callable[[], object]] = {}  # Those that outlive a call, and how to read each.
        self._codes, self._reset, self._home = codes or {}, reset, file_of(fill)
        self._copies: dict[int, Any] = {}
        self.fill: Fill = self._copy(fill)

    @classmethod
    def of(cls, fill: Fill, **options: Any) -> "Twin | None":
        try:
            return cls(fill, **options)
        except Exception:  # Anyone's classes can refuse to be copied, in any way.
            return None

    def _copy(self, value: Any) -> Any:
        self.size += 1
        if self.size > MAX_SIZE:
            raise TooLargeError
        if isinstance(value, CONSTANTS) or type(value) is object:
            return value
        if id(value) not in self._copies:
            self._copies.setdefault(id(value), self._new(value))  # Copying its parts may have come round to it.
        return self._copies[id(value)]

    def _new(self, value: Any) -> Any:
        match value:
            case FunctionType() if self._is_students(value.__code__.co_filename):
                return self._function(value)
            case type() if self._is_students_class(value):
                return self._class(value)
            case MethodType():
                return MethodType(self._copy(value.__func__), self._copy(value.__self__))
            case BuiltinMethodType() if not isinstance(value.__self__, ModuleType | type | None):
                return getattr(self._copy(value.__self__), value.__name__)
            case partial():
                keywords: dict[str, Any] = {}
                self._copy_variables(value.keywords, keywords)
                return partial(self._copy(value.func), *self._copy(value.args), **keywords)
            case staticmethod() | classmethod():
                return type(value)(self._copy(value.__func__))
            case property():
                return property(*self._copy((value.fget, value.fset)))
            case _lru_cache_wrapper():
                cached = lru_cache(**value.cache_parameters())(self._copy(value.__wrapped__))
                self.variables.setdefault(value.__wrapped__.__name__, cached.cache_info)
                return cached
        return self._data(value)

    def _data(self, value: Any) -> Any:
        kind = type(value)
        if kind in (list, tuple, set, frozenset):
            return kind(map(self._copy, value))
        if kind is deque:
            return deque(map(self._copy, value), value.maxlen)
        if isinstance(value, tuple) and hasattr(kind, "_make"):
            return self._copy(kind)._make(map(self._copy, value))
        if isinstance(value, dict) and not self._is_students_class(kind) and is_harmless(kind):
            mapping = copy(value)
            mapping.clear()
            dict.update(mapping, self._copy(list(value.items())))
            return mapping
        if isinstance(value, Queue) and is_harmless(kind):
            waiting = kind(value.maxsize)
            waiting.queue = self._copy(value.queue)
            return waiting
        if kind is Random or (kind is np.ndarray and value.dtype != object):
            return copy(value)
        if self._is_students_class(kind):
            return self._instance(value)
        is_old_board = kind.__module__.startswith(problems.__name__)  # Left in a global or an attribute by a trial.
        if is_old_board or (isinstance(value, EnumMeta) and not self._has_methods(value)):
            return value
        is_code = callable(value) or isinstance(value, ModuleType) or kind.__module__ in ("typing", "dataclasses")
        wrapped = getattr(value, "__wrapped__", None)
        hides_students = isinstance(wrapped, FunctionType) and self._is_students(wrapped.__code__.co_filename)
        self.harmless &= is_code and is_harmless(value) and not hides_students
        return value

    def _function(self, function: FunctionType) -> FunctionType:
        self.functions.append(function)
        code = self._codes.get(id(function.__code__), function.__code__)
        self.harmless &= stays_inside(code, function.__globals__)
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        unfilled = {name: cell for name, cell in cells.items() if id(cell) not in self._copies}
        closure = tuple(self._copies.setdefault(id(cells[name]), CellType()) for name in code.co_freevars)
        namespace = self._copies.setdefault(id(function.__globals__), {"__name__": function.__module__})
        twin = self._copies[id(function)] = FunctionType(code, namespace, function.__name__, None, closure)

        for name, cell in unfilled.items():
            if (own := self._copies.get(id(cell))) is not None:
                own.cell_contents = self._variable(name, cell.cell_contents, partial(getattr, own, "cell_contents"))
        used = names_in(code).globals
        self._copy_variables(
            {name: function.__globals__[name] for name in used if name in function.__globals__}, namespace
        )
        self._copy_variables(vars(function), vars(twin))
        defaults: dict[str, Any] = {}
        parameters = reversed(code.co_varnames[: code.co_argcount])
        self._copy_variables(dict(zip(parameters, reversed(function.__defaults__ or ()), strict=False)), defaults)
        twin.__defaults__, twin.__kwdefaults__ = tuple(reversed(defaults.values())), {}
        self._copy_variables(function.__kwdefaults__ or {}, twin.__kwdefaults__)
        return twin

    def _class(self, kind: type) -> type:
        members = {name: each for name, each in vars(kind).items() if not _is_made_with_the_class(name, each)}
        bases = self._copy(kind.__bases__)
        twin: type = self._copies.setdefault(id(kind), type(kind)(kind.__name__, bases, members))
        for name, member in members.items():
            is_bookkeeping = name == "__repr__" or (name.startswith("__") and not callable(member))
            if not is_bookkeeping and name not in getattr(kind, "_fields", ()):
                setattr(twin, name, self._variable(name, member, partial(getattr, twin, name)))
        return twin

    def _instance(self, instance: object) -> object:
        twin = self._copies.setdefault(id(instance), object.__new__(self._copy(type(instance))))
        slots: Collection[str] = getattr(instance, "__slots__", ())
        for name in [*getattr(instance, "__dict__", ()), *filter(partial(hasattr, instance), slots)]:
            object.__setattr__(twin, name, self._variable(name, getattr(instance, name), partial(getattr, twin, name)))
        return twin

    def _copy_variables(self, source: Mapping[str, Any], target: dict[str, Any]) -> None:
        for name, value in source.items():
            target[name] = self._variable(name, value, partial(target.get, name))

    def _variable(self, name: str, value: object, read: Callable[[], object]) -> Any:
        if not callable(value) and not isinstance(value, ModuleType):
            self.variables[name] = read
        return self._reset(name, self._copy(value))

    def _has_methods(self, kind: type) -> bool:
        codes = (member.__code__ for member in vars(kind).values() if isinstance(member, FunctionType))
        return any(self._is_students(code.co_filename) for code in codes)

    def _is_students(self, file: str) -> bool:
        return file == self._home or not file.startswith(LIBRARIES)

    def _is_students_class(self, kind: type) -> bool:
        if issubclass(kind, Enum):
            return False
        module = kind.__module__
        file = getattr(sys.modules.get(module), "__file__", None)
        return module == "__main__" or self._has_methods(kind) or bool(file and self._is_students(file))


def _is_made_with_the_class(name: str, member: object) -> bool:
    return name in ("__dict__", "__weakref__", "_abc_impl") or isinstance(member, MemberDescriptorType)
