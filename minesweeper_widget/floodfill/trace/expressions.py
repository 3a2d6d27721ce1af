"""The cell that a line is about, from an expression in it such as `cell`, `grid[r + 1][c]` or `visit(r, c)`."""

import ast
import builtins
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise, permutations
from types import CodeType
from typing import cast

from ...engine.grid import Cell
from .decoders import AccessHistory, Decoder, Layout, Numbers, Places, Sample, sampled
from .snapshots import ContainerSnapshot, Value, Values, is_pair, numbers_in
from .statements import Statement
from .tracer import TracedCall, Tracer
from .watches import GridWatch

Moment = tuple[int, Values]  # A step, and the variables at it.
ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class CellExpression:
    """One or two expressions that may stand for a cell, such as `cell` or `r + 1, c`."""

    def __init__(self, *parts: ast.expr) -> None:
        self.parts, self.text, self.names = parts, ", ".join(map(ast.unparse, parts)), variables_in(*parts)
        self.is_only_names = all(type(part) is ast.Name for part in parts)

    def numbers(self, variables: Values) -> Numbers:
        if is_pair(cell := variables.get(self.text)):
            return cast(Numbers, cell)
        values = tuple(value_of(part, variables) for part in self.parts)
        return numbers_in(values) if all(map(_may_be_in_a_cell, values)) else ()


class CellFinder:
    """An expression that does stand for a cell, with its decoder."""

    def __init__(self, expression: CellExpression, decoder: Decoder) -> None:
        self.expression, self._decoder = expression, decoder
        self._inputs = operator.itemgetter(*expression.names)  # It picks the variables that the cell depends on.
        self._cells: dict[Value, Cell | None] = {}

    def cell(self, variables: Values) -> Cell | None:
        try:
            inputs = self._inputs(variables)
        except KeyError:
            return None
        if not (cell := self._cells.get(inputs)):
            cell = self._cells[inputs] = self._decoder(self.expression.numbers(variables))
        return cell

    def is_row_and_col(self, variables: Values) -> bool:
        """Whether the value is a plain `(row, col)`, which reads the same as its cell."""
        return is_pair(variables.get(self.expression.text)) and self._decoder((0, 1)) == (0, 1)


class CellExpressions:
    """The expressions that say which cell a statement or a call is about."""

    def __init__(self, tracer: Tracer, evidence: AccessHistory) -> None:
        self._evidence, self._indexes, events = evidence, indexes_of_the_grid(tracer), tracer.events
        calls: dict[CodeType, list[Moment]] = defaultdict(list)
        for call in tracer.calls:
            calls[call.code].append((max(call.first - 1, 0), call.arguments))
        self._of_call = {code: self._finders(_parameters(code), sampled(moments)) for code, moments in calls.items()}
        steps: dict[Statement, list[int]] = defaultdict(list)
        for step, event in enumerate(events):
            steps[event.statement].append(step)
        own: dict[Statement, list[CellFinder]] = {}
        in_function: dict[CodeType, list[CellFinder]] = defaultdict(list)
        for statement, its_steps in steps.items():
            moments = [(step, events[step].variables) for step in sampled(its_steps)]
            own[statement] = self._finders(_expressions_in(statement), moments)
            in_function[events[its_steps[0]].call.code] += own[statement]
        self.of_statement: dict[Statement, CellFinder | None] = {}
        for statement, its_steps in steps.items():
            code = events[its_steps[0]].call.code
            others = [*in_function[code], *self._of_call.get(code, ())]
            self.of_statement[statement] = _best_finder(statement, own[statement], others)

    def of_call(self, call: TracedCall) -> Cell | None:
        finders = self._of_call.get(call.code)
        return finders[0].cell(call.arguments) if finders else None

    def _finders(self, expressions: Sequence[CellExpression], moments: Sequence[Moment]) -> list[CellFinder]:
        """A finder for each expression that is a cell at most of the moments."""
        finders = []
        for expression in expressions:
            values = ((step, expression.numbers(variables)) for step, variables in moments)
            samples = [Sample([numbers], step, step, step) for step, numbers in values if 2 <= len(numbers) <= 4]
            may_be_a_cell = expression.names and len(samples) * 2 > len(moments)
            layout = Layout(written=places_in(expression.parts, self._indexes))
            if may_be_a_cell and (decoder := self._evidence.best_decoder(samples, (), layout)):
                finders.append(CellFinder(expression, decoder))
        return finders


def _best_finder(statement: Statement, own: Sequence[CellFinder], others: Sequence[CellFinder]) -> CellFinder | None:
    """The cell that a statement assigns, or else one that it writes out, or else one whose variables it uses.

    So `if 0 <= r < rows and 0 <= c < cols:` is about the cell that other lines of its function write as `grid[r][c]`.
    """
    named = [finder for finder in others if finder.expression.is_only_names]
    used = set() if isinstance(statement.node, ast.For) else _variables_of(statement)
    assigned = (finder for finder in named if finder.expression.names <= set(statement.assigned))
    mentioned = (finder for finder in named if finder.expression.names <= used)
    return next(chain(assigned, own, mentioned), None)


def _expressions_in(statement: Statement) -> list[CellExpression]:
    """The candidates that can be evaluated after the statement has run. That rules out `r + 1` in `r = r + 1`."""
    variables, expressions = _variables_of(statement), {}
    for each in _candidates(statement):
        is_out_of_date = not each.is_only_names and not each.names.isdisjoint(statement.assigned)
        if each.text != "self" and each.names <= variables and not is_out_of_date:
            expressions[each.text] = each
    return list(expressions.values())


