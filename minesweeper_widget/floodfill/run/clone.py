"""A clone of a fill: a copy of its functions, classes and data, so that running it leaves the student's own alone.

An edit to a clone does things that its author never meant, so a clone also says whether it is harmless: whether it
has no way to files or the like. That protects students from our edits, and is no defence against malice.
"""

import builtins
import inspect
import sys
from collections import deque
from collections.abc import Callable, Collection, Mapping
from copy import copy
from enum import Enum
from functools import _lru_cache_wrapper, lru_cache, partial
from queue import Queue
from random import Random
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from .source import Fill, file_of, is_students, is_students_class, names_in, nested, signature_of

CONSTANTS = int, float, complex, str, bytes, range, slice, type(None), np.number, np.bool_, Enum
SIZES = {"r": 0, "row": 0, "rows": 0, "height": 0, "c": 1, "col": 1, "cols": 1, "width": 1}  # As a constructor asks.
BOOKKEEPING = "__repr__", "__annotate_func__"  # A class's functions that a clone shares. Python 3.14 makes the second.
MAX_SIZE = 50_000  # Values. Past that, a clone for each edit would take too long.
FLOODFILL = __name__.removesuffix("run.clone")

HARMLESS_MODULES = {
    *("abc", "bisect", "builtins", "collections", "contextlib", "copy", "dataclasses", "enum", "functools", "heapq"),
    *("itertools", "math", "numpy", "operator", "pprint", "queue", "random", "sys", "time", "typing"),
    *("IPython", "logging", "matplotlib", "re", "statistics", "string", "warnings"),
}
# Names that lead to files, to other code or to the settings of the process, on whichever object they are found.
WAYS_OUT = {
    *("open", "exec", "eval", "compile", "__import__", "globals", "vars", "getattr", "setattr", "delattr", "help"),
    *("__globals__", "__builtins__", "__subclasses__", "get_ipython", "chdir", "clock_settime", "tzset"),
    *("save", "savez", "savez_compressed", "savetxt", "tofile", "dump", "memmap", "lib", "ctypeslib"),
    *("load", "loadtxt", "genfromtxt", "fromfile", "seterr", "set_printoptions", "FileHandler", "savefig"),
}
ALLOWED_OF_SYS = {"setrecursionlimit", "getrecursionlimit", "maxsize", "exit", "stdout", "stderr", "__stdout__"}
HARMLESS_OBJECTS = "typing", "dataclasses", "logging", "matplotlib", "IPython.core.display"  # Their classes' modules.


