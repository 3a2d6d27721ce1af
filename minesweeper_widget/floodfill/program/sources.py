"""Finding the text from which a live function or variable came, in a file or in the cells of a notebook."""

import ast
import dis
import inspect
import linecache
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from types import CodeType
from typing import Any, NamedTuple

from .cells import parse_cell
from .entry import MANGLED
from .interpreter import is_library
from .syntax import FLAGS, Definition, Function, changed_in, compiled, defined_name, first_line, names_in, nested

TIMED = "<timed exec>"  # IPython's file name for the body of a %%time cell.
SKIPPED_LINES = re.compile(r"(\s*\n|\s*%%time\b.*\n)*")  # IPython drops these from the top before it compiles a cell.
# The instructions that differ between two compilations of one function, or that carry no meaning.
INCIDENTAL = "PUSH_NULL", "EXTENDED_ARG", "NOP", "COPY_FREE_VARS", "RESUME"
# How a variable starts before a search fills it: `0`, `set()`, `[[False] * n for _ in range(n)]` and the like.
EMPTY = re.compile(
    r"0|False|\[\]|\{\}|[\w.]*(set|list|dict|deque|Queue)\(\w*\)|\[+(0|False)\b.*( \* | for ).*|.*zeros\(.*"
)


class Source(NamedTuple):
    """A cell or a file as Python compiled it. The student sees its first line as `first_number`."""

    text: str
    first_number: int = 1
    is_a_cell: bool = False

    @property
    def statements(self) -> list[ast.stmt]:
        return _statements(self.text)


def find_function(code: CodeType, variables: dict[str, Any]) -> tuple[Source, Function] | None:
    """The definition of a function, given its code and its globals.

    There is none if the code was made by `exec`, or if its file has been edited since it was run.
    """
    for source in _timed_cells() if code.co_filename == TIMED else [_source_in(code.co_filename, variables)]:
        if node := _definition_in(source.text, code):
            return source, node
    return None


class NotebookVariables:
    """What the statements in some sources, and in the notebook's other cells, say of its global variables."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = [*sources, *_recent_cells()] if any(each.is_a_cell for each in sources) else sources

    def table(self, name: str, value: object) -> tuple[ast.stmt, Source] | None:
        """The assignment that writes this value out, such as `MOVES = [(0, 1), (1, 0)]`."""
        for statement, source in self._mentioning(name):
            if (written := _value_assigned(statement, name)) and _is_literal_of(written, value):
                return statement, source
        return None

    def empty_start(self, name: str, definitions: Sequence[ast.stmt]) -> ast.expr | None:
        """The `set()` of `seen = set()`, if nothing but a call of a program's `definitions` can have filled it."""
        starts, others = [], []
        for statement, _ in self._mentioning(name):
            written = _value_assigned(statement, name)
            if written and EMPTY.fullmatch(ast.unparse(written)):
                starts.append(written)
            else:
                others.append(statement)
        return starts[0] if starts and not _is_set_elsewhere(name, others, definitions) else None

    def _mentioning(self, name: str) -> Iterator[tuple[ast.stmt, Source]]:
        """The statements of each source that has the name in it, last first."""
        return ((node, each) for each in self._sources if name in each.text for node in reversed(each.statements))


def attributes_from_text(kind: type, statement: ast.ClassDef) -> Iterator[str]:
    """The class attributes for which the text will do: tables, and empty starts that its own methods fill."""
    for (name, value), node in product(vars(kind).items(), statement.body):
        if written := _value_assigned(node, name):
            is_filled = re.search(rf"\.{name}(\[.*\])*( [-+|]?= |\.(add|append|put|update)\()", ast.unparse(statement))
            if _is_literal_of(written, value) or (is_filled and EMPTY.fullmatch(ast.unparse(written))):
                yield name


def _value_assigned(node: ast.stmt, name: str) -> ast.expr | None:
    match node:
        case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, value) if target == name:
            return value
    return None


def _is_literal_of(written: ast.expr, value: object) -> bool:
    with suppress(ValueError, TypeError):
        literal = ast.literal_eval(written)
        return type(literal) is type(value) and literal == value and repr(literal) == repr(value)
    return False


