"""A program as the repair search sees it: its functions and tables, and another program for each edit of them."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from types import CodeType
from typing import Any

from ...program.call_graph import CallGraph
from ...program.program import Program
from ...program.syntax import Function, names_in
from .mutations import Edit
from .scopes import Scope, ValueKind, unparse

# `r + 1`; or `[(0, 1), (-1, 0)]`, `range(-1, 2)`, `r + dr, c + dc` or `board.neighbors(cell)`.
STEP = re.compile(r"[\w\[\]]+ [-+] [12]\b")
TABLE_OF_STEPS = re.compile(
    r"-1, [012]\b|\b[01], -1|\b0, 1\W+1, 0\b|\b1, 0\W+0, 1\b|neighbou?rs\(|\w \+ d\w+(, |\]\[)\w+ \+ d"
)


class Outline:
    """The `scopes` of a program's functions and tables, and its `helpers` by the names with which they are called."""

    def __init__(self, program: Program, kinds: Mapping[str, set[ValueKind]], constants: Sequence[str]) -> None:
        self.program = program
        functions, tables, unreached = list[Scope](), list[Scope](), list[Scope]()
        for index, statement in enumerate(program.statements):
            for node in _members(statement):
                if function := _function_in(node):
                    (unreached if index in program.unreached else functions).append(Scope(function, kinds, constants))
                elif _is_a_table(node) and index not in program.unreached:
                    tables.append(Scope(ast.Expression(node.value), {}, ()))
        if program.adapter:  # It may be one of those, in the student's own cell.
            unreached.clear()
        functions.sort(key=lambda scope: scope.name != program.entry.name)  # The fill comes first.
        self.scopes = [inner for scope in [*functions, *tables] for inner in scope.with_inner_scopes()]
        named = [inner for scope in [*functions, *unreached] for inner in scope.with_inner_scopes() if inner.gaps]
        self.helpers = {f"self.{each.name}" if "self" in each.parameters else each.name: each for each in named}
        nodes = (node for statement in program.statements for node in ast.walk(statement))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._codes_tried: set[object] = {(program.code_of(statement),) for statement in program.statements}

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return node if isinstance(node, ast.stmt) else self.statement_of(self.parents[node])

    def statements_in(self, lines: Collection[int]) -> set[ast.AST]:
        """The statements on these lines, the tables, and declarations such as `global n`, which never show as run."""
        ran = set(lines)
        reached: set[ast.AST] = {member for each in self.program.statements for member in _members(each)}
        for node, parent in self.parents.items():
            if isinstance(node, ast.stmt) and ran.intersection(range(node.lineno, (node.end_lineno or 0) + 1)):
                reached |= {node, parent.body[0]} if isinstance(parent, ast.FunctionDef) else {node}
        return reached | {node for node in self.parents if isinstance(node, ast.Global | ast.Nonlocal)}

    def program_with(self, edit: Edit) -> Program | None:
        """The program with this edit, unless that is no valid Python or was made before."""
        try:
            statements = edit.applied(self.program.statements, self.parents)
            codes = tuple(self.program.code_of(each) for each in statements if each not in self.program.statements)
        except (SyntaxError, ValueError, TypeError):  # Such as an edit that assigns to a call.
            return None
        if codes in self._codes_tried:
            return None
        self._codes_tried.add(codes)
        return self.program.edited(statements)

    def uncalled(self) -> list[str]:
        """The helpers that work on cells and that no other function mentions. Tests and `main` do not count."""
        words = {scope: set(re.findall(r"\w+", " ".join(_references(scope)))) for scope in self.helpers.values()}
        searches = [scope for scope in words if scope.cells and (scope.outer or len(scope.arguments) > 1)]
        names = [each.name for each in searches if all(each.name not in words[s] for s in words if s != each)]
        # An adapter calls what it needs of a class, and the exercise may ask for more.
        public = [name for name in names if self.program.adapter and f"self.{name}" in self.helpers and name[0] != "_"]
        return [name for name in names if name not in (self.program.entry.name, *public) and not name.endswith("__")]

    @cached_property
    def text(self) -> str:
        return " ".join(map(unparse, self.program.statements))

    @cached_property
    def has_a_search(self) -> bool:
        """Whether it is an attempt at all: it names a cell's neighbours, and goes on from one to the next."""
        if not self.scopes:  # It has no source, so only its compiled code can tell.
            return any(_may_search(each) for each in self.program.shared if isinstance(each, CodeType))
        graph, steps = CallGraph(self.program.statements), set(STEP.findall(self.text))
        # Two steps alone may be those of a count of paths, which only goes down and right.
        names_neighbors = len(steps) > 2 or TABLE_OF_STEPS.search(self.text) or (steps and "union" in self.text)
        has_neighbors = bool(names_neighbors or self.program.adapter)  # An adapter may hand them over, as in a graph.
        return has_neighbors and any(graph.has_a_search(scope.tree) for scope in self.helpers.values())


def _may_search(code: CodeType) -> bool:
    """Whether it takes cells out of a container, or calls itself."""
    names = names_in(code)
    return bool({"pop", "popleft", code.co_name} & (names.globals | names.attributes))


def _references(scope: Scope) -> Iterator[str]:
    return (unparse(node) for node in scope.nodes if isinstance(node, ast.Name | ast.Attribute))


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
