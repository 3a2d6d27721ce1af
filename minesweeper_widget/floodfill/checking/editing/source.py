"""A function's syntax tree, and the way back from an edited tree to code that can take the function's place."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from copy import copy
from types import CodeType, FunctionType

Definition = ast.FunctionDef | ast.Lambda


class Source:
    def __init__(self, code: CodeType, tree: Definition, owner: str) -> None:
        """`owner` is the class in which the function stands, since that is part of the meaning of `self.__name`."""
        self.code, self.tree = code, tree
        shared = ", ".join(name for name in code.co_freevars if name != "__class__")
        not_local = "pass" if owner in code.co_freevars else f"global {owner}"
        # Around the function stand its closure's names. In a class, its own name does not become one of those.
        self._frame = ast.parse(f"def outer({shared}):\n {not_local}\n class {owner}: pass")

    @classmethod
    def of(cls, function: FunctionType) -> "Source | None":
        """None if there is no source, or the file has changed since the function was made."""
        code = function.__code__
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                module = ast.parse("".join(linecache.getlines(code.co_filename, function.__globals__)))
        except (SyntaxError, ValueError):
            return None
        sources = (cls(code, tree, owner) for tree, owner in _definitions(module, code.co_firstlineno, "_"))
        return next((source for source in sources if source._is_current()), None)

    def compiled(self, tree: ast.AST) -> CodeType | None:
        """None if the tree is no valid Python, such as a `break` outside any loop."""
        if isinstance(tree, ast.FunctionDef):
            statement: ast.stmt = copy(tree)
            statement.decorator_list = []  # type: ignore[attr-defined]
        else:
            statement = ast.copy_location(ast.Expr(tree), tree)  # type: ignore[arg-type]
        self._frame.body[0].body[1].body = [statement]  # type: ignore[attr-defined]
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                module = compile(self._frame, self.code.co_filename, "exec", dont_inherit=True)
        except (SyntaxError, ValueError):
            return None
        return _last_inside(_last_inside(_last_inside(module)))

    def _is_current(self) -> bool:
        code = self.compiled(self.tree)
        return code is not None and _outline(code) == _outline(self.code)


def parsed_in_place_of(old: ast.expr | ast.stmt, text: str) -> ast.stmt:
    """One statement, which begins on the line of the old code."""
    return ast.increment_lineno(ast.parse(text), old.lineno - 1).body[0]


def _definitions(node: ast.AST, line: int, owner: str) -> Iterator[tuple[Definition, str]]:
    """The functions that begin on this line, each with the class around it."""
    for child in ast.iter_child_nodes(node):
        decorators = getattr(child, "decorator_list", [])
        first = getattr(decorators[0] if decorators else child, "lineno", line)
        if isinstance(child, Definition) and first == line:
            yield child, owner
        if first <= line <= getattr(child, "end_lineno", line):
            yield from _definitions(child, line, child.name if isinstance(child, ast.ClassDef) else owner)


def _last_inside(code: CodeType) -> CodeType:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)][-1]


def _outline(code: CodeType) -> object:
    numbers = {constant for constant in code.co_consts if isinstance(constant, int)}
    return code.co_name, code.co_names, code.co_varnames, numbers
