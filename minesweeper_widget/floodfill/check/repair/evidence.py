"""Evidence: what a fill's runs show of its code, and the findings that follow from that."""

import ast
import re
from ast import unparse
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from numbers import Integral
from types import FrameType, FunctionType, MethodType
from typing import Any, NamedTuple

import numpy as np

from ...problems.board import Board
from ...problems.case import Case
from ...problems.problem import Problem
from ...program.guard import Observer
from ...program.program import Program
from ...program.syntax import called_name
from ...program.text import FILE
from ..trials import Trial
from .edits import Edit, Mutation
from .scopes import Scope, ValueKind, is_lazy, is_target

LOOKS = 3  # The variables are read on the first few visits to each line. Later ones seldom show anything new.


class Profile(Observer):
    """An observer that notes which lines run, what kind of value each name holds, and which functions return None."""

    def __init__(self) -> None:
        self.trials: list[Trial] = []
        self.lines: list[set[int]] = []  # For each trial.
        self.kinds: dict[str, set[ValueKind]] = {}
        self.returns_none: dict[str, set[bool]] = defaultdict(set)  # By the function's name.
        self._is_raising = False

    def watch(self, problem: Problem, program: Program, case: Case, lines: int) -> None:
        self._case, self._visits = case, Counter[int]()
        self._grid, self._returns_its_answer = None, problem.answer.is_returned
        self.trials.append(Trial(problem, program, case, lines, self))
        self.lines.append(set(self._visits))

    @property
    def constants(self) -> list[str]:
        """The literals that a fill may compare a cell with, such as `0` or `'M'`. Counts and colours are left out."""
        if self._case.color is not None:
            return []
        before = [trial.problem.inputs(None, trial.case).grid for trial in self.trials]
        grids = [grid for grid in (*before, *(trial.expected for trial in self.trials)) if isinstance(grid, list)]
        values = {repr(value) for grid in grids for row in grid if isinstance(row, list) for value in row}
        return sorted(text for text in values if not re.fullmatch(r"'?[2-9]'?", text))[:8]

    def on_line(self, frame: FrameType) -> None:
        self._is_raising = False
        line = frame.f_lineno if frame.f_code.co_filename == FILE else 0
        self._visits[line] += 1
        if self._visits[line] <= LOOKS:
            self._look_at(frame)

    def on_error(self, frame: FrameType, error: BaseException) -> None:
        self._is_raising = True

    def on_return(self, frame: FrameType, value: object) -> None:
        if not self._is_raising:
            self.returns_none[frame.f_code.co_name].add(value is None)

    def _look_at(self, frame: FrameType) -> None:
        values = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
        values |= frame.f_locals
        if "self" in values:
            members = {**vars(type(values["self"])), **getattr(values["self"], "__dict__", {})}
            values |= {f"self.{name}": value for name, value in members.items() if not name.startswith("__")}
        for name, value in values.items():
            kinds = self.kinds.setdefault(name, set())
            kinds.add(kind := self._kind_of(value))
            self._grid = value if self._grid is None and kind == "grid" else self._grid  # The first is the one given.
            if kind == "grid" and value is self._grid and self._returns_its_answer:
                kinds.add("input")

    def _kind_of(self, value: Any) -> ValueKind:
        if isinstance(value, list | tuple) and len(value) == 2 and all(isinstance(each, Integral) for each in value):
            return "cell"
        if isinstance(value, list) and len(value) == self._case.rows and all(map(self._is_row, value)):
            return "grid"
        return next((kind for types, kind in KINDS if isinstance(value, types)), "other")

    def _is_row(self, value: object) -> bool:
        return isinstance(value, list) and len(value) == self._case.cols


KINDS: list[tuple[Any, ValueKind]] = [
    (Integral, "number"),
    (str, "text"),
    (np.ndarray, "grid"),
    (Board, "board"),
    (set, "set"),
    (dict, "dict"),
    (list | deque, "list"),
    (FunctionType | MethodType, "function"),
]


class Finding(NamedTuple):
    """A likely bug that the runs showed. The edits of its `line`, or of its `kind`, are tried first.

    If `is_plain`, the line is named even though no edit makes the fill pass.
    """

    cause: str
    sentence: str
    line: int | None
    kind: Mutation | None = None
    is_plain: bool = True

    def suggests(self, edit: Edit) -> bool:
        return edit.kind is self.kind or (self.line in edit.lines and not edit.kind.adds_a_line)


def findings_in(scope: Scope, ran: set[ast.AST], failure: Trial, profile: Profile, used: set[str]) -> Iterator[Finding]:
    """`ran` has the statements that ran on the failing case, and `used` the functions whose results some code uses."""
    statements = [node for node in scope.nodes if isinstance(node, ast.stmt) and node in ran]
    if scope.name in used and scope.gaps and not scope.is_generator:
        yield from _returns_none(scope, profile.returns_none[scope.name], failure)
    yield from _without_effect(statements)
    yield from _passed_on_unchanged(scope, statements)
    yield from _never_added_to(scope)
    if failure.ran_out:
        yield from _marked_too_late(scope, statements)


