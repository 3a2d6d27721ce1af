"""Telling which cell a line is about, from what it names: `cell`, `(r, c)`, `grid[r + 1][c]` or `visit(r, c)`.

Each of these is a *subject*. It counts as a cell only if its values over the whole run have a reading.
"""

import ast
import builtins
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any, NamedTuple

from ...engine.cells import Cell
from .readings import Evidence, Numbers, Reading, Sample, spread
from .source import Statement
from .tracer import Call, Fact
from .values import Held, Thing, Value, is_pair, numbers_in

Variables = dict[str, Value]
ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class Subject(NamedTuple):
    text: str
    parts: tuple[ast.expr, ...]
    names: frozenset[str]
    grid: str = ""  # For `grid[r][c]`, the grid's name.

    @classmethod
    def of(cls, *parts: ast.expr, grid: str = "") -> "Subject":
        return cls(", ".join(map(ast.unparse, parts)), parts, _names_in(*parts), grid)

    def numbers(self, variables: Variables) -> Numbers:
        if is_pair(cell := variables.get(self.text)):
            return cell  # type: ignore[return-value]
        try:
            if len(self.parts) == 1:
                return numbers_in(_value_of(self.parts[0], variables))
            return numbers_in(tuple(_value_of(part, variables) for part in self.parts))
        except (LookupError, TypeError, ArithmeticError):
            return ()


class Subjects:
    def __init__(self, facts: Sequence[Fact], evidence: Evidence) -> None:
        self._evidence = evidence
        steps: dict[Statement, list[int]] = defaultdict(list)
        calls: dict[CodeType, list[tuple[int, Call]]] = defaultdict(list)
        for step, fact in enumerate(facts, 1):
            steps[fact.statement].append(step)
            if fact.event == "call" or step == 1:
                call = fact.detail if fact.event == "call" and step > 1 else fact.call
                calls[call.code].append((step, call))
        self._of_statement = {
            statement: self._cells(
                _subjects_of(statement), [(step, facts[step - 1].variables) for step in spread(each)]
            )
            for statement, each in steps.items()
        }
        self._of_call = {
            code: self._cells(_parameters(code), [(step, call.arguments) for step, call in spread(each)])
            for code, each in calls.items()
        }
        # A test such as `0 <= r < rows and 0 <= c < cols` is about the cell that other lines write as (r, c).
        codes = {statement: facts[each[0] - 1].call.code for statement, each in steps.items()}
        for statement, code in codes.items():
            others = [found for each, other in codes.items() if other is code for found in self._of_statement[each]]
            named = _names_in(*(part for part in statement.parts if isinstance(part, ast.Name)))
            self._of_statement[statement] = self._of_statement[statement] or [
                (subject, reading)
                for subject, reading in (*others, *self._of_call.get(code, ()))
                if subject.names <= named and all(isinstance(part, ast.Name) for part in subject.parts)
            ]

    def of_line(self, fact: Fact) -> Cell | None:
        return _first_cell(self._of_statement[fact.statement], fact.variables)

    def of_assignment(self, fact: Fact) -> Cell | None:
        """The cell that it assigned to a variable, or to a row and a column."""
        assigned = fact.statement.assigned
        found = [each for each in self._of_statement[fact.statement] if each[0].names.issubset(assigned)]
        return _first_cell(found, fact.variables)

    def of_call(self, call: Call) -> Cell | None:
        return _first_cell(self._of_call.get(call.code, ()), call.arguments)

    def _cells(
        self, subjects: Sequence[Subject], moments: list[tuple[int, Variables]]
    ) -> list[tuple[Subject, Reading]]:
        found = []
        for subject in subjects:
            values = ((step, subject.numbers(variables)) for step, variables in moments)
            samples = [Sample([numbers], step, step, step) for step, numbers in values if 2 <= len(numbers) <= 4]
            if len(samples) * 2 > len(moments) and (reading := self._evidence.best_reading(samples)):
                found.append((subject, reading))
        return found


