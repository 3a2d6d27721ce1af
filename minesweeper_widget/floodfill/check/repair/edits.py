"""The edits of a line. gaps.py adds and moves lines."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from itertools import combinations, permutations
from typing import Any

from ...problems.case import CORNERS
from ...program.syntax import called_name
from .mutations import Edit, Mutation, Parents
from .scopes import CellName, Scope, cells_in, is_guard, is_lazy, is_target, unparse

NO_LIMIT = 30_000  # More turns than a fill takes on the largest case.
# The members of each group are often written in place of one another.
CONFUSED: tuple[tuple[object, ...], ...] = (
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot, ast.Eq),
    (ast.Add, ast.Sub, ast.Mult),
    (ast.FloorDiv, ast.Mod, ast.Div),
    (ast.BitOr, ast.BitAnd, ast.Sub),
    ("append", "extend", "add", "update", "union", "push"),
    ("min", "max"),
    ("any", "all"),
    ("sum", "len"),
    ("count", "is_mine", "is_revealed", "reveal"),
    ("rows", "cols"),
)


Replacements = Iterator[tuple[Mutation, str]]  # Each with the text that takes a node's place.


def changed_lines(scope: Scope, parents: Parents) -> Iterator[Edit]:
    """Every edit of one expression or statement."""
    for node in scope.nodes:
        if isinstance(node, ast.expr):
            for kind, text in _of_expression(node, parents[node], scope):
                yield Edit(kind, (node.lineno,), {node: [text]})
        elif isinstance(node, ast.stmt):
            yield from (Edit(kind, (node.lineno,), {node: [text]}) for kind, text in _of_statement(node, scope))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Tuple):  # A comma is missing in `(0, 1)(1, 0)`.
            yield Edit(Mutation.FORM, (node.lineno,), {node: [node.func, unparse(ast.Tuple(node.args))]})
        if isinstance(node, ast.If) and node.orelse:
            lines = (node.orelse[0].lineno,)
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
        case ast.Break() | ast.Continue() | ast.Return(None | ast.Constant(None)) | ast.Pass():
            yield from ((Mutation.JUMP, jump) for jump in ("continue", "break", "return", "pass"))
            results = (
                ["0", "False", "-1", "[]", *scope.values, *scope.holding("grid")]
                if isinstance(node, ast.Return)
                else []
            )
            yield from ((Mutation.RESULT, f"return {result}") for result in results)
        case ast.Return(ast.expr() as value):
            yield from ((Mutation.JUMP, text) for text in (unparse(value), "continue"))
            yield from _of_result(unparse(value), scope)
        case ast.If(orelse=[]) if not is_guard(node):
            yield Mutation.REPEAT, "while" + unparse(node).removeprefix("if")
        case ast.Global(names) | ast.Nonlocal(names):
            yield from ((Mutation.NAME, f"{word} {', '.join(names)}") for word in ("nonlocal", "global"))
        case ast.AugAssign(target, _, value) | ast.Assign([target], value):
            yield from _of_assignment(node, unparse(target), unparse(value), scope)
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield from _of_unused_value(value, scope)
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign) or is_guard(node):
        yield Mutation.NEEDLESS, "pass"


def _of_result(value: str, scope: Scope) -> Replacements:
    """Other values for a function to return, as for one that counts the last, empty wave too."""
    if value in scope.values or value.startswith(("len(", "max(")):
        yield Mutation.RESULT, "return -1"
        others = f"{value} - 1", f"{value} + 1", f"max({value} - 1, 0)", f"max({value}, 0)"
        yield from ((Mutation.ANSWER_OFF_BY_ONE, f"return {other}") for other in others)
        for left in [name for name in (*scope.values, *scope.holding("set")) if name != value]:
            yield Mutation.INCOMPLETE, f"return -1 if {left} else {value}"
    elif value in scope.holding("set", "list", "dict"):
        yield from ((Mutation.RESULT, f"return {each}") for each in (f"len({value})", f"max({value}, default=0)"))


def _of_assignment(node: ast.stmt, target: str, value: str, scope: Scope) -> Replacements:
    if target.endswith("]") and isinstance(node, ast.Assign):
        yield from [(Mutation.VALUE, f"{target} = str({value})")] if scope.has_text_cells else ()
    elif not target.startswith("("):
        yield from ((Mutation.UPDATE, f"{target} {op} {value}") for op in ("+=", "-=", "|=", "="))
        yield from [(Mutation.UPDATE, f"{target} = max({target}, {value})")] if target in scope.values else ()


def _of_unused_value(value: ast.expr, scope: Scope) -> Replacements:
    """Ways to use a statement's value, as with `n == size(r, c)`, `n + 1`, `print(n)` or `size(r, c)`."""
    text = unparse(value)
    match value:
        case ast.Compare(left, [ast.Eq()], [right]) if not isinstance(left, ast.Call):
            yield from ((Mutation.SIGN, f"{unparse(left)} {op} {unparse(right)}") for op in ("=", "+="))
        case ast.BinOp(ast.Name() | ast.Attribute() as left):
            yield Mutation.SIGN, f"{unparse(left)} = {text}"
        case _ if is_lazy(value):
            yield Mutation.FORM, f"list({text})"
        case ast.Call(function) if "function" in scope.kinds.get(unparse(function), ()) or text.startswith("max("):
            yield from ((Mutation.DROPPED_RESULT, f"{name} {op} {text}") for name in scope.values for op in ("=", "+="))
    yield Mutation.JUMP, f"return {text}"


