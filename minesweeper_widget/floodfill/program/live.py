"""A program from a live function, class or object: the definitions that it reaches, and copies of its data.

A pickler does the walk. It copies data as it always does, but for each of the student's functions and classes it adds
the source to the program, and writes down a call of `Namespaces.define`. So each run gets new ones, made from the text.
"""

import ast
import builtins
import inspect
import io
import pickle
import queue
import random
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import is_dataclass
from enum import Enum
from functools import _lru_cache_wrapper, lru_cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from ...errors import describe
from .call_graph import forgotten_helpers
from .entry import MANGLED, EntryPoint, cell_contents, code_of, unwrapped
from .interpreter import PACKAGE, is_library
from .outcome import SubmissionError
from .program import MAIN, PLAIN_PACKAGES, SUBMISSION, Namespaces, Program, imports_libraries
from .sources import NotebookVariables, Source, attributes_from_text, find_function
from .stand_ins import INERT, Queue, stand_in_for
from .syntax import Function, compiled, defined_name, names_in, package_of, rewritten, variables_in
from .text import ProgramText

NAMESPACES = object()  # In a pickle, it stands for the `Namespaces` that read it.
PLAIN_TYPES = {int, float, bool, str, bytes, type(None), list, tuple, dict, set, frozenset}
Reduction = tuple[Any, ...]  # What `__reduce__` returns: how to make a value, and then how to complete it.
Variables = dict[str, Any]


def live_program(submission: Any) -> Program:
    """The program of a function, a class or an object. Its entry point is a call of that."""
    try:
        program = _Gatherer(submission).program()
    except Exception as error:  # Anyone's objects can refuse to be pickled, in any way.
        raise SubmissionError(f"Your fill uses data that cannot be copied: {describe(error)}.", "unreadable") from error
    Namespaces(program).loaded()
    return program


def is_students_class(kind: type) -> bool:
    if kind.__module__ == MAIN:
        return True
    if file := getattr(sys.modules.get(kind.__module__), "__file__", None):
        return not is_library(file)
    return any(not is_library(each.__code__.co_filename) for each in vars(kind).values() if inspect.isfunction(each))


class _Shared(NamedTuple):
    """A value that the pickle refers to, and does not copy."""

    value: object


class _Later(NamedTuple):
    """Variables of the main module that are chosen only when the pickler comes to them."""

    choose: Callable[[], Variables]


