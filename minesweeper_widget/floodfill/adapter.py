"""A teacher's adapter, `call(fill, *arguments)`, through which an exercise keeps its own signature and its own data."""

import ast
import inspect
from dataclasses import replace

from ..errors import MinesweeperError, describe, quoted
from .problems.problem import EXAMPLE_LIMITS, Problem
from .program.entry import Fill, signature_of
from .program.guard import running_guard
from .program.live import live_program
from .program.program import Program
from .program.sources import find_function
from .program.syntax import returned_by


def with_adapter(program: Program, call: Fill) -> Program:
    """The program, called through an adapter. Its entry point then takes what the adapter takes after the fill."""
    signature = signature_of(call)
    rest = signature and signature.replace(parameters=_after_the_first(signature))
    return replace(program, adapter=call, entry=replace(program.entry, signature=rest))


def check_adapter(call: Fill, problem: Problem) -> None:
    """Raise an error if an adapter is at fault whatever the student wrote, so that no student is blamed for it."""
    wanted = f"call(fill, {', '.join(problem.parameters)})"
    program = with_adapter(live_program(_NoStudent), call) if callable(call) else None
    if program is None or not problem.fits(program.entry):
        raise TypeError(f"call must be a function that can be called as {wanted}, not {_described(call)}")
    outcome = program.run(problem.inputs(program.entry, problem.case()).arguments, EXAMPLE_LIMITS)
    owner = getattr(outcome.error, "obj", None)  # Of an attribute that was not found, such as a student's method.
    if outcome.ending != "finished" and _NoStudent not in (owner, type(owner)):
        why = describe(outcome.error) if outcome.error else outcome.cause
        raise MinesweeperError(f"{wanted} fails before it gets to the student's code: {why}")
    if problem.answer.is_returned and _never_returns(call):
        raise MinesweeperError(f"{wanted} must return the answer, but it has no return statement with a value")


class _NoStudent:
    """Stands for a student's function or class, and ends the run as soon as it is called."""

    def __init__(self, *_: object, **__: object) -> None:
        guard = running_guard()
        assert guard is not None
        guard.stop_here("finished", "")


def _after_the_first(signature: inspect.Signature) -> list[inspect.Parameter]:
    parameters = list(signature.parameters.values())
    takes_any_number = bool(parameters) and parameters[0].kind is inspect.Parameter.VAR_POSITIONAL
    return parameters if takes_any_number else parameters[1:]


def _described(call: Fill) -> str:
    signature = signature_of(call) if callable(call) else None
    return f"one that takes ({', '.join(signature.parameters)})" if signature else quoted(call)


def _never_returns(call: Fill) -> bool:
    found = inspect.isfunction(call) and find_function(call.__code__, call.__globals__)
    return bool(found and isinstance(found[1], ast.FunctionDef) and not any(returned_by(found[1])))