def _of_expression(node: ast.expr, parent: ast.AST, scope: Scope) -> Replacements:
    if isinstance(node, ast.Name) and node.id == "self":
        return
    is_called = node is getattr(parent, "func", None)
    yield from _by_type(node, parent, is_called, scope)
    if not is_called and type(getattr(node, "ctx", None)) is not ast.Del:
        yield from _for_another_cell(node, scope)
    if isinstance(parent, ast.BoolOp) or _is_condition(node, parent):
        yield Mutation.LOGIC, f"not ({unparse(node)})"
    if isinstance(parent, ast.While):  # The waves may have to stop once nothing is left to reach.
        yield from ((Mutation.LOGIC, f"({unparse(node)}) and {name}") for name in scope.values)
    elif _is_condition(node, parent):
        yield from _longer_conditions(node, scope)
    # In `last_row = len(grid)`, the name asks for an index and not a size.
    if called_name(node) == "len" and re.match(r"(self\.)?(last|max)\w* =", unparse(parent)):
        yield Mutation.NUMBER, f"{unparse(node)} - 1"
    yield from _of_another_type(node, parent, scope)
    if not is_called and isinstance(parent, ast.Compare | ast.Call | ast.Tuple | ast.Subscript):
        yield from _off_by_one(node, parent, scope)


def _of_another_type(node: ast.expr, parent: ast.AST, scope: Scope) -> Replacements:
    """Edits for one thing that is taken for another, such as a cell for its value, or a list for its length."""
    text = unparse(node)
    if node is getattr(parent, "iter", None) and not text.startswith(("range(", "enumerate(", "[", "(")):
        yield from ((Mutation.FORM, each) for each in (f"range({text})", f"range(len({text}))"))
    elif called_name(parent) == "range" and text.partition("[")[0] in scope.holding("grid", "list"):
        yield Mutation.FORM, f"len({text})"
    elif re.fullmatch(r"\{\}|\[\]|set\(\)|\(\)|float\(.*\)", text):
        yield from ((Mutation.FORM, each) for each in ("set()", "[]", "{}", "0"))
    elif copied := re.fullmatch(r"([\w.]+)(?:\.copy\(\)|\[:\])|(?:list|copy|copy\.copy)\(([\w.]+)\)", text):
        yield Mutation.SHARING, f"[list(row) for row in {copied[1] or copied[2]}]"
    for cell in [*scope.cells, *cells_in(node)] if isinstance(parent, ast.Compare | ast.Call | ast.Set) else ():
        for entry in (cell.within(grid) for grid in scope.holding("grid")):
            if text in (cell.whole, entry):
                yield Mutation.FORM, entry if text == cell.whole else cell.whole
    if text in scope.holding("cell") and text in scope.parameters:
        yield Mutation.FORM, f"tuple({text})"


def _by_type(node: ast.expr, parent: ast.AST, is_called: bool, scope: Scope) -> Replacements:
    match node:
        case ast.Name() | ast.Attribute():
            yield from _of_name(node, is_called, scope)
        case ast.Constant(value):
            yield from _of_constant(value, scope)
        case ast.Compare(_, ops, [grid, *_]):
            if isinstance(ops[0], ast.In | ast.NotIn) and unparse(grid) in scope.holding("grid"):
                yield Mutation.FORM, _changed(node, comparators=[ast.Name(f"sum({unparse(grid)}, [])")])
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
        case ast.Subscript(grid, ast.Tuple([row, col])):
            yield Mutation.FORM, f"{unparse(grid)}[{unparse(row)}][{unparse(col)}]"
        case ast.Subscript(waiting, ast.Constant() | ast.UnaryOp()) if isinstance(parent, ast.Assign):
            yield Mutation.FORM, f"{unparse(waiting)}.pop()"
        case ast.Call():
            yield from _of_call(node, scope)
        case ast.Tuple() | ast.List() | ast.Set():
            yield from _of_items(node, parent)


