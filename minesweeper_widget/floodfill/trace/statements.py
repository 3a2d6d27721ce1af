"""The statements of the functions that a run passes through: what each may do, and which parts it has."""

import ast
import dis
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple

from ..program.program import Program
from ..program.stand_ins import SHIELD
from ..program.syntax import Definition, Function, called_name, first_line
from .listing import Listing

Loop = ast.For | ast.While
Named = ast.Name | ast.Attribute
REARRANGING = {"sort", "reverse", "rotate", "shuffle", "heapify", "heapreplace", "heappushpop"}
CONTAINER_METHODS = {*dir(list), *dir(set), *dir(dict), *dir(deque)} - {"count"}
INLINE_BODY = 1  # Among the parts of a statement. Its conditions are 2, 4, 8 and so on.
BLOCKS = "body", "handlers", "orelse", "finalbody", "cases"


class Condition(NamedTuple):
    """One operand of the `and`s and `or`s in a test."""

    node: ast.expr
    text: str
    in_and: bool  # Whether it is joined to the others by `and`.
    negated: bool  # Whether a `not` stands between it and the whole test.


@dataclass(eq=False)
class Statement:
    """What one step runs: a simple statement, or the head of an `if` or a loop. It may take several lines."""

    node: ast.AST | None = None  # None where there is no source.
    text: str = ""  # Of an `if` or a `while`, the test.
    head: int = 0  # The number of its first line.
    body: range = range(0)  # The numbers of the lines under it.
    inline: tuple[ast.stmt, ...] = ()  # What follows it on the same line, as in `if done: return`.
    loop: "Statement | None" = None  # The innermost loop around it.
    is_last: bool = False  # Whether nothing follows it in its loop, or outside a loop in its function.
    conditions: Sequence[Condition] = ()
    # For each instruction that uses a name, the part of the statement that it belongs to, as one bit. The parts that
    # ran tell which condition decided and whether an inline body ran, with nothing evaluated a second time.
    part_at: dict[int, int] = field(default_factory=dict)
    # What it may do, which is all that the tracer looks for. With no source, that is anything.
    binds: tuple[str, ...] | None = None  # The variables that it may bind or unbind. None stands for all.
    stores: bool = True  # Assign to an item or an attribute.
    rearranges: bool = True  # Change a container, and leave it as long as it was.
    edits: bool = True  # Change a container that has no name of its own, as `rows[0].append(0)` does.
    only_tests: bool = False
    only_binds: tuple[str, ...] = ()  # The `near` of `for near in cells:`, if it does nothing else.
    is_for: bool = False  # Whether it is the head of a `for` with lines under it.

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node that the step may run, in the order of the source."""
        own = [value for name, value in ast.iter_fields(self.node) if name not in BLOCKS] if self.node else []
        roots = [each for value in own for each in (value if isinstance(value, list) else [value])]
        nodes = [node for root in (*roots, *self.inline) if isinstance(root, ast.AST) for node in ast.walk(root)]
        return sorted(nodes, key=position)

    @cached_property
    def assigned(self) -> list[str]:
        """The variables that it assigns to, `self.count` among them."""
        targets = getattr(self.node, "targets", None) or [getattr(self.node, "target", None)]
        named = (node for target in targets if target for node in ast.walk(target) if isinstance(node, Named))
        return [ast.unparse(node) for node in sorted(named, key=position) if type(node.ctx) is ast.Store]

    @cached_property
    def own_loop(self) -> "Statement | None":
        """Itself if it is the head of a loop, and otherwise the innermost loop around it."""
        return self if isinstance(self.node, Loop) else self.loop

    @cached_property
    def leaves(self) -> bool:
        """Whether it does nothing but return or yield."""
        yields = isinstance(self.node, ast.Expr) and isinstance(self.node.value, ast.Yield | ast.YieldFrom)
        return yields or isinstance(self.node, ast.Return)

    @cached_property
    def searches(self) -> set[str]:
        """The `seen` of each `cell in seen`."""
        tests = (node for node in self.nodes if isinstance(node, ast.Compare))
        return {ast.unparse(test.comparators[0]) for test in tests if isinstance(test.ops[0], ast.In | ast.NotIn)}

    @cached_property
    def loops_over(self) -> set[str]:
        """The names in what its `for` loops and comprehensions go through, but not the `path` of `around(path[-1])`."""
        loops = (node for node in (self.node, *self.nodes) if isinstance(node, ast.For | ast.comprehension))
        nodes = [node for loop in loops for node in ast.walk(loop.iter)]
        indexed = {node.value for node in nodes if type(node) is ast.Subscript and type(node.slice) is not ast.Slice}
        return {ast.unparse(node) for node in nodes if isinstance(node, Named) and node not in indexed}

    @cached_property
    def draws_from(self) -> str:
        """The `todo` of `for cell in todo` or of `cell = todo[head]`."""
        match self.node:
            case ast.For(iter=source) | ast.Assign(value=ast.Subscript(value=source)):
                return ast.unparse(source)
        return ""

    @cached_property
    def inline_body(self) -> "Statement":
        """What is left of `if inside: visit(cell)` once its test has passed."""
        return replace(self, node=self.inline[0], inline=self.inline[1:], conditions=(), part_at={})

    @cached_property
    def repeats_its_line(self) -> bool:
        """Whether its line can run twice in a row, as two steps."""
        return self.node is None or (isinstance(self.node, Loop) and bool(self.inline))


class ListedFunction(NamedTuple):
    """What the tracer needs to know of a function's source."""

    statements: dict[int, Statement]  # By line number.
    globals: Sequence[str] = ()  # The names that it declares global.
    has_parts: bool = False  # Whether any statement has parts to tell apart.


