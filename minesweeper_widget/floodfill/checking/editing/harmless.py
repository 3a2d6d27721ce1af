"""What edited code may reach. An edit does things that its author never meant, so it must not get at files or the like.

This protects students from our edits. It is no defence against code that sets out to do harm.
"""

import dis
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, ModuleType
from typing import NamedTuple

MODULES = {
    *("abc", "bisect", "builtins", "collections", "contextlib", "copy", "dataclasses", "enum", "functools", "heapq"),
    *("itertools", "math", "numpy", "operator", "pprint", "queue", "random", "sys", "time", "typing"),
}
# Names that lead to files, to other code or to the settings of the process, on whichever object they are found.
WAYS_OUT = {
    *("open", "exec", "eval", "compile", "__import__", "globals", "vars", "getattr", "setattr", "delattr", "help"),
    *("__globals__", "__builtins__", "__subclasses__", "get_ipython", "chdir", "clock_settime", "tzset"),
    *("save", "savez", "savez_compressed", "savetxt", "tofile", "dump", "memmap", "lib", "ctypeslib"),
    *("load", "loadtxt", "genfromtxt", "fromfile", "seterr", "set_printoptions"),
}
ALLOWED_OF_SYS = {"setrecursionlimit", "getrecursionlimit", "maxsize", "exit", "stdout", "stderr"}
REPLACED_BY_THE_GUARD = {"display", "clear_output", "exit", "quit"}


class Names(NamedTuple):
    """The names that some code uses, with the functions inside it."""

    globals: tuple[str, ...]
    attributes: frozenset[str]
    imports: frozenset[str]


@lru_cache(maxsize=256)
def names_in(code: CodeType) -> Names:
    used = [(each.opname, each.argval) for inner in _nested(code) for each in dis.get_instructions(inner)]
    return Names(
        tuple(dict.fromkeys(name for verb, name in used if verb.endswith(("_GLOBAL", "LOAD_NAME")))),
        frozenset(name for verb, name in used if verb.endswith(("_ATTR", "_METHOD", "IMPORT_FROM")) and name),
        frozenset(name for verb, name in used if verb == "IMPORT_NAME"),
    )


def stays_inside(code: CodeType, namespace: dict[str, object]) -> bool:
    """Whether the code itself is harmless. The values of its globals are judged apart."""
    names = names_in(code)
    found = (namespace.get(name) for name in names.globals)
    modules = names.imports | {each.__name__ for each in found if isinstance(each, ModuleType)}
    if "sys" in modules and names.attributes & set(dir(sys)) - ALLOWED_OF_SYS:
        return False
    if "numpy" in modules and "random" in names.attributes:  # It would use up the student's random numbers.
        return False
    built_in = set(names.globals) - namespace.keys()
    return all(map(_is_listed, modules)) and not WAYS_OUT & (names.attributes | built_in)


def is_harmless(value: object) -> bool:
    """For a module, class or function of a library."""
    if isinstance(value, ModuleType):
        return _is_listed(value.__name__)
    name, module = getattr(value, "__name__", ""), getattr(value, "__module__", None) or type(value).__module__
    if module == "sys":
        return name in ALLOWED_OF_SYS
    if module.startswith("IPython"):
        return name in REPLACED_BY_THE_GUARD
    return _is_listed(module) and name not in WAYS_OUT


def _is_listed(module: str) -> bool:
    return module.partition(".")[0].lstrip("_") in MODULES


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