def _of_name(node: ast.Name | ast.Attribute, is_called: bool, scope: Scope) -> Replacements:
    name = unparse(node)
    owner, dot, word = name.rpartition(".")
    if f"self.{name}" in scope.kinds:
        yield Mutation.NAME, f"self.{name}"
    yield from ((Mutation.NAME, f"{owner}{dot}{other}") for other in _confused_with(word))
    if not is_called and (not owner or name in scope.names):
        for other in scope.alike(name):
            is_likely = isinstance(node.ctx, ast.Load) and scope.role_of(other) == scope.role_of(name)
            yield Mutation.NAME if is_likely or name not in scope.kinds else Mutation.UNRELATED_NAME, other
    elif not is_called and isinstance(node.ctx, ast.Load):
        cells = [cell.whole for cell in scope.cells] if owner in scope.holding("board") else [""]
        yield from ((Mutation.FORM, f"{name}({cell})") for cell in cells)
        yield from [(Mutation.FORM, f"len({owner})")] if word in ("length", "size", "len") else ()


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
        yield from ((Mutation.VALUE, text) for text in [*scope.constants, *filter(str.isdecimal, value)])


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
        if isinstance(value, ast.Call) and mirrored(value) not in unparse(node):
            yield Mutation.DIRECTIONS, word.join([*parts, mirrored(value)])
        if isinstance(value, ast.BoolOp):  # `a and b or c` may have been meant as `a and b and c`.
            yield Mutation.LOGIC, other.join([*before, *(f"({unparse(part)})" for part in value.values), *after])


def _of_arithmetic(node: ast.BinOp, scope: Scope) -> Replacements:
    left, right = node.left, node.right
    yield from ((Mutation.SIGN, _changed(node, op=other())) for other in _confused_with(type(node.op)))
    yield from ((Mutation.NUMBER, unparse(side)) for side in (left, right) if not isinstance(side, ast.Constant))
    if isinstance(node.op, ast.Mult) and isinstance(left, ast.List) and len(left.elts) == 1:
        yield Mutation.SHARING, f"[{unparse(left.elts[0])} for _ in range({unparse(right)})]"
    if called_name(left) in ("max", "min") and isinstance(right, ast.Constant):  # The bracket closes too soon.
        yield Mutation.ORDER, unparse(node).replace(unparse(left), unparse(left)[:-1]) + ")"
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
        kind = Mutation.OLDEST if name == "pop" and not arguments else Mutation.NAME
        yield from ((kind, function.removesuffix(name) + take) for take in ("popleft()", "pop(0)"))
    elif name == "max" and len(arguments) == 1:
        yield Mutation.FORM, f"max({listed}, default=0)"
    elif name in ("append", "add", "put") and len(arguments) > 1:
        yield Mutation.FORM, f"{function}(({listed}))"
    elif name == "range" and len(arguments) == 2 and scope.sides:
        start, stop = map(unparse, arguments)
        kind = Mutation.INCOMPLETE if re.search(r"\b(max|min)\(", listed) else Mutation.NEEDLESS
        yield from ((kind, f"range(max({start}, 0), min({stop}, {side}))") for side in scope.sides)
    elif "function" in scope.kinds.get(function, ()) or name == "heappush":  # It may be given too little or too much.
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
        sizes = scope.sizes if len(scope.sizes) == 2 and isinstance(node, ast.BoolOp) else ()
        renamings += [dict(zip(cell[1:], sizes, strict=True)) for cell in scope.cells if sizes]
        yield from _along_the_other_axis(node)
        for renamed in renamings:
            if renamed.keys() <= {*words}:
                yield Mutation.NAME, "".join(renamed.get(word, word) for word in words)


def _along_the_other_axis(node: ast.expr) -> Replacements:
    """`(r, c + 1)` for `(r + 1, c)` or the reverse, as in a line that was copied and not changed."""
    if isinstance(node, ast.Tuple | ast.Call):
        text = unparse(node)
        to_the_column = re.sub(r"(\w+)( [-+] 1), (\w+)(?=[,)])", r"\1, \3\2", text)
        to_the_row = re.sub(r"(?<=[( ])(\w+), (\w+)( [-+] 1)", r"\1\3, \2", text)
        yield from ((Mutation.DIRECTIONS, each) for each in (to_the_column, to_the_row) if each != text)


def _longer_conditions(test: ast.expr, scope: Scope) -> Replacements:
    """The test with one of the usual checks on a cell that it is about."""
    text = unparse(test)
    words = re.findall(r"\w+", text)
    cells = [*cells_in(test), *(cell for cell in scope.cells if {*cell} & {*words})]
    for cell in list(dict.fromkeys(cells))[:2]:
        both = bounds(cell, scope)
        single = [check for check, index in zip(both, cell[1:], strict=True) if index in words]
        for check in [*single, " and ".join(both)] if re.search(r"[<>]|range|\]\[", text) else ():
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
