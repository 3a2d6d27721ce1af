"""Edits of a student's code: their kinds, and the mutations of an existing line. gaps.py adds and moves lines."""

import ast
import builtins
import re
from ast import unparse
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from difflib import get_close_matches
from enum import Enum
from itertools import combinations, permutations
from typing import Any, NamedTuple

from ...problems.board import Board
from ...problems.case import CORNERS
from ...program.syntax import called_name
from .scopes import CellName, Scope, is_guard, is_lazy, is_target

NO_LIMIT = 30_000  # More turns than a fill takes on the largest case.
BOARD_MEMBERS = "rows", "cols", *(name for name in vars(Board) if not name.startswith("_"))
# The members of each group are often written in place of one another.
CONFUSED: tuple[tuple[object, ...], ...] = (
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot, ast.Eq),
    (ast.Add, ast.Sub, ast.Mult),
    (ast.FloorDiv, ast.Mod, ast.Div),
    (ast.BitOr, ast.BitAnd, ast.Sub),
    ("append", "extend", "add", "update"),
    ("min", "max"),
    ("any", "all"),
    ("sum", "len"),
    ("count", "is_mine", "is_revealed", "reveal"),
    ("rows", "cols"),
)


class Mutation(Enum):
    """The kinds of edit. Each has its round of the search, and a question that does not give the fix away.

    The commonest slips come first. An edit that adds or drops code comes late: it can make up for a slip elsewhere.
    """

    SPELLING = 0, "Is each name in it spelled as it should be?"
    LIMIT = 0, "Is the number in it large enough for every board, and need there be one at all?"
    DECLARATION = 0, "Which variable does this function change that belongs to the code around it?"
    LOGIC = 1, "Say its condition in words: in just which cases should it hold?"
    COMPARISON = 1, "Try its comparison on the values at the very limit, and on two that are equal."
    JUMP = 1, "Where does the run go on after it, and is work left undone?"
    SIGN = 1, "Work it out by hand for one cell: what does each sign in it do?"
    NUMBER = 1, "Work out by hand which values its numbers give, the first and the last above all."
    VALUE = 1, "Which values can a cell hold, and are they numbers or texts?"
    ORDER = 1, "Does each thing in it stand in the right place?"
    NAME = 1, "What does each name in it hold at that moment, and is that the one that you mean?"
    FORM = 1, "Work out by hand what it makes, and what it hands on."
    SHARING = 1, "How many separate lists does it make?"
    REPEAT = 1, "How many times should it run, and when?"
    DIRECTIONS = 1, "Does it have every direction, and no others?"
    INDENT = 1, "Which block should it belong to?"
    MISSING_DIRECTION = 1, "Does the search go on in every direction?"
    SEQUENCE = 2, "What must happen before it, and what only after it?"
    MISSING_SAME_COLOR = 2, "In which case is there nothing to do?"
    MISSING_JUMP = 3, "Where should the run go after it, and with which value?"
    MISSING_STEP = 4, "What else must happen at that point?"
    MISSING_CALL = 5, "Which of your functions should run at that point?"
    OFF_BY_ONE = 6, "Work out by hand the first and the last value that it gives or lets through."
    INCOMPLETE = 7, "Does it cover everything that it should?"
    MISSING_GUARD = 8, "Which cells should not get past that point?"
    NEEDLESS = 9, "What does it do, and does the fill need all of that?"
    UNRELATED_NAME = 9, "What does each name in it stand for?"
    FIXED_VALUE = 9, "Should each value in it really be the same every time?"

    def __init__(self, round_number: int, question: str) -> None:
        self.round_number, self.question = round_number, question

    @property
    def adds_a_line(self) -> bool:
        return self.name.startswith("MISSING") or self is Mutation.DECLARATION

    @property
    def is_between_lines(self) -> bool:
        return self.adds_a_line or self in (Mutation.INDENT, Mutation.SEQUENCE)