def _is_set_elsewhere(name: str, statements: Sequence[ast.stmt], definitions: Sequence[ast.stmt]) -> bool:
    """Whether any of the notebook's other statements may have given a variable its value."""
    top_level = (node for each in statements if not isinstance(each, Definition) for node in ast.walk(each))
    uses = {type(node.ctx) for node in top_level if isinstance(node, ast.Name) and node.id == name}
    changers = [each for each in statements if _changes_global(each, name)]
    if ast.Store in uses or not all(isinstance(each, Definition) for each in changers):
        return True
    # If the program never changes it by name, any other use of it may be what filled it.
    return not any(_changes_global(each, name) for each in definitions) and bool(uses or changers)


def _changes_global(statement: ast.stmt, name: str) -> bool:
    return name in changed_in(statement) and any(name in names_in(code).globals for code in _compilations(statement))


def _recent_cells() -> Iterator[Source]:
    """The cells that a notebook has run, newest first, and then those that it has timed."""
    for file in reversed(list(linecache.cache)):
        if _is_a_cell(file) and not is_library(file):
            yield _source_in(file, None)
    yield from _timed_cells()


def _timed_cells() -> Iterator[Source]:
    return (_as_compiled(cell) for cell, _ in _history() if cell.lstrip().startswith("%%time"))


def _is_a_cell(file: str) -> bool:
    """Unlike a file's, a cell's entry in `linecache` has no date. Colab's IPython 7 dates it, but lists its cells."""
    return linecache.cache.get(file, ())[1:2] == (None,) or file in getattr(linecache, "_ipython_cache", ())


def _source_in(file: str, variables: dict[str, Any] | None) -> Source:
    """A file, or a cell with its lines counted from its very top, where there may be blank ones."""
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file, variables))
    typed = (cell for cell, python in _history() if cell[:1].isspace() and python.strip() == text.strip())
    return Source(text, _as_compiled(next(typed, "")).first_number, _is_a_cell(file))


def _history() -> list[tuple[str, str]]:
    """The cells that IPython has run, newest first, each as it was typed and as Python."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    history = shell and shell.history_manager
    return list(zip(history.input_hist_raw, history.input_hist_parsed, strict=False))[::-1] if history else []


def _as_compiled(cell: str) -> Source:
    skipped = SKIPPED_LINES.match(cell)
    assert skipped
    return Source(cell[skipped.end() :], 1 + skipped[0].count("\n"), is_a_cell=True)


@lru_cache(maxsize=1024)
def _statements(text: str) -> list[ast.stmt]:
    with suppress(SyntaxError, ValueError):
        return parse_cell(text, lines_before=0)
    return []


@lru_cache(maxsize=256)
def _definition_in(text: str, code: CodeType) -> Function | None:
    """Of the functions with the code's name and line, the one that still compiles to that code."""
    name, line, instructions = MANGLED.sub("", code.co_name), code.co_firstlineno, _instructions(code)
    for statement in (each for each in _statements(text) if first_line(each) <= line <= (each.end_lineno or 0)):
        functions = (node for node in ast.walk(statement) if isinstance(node, Function))
        # Code starts at its first decorator, but for marimo's `@app.function`, which is not compiled with it.
        found = [n for n in functions if defined_name(n) == name and line in (n.lineno, first_line(n))]
        for node in found:
            alone = ast.copy_location(ast.Expr(node), node) if isinstance(node, ast.Lambda) else node
            codes = [list(filter(inspect.iscode, module.co_consts))[-1] for module in _compilations(alone)]
            if len(found) == 1:  # Try it in its class or function too, unless several lambdas share the line.
                codes += (each for module in _compilations(statement) for each in nested(module))
            if any(MANGLED.sub("", each.co_name) == name and _instructions(each) == instructions for each in codes):
                return node
    return None


def _compilations(statement: ast.stmt) -> Iterator[CodeType]:
    """The code that a statement becomes with its type hints as text, and with them as expressions."""
    for flags in FLAGS, 0:
        with suppress(SyntaxError):
            yield compiled(statement, flags)


def _instructions(code: CodeType) -> list[object]:
    """What some code does, apart from where it finds each name, which depends on the code round it."""
    found: list[object] = []
    for each in (instruction for part in nested(code) for instruction in dis.get_instructions(part)):
        if each.opname in INCIDENTAL or isinstance(each.argval, CodeType):
            continue
        if each.arg is None or each.opcode in dis.hasjrel or each.opcode in dis.hasjabs:
            found.append(each.opname)
        else:
            found.append(MANGLED.sub("", repr(each.argval)))
    return found
