"""A program from source text, a file or a notebook. Of its top level, only imports, definitions and constants run."""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from importlib import import_module
from importlib.util import resolve_name
from inspect import isclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from .call_graph import CallGraph, forgotten_helpers
from .cells import CodeCell, parse_cell, read_file
from .entry import EntryPoint
from .guard import Limits
from .outcome import SubmissionError
from .program import MAIN, Namespaces, Program, imports_libraries
from .stand_ins import BUILTINS, INERT, stand_in_for
from .syntax import Definition, called_name, changed_in, compiled, names_in, package_of
from .text import ProgramText

MAX_CHARACTERS = 200_000  # Of code. A notebook's outputs do not count.
ONE_STATEMENT = Limits(lines=200_000)
# LeetCode runs `from m import *` for each of `STARRED`, and `import m` for each of `MODULES`.
STARRED = "typing", "operator", "math", "itertools", "functools", "bisect", "heapq", "copy", "collections", "queue"
MODULES = *STARRED[:-1], "random", "re", "statistics", "string", "sys"  # A bare `queue` is more likely a variable.
ALWAYS = "<always>"  # Every program needs this name. A statement such as `from x import *` counts as changing it.
DEFINED = re.compile(r"^\s*(?:def|class)\s+(\w+)", re.MULTILINE)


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
                value = stand_in_for(getattr(module, name))
                found[name] = UsualImport(value, f"from {module.__name__} import {name}")
    return found | {name: UsualImport(stand_in_for(import_module(name)), f"import {name}") for name in MODULES}


@dataclass(frozen=True, eq=False)
class TopStatement:
    """A statement at the top level of a module, and the names that it has to do with."""

    node: ast.stmt
    binds: frozenset[str]
    uses: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()  # As `moves.append(step)` and `moves[0] = step` do.
    failure: SubmissionError | None = None

    @classmethod
    def of(cls, node: ast.stmt) -> "TopStatement":
        names = names_in(compiled(node))
        if _is_definition(node):
            return cls(node, names.stored, names.globals)
        changes = changed_in(node)
        if re.search(r"import \*|setrecursionlimit\(", ast.unparse(node)):
            changes.add(ALWAYS)
        return cls(node, names.stored, names.globals, frozenset(changes))


class Defined(NamedTuple):
    """A function or a class, with its variable and the statement that made it."""

    variable: str
    value: Any
    statement: TopStatement