def used_results(parents: Mapping[ast.AST, ast.AST]) -> set[str]:
    """The names of the functions that are called for their value."""

    def is_dropped(node: ast.AST) -> bool:
        parent = parents[node]
        only_holds_it = isinstance(parent, ast.ListComp | ast.Tuple | ast.BoolOp | ast.IfExp)
        return isinstance(parent, ast.Expr) or (only_holds_it and is_dropped(parent))

    calls = (node for node in parents if called_name(node) and not isinstance(parents[node], ast.Return | ast.Lambda))
    return {called_name(call) for call in calls if not is_dropped(call)}


def never_called(name: str) -> Finding:
    return Finding("never calls its helper", f"`{name}` is never called.", None, Mutation.MISSING_CALL)


def _returns_none(scope: Scope, results: set[bool], failure: Trial) -> Iterator[Finding]:
    if results == {True} or (True in results and "NoneType" in str(failure.outcome.error)):
        how_often = "always" if results == {True} else "sometimes"
        sentence = f"`{scope.name}` {how_often} returns None, but its result is used."
        bare = [node for node in scope.nodes if isinstance(node, ast.Return) and not node.value]
        ending = [node for node in ast.walk(scope.tree.body[-1]) if isinstance(node, ast.stmt)]
        line = bare[0].lineno if bare else max(node.lineno for node in ending)
        yield Finding("uses a helper that returns None", sentence, line, Mutation.MISSING_JUMP, is_plain=False)


def _without_effect(statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    cause = "has a statement with no effect"
    for value in (each.value for each in statements if isinstance(each, ast.Expr)):
        if is_lazy(value):
            sentence = "One statement has no effect: a map or a generator does nothing until something loops over it."
            yield Finding(cause, sentence, value.lineno)
        elif isinstance(value, ast.Compare | ast.BoolOp | ast.BinOp | ast.Name | ast.Attribute):
            calls = {called_name(node) for node in ast.walk(value)}
            if calls <= {"", "len", "range", "str"}:
                sentence = "One statement has no effect: it works out a value, and nothing uses that."
                yield Finding(cause, sentence, value.lineno, is_plain=isinstance(value, ast.Compare))


def _passed_on_unchanged(scope: Scope, statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    """The bug of `fill(row, col)` inside `fill(row, col)`, or of `todo.append(cell)` after `cell = todo.pop()`."""
    stores = [node.id for node in scope.nodes if isinstance(node, ast.Name) and is_target(node)]
    assignments = [each for each in statements if isinstance(each, ast.Assign)]
    takes = [each for each in assignments if called_name(each.value) in ("pop", "popleft")]
    taken = {(unparse(each.value).rpartition(".pop")[0], unparse(each.targets[0])) for each in takes}
    for call in (each.value for each in statements if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call)):
        arguments = [unparse(each) for each in call.args]
        if called_name(call) == scope.name:
            is_unchanged = arguments == scope.arguments and not {*arguments} & {*stores}
        else:
            waiting = unparse(call.func).removesuffix(".append")
            names = re.findall(r"\w+", unparse(call).removeprefix(unparse(call.func)))
            is_taken = called_name(call) == "append" and (waiting, *arguments) in taken
            is_unchanged = is_taken and all(stores.count(name) == 1 for name in names)
        if arguments and is_unchanged:
            sentence = "It passes on the same cell that it is at, unchanged, and not a neighbour."
            yield Finding("passes on the same cell", sentence, call.lineno)


def _never_added_to(scope: Scope) -> Iterator[Finding]:
    """The bug of `seen = set()` and `if cell not in seen:`, with no `seen.add(cell)` anywhere."""
    nodes = list(ast.walk(scope.tree))
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    tests = (node for node in nodes if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn))
    asked = Counter(unparse(test.comparators[0]) for test in tests)
    for node in scope.nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if asked[name] == uses[name] - 1 > 0 and _is_new(value):
                sentence = f"It looks in `{name}`, but never adds anything to it."
                yield Finding("never remembers a cell", sentence, None, Mutation.MISSING_STEP)


def _is_new(value: ast.expr) -> bool:
    """Whether this makes a set or a list that is empty, or holds only the start."""
    return bool(re.fullmatch(r"set\(\)|\[\]|(set\()?[{\[]\(?[a-z_]\w*(, \w+\))?[}\]]\)?", unparse(value)))


def _marked_too_late(scope: Scope, statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    """The bug of `seen.add(cell)` after the recursive calls, so that the run never gets to it."""
    for gap in scope.gaps if not any(map(_is_mark, statements)) else ():
        earlier = (node for each in gap.block[: gap.position] if each in statements for node in ast.walk(each))
        if gap.following and _is_mark(gap.following) and any(called_name(node) == scope.name for node in earlier):
            sentence = "It marks a cell too late: only after the calls for its neighbours, which come back to it first."
            yield Finding("marks a cell only after the recursion", sentence, gap.following.lineno)


def _is_mark(statement: ast.stmt) -> bool:
    is_entry = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript)
    return is_entry or (isinstance(statement, ast.Expr) and called_name(statement.value) in ("add", "reveal"))
