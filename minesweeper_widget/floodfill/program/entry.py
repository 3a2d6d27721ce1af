"""A program's entry point: the function or method that is called as the fill, and how it is called."""

import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import CellType, CodeType, MethodType
from typing import Any

Fill = Callable[..., object]
MANGLED = re.compile(r"\b_cell_[^_]+(?=_)")  # marimo puts this before a name that starts with an underscore.
# The parameters that ask for the grid's size, as in `Solver(grid, rows, cols)`: 0 is its rows, and 1 its columns.
SIZES = {"r": 0, "row": 0, "rows": 0, "height": 0, "c": 1, "col": 1, "cols": 1, "width": 1}


@dataclass(frozen=True)
class EntryPoint:
    """Where the fill is in a program's namespace. For a method, `variable` holds its class or its object.

    A class gets a new object for each call. If its constructor needs arguments, they are the grid and its size. Then
    the method gets only the rest, unless it asks for the grid again by the same name.
    """

    name: str
    signature: inspect.Signature | None  # As the fill is called. It is None if Python cannot tell it.
    variable: str
    method: str = ""
    constructor_axes: tuple[int | None, ...] = ()  # For each argument, None for the grid or a value from `SIZES`.
    method_takes_grid: bool = True

    @classmethod
    def of_function(cls, variable: str, function: Fill) -> "EntryPoint":
        return cls(name_of(function), signature_of(function), variable)

    @classmethod
    def of_method(cls, variable: str, owner: Any, method: str) -> "EntryPoint":
        kind = owner if inspect.isclass(owner) else type(owner)
        # Binding it to any object takes `self` out of the signature.
        signature = signature_of(inspect.getattr_static(kind, method).__get__(object(), kind))
        name = kind.__name__ if method == "__call__" else method
        required = _required_parameters(owner) if owner is kind else []
        grids = [each for each in required if each.lower() not in SIZES]
        if len(grids) != 1 or signature is None:
            return cls(name, signature, variable, method)
        takes_grid = grids[0] in signature.parameters
        if not takes_grid:
            grid = inspect.Parameter(grids[0], inspect.Parameter.POSITIONAL_ONLY)
            signature = signature.replace(parameters=[grid, *signature.parameters.values()])
        return cls(name, signature, variable, method, tuple(SIZES.get(each.lower()) for each in required), takes_grid)

    @property
    def parameters(self) -> list[str]:
        return list(self.signature.parameters) if self.signature else []

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def fill(self, target: Any) -> Any:
        """What is called as the fill, given the value of its `variable`."""
        return partial(self._call_method, target) if self.method else target

    def _call_method(self, target: Any, *arguments: Any, **keywords: object) -> object:
        if inspect.isclass(target):
            grid: Any = arguments[0] if self.constructor_axes else None
            sizes = (grid if axis is None else len(grid[0] if axis else grid) for axis in self.constructor_axes)
            target = target(*sizes)
        return getattr(target, self.method)(*(arguments if self.method_takes_grid else arguments[1:]), **keywords)


def unwrapped(fill: Any) -> Any:
    """The function inside a fill's decorators, whether or not they use `functools.wraps`."""
    if inspect.ismethod(fill):
        return MethodType(unwrapped(fill.__func__), fill.__self__)
    function = inspect.unwrap(fill, stop=inspect.ismethod)
    if function is not fill:
        return unwrapped(function)
    code = _own_code(function)
    if code and code.co_flags & inspect.CO_VARARGS and code.co_argcount <= 1:  # As `def wrapper(*args)` has.
        for inner in _held_by(function):
            if callable(inner) and inspect.isfunction(inspect.unwrap(inner)) and _own_code(inner) is not code:
                return unwrapped(inner)
    return function


def code_of(fill: Any) -> CodeType | None:
    """The code that a call of it runs, if that is written in Python."""
    return _own_code(unwrapped(getattr(fill, "func", fill)))


def name_of(fill: Fill) -> str:
    function = unwrapped(getattr(fill, "func", fill))
    return MANGLED.sub("", str(getattr(function, "__name__", type(function).__name__)))


def signature_of(fill: Any) -> inspect.Signature | None:
    """Its parameters, if it tells them. Hints are left as text, since they may use a name that was never imported."""
    options = {"annotation_format": import_module("annotationlib").Format.STRING} if sys.version_info >= (3, 14) else {}
    try:
        return inspect.signature(fill if hasattr(fill, "__signature__") else unwrapped(fill), **options)
    except (TypeError, ValueError):
        return None


def _own_code(function: Any) -> CodeType | None:
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)


def _held_by(wrapper: Any) -> list[object]:
    """Where a wrapper may keep the function that it wraps: in its closure or its attributes."""
    closure = getattr(wrapper, "__closure__", None) or ()
    return [*(value for cell in closure for value in cell_contents(cell)), *getattr(wrapper, "__dict__", {}).values()]


def cell_contents(cell: CellType) -> list[object]:
    """What a closure's cell holds, which is nothing if its variable has no value yet."""
    with suppress(ValueError):
        return [cell.cell_contents]
    return []


def _required_parameters(kind: type) -> list[str]:
    signature = signature_of(kind)
    parameters = signature.parameters.values() if signature else ()
    return [each.name for each in parameters if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD]