class _Gatherer(pickle.Pickler):
    """Pickles a submission, and gathers the text of its program on the way."""

    def __init__(self, submission: Any) -> None:
        self._submission, self._data = submission, io.BytesIO()
        super().__init__(self._data)
        self._own_file = getattr(code_of(submission), "co_filename", None)  # It is the student's, wherever it is.
        self._text, self._lines_before = ProgramText(), dict[Source, int]()
        self._statements: list[ast.stmt] = []
        self._indexes: dict[object, int] = {}  # Of the statement that defines each function or class.
        self._shared: list[object] = []
        self._modules: dict[str, tuple[Variables, Variables]] = {}  # The live globals of each, and those that it uses.
        self._main_data: Variables | None = {}  # Held back until all the code is known, and from then on None.
        self._assignments: list[int] = []
        self._reached_count = 0
        self._uses_libraries = False

    def program(self) -> Program:
        self.dump((self._submission, _Later(self._data_without_tables), _Later(self._helpers_beside_it)))
        codes = [*map(compiled, self._statements), *filter(inspect.iscode, self._shared)]
        return Program(
            self._text,
            tuple(self._statements),
            {MAIN: self._assignments},
            EntryPoint.of_function(SUBMISSION, self._submission),
            unreached=frozenset(range(self._reached_count, len(self._statements))),
            data=self._data.getvalue(),
            shared=self._shared,
            uses_libraries=self._uses_libraries or imports_libraries(codes),
            is_shipped=bool(self._own_file and self._own_file.startswith(PACKAGE)),
        )

    # What the pickler asks about each value.

    def persistent_id(self, value: Any) -> int | None:
        """The index of a value that runs share, such as a module or a stand-in. None has the value copied."""
        if type(value) in PLAIN_TYPES:
            return None
        if value is NAMESPACES:
            return -1
        shared = value.value if type(value) is _Shared else stand_in_for(value)
        if shared is value and self._is_copied(value):
            return None
        if shared is value and _is_a_handle(value):
            shared = INERT
        self._uses_libraries |= _is_from_a_library(shared)
        self._shared.append(shared)
        return len(self._shared) - 1

    def reducer_override(self, value: Any) -> Any:
        match value:
            case _Later():
                return Namespaces.assign, (NAMESPACES, MAIN, value.choose())
            case FunctionType():
                return self._function(value) or self._function_without_source(value)
            case type():
                return self._class(value) or self._class_without_source(value)
            case ModuleType():
                return Namespaces.module, (NAMESPACES, self._module_for(vars(value), {}))
            case CellType():
                return CellType, (), cell_contents(value), None, None, _fill_cell
            case staticmethod() | classmethod():
                return type(value), (value.__func__,)
            case property():
                return property, (value.fget, value.fset, value.fdel)
            case _lru_cache_wrapper():
                return _cached, (value.__wrapped__, value.cache_parameters())
            case queue.SimpleQueue():
                return Queue, ()
            case queue.Queue():
                return type(value), (value.maxsize,), {"queue": value.queue, "unfinished_tasks": value.unfinished_tasks}
        return NotImplemented

    def _is_copied(self, value: Any) -> bool:
        match value:
            case ModuleType():
                return hasattr(value, "__file__") and not is_library(str(value.__file__))
            case FunctionType() | _lru_cache_wrapper():
                return self._is_students(value) or self._is_students(unwrapped(value))
            case type():
                is_own = is_students_class(value) and not issubclass(value, Enum)
                return is_own and (_is_plain_class(value) or bool(self._class_statement(value)))
            case CellType() | staticmethod() | classmethod() | property() | queue.SimpleQueue():
                return True
        if value is random.random.__self__ or value is np.random.shuffle.__self__:  # type: ignore[attr-defined]
            return False  # `from random import shuffle` must use the generator that each run seeds.
        return isinstance(_reduction_of(value), tuple)

    def _is_students(self, function: object) -> bool:
        if not inspect.isfunction(function):
            return False
        return function.__code__.co_filename == self._own_file or not is_library(function.__code__.co_filename)

    # Definitions with source.

    def _function(self, function: FunctionType) -> Reduction | None:
        """How to define a function from its source. It needs no decorators, as their wrappers are pickled too."""
        found = self._is_students(function) and find_function(function.__code__, function.__globals__)
        if not found:
            return None
        source, node = found
        statement = _as_statement(node)
        positional = zip(reversed(node.args.defaults), reversed(function.__defaults__ or ()), strict=False)
        keywords = zip(filter(None, node.args.kw_defaults), (function.__kwdefaults__ or {}).values(), strict=False)
        defaults = {each.id: value for each, value in (*positional, *keywords) if isinstance(each, ast.Name)}
        attributes = vars(function) | {"__name__": function.__name__}
        return self._definition(function, source, statement, [function], defaults, attributes)

    def _class(self, kind: type) -> Reduction | None:
        if not (found := self._class_statement(kind)):
            return None
        source, statement, methods = found
        written, from_text = _names_bound_in(statement), set(attributes_from_text(kind, statement))
        attributes = {}  # Those that may have been set afterwards, as by `Solution.limit = 5`.
        for name, member in vars(kind).items():
            if name not in written:
                is_live = not name.startswith("_") and not inspect.isdatadescriptor(member)
            elif inspect.isfunction(member):
                is_live = unwrapped(member) not in methods
            else:
                is_live = not (name in from_text or callable(member) or hasattr(member, "__get__"))
            if is_live:
                attributes[name] = member
        bases = {base.__name__: base for base in kind.__bases__}
        return self._definition(kind, source, statement, methods, bases, attributes)

    def _class_statement(self, kind: type) -> tuple[Source, ast.ClassDef, list[FunctionType]] | None:
        """A class's source and statement, with the methods written there. Only a method knows where it came from."""
        members = (getattr(each, "fget", None) or getattr(each, "__func__", each) for each in vars(kind).values())
        methods = [each for each in map(unwrapped, filter(callable, members)) if self._is_students(each)]
        found = {each: place for each in methods if (place := find_function(each.__code__, each.__globals__))}
        name = MANGLED.sub("", kind.__name__)
        for source, method in found.values():
            classes = (node for each in source.statements for node in ast.walk(each) if isinstance(node, ast.ClassDef))
            for node in classes:
                if node.name == name and method in node.body:
                    return source, node, [each for each in found if found[each][1] in ast.walk(node)]
        return None

    def _definition(
        self,
        live: object,
        source: Source,
        statement: ast.stmt,
        functions: Sequence[FunctionType],
        known: Variables,
        attributes: Variables,
    ) -> Reduction | None:
        """How to define a function or a class from its statement, unless that needs a variable which is gone.

        `functions` are the live ones in it, and `known` has values for the names in its defaults or its bases.
        """
        closure = {name: value for each in functions for name, value in _closure_of(each).items()}
        statement = _at_top_level(statement, {name for each in functions for name in each.__code__.co_freevars})
        names, live_globals = names_in(compiled(statement)), functions[0].__globals__
        variables = _globals_of(live_globals, names.globals.union(*(names_in(f.__code__).globals for f in functions)))
        variables = {MANGLED.sub("", name): value for name, value in (variables | closure).items()}
        needed = _names_evaluated_by(statement)
        needed_to_define = {name: value for name, value in (variables | known).items() if name in needed}
        if not needed <= {*needed_to_define, *vars(builtins), *_names_bound_in(statement)}:
            return None
        module = self._module_for(live_globals, variables)
        if live not in self._indexes:
            self._indexes[live] = self._add(statement, source)
        arguments = NAMESPACES, module, self._indexes[live], needed_to_define
        return Namespaces.define, arguments, *self._state_setter(module, variables, names.attributes, attributes)

    def _add(self, statement: ast.stmt, source: Source) -> int:
        """Add a statement to the program, with the cell or the file that it is in, and give its index."""
        if source not in self._lines_before:
            self._lines_before[source] = self._text.add(source.text, first_number=source.first_number)
        before = self._lines_before[source]
        self._statements.append(ast.increment_lineno(deepcopy(statement), before) if before else statement)
        return len(self._statements) - 1

    # Definitions with no source. They keep their code, but get copies of their data too.

    def _function_without_source(self, function: FunctionType) -> Reduction:
        """This serves too for the wrapper that a library's decorator has put round the student's function."""
        names = names_in(function.__code__)
        library_globals = None if self._is_students(function) else function.__globals__
        variables = {} if library_globals else _globals_of(function.__globals__, names.globals)
        module = self._module_for(function.__globals__, variables)
        parts = NAMESPACES, module, _Shared(library_globals), function.__code__, function.__closure__
        attributes = {name: getattr(function, name) for name in ("__name__", "__defaults__", "__kwdefaults__")}
        completion = self._state_setter(module, variables, names.attributes, vars(function) | attributes)
        return Namespaces.rebuild, (NAMESPACES, id(function), _new_function, *parts), *completion

    def _class_without_source(self, kind: type) -> Reduction:
        members = {name: each for name, each in vars(kind).items() if name not in ("__dict__", "__weakref__")}
        arguments: Reduction = NAMESPACES, id(kind), type, kind.__name__, kind.__bases__, {}
        return Namespaces.rebuild, arguments, *self._state_setter(MAIN, {}, (), members)

    # Variables.

    def _module_for(self, live_globals: Variables, variables: Variables) -> str:
        """The name of the module for a definition. Two closures that give one name two values cannot share one."""
        for name, (live, used) in self._modules.items():
            if live is live_globals and all(used.get(each, value) is value for each, value in variables.items()):
                used.update(variables)
                return name
        name = f"<module {len(self._modules)}>" if self._modules else MAIN
        self._modules[name] = live_globals, dict(variables)
        return name

    def _state_setter(
        self, module: str, variables: Variables, used: Collection[str], attributes: Variables
    ) -> Reduction:
        """The end of a reduction, which sets a definition's variables and attributes. They may refer back to it."""
        of_other_modules = self._members_of_own_modules(variables, set(used))
        if module == MAIN and self._main_data is not None:
            self._main_data |= {name: value for name, value in variables.items() if not callable(value)}
            variables = {name: value for name, value in variables.items() if callable(value)}
        return (NAMESPACES, [(module, variables), *of_other_modules], attributes), None, None, _complete

    def _members_of_own_modules(self, variables: Variables, used: set[str]) -> Iterator[tuple[str, Variables]]:
        """What some code needs of the student's own modules among its variables, as in `helpers.sink(grid)`."""
        for value in variables.values():
            if inspect.ismodule(value) and self._is_copied(value):
                members = _globals_of(vars(value), used)
                yield self._module_for(vars(value), members), members
                yield from self._members_of_own_modules(members, used - variables.keys())

    def _data_without_tables(self) -> Variables:
        """The main module's data. A table joins the program as its assignment, so that a slip in it can be found.

        A variable that an earlier call has filled gets its empty start back, or even a first run would go wrong.
        """
        data, self._main_data = self._main_data or {}, None
        notebook, definitions = NotebookVariables(list(self._lines_before)), list(self._statements)
        for name, value in list(data.items()):
            live_globals, _ = self._modules[MAIN]
            if name not in live_globals or live_globals[name] is not value:  # It is a closure's.
                continue
            if table := notebook.table(name, value):
                self._assignments.append(self._add(*table))
                del data[name]
            elif start := notebook.empty_start(name, definitions):
                with suppress(Exception):  # The variables that it was made from may be gone.
                    data[name] = eval(ast.unparse(start), dict(live_globals))
        return data

    def _helpers_beside_it(self) -> Variables:
        """The functions in the fill's own cell that it does not reach, since its fault may be not to call one."""
        self._reached_count = len(self._statements)
        if not self._lines_before:
            return {}
        own_cell, gathered = next(iter(self._lines_before)), set(map(defined_name, self._statements))
        unreached = (node for node in own_cell.statements if defined_name(node) not in gathered)
        return _globals_of(self._modules[MAIN][0], forgotten_helpers(unreached))


