"""Every function that is one small edit away from a student's, likeliest first."""

import ast
from collections.abc import Callable, Collection, Iterator
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from .expressions import expression_edits
from .slips import Slip
from .source import Definition, parsed_in_place_of
from .statements import block_edits
from .vocabulary import Vocabulary

NEVER_RUN = {"annotation", "returns", "decorator_list"}


class Edit(NamedTuple):
    slip: Slip  # The kind of slip that it would mend.
    line: int
    tree: Callable[[], ast.AST]  # Most edits are never tried, so each is built only when asked for.


def edits_of(function: Definition, offered: Collection[str]) -> Iterator[Edit]:
    """`offered` are the attributes of the object that the fill is given."""
    return _edits_inside(function, lambda tree: tree, Vocabulary(function, offered))


def _edits_inside(node: ast.AST, rebuild: Callable[[Any], ast.AST], words: Vocabulary) -> Iterator[Edit]:
    """`rebuild(other)` gives the whole function with `other` in place of this node."""
    for field, value in ast.iter_fields(node):
        if field in NEVER_RUN:
            continue
        set_field = partial(_with_field, rebuild, node, field)
        if isinstance(value, ast.AST):
            yield from _edits_at(value, node, set_field, words)
        elif isinstance(value, list) and value:
            if isinstance(value[0], ast.stmt):
                for slip, line, block in block_edits(value, words):
                    yield Edit(slip, line, partial(set_field, block))
            for index, item in enumerate(value):
                if isinstance(item, ast.AST):
                    yield from _edits_at(item, node, partial(_with_item, set_field, value, index), words)


def _edits_at(node: ast.AST, parent: ast.AST, rebuild: Callable[[Any], ast.AST], words: Vocabulary) -> Iterator[Edit]:
    if isinstance(node, ast.expr):
        for slip, text in expression_edits(node, parent, words):
            yield Edit(slip, node.lineno, partial(_with_text, rebuild, node, text))
    is_output = isinstance(node, ast.Call) and ast.unparse(node.func) == "print"
    if not is_output and not isinstance(node, ast.JoinedStr):
        yield from _edits_inside(node, rebuild, words)


def _with_field(rebuild: Callable[[Any], ast.AST], node: ast.AST, field: str, value: object) -> ast.AST:
    changed = copy(node)
    setattr(changed, field, value)
    return rebuild(changed)


def _with_item(rebuild: Callable[[Any], ast.AST], items: list[Any], index: int, item: object) -> ast.AST:
    return rebuild([*items[:index], item, *items[index + 1 :]])


def _with_text(rebuild: Callable[[Any], ast.AST], old: ast.expr, text: str) -> ast.AST:
    is_target = isinstance(getattr(old, "ctx", None), ast.Store)
    statement: Any = parsed_in_place_of(old, f"{text} = 0" if is_target else f"({text})")
    return rebuild(statement.targets[0] if is_target else statement.value)