class Clone:
    """A deep copy of a fill and of all that it can reach.

    `codes` replaces code objects, by their id. `reset(name, value)` gives each lasting variable its first value.
    `supplied` has values for global names that the fill lacks.
    """

    def __init__(
        self,
        fill: Fill,
        codes: Mapping[int, CodeType] | None = None,
        reset: Callable[[str, Any], object] = lambda name, value: value,
        supplied: Mapping[str, object] | None = None,
    ) -> None:
        self.harmless, self.size = True, 0
        self.functions: list[FunctionType] = []  # The student's own, which the fill can reach.
        self.variables: dict[str, Callable[[], object]] = {}  # Those that outlive a call, and how to read each.
        self._codes, self._reset, self._home = codes or {}, reset, file_of(fill)
        self._copies: dict[int, Any] = {}
        self._supplied = supplied or {}
        self.fill: Fill = self._copy(fill)

    @classmethod
    def of(cls, fill: Fill, **options: Any) -> "Clone | None":
        try:
            return cls(fill, **options)
        except Exception:  # Anyone's classes can refuse to be copied, in any way.
            return None

    def _copy(self, value: Any) -> Any:
        self.size += 1
        if self.size > MAX_SIZE:
            raise OverflowError("too much data to clone")
        if isinstance(value, CONSTANTS) or type(value) is object:
            return value
        if id(value) not in self._copies:
            self._copies.setdefault(id(value), self._new(value))  # Copying its parts may have come round to it.
        return self._copies[id(value)]

    def _new(self, value: Any) -> Any:
        match value:
            case FunctionType() if self._is_students(value.__code__.co_filename):
                return self._function(value)
            case type() if issubclass(value, Enum | BaseException) and not self._has_methods(value):
                return value  # Others may compare with it, or catch it.
            case type() if self._is_students_class(value):
                return self._class(value)
            case Method():
                method = copy(value)  # Its signature is the same, and is slow to work out.
                method.member, method.owner = self._copy(value.member), self._copy(value.owner)
                return method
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
        if isinstance(value, dict) and not self._is_students_class(kind) and _is_harmless_value(kind):
            mapping = copy(value)
            mapping.clear()
            dict.update(mapping, self._copy(list(value.items())))
            return mapping
        if isinstance(value, Queue) and _is_harmless_value(kind):
            waiting = kind(value.maxsize)
            waiting.queue = self._copy(value.queue)
            return waiting
        if kind is Random or (kind is np.ndarray and value.dtype != object):
            return copy(value)
        if self._is_students_class(kind):
            return self._instance(value)
        if kind.__module__.startswith(FLOODFILL):  # A board or a stream that a run left in a global.
            return value
        is_code = callable(value) or isinstance(value, ModuleType) or kind.__module__.startswith(HARMLESS_OBJECTS)
        wrapped = getattr(value, "__wrapped__", None)
        hides_students = isinstance(wrapped, FunctionType) and self._is_students(wrapped.__code__.co_filename)
        self.harmless &= is_code and _is_harmless_value(value) and not hides_students
        return value

    def _function(self, function: FunctionType) -> FunctionType:
        self.functions.append(function)
        code = self._codes.get(id(function.__code__), function.__code__)
        judged = function.__code__ if _has_no_new_names(code, function.__code__) else code
        self.harmless &= _is_harmless_code(judged, function.__globals__)
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        unfilled = {name: cell for name, cell in cells.items() if id(cell) not in self._copies}
        closure = tuple(self._copies.setdefault(id(cells[name]), CellType()) for name in code.co_freevars)
        # C code that imports, as NumPy's does to print an array, looks for `__builtins__` in its caller's globals.
        given = {"__name__": function.__module__, "__builtins__": vars(builtins), **self._supplied}
        namespace = self._copies.setdefault(id(function.__globals__), given)
        clone = self._copies[id(function)] = FunctionType(code, namespace, function.__name__, None, closure)

        for name, cell in unfilled.items():
            if (own := self._copies.get(id(cell))) is not None:
                own.cell_contents = self._variable(name, cell.cell_contents, partial(getattr, own, "cell_contents"))
        used = names_in(judged).globals
        self._copy_variables(
            {name: function.__globals__[name] for name in used if name in function.__globals__}, namespace
        )
        self._copy_variables(vars(function), vars(clone))
        defaults: dict[str, Any] = {}
        parameters = reversed(code.co_varnames[: code.co_argcount])
        self._copy_variables(dict(zip(parameters, reversed(function.__defaults__ or ()), strict=False)), defaults)
        clone.__defaults__, clone.__kwdefaults__ = tuple(reversed(defaults.values())), {}
        self._copy_variables(function.__kwdefaults__ or {}, clone.__kwdefaults__)
        return clone

    def _class(self, kind: type) -> type:
        members = {name: each for name, each in vars(kind).items() if not _is_made_with_the_class(name, each)}
        bases = self._copy(kind.__bases__)
        clone: type = self._copies.setdefault(id(kind), type(kind)(kind.__name__, bases, members))
        for name, member in members.items():
            is_bookkeeping = name in BOOKKEEPING or (name.startswith("__") and not callable(member))
            if not is_bookkeeping and name not in getattr(kind, "_fields", ()):
                setattr(clone, name, self._variable(name, member, partial(getattr, clone, name)))
        return clone

    def _instance(self, instance: object) -> object:
        clone = self._copies.setdefault(id(instance), object.__new__(self._copy(type(instance))))
        slots: Collection[str] = getattr(instance, "__slots__", ())
        for name in [*getattr(instance, "__dict__", ()), *filter(partial(hasattr, instance), slots)]:
            object.__setattr__(
                clone, name, self._variable(name, getattr(instance, name), partial(getattr, clone, name))
            )
        return clone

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
        return is_students(file, self._home)

    def _is_students_class(self, kind: type) -> bool:
        return not issubclass(kind, Enum) and is_students_class(kind, self._home)


