"""`Program`, which is all that the checker and the stepper know of a student's work, and its namespaces."""

import ast
import gc
import io
import pickle
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from importlib.util import resolve_name
from pathlib import Path
from pickletools import genops
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from .call_graph import CallGraph
from .entry import EntryPoint
from .files import OwnFiles, shielded, watch_libraries
from .guard import Guard, Limits, Observer, prepared
from .imports import import_library
from .outcome import Outcome, SubmissionError
from .stand_ins import BUILTINS, INERT_PACKAGES, SHIELD, all_names_of, captured_streams, module_stand_in
from .syntax import Function, compiled, defined_name, first_line, names_in, nested, package_of
from .text import FILE, ProgramText

MAIN = "__main__"
SUBMISSION = "<submission>"  # The variable that holds a live function, class or object.
LARGE_VALUE = 100_000  # Bytes.
LOADING = Limits(lines=1_000_000)
# The packages through which a program cannot reach a file. One that uses only these runs faster, with no `shielded`.
PLAIN_PACKAGES = {
    *("abc", "bisect", "collections", "copy", "copyreg", "dataclasses", "enum", "functools", "heapq"),
    *("itertools", "math", "operator", "queue", "random", "re", "statistics", "string", "sys", "time", "typing"),
    *("__future__", *(INERT_PACKAGES - {"pylab"})),
}


@dataclass(frozen=True, eq=False)
class Program:
    """A student's code as text, with the entry point and copies of the data that it uses.

    Each run executes it in a new namespace, so no run can change another or the notebook. An edit is another program.
    """

    text: ProgramText
    statements: tuple[ast.stmt, ...]  # Its definitions, imports and constants.
    modules: Mapping[str, Sequence[int]]  # For each of the student's modules, the indexes of its statements.
    entry: EntryPoint
    unreached: frozenset[int] = frozenset()  # The indexes of the helpers that the entry never calls.
    given: Mapping[str, object] = field(default_factory=dict)  # What it may use without defining it, such as `deque`.
    data: bytes = b""  # A live program's variables, as a pickle that defines each function when it comes to it.
    shared: Sequence[object] = ()  # What that pickle refers to and does not copy, such as modules.
    folder: Path | None = None  # Where its file is.
    uses_libraries: bool = False  # Whether it uses any but the `PLAIN_PACKAGES`.
    is_shipped: bool = False  # Whether it comes with this package, and so is in no file that a student knows.
    is_seeded: bool = True  # Whether each run gets the same random numbers, and so the same verdict.
    adapter: Callable[..., object] | None = None  # If there is one, a run calls `adapter(fill, *arguments)`.
    original: "Program | None" = None  # For an edited program, the one that the student wrote.
    kept: "Namespaces | None" = None  # If they are set, every run uses them, and state carries over.

    def run(self, arguments: Sequence[object], limits: Limits, observer: Observer | None = None) -> Outcome:
        """Call the fill with these arguments, and say how that ended. The observer does not see the loading."""
        namespaces = self.kept or Namespaces(self)
        outcome = namespaces.call(self, arguments, limits, observer)
        if not self.kept:
            namespaces.release()
        if outcome.was_costly and not observer:  # What an observer has noted takes memory too, and is still in use.
            gc.collect(1)  # A namespace and its functions refer to each other, so only a collection frees them.
        return outcome

    def remembering(self) -> "Program":
        """The same program, but with one namespace for all its runs, as it has in a notebook."""
        return replace(self, kept=Namespaces(self))

    def edited(self, statements: Sequence[ast.stmt]) -> "Program":
        return replace(self, statements=tuple(statements), original=self.original or self)

    @cached_property
    def without_output(self) -> "Program":
        """The program less the statements that only print, log or plot. If it has none, this is the program itself."""
        statements = CallGraph(self.statements).without_output
        pairs = zip(statements, self.statements, strict=True)
        is_the_same = all(new is old or ast.dump(new) == ast.dump(old) for new, old in pairs)
        return self if is_the_same else self.edited(statements)

    def code_of(self, statement: ast.stmt) -> CodeType:
        return compiled(shielded(statement) if self.uses_libraries else statement)

    def definition_of(self, code: CodeType) -> Function | None:
        """The function, as the student wrote it, from which some code was compiled. None if it has no source."""
        key = code.co_name, code.co_firstlineno, code.co_varnames[: code.co_argcount]
        return (self.original or self)._functions.get(key) if code.co_filename == FILE else None  # noqa: SLF001

    def constants(self) -> Iterator[object]:
        """The numbers and texts that are written in its code or held in its data."""
        codes = [*map(compiled, self.statements), *(each for each in self.shared if isinstance(each, CodeType))]
        values = [value for code in codes for each in nested(code) for value in each.co_consts]
        for value in values:  # The list grows, so that tuples inside tuples are opened too.
            if isinstance(value, tuple | frozenset):
                values += value
        yield from values
        if self.data:
            yield from (value for _, value, _ in genops(self.data))

    def vocabulary(self) -> set[str]:
        """The strings in it, and the attributes that it uses on any object but `self`."""
        nodes = [node for each in self.statements for node in ast.walk(each) if isinstance(node, ast.Attribute)]
        own = {node for node in nodes if getattr(node.value, "id", None) == "self"}
        # From Python 3.13, a class has the names of its attributes among its constants.
        strings = {each for each in self.constants() if isinstance(each, str)} - {node.attr for node in own}
        return strings | {node.attr for node in nodes if node not in own}

    @cached_property
    def _functions(self) -> dict[tuple[str, int, tuple[str, ...]], Function]:
        functions = (node for each in self.statements for node in ast.walk(each) if isinstance(node, Function))
        return {(defined_name(node), first_line(node), _positional_parameters(node)): node for node in functions}


