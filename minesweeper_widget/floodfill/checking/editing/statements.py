"""Small edits of a block of statements, each as the line that it concerns and the new block."""

import ast
from ast import unparse
from collections.abc import Iterator
from copy import copy

from .slips import Slip
from .source import parsed_in_place_of
from .vocabulary import Vocabulary

Block = list[ast.stmt]
JUMPS = "continue", "break", "return"


def block_edits(block: Block, words: Vocabulary) -> Iterator[tuple[Slip, int, Block]]:
    for index, statement in enumerate(block):
        before, after, line = block[:index], block[index + 1 :], statement.lineno
        for slip, text in _replacements(statement, words):
            yield slip, line, [*before, parsed_in_place_of(statement, text), *after]
        if after:
            moved = statement if hasattr(after[0], "body") else after[0]
            yield Slip.SEQUENCE, moved.lineno, [*before, after[0], statement, *after[1:]]
        if isinstance(statement, ast.If | ast.For | ast.While):
            body = statement.body
            if len(body) > 1:
                yield Slip.INDENT, body[-1].lineno, [*before, _with_body(statement, body[:-1]), body[-1], *after]
            if after:
                yield Slip.INDENT, after[0].lineno, [*before, _with_body(statement, [*body, after[0]]), *after[1:]]
        if isinstance(statement, ast.If):
            yield Slip.NEEDLESS, line, [*before, *statement.body, *after]
            if statement.orelse:
                alone = ast.copy_location(ast.If(statement.test, statement.body, []), statement)
                yield Slip.REPEAT, statement.orelse[0].lineno, [*before, alone, *statement.orelse, *after]


def _replacements(statement: ast.stmt, words: Vocabulary) -> Iterator[tuple[Slip, str]]:
    match statement:
        case ast.Break() | ast.Continue() | ast.Return(None):
            yield from ((Slip.JUMP, jump) for jump in (*JUMPS, "pass") if jump != unparse(statement))
        case ast.Return(ast.expr() as value):
            yield from ((Slip.JUMP, text) for text in (unparse(value), "continue"))
        case ast.Pass():
            yield from ((Slip.JUMP, jump) for jump in JUMPS)
            yield from ((Slip.INCOMPLETE, text) for text in _usual_statements(words))
        case ast.If(orelse=[]):
            yield Slip.REPEAT, "while" + unparse(statement).removeprefix("if")
        case ast.While():
            yield Slip.REPEAT, "if" + unparse(statement).removeprefix("while")
        case ast.AugAssign(target, op, value):
            others = {ast.Add: ("-=", "="), ast.BitOr: ("&=", "=")}.get(type(op), ("+=", "|="))
            yield from ((Slip.SIGN, f"{unparse(target)} {other} {unparse(value)}") for other in others)
        case ast.Assign([ast.Name(name)], value):
            yield from ((Slip.SIGN, f"{name} {other} {unparse(value)}") for other in ("+=", "|="))
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])) if not isinstance(left, ast.Call):
            yield Slip.NEEDLESS, f"{unparse(left)} = {unparse(right)}"
        case ast.Expr(ast.Name() | ast.Subscript() as value):
            yield Slip.JUMP, f"return {unparse(value)}"
    if isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign):
        yield Slip.NEEDLESS, "pass"


def _usual_statements(words: Vocabulary) -> Iterator[str]:
    """What might belong where a `pass` was left."""
    methods = [f"{owner}.{name}" for owner in words.names for name in ("add", "append")]
    methods += [f"{owner}.{name}" for owner in words.boards for name in words.offered]
    yield from (f"{method}({cell})" for method in methods for cell in [*words.pairs, *words.names])
    yield from (f"{entry} = {value}" for entry in words.entries for value in ("1", "0", *words.names))
    yield from (f"{name} {change}" for name in words.names for change in ("+= 1", "-= 1", "= True", "= False"))


def _with_body(statement: ast.If | ast.For | ast.While, body: Block) -> ast.stmt:
    changed = copy(statement)
    changed.body = body
    return changed