class Edit(NamedTuple):
    """A small change to some code. `changes` has each node's replacements, and `lines` those to show the student."""

    kind: Mutation
    lines: tuple[int, ...]
    changes: Mapping[ast.AST, Sequence[ast.AST | str]]

    @property
    def new_text(self) -> str:
        return " ".join(each for nodes in self.changes.values() for each in nodes if isinstance(each, str))

    def applied(self, node: Any, parents: Mapping[ast.AST, ast.AST]) -> Any:
        """The tree with this edit. It shares every part that stays the same."""
        ancestors = set()
        for each in self.changes:
            while each in parents:
                ancestors.add(each := parents[each])
        return self._rebuilt(node, ancestors)

    def _rebuilt(self, node: Any, ancestors: set[ast.AST]) -> Any:
        if node not in ancestors:
            return node
        rebuilt = copy(node)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                setattr(rebuilt, field, [new for old in value for new in self._in_place_of(old, ancestors)])
            elif value in ancestors or value in self.changes:
                setattr(rebuilt, field, self._in_place_of(value, ancestors)[0])
        return rebuilt

    def _in_place_of(self, old: Any, ancestors: set[ast.AST]) -> list[Any]:
        if old not in self.changes:
            return [self._rebuilt(old, ancestors) if old in ancestors else old]
        line = 1 if self.kind.adds_a_line else old.lineno  # A new line needs a number of its own to count as work.
        return [
            _parsed(new, old, line) if isinstance(new, str) else self._rebuilt(new, ancestors)
            for new in self.changes[old]
        ]


Replacements = Iterator[tuple[Mutation, str]]  # Each with the text that takes a node's place.


def changed_lines(scope: Scope, parents: Mapping[ast.AST, ast.AST]) -> Iterator[Edit]:
    """Every edit of one expression or statement."""
    for node in scope.nodes:
        if isinstance(node, ast.expr):
            for kind, text in _of_expression(node, parents[node], scope):
                yield Edit(kind, (node.lineno,), {node: [text]})
        elif isinstance(node, ast.stmt):
            yield from (Edit(kind, (node.lineno,), {node: [text]}) for kind, text in _of_statement(node, scope))
        if isinstance(node, ast.If) and node.orelse:
            branch = node.orelse[0]
            lines = (branch.lineno,) if branch.col_offset == node.col_offset else ()  # An `else` has no node.
            yield Edit(Mutation.REPEAT, lines, {node: [_changed(node, orelse=[]), *node.orelse]})


def mirrored(node: ast.AST) -> str:
    """The same code for the opposite direction: `fill(r + 1, c)` gives `fill(r - 1, c)`, and `(0, 1)` `(0, -1)`."""
    text = unparse(node)
    if re.fullmatch(r"[-\d, ()\[\]]+", text):
        return re.sub(r"-?\d+", lambda number: str(-int(number[0])), text)
    return re.sub(r"[+-](?= 1\b)", lambda sign: "+" if sign[0] == "-" else "-", text)


def reasons_to_skip(cell: CellName, scope: Scope) -> Iterator[str]:
    """The usual tests for a cell to skip, such as `cell in seen` or `grid[r][c] != old`. See also `bounds`."""
    if scope.is_generator:  # It lists the neighbours for every use, and not only for the search.
        return
    yield from (f"{cell.whole} in {seen}" for seen in scope.holding("set", "dict"))
    for board in scope.holding("board"):
        yield from (f"{board}.{method}({cell.whole})" for method in ("is_revealed", "count"))
    for entry in (cell.within(grid) for grid in scope.holding("grid")):
        yield entry
        yield from (f"{entry} {op} {value}" for value in [*scope.values, *scope.constants] for op in ("!=", "=="))


def bounds(cell: CellName, scope: Scope) -> list[str]:
    """The tests that a cell's row, and that its column, are on the grid."""
    limits = [f" < {side}" for side in scope.sides] if scope.sides else ["", ""]
    return [f"0 <= {index}{limit}" for index, limit in zip((cell.row, cell.col), limits, strict=True)]


def _of_statement(node: ast.stmt, scope: Scope) -> Replacements:
    match node:
        case ast.Break() | ast.Continue() | ast.Return(None) | ast.Pass():
            yield from ((Mutation.JUMP, jump) for jump in ("continue", "break", "return", "pass"))
        case ast.Return(ast.expr() as value):
            yield from ((Mutation.JUMP, text) for text in (unparse(value), "continue"))
        case ast.If(orelse=[]) if not is_guard(node):
            yield Mutation.REPEAT, "while" + unparse(node).removeprefix("if")
        case ast.AugAssign(target, _, value):
            yield from ((Mutation.SIGN, f"{unparse(target)} {op} {unparse(value)}") for op in ("+=", "-=", "|=", "="))
        case ast.Assign([ast.Name() | ast.Attribute() as target], value):
            yield from ((Mutation.SIGN, f"{unparse(target)} {op} {unparse(value)}") for op in ("+=", "|="))
        case ast.Assign([target], value) if scope.has_text_cells:
            yield Mutation.VALUE, f"{unparse(target)} = str({unparse(value)})"
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])) if not isinstance(left, ast.Call):
            yield Mutation.SIGN, f"{unparse(left)} = {unparse(right)}"
        case ast.Expr(ast.BinOp(ast.Name() | ast.Attribute() as left) as value):
            yield Mutation.SIGN, f"{unparse(left)} = {unparse(value)}"
        case ast.Expr(value) if is_lazy(value):
            yield Mutation.FORM, f"list({unparse(value)})"
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield Mutation.JUMP, f"return {unparse(value)}"
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign) or is_guard(node):
        yield Mutation.NEEDLESS, "pass"


