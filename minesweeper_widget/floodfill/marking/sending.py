"""Sending a teacher's functions to other processes, which can neither import nor read the teacher's files.

cloudpickle sends what a notebook or a script defines by value. Here the same goes for the teacher's other modules.
"""

import dis
import io
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import _lru_cache_wrapper, cached_property, lru_cache
from importlib.util import find_spec, module_from_spec
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from ...errors import MinesweeperError, describe
from ..program.imports import TeachersModule
from ..program.syntax import names_in, nested, package_of
from .libraries import Libraries

MODULE_ATTRIBUTES = "__package__", "__path__", "__file__"


def pickled(value: object, libraries: Libraries) -> bytes:
    """A pickle of a value, with all of the teacher's code that it uses. `unpickled` reads it.

    A module is sent with only the members that some function names, since the rest may be of no use and impossible to
    pickle. Each of those may name more, so this pickles again until no name is new.
    """
    attributes, imports = set(MODULE_ATTRIBUTES), set[str]()
    while True:
        modules = _teachers_modules(libraries)
        imported = {name: module for name, module in modules.items() if package_of(name) in imports}
        data = io.BytesIO()
        pickler = _Pickler(data, libraries, attributes)
        try:
            with _by_value(modules):
                pickler.dump((value, imported))
        except (pickle.PicklingError, TypeError) as error:
            raise MinesweeperError(f"your own code cannot be sent to other processes: {describe(error)}") from None
        if pickler.attributes <= attributes and pickler.imports <= imports:
            return data.getvalue()
        attributes |= pickler.attributes
        imports |= pickler.imports


def unpickled(data: bytes) -> Any:
    """The value. Any module that its functions import as they run is put where they will find it."""
    value, imported = pickle.loads(data)
    for name, module in imported.items():
        sys.modules.setdefault(name, module)
    return value


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles a teacher's modules with the `members` of these names, and notes what the teacher's functions use."""

    def __init__(self, file: io.BytesIO, libraries: Libraries, members: set[str]) -> None:
        super().__init__(file)
        self._libraries, self._members = libraries, members
        self.attributes: set[str] = set()
        self.imports: set[str] = set()  # The teacher's packages that a function imports as it runs.

    def reducer_override(self, value: Any) -> Any:
        match value:
            case ModuleType() if _is_teachers(value, self._libraries):
                members = {name: each for name, each in vars(value).items() if name in self._members}
                return TeachersModule, (value.__name__,), members
            case FunctionType() if value.__code__.co_filename not in self._libraries:
                self.attributes |= names_in(value.__code__).attributes
                self._import_for(value)
            # cloudpickle would send the first of these by name, and fails on the second up to Python 3.11.
            case _lru_cache_wrapper() if _is_teachers(sys.modules.get(value.__module__), self._libraries):
                return _cached, (value.__wrapped__, value.cache_parameters())
            case cached_property():
                return cached_property, (value.func,), {"attrname": value.attrname}
        return super().reducer_override(value)

    def _import_for(self, function: FunctionType) -> None:
        """Import those of the teacher's modules that a function would, so that they can be sent with it."""
        for name, fromlist, level in _imports_in(function):
            package = package_of(function.__module__ if level else name)
            with suppress(ImportError):  # The function will meet the same error, and may expect it.
                if self._is_teachers_package(package):
                    __import__(name, function.__globals__, fromlist=fromlist or (), level=level)
                    self.imports.add(package)

    def _is_teachers_package(self, name: str) -> bool:
        if name in sys.modules:
            return _is_teachers(sys.modules[name], self._libraries)
        spec = find_spec(name)
        return spec is not None and _is_teachers(module_from_spec(spec), self._libraries)


def _imports_in(function: FunctionType) -> Iterator[tuple[str, tuple[str, ...] | None, int]]:
    """The name, the `fromlist` and the level of each import in a function. Python loads the last two just before it."""
    for code in nested(function.__code__):
        operands: list[Any] = []
        for instruction in dis.get_instructions(code):
            if instruction.opname == "IMPORT_NAME":
                yield instruction.argval, operands[-1], operands[-2]
            elif instruction.opname.startswith("LOAD_"):
                operands.append(instruction.argval)


def _teachers_modules(libraries: Libraries) -> dict[str, ModuleType]:
    return {name: module for name, module in sys.modules.copy().items() if _is_teachers(module, libraries)}


def _is_teachers(module: object, libraries: Libraries) -> bool:
    """Whether a module came from a file or a folder that is no library's, or from none, as a notebook's does."""
    if not isinstance(module, ModuleType):
        return False
    variables = vars(module)  # To ask a module for an attribute may make it import more.
    if places := [variables["__file__"]] if variables.get("__file__") else variables.get("__path__"):
        return any(place not in libraries for place in places)
    return variables.get("__spec__") is None and "." not in variables.get("__name__", ".")


@contextmanager
def _by_value(modules: dict[str, ModuleType]) -> Iterator[None]:
    """Have cloudpickle send the functions and classes of these modules by value. It keeps one list for the process."""
    names = {module.__name__ for module in modules.values()} & modules.keys()
    added = [modules[name] for name in names - cloudpickle.list_registry_pickle_by_value()]
    try:
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        yield
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
