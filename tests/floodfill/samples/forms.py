"""A sample as text, as a live function or in a notebook, with or without changes."""

import ast
import inspect
import json
import linecache
from itertools import count

_cells = count()


def text(sample, *changes):
    """The sample as the text of a program. Each change is an old text, which must be there, and a new one."""
    source = sample if isinstance(sample, str) else _program_of(sample)
    for old, new in changes:
        assert old in source, f"{old!r} is not in the sample"
        source = source.replace(old, new)
    return source


def define(sample, *changes, with_source=True):
    """The `fill` of the changed sample, made as a notebook's cell makes it."""
    source = text(sample, *changes)
    name, namespace = f"<cell {next(_cells)}>", {"__name__": "__main__"}
    if with_source:
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), namespace)
    return namespace["fill"]


def notebook(folder, *cells):
    """A notebook file with a heading in its first cell, and then these code cells."""
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    (folder / "work.ipynb").write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": "# Lab"}, *cells]}))
    return folder / "work.ipynb"


def _program_of(function):
    """A top-level function under the name `fill`, with the imports, tables and helpers of its module that it uses."""
    source = inspect.getsource(inspect.getmodule(function))
    statements = ast.parse(source).body
    needed, names = set(), {function.__name__}
    while found := {each for each in statements if names & _names_defined(each)} - needed:
        needed |= found
        names = {node.id for each in found for node in ast.walk(each) if isinstance(node, ast.Name)}
    lines, kept = source.splitlines(keepends=True), []
    for statement in statements:
        if statement in needed:
            first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
            kept += lines[first - 1 : statement.end_lineno]
    return "".join(kept) + f"fill = {function.__name__}\n"


def _names_defined(statement):
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    if isinstance(statement, ast.Assign):
        return {ast.unparse(target) for target in statement.targets}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    return set()
