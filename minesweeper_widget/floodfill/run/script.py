"""A student's text or file as a module, of which only the imports, definitions and constants are run."""

import __future__

import ast
import builtins
import inspect
import json
import linecache
import re
import sys
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from ...errors import MinesweeperError
from .guard import Limits, run
from .outcome import Place
from .source import code_of, names_in

MAX_CHARACTERS = 200_000  # Of code. A notebook's outputs do not count.
STATEMENT = Limits(lines=200_000)
# What LeetCode imports for its users: these modules, and all the names in those of the first line.
STARRED = "typing", "operator", "math", "itertools", "functools", "bisect", "heapq", "copy", "collections", "queue"
MODULES = *STARRED[:-1], "random", "re", "statistics", "string", "sys"
RECURSION_LIMIT = "the recursion limit"  # It counts as a variable that every function uses.
MAGIC = re.compile(r"(\s*)((\w+\s*=\s*)?[%!]|\?|[\w.]+\?+\s*$|pip\s)")
DEFINED = re.compile(r"^\s*(?:def|class)\s+(\w+)", re.MULTILINE)
CAUSES = {
    "raises": "stops before its fill is called",
    "syntax-error": "has a syntax error",
    "unreadable": "cannot be read",
    "no-entry": "has no function that fits",
    "several-entries": "has several functions that fit",
}


class SubmissionError(MinesweeperError):
    """A student's code that cannot be run. `kind`, `cause` and `place` are those of its failed report."""

    def __init__(self, message: str, kind: str = "raises", place: Place | None = None) -> None:
        super().__init__(f"{message} The line is: {place.text}" if place and place.text else message)
        self.kind, self.place, self.cause = kind, place, CAUSES[kind]


class UsualImport(NamedTuple):
    """A name's value, and the line that imports it."""

    value: object
    line: str


@cache
def usual_imports() -> dict[str, UsualImport]:
    """The names that source text may use without importing them."""
    found = {}
    for module in map(import_module, STARRED):
        for name in getattr(module, "__all__", dir(module)):
            if not name.startswith("_") and not hasattr(builtins, name):
                found[name] = UsualImport(getattr(module, name), f"from {module.__name__} import {name}")
    return found | {name: UsualImport(import_module(name), f"import {name}") for name in MODULES}


class Script:
    """Source code in cells, run as far as its functions need. A text or a .py file is one cell.

    Attributes:
        functions: Its functions, by name.
        classes: Its classes in order, even those whose name a later one took, as each `class Solution` does.
        failures: For each name that it tried to define and could not, the reason.
        recursion_limit: What it gives to `sys.setrecursionlimit`, if anything.
    """

    def __init__(self, cells: Sequence[str]) -> None:
        if sum(map(len, cells)) > MAX_CHARACTERS:
            raise SubmissionError(f"Your code is too long: it has over {MAX_CHARACTERS:,} characters.", "unreadable")
        cells = list(map(_as_typed, cells))
        self._lines = "\n".join(cells).split("\n")
        self._file = f"<submission {sha256(ascii(cells).encode()).hexdigest()[:12]}>"
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self.failures: dict[str, SubmissionError] = {}
        self.classes: list[type] = []
        self.recursion_limit: int | None = None

        statements = self._parse(cells)
        linecache.cache[self._file] = 0, None, [f"{line}\n" for line in self._lines], self._file
        self._run(statements)
        self.functions = {name: value for name, value in self._namespace.items() if self._is_function(name, value)}

    @classmethod
    def read(cls, path: Path) -> "Script":
        """The script in a .py file, or in a notebook's code cells."""
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data), errors="replace")  # UTF-8, or the UTF-16 of some editors.
        if path.suffix.lower() != ".ipynb":
            return cls([text])
        try:
            cells = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise SubmissionError("The file is no notebook that Jupyter could open.", "unreadable") from None
        return cls(cells)

    def _parse(self, cells: Sequence[str]) -> list["_Statement"]:
        """The statements of all cells. In a notebook, a cell with a syntax error costs only what it would define."""
        statements: list[_Statement] = []
        first = 0
        for cell in cells:
            numbers = range(first, first := first + cell.count("\n") + 1)
            try:
                statements += self._parse_cell(numbers)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                place = self._place(getattr(error, "lineno", None) or numbers[0] + 1)
                message = f"Python cannot read your code: {type(error).__name__}: {getattr(error, 'msg', error)}."
                failure = SubmissionError(message.replace("?.", "?"), "syntax-error", place)
                if len(cells) == 1:
                    raise failure from None
                self._lines[numbers.start : numbers.stop] = [""] * len(numbers)
                statements += [_Statement.failed(name, failure) for name in DEFINED.findall(cell)]
        return statements

    def _parse_cell(self, numbers: range) -> list["_Statement"]:
        """A line that only IPython can read is replaced by `pass`."""
        while True:
            text = "\n" * numbers.start + "\n".join(self._lines[numbers.start : numbers.stop])
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    return [_Statement.of(node, self._file) for node in _top_level(ast.parse(text).body)]
            except SyntaxError as error:
                index = min(error.lineno or 0, numbers.stop) - 1
                if not (magic := MAGIC.match(self._lines[index])):
                    raise
                self._lines[index] = f"{magic[1]}pass"

    def _run(self, statements: Sequence["_Statement"]) -> None:
        """Run the definitions, and the statements that make or fill a variable which those use."""
        needed = {RECURSION_LIMIT, *(name for each in statements if each.defines for name in each.binds)}
        for _ in statements:
            before = len(needed)
            needed.update(*(each.uses for each in statements if needed & (each.binds | each.changes)))
            if len(needed) == before:
                break
        self._namespace |= {name: each.value for name, each in usual_imports().items() if name in needed}
        own = {name for each in statements for name in each.functions}
        imported = {name for each in statements if each.imports for name in each.binds} | set(MODULES)
        bound: set[str] = set()
        for each in statements:
            if each.calls & own and not each.defines:  # A trial call, unless it gives a variable its first value.
                is_needed = bool(needed & each.binds - bound)
            else:
                is_needed = bool(needed & (each.binds | each.changes - imported)) or "*" in each.binds
            if is_needed:
                self._execute(each, bound)

    def _execute(self, statement: "_Statement", bound: set[str]) -> None:
        failure, unbound = statement.failure, statement.binds - bound - usual_imports().keys()
        if statement.code:
            outcome = run(partial(self._exec, statement.code), (), STATEMENT)
            if outcome.ending != "finished":
                message = f"Your code stopped before its fill was called: {outcome.cause}."
                failure = SubmissionError(message, "raises", outcome.place)
        if failure:
            self.failures |= dict.fromkeys(statement.binds if statement.defines else unbound - {"*"}, failure)
        else:
            bound |= statement.binds
            made = map(self._namespace.get, sorted(statement.binds))
            self.classes += [each for each in made if inspect.isclass(each) and each.__module__ == "__main__"]
            for name in statement.binds | statement.functions:
                self.failures.pop(name, None)

    def _exec(self, code: CodeType) -> None:
        before = sys.getrecursionlimit()
        exec(code, self._namespace)
        if sys.getrecursionlimit() != before:
            self.recursion_limit = sys.getrecursionlimit()

    def _is_function(self, name: str, value: Any) -> bool:
        """Whether it is a function of the script's own. Another name for a function is none."""
        code = code_of(value) if callable(value) else None
        return code is not None and code.co_filename == self._file and code.co_name in (name, "<lambda>")

    def _place(self, number: int) -> Place:
        number = min(number, len(self._lines))
        return Place(self._file, number, self._lines[number - 1].strip())


