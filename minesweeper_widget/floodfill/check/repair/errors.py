"""What an error shows: the line where its cause lies, and the edits that only such an error calls for."""

import ast
import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from ...problems.board import MEMBERS
from ...program.script import usual_imports
from ..trials import Trial
from .findings import Finding
from .gaps import missing_definitions
from .mutations import Edit, Mutation, kinds
from .outline import Outline
from .scopes import Scope, is_target, stored, unparse

BAD_INDEX = kinds("COMPARISON LOGIC ORDER NAME SEQUENCE OFF_BY_ONE INCOMPLETE MISSING_GUARD")
BAD_VALUE = kinds("FORM NAME ORDER SIGN UPDATE VALUE NEEDLESS")
UNDEFINED = kinds("SPELLING NAME DECLARATION MISSING_VALUE SEQUENCE INDENT")
BUILT_IN = "True", "False", "None", "range", "len", "enumerate", "max", "min", "self"
PYTHON_2 = {"xrange": "range", "unichr": "chr", "unicode": "str", "long": "int"}


def read_error(outline: Outline, failure: Trial) -> tuple[Finding | None, list[Edit]]:
    """The finding on the error that ended a run, if one did, and the edits for it."""
    error, place = failure.outcome.error, failure.outcome.place
    scopes = [each for each in outline.scopes if place and place.position in each.lines]
    if not (place and scopes and isinstance(error, Exception)):
        return None, []
    scope, line = scopes[-1], place.position
    names = {
        unparse(node) for node in scope.nodes if isinstance(node, ast.Name | ast.Attribute) and node.lineno == line
    }
    if name := _undefined_name(error, names, scope):
        undefined = _UndefinedName(outline, scope, name, line)
        return undefined.finding(isinstance(error, UnboundLocalError)), list(undefined.edits())
    constants = (node.value for node in scope.nodes if isinstance(node, ast.Constant) and node.lineno == line)
    if isinstance(error, KeyError) and error.args in [(each,) for each in constants if isinstance(each, str)]:
        return Finding("uses a key that is not there", f"The dict has no key `{error}`.", line, UNDEFINED), []
    if isinstance(error, LookupError):
        return Finding("", "", line, BAD_INDEX, is_plain=False, related=scope.lines), []
    for loop in (node for node in scope.nodes if isinstance(node, ast.For) and "indices must be" in str(error)):
        variable, items = unparse(loop.target), unparse(loop.iter)
        if f"[{variable}]" in place.text and "range(" not in items:  # As with `for r in grid`, and then `grid[r]`.
            sentence = f"`for {variable} in {items}` gives the items themselves, and not their indexes."
            return Finding("loops over items, not indexes", sentence, loop.lineno, [Mutation.FORM]), []
    for method in outline.helpers.values() if "positional" in str(error) else ():
        if f"self.{method.name}" in names and "self" not in method.parameters:
            with_self: Any = ast.parse(f"def method(self, {unparse(method.tree.args)}): pass").body[0]
            edit = Edit(Mutation.FORM, (method.tree.lineno,), {method.tree.args: [with_self.args]})
            sentence = f"`{method.name}` is a method, so its first parameter must be `self`."
            return Finding("leaves `self` out", sentence, method.tree.lineno, [edit.kind]), [edit]
    # The cause is on the line itself, or else where one of its variables got its value.
    targets = (node for each in outline.scopes for node in each.nodes if isinstance(node, ast.expr) and is_target(node))
    return Finding("", "", line, BAD_VALUE, related={node.lineno for node in targets if unparse(node) in names}), []


def _undefined_name(error: Exception, names: set[str], scope: Scope) -> str:
    """The variable, or the attribute of `self` or of the board, that the error says does not exist."""
    quoted = re.findall(r"'(\w+)'", str(error))
    if quoted and isinstance(error, NameError):
        return str(quoted[0])
    owners = ["self", *scope.holding("board")] if quoted and isinstance(error, AttributeError) else []
    return next((name for owner in owners if (name := f"{owner}.{quoted[-1]}") in names), "")


