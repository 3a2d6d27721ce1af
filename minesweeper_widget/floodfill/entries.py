"""Which function of a program is the fill. That is read from the text, and never found by trying them.

1. It can be called with the problem's arguments.
2. Printers, stubs and tests are passed over.
3. So is a helper: one whose caller fits too, or that is called and has no search in it. One with the usual name is
   a helper only to a caller that hands its grid on to it.
4. If several are left, the usual name wins, then a search, then a returned answer, and then a public name.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from types import CodeType
from typing import Any, NamedTuple

from .problems.catalog import PROBLEMS
from .problems.problem import Problem
from .program.call_graph import CallGraph
from .program.entry import EntryPoint
from .program.outcome import SubmissionError
from .program.program import Program
from .program.syntax import Function, called_name, names_in, returned_by

TEST_NAME = re.compile(r"(\w*_)?(test|demo|bench)|main$", re.IGNORECASE)
TYPES_OF_RESULTS: dict[type, type] = {ast.JoinedStr: str, ast.Compare: bool}
NOT_A_GRID = re.compile(r"(\w*_)?(file|f?name|filename|path|filepath|text|string|url|args|argv|n|size|times)")
OWN_SIGNATURE = "An exercise that has a signature of its own is checked with `call=`."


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


ProgramFor = Callable[[Option], Program]  # Makes the program that has this option as its entry point.


def choose_entry(
    options: Sequence[Option],
    program: Program,
    problem: Problem,
    name: str | None,
    program_for: ProgramFor,
) -> Option:
    """The option that has this `name`, or else the one that the rule picks. `program` has the text of them all."""
    rule = _EntryRule(options, CallGraph(program.statements), problem)
    exact = [each for each in options if each.label == name]
    named = exact or [each for each in options if name in (None, *each.label.split("."))]
    found = named if name and len(named) == 1 else rule.fills_among(named)
    if len(found) > 1:
        labels = ", ".join(f"`{each.label}`" for each in found)
        message = f'Several functions could be the fill: {labels}. Say which one, as in entry="{found[0].label}".'
        raise SubmissionError(message, "several-entries")
    if found and (name or not _helps_another_problem(found[0], rule.callers_of(found[0]), problem, program_for)):
        return found[0]
    outer = [each for each in options if not rule.callers_of(each)]
    sentences = _what_it_lacks(name, named, outer, problem)
    if not name:
        advice = [_advice_on(each, problem, program_for) for each in outer]
        sentences += advice if any(advice) else [OWN_SIGNATURE] * any(map(rule.has_a_search, outer))
    raise SubmissionError(" ".join(filter(None, dict.fromkeys(sentences))), "no-entry")


def task_of_a_lesson(names: Iterable[str], program: Program, problem: Problem) -> str | None:
    """The name such as `my_fill`, in a file that uses `check_fill` itself. Its other fills are there for practice."""
    is_a_lesson = any("check_fill" in line for line in program.text.lines)
    tasks = {name for name in names if name.startswith("my_") and problem.is_usual_name(name.removeprefix("my_"))}
    return tasks.pop() if is_a_lesson and len(tasks) == 1 else None


def _helps_another_problem(
    option: Option, callers: Sequence[Option], problem: Problem, program_for: ProgramFor
) -> bool:
    """The `sink(grid, r, c)` of islands has the parameters of a Minesweeper fill, but cannot take a board."""
    if not callers:
        return False
    helper = program_for(option)
    if _has_the_words_of(helper, problem) or problem.is_attempted_by(helper):
        return False
    if any(other.is_usual_name(each.entry.name) for each, other in product(callers, PROBLEMS.values())):
        return True
    return any(other_problem(program_for(each), problem) for each in callers)


def _what_it_lacks(name: str | None, named: Sequence[Option], outer: Sequence[Option], problem: Problem) -> list[str]:
    wanted = f"named `{name}`" if name and not named else f"that can be called as `{problem.signature}`"
    if passed_over := ", ".join(f"`{each.label}`" for each in named if problem.fits(each.entry)):
        wanted += f", apart from {passed_over}. If that is the fill, name it with `entry=`"
    present = ", ".join(f"`{each.entry}`" for each in outer)
    return [f"Your code has no function {wanted}.", present and f"It has {present}."]


def _advice_on(option: Option, problem: Problem, program_for: ProgramFor) -> str:
    """A sentence on a method that would fit with `self` before its parameters, or on the problem that it is for."""
    parameters = option.code.co_varnames[: option.code.co_argcount]
    if option.entry.method and "self" not in parameters and len(parameters) == len(problem.parameters):
        written = f"{option.entry.name}({', '.join(parameters)})"
        return f"A method's first parameter is its object, so `{written}` needs `self` before the others."
    with suppress(SubmissionError):
        return other_problem(program_for(option), problem)
    return ""


def other_problem(program: Program, problem: Problem) -> str:
    """A sentence on the built-in problem that a program was evidently written for, or nothing."""
    if program.adapter:  # The teacher has fitted it to this problem.
        return ""
    others = [other for other in PROBLEMS.values() if other.name != problem.name and other.fits(program.entry)]
    matching = [other for other in others if _solves(program, other)]
    matching = matching or [other for other in others if _shows_signs_of(program, other, problem)]
    if not (matching or problem.fits(program.entry) or _has_the_words_of(program, problem)):
        matching = [other for other in others if other.as_taken_by(program).is_attempted_by(program)]
    return f'It fits another problem: give problem="{matching[0].name}".' if len(matching) == 1 else ""


def _shows_signs_of(program: Program, other: Problem, problem: Problem) -> bool:
    """Whether a program's text is that of the `other` problem, and not of the one that is set."""
    entry = program.entry
    has_its_words = _has_the_words_of(program, other) and not _has_the_words_of(program, problem)
    if problem.fits(entry):
        there, here = (each.probe(program, each.case())[0] for each in (other, problem))
        return has_its_words and there.lines >= here.lines
    # `floodFill(image, sr, sc, newColor)` paints, but `flood_fill(grid, row, col, seen)` may be anyone's helper.
    has_its_signature = other.is_usual_name(entry.name) and other.parameters[-1] in str(entry).lower()
    return has_its_words or has_its_signature


