"""Which function of a program is the fill. That is read from the text, and never found by trying them.

1. It can be called with the problem's arguments.
2. Printers and tests are passed over.
3. So is a helper: one whose caller fits too, or that is called and has no search in it.
4. If several are left, the problem's usual name settles the doubt, and then having a search. Any other doubt stays.
"""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import CodeType
from typing import NamedTuple

from .problems.catalog import PROBLEMS
from .problems.problem import Problem
from .program.call_graph import CallGraph
from .program.entry import EntryPoint
from .program.outcome import SubmissionError
from .program.program import Program
from .program.syntax import Function, called_name, names_in

TEST_NAME = re.compile(r"_*(test|main$)", re.IGNORECASE)
NO_GRID = re.compile(r"(\w*_)?(file|f?name|filename|path|filepath|text|string|url|args|argv|n|size|times)")


class Option(NamedTuple):
    """A function or a method that could be the fill. `label` is what `entry=` calls it."""

    label: str
    entry: EntryPoint
    code: CodeType
    definition: Function | None  # None if it has no source.

    def calls(self, other: "Option") -> bool:
        names, variable = names_in(self.code), other.entry.variable
        if not other.entry.method:
            return variable in names.globals
        return other.entry.method in names.attributes and variable in (self.entry.variable, *names.globals)


def choose_entry(
    options: Sequence[Option],
    program: Program,
    problem: Problem,
    name: str | None,
    program_for: Callable[[Option], Program],
) -> Option:
    """The option that has this `name`, or else the one that the rule picks. `program` has the text of them all."""
    rule = _EntryRule(options, CallGraph(program.statements), problem)
    named = [each for each in options if each.label == name] or [
        each for each in options if name in (None, *each.label.split("."))
    ]

    def is_for_another(option: Option) -> bool:
        return any(
            each.is_usual_name(option.entry.name) or _solves(program_for(option), each) for each in PROBLEMS.values()
        )

    found = named if name and len(named) == 1 else rule.fills_among(named)
    if len(found) == 1:
        callers = [] if name else rule.callers_of(found[0])
        # The `sink(grid, r, c)` of islands has the parameters of a Minesweeper fill, but cannot take a board.
        if not callers or problem.is_attempted_by(program_for(found[0])) or not any(map(is_for_another, callers)):
            return found[0]
    elif found:
        labels = ", ".join(f"`{each.label}`" for each in found)
        message = f'Several functions could be the fill: {labels}. Say which one, as in entry="{found[0].label}".'
        raise SubmissionError(message, "several-entries")
    wanted = f"named `{name}`" if name and not named else f"that can be called as `{problem.signature}`"
    helpers = ", ".join(f"`{each.label}`" for each in named if problem.fits(each.entry))
    sentences = [f"Your code has no function {wanted}{f', apart from {helpers}' if helpers else ''}."]
    if outer := [each for each in options if not rule.callers_of(each)]:
        sentences.append(f"It has {', '.join(f'`{each.entry}`' for each in outer)}.")
    for each in () if name else outer:
        with suppress(SubmissionError):
            sentences.append(_lacks_self(each, problem) or other_problem(program_for(each), problem))
    raise SubmissionError(" ".join(filter(None, dict.fromkeys(sentences))), "no-entry")


def other_problem(program: Program, problem: Problem) -> str:
    """A sentence on the built-in problem that a program was plainly written for, or nothing."""
    others = [other for other in PROBLEMS.values() if other.name != problem.name and other.fits(program.entry)]
    plain = [other for other in others if _solves(program, other)]
    if not plain and not problem.fits(program.entry):
        plain = [other for other in others if other.as_taken_by(program).is_attempted_by(program)]
    return f'It fits another problem: give problem="{plain[0].name}".' if len(plain) == 1 else ""


def _solves(program: Program, problem: Problem) -> bool:
    return problem.fits(program.entry) and problem.as_taken_by(program).is_solved_by(program)