class ReachedCode:
    """The functions that a run has come to."""

    def __init__(self, program: Program) -> None:
        self._program, self.listing = program, Listing()
        self.statements: list[Statement] = []
        self.shared: set[str] = set()  # The variables that calls share: those declared global or nonlocal, and fields.
        self._functions: dict[CodeType, ListedFunction] = {}

    def function(self, code: CodeType) -> ListedFunction:
        if code not in self._functions:
            node = self._program.definition_of(code)
            self._functions[code] = self._read(node, code) if node else ListedFunction({})
        return self._functions[code]

    def _read(self, node: Function, code: CodeType) -> ListedFunction:
        lines, numbers = self._program.text.lines, _lines_of(node)
        self.listing.add(numbers[0], lines[numbers[0] - 1 : numbers[-1]])
        body = [ast.copy_location(ast.Return(node.body), node.body)] if isinstance(node, ast.Lambda) else node.body
        uses = list(_uses_of_names(code))
        statements: dict[int, Statement] = {}
        for head, statement in _statements(body, None, is_last=True):
            if earlier := statements.get(head[0]):  # After a semicolon.
                earlier.inline += (statement.node,) if isinstance(statement.node, ast.stmt) else ()
                vars(earlier).pop("nodes", None)
                continue
            _describe(statement, lines, [(offset, name) for line, offset, name in uses if line in head])
            self.statements.append(statement)
            statements |= dict.fromkeys(numbers if isinstance(node, ast.Lambda) else head, statement)
        for statement in set(statements.values()):
            _find_effects(statement)
            self.shared.update(name for name in statement.assigned if name.startswith("self."))
        declarations = [each for each in ast.walk(node) if isinstance(each, ast.Global | ast.Nonlocal)]
        self.shared.update(name for each in declarations for name in each.names)
        declared_global = [name for each in declarations if isinstance(each, ast.Global) for name in each.names]
        has_parts = any(each.part_at for each in statements.values())
        return ListedFunction(statements, declared_global, has_parts)


def position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def _describe(statement: Statement, lines: list[str], uses: list[tuple[int, str]]) -> None:
    """Give a statement its text, its conditions and its parts. `uses` has its instructions that use a name."""
    node: Any = statement.node
    is_test = isinstance(node, ast.If | ast.While)
    is_block = not is_test and any(hasattr(node, name) for name in BLOCKS)
    statement.text = lines[statement.head - 1].strip() if is_block else _text_of(node.test if is_test else node, lines)
    if test := node.test if is_test else node.value if isinstance(node, ast.Return | ast.Assign) else None:
        statement.conditions = list(_conditions(test, lines))
    if len(statement.conditions) > 1 or (statement.inline and isinstance(node, ast.If)):
        statement.part_at = _parts(statement, uses)