class Script:
    """Source code that has been read and tried once, from which a program is made for the chosen entry point.

    Attributes:
        whole: A program with all that could be defined, and no entry point yet.
        defined: Its functions and classes in order, with any class that a later one shadows, as `class Solution` may.
        failures: For each name that the code tried to define and could not, the reason.
    """

    def __init__(self, cells: Sequence[CodeCell], path: Path | None = None, keeps_unused: bool = False) -> None:
        """With `keeps_unused`, `whole` also has the imports and the constants that no definition needs."""
        self._keeps_unused = keeps_unused
        self._text, self._file = ProgramText(), path.absolute() if path else None
        self._modules: dict[str, list[TopStatement]] = {}
        self._written_modules = {cell.module: cell for cell in cells if cell.module}
        self._examples = {cell.origin for cell in cells if cell.is_an_example}
        self._read(MAIN, [cell for cell in cells if not cell.module])
        self._modules[MAIN] = [*_class_of_pasted_methods(self._modules[MAIN]), *self._modules[MAIN]]
        used = {name for module in self._modules.values() for each in module for name in each.uses}
        self._given = {name: usual.value for name, usual in usual_imports().items() if name in used}
        self._given |= {"__file__": str(self._file)} if path else {}
        self.defined: list[Defined] = []
        self.failures: dict[str, SubmissionError] = {}
        self._try_statements()
        self.whole = self._program(self._modules[MAIN])

    def program(self, entry: EntryPoint, definition: TopStatement, stands_alone: bool = False) -> Program:
        """The program of just those statements that an entry point needs, given the one that defines it.

        Unless it `stands_alone`, the program also has the functions that it may have forgotten to call.

        Raises:
            SubmissionError: If its search needs something that could not be defined.
        """
        statements = _without_drafts(self._modules[MAIN], definition)
        search = _needed_for({entry.variable}, _without_output(statements))
        if lacking := self.failures.keys() & {entry.variable, *_free_names(search), *self._undefined_for(search)}:
            raise self.failures[min(lacking)]
        reached = _needed_for({entry.variable}, statements)
        others = [] if stands_alone else [each.node for each in statements if each not in reached]
        kept = _needed_for({entry.variable, *forgotten_helpers(others)}, statements)
        return replace(
            self._program(kept),
            entry=entry,
            unreached=frozenset(index for index, each in enumerate(kept) if each not in reached),
            given=dict.fromkeys(self.failures.keys() & _free_names(reached), INERT) | self._given,
        )

    def is_an_example(self, statement: TopStatement) -> bool:
        """Whether it is in a notebook's cell that has the tag "example"."""
        return self._text.place(statement.node.lineno).origin in self._examples

    def _undefined_for(self, search: Sequence[TopStatement]) -> set[str]:
        """The names that the student's other modules lack, in the functions that a search uses.

        Their classes are left out, since a class often has methods that the search never calls.
        """
        others = [each for name, module in self._modules.items() if name != MAIN for each in module]
        functions = [each for each in _without_output(others) if isinstance(each.node, ast.FunctionDef)]
        used = [names_in(compiled(each.node)) for each in search]
        mentioned = {name for names in used for name in names.globals | names.attributes}
        return _free_names(_needed_for(mentioned, functions)).difference(*(each.binds for each in others))

    def _program(self, main: Sequence[TopStatement]) -> Program:
        nodes: list[ast.stmt] = []
        indexes = {}
        for name, statements in (self._modules | {MAIN: main}).items():
            indexes[name] = range(len(nodes), len(nodes) + len(statements))
            nodes += [each.node for each in statements]
        return Program(
            self._text,
            tuple(nodes),
            indexes,
            EntryPoint("", None, ""),
            given=self._given,
            folder=self._file.parent if self._file else None,
            uses_libraries=imports_libraries(list(map(compiled, nodes)), list(indexes)),
        )

    def _read(self, module: str, cells: Sequence[CodeCell]) -> None:
        """Parse a module, and then those of the student's own that it imports."""
        if sum(map(len, [*self._text.lines, *(cell.text for cell in cells)])) > MAX_CHARACTERS:
            raise SubmissionError(f"Your code is too long: it has over {MAX_CHARACTERS:,} characters.", "unreadable")
        statements = self._modules[module] = []
        for cell in cells:
            before = self._text.add(cell.text, cell.origin)
            try:
                block = parse_cell(cell.text, before)
                if self._file and "/" not in cell.origin:  # It is the main file, or lies beside that.
                    block = [_from_the_folder(node, self._file.parent) for node in block]
                statements += [TopStatement.of(node) for node in _top_level(block, module)]
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                place = self._text.place(getattr(error, "lineno", None) or before + 1)
                message = f"Python cannot read your code: {type(error).__name__}: {getattr(error, 'msg', error)}."
                failure = SubmissionError(message.replace("?.", "?"), "syntax-error", place)
                if module == MAIN and len(cells) == 1:
                    raise failure from None
                # A notebook's cell or a module costs only what it would have defined.
                statements.append(TopStatement(ast.Pass(), frozenset(DEFINED.findall(cell.text)), failure=failure))
        for name in _imported_by(statements, module):
            self._read_own_module(name)

    def _read_own_module(self, name: str) -> None:
        """Read this module if it lies beside the student's file. A plain folder hides no standard module."""
        package = name.rpartition(".")[0]
        if name in self._modules or not self._file or (package and package not in self._modules):
            return
        path = self._file.parent.joinpath(*name.split("."))
        for file in path / "__init__.py", path.with_name(f"{path.name}.py"):
            if file.is_file() and file != self._file:
                self._read(name, read_file(file, file.relative_to(self._file.parent).as_posix()))
                return
        if name in self._written_modules:
            self._read(name, [self._written_modules[name]])
        elif name not in sys.stdlib_module_names and any(path.glob("*.py")):
            self._read(name, [])

    def _try_statements(self) -> None:
        """Run each definition and what it needs once, and keep those that finish. Imported modules go first."""
        codes = [compiled(each.node) for module in self._modules.values() for each in module if not each.failure]
        used, uses_libraries = map(names_in, codes), imports_libraries(codes, list(self._modules))
        mentioned = {name for names in used for name in names.globals | names.attributes}
        todo = {name: self._modules[name] for name in reversed(self._modules)}
        self._modules = {name: [] for name in self._modules}
        for module, statements in todo.items():
            defined = {name for each in statements if each.failure or _defines(each.node) for name in each.binds}
            if self._keeps_unused:
                defined |= {name for each in statements if _is_a_constant(each, defined) for name in each.binds}
            wanted = _needed_for(defined if module == MAIN else mentioned, _without_demo_calls(statements, todo))
            program = replace(self._program([]), uses_libraries=uses_libraries)
            self._modules[module] = self._run_each(module, wanted, Namespaces(program))

    def _run_each(self, module: str, statements: Sequence[TopStatement], namespaces: Namespaces) -> list[TopStatement]:
        """Run the statements one by one, note the failures, and return those that finished."""
        namespaces.loaded()
        variables, failed_star_import = vars(namespaces.module(module)), None
        finished: list[TopStatement] = []
        for statement in statements:
            if not (failure := statement.failure):
                outcome = namespaces.guarded(partial(namespaces.execute, module, statement.node), ONE_STATEMENT)
                failure = None if outcome.ending == "finished" else SubmissionError.while_loading(outcome)
                if isinstance(outcome.error, NameError):  # An earlier failure may be why the name is undefined.
                    failure = self.failures.get(outcome.error.name or "") or failed_star_import or failure
            if failure:
                self._note_failure(_names_lost_with(statement, variables, finished), failure)
                if isinstance(statement.node, ast.ImportFrom) and ALWAYS in statement.changes:
                    failed_star_import = failed_star_import or failure
                continue
            wrapped = statement.binds & statement.uses & {each.variable for each in self.defined}
            if not all(callable(variables.get(name)) for name in wrapped):
                continue  # A demo has taken a function's name, as with `fill = FloodFill(algorithm=fill)`.
            finished.append(statement)
            for name in statement.binds | _defines(statement.node):
                self.failures.pop(name, None)
            if module == MAIN:
                self._note_definitions(statement, variables)
        if failed_star_import:  # It may have been the source of any name that is still undefined.
            self._note_failure(_free_names(finished) - variables.keys() - BUILTINS.keys(), failed_star_import)
        return finished

    def _note_failure(self, lost: Iterable[str], failure: SubmissionError) -> None:
        self.failures = dict.fromkeys(lost, failure) | self.failures  # The first is the cause of any others.

    def _note_definitions(self, statement: TopStatement, variables: dict[str, Any]) -> None:
        for name in sorted(statement.binds & _defines(statement.node) & variables.keys()):
            self.defined = [each for each in self.defined if each.variable != name or isclass(each.value)]
            self.defined.append(Defined(name, variables[name], statement))


