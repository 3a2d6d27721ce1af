"""An edit of a student's code, and the kinds of slip that edits undo."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .scopes import is_target, unparse

Changes = Mapping[ast.AST, Sequence[ast.AST | str]]  # What takes the place of each node.
Parents = Mapping[ast.AST, ast.AST]
ADDED_LINE = 1_000_000  # A new line needs a number of its own to count as work.
QUOTED = ast.expr | ast.Assign | ast.AugAssign | ast.Return
WORD = re.compile(r"(?<![.\w'])(?:self\.)?[A-Za-z_]\w*(?![\w(])")  # A variable, and not a function that is called.


class Mutation(Enum):
    """A kind of edit: its round of the search, the slip that it undoes, and advice that does not give the fix away.

    The commonest slips come first. An edit that adds or drops code comes late: it can make up for a slip elsewhere.
    """

    SPELLING = 0, "uses an undefined name", "Check the spelling of each name in {}."
    LIMIT = 0, "has a fixed limit", "The number in {} is too small for some grids. Does it need a limit at all?"
    DECLARATION = 0, "lacks a declaration", "An import, a `global` or a `nonlocal` is missing."
    OLDEST = 0, "uses a stack where a queue is needed", "{} takes the newest cell. Which one is the nearest?"
    OVERWRITE = 0, "overwrites a loop variable", "This line overwrites a row or column that the next iteration needs."
    LOGIC = 1, "has a wrong condition", "Check {}: for which values is it true, and when should it be?"
    COMPARISON = 1, "has a wrong comparison", "Check the comparison operator in {}. What if both sides are equal?"
    JUMP = 1, "returns or leaves a loop wrongly", "Should this line return, break, continue, or just go on?"
    RESULT = 1, "returns a wrong value", "Check the value that this line returns."
    SIGN = 1, "has a wrong operator", "Check the operators in {}."
    UPDATE = 1, "updates a variable wrongly", "Check {}. What should happen to the variable's old value?"
    NUMBER = 1, "has a wrong number", "Check the numbers in {}, by working through this grid by hand."
    VALUE = 1, "uses a wrong cell value", "Check {} against what a cell should hold: both the value and its type."
    ORDER = 1, "has things in the wrong order", "Is everything in {} in the right place?"
    NAME = 1, "uses the wrong name", "Check each name in {}: is it the one that you mean?"
    FORM = 1, "builds or uses a value wrongly", "What does Python make of {}, and is that what you need here?"
    SHARING = 1, "has rows that are the same list", "{} makes no new rows, so a change to one shows elsewhere too."
    REPEAT = 1, "runs a block too few times", "This block runs less often than it needs to. When should it run?"
    DIRECTIONS = 1, "has wrong directions", "Check the directions in {}. Does each one come just once?"
    INDENT = 1, "indents a line wrongly", "Check the indentation of this line: which block should it be in?"
    MISSING_DIRECTION = 1, "forgets a direction", "One direction is missing near this line."
    SEQUENCE = 2, "has a statement in the wrong place", "This line is in the wrong place. When should it run?"
    MISSING_SAME_COLOR = 2, "misses a special case", "What should it do if the start has the new colour already?"
    MISSING_VALUE = 2, "uses a variable that has no value", "No line gives `{}` its first value."
    ANSWER_OFF_BY_ONE = 3, "is off by one", "Count by hand what this line returns on this grid, and what it should."
    DROPPED_RESULT = 3, "drops the result of a call", "What happens to the value that this call returns?"
    MISSING_JUMP = 3, "lacks a return or a break", "A `return`, `break` or `continue` is missing near this line."
    MISSING_STEP = 4, "lacks a statement", "A statement that changes `{}` is missing near this line."
    MISSING_CALL = 5, "lacks a call", "A call of `{}` is missing near this line."
    OFF_BY_ONE = 6, "is off by one", "Is a value in {} one too large or too small?"
    INCOMPLETE = 7, "has an incomplete condition", "{} leaves a case out. Which other check does it need?"
    MISSING_GUARD = 8, "lacks a check", "A check is missing near this line. When should the code here be skipped?"
    NEEDLESS = 9, "has extra code or wrong arguments", "Check {}: part of it is wrong, or should not be there."
    UNRELATED_NAME = 9, "uses the wrong name", "Check each variable in {}: is it the one that you mean?"
    FIXED_VALUE = 9, "has a number in place of a variable", "Should the number in {} be the same every time?"

    def __init__(self, round_number: int, cause: str, advice: str) -> None:
        self.round_number, self.cause, self.advice = round_number, cause, advice

    @property
    def adds_a_line(self) -> bool:
        return self.name.startswith("MISSING") or self is Mutation.DECLARATION

    @property
    def is_between_lines(self) -> bool:
        return self.adds_a_line or self in (Mutation.INDENT, Mutation.SEQUENCE, Mutation.OVERWRITE)


def kinds(names: str) -> set[Mutation]:
    return {Mutation[name] for name in names.split()}


REPEATABLE = kinds("LOGIC COMPARISON SIGN UPDATE NUMBER VALUE ORDER NAME FORM OFF_BY_ONE NEEDLESS")


class Edit(NamedTuple):
    """A small change to some code. `lines` are those to show the student."""

    kind: Mutation
    lines: tuple[int, ...]
    changes: Changes
    is_repeated: bool = False  # Whether it undoes the same slip in several places.

    @property
    def round_number(self) -> int:
        return self.kind.round_number + self.is_repeated

    @property
    def new_text(self) -> str:
        return " ".join(each for nodes in self.changes.values() for each in nodes if isinstance(each, str))

    def advice(self, parents: Parents) -> str:
        """Its kind's advice, on the code that it changes, or on the variable or function of the line that it adds."""
        if self.kind.adds_a_line:
            return self.kind.advice.format(*re.findall(r"(?:self\.)?\w+", self.new_text))
        node = next(iter(self.changes))
        # A bare number or name says too little, so the expression round it is quoted.
        while isinstance(node, ast.Constant | ast.Name | ast.UnaryOp) and isinstance(parents[node], QUOTED):
            node = parents[node]
        return self.kind.advice.format(f"`{unparse(node).splitlines()[0]}`")

    def applied(self, statements: Sequence[ast.stmt], parents: Parents) -> list[ast.stmt]:
        """The statements with this edit. They share every part that stays the same."""
        ancestors = set()
        for each in self.changes:
            while each in parents:
                ancestors.add(each := parents[each])
        return [self._rebuilt(statement, ancestors) for statement in statements]

    def _rebuilt(self, node: Any, ancestors: set[ast.AST]) -> Any:
        if node not in ancestors:
            return node
        rebuilt = ast.AST.__new__(type(node))  # This runs for every edit, and `copy` is slower.
        vars(rebuilt).update(vars(node))
        touched = ancestors | self.changes.keys()
        for field, value in ast.iter_fields(node):
            if isinstance(value, list) and not touched.isdisjoint(value):
                setattr(rebuilt, field, [new for old in value for new in self._in_place_of(old, ancestors)])
            elif isinstance(value, ast.AST) and value in touched:
                setattr(rebuilt, field, self._in_place_of(value, ancestors)[0])
        return rebuilt

    def _in_place_of(self, old: Any, ancestors: set[ast.AST]) -> list[Any]:
        if old not in self.changes:
            return [self._rebuilt(old, ancestors)]
        line = ADDED_LINE if self.kind.is_between_lines else getattr(old, "lineno", ADDED_LINE)
        return [
            _parsed(new, old, line) if isinstance(new, str) else self._rebuilt(new, ancestors)
            for new in self.changes[old]
        ]


