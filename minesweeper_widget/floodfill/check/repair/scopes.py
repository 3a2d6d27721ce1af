"""Scopes: the names that a student's function can use, and what they stand for. Edits are made of these."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

# An "input" is the grid that the fill was given, in a problem whose answer is returned and not written to that grid.
ValueKind = Literal["number", "text", "cell", "grid", "input", "board", "set", "list", "dict", "function", "other"]
JUMPS = ast.Return | ast.Continue | ast.Break
unparse = lru_cache(maxsize=4096)(ast.unparse)  # Each node's text is asked for many times.


class CellName(NamedTuple):
    """How some code writes a cell: as a `whole`, and by its `row` and `col`."""

    whole: str
    row: str
    col: str

    @classmethod
    def pair(cls, row: str, col: str) -> "CellName":
        return cls(f"({row}, {col})", row, col)

    def within(self, grid: str) -> str:
        return f"{grid}[{self.row}][{self.col}]"


class Gap(NamedTuple):
    """A place for a statement, before `block[position]` or at the end. `bound` has the names set so far, in order."""

    block: Sequence[ast.stmt]
    position: int
    bound: tuple[str, ...]
    in_loop: bool

    @property
    def previous(self) -> ast.stmt | None:
        return self.block[self.position - 1] if self.position else None

    @property
    def following(self) -> ast.stmt | None:
        return self.block[self.position] if self.position < len(self.block) else None


class Scope:
    """One function's own code, without the functions inside it. Every list is in the order of the source.

    `kinds` has what the runs showed each name to hold, and `constants` the values of the problem's cells.
    """

    def __init__(
        self, tree: Any, kinds: Mapping[str, set[ValueKind]], constants: Sequence[str], outer: "Scope | None" = None
    ) -> None:
        self.tree, self.kinds, self.constants, self.outer = tree, kinds, constants, outer
        self.name: str = getattr(tree, "name", "<lambda>")
        self.nodes = list(_own_nodes(tree))
        self.parameters = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        self.arguments = [name for name in self.parameters if name != "self"]  # Those that a call gives.
        self.assigned = stored(self.nodes)
        self._mentions = [node.id for node in self.nodes if isinstance(node, ast.Name)]
        read = [name for name in self._mentions if name in kinds]
        attributes = [name for name in kinds if name.startswith("self.") and "self" in self.parameters]
        fields = [name for name in kinds if "[" in name and name.partition("[")[0] in self.parameters]
        inherited = [*(outer.names if outer else ()), *read, *attributes, *fields]
        self.inherited = [name for name in dict.fromkeys(inherited) if name not in {*self.parameters, *self.assigned}]
        self.names: list[str] = list(dict.fromkeys([*self.parameters, *self.assigned, *self.inherited]))

    def with_inner_scopes(self) -> Iterator["Scope"]:
        yield self
        for node in self.nodes:
            if isinstance(node, ast.FunctionDef):
                yield from Scope(node, self.kinds, self.constants, self).with_inner_scopes()

    def holding(self, *kinds: ValueKind, among: Iterable[str] | None = None) -> list[str]:
        """The names that were seen to hold a value of one of these kinds."""
        names = self.names if among is None else dict.fromkeys(among)
        return [name for name in names if not self.kinds.get(name, set()).isdisjoint(kinds)]

    def alike(self, name: str) -> list[str]:
        """The other names that hold the same kind of value. A name that no run reached may hold any kind."""
        known = self.kinds.get(name)
        return [each for each in self.names if each != name and (not known or known & self.kinds.get(each, known))]

    def role_of(self, name: str) -> str:
        return "size" if name in self.sizes else "value" if name in self.values else "other"

    @property
    def has_text_cells(self) -> bool:
        return "'" in "".join(self.constants)

    @property
    def lines(self) -> range:
        return range(getattr(self.tree, "lineno", 0), (getattr(self.tree, "end_lineno", None) or -1) + 1)

    @cached_property
    def text(self) -> str:
        return unparse(self.tree)

    @cached_property
    def is_generator(self) -> bool:
        return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in self.nodes)

    @cached_property
    def sizes(self) -> list[str]:
        """The names for a number of rows or columns, as in `rows, cols = len(grid), len(grid[0])`."""
        assignments = (node for node in self.nodes if isinstance(node, ast.Assign))
        pairs = (
            pair for node in assignments for pair in zip(_items(node.targets[0]), _items(node.value), strict=False)
        )
        named = [unparse(target) for target, value in pairs if unparse(value).startswith("len(")]
        return [*named, *(self.outer.sizes if self.outer else ())]

    @cached_property
    def sides(self) -> tuple[str, str] | None:
        """A way to ask for the number of rows and of columns."""
        ways = [(f"{board}.rows", f"{board}.cols") for board in self.holding("board")]
        ways += [(f"len({grid})", f"len({grid}[0])") for grid in self.holding("grid")]
        return ways[0] if ways else None

    @cached_property
    def cells(self) -> list[CellName]:
        """The names that hold a cell, and the pairs of names that are used together as one."""
        pairs = [tuple(map(unparse, pair)) for node in self.nodes for pair in self._pairs_in(node)]
        cells = [CellName.pair(*pair) for pair in pairs if len({*pair} & {*self.names} - {*self.sizes}) == 2]
        cells += [CellName(name, f"{name}[0]", f"{name}[1]") for name in self.holding("cell")]
        return list(dict.fromkeys([*cells, *(self.outer.cells if self.outer else ())]))

    @cached_property
    def values(self) -> list[str]:
        """The names of numbers and texts that are no indexes and no sizes, such as a colour or a count."""
        nodes = [*self.nodes, *(self.outer.nodes if self.outer else ())]
        loops = [node.target for node in nodes if isinstance(node, ast.For | ast.comprehension)]
        indexes = stored(part for target in loops for part in ast.walk(target))
        taken = {*self.sizes, *indexes, *(name for cell in self.cells for name in cell)}
        return [name for name in self.holding("number", "text") if name not in taken]

    def newest_cells(self, bound: Sequence[str]) -> list[CellName]:
        """The two cells that got their values last."""
        age = {name: index for index, name in enumerate(bound)}
        ages = {cell: age.get(cell.whole, min(age.get(cell.row, -1), age.get(cell.col, -1))) for cell in self.cells}
        return sorted((cell for cell in ages if ages[cell] >= 0), key=lambda cell: -ages[cell])[:2]

    @cached_property
    def gaps(self) -> list[Gap]:
        is_def = isinstance(self.tree, ast.FunctionDef)
        return list(_gaps(self.tree.body, (*self.inherited, *self.parameters), in_loop=False)) if is_def else []

    def _pairs_in(self, node: ast.AST) -> Iterator[Sequence[ast.AST]]:
        match node:
            case ast.Call(ast.Name("max" | "min")) | ast.Assign(
                _, ast.Tuple([ast.Constant(), _] | [_, ast.Constant()])
            ):
                pass  # Neither `max(best, size)` nor `time, fresh = 0, 0` is about a cell.
            case ast.Subscript(ast.Subscript(_, row), col):
                yield row, col
            case ast.Tuple([row, col], ast.Load()) | ast.Assign([ast.Tuple([row, col])]):
                yield row, col
            case ast.For(ast.Tuple([row, col])) if self._mentions.count(unparse(row)) == 1:
                yield row, col  # In `for r, c in near: fill(row, col)`, the unread pair was meant as a cell.
            case ast.Call(_, items) | ast.arguments(args=items):
                numbers = [each for each in items if isinstance(each, ast.BinOp) or self._is_number(each)]
                yield from [pair for pair in pairwise(items) if {*pair} <= {*numbers}][:1]

    def _is_number(self, node: ast.AST) -> bool:
        return "number" in self.kinds.get(getattr(node, "arg", None) or unparse(node), ())


def cells_in(tree: ast.AST) -> list[CellName]:
    """The cells that some code looks up, as `grid[r + 1][c]` does (r + 1, c)."""
    entries = (node for node in ast.walk(tree) if isinstance(node, ast.Subscript))
    return [CellName.pair(unparse(e.value.slice), unparse(e.slice)) for e in entries if type(e.value) is ast.Subscript]


@lru_cache(maxsize=1024)
def last_line(statement: ast.stmt) -> int:
    """The line on which the last statement inside this one starts."""
    return max(node.lineno for node in ast.walk(statement) if isinstance(node, ast.stmt))


def texts(nodes: Iterable[ast.AST]) -> list[str]:
    return list(dict.fromkeys(map(unparse, nodes)))


def is_target(node: ast.AST) -> bool:
    """Whether an expression is being assigned to."""
    return isinstance(getattr(node, "ctx", None), ast.Store)


def is_lazy(node: ast.AST) -> bool:
    """Whether an expression does none of its work until something loops over it."""
    return isinstance(node, ast.GeneratorExp) or unparse(node).startswith(("map(", "starmap(", "itertools.starmap("))


def is_guard(node: ast.AST | None) -> bool:
    """Whether a statement is a guard clause, such as `if cell in seen: continue`."""
    return isinstance(node, ast.If) and len(node.body) == 1 and isinstance(node.body[0], JUMPS) and not node.orelse


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes below this one, but for annotations, decorators and the insides of definitions."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns", "decorator_list"):
                yield child
                if not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.JoinedStr):
                    yield from _own_nodes(child)


def stored(nodes: Iterable[ast.AST]) -> list[str]:
    """The variables and the attributes that these nodes assign to."""
    return texts(node for node in nodes if isinstance(node, ast.Name | ast.Attribute) and is_target(node))


def _gaps(block: Sequence[ast.stmt], bound: tuple[str, ...], in_loop: bool) -> Iterator[Gap]:
    for position, statement in enumerate(block):
        yield Gap(block, position, bound, in_loop)
        if isinstance(statement, ast.If | ast.For | ast.While | ast.Try | ast.With):
            targets = stored(ast.walk(statement.target)) if isinstance(statement, ast.For) else ()
            loops = in_loop or isinstance(statement, ast.For | ast.While)
            for inner in filter(None, [statement.body, getattr(statement, "orelse", None)]):
                yield from _gaps(inner, (*bound, *targets), loops)
        elif isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
            written = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            bound = *bound, *stored(part for target in written for part in ast.walk(target))
    yield Gap(block, len(block), bound, in_loop)