def _is_definition(node: ast.stmt) -> bool:
    return isinstance(node, Definition) or (isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda))


def _names_lost_with(failed: TopStatement, variables: Collection[str], finished: Iterable[TopStatement]) -> set[str]:
    """The names that lack their value because a statement has failed."""
    if failed.failure or _is_definition(failed.node):
        return set(failed.binds)
    if isinstance(failed.node, ast.ImportFrom) and package_of(failed.node.module or "") not in sys.stdlib_module_names:
        # After `from util import Queue`, the `Queue` that needs no import is not the one that was meant.
        return set(failed.binds).difference(*(each.binds for each in finished))
    return set(failed.binds).difference(variables)


def _is_a_constant(statement: TopStatement, defined: set[str]) -> bool:
    """Whether it is an import, or an assignment that uses none of the `defined` functions and classes."""
    kinds = ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign
    return isinstance(statement.node, kinds) and not statement.uses & defined


@lru_cache(maxsize=256)
def _defines(node: ast.stmt) -> frozenset[str]:
    """The functions, classes and methods that a statement defines."""
    if isinstance(node, ast.Assign) and _is_definition(node):
        return frozenset(map(ast.unparse, node.targets))
    return frozenset(each.name for each in ast.walk(node) if isinstance(each, Definition))


def _top_level(block: list[ast.stmt], module: str) -> Iterator[ast.stmt]:
    """A module's statements. In the main one, those under `if __name__ == "__main__"` may define a constant too."""
    for node in block:
        if not (isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)):
            yield node
        elif module == MAIN:
            yield from node.body


def _from_the_folder(node: ast.stmt, folder: Path) -> ast.stmt:
    """The statement for a file that is run in its own folder, though it was written as a part of a package.

    In lab/search.py, `from .moves import MOVES` and `from lab.moves import MOVES` become `from moves import MOVES`.
    """
    if not isinstance(node, ast.ImportFrom):
        return node
    parts = node.module.split(".") if node.module else []
    if not node.level:
        # The package is the first few parts, if those are the last parts of the folder's path.
        length = next((count for count in range(len(parts), 0, -1) if folder.parts[-count:] == tuple(parts[:count])), 0)
        module = (*parts, node.names[0].name)[length]
        if not length or (folder / f"{parts[0]}.py").exists() or not (folder / f"{module}.py").exists():
            return node
        parts = parts[length:]
    return ast.copy_location(ast.ImportFrom(".".join(parts), node.names, 0) if parts else ast.Import(node.names), node)


