"""A fill that keeps state: it is right in a new namespace, and wrong when it is called again in the same one."""

import ast
import inspect
from collections.abc import Iterator
from queue import Queue
from typing import Any

import numpy as np

from ...text import either
from ..program.program import SUBMISSION, Namespaces, Program
from ..program.text import Place
from .report import Verdict
from .score import Band
from .suite import Suite
from .trials import Trial


def in_one_namespace(suite: Suite, program: Program) -> list[Trial]:
    """The small trials, one call after another as in a notebook, up to the first that fails."""
    trials = []
    for trial in suite.small_trials(program.remembering()):
        trials.append(trial)
        if trial.failed:
            break
    return trials


def kept_state(program: Program, failure: Trial) -> Verdict:
    """The verdict on a program that passes each small case alone, but had this `failure` after earlier calls."""
    new, used = Namespaces(program), failure.program.kept
    assert used is not None
    new.loaded()
    first = dict(_state_of(new))
    names = [name for name, contents in _state_of(used) if first.get(name, contents) != contents]
    kept = f"what is left in {either([f'`{name}`' for name in dict.fromkeys(names)])}" if names else "something left"
    message = (
        f"Your fill remembers its earlier runs: {kept} from one run spoils the next. A global, a default argument such "
        "as seen=set(), a class's attribute or a cache lasts from call to call. Make it afresh each time that a fill "
        "begins."
    )
    return Verdict(message, Band.ONE_SLIP, "keeps-state", failure, _default_among(names, program))


def _state_of(namespaces: Namespaces) -> Iterator[tuple[str, object]]:
    """Each variable that outlives a call, with its contents: the globals, and the defaults and attributes of those."""
    modules = namespaces.modules.values()
    variables = [(name, value) for module in modules for name, value in vars(module).items() if name[:2] != "__"]
    seen = set()
    for name, value in variables:
        if id(value) not in seen and not inspect.ismodule(value):
            seen.add(id(value))
            variables += _parts_of(value)
        if name != SUBMISSION:
            yield name, _contents(value)


def _parts_of(value: Any) -> list[tuple[str, object]]:
    parts = [(name, each) for name, each in getattr(value, "__dict__", {}).items() if name[:2] != "__"]
    if inspect.isfunction(value):
        parameters = reversed(value.__code__.co_varnames[: value.__code__.co_argcount])
        parts += zip(parameters, reversed(value.__defaults__ or ()), strict=False)
    return [] if isinstance(value, Queue) else parts


def _contents(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return value.tobytes()
    if isinstance(value, Queue):
        return value.qsize()
    if callable(value):
        return value.cache_info() if "cache_info" in dir(type(value)) else None
    return repr(value) if type(value).__module__ in ("builtins", "collections") else None


def _default_among(names: list[str], program: Program) -> Place | None:
    """The line on which one of these names gets a default, as in `def fill(board, start, seen=set())`."""
    for node in (node for statement in program.statements for node in ast.walk(statement)):
        if isinstance(node, ast.arguments) and node.defaults:
            for parameter in node.args[-len(node.defaults) :]:
                if parameter.arg in names:
                    return program.text.place(parameter.lineno)
    return None