class _EntryRule:
    """The rule at the top of this file, for the functions of one program."""

    def __init__(self, options: Sequence[Option], graph: CallGraph, problem: Problem) -> None:
        self._options, self._graph, self._problem = options, graph, problem

    def fills_among(self, options: Sequence[Option]) -> list[Option]:
        distinct = {
            each.code: each for each in options
        }.values()  # A method counts once, however often it is inherited.
        fitting = [each for each in distinct if self._problem.fits(each.entry)]
        if serious := [each for each in fitting if self._takes_a_grid(each) and not self._is_passed_over(each)]:
            found = [each for each in serious if not self._is_a_helper(each, serious)]
        else:  # It may be an attempt that has not got far, unless the rest of the text is for something else.
            found = fitting if len(fitting) == len(distinct) else list(filter(self._has_the_usual_name, fitting))
        for clue in self._has_the_usual_name, self._has_a_search, self._suits_the_problem, _is_public:
            found = list(filter(clue, found)) or found
        return found

    def callers_of(self, option: Option) -> list[Option]:
        """The others that call it, at once or through further ones."""
        found = [option]
        for callee in found:
            found += [each for each in self._options if each not in found and each.calls(callee)]
        return [each for each in found if each.code is not option.code]

    def _is_a_helper(self, option: Option, fitting: Sequence[Option]) -> bool:
        callers = [each for each in self.callers_of(option) if not self._is_passed_over(each)]
        if any(each in fitting and option not in self.callers_of(each) for each in callers):
            return True
        return bool(callers) and not self._has_a_search(option) and not self._has_the_usual_name(option)

    def _is_passed_over(self, option: Option) -> bool:
        return self._does_nothing(option) or self._is_a_test(option)

    def _does_nothing(self, option: Option) -> bool:
        """Whether it is a printer, or a stub such as `return 0`: it changes nothing, and works out no result."""
        node = option.definition
        return node is not None and not _returns_a_result(node) and not self._graph.does_work(node)

    def _is_a_test(self, option: Option) -> bool:
        """Whether it only tries out another that fits, as `def demo(grid): print(count(grid))` does."""
        others = (each for each in self._options if option in self.callers_of(each))
        if not any(self._problem.fits(each.entry) and self._has_a_search(each) for each in others):
            return False
        if TEST_NAME.match(option.entry.name) or not option.entry.parameters:
            return True
        node = option.definition
        if node is None or _returns_a_result(node):
            return False
        statements = (each for each in ast.walk(node) if isinstance(each, ast.Expr) and called_name(each.value))
        only_shows = all(called_name(each.value) in ("print", "display", "pprint") for each in statements)
        has_checks = any(isinstance(each, ast.Assert) or called_name(each) == "print" for each in ast.walk(node))
        return self._problem.answer.is_returned or (only_shows and has_checks)

    def _takes_a_grid(self, option: Option) -> bool:
        """As against `def solve(path)`, which reads the grid from somewhere."""
        return not any(map(NO_GRID.fullmatch, option.entry.parameters[:1])) or self._has_the_usual_name(option)

    def _has_the_usual_name(self, option: Option) -> bool:
        return self._problem.is_usual_name(option.entry.name)

    def _has_a_search(self, option: Option) -> bool:
        return option.definition is None or self._graph.has_a_search(option.definition)

    def _suits_the_problem(self, option: Option) -> bool:
        """Whether it returns a result if the problem needs one, and is not named for another problem."""
        if any(other.is_usual_name(option.entry.name) for other in PROBLEMS.values()):
            return self._has_the_usual_name(option)
        return not (self._problem.answer.is_returned and option.definition) or _returns_a_result(option.definition)


def _is_public(option: Option) -> bool:
    return not option.entry.name.startswith("_")


def _returns_a_result(node: ast.AST) -> bool:
    """Whether a function returns anything but a constant. The functions inside it do not count."""
    if isinstance(node, ast.Lambda | ast.Return):
        value = node.body if isinstance(node, ast.Lambda) else node.value
        return value is not None and not isinstance(value, ast.Constant)
    blocks = (each for each in ast.iter_child_nodes(node) if not isinstance(each, Function | ast.expr))
    return any(map(_returns_a_result, blocks))


def _lacks_self(option: Option, problem: Problem) -> str:
    """A sentence on a method that would fit with `self` before its parameters, or nothing."""
    parameters = option.code.co_varnames[: option.code.co_argcount]
    if not option.entry.method or "self" in parameters or len(parameters) != len(problem.parameters):
        return ""
    written = f"{option.entry.name}({', '.join(parameters)})"
    return f"A method's first parameter is its object, so `{written}` needs `self` before the others."
