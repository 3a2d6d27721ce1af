"""What a statement does with names, and the way from a syntax tree to code."""

import __future__

import ast
import dis
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from .text import FILE

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
# Type hints are never evaluated, so one that was not imported is no error. A notebook may `await` at its top level.
FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


class Names(NamedTuple):
    """The names that some code uses, with the functions inside it."""

    globals: frozenset[str]
    attributes: frozenset[str]
    imports: frozenset[str]
    stored: frozenset[str]  # The global variables that its own top level assigns to.


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python warns of such things as `"\d"`.
        return ast.parse(text)


@lru_cache(maxsize=1024)
def compiled(statement: ast.stmt, flags: int = FLAGS) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code: CodeType = compile(ast.Module([statement], []), FILE, "exec", flags, dont_inherit=True)
    return code


def nested(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of all the functions and classes inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=256)
def names_in(code: CodeType) -> Names:
    """The names that some code uses. They come from the bytecode, where locals and globals are already told apart."""
    own, *inner = (list(dis.get_instructions(each)) for each in nested(code))
    every = [*own, *(instruction for each in inner for instruction in each)]

    def operands(instructions: Iterable[dis.Instruction], *endings: str) -> frozenset[str]:
        found = (each.argval for each in instructions if each.opname.endswith(endings))
        return frozenset(name for name in found if isinstance(name, str))

    used = operands(every, "_GLOBAL", "LOAD_NAME")
    if used & {"eval", "exec", "globals"}:  # Then a text may name a variable, as in `globals()["count"]`.
        used = used.union(re.findall(r"\w+", " ".join(operands(every, "LOAD_CONST"))))
    return Names(
        globals=used,
        attributes=operands(every, "_ATTR", "_METHOD", "IMPORT_FROM"),
        imports=operands(every, "IMPORT_NAME"),
        stored=operands(own, "STORE_NAME", "STORE_GLOBAL"),
    )


def called_name(node: ast.AST | None) -> str:
    """The name of the function or method that a node calls, if it is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def defined_name(node: ast.AST) -> str:
    """The name of a function or a class. Anything else has the name that Python gives a lambda."""
    return getattr(node, "name", "<lambda>")


def package_of(module: str) -> str:
    return module.partition(".")[0]


def variables_in(nodes: Iterable[ast.AST], context: type[ast.expr_context]) -> set[str]:
    """The variables that these nodes read, with `ast.Load`, or assign to, with `ast.Store`."""
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, context)}


def changed_in(tree: ast.AST) -> set[str]:
    """The variables that some code changes in place, as `seen.add(cell)`, `seen[r][c] = 1` and `global n` do."""
    targets: list[ast.expr] = []
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                targets.append(owner)
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                targets.append(node)
            case ast.AugAssign(target):
                targets.append(target)
            case ast.Global(names):
                targets += map(ast.Name, names)
    return set(filter(None, map(_variable_of, targets)))


def _variable_of(node: ast.expr) -> str | None:
    """The `grid` of `grid[r].cells`."""
    return _variable_of(node.value) if isinstance(node, ast.Subscript | ast.Attribute) else getattr(node, "id", None)


def first_line(node: Any) -> int:
    """The line on which a statement starts, which for a decorated one is that of its first decorator."""
    return int(min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))))


def rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of a tree, with `change` applied to each node from the leaves up. Programs share the original."""
    if isinstance(node, list):
        return [rewritten(each, change) for each in node]
    if not isinstance(node, ast.AST):
        return node
    new = copy(node)
    for field, value in ast.iter_fields(node):
        setattr(new, field, rewritten(value, change))
    return change(new)


def returned_by(node: ast.AST) -> Iterator[ast.expr]:
    """The values in a function's return statements. The functions inside it do not count."""
    if isinstance(node, ast.Lambda):
        yield node.body
    elif isinstance(node, ast.Return) and node.value:
        yield node.value
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Function | ast.expr):
            yield from returned_by(child)
