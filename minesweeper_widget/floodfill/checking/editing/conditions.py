"""Small edits of a condition, each as the text that takes its place."""

import ast
from ast import unparse

from .slips import Edits, Slip
from .vocabulary import Vocabulary


def condition_edits(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Edits:
    if isinstance(node, ast.BoolOp):
        yield from _of_and_or(node.op, node.values)
    if _is_condition(node, parent):
        yield Slip.NEGATION, f"not ({unparse(node)})"
        if not isinstance(parent, ast.BoolOp | ast.While):
            yield from _longer_conditions(node, words)


def _of_and_or(op: ast.boolop, values: list[ast.expr]) -> Edits:
    word, other = ("and", "or") if isinstance(op, ast.And) else ("or", "and")
    texts = [f"({unparse(value)})" for value in values]
    yield Slip.LOGIC, f" {other} ".join(texts)
    for index, value in enumerate(values):
        yield Slip.NEEDLESS, f" {word} ".join(texts[:index] + texts[index + 1 :])
        if index:
            yield Slip.ORDER, f" {word} ".join([*texts[index:], *texts[:index]])
        if isinstance(value, ast.BoolOp):  # One `or` among several `and`s groups them otherwise.
            parts = [*texts[:index], *(f"({unparse(part)})" for part in value.values), *texts[index + 1 :]]
            yield Slip.LOGIC, f" {other} ".join(parts)


def _longer_conditions(test: ast.expr, words: Vocabulary) -> Edits:
    """The test with one of the usual checks before it: that a cell is on the board, or that it is new."""
    cells = [*words.pairs, *words.names]
    checks = [f"0 <= {name}" for name in words.names]
    indexes = [name for name in words.names if any(name in pair for pair in words.pairs)] or words.names
    checks += [f"0 <= {name} < {size}" for name in indexes for size in words.sizes]
    checks += [f"{cell} not in {seen}" for seen in words.objects if f"{seen}.add" in words.called for cell in cells]
    for check in checks:
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
            yield Slip.INCOMPLETE, f"not ({check}) or {unparse(test)}"
        else:
            yield Slip.INCOMPLETE if isinstance(test, ast.BoolOp) else Slip.UNCHECKED, f"{check} and ({unparse(test)})"


def _is_condition(node: ast.expr, parent: ast.AST) -> bool:
    is_test = node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())
    is_answer = isinstance(parent, ast.Return) and isinstance(node, ast.BoolOp | ast.Compare)
    return is_test or is_answer or isinstance(parent, ast.BoolOp)
