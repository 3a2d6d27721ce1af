"""What a fill's runs show of its code: the lines that run, and the kinds of value that it holds and compares."""

import ast
import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from numbers import Integral, Number
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Any

import numpy as np

from ...problems.board import Board
from ...problems.case import Case
from ...problems.problem import Problem
from ...program.guard import Observer
from ...program.program import Program
from ...program.syntax import called_name
from ...program.text import FILE
from ...trace.snapshots import entries_of
from ..trials import Trial
from .mutations import ADDED_LINE
from .scopes import ValueKind, texts

LOOKS = 1, 2, 8  # The visits to a line at which its variables are read. Others seldom show anything new.
MOST_FIELDS = 12


class LineLog(Observer):
    """An observer that lists the student's lines as they run. Those that an edit has added are left out."""

    def __init__(self) -> None:
        self.lines: list[int] = []

    def on_line(self, frame: FrameType) -> None:
        if frame.f_code.co_filename == FILE and frame.f_lineno != ADDED_LINE:
            self.lines.append(frame.f_lineno)


class Profile(Observer):
    """An observer that notes which lines run, what the names hold, what is compared, and where None is returned."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._comparisons: dict[int, list[Any]] = defaultdict(list)  # By line.
        nodes = [node for statement in program.statements for node in ast.walk(statement)]
        for node in () if any(map(_runs_when_read, nodes)) else filter(_is_a_plain_comparison, nodes):
            self._comparisons[getattr(node, "lineno", 0)].append(node)
        self.compared: dict[ast.Compare, set[tuple[str, str]]] = defaultdict(set)
        self.types_in_grids: set[frozenset[str]] = set()  # A board may hold numbers, and a string for each mine.
        self.trials: list[Trial] = []
        self.lines: list[list[int]] = []  # For each trial, as in a `LineLog`.
        self.kinds: dict[str, set[ValueKind]] = {}
        self.exits: dict[str, dict[int, bool]] = defaultdict(dict)  # By function and line, whether it returned None.
        self._is_raising = False

    def watch(self, problem: Problem, case: Case, lines: int) -> None:
        self._case, self._visits, self._log = case, Counter[int](), LineLog()
        self._grid, self._returns_its_answer = None, problem.answer.is_returned
        self.trials.append(Trial(problem, self._program, case, lines, self))
        self.lines.append(self._log.lines)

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
        self._log.on_line(frame)
        line = frame.f_lineno if frame.f_code.co_filename == FILE else 0
        self._visits[line] += 1
        if self._visits[line] in LOOKS:
            self._look_at(frame)
            for test in self._comparisons[line]:
                self.compared[test].update(_types_compared(test, frame))

    def on_error(self, frame: FrameType, error: BaseException) -> None:
        self._is_raising = True

    def on_return(self, frame: FrameType, value: object) -> None:
        if not self._is_raising:
            exits = self.exits[frame.f_code.co_name]
            exits[frame.f_lineno] = exits.get(frame.f_lineno) or value is None

    def _look_at(self, frame: FrameType) -> None:
        values = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
        values |= frame.f_locals
        if "self" in values:
            members = {**vars(type(values["self"])), **getattr(values["self"], "__dict__", {})}
            values |= {f"self.{name}": value for name, value in members.items() if not name.startswith("__")}
        for name, value in list(values.items()):  # A game's state may be a dict, as in `state["shown"][row][col]`.
            if type(value) is dict and len(value) <= MOST_FIELDS:
                values |= {f"{name}[{key!r}]": each for key, each in value.items() if type(key) is str}
        for name, value in values.items():
            kinds = self.kinds.setdefault(name, set())
            kinds.add(kind := self._kind_of(value))
            self._grid = value if self._grid is None and kind == "grid" else self._grid  # The first is the one given.
            if kind == "grid" and isinstance(value, list):
                samples = {type(each): each for row in value for each in entries_of(row)}.values()
                self.types_in_grids.add(frozenset(map(_type_name, samples)))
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
TYPE_NAMES: list[tuple[Any, str]] = [
    (Number | np.bool_, "number"),
    (str, "string"),
    (tuple, "tuple"),
    (list, "list"),
    (deque, "deque"),
    (set | frozenset, "set"),
    (FunctionType | MethodType, "function"),
]


def _runs_when_read(node: ast.AST) -> bool:
    """Whether it is a property or the like. An observer runs outside the guard, so it must not set such code off."""
    special = "__getitem__", "__getattr__", "__len__", "__iter__", "__missing__"
    return isinstance(node, ast.FunctionDef) and (node.name in special or "property" in str(texts(node.decorator_list)))


def _is_a_plain_comparison(node: ast.AST) -> bool:
    """Whether it is like `a == b` or `a not in b`, with no call or loop in it."""
    parts = ast.walk(node) if isinstance(node, ast.Compare) else ()
    does_work = any(called_name(each) not in ("", "len") or isinstance(each, ast.comprehension) for each in parts)
    if does_work or not isinstance(node, ast.Compare):
        return False
    return [type(op) for op in node.ops] in ([ast.Eq], [ast.NotEq], [ast.In], [ast.NotIn])


def _types_compared(test: ast.Compare, frame: FrameType) -> Iterator[tuple[str, str]]:
    """The types that a comparison meets just now. For `a in b` they are those of `a` and of a few items of `b`."""
    with suppress(Exception):  # A check before it may be what keeps it from raising.
        left, right = eval(_operands(test), frame.f_globals | dict(frame.f_locals))
        is_a_lookup = isinstance(test.ops[0], ast.In | ast.NotIn)
        items = [right] if not is_a_lookup else islice(right, 3) if isinstance(right, Collection) else ()
        yield from [(_type_name(left), _type_name(item)) for item in items]


@lru_cache(maxsize=256)
def _operands(test: ast.Compare) -> CodeType:
    return compile(f"{ast.unparse(test.left)}, {ast.unparse(test.comparators[0])}", "<frozen operands>", "eval")


def _type_name(value: object) -> str:
    return next((name for types, name in TYPE_NAMES if isinstance(value, types)), "")