def repeated(edits: Iterable[Edit], parents: Parents) -> Iterator[Edit]:
    """Edits that join those which do the same to look-alike code, as to both `r <= rows` and `c <= cols`."""

    @cache
    def slot(node: ast.AST) -> tuple[object, ...]:
        """The form of the comparison or the call round an expression, and the way down from that."""
        parent = parents[node]
        if not isinstance(node, ast.expr) or not isinstance(parent, ast.expr) or isinstance(parent, ast.BoolOp):
            return (_form(unparse(node)),)
        outer = (_form(unparse(parent)),) if isinstance(parent, ast.Compare | ast.Call) else slot(parent)
        return *outer, list(ast.iter_child_nodes(parent)).index(node)

    groups: dict[object, dict[ast.AST, Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.kind in REPEATABLE:
            node = next(iter(edit.changes))
            new_names = frozenset(WORD.findall(edit.new_text)).difference(WORD.findall(unparse(node)))
            groups[edit.kind, slot(node), _form(edit.new_text), new_names].setdefault(node, edit)
    for first, *others in (group.values() for group in groups.values() if len(group) > 1):
        changes = {node: new for each in (first, *others) for node, new in each.changes.items()}
        yield Edit(first.kind, first.lines, changes, is_repeated=True)


@lru_cache(maxsize=4096)
def _form(text: str) -> str:
    """Some code without its variables, so that `r < len(grid)` and `c < len(grid[0])` look the same."""
    return WORD.sub("_", text.replace("[0]", ""))


def _parsed(text: str, old: ast.AST, line: int) -> Any:
    """The text as a node that can stand where the old one does, on this line."""
    source = text if isinstance(old, ast.stmt) else f"{text} = 0" if is_target(old) else f"({text})"
    statement: Any = ast.increment_lineno(ast.parse(source), line - 1).body[0]
    return statement if isinstance(old, ast.stmt) else statement.targets[0] if is_target(old) else statement.value