def _has_the_words_of(program: Program, problem: Problem) -> bool:
    """Whether it has two of a problem's words, such as "E" and "M", or `board.reveal` and `board.count`."""
    return len(program.vocabulary() & problem.grids.vocabulary) > 1


def _solves(program: Program, problem: Problem) -> bool:
    return problem.fits(program.entry) and problem.as_taken_by(program).is_solved_by(program)


class _EntryRule:
    """The rule at the top of this file, for the functions of one program."""

    def __init__(self, options: Sequence[Option], graph: CallGraph, problem: Problem) -> None:
        self._options, self._graph, self._problem = options, graph, problem

    def fills_among(self, options: Sequence[Option]) -> list[Option]:
        # A method counts once, however many classes inherit it.
        distinct = {each.code: each for each in options}.values()
        fitting = [each for each in distinct if self._problem.fits(each.entry)]
        if plausible := [each for each in fitting if self._takes_a_grid(each) and not self._is_passed_over(each)]:
            found = [each for each in plausible if not self._is_a_helper(each, plausible)]
        else:  # A lone function, or a stub, is an attempt that has not got far.
            found = fitting if len(distinct) == 1 else list(filter(self._is_a_stub, fitting))
        for clue in self._has_the_usual_name, self.has_a_search, self._suits_the_problem, _is_public:
            found = list(filter(clue, found)) or found
        return found

    def callers_of(self, option: Option) -> list[Option]:
        """The others that call it, directly or indirectly."""
        found = [option]
        for callee in found:
            found += [each for each in self._options if each not in found and each.calls(callee)]
        return [each for each in found if each.code is not option.code]

    def _is_a_helper(self, option: Option, fitting: Sequence[Option]) -> bool:
        callers = [each for each in self.callers_of(option) if not self._is_passed_over(each)]
        outer = [each for each in callers if each in fitting and option not in self.callers_of(each)]
        if self._has_the_usual_name(option):
            return any(self._has_the_usual_name(each) or self._hands_on(each, option) for each in outer)
        return bool(outer or (callers and not self.has_a_search(option)))

    def _hands_on(self, caller: Option, callee: Option) -> bool:
        """Whether it is a wrapper, as with `return numIslands(grid) + 1` or a guard before `fill(grid, ...)`."""
        nodes: list[Any] = list(ast.walk(caller.definition)) if caller.definition else []
        kinds: Any = ast.Return if self._problem.answer.is_returned else ast.Return | ast.Expr
        values = [node.value for node in nodes if isinstance(node, kinds)]
        values = [each.left if isinstance(each, ast.BinOp) else each for each in values]
        calls = (each for each in values if called_name(each) == callee.entry.name)
        has_its_grid = any([*map(ast.unparse, call.args[:1])] == caller.entry.parameters[:1] for call in calls)
        return has_its_grid and not any(isinstance(node, ast.For) for node in nodes)

    def _is_passed_over(self, option: Option) -> bool:
        return self._does_nothing(option) or self._is_a_test(option)

    def _does_nothing(self, option: Option) -> bool:
        """Whether it is a printer, or a stub such as `return 0`: it changes nothing, and works out no result."""
        node = option.definition
        return node is not None and not any(_results_of(node)) and not self._graph.does_work(node)

    def _is_a_stub(self, option: Option) -> bool:
        is_a_printer = option.definition is not None and self._graph.shows_something(option.definition)
        return self._has_the_usual_name(option) or (self._takes_a_grid(option) and not is_a_printer)

    def _is_a_test(self, option: Option) -> bool:
        """Whether it only tries out another that fits, as `def demo(grid): print(count(grid))` does."""
        others = (each for each in self._options if option in self.callers_of(each))
        if not any(self._problem.fits(each.entry) and self.has_a_search(each) for each in others):
            return False
        if TEST_NAME.match(option.entry.name) or not option.entry.parameters:
            return True
        node = option.definition
        if node is None:
            return False
        if results := list(_results_of(node)):  # Such as `f"{count} islands"` or `count == 1`, if that is no answer.
            answer = type(self._problem.expected(self._problem.case()))
            return all(TYPES_OF_RESULTS.get(type(each), answer) is not answer for each in results)
        statements = (each for each in ast.walk(node) if isinstance(each, ast.Expr) and called_name(each.value))
        only_shows = all(called_name(each.value) in ("print", "display", "pprint") for each in statements)
        has_checks = any(isinstance(each, ast.Assert) or called_name(each) == "print" for each in ast.walk(node))
        return self._problem.answer.is_returned or (only_shows and has_checks)

    def _takes_a_grid(self, option: Option) -> bool:
        """Whether its first parameter may be a grid, unlike that of `def solve(path)`."""
        return not any(map(NOT_A_GRID.fullmatch, option.entry.parameters[:1])) or self._has_the_usual_name(option)

    def _has_the_usual_name(self, option: Option) -> bool:
        return self._problem.is_usual_name(option.entry.name)

    def has_a_search(self, option: Option) -> bool:
        return option.definition is None or self._graph.has_a_search(option.definition)

    def _suits_the_problem(self, option: Option) -> bool:
        """Whether it returns a result if the problem needs one, and is not named for another problem."""
        if any(other.is_usual_name(option.entry.name) for other in PROBLEMS.values()):
            return self._has_the_usual_name(option)
        return not (self._problem.answer.is_returned and option.definition) or any(_results_of(option.definition))


def _is_public(option: Option) -> bool:
    return not option.entry.name.startswith("_")


def _results_of(function: Function) -> Iterator[ast.expr]:
    """What a function returns, but for constants."""
    return (value for value in returned_by(function) if not isinstance(value, ast.Constant))