def _of_expression(node: ast.expr, parent: ast.AST, scope: Scope) -> Replacements:
    if isinstance(node, ast.Name) and node.id == "self":
        return
    is_called = node is getattr(parent, "func", None)
    yield from _by_type(node, parent, is_called, scope)
    if not is_called and type(getattr(node, "ctx", None)) is not ast.Del:
        yield from _for_another_cell(node, scope)
    if isinstance(parent, ast.BoolOp) or _is_condition(node, parent):
        yield Mutation.LOGIC, f"not ({unparse(node)})"
    if _is_condition(node, parent) and not isinstance(parent, ast.While):
        yield from _longer_conditions(node, scope)
    if not is_called and isinstance(parent, ast.Compare | ast.Call | ast.Tuple | ast.Subscript):
        yield from _off_by_one(node, parent, scope)


def _by_type(node: ast.expr, parent: ast.AST, is_called: bool, scope: Scope) -> Replacements:
    match node:
        case ast.Name() | ast.Attribute():
            yield from _of_name(node, is_called, scope)
        case ast.Constant(value):
            yield from _of_constant(value, scope)
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in _confused_with(type(op)):
                    yield Mutation.COMPARISON, _changed(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.BoolOp():
            yield from _of_and_or(node)
        case ast.UnaryOp(op, operand):
            yield Mutation.LOGIC if isinstance(op, ast.Not) else Mutation.SIGN, unparse(operand)
        case ast.BinOp():
            yield from _of_arithmetic(node, scope)
        case ast.Subscript(ast.Subscript(grid, row), col):
            yield Mutation.ORDER, f"{unparse(grid)}[{unparse(col)}][{unparse(row)}]"
            yield from ((Mutation.NAME, name) for name in scope.values)
        case ast.Subscript(waiting, ast.Constant() | ast.UnaryOp()) if isinstance(parent, ast.Assign):
            yield Mutation.FORM, f"{unparse(waiting)}.pop()"
        case ast.Call():
            yield from _of_call(node, scope)
        case ast.Tuple() | ast.List() | ast.Set():
            yield from _of_items(node, parent)


def _of_name(node: ast.Name | ast.Attribute, is_called: bool, scope: Scope) -> Replacements:
    name = unparse(node)
    owner, dot, word = name.rpartition(".")
    is_of_board = owner in scope.holding("board")
    known = [f"{owner}.{each}" for each in BOARD_MEMBERS] if is_of_board else [*scope.kinds, *scope.names]
    is_undefined = name not in scope.kinds and name not in known and not hasattr(builtins, name)
    if is_undefined and (is_of_board or owner in ("", "self")):
        yield from ((Mutation.SPELLING, each) for each in get_close_matches(name, dict.fromkeys(known)))
    if f"self.{name}" in scope.kinds:
        yield Mutation.NAME, f"self.{name}"
    yield from ((Mutation.NAME, f"{owner}{dot}{other}") for other in _confused_with(word))
    if not is_called and (not owner or name in scope.names):
        for other in scope.alike(name):
            is_likely = isinstance(node.ctx, ast.Load) and scope.role_of(other) == scope.role_of(name)
            yield Mutation.NAME if is_likely or name not in scope.kinds else Mutation.UNRELATED_NAME, other
    elif not is_called and isinstance(node.ctx, ast.Load):
        cells = [cell.whole for cell in scope.cells] if is_of_board else [""]
        yield from ((Mutation.FORM, f"{name}({cell})") for cell in cells)


def _of_constant(value: object, scope: Scope) -> Replacements:
    if isinstance(value, bool):
        yield Mutation.LOGIC, str(not value)
    elif isinstance(value, int):
        if value > 8:
            yield Mutation.LIMIT, str(NO_LIMIT)
        yield from ((Mutation.NUMBER, str(other)) for other in sorted({value - 1, value + 1, -value, 0, 1} - {value}))
        yield from ((Mutation.VALUE, text) for text in scope.constants if text[0] == "'")
        yield from ((Mutation.FIXED_VALUE, name) for name in [*scope.holding("number"), *(scope.sides or ())])
    elif isinstance(value, str) and len(value) == 1:
        yield from ((Mutation.VALUE, text) for text in scope.constants)


def _of_and_or(node: ast.BoolOp) -> Replacements:
    word, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    parts = [f"({unparse(value)})" for value in node.values]
    yield Mutation.LOGIC, other.join(parts)
    if isinstance(node.values[0], ast.UnaryOp):  # The brackets after a `not` were left out.
        yield Mutation.LOGIC, f"not ({unparse(node).removeprefix('not ')})"
    for index, value in enumerate(node.values):
        before, after = parts[:index], parts[index + 1 :]
        yield Mutation.NEEDLESS, word.join(before + after)
        if after:
            yield Mutation.ORDER, word.join([*after, *before, parts[index]])
            yield Mutation.ORDER, word.join([*after, parts[index], *before])
        if isinstance(value, ast.BoolOp):  # `a and b or c` may have been meant as `a and b and c`.
            yield Mutation.LOGIC, other.join([*before, *(f"({unparse(part)})" for part in value.values), *after])


def _of_arithmetic(node: ast.BinOp, scope: Scope) -> Replacements:
    left, right = node.left, node.right
    yield from ((Mutation.SIGN, _changed(node, op=other())) for other in _confused_with(type(node.op)))
    yield from ((Mutation.NUMBER, unparse(side)) for side in (left, right) if not isinstance(side, ast.Constant))
    if isinstance(node.op, ast.Mult) and isinstance(left, ast.List) and len(left.elts) == 1:
        yield Mutation.SHARING, f"[{unparse(left.elts[0])} for _ in range({unparse(right)})]"
    for side in left, right:
        if isinstance(side, ast.Call) and mirrored(side) not in unparse(node):
            yield Mutation.DIRECTIONS, f"{unparse(node)} + {mirrored(side)}"


def _of_call(node: ast.Call, scope: Scope) -> Replacements:
    name, arguments = called_name(node), node.args
    function, listed = unparse(node.func), ", ".join(map(unparse, arguments))
    yield from ((Mutation.ORDER, _changed(node, args=other)) for other in _swaps(arguments))
    if name == "len" and arguments:
        yield Mutation.NAME, f"len({listed.rpartition('[')[0] if listed.endswith(']') else listed + '[0]'})"
    elif name in ("set", "list", "deque") and arguments:
        yield Mutation.FORM, f"{function}([{listed}])"
    elif name in ("pop", "popleft"):  # Only a queue can be needed. A stack would merely hide a missing mark.
        yield from ((Mutation.NAME, function.removesuffix(name) + take) for take in ("popleft()", "pop(0)"))
    elif name in ("append", "add", "put") and len(arguments) > 1:
        yield Mutation.FORM, f"{function}(({listed}))"
    elif name == "range" and len(arguments) == 2 and scope.sides:
        start, stop = map(unparse, arguments)
        kind = Mutation.INCOMPLETE if re.search(r"\b(max|min)\(", listed) else Mutation.NEEDLESS
        yield from ((kind, f"range(max({start}, 0), min({stop}, {side}))") for side in scope.sides)
    elif "function" in scope.kinds.get(function, ()):  # The student's own, which may be given too little or too much.
        unused = [each for each in scope.names if each not in map(unparse, arguments)]
        for index in range(len(arguments) + 1):
            before, after = arguments[:index], arguments[index:]
            yield Mutation.NEEDLESS, _changed(node, args=[*before, *after[1:]])
            yield from ((Mutation.NEEDLESS, _changed(node, args=[*before, ast.Name(each), *after])) for each in unused)


def _of_items(node: ast.Tuple | ast.List | ast.Set, parent: ast.AST) -> Replacements:
    items = [unparse(item) for item in node.elts]
    if len(items) > 2 and all(isinstance(item, ast.Tuple | ast.List) for item in node.elts):
        lacking = [text for text in map(mirrored, node.elts) if text not in items]
        sides = [item for item in items if item.count("1") < 2]
        tables = [[*items, *lacking], sides, [*items, *map(str, CORNERS)]]
        tables += [[*items[:index], *items[index + 1 :], new] for index in range(len(items)) for new in lacking]
        yield from ((Mutation.DIRECTIONS, f"[{', '.join(table)}]") for table in tables)
        return
    yield from ((Mutation.ORDER, _changed(node, elts=other)) for other in _swaps(node.elts))
    if len(items) == 2 and not is_target(node):
        if {*items} <= {"-1", "0", "1"}:
            yield Mutation.DIRECTIONS, "[-1, 0, 1]"
        cell = f"({', '.join(items)})"
        if not isinstance(node, ast.Tuple):
            yield Mutation.FORM, cell
        if isinstance(parent, ast.Assign | ast.AugAssign | ast.Call):
            yield Mutation.FORM, f"{{{cell}}}" if isinstance(node, ast.Set) else f"[{cell}]"


def _for_another_cell(node: ast.expr, scope: Scope) -> Replacements:
    """The expression for another cell, as `grid[nr][nc]` for `grid[r][c]`, or with `rows` and `cols` swapped."""
    if isinstance(node, ast.Tuple | ast.List | ast.ListComp | ast.Call | ast.Subscript | ast.BoolOp):
        words = re.split(r"((?<![.\w])(?:self\.)?\w+)", unparse(node))
        renamings = [{old.row: new.row, old.col: new.col} for old, new in permutations(scope.cells, 2)]
        renamings += [{one: other, other: one} for one, other in combinations(scope.sizes, 2)]
        for renamed in renamings:
            if renamed.keys() <= {*words}:
                yield Mutation.NAME, "".join(renamed.get(word, word) for word in words)


def _longer_conditions(test: ast.expr, scope: Scope) -> Replacements:
    """The test with one of the usual checks on a cell that it is about. Bounds are added only to other bounds."""
    text = unparse(test)
    words = re.findall(r"\w+", text)
    entries = [node for node in ast.walk(test) if isinstance(node, ast.Subscript)]
    cells = [CellName.pair(unparse(e.value.slice), unparse(e.slice)) for e in entries if type(e.value) is ast.Subscript]
    cells += [cell for cell in scope.cells if {*cell} & {*words}]
    for cell in list(dict.fromkeys(cells))[:2]:
        both = bounds(cell, scope)
        single = [check for check, index in zip(both, cell[1:], strict=True) if index in words]
        for check in [*single, " and ".join(both)] if re.search("[<>]|range", text) else ():
            yield from ((Mutation.INCOMPLETE, each) for each in (f"{check} and ({text})", f"not ({check}) or {text}"))
        for check in reasons_to_skip(cell, scope):
            yield from ((Mutation.INCOMPLETE, each) for each in (f"({text}) and not ({check})", f"{text} or {check}"))


def _off_by_one(node: ast.expr, parent: ast.AST, scope: Scope) -> Replacements:
    text = unparse(node)
    is_size = called_name(node) == "len" or text in (scope.sides or ())
    if (is_size or text in scope.holding("number")) and not is_target(node):
        if not (is_size and isinstance(parent, ast.Tuple)):  # Changing `rows, cols = ...` would hide the slip.
            yield from ((Mutation.OFF_BY_ONE, f"{text} {step}") for step in ("+ 1", "- 1"))
        if called_name(parent) in ("range", "min"):  # A range leaves its end out.
            yield Mutation.OFF_BY_ONE, f"{text} + 2"


def _is_condition(node: ast.expr, parent: ast.AST) -> bool:
    is_test = node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())
    return is_test or (isinstance(parent, ast.Return | ast.Assign) and isinstance(node, ast.BoolOp | ast.Compare))


def _confused_with(value: object) -> list[Any]:
    return list(dict.fromkeys(other for group in CONFUSED if value in group for other in group if other != value))


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for first, second in combinations(range(min(len(items), 8)), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield swapped


def _changed(node: ast.AST, **fields: object) -> str:
    changed = copy(node)
    vars(changed).update(fields)
    return unparse(changed)


def _parsed(text: str, old: ast.AST, line: int) -> Any:
    """The text as a node that can stand where the old one does, on this line."""
    source = text if isinstance(old, ast.stmt) else f"{text} = 0" if is_target(old) else f"({text})"
    statement: Any = ast.parse("\n" * (line - 1) + source).body[0]
    return statement if isinstance(old, ast.stmt) else statement.targets[0] if is_target(old) else statement.value