def _find_effects(statement: Statement) -> None:
    """Work out what a statement may change, so that the tracer looks for nothing else."""
    node, nodes, inline = statement.node, statement.nodes, statement.inline
    targets = [each for each in nodes if isinstance(getattr(each, "ctx", None), ast.Store | ast.Del)]
    calls = [called_name(each) for each in nodes if isinstance(each, ast.Call)]
    is_augmented = any(isinstance(each, ast.AugAssign) for each in (node, *inline))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | Loop) and not inline:
        statement.binds = tuple(each.id for each in targets if isinstance(each, ast.Name))
    statement.stores = any(isinstance(each, ast.Subscript | ast.Attribute) for each in targets) or "update" in calls
    statement.rearranges = statement.stores or len(calls) + is_augmented > 1 or not REARRANGING.isdisjoint(calls)
    statement.edits = statement.stores or not CONTAINER_METHODS.isdisjoint(calls)
    statement.only_tests = isinstance(node, ast.If | ast.While) and not (inline or calls or targets)
    statement.is_for = isinstance(node, ast.For) and not inline
    if statement.is_for and len(targets) == 1 and not (statement.edits or statement.rearranges):
        statement.only_binds = statement.binds or ()


def _conditions(test: ast.expr, lines: list[str], in_and: bool = False, negated: bool = False) -> Iterator[Condition]:
    match test:
        case ast.BoolOp(op=op, values=operands):
            for operand in operands:
                yield from _conditions(operand, lines, isinstance(op, ast.And), negated)
        case ast.UnaryOp(op=ast.Not(), operand=ast.BoolOp() as operand):
            yield from _conditions(operand, lines, in_and, not negated)
        case _:
            yield Condition(test, _text_of(test, lines), in_and, negated)


def _parts(statement: Statement, uses: list[tuple[int, str]]) -> dict[int, int]:
    """Match instructions to conditions by their names, which every Python loads in the order of the source."""
    names, bits = [], []
    for index, condition in enumerate(statement.conditions):
        named = sorted((node for node in ast.walk(condition.node) if isinstance(node, ast.Name)), key=position)
        names += [node.id for node in named] or [""]  # A constant leaves no sign that it ran, so it matches nothing.
        bits += [2 << index] * len(named)
    offsets, used = [offset for offset, _ in uses], [name for _, name in uses]
    if used[: len(names)] != names:
        return {}
    is_repeated = isinstance(statement.node, ast.While) and used == names * 2  # At the foot of the loop.
    return dict.fromkeys(offsets, INLINE_BODY) | dict(zip(offsets, bits * (1 + is_repeated), strict=False))


def _uses_of_names(code: CodeType) -> Iterator[tuple[int | None, int, str]]:
    """The line, the offset and the name for each load or store of a variable. One instruction can have two."""
    line_at = {offset: line for start, end, line in code.co_lines() for offset in range(start, end)}
    for each in dis.get_instructions(code):
        if re.match("(LOAD|STORE)_(FAST|DEREF|GLOBAL|NAME)", each.opname) and each.argval != SHIELD:
            for name in each.argval if isinstance(each.argval, tuple) else [each.argval]:
                yield line_at.get(each.offset), each.offset, name


def _text_of(node: Any, lines: list[str]) -> str:
    """A statement or an expression as the student wrote it, but on one line."""
    own = [line.encode() for line in lines[node.lineno - 1 : node.end_lineno]]  # Columns count bytes.
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    text = b" ".join(line.strip().removesuffix(b"\\").strip() for line in own).decode()
    return ast.unparse(node) if len(own) > 1 and "#" in text else text


def _lines_of(node: Any) -> range:
    if isinstance(node, ast.match_case):
        return range(node.pattern.lineno, _lines_of(node.body[-1]).stop)
    return range(first_line(node), node.end_lineno + 1)


def _statements(block: list[Any], loop: Statement | None, is_last: bool) -> Iterator[tuple[range, Statement]]:
    """Each statement of a block and of those inside it, with the numbers of the lines that are its own."""
    for node in block:
        lines = _lines_of(node)
        statement = Statement(node, head=lines[0], loop=loop, is_last=is_last and node is block[-1])
        blocks = {} if isinstance(node, Definition) else {name: getattr(node, name, []) for name in BLOCKS}
        body = blocks.get("body") or blocks.get("cases")
        if body:
            statement.body = range(_lines_of(body[0]).start, _lines_of(body[-1]).stop)
            head_ends = max([lines[0], *(getattr(part, "end_lineno", 0) for part in statement.nodes)])
            if statement.body[0] <= head_ends:
                del statement.nodes, blocks["body"]
                lines, statement.inline, statement.body = range(lines[0], statement.body.stop), tuple(body), range(0)
            else:
                lines = range(lines[0], statement.body[0])
        yield lines, statement
        for name, inner in blocks.items():
            if name == "body" and isinstance(node, Loop):
                yield from _statements(inner, statement, is_last=True)
            else:
                yield from _statements(inner, loop, statement.is_last)