class _CopyOfData(Clone):
    """A deep copy of an object that shares its class, and whatever else is code or cannot be copied."""

    def _new(self, value: Any) -> Any:
        return value if isinstance(value, FunctionType | type) else super()._new(value)


class Method:
    """A method as a fill. Each call has a new object: one made by the class, or a copy of the object that was given.

    A constructor that needs arguments is given the grid and its size. Then the method gets only the rest, unless it
    asks for the grid again by the same name.
    """

    def __init__(self, member: Any, owner: Any, recursion_limit: int | None = None) -> None:
        self.member, self.owner, self.recursion_limit = member, owner, recursion_limit
        is_class = isinstance(owner, type)
        self.__wrapped__ = member.__get__(*((object(), owner) if is_class else (owner, type(owner))))
        constructor, own = signature_of(owner) if is_class else None, signature_of(self.__wrapped__)
        required = [each.name for each in constructor.parameters.values() if _is_required(each)] if constructor else []
        grids = [name for name in required if name.lower() not in SIZES]
        self._needs = [SIZES.get(name.lower()) for name in required if len(grids) == 1]  # None for the grid.
        self._skipped = 0  # How many arguments go to the constructor alone.
        if own and self._needs and grids[0] not in own.parameters:
            grid = inspect.Parameter(grids[0], inspect.Parameter.POSITIONAL_ONLY)
            self.__signature__, self._skipped = own.replace(parameters=[grid, *own.parameters.values()]), 1

    def __call__(self, grid: Any, *rest: Any) -> object:
        if self.recursion_limit:
            sys.setrecursionlimit(self.recursion_limit)
        if isinstance(self.owner, type):
            instance = self.owner(*(grid if axis is None else len(grid[0] if axis else grid) for axis in self._needs))
        else:
            instance = copied.fill if (copied := _CopyOfData.of(self.owner)) else self.owner
        return self.member.__get__(instance, type(instance))(*(grid, *rest)[self._skipped :])


def _is_required(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD


def _is_made_with_the_class(name: str, member: object) -> bool:
    return name in ("__dict__", "__weakref__", "_abc_impl") or isinstance(member, MemberDescriptorType)


def _has_no_new_names(edited: CodeType, original: CodeType) -> bool:
    """Most edits bring none, and this is far quicker than to disassemble each."""
    names = names_in(original)
    return {name for each in nested(edited) for name in each.co_names} <= {*names.globals, *names.attributes}


def _is_harmless_code(code: CodeType, namespace: dict[str, object]) -> bool:
    """Whether the code itself is harmless. The values of its globals are judged apart."""
    names = names_in(code)
    found = (namespace.get(name) for name in names.globals)
    modules = names.imports | {each.__name__ for each in found if isinstance(each, ModuleType)}
    if "sys" in modules and names.attributes & set(dir(sys)) - ALLOWED_OF_SYS:
        return False
    if "numpy" in modules and "random" in names.attributes:  # It would use up the student's random numbers.
        return False
    built_in = set(names.globals) - namespace.keys()
    return all(map(_is_listed, modules)) and not WAYS_OUT & (names.attributes | built_in)


def _is_harmless_value(value: object) -> bool:
    """Whether a library's module, class or function is harmless."""
    if isinstance(value, ModuleType):
        return _is_listed(value.__name__)
    name, module = getattr(value, "__name__", ""), getattr(value, "__module__", None) or type(value).__module__
    if module == "sys":
        return name in ALLOWED_OF_SYS
    return _is_listed(module) and name not in WAYS_OUT


def _is_listed(module: str) -> bool:
    return module.partition(".")[0].lstrip("_") in HARMLESS_MODULES