def _variables_of(statement: Statement) -> frozenset[str]:
    """Its variables, except a comprehension's own, which are gone when it ends."""
    targets = [node.target for node in statement.nodes if isinstance(node, ast.comprehension)]
    return variables_in(*statement.nodes) - variables_in(*targets)


def _candidates(statement: Statement) -> Iterator[CellExpression]:
    """The names that it assigns one value to, then the pairs that it writes out, and then its single names."""
    assigned = [ast.Name(name) for name in statement.assigned if name.isidentifier()]
    match statement.node:
        case ast.Assign([ast.Tuple()], ast.Tuple()) | ast.Assign([_, _, *_]):  # `a, b = 0, 1` and `a = b = 0`.
            pass
        case _ if assigned:
            yield CellExpression(*assigned)
    if isinstance(statement.node, ast.For):
        return
    for node in statement.nodes:
        match node:
            case ast.Subscript() if indexes := indexes_of(node):
                yield CellExpression(*indexes)
            case ast.Call(func=ast.Name(id=name)) if hasattr(builtins, name):  # `range(top, bottom)` names no cell.
                pass
            case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Call(args=parts):
                yield from (CellExpression(*pair) for pair in pairwise(parts) if _may_be_row_and_col(*pair))
    yield from (CellExpression(node) for node in statement.nodes if isinstance(node, ast.Name))


def _parameters(code: CodeType) -> list[CellExpression]:
    names = [ast.Name(name) for name in code.co_varnames[: code.co_argcount] if name != "self"]
    return [*map(CellExpression, names), *(CellExpression(*pair) for pair in pairwise(names))]


def _may_be_row_and_col(one: ast.expr, other: ast.expr) -> bool:
    """True of `r + 1, c` and `cell[0], cell[1]`, but not of `r - 1, r + 1`, which are two rows."""
    if not variables_in(one) or not variables_in(other):
        return False
    picks_a_part = any(isinstance(node, ast.Subscript | ast.Attribute) for node in ast.walk(one))
    return picks_a_part or variables_in(one) != variables_in(other)


def _may_be_in_a_cell(value: Value) -> bool:
    """Whether a value may be part of a cell. The only containers that may are short lists, as in `cell = [r, c]`."""
    if type(value) is not ContainerSnapshot:
        return value is not None
    return value.kind in ("list", "array") and value.size <= 3 and set(map(type, value.entries or ())) == {int}


def indexes_of(node: ast.AST) -> tuple[ast.expr, ...]:
    """The `r` and `c` of `grid[r][c]` or `grid[r, c]`."""
    match node:
        case ast.Subscript(ast.Subscript(slice=row), col) | ast.Subscript(slice=ast.Tuple([row, col])):
            return row, col
    return ()


def indexes_of_the_grid(tracer: Tracer) -> set[tuple[str, ...]]:
    """The `y` and `x` of each `grid[y][x]`. A table of the fill's own does not count, as it may be column first."""
    grids = (watch for watch in tracer.watchlist.active if isinstance(watch, GridWatch) and watch.shows_picture)
    names = {name for watch in grids for name in watch.names}
    nodes = (node for statement in tracer.reached.statements for node in statement.nodes if indexes_of(node))
    return {tuple(map(ast.unparse, indexes_of(node))) for node in nodes if ast.unparse(node).partition("[")[0] in names}


def places_in(parts: Sequence[ast.expr], indexes: set[tuple[str, ...]]) -> set[Places]:
    """Where among these expressions a row and a column are, given the `indexes_of_the_grid`."""
    texts = list(map(ast.unparse, parts))
    pairs = permutations(range(len(texts)), 2)
    return {Places(len(texts), row, col) for row, col in pairs if (texts[row], texts[col]) in indexes}


def variables_in(*parts: ast.AST) -> frozenset[str]:
    """The variables in these nodes, without the names of the functions that they call."""
    nodes = [node for part in parts for node in ast.walk(part)]
    functions = {node.func for node in nodes if isinstance(node, ast.Call)}
    return frozenset(node.id for node in nodes if isinstance(node, ast.Name) and node not in functions)


def value_of(node: ast.expr, variables: Values) -> Value:
    """The value of plain arithmetic, from the snapshots of the variables. It is None for anything else."""
    match node:
        case ast.Name(id=name):
            return variables.get(name)
        case ast.Constant(value=int(number)):
            return number
        case ast.BinOp(left=left, op=op, right=right) if type(op) in ARITHMETIC:
            one, other = value_of(left, variables), value_of(right, variables)
            with suppress(ZeroDivisionError):
                return ARITHMETIC[type(op)](one, other) if type(one) is type(other) is int else None
        case ast.Subscript(value=value, slice=index):
            whole = value_of(value, variables)
            with suppress(LookupError, TypeError):
                return (whole if type(whole) is tuple else getattr(whole, "entries", ()))[value_of(index, variables)]
        case ast.Attribute(value=value, attr=name):
            return dict(getattr(value_of(value, variables), "fields", ())).get(name)
        case ast.Call(func=ast.Name(id="len"), args=[container]):
            return getattr(value_of(container, variables), "size", None)
    return None
