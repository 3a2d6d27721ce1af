"""The words of a function, from which its edits are made."""

import ast
import builtins
from collections.abc import Collection, Iterable
from functools import cached_property

from .source import Definition


class Vocabulary:
    """Each list is in the order of the source, so that edits are tried in the same order every time."""

    def __init__(self, function: Definition, offered: Collection[str]) -> None:
        nodes = self._nodes = list(ast.walk(function))
        self.offered = list(offered)
        self.called = _texts(node.func for node in nodes if isinstance(node, ast.Call))
        annotations = [each for node in nodes if (each := getattr(node, "annotation", None))]
        types = {ast.unparse(part) for each in annotations for part in ast.walk(each)}
        parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        assigned = _texts(node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        read = _texts(node for node in nodes if isinstance(node, ast.Name))
        others = [name for name in read if name not in {*self.called, *types} and not hasattr(builtins, name)]
        self.names = [name for name in dict.fromkeys([*parameters, *assigned, *others]) if name != "self"]
        self.pairs = _texts(node for node in nodes if isinstance(node, ast.Tuple) and _is_pair_of_names(node))
        self.entries = _texts(node for node in nodes if isinstance(node, ast.Subscript))
        self.attributes = [node for node in nodes if isinstance(node, ast.Attribute)]

    @cached_property
    def objects(self) -> list[str]:
        """The names that stand before a dot or an index."""
        return _texts(node.value for node in self._nodes if isinstance(node, ast.Attribute | ast.Subscript))

    @cached_property
    def sizes(self) -> list[str]:
        """Whatever looks like a number of rows or columns."""
        tests = [node for node in self._nodes if isinstance(node, ast.Compare) and isinstance(node.ops[-1], ORDERINGS)]
        limits = _texts(test.comparators[-1] for test in tests if not isinstance(test.comparators[-1], ast.Constant))
        assigned = [name for name in self.names if name.lower() in SIZE_NAMES]
        swapped = [text.replace(old, new) for text in limits for old, new in OTHER_SIZE if old in text]
        offered = [f"{board}.{name}" for board in self.boards for name in self.offered if name in SIZE_NAMES]
        return list(dict.fromkeys([*limits, *assigned, *swapped, *offered]))

    @cached_property
    def boards(self) -> list[str]:
        """The names of the object that the fill is given."""
        return [each for each in self.objects if any(f"{each}.{name}" in self.called for name in self.offered)]


ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
SIZE_NAMES = {"rows", "cols", "m", "n", "h", "w", "height", "width"}
OTHER_SIZE = ("rows", "cols"), ("cols", "rows"), ("[0])", ")"), (")", "[0])")


def _texts(nodes: Iterable[ast.AST]) -> list[str]:
    return list(dict.fromkeys(map(ast.unparse, nodes)))


def _is_pair_of_names(node: ast.Tuple) -> bool:
    return len(node.elts) == 2 and all(isinstance(each, ast.Name) for each in node.elts)
