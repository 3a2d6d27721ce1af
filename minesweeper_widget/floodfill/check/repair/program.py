"""A student's program as repair sees it: its functions and tables, and a clone of the fill for each edit of them."""

import ast
import linecache
import re
from ast import unparse
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any

from ...run.clone import Clone
from ...run.outcome import Place
from ...run.source import Fill, Source, is_students, syntax_tree
from .edits import Edit
from .scopes import Scope, ValueKind, called_name

Lines = set[tuple[str, int]]  # By file and number.
MOST_UNCALLED = 3  # A file with more functions that nothing calls is a collection, and not one program.


class Part:
    """A piece of the student's code that is edited as a whole."""

    def __init__(self, file: str, tree: Any, lines: Sequence[str], scope: Scope) -> None:
        self.file, self.tree, self._lines = file, tree, lines
        self.parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self.scopes = list(scope.with_inner_scopes())

    def place(self, line: int) -> Place:
        return Place(self.file, line, self._lines[line - 1].strip())

    def statement_of(self, node: ast.AST) -> ast.AST:
        return node if isinstance(node, ast.stmt) or node is self.tree else self.statement_of(self.parents[node])

    def statements_in(self, lines: Lines) -> set[ast.AST]:
        """The statements that were reached, if these lines ran. A docstring or a declaration has no line that runs."""
        numbers, reached = {number for file, number in lines if file == self.file}, {self.tree}
        for node in self.parents:
            if isinstance(node, ast.stmt) and numbers.intersection(range(node.lineno, (node.end_lineno or 0) + 1)):
                parent = self.parents[node]
                reached |= {node, parent.body[0]} if isinstance(parent, ast.FunctionDef) else {node}
        return reached

    def clone_with(self, edit: Edit, fill: Fill) -> Clone | None:
        """A clone of the fill that has this edit, unless it is no valid Python or was made before."""
        raise NotImplementedError


class FunctionPart(Part):
    """A function or a method, with the functions inside it."""

    def __init__(self, source: Source, scope: Scope) -> None:
        super().__init__(source.code.co_filename, source.tree, source.lines, scope)
        self._source, self._made = source, {source.compiled(source.tree)}

    def clone_with(self, edit: Edit, fill: Fill) -> Clone | None:
        code = self._source.compiled(edit.applied(self.tree, self.parents))
        if code is None or code in self._made:
            return None
        self._made.add(code)
        return Clone.of(fill, codes={id(self._source.code): code})


class TablePart(Part):
    """The assignment, outside the functions, that gave a variable of the fill's its value."""

    def clone_with(self, edit: Edit, fill: Fill) -> Clone | None:
        name, table = _target(self.tree), ast.literal_eval(edit.applied(self.tree, self.parents).value)
        return Clone.of(fill, reset=lambda each, value: table if each == name else value)


class Program:
    """The `parts` that a fill reaches, and its `helpers` by the names with which they are called."""

    def __init__(self, clone: Clone, kinds: Mapping[str, set[ValueKind]], constants: Sequence[str]) -> None:
        def parts_of(functions: Sequence[FunctionType]) -> list[Part]:
            distinct = {id(function.__code__): function for function in functions}.values()
            sources = (Source.of(function.__code__, function.__globals__) for function in distinct)
            return [FunctionPart(s, Scope(s.tree, kinds, constants)) for s in sources if s and s.is_current]

        self.parts = parts_of(clone.functions)
        left_out = parts_of(_left_out(clone))
        scopes = [scope for part in [*self.parts, *left_out] for scope in part.scopes if hasattr(scope.tree, "name")]
        self.helpers = {"self." * ("self" in scope.parameters) + scope.tree.name: scope for scope in scopes}
        self.parts += _tables(clone, [part.file for part in self.parts])

    def uncalled(self, entry: str) -> list[str]:
        """The helpers that work on cells and that no other function so much as mentions. A test or a `main` is none."""
        words = {scope: set(re.findall(r"\w+", " ".join(_references(scope)))) for scope in self.helpers.values()}
        searches = [scope for scope in words if scope.cells and (scope.outer or len(scope.arguments) > 1)]
        names = [each.tree.name for each in searches if all(each.tree.name not in words[s] for s in words if s != each)]
        return [name for name in names if name != entry and not name.endswith("__")]

    @property
    def has_a_search(self) -> bool:
        """Whether it is an attempt at all: it names neighbours, and goes on from one to the next."""
        text = " ".join(unparse(part.tree) for part in self.parts)
        steps = set(re.findall(r"\w+ [-+] [12]\b", text))
        names_neighbors = len(steps) > 1 or re.search(r"neighbou?rs|-1, [01]|[01], -1|\b(0, 1|1, 0)\b", text)
        return bool(names_neighbors) and any(_goes_on(n, scope) for scope in self.helpers.values() for n in scope.nodes)


def _goes_on(node: ast.AST, scope: Scope) -> bool:
    """Whether this is a recursion, a loop that adds to the cells that wait, or a union-find's climb to a root."""
    match node:
        case ast.While(test):
            climbs = re.fullmatch(r"[\w.]+\[(\w+)\] != \1|(\w+) != [\w.]+\[\2\]", unparse(test))
            return bool(climbs or re.search(r"\.(append|add|extend|put)\(", unparse(node)))
        case ast.For(iter=waiting):
            return f"{unparse(waiting)}.append(" in unparse(node)
    return called_name(node) == getattr(scope.tree, "name", None)


def _references(scope: Scope) -> Iterator[str]:
    return (unparse(node) for node in scope.nodes if isinstance(node, ast.Name | ast.Attribute))


def _left_out(clone: Clone) -> list[FunctionType]:
    """The functions beside the fill, in its file, that it does not reach."""
    homes = {(id(each.__globals__), each.__code__.co_filename): each.__globals__ for each in clone.functions}
    others = [
        value
        for (_, file), namespace in homes.items()
        for value in namespace.values()
        if isinstance(value, FunctionType) and value.__code__.co_filename == file and value not in clone.functions
    ]
    return others if len(others) <= MOST_UNCALLED else []


def _tables(clone: Clone, files: Sequence[str]) -> Iterator[Part]:
    """A table may be in another cell of a notebook, so the newest cells are looked through as well."""
    values = {name: read() for name, read in clone.variables.items()}
    tables = {name: repr(value) for name, value in values.items() if isinstance(value, list | tuple | set | int | str)}
    cells = [file for file, entry in linecache.cache.items() if entry[1:2] == (None,) and is_students(file, None)]
    for file in dict.fromkeys([*files, *reversed(cells)]):
        lines = linecache.getlines(file)
        text = "".join(lines)
        for node in ast.walk(syntax_tree(text)) if any(name in text for name in tables) else ():
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value and _target(node) in tables:
                with suppress(ValueError, TypeError):  # Only a table that is written out can be edited.
                    if repr(ast.literal_eval(node.value)) == tables[_target(node)]:
                        del tables[_target(node)]
                        tree = ast.Expression(node.value)
                        yield TablePart(file, node, lines, Scope(tree, {}, ()))


def _target(assignment: Any) -> str:
    target = assignment.targets[0] if isinstance(assignment, ast.Assign) else assignment.target
    return unparse(target).removeprefix("self.")