def _class_of_pasted_methods(statements: Sequence[TopStatement]) -> list[TopStatement]:
    """A `class Solution` for the functions that take `self`, if any were pasted without their class."""
    functions = (each.node for each in statements if isinstance(each.node, ast.FunctionDef))
    methods: list[ast.stmt] = [node for node in functions if [each.arg for each in node.args.args[:1]] == ["self"]]
    if not methods:
        return []
    node: Any = ast.parse("class Solution: pass").body[0]
    node.body = methods
    return [TopStatement.of(ast.copy_location(node, methods[0]))]


def _imported_by(statements: Iterable[TopStatement], module: str) -> Iterator[str]:
    """Each name that may be a module in these statements' imports: `from a.b import c` gives a, a.b and a.b.c."""
    for node in (node for each in statements for node in ast.walk(each.node)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for base, alias in product(_bases_of(node, module), node.names):
                parts = f"{base}.{alias.name}".strip(".*").split(".")
                yield from (".".join(parts[:count]) for count in range(1, len(parts) + 1))


def _bases_of(node: ast.Import | ast.ImportFrom, module: str) -> list[str]:
    """What an import starts from. A relative one starts from the module if that is a package, or else its parent."""
    name, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
    if not level:
        return [name]
    packages = (each for each in (module, module.rpartition(".")[0]) if each and each.count(".") >= level - 1)
    return [resolve_name("." * level + name, package) for package in packages]


def _without_demo_calls(statements: Sequence[TopStatement], own_modules: Collection[str]) -> list[TopStatement]:
    """The statements less those that try the student's functions out, or change a library as `plt.ion()` does.

    A call such as `MOVES = make_moves()` stays, since it gives a variable its first value.
    """
    own = {name for each in statements for name in _defines(each.node)}
    imports = (each for each in statements if isinstance(each.node, ast.Import | ast.ImportFrom | ast.Try))
    libraries = {*MODULES, *(name for each in imports if not each.failure for name in each.binds)}
    changed_by = {
        name: changed_in(each.node) for each in statements if _is_definition(each.node) for name in each.binds
    }
    kept: list[TopStatement] = []
    for statement in statements:
        calls_own_function = not _is_definition(statement.node) and own & set(
            map(called_name, ast.walk(statement.node))
        )
        if calls_own_function:
            bound = {name for each in kept for name in each.binds}
            kept.append(replace(statement, binds=statement.binds - bound, changes=frozenset()))
        else:  # A decorator such as `@register` may put its function into a table.
            decorators = (
                called_name(each) or ast.unparse(each) for each in getattr(statement.node, "decorator_list", ())
            )
            changes = statement.changes.union(*(changed_by.get(name, ()) for name in decorators))
            if isinstance(statement.node, ast.Assign) and changes.intersection(own_modules):
                changes |= {ALWAYS}  # After `config.MOVES = [...]`, any module may read it.
            kept.append(replace(statement, changes=changes - libraries))
    return kept


def _without_output(statements: Sequence[TopStatement]) -> list[TopStatement]:
    return list(map(TopStatement.of, CallGraph([each.node for each in statements]).without_output))


def _without_drafts(statements: Sequence[TopStatement], definition: TopStatement) -> list[TopStatement]:
    """The statements less the definitions that another of the same name replaces, unless a constant uses them."""
    last = {name: each for each in (*statements, definition) if _is_definition(each.node) for name in each.binds}
    used = {name for each in statements if not _is_definition(each.node) for name in each.uses} - definition.binds
    used |= {name for each in statements if isinstance(each.node, ast.ClassDef) for name in _own_bases(each.node)}
    return [each for each in statements if not _is_definition(each.node) or each.binds & used or each in last.values()]


def _own_bases(node: ast.ClassDef) -> set[str]:
    """The name of a class that extends an earlier one of that name, as `class Solution(Solution)` does."""
    return {node.name} & set(map(ast.unparse, node.bases))


def _needed_for(names: Collection[str], statements: Sequence[TopStatement]) -> list[TopStatement]:
    """The statements that make or fill these variables, and in turn those that they use."""
    needed = {ALWAYS, *names}
    while True:
        found = [each for each in statements if needed & (each.binds | each.changes)]
        used = {name for each in found for name in each.uses}
        if used <= needed:
            return found
        needed |= used


def _free_names(statements: Sequence[TopStatement]) -> set[str]:
    """The names that these statements use, but for the global variables that their functions set themselves."""
    nodes = (node for each in statements for node in ast.walk(each.node))
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return {name for each in statements for name in each.uses} - declared