def _first_cell(found: Sequence[tuple[Subject, Reading]], variables: Variables) -> Cell | None:
    return found[0][1](found[0][0].numbers(variables)) if found else None


def read_in_grid(fact: Fact) -> list[Cell]:
    """The cells that a step's line reads in the problem's grid, or in a copy of it."""
    cells = []
    for subject in _subjects_of(fact.statement):
        watch = fact.call.grids.get(subject.grid)
        if watch and watch.shows_picture and len(numbers := subject.numbers(fact.variables)) == 2:
            cells.append((numbers[0], numbers[1]))
    return list(dict.fromkeys(cells))


@lru_cache(maxsize=1024)
def _subjects_of(statement: Statement) -> list[Subject]:
    return list({(each.text, each.grid): each for each in _found_in(statement)}.values())


def _found_in(statement: Statement) -> Iterator[Subject]:
    """What it assigns to, then the pairs that it writes out, then its single names."""
    assigned = [ast.Name(name) for name in statement.assigned]
    if assigned and not isinstance(statement.node, ast.AugAssign):
        yield Subject.of(*assigned)
    if isinstance(statement.node, ast.For):
        return
    for node in statement.parts:
        match node:
            case ast.Subscript(value=ast.Subscript(value=grid, slice=row), slice=col):
                yield Subject.of(row, col, grid=ast.unparse(grid))
            case ast.Subscript(value=grid, slice=ast.Tuple(elts=[row, col])):
                yield Subject.of(row, col, grid=ast.unparse(grid))
            case ast.Call(func=ast.Name(id=name)) if hasattr(builtins, name):
                pass
            case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Call(args=parts):
                pairs = ((one, other) for one, other in pairwise(parts) if _are_two_numbers(one, other))
                yield from (Subject.of(*pair) for pair in pairs)
    yield from (Subject.of(node) for node in statement.parts if isinstance(node, ast.Name))


def _parameters(code: CodeType) -> list[Subject]:
    names = [ast.Name(name) for name in code.co_varnames[: code.co_argcount]]
    return [*(Subject.of(name) for name in names), *(Subject.of(*pair) for pair in pairwise(names))]


def _are_two_numbers(one: ast.expr, other: ast.expr) -> bool:
    """As against `(row - 1, row + 1)`, which are two rows."""
    differ = _names_in(one) != _names_in(other) or any(
        isinstance(node, ast.Subscript | ast.Attribute) for node in ast.walk(one)
    )
    return differ and bool(_names_in(one)) and bool(_names_in(other))


def _names_in(*parts: ast.AST) -> frozenset[str]:
    return frozenset(node.id for part in parts for node in ast.walk(part) if isinstance(node, ast.Name))


def _is_a_pair(held: Held) -> bool:
    """Whether it is one cell, written as `[r, c]`, and not a container of cells."""
    return (
        held.kind in ("list", "array") and held.size <= 4 and all(type(each) is int for each in held.entries or [0.0])
    )


def _value_of(node: ast.expr, variables: Variables) -> Any:
    """Works out plain arithmetic on the copies of the variables. Anything else raises."""
    match node:
        case ast.Name(id=name):
            value = variables[name]
            if type(value) is Held and not _is_a_pair(value):
                raise TypeError
            return value
        case ast.Constant(value=int(number)):
            return number
        case ast.BinOp(left=left, op=op, right=right):
            return ARITHMETIC[type(op)](*(operator.index(_value_of(side, variables)) for side in (left, right)))
        case ast.Subscript(value=value, slice=index):
            whole = _value_of(value, variables)
            return (whole.entries or () if type(whole) is Held else whole)[_value_of(index, variables)]
        case ast.Attribute(value=value, attr=name) if type(whole := _value_of(value, variables)) is Thing:
            return dict(whole.fields)[name]
    raise TypeError
