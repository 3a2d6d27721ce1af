"""From whatever a student has to a fill: a function, a class, an object, source text, or a .py or .ipynb file."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import quoted
from .problems.answers import ReturnedValue
from .problems.catalog import PROBLEMS
from .problems.problem import Problem
from .run.clone import Method
from .run.script import Script, SubmissionError
from .run.source import Fill, code_of, described, is_students_class, names_in, parameters_of, unwrapped

Submission = Any  # A function, a class, an object, a bound method, source text or a Path.


def load(submission: Submission, problem: Problem, entry: str | None = None) -> Fill:
    """The fill in a submission. `entry` is its name, where the submission has several.

    Raises:
        SubmissionError: If the student's code cannot be run, or has no one function that fits the problem.
    """
    if entry is not None and not isinstance(entry, str):
        raise TypeError(f"entry must be the name of a function, not {quoted(entry)}")
    if not is_submission(submission):
        raise TypeError(
            "check_fill needs the function itself, as in check_fill(my_fill), or a class, source text or a Path, "
            f"not {quoted(submission)}"
        )
    if submission is problem.solve:
        return problem.reference.as_fill()
    if isinstance(submission, str | PathLike):
        script = Script([submission]) if isinstance(submission, str) else Script.read(Path(submission))
        return _from_script(script, problem, entry)
    fill: Fill = submission
    if inspect.ismethod(fill) and _is_students_object(fill.__self__):
        return Method(fill.__func__, fill.__self__)
    if not (inspect.isclass(fill) or _is_students_object(fill)):
        return fill
    methods = _methods(fill)
    if entry is None and callable(fill):
        if not inspect.isclass(fill):
            return methods.get("__call__", fill)
        if problem.fits(fill) and not any(map(problem.fits, methods.values())):
            return fill  # Its constructor does the work.
    return _entry(methods, problem, entry)


def is_submission(value: object) -> bool:
    """Whether `load` takes it. The mere name of a function or a file is no source text."""
    if isinstance(value, str):
        return not re.fullmatch(r"\w+|[^\n#]*\.(py|ipynb)", value)
    return callable(value) or isinstance(value, PathLike) or _is_students_object(value)


def other_problem(fill: Fill, problem: Problem) -> str:
    """A sentence on the built-in problem that a fill was plainly written for, or nothing."""
    others = [other for other in PROBLEMS.values() if other.name != problem.name and other.fits(fill)]
    plain = [other for other in others if _solves(fill, other)]
    plain = plain or [other for other in others if not problem.fits(fill) and _attempts(fill, other)]
    return f'It fits another problem: give problem="{plain[0].name}".' if len(plain) == 1 else ""


def _from_script(script: Script, problem: Problem, entry: str | None) -> Fill:
    """The fill among a script's definitions. What failed in the script counts only if the fill needs it."""
    functions = _functions_in(script, problem)
    try:
        fill = _entry(functions, problem, entry)
    except SubmissionError as error:
        raise next(iter(script.failures.values()), error) if error.kind == "no-entry" else error from None
    if lacking := _names_needed(fill, functions.values()) & script.failures.keys():
        raise script.failures[min(lacking)]
    if script.recursion_limit:
        fill = fill if isinstance(fill, Method) else Method(staticmethod(fill), object())
        fill.recursion_limit = script.recursion_limit
    return fill


def _functions_in(script: Script, problem: Problem) -> dict[str, Fill]:
    """A script's functions and methods. Of two classes with one name, the first may be a draft or another exercise."""
    loose = {name: each for name, each in script.functions.items() if parameters_of(each)[:1] == ["self"]}
    functions = {name: each for name, each in script.functions.items() if name not in loose}
    functions |= _methods(type("Solution", (), loose))  # Methods that were pasted without their class.
    for kind in reversed(script.classes):
        prefix = f"{kind.__name__}."
        methods = {prefix + name: fill for name, fill in _methods(kind).items()}
        later = [name for name, fill in functions.items() if name.startswith(prefix) and problem.fits(fill)]
        if not any(name in methods or _solves(functions[name], problem) for name in later):
            functions = methods | functions
    return functions


def _is_students_object(value: object) -> bool:
    return is_students_class(type(value), home=None) and unwrapped(value) is value


def _methods(owner: Any) -> dict[str, Fill]:
    """The methods that the student wrote for a class or an object, with those that it inherits."""
    kind = owner if inspect.isclass(owner) else type(owner)
    own = [base for base in reversed(kind.__mro__) if base is kind or is_students_class(base, home=None)]
    members = {name: member for base in own for name, member in vars(base).items()}
    return {
        name: Method(member, owner)
        for name, member in members.items()
        if code_of(member) and hasattr(member, "__get__") and (name == "__call__" or not name.endswith("__"))
    }