class _UndefinedName:
    """A name that had no value when a line of a scope used it."""

    def __init__(self, outline: Outline, scope: Scope, name: str, line: int) -> None:
        self._outline, self._scope, self._name, self._line = outline, scope, name, line
        self._owners = [each for each in outline.scopes if name in (*each.assigned, *each.parameters)]
        on_boards = [f"{board}.{member}" for board in scope.holding("board") for member in MEMBERS]
        assignments = (each for each in outline.program.statements if isinstance(each, ast.Assign))
        self._globals = stored(node for each in assignments for node in ast.walk(each))
        self._known = [each for each in (*scope.names, *outline.helpers, *self._globals, *on_boards) if each != name]
        self._nearest = PYTHON_2.get(name) or _nearest(name, self._known, 0.6) or _nearest(name, BUILT_IN, 0.75)

    def finding(self, is_local: bool) -> Finding:
        cause, sentence = self._why_it_has_no_value() if is_local else self._why_it_is_not_defined()
        line, definitions = self._line, self._mentions(self._nearest)
        # If the other name is assigned and never read, and this one is used again and again, the typo is in the other.
        if (
            cause == Mutation.SPELLING.cause
            and [*map(is_target, definitions)] == [True]
            and self._mentions(self._name)[1:]
        ):
            line, sentence = (
                definitions[0].lineno,
                f"It uses `{self._name}`, but the name that it defines is `{self._nearest}`.",
            )
        declarations = (node for node in self._scope.nodes if isinstance(node, ast.Global | ast.Nonlocal))
        related = {self._line, *(node.lineno for node in (*declarations, *self._mentions(self._name)))}
        return Finding(cause, sentence, line, UNDEFINED, related=related)

    def edits(self) -> Iterator[Edit]:
        """Edits that import the name, that put another for each use of it, or that give it a first value."""
        scope, lines = self._scope, (self._line,)
        if (statement := self._import()) and scope.gaps:
            yield Edit(Mutation.DECLARATION, lines, {scope.tree.body[0]: [statement, scope.tree.body[0]]})
        uses = [node for node in self._mentions(self._name) if node in scope.nodes or not self._owners]
        for other in dict.fromkeys(filter(None, [self._nearest, *scope.names])):
            kind = Mutation.SPELLING if other == self._nearest else Mutation.NAME
            yield Edit(kind, lines, {node: [other] for node in uses})
        yield from missing_definitions(scope, self._name)

    def _why_it_has_no_value(self) -> tuple[str, str]:
        scope, name = self._scope, self._name
        outer = scope.outer.names if scope.outer else []
        if name in outer or name in self._globals:
            keyword = "nonlocal" if name in outer else "global"
            sentence = f"`{scope.name}` assigns to `{name}`, which makes it a new local variable there."
            return f"lacks `{keyword}`", f"{sentence} To change the outer one, declare it `{keyword}`."
        return Mutation.MISSING_VALUE.cause, f"On this grid, `{name}` is read before any line has assigned to it."

    def _why_it_is_not_defined(self) -> tuple[str, str]:
        name, nearest = self._name, self._nearest
        if name in PYTHON_2:
            return "is written for Python 2", f"Only Python 2 has `{name}`. In Python 3 it is `{nearest}`."
        if statement := self._import():
            return "lacks an import", f"It uses `{name}` without importing it. Add `{statement}` at the top."
        if self._scope in self._owners and not name.startswith("self."):
            return Mutation.MISSING_VALUE.cause, f"There is no global variable `{name}` yet when this line runs."
        if self._owners and nearest != f"self.{name}" and not name.startswith("self."):
            sentence = f"`{name}` is a local variable of `{self._owners[0].name}`, so this function cannot see it."
            return "uses another function's variable", sentence
        if nearest == f"self.{name}":
            return "leaves `self` out", f"Did you mean `{nearest}`?"
        if nearest:
            return Mutation.SPELLING.cause, f"Did you mean `{nearest}`?"
        return Mutation.MISSING_VALUE.cause, f"No line gives `{name}` a value before this one uses it."

    def _import(self) -> str:
        """The line that imports the name, if it is used like a library's and is unlike the student's own."""
        name = self._name
        is_used_as_one = name == "inf" or re.search(rf"\b{name}[.(]", self._scope.text)
        if self._owners or not is_used_as_one or _nearest(name, self._known, 0.8):
            return ""
        if name in usual_imports():
            return usual_imports()[name].line
        return "import numpy as np" if name == "np" else f"import {name}" if name in sys.stdlib_module_names else ""

    def _mentions(self, name: str) -> list[ast.expr]:
        nodes = (node for each in self._outline.scopes for node in each.nodes)
        return [node for node in nodes if isinstance(node, ast.Name | ast.Attribute) and unparse(node) == name]


def _nearest(name: str, known: list[str] | tuple[str, ...], least_likeness: float) -> str:
    """The known name that is most like this one, if any is. Case, underscores and `self.` make no difference."""

    def plain(text: str) -> str:
        return text.removeprefix("self.").replace("_", "").lower()

    by_plain_form = {plain(each): each for each in reversed(known)}
    return "".join(by_plain_form[each] for each in get_close_matches(plain(name), by_plain_form, 1, least_likeness))
