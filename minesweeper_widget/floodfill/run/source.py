"""The student's code: which code is theirs, and the way from a code object to its source and back."""

import __future__

import ast
import dis
import inspect
import linecache
import os
import re
import site
import sys
import sysconfig
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from importlib import import_module
from itertools import chain, pairwise
from pathlib import Path
from types import CodeType, MethodType
from typing import Any, NamedTuple
from weakref import finalize

Fill = Callable[..., object]
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda

# Trees that differ from their file, by the id of their code. Equal code may come from two checks, and die at two times.
_rewritten: dict[int, Definition] = {}
MANGLED = re.compile(r"^_cell_[^_]+(?=_)")  # marimo puts this before a name that starts with an underscore.
LIBRARIES = (
    "<frozen",
    f"{Path(__file__).parents[2]}{os.sep}",
    sysconfig.get_path("stdlib"),
    *(entry for entry in sys.path if Path(entry).match("python3*.zip")),  # Pyodide's standard library.
    *filter(None, [site.getusersitepackages()]),  # Pyodide has none.
    *site.getsitepackages(),
)


def unwrapped(fill: Any) -> Any:
    """The function inside a fill's decorators, whether or not they use `functools.wraps`."""
    if inspect.ismethod(fill):
        return MethodType(unwrapped(fill.__func__), fill.__self__)
    function = inspect.unwrap(fill, stop=inspect.ismethod)
    if function is not fill:
        return unwrapped(function)
    code = _own_code(function)
    if code and code.co_flags & inspect.CO_VARARGS and code.co_argcount <= 1:  # The one may be `self`.
        with suppress(ValueError):  # A cell of the closure is empty.
            enclosed = (cell.cell_contents for cell in getattr(function, "__closure__", None) or ())
            for inner in chain(enclosed, getattr(function, "__dict__", {}).values()):
                if callable(inner) and inspect.isfunction(inspect.unwrap(inner)) and _own_code(inner) is not code:
                    return unwrapped(inner)
    return function


def _own_code(function: Any) -> Any:
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)


def name_of(fill: Fill) -> str:
    function = unwrapped(getattr(fill, "func", fill))
    name = str(getattr(function, "__name__", type(function).__name__))
    return type(function.__self__).__name__ if name == "__call__" else MANGLED.sub("", name)


def code_of(fill: Any) -> Any:
    """The code that a call of it runs, or None if that is no Python."""
    return _own_code(unwrapped(getattr(fill, "func", fill)))


def file_of(fill: Fill) -> str | None:
    return getattr(code_of(fill), "co_filename", None)


def signature_of(fill: Any) -> inspect.Signature | None:
    """Its parameters, if it tells them. Hints are left as text, since they may use a name that was never imported."""
    options = {"annotation_format": import_module("annotationlib").Format.STRING} if sys.version_info >= (3, 14) else {}
    try:
        return inspect.signature(fill if hasattr(fill, "__signature__") else unwrapped(fill), **options)
    except (TypeError, ValueError):
        return None


def parameters_of(fill: Fill) -> list[str]:
    signature = signature_of(fill)
    return list(signature.parameters) if signature else []


def described(fill: Fill) -> str:
    """Its name and parameters, as in `fill(board, start)`."""
    return f"{name_of(fill)}({', '.join(parameters_of(fill))})"


def is_students(file: str, home: str | None) -> bool:
    """Whether a file is the student's and no library's. `home`, the fill's own file, counts wherever it is."""
    return file == home or not file.startswith(LIBRARIES)


def is_students_class(kind: type, home: str | None) -> bool:
    module_file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    files = [member.__code__.co_filename for member in vars(kind).values() if inspect.isfunction(member)]
    written = (file for file in (module_file, *files) if file and file != "<string>")  # Dataclasses generate methods.
    return kind.__module__ == "__main__" or any(is_students(file, home) for file in written)


def lines_of(code: CodeType, namespace: dict[str, Any] | None = None) -> list[str]:
    """The lines of the file or the cell that some code came from, if they can be found."""
    return _timed_cell(code) if code.co_filename == "<timed exec>" else linecache.getlines(code.co_filename, namespace)


@lru_cache(maxsize=64)
def _timed_cell(code: CodeType) -> list[str]:
    """The %%time cell that defined some code. IPython keeps it only in its history."""
    shell = sys.modules["IPython"].get_ipython()
    for cell in reversed(shell.history_manager.input_hist_raw):
        magic, _, body = cell.lstrip().partition("\n")
        text: str = shell.transform_cell(body) if magic.startswith("%%time") else ""
        if any(source.is_current for source in Source.among(code, text)):
            return [f"{line}\n" for line in text.split("\n")]
    return []


