"""From a submission to a `Program`. A submission is a function, a class, an object, source text or a file."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import MinesweeperError, quoted
from ..text import listed
from .adapter import check_adapter, with_adapter
from .entries import Option, choose_entry, task_of_a_lesson
from .problems.problem import Problem
from .program.cells import read_file, read_text
from .program.entry import EntryPoint, Fill, code_of, unwrapped
from .program.live import is_students_class, live_program
from .program.outcome import SubmissionError
from .program.program import SUBMISSION, Namespaces, Program
from .program.script import Script

Submission = Any  # A function, a class, an object, a bound method, source text or a Path.


def load(submission: Submission, problem: Problem, entry: str | None = None, call: Fill | None = None) -> Program:
    """The program of a submission. `entry` is the name of its fill, and `call` a teacher's adapter for it.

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
    if call is None:
        return _program(submission, problem, entry)
    check_adapter(call, problem)
    return with_adapter(_program_to_adapt(submission, problem, entry), call)


def _program_to_adapt(submission: Submission, problem: Problem, entry: str | None) -> Program:
    """An adapter gets a class or an object as a whole, unless `entry` names one of its methods."""
    if not isinstance(submission, str | PathLike):
        is_whole = entry in (None, getattr(submission, "__name__", None)) and not inspect.ismethod(submission)
        return live_program(submission) if is_whole else _program(submission, problem, entry)
    if entry is None:
        raise MinesweeperError("with call=, text and files need entry=, the name of the function or class that it gets")
    return _from_source(submission, lambda script: _named_in(script, problem, entry))


def _named_in(script: Script, problem: Problem, entry: str) -> Program:
    defined = {each.variable: each for each in script.defined}
    if found := defined.get(entry):
        return script.program(replace(EntryPoint.of_function(entry, found.value), name=entry), found.statement)
    classes = (each.value for each in script.defined if inspect.isclass(each.value))
    if script.failures or any(entry.rpartition(".")[2] in _members(kind) for kind in classes):
        return _from_script(script, problem, entry)
    present = f" It has {listed([f'`{name}`' for name in defined])}." if defined else ""
    raise SubmissionError(f"Your code has no function or class named `{entry}`.{present}", "no-entry")


def _from_source(source: str | PathLike[str], find_fill: Callable[[Script], Program]) -> Program:
    """The program of a text or a file. A notebook with no fill of its own may have one in a `%%writefile` cell."""
    path = None if isinstance(source, str) else Path(source)
    cells = read_file(path) if path else [read_text(str(source))]
    written = [cell._replace(module="") for cell in cells if cell.module]
    try:
        return find_fill(Script(cells, path))
    except SubmissionError as error:
        if error.kind != "no-entry" or not written:
            raise
    return find_fill(Script([*cells, *written], path))


def _program(submission: Submission, problem: Problem, entry: str | None) -> Program:
    if submission is problem.solve:
        return problem.reference.as_submission()
    if isinstance(submission, str | PathLike):
        return _from_source(submission, lambda script: _from_script(script, problem, entry))
    if inspect.ismethod(submission) and _is_students_object(owner := submission.__self__):
        for name, member in _members(type(owner)).items():
            if member is submission.__func__:
                return _from_class_or_object(owner, problem, name)
    if inspect.isclass(submission) or _is_students_object(submission):
        return _from_class_or_object(submission, problem, entry)
    return live_program(submission)


def is_submission(value: object) -> bool:
    """Whether `load` takes it. The mere name of a function or a file is no source text."""
    if isinstance(value, str):
        return not re.fullmatch(r"\w+|[^\n#]*\.(py|ipynb)", value)
    return callable(value) or isinstance(value, PathLike) or _is_students_object(value)


def _from_script(script: Script, problem: Problem, entry: str | None) -> Program:
    options, statements = {}, {}
    defined = [each for each in script.defined if entry or not script.is_an_example(each.statement)]
    task = task_of_a_lesson([*(each.variable for each in defined), *script.failures], script.whole, problem)
    entry = entry or task
    for variable, value, statement in defined:  # A later `Solution.count` replaces an earlier one.
        for option in _options_in(variable, value, script.whole):
            options[option.label], statements[option.label] = option, statement

    def program_for(option: Option) -> Program:
        return script.program(option.entry, statements[option.label], stands_alone=option.label == task)

    if entry in script.failures:
        raise script.failures[entry]
    try:
        chosen = choose_entry(list(options.values()), script.whole, problem, entry, program_for)
    except SubmissionError as error:  # If nothing fits, the fill is likely among what could not be defined.
        raise next(iter(script.failures.values()), error) if error.kind == "no-entry" else error from None
    return program_for(chosen)


def _from_class_or_object(owner: Any, problem: Problem, entry: str | None) -> Program:
    if entry is None and "__call__" in _members(type(owner)) and not inspect.isclass(owner):
        entry = "__call__"
    program = live_program(owner)
    namespaces = Namespaces(program)
    copy = namespaces.loaded()
    # An object that equals a new one is checked as its class, so that an edit of `__init__` takes effect.
    if not inspect.isclass(copy) and namespaces.guarded(lambda: vars(type(copy)()) == vars(copy)).returned is True:
        return _from_class_or_object(type(owner), problem, entry)
    options = [each._replace(label=each.entry.method) for each in _options_in(SUBMISSION, copy, program)]
    constructor_is_the_fill = inspect.isclass(copy) and problem.fits(program.entry)
    if entry is None and constructor_is_the_fill and not any(problem.fits(each.entry) for each in options):
        return program

    def program_for(option: Option) -> Program:
        return replace(program, entry=option.entry)

    return program_for(choose_entry(options, program, problem, entry, program_for))


def _options_in(variable: str, value: Any, program: Program) -> Iterator[Option]:
    """A function, or the methods of a class or an object, as what could be the fill."""
    if inspect.isclass(value) or variable == SUBMISSION:
        for name, member in _members(value if inspect.isclass(value) else type(value)).items():
            code = code_of(getattr(member, "__func__", member))
            if code and hasattr(member, "__get__") and (name == "__call__" or not re.fullmatch(r"_\w+_", name)):
                entry = EntryPoint.of_method(variable, value, name)
                yield Option(f"{variable}.{name}", entry, code, program.definition_of(code))
    elif callable(value) and (code := code_of(value)):
        entry = replace(EntryPoint.of_function(variable, value), name=variable)
        if entry.parameters[:1] != ["self"]:  # The script has put such a function into a class.
            yield Option(variable, entry, code, program.definition_of(code))


def _members(kind: type) -> dict[str, Any]:
    """What the student wrote in a class, and in those from which it inherits."""
    own = [base for base in reversed(kind.__mro__) if base is kind or is_students_class(base)]
    return {name: member for base in own for name, member in vars(base).items()}


def _is_students_object(value: object) -> bool:
    return not inspect.isclass(value) and is_students_class(type(value)) and unwrapped(value) is value