def _entry(functions: Mapping[str, Fill], problem: Problem, entry: str | None) -> Fill:
    """The function to call: the one so named, or else the one that fits the problem and that no other calls."""
    named = {name: fill for name, fill in functions.items() if entry in (None, name, *name.split("."))}
    if entry in named:
        return named[entry]
    names = list(named) if entry and len(named) == 1 else _likeliest(named, problem)
    if len(names) == 1:
        return functions[names[0]]
    if names:
        choices = ", ".join(f"`{name}`" for name in names)
        message = f'Several functions could be the fill: {choices}. Say which one, as in entry="{names[0]}".'
        raise SubmissionError(message, "several-entries")
    wanted = f"named `{entry}`" if entry and not named else f"that can be called as `{problem.signature}`"
    sentences = [f"Your code has no function {wanted}."]
    if outer := [functions[name] for name in _uncalled(functions)]:
        sentences.append(f"It has {', '.join(f'`{described(fill)}`' for fill in outer)}.")
        sentences += [] if entry else (_lacks_self(fill, problem) or other_problem(fill, problem) for fill in outer)
    raise SubmissionError(" ".join(filter(None, dict.fromkeys(sentences))), "no-entry")


def _lacks_self(fill: Fill, problem: Problem) -> str:
    """A sentence on a method that would fit with `self` before its parameters, or nothing."""
    if not isinstance(fill, Method) or not problem.fits(fill.member) or "self" in parameters_of(fill.member):
        return ""
    return f"A method's first parameter is its object, so `{described(fill.member)}` needs `self` before the others."


def _likeliest(functions: Mapping[str, Fill], problem: Problem) -> list[str]:
    """The names of the functions that fit, less those that are plainly helpers or something else."""
    functions = {name: fill for name, fill in functions.items() if not _is_driver(name, fill, problem, functions)}
    by_code = {code_of(fill): name for name, fill in functions.items() if problem.fits(fill)}  # Once, if inherited.
    fitting = {name: functions[name] for name in by_code.values()}
    outer = _uncalled(functions)
    names, inner = [name for name in fitting if name in outer], [name for name in fitting if name not in outer]
    if inner and not any(_attempts(fitting[name], problem) for name in names):
        # The outer functions read the grid from somewhere, or test the fill, or are for another problem.
        names = [name for name in inner if _solves(fitting[name], problem)] or names
        if not names and not any(other_problem(functions[name], problem) for name in outer):
            names = _uncalled(fitting) or inner
    clues: list[Callable[[str], bool]] = [
        lambda name: _attempts(fitting[name], problem),
        lambda name: _returns_a_value(fitting[name], problem),
        lambda name: names_in(code_of(fitting[name])).loops or bool(_callees(fitting[name], functions)),
        lambda name: not _short(name).startswith("_"),
    ]
    for clue in clues:
        if len(names) > 1:
            names = list(filter(clue, names)) or names
    return names


def _is_driver(name: str, fill: Fill, problem: Problem, functions: Mapping[str, Fill]) -> bool:
    """Whether a function only tries out another that fits, as `main` or a test does."""
    if not any(problem.fits(other) for other in _callees(fill, functions).values() if other is not fill):
        return False
    code = names_in(code_of(fill))
    only_shows = isinstance(problem.answer, ReturnedValue) and not code.returns and not code.loops
    return only_shows or not parameters_of(fill) or _short(name).lower().startswith(("test", "main"))


def _callees(fill: Fill, functions: Mapping[str, Fill]) -> dict[str, Fill]:
    code = names_in(code_of(fill))
    return {name: other for name, other in functions.items() if _short(name) in (*code.globals, *code.attributes)}


def _uncalled(functions: Mapping[str, Fill]) -> list[str]:
    """The names of the functions that no other calls."""
    called = {
        callee
        for name, fill in functions.items()
        for callee in _callees(fill, functions)
        if _short(callee) != _short(name)
    }
    return [name for name in functions if name not in called]


def _names_needed(fill: Fill, functions: Iterable[Fill]) -> set[str]:
    """Its own name, and the globals that it and the functions which it calls use and do not set."""
    codes = [code_of(each) for each in functions]
    names, todo = {code_of(fill).co_name}, [code_of(fill)]
    for code in todo:
        names.update(names_in(code).globals)
        todo += [each for each in codes if each not in todo and each.co_name in names | names_in(code).attributes]
    return names.difference(*(names_in(code).stored for code in todo))


def _solves(fill: Fill, problem: Problem) -> bool:
    return problem.as_taken_by(fill).is_solved_by(fill)


def _attempts(fill: Fill, problem: Problem) -> bool:
    """Whether it takes such arguments and gives such an answer, right or wrong."""
    problem = problem.as_taken_by(fill)
    probe = problem.probe(fill, case := problem.case())
    if not probe or probe.outcome.ending != "finished":
        return bool(probe and not isinstance(probe.outcome.error, TypeError | AttributeError))
    untouched = problem.answer.read(problem.inputs(fill, case), None)
    return type(probe.answer) is type(problem.expected(case)) and repr(probe.answer) != repr(untouched)


def _returns_a_value(fill: Fill, problem: Problem) -> bool:
    """A fill that forgets to call its helper still returns the grid. The helper alone seldom gets so far."""
    problem = problem.as_taken_by(fill)
    probe = problem.probe(fill, problem.case())
    return bool(probe and probe.outcome.returned is not None)


def _short(name: str) -> str:
    """A method's name without its class."""
    return name.rpartition(".")[2]
