"""A fill without the statements that only print, log or plot, so that those cost it no lines, no time and no marks."""

import ast
import re
from collections.abc import Container, Iterator, Mapping
from copy import deepcopy
from typing import Any

from ..run.clone import Clone
from ..run.source import Fill, Source
from .suite import Suite
from .trials import Trial

OUTPUT = re.compile(
    r"(\w+\.)*(p?print|pp|display|clear_output|sleep|system|warn)"
    r"|(sys\.)?_*std(out|err)_*\..*"
    r"|(plt|fig|ax|axs|axes)[.\[].*"
    r"|(self\.)?_?log\w*\.(debug|info|warning|error|critical|log|getLogger\b.*)",
    re.IGNORECASE,
)
CHANGES = {"add", "get", "next", "pop", "popleft", "put", "remove", "reveal"}  # Calls that are part of a search.


def muted(fill: Fill, suite: Suite) -> Fill:
    """A clone with no output, if that does just what the fill does on every small case, and else the fill itself.

    The source only suggests which statements can go. The runs decide, so an error in a `print` is still an error.
    """
    original = Clone.of(fill)
    found = (Source.of(each.__code__, each.__globals__) for each in (original.functions if original else ()))
    sources = [source for source in found if source]
    nodes = (node for source in sources for node in ast.walk(source.tree))
    output = _Output({node.name: node for node in nodes if isinstance(node, ast.FunctionDef)})
    codes = {}
    for source in sources:
        has_output = any(map(output.is_output, ast.walk(source.tree))) and source.is_current
        if has_output and (code := source.rewritten(output.without(source.tree))):
            codes[id(source.code)] = code
    tried, kept = (Clone.of(fill, codes=codes) if codes else None for _ in range(2))
    if not (original and tried and kept):
        return fill
    for case in suite.small:
        quiet, loud = Trial(suite.problem, tried.fill, case), Trial(suite.problem, original.fill, case)
        if loud.ran_out:  # No `while` is ever taken out, so either both are endless or the output is merely long.
            break
        if quiet.outcome.cause != loud.outcome.cause or repr(quiet.actual) != repr(loud.actual):
            return fill
    return kept.fill


class _Output:
    """Tells which statements are only output, given the student's `functions` by name."""

    def __init__(self, functions: Mapping[str, ast.FunctionDef]) -> None:
        self._functions = functions
        self._workers = {name for name, node in functions.items() if _does_work(node)}
        for _ in functions:  # So does whatever calls one.
            self._workers |= {name for name, node in functions.items() if self._workers & set(_called_in(node))}

    def is_output(self, node: ast.AST) -> bool:
        """Whether it is a call that only shows something, or a `for` or an `if` that only prepares and makes such."""
        return isinstance(node, ast.Expr | ast.For | ast.If) and self._shows(node) and self._is_idle(node)

    def without(self, function: Any) -> Any:
        """A copy of a function's tree, less its output."""
        tree = deepcopy(function)
        for node in ast.walk(tree):
            for name in "body", "orelse", "finalbody":
                if isinstance(block := getattr(node, name, None), list) and block:
                    dropped: list[ast.stmt] = []
                    for each in reversed(block):
                        is_output = self.is_output(each) or self._prepares(each, dropped)
                        if is_output and not _assigned_in(each) & _read_in(tree, but=[each, *dropped]):
                            dropped.append(each)
                    kept = [each for each in block if each not in dropped]
                    block[:] = kept or [ast.copy_location(ast.Pass(), block[0])] * (name != "orelse")
        return tree

    def _prepares(self, statement: ast.stmt, output: list[ast.stmt]) -> bool:
        """Whether it builds a text that this later output shows."""
        if not any(_assigned_in(statement) & _read_in(each) for each in output):
            return False
        constants = (each.value for each in ast.walk(statement) if isinstance(each, ast.Constant))
        return any(isinstance(value, str) for value in constants) and self._is_idle(statement)

    def _is_idle(self, node: ast.AST) -> bool:
        """Whether it does no more than set variables and show things."""
        allowed = ast.Expr, ast.For, ast.If, ast.Assign, ast.AugAssign, ast.Pass
        if not all(isinstance(each, allowed) for each in ast.walk(node) if isinstance(each, ast.stmt)):
            return False
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Expr))
        return all(map(self._shows, calls)) and not _does_work(node) and not self._workers & set(_called_in(node))

    def _shows(self, node: ast.AST) -> bool:
        """Whether it calls an output function, itself or through a helper."""
        helpers = (self._functions.get(name) for name in _called_in(node))
        calls = (each for part in (node, *helpers) if part for each in ast.walk(part) if isinstance(each, ast.Call))
        return any(OUTPUT.fullmatch(ast.unparse(call.func)) for call in calls)


def _called_in(node: ast.AST) -> Iterator[str]:
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return (getattr(call, "id", None) or getattr(call, "attr", "") for call in calls)


def _does_work(node: ast.AST) -> bool:
    """Whether it plainly changes something, or calls itself."""
    for each in ast.walk(node):
        if isinstance(each, ast.Subscript | ast.Attribute) and not isinstance(each.ctx, ast.Load):
            return True
        if isinstance(each, ast.Global | ast.Nonlocal | ast.NamedExpr | ast.Yield):
            return True
    return not (CHANGES | {getattr(node, "name", None)}).isdisjoint(_called_in(node))


def _assigned_in(statement: ast.stmt) -> set[str]:
    """The variables that it sets with `=` or `+=`."""
    targets = [target for each in ast.walk(statement) for target in getattr(each, "targets", ())]
    targets += [each.target for each in ast.walk(statement) if isinstance(each, ast.AugAssign)]
    return {each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)}


def _read_in(node: ast.AST, but: Container[ast.AST] = ()) -> set[str]:
    """The variables that it reads, outside some of its statements."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    own = _assigned_in(node) if isinstance(node, ast.AugAssign) else set()
    return own.union(*(_read_in(child, but) for child in ast.iter_child_nodes(node) if child not in but))
