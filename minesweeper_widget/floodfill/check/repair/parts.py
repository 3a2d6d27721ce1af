"""A program as the repair search sees it: its functions and tables, and another program for each edit of them."""

import ast
import re
from ast import unparse
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...program.program import Program
from ...program.syntax import Function, called_name
from ...program.text import Place
from .edits import Edit
from .scopes import Scope, ValueKind


class Part:
    """A function or a method with the functions inside it, or a table such as `MOVES = [(0, 1), (1, 0)]`."""

    def __init__(self, program: Program, index: int, tree: Any, scope: Scope) -> None:
        """`index` says which of the program's statements holds the `tree`."""
        self._program, self._index, self.tree = program, index, tree
        self.parents, self._all_parents = _parents(tree), _parents(program.statements[index])
        self.scopes = list(scope.with_inner_scopes())
        self._codes_tried = {program.code_of(program.statements[index])}

    def place(self, line: int) -> Place:
        return self._program.text.place(line)

    def statement_of(self, node: ast.AST) -> ast.AST:
        return node if isinstance(node, ast.stmt) or node is self.tree else self.statement_of(self.parents[node])

    def statements_in(self, lines: set[int]) -> set[ast.AST]:
        """The statements on these lines, and the first of their functions, since a docstring never shows as run."""
        reached = {self.tree}
        for node in self.parents:
            if isinstance(node, ast.stmt) and lines.intersection(range(node.lineno, (node.end_lineno or 0) + 1)):
                parent = self.parents[node]
                reached |= {node, parent.body[0]} if isinstance(parent, ast.FunctionDef) else {node}
        return reached

    def program_with(self, edit: Edit) -> Program | None:
        """The program with this edit, unless that is no valid Python or was made before."""
        statements = list(self._program.statements)
        try:
            statements[self._index] = edit.applied(statements[self._index], self._all_parents)
            code = self._program.code_of(statements[self._index])
        except (SyntaxError, ValueError, TypeError):  # Such as an edit that assigns to a call.
            return None
        if code in self._codes_tried:
            return None
        self._codes_tried.add(code)
        return self._program.edited(statements)


class Outline:
    """The `parts` that a program's fill reaches, and its `helpers` by the names with which they are called."""

    def __init__(self, program: Program, kinds: Mapping[str, set[ValueKind]], constants: Sequence[str]) -> None:
        functions, tables, unreached = list[Part](), list[Part](), list[Part]()
        for index, statement in enumerate(program.statements):
            for node in _members(statement):
                if function := _function_in(node):
                    part = Part(program, index, function, Scope(function, kinds, constants))
                    (unreached if index in program.unreached else functions).append(part)
                elif _is_a_table(node) and index not in program.unreached:
                    tables.append(Part(program, index, node, Scope(ast.Expression(node.value), {}, ())))
        functions.sort(key=lambda part: getattr(part.tree, "name", "") != program.entry.name)  # The fill comes first.
        scopes = [scope for part in [*functions, *unreached] for scope in part.scopes if hasattr(scope.tree, "name")]
        self.helpers = {f"self.{each.name}" if "self" in each.parameters else each.name: each for each in scopes}
        self.parts = [*functions, *tables]

    def uncalled(self, entry: str) -> list[str]:
        """The helpers that work on cells and that no other function mentions. Tests and `main` do not count."""
        words = {scope: set(re.findall(r"\w+", " ".join(_references(scope)))) for scope in self.helpers.values()}
        searches = [scope for scope in words if scope.cells and (scope.outer or len(scope.arguments) > 1)]
        names = [each.name for each in searches if all(each.name not in words[s] for s in words if s != each)]
        return [name for name in names if name != entry and not name.endswith("__")]

    @property
    def has_a_search(self) -> bool:
        """Whether it is an attempt at all: it names neighbours, and goes on from one to the next."""
        text = " ".join(unparse(part.tree) for part in self.parts)
        steps = set(re.findall(r"\w+ [-+] [12]\b", text))
        names_neighbors = len(steps) > 1 or re.search(r"neighbou?rs|-1, [01]|[01], -1|\b(0, 1|1, 0)\b", text)
        return bool(names_neighbors) and any(
            _continues_a_search(n, scope) for scope in self.helpers.values() for n in scope.nodes
        )


def _continues_a_search(node: ast.AST, scope: Scope) -> bool:
    """Whether this is a recursion, a loop that adds to the cells that wait, or a union-find's climb to a root."""
    match node:
        case ast.While(test):
            climbs = re.fullmatch(r"[\w.]+\[(\w+)\] != \1|(\w+) != [\w.]+\[\2\]", unparse(test))
            return bool(climbs or re.search(r"\.(append|add|extend|put)\(", unparse(node)))
        case ast.For(iter=waiting):
            return f"{unparse(waiting)}.append(" in unparse(node)
    return called_name(node) == scope.name


def _references(scope: Scope) -> Iterator[str]:
    return (unparse(node) for node in scope.nodes if isinstance(node, ast.Name | ast.Attribute))


def _parents(tree: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


def _members(statement: ast.stmt) -> Iterator[Any]:
    """A statement, or for a class or an `if` the statements inside it."""
    if isinstance(statement, ast.ClassDef | ast.If):
        yield from (member for each in statement.body for member in _members(each))
    else:
        yield statement


def _function_in(statement: ast.stmt) -> Function | None:
    function = statement.value if isinstance(statement, ast.Assign) else statement
    return function if isinstance(function, Function) else None


def _is_a_table(statement: ast.stmt) -> bool:
    """Whether it assigns a value that is written out, with no names in it."""
    value = statement.value if isinstance(statement, ast.Assign | ast.AnnAssign) else None
    return value is not None and not any(isinstance(node, ast.Name) for node in ast.walk(value))
