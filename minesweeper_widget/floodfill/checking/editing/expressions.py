"""Small edits of one expression, each as the text that takes its place."""

import ast
from ast import unparse
from collections.abc import Iterator, Sequence
from copy import copy
from difflib import get_close_matches
from itertools import combinations, product
from typing import Any

from .conditions import condition_edits
from .slips import Edits, Slip
from .vocabulary import Vocabulary

NO_LIMIT = 30_000  # More turns than a fill takes on the largest case.
COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE), (ast.In, ast.NotIn), (ast.Is, ast.IsNot, ast.Eq)
OPERATORS = (
    (ast.Add, ast.Sub),
    (ast.Add, ast.Mult),
    (ast.FloorDiv, ast.Mod, ast.Div),
    (ast.Sub, ast.Mult),
    (ast.BitOr, ast.BitAnd, ast.Sub),
)
MISTAKEN_FOR_EACH_OTHER = (
    ("append", "extend", "add", "update"),
    ("pop", "popleft"),
    ("min", "max"),
    ("any", "all"),
    ("rows", "cols"),
)


def expression_edits(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Edits:
    yield from _of_its_own(node, parent, words)
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return
    yield from condition_edits(node, parent, words)
    if isinstance(parent, ast.Call) and unparse(parent.func) == "range" and isinstance(node, ast.BinOp):
        yield Slip.UNCHECKED, f"max({unparse(node)}, 0)"
        yield from ((Slip.UNCHECKED, f"min({unparse(node)}, {size})") for size in words.sizes)
    if _may_be_off_by_one(node, parent):
        yield from ((Slip.OFF_BY_ONE, f"{unparse(node)} {step}") for step in ("+ 1", "- 1"))
        if isinstance(parent, ast.Call) and unparse(parent.func) in ("range", "min"):  # A range leaves its end out.
            yield Slip.OFF_BY_ONE, f"{unparse(node)} + 2"


def _of_its_own(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Edits:
    is_called = isinstance(parent, ast.Call) and node is parent.func
    match node:
        case ast.Compare(left, ops, comparators):
            for index, op in enumerate(ops):
                for other in _alternatives(type(op), COMPARISONS):
                    yield Slip.COMPARISON, _changed(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
            if len(ops) == 1 and isinstance(ops[0], ast.Lt):
                yield Slip.INCOMPLETE, f"0 <= {unparse(node)}"
            if len(ops) == 1 and isinstance(ops[0], ast.LtE) and unparse(left) == "0":
                yield from ((Slip.INCOMPLETE, f"0 <= {unparse(comparators[0])} < {size}") for size in words.sizes)
        case ast.UnaryOp(op, operand):
            yield Slip.LOGIC if isinstance(op, ast.Not) else Slip.SIGN, unparse(operand)
        case ast.BinOp(left, op, right):
            yield from ((Slip.SIGN, _changed(node, op=other())) for other in _alternatives(type(op), OPERATORS))
            yield from ((Slip.NUMBER, unparse(side)) for side in (left, right) if not isinstance(side, ast.Constant))
            if isinstance(op, ast.Mult) and isinstance(left, ast.List) and len(left.elts) == 1:
                yield Slip.SHARING, f"[{unparse(left.elts[0])} for _ in range({unparse(right)})]"
        case ast.Constant(bool(value)):
            yield Slip.LOGIC, str(not value)
        case ast.Constant(int(value)):
            if value > 3 and not isinstance(getattr(parent, "op", None), ast.Pow | ast.LShift):
                yield Slip.LIMIT, str(NO_LIMIT)
            yield from (
                (Slip.NUMBER, str(other)) for other in sorted({value - 1, value + 1, -value, 0, 1, 2} - {value})
            )
            yield from ((Slip.FIXED_VALUE, other) for other in (words.sizes if value > 2 else words.names))
        case ast.Constant(str(value)) if value.isdigit():
            yield Slip.TEXT, value
        case ast.Name(name) if is_called:
            yield from ((Slip.NAME, other) for other in _alternatives(name, MISTAKEN_FOR_EACH_OTHER))
        case ast.Name(name) if name != "self" and getattr(parent, "attr", None) not in words.offered:
            yield from ((Slip.NAME, other) for other in words.names if other != name)
        case ast.Attribute():
            yield from _of_attribute(node, is_called, words)
        case ast.Subscript(ast.Subscript(grid, row), col):
            yield Slip.ORDER, f"{unparse(grid)}[{unparse(col)}][{unparse(row)}]"
        case ast.Call(ast.Name("len"), [ast.Subscript(grid, ast.Constant())]):
            yield Slip.NAME, f"len({unparse(grid)})"
        case ast.Call(ast.Name("len"), [grid]):
            yield Slip.NAME, f"len({unparse(grid)}[0])"
        case ast.Call(ast.Name("set" | "list" | "deque" as kind), [item]):
            yield Slip.INCOMPLETE, f"{kind}([{unparse(item)}])"
        case ast.Call(_, arguments):
            yield from ((Slip.ORDER, _changed(node, args=other)) for other in _swaps(arguments))
        case ast.Tuple(items) | ast.List(items):
            yield from _of_items(node, items, words)


def _of_attribute(node: ast.Attribute, is_called: bool, words: Vocabulary) -> Edits:
    owner = unparse(node.value)
    siblings = [each.attr for each in words.attributes if unparse(each.value) == owner]
    if set(siblings) & set(words.offered):
        siblings = words.offered
        if node.attr not in siblings:
            yield from ((Slip.SPELLING, f"{owner}.{name}") for name in get_close_matches(node.attr, siblings))
    for name in dict.fromkeys([*_alternatives(node.attr, MISTAKEN_FOR_EACH_OTHER), *siblings]):
        if name != node.attr:
            yield Slip.NAME, f"{owner}.{name}"
    if not is_called and isinstance(node.ctx, ast.Load):
        arguments = [*words.pairs, *words.names] if node.attr in words.offered else [""]
        yield from ((Slip.NOT_CALLED, f"{unparse(node)}({argument})") for argument in arguments)


def _of_items(node: ast.expr, items: list[ast.expr], words: Vocabulary) -> Edits:
    texts = [unparse(item) for item in items]
    steps = [str(step) for step in product((-1, 0, 1), repeat=2)]
    if len(texts) > 2 and set(texts) & set(steps):  # A table of directions, in which the order does not matter.
        yield from ((Slip.INCOMPLETE, f"[{', '.join([*texts, step])}]") for step in steps if step not in texts)
    else:
        yield from ((Slip.ORDER, _changed(node, elts=other)) for other in _swaps(items))
    if not items:
        yield from ((Slip.INCOMPLETE, f"[{item}]") for item in [*words.names, *words.pairs])


def _may_be_off_by_one(node: ast.expr, parent: ast.AST) -> bool:
    is_length = isinstance(node, ast.Call) and unparse(node.func) == "len"
    is_operand = node is not getattr(parent, "func", None) and not isinstance(parent, ast.Attribute | ast.BinOp)
    is_indexed = isinstance(parent, ast.Subscript) and node is parent.value
    return (is_length or isinstance(node, ast.Name | ast.Attribute)) and is_operand and not is_indexed


def _alternatives(value: object, groups: Sequence[Sequence[object]]) -> list[Any]:
    return list(dict.fromkeys(other for group in groups if value in group for other in group if other != value))


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for first, second in combinations(range(min(len(items), 6)), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield swapped


def _changed(node: ast.expr, **fields: object) -> str:
    changed = copy(node)
    vars(changed).update(fields)
    return unparse(changed)