class Source:
    """The definition that a code object was compiled from: its syntax `tree`, and the `lines` of its whole file."""

    def __init__(self, code: CodeType, tree: Definition, lines: list[str], owner: str) -> None:
        self.code, self.tree, self.lines = code, tree, lines
        self._owner = owner  # The class around it, which is part of the meaning of `self.__name`.

    @classmethod
    def of(cls, code: CodeType, namespace: dict[str, Any] | None = None) -> "Source | None":
        """Find the source of some code, whose globals are `namespace`. Code made by `exec` has none."""
        sources = cls.among(code, "".join(lines_of(code, namespace)))
        if len(sources) > 1:  # Lambdas can share a line.
            sources.sort(key=lambda source: not source.is_current)
        if sources and id(code) in _rewritten:
            sources[0].tree = _rewritten[id(code)]
        return sources[0] if sources else None

    @classmethod
    def among(cls, code: CodeType, text: str) -> "list[Source]":
        """The definitions in a text that have this code's name and first line."""
        found = _definitions(text).get((MANGLED.sub("", code.co_name), code.co_firstlineno), [])
        return [cls(code, tree, text.split("\n"), owner) for tree, owner in found]

    @cached_property
    def is_current(self) -> bool:
        """Whether the tree still compiles to this code. The file may have been edited since it was run."""
        code = self.compiled(self.tree)
        return code is not None and _outline(code) == _outline(self.code)

    def compiled(self, tree: Any) -> CodeType | None:
        """An edited tree as code that can take the function's place, or None if it is no valid Python."""
        statement = ast.copy_location(ast.Expr(tree), tree) if isinstance(tree, ast.Lambda) else copy(tree)
        statement.decorator_list = []  # type: ignore[union-attr]
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        self._surroundings.body[0].body[1].body = [statement]
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                module = compile(self._surroundings, self.code.co_filename, "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError):
            return None
        code = _last_inside(_last_inside(_last_inside(module)))
        return _renamed(code, self._mangled) if self._mangled else code

    def rewritten(self, tree: Definition) -> CodeType | None:
        """The `compiled` tree. For as long as that code lives, this tree counts as its source."""
        if code := self.compiled(tree):
            _rewritten[id(code)] = tree
            finalize(code, _rewritten.pop, id(code))
        return code

    @cached_property
    def _mangled(self) -> dict[str, str]:
        """What marimo made of the names that start with an underscore."""
        names = (name for code in nested(self.code) for name in (code.co_name, *code.co_names))
        return {MANGLED.sub("", name): name for name in names if MANGLED.match(name)}

    @cached_property
    def _surroundings(self) -> Any:
        """A module in which the function has the same closure and the same class as in its own."""
        shared = ", ".join(name for name in self.code.co_freevars if name != "__class__")
        not_local = "pass" if self._owner in self.code.co_freevars else f"global {self._owner}"
        return ast.parse(f"def outer({shared}):\n {not_local}\n class {self._owner}: pass")


@lru_cache(maxsize=16)
def syntax_tree(text: str) -> ast.Module:
    """A file's syntax tree, which is empty if the text is no Python."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


@lru_cache(maxsize=16)
def _definitions(text: str) -> dict[tuple[str, int], list[tuple[Definition, str]]]:
    """A file's definitions, each with the class around it, by name and first line as a code object gives them."""
    found: dict[tuple[str, int], list[tuple[Definition, str]]] = {}
    for node, owner in _with_owners(syntax_tree(text), "_"):
        # Code starts at its first decorator, but for marimo's `@app.function`, which is not compiled with it.
        for first in {each.lineno for each in (node, *getattr(node, "decorator_list", ()))}:
            found.setdefault((getattr(node, "name", "<lambda>"), first), []).append((node, owner))
    return found


def _with_owners(node: ast.AST, owner: str) -> Iterator[tuple[Definition, str]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield child, owner
        yield from _with_owners(child, child.name if isinstance(child, ast.ClassDef) else owner)


def nested(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of all the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


class Names(NamedTuple):
    """The names that some code uses, with the functions inside it, and what it does."""

    globals: tuple[str, ...]
    attributes: frozenset[str]
    imports: frozenset[str]
    stored: frozenset[str]  # By a module's code, at its top level.
    loops: bool
    returns: bool  # Something other than None.


@lru_cache(maxsize=256)
def names_in(code: CodeType) -> Names:
    own = [(each.opname, each.argval) for each in dis.get_instructions(code)]
    used = own + [
        (each.opname, each.argval) for inner in list(nested(code))[1:] for each in dis.get_instructions(inner)
    ]
    returned = [step if step[0] == "RETURN_CONST" else before for before, step in pairwise(own) if "RETURN_" in step[0]]
    return Names(
        tuple(dict.fromkeys(name for verb, name in used if verb.endswith(("_GLOBAL", "LOAD_NAME")))),
        frozenset(name for verb, name in used if verb.endswith(("_ATTR", "_METHOD", "IMPORT_FROM")) and name),
        frozenset(name for verb, name in used if verb == "IMPORT_NAME"),
        frozenset(name for verb, name in own if verb in ("STORE_NAME", "STORE_GLOBAL")),
        any(verb in ("FOR_ITER", "JUMP_BACKWARD") for verb, _ in used),
        any(not verb.endswith("_CONST") or value is not None for verb, value in returned),
    )


def _renamed(code: CodeType, names: dict[str, str]) -> CodeType:
    return code.replace(
        co_name=names.get(code.co_name, code.co_name),
        co_names=tuple(names.get(name, name) for name in code.co_names),
        co_consts=tuple(_renamed(each, names) if isinstance(each, CodeType) else each for each in code.co_consts),
    )


def _last_inside(code: CodeType) -> CodeType:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)][-1]


def _outline(code: CodeType) -> object:
    numbers = {constant for constant in code.co_consts if isinstance(constant, int)}
    return code.co_name, code.co_names, code.co_varnames, numbers