def _globals_of(live_globals: Variables, names: Collection[str]) -> Variables:
    """Those of the names that are global variables. IPython has a global `open`, which must not hide the run's."""
    found = {name: live_globals[name] for name in sorted(names) if name in live_globals and name != "__builtins__"}
    if inspect.isroutine(found.get("open")) and inspect.unwrap(found["open"]) is builtins.open:
        del found["open"]
    return found


def _closure_of(function: FunctionType) -> Variables:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: value for name, cell in cells for value in cell_contents(cell) if name != "__class__"}


def _as_statement(function: Function) -> ast.stmt:
    if isinstance(function, ast.Lambda):
        target = ast.copy_location(ast.Name("<lambda>", ast.Store()), function)
        return ast.copy_location(ast.Assign([target], function), function)
    bare = copy(function)
    bare.decorator_list = []
    return bare


def _at_top_level(statement: ast.stmt, closure: set[str]) -> Any:
    """A definition taken out of the function round it, whose variables become global."""

    def change(node: ast.AST) -> ast.AST:
        is_of_closure = isinstance(node, ast.Nonlocal) and closure.issuperset(node.names)
        return ast.copy_location(ast.Global(node.names), node) if is_of_closure else node  # type: ignore[attr-defined]

    return rewritten(statement, change)


