"""What a program's text shows of its functions: which call which, which search, and which only print."""

import ast
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from .syntax import Function, called_name, rewritten, variables_in

OUTPUT = re.compile(
    r"(.*\.)?(p?print|pp|display|clear_output|sleep|system|warn|write\w*|save\w*|dump)"
    r"|(sys\.)?_*std(out|err)_*\..*"
    r"|(plt|fig|ax|axs|axes)[.\[].*"
    r"|(self\.)?_?log\w*\.(debug|info|warning|error|critical|log|getLogger\b.*)",
    re.IGNORECASE,
)
SEARCH_METHODS = {"add", "get", "next", "pop", "popleft", "put", "remove", "reveal"}
MAX_UNREACHED = 3  # A file with more functions that nothing calls is a collection, and not one program.
SIMPLE_STATEMENTS = ast.Expr, ast.For, ast.If, ast.With, ast.Assign, ast.AugAssign, ast.Pass


class CallGraph:
    """The functions and methods that some statements define. One calls another if it mentions its name."""

    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        self._statements = statements
        self._called_in = cache(self._find_calls)
        nodes = [node for statement in statements for node in ast.walk(statement)]
        self._functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        classes = (node for node in nodes if isinstance(node, ast.ClassDef))
        self._methods = {getattr(member, "name", "") for each in classes for member in each.body}

    def has_a_search(self, function: Function) -> bool:
        """Whether it, or a function that it calls, goes on from one cell to the next."""
        nodes = (node for each in (function, *self._reached_from(function)) for node in ast.walk(each))
        return self._calls_a_recursion(function) or any(map(_is_a_search_loop, nodes))

    def does_work(self, node: ast.AST) -> bool:
        """Whether it, or a function that it calls, plainly changes something."""
        return any(map(_changes_something, (node, *self._reached_from(node)))) or self._calls_a_recursion(node)

    def shows_something(self, node: ast.AST) -> bool:
        """Whether it, or a function that it calls, prints, logs, plots, saves or sleeps."""
        parts = (each for part in (node, *self._reached_from(node)) for each in ast.walk(part))
        return any(isinstance(each, ast.Call) and OUTPUT.fullmatch(ast.unparse(each.func)) for each in parts)

    @cached_property
    def without_output(self) -> tuple[ast.stmt, ...]:
        """The statements, with each function less the lines that only show something, such as `print_grid(grid)`."""
        return tuple(
            rewritten(each, self._strip_output) if self.shows_something(each) else each for each in self._statements
        )

    def _reached_from(self, node: ast.AST) -> list[ast.FunctionDef]:
        reached = list(self._called_in(node))
        for function in reached:  # The list grows as a breadth-first search's queue does.
            reached += [each for each in self._called_in(function) if each not in reached]
        return reached

    def _find_calls(self, node: ast.AST) -> Iterable[ast.FunctionDef]:
        parts = list(ast.walk(node))
        local = {each.arg for each in parts if isinstance(each, ast.arg)} | variables_in(parts, ast.Store)
        methods = {each.attr for each in parts if isinstance(each, ast.Attribute)} & self._methods
        names = variables_in(parts, ast.Load) - local | methods
        return [self._functions[name] for name in names & self._functions.keys()]

    def _calls_a_recursion(self, node: ast.AST) -> bool:
        return any(each in self._reached_from(each) for each in self._reached_from(node))

    def _strip_output(self, function: Any) -> Any:
        if not isinstance(function, ast.FunctionDef):
            return function
        for node in ast.walk(function):
            for field in "body", "orelse", "finalbody":
                if isinstance(block := getattr(node, field, None), list) and block:
                    output = self._output_in(block, function)
                    kept = [each for each in block if each not in output]
                    block[:] = kept if kept or field == "orelse" else [ast.copy_location(ast.Pass(), block[0])]
        return function

    def _output_in(self, block: list[ast.stmt], function: ast.FunctionDef) -> list[ast.stmt]:
        """The statements that show something, or build a text to show, and set no variable that the rest reads."""
        output: list[ast.stmt] = []
        for statement in reversed(block):
            is_shown = not isinstance(statement, ast.Assign | ast.AugAssign) and self.shows_something(statement)
            if (is_shown or _builds_text_for(statement, output)) and self._has_no_side_effect(statement):
                needed = set(_read_in(function, leaving_out=[statement, *output]))
                output += [] if needed & _assigned_in(statement) else [statement]
        return output

    def _has_no_side_effect(self, statement: ast.stmt) -> bool:
        """Whether it does no more than set variables and show things."""
        inner = [each for each in ast.walk(statement) if isinstance(each, ast.stmt)]
        if not all(isinstance(each, SIMPLE_STATEMENTS) for each in inner) or self.does_work(statement):
            return False
        return all(self.shows_something(each) for each in inner if isinstance(each, ast.Expr))


def forgotten_helpers(unreached: Iterable[ast.stmt]) -> list[str]:
    """Of the statements that a fill does not reach, the functions that it may have forgotten to call."""
    functions = [node for node in unreached if isinstance(node, ast.FunctionDef)]
    graph = CallGraph(functions)
    workers = [node for node in functions if graph.does_work(node) or not graph.shows_something(node)]
    plain = (node for node in workers if not node.decorator_list and len(node.args.args) > 1)  # It takes a cell.
    return [node.name for node in plain if node.args.args[0].arg != "self"] if len(workers) <= MAX_UNREACHED else []


def _is_a_search_loop(node: ast.AST) -> bool:
    """Whether it is a `while` loop, or `for cell in todo` with `todo.append(near)` or `todo += ...` in its body."""
    if isinstance(node, ast.For):
        return bool(re.search(rf"\b{re.escape(ast.unparse(node.iter))}(\.append|\.extend| \+=)", ast.unparse(node)))
    return isinstance(node, ast.While)


def _changes_something(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        is_stored_in = isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
        has_an_effect = isinstance(node, ast.Global | ast.Nonlocal | ast.NamedExpr | ast.Yield | ast.While)
        if is_stored_in or has_an_effect or called_name(node) in SEARCH_METHODS:
            return True
    return False


def _builds_text_for(statement: ast.stmt, output: Sequence[ast.stmt]) -> bool:
    """Whether it is like the `line = " ".join(row)` before a `print(line)`."""
    shown = {name for each in output for name in _read_in(each)}
    constants = (each.value for each in ast.walk(statement) if isinstance(each, ast.Constant))
    return bool(shown & _assigned_in(statement)) and any(isinstance(value, str) for value in constants)


def _assigned_in(statement: ast.stmt) -> set[str]:
    """The variables that it sets with `=` or `+=`. A loop's own variable is often used again by another loop."""
    assignments = (each for each in ast.walk(statement) if isinstance(each, ast.Assign | ast.AugAssign))
    targets = (target for each in assignments for target in getattr(each, "targets", None) or [each.target])  # type: ignore[union-attr]
    return variables_in((node for target in targets for node in ast.walk(target)), ast.Store)


def _read_in(node: ast.AST, leaving_out: Container[ast.AST] = ()) -> Iterator[str]:
    """The variables that it reads, outside some of its statements."""
    if isinstance(node, ast.AugAssign):
        yield from _assigned_in(node)
    yield from variables_in([node], ast.Load)
    for child in ast.iter_child_nodes(node):
        if child not in leaving_out:
            yield from _read_in(child, leaving_out)