class _Statement(NamedTuple):
    """A statement at the top level, and the names that it has to do with."""

    binds: set[str]
    defines: bool = False  # Whether it makes a function or a class.
    failure: SubmissionError | None = None
    code: CodeType | None = None
    imports: bool = False
    uses: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()  # As `moves.append(step)` and `moves[0] = step` do.
    calls: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()  # Those that it defines, methods included.

    @classmethod
    def failed(cls, name: str, failure: SubmissionError) -> "_Statement":
        return cls({name}, defines=True, failure=failure)

    @classmethod
    def of(cls, node: ast.stmt, file: str) -> "_Statement":
        # Hints are never evaluated, so one that was not imported is no error.
        flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
        parts = list(ast.walk(node))
        is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        is_starred = any(isinstance(part, ast.alias) and part.name == "*" for part in parts)
        run_now = [] if is_definition or is_lambda else parts
        callees = [part.func for part in run_now if isinstance(part, ast.Call)]
        calls = frozenset(getattr(callee, "id", None) or getattr(callee, "attr", "") for callee in callees)
        sets_limit = RECURSION_LIMIT if "setrecursionlimit" in calls else None
        return cls(
            set(names_in(code).stored) | ({"*"} if is_starred else set()),
            is_definition or is_lambda,
            code=code,
            imports=any(isinstance(part, ast.alias) for part in run_now),
            uses=frozenset(names_in(code).globals),
            changes=frozenset(filter(None, [sets_limit, *map(_changed_by, run_now)])),
            calls=calls,
            functions=frozenset(part.name for part in parts if isinstance(part, ast.FunctionDef | ast.ClassDef)),
        )


def _as_typed(cell: str) -> str:
    """The text without what editors and web pages add: other line ends, no-break spaces, an indent on every line."""
    return textwrap.dedent(re.sub(r"\r\n?", "\n", cell.removeprefix("\ufeff").replace("\xa0", " ")))


def _top_level(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """A module's statements. Those under `if __name__ == "__main__"` may define a constant too."""
    for node in block:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from node.body
        else:
            yield node


def _changed_by(node: Any) -> str | None:
    """The variable whose method a statement calls, or whose item or attribute it sets."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
        node = node.value.func
    elif not (isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store)):
        return None
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return getattr(node, "id", None)