def _names_evaluated_by(node: ast.AST) -> set[str]:
    """The names that a definition reads as it is executed: those outside the bodies of its functions."""
    if isinstance(node, ast.Name):
        return {node.id}
    skipped = ("annotation", "returns", "body") if isinstance(node, Function) else ("annotation",)
    fields = (value for field, value in ast.iter_fields(node) if field not in skipped)
    children = (each for value in fields for each in (value if isinstance(value, list) else [value]))
    return set().union(*(_names_evaluated_by(each) for each in children if isinstance(each, ast.AST)))


def _names_bound_in(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    stored = variables_in(nodes, ast.Store)
    return stored | {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _is_plain_class(kind: type) -> bool:
    """Whether `type` can make it again from its members. Any other, such as a bare dataclass, is shared."""
    is_special = (
        is_dataclass(kind) or issubclass(kind, BaseException) or {"__slots__", "__orig_bases__"} & {*vars(kind)}
    )
    return type(kind) is type and not is_special


def _reduction_of(value: object) -> object:
    """The tuple that tells pickle how to copy a value. It is a name for a global, and None if there is no way."""
    with suppress(TypeError, ValueError, NotImplementedError):
        return value.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
    return None


def _is_a_handle(value: object) -> bool:
    """Whether it is like a lock, a `csv.writer` or a connection, which cannot be copied and holds no data to search."""
    is_code_or_data = isinstance(value, type | ModuleType | CodeType | Iterable) or inspect.isroutine(value)
    return not is_code_or_data and _reduction_of(value) is None


def _is_from_a_library(value: Any) -> bool:
    if inspect.ismodule(value):
        return package_of(value.__name__) not in PLAIN_PACKAGES
    module = str(getattr(value, "__module__", None) or type(value).__module__)
    return package_of(module).lstrip("_") not in {*PLAIN_PACKAGES, "builtins", package_of(__name__)}


# What the pickles call.


def _complete(definition: object, state: tuple[Namespaces, list[tuple[str, Variables]], Variables]) -> None:
    namespaces, variables, attributes = state
    for owner, values in (*variables, (definition, attributes)):
        namespaces.assign(owner, values)


def _new_function(
    namespaces: Namespaces, module: str, library_globals: Any, code: CodeType, closure: Any
) -> FunctionType:
    return FunctionType(code, library_globals or vars(namespaces.module(module)), closure=closure)


def _fill_cell(cell: CellType, contents: list[object]) -> None:
    for value in contents:
        cell.cell_contents = value


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