def _positional_parameters(function: Function) -> tuple[str, ...]:
    return tuple(each.arg for each in (*function.args.posonlyargs, *function.args.args))


def imports_libraries(codes: Sequence[CodeType], own_modules: Sequence[str] = ()) -> bool:
    """Whether some code imports anything but the `PLAIN_PACKAGES` and the student's own modules."""
    packages = {package_of(name) for code in codes for name in names_in(code).imports}
    imports_dynamically = any("__import__" in names_in(code).globals for code in codes)
    return imports_dynamically or not packages <= {*PLAIN_PACKAGES, *own_modules}


class Namespaces:
    """The modules of a program that has been loaded, which have builtins of their own."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._files = files = OwnFiles(program.folder)
        self._builtins = BUILTINS | {"open": files.open, "__import__": self._import, SHIELD: files.shield}
        self.modules: dict[str, ModuleType] = {}
        self._definitions: dict[object, Any] = {}
        self._recursion_limit: int | None = None
        self._is_loaded = False
        if program.uses_libraries:
            watch_libraries()

    def __reduce__(self) -> tuple[Any, ...]:
        return Namespaces, (self._program,)

    def guarded(self, action: Callable[[], object], limits: Limits = LOADING) -> Outcome:
        """Call something that may run the program's code."""
        with prepared(), captured_streams():
            return self._under_a_guard(action, limits)

    def call(self, program: Program, arguments: Sequence[object], limits: Limits, observer: Observer | None) -> Outcome:
        """Load the program if it is not loaded yet, and call its fill."""
        with prepared(), captured_streams():
            if program.is_seeded:
                random.seed(0)
                if program.uses_libraries:
                    np.random.seed(0)
            if self._is_loaded and not program.data:  # Then none of its code runs.
                loading = Outcome("finished", returned=self._load())
            else:
                loading = self._under_a_guard(self._load, LOADING)
            if loading.ending != "finished":
                return loading
            fill = program.entry.fill(loading.returned)
            call = partial(program.adapter, fill, *arguments) if program.adapter else partial(fill, *arguments)
            outcome = self._under_a_guard(call, limits, observer, has_an_adapter=program.adapter is not None)
        outcome.lines_to_load = loading.lines
        return outcome

    def _under_a_guard(
        self,
        action: Callable[[], object],
        limits: Limits,
        observer: Observer | None = None,
        has_an_adapter: bool = False,
    ) -> Outcome:
        guard = Guard(self._program.text, limits, observer, self._builtins if has_an_adapter else None)
        guard.recursion_limit = self._recursion_limit or guard.recursion_limit
        outcome = guard.run(action)
        self._recursion_limit = guard.recursion_limit
        return outcome

    def release(self) -> None:
        """Drop the program's files and large data now. A traceback or a cycle may keep its namespaces for long."""
        self._files.remove()
        for variables in map(vars, self.modules.values()):
            for name, value in list(variables.items()):
                if isinstance(value, list | np.ndarray) or sys.getsizeof(value, 0) > LARGE_VALUE:
                    del variables[name]

    def loaded(self) -> Any:
        """Load the program, and give the value of its entry point's variable. Raises `SubmissionError` if it stops."""
        outcome = self.guarded(self._load)
        if outcome.ending != "finished":
            raise SubmissionError.while_loading(outcome)
        return outcome.returned

    def _load(self) -> Any:
        program = self._program
        variables = vars(self.module(MAIN))
        if program.data:  # A live object is unpickled for each call, and so is each time as it was given.
            variables[SUBMISSION], *_ = _Unpickler(self, program).load()
        if not self._is_loaded:
            self._run_module(MAIN)
            self._is_loaded = True
        return variables.get(program.entry.variable)

    def module(self, name: str) -> ModuleType:
        """The module of this name, which is empty until its statements are run."""
        if name not in self.modules:
            # Every module's `__name__` is the main one's, because `dataclass` looks it up in `sys.modules`.
            module = self.modules[name] = ModuleType(MAIN)
            is_package = any(other.startswith(f"{name}.") for other in self._program.modules)
            package = name if is_package else name.rpartition(".")[0]
            vars(module).update(self._program.given, __builtins__=self._builtins, __package__=package)
        return self.modules[name]

    def execute(self, module: str, statement: ast.stmt) -> None:
        exec(self._program.code_of(statement), vars(self.module(module)))

    # A live program's pickle calls these three.

    def define(self, module: str, index: int, variables: dict[str, object]) -> Any:
        """The function or class that a statement defines. `variables` are those that its defaults or its body need."""
        if index not in self._definitions:
            statement, defined = self._program.statements[index], dict(variables)
            if isinstance(statement, ast.ClassDef):  # Its body does not see the names in `defined`.
                self.assign(module, variables)
            exec(self._program.code_of(statement), vars(self.module(module)), defined)
            self._definitions[index] = defined[defined_name(statement)]
        return self._definitions[index]

    def rebuild(self, key: int, make: Callable[..., object], *parts: object) -> Any:
        """A function or class that has no source, made from its parts."""
        return self._definitions.setdefault(("no source", key), make(*parts))

    def assign(self, owner: object, values: Mapping[str, object]) -> None:
        """Set the variables of a module, or the attributes of a definition, unless an earlier call has used them."""
        if not self._is_loaded:
            for name, value in values.items():
                setattr(self.module(owner) if isinstance(owner, str) else owner, name, value)

    def _run_module(self, name: str) -> None:
        for index in self._program.modules[name]:
            self.execute(name, self._program.statements[index])

    def _import(self, name: str, variables: Any = None, _: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        """The program's `__import__`. The student's own modules come first, then the stand-ins, then the real ones."""
        if level:
            name = resolve_name("." * level + name, variables["__package__"])
        package = package_of(name)
        if package in self._program.modules:
            for each in (name, *(f"{name}.{item}" for item in fromlist or ())):
                self._import_own(each)
            module = self.module(name if fromlist else package)
            for item in fromlist or ():
                if item != "*" and not hasattr(module, item):  # Python's own error would speak of `__main__`.
                    raise ImportError(f"cannot import name {item!r} from {name!r}")
            return module
        if package not in PLAIN_PACKAGES:  # The text does not show an import that `exec` makes.
            watch_libraries()
        if package in INERT_PACKAGES and "*" in (fromlist or ()):
            return all_names_of(name)
        stand_in = module_stand_in(name if fromlist else package)
        return stand_in or import_library(name, fromlist or (), is_from_a_file=bool(self._program.folder))

    def _import_own(self, name: str) -> None:
        package, _, last = name.rpartition(".")
        if package:
            self._import_own(package)
        if name in self._program.modules and name not in self.modules:
            module = self.module(name)
            self._run_module(name)
            if package:
                setattr(self.module(package), last, module)


class _Unpickler(pickle.Unpickler):
    """Reads a live program's data. A persistent id is an index into its `shared` values, or -1 for the namespaces."""

    def __init__(self, namespaces: Namespaces, program: Program) -> None:
        super().__init__(io.BytesIO(program.data))
        self._values = [*program.shared, namespaces]

    def persistent_load(self, index: int) -> object:
        return self._values[index]
