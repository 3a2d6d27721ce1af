"""The source of the functions that a run passes through, statement by statement."""

import ast
import linecache
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Loop = ast.For | ast.While
Named = ast.Name | ast.Attribute
BLOCKS = "body", "handlers", "orelse", "finalbody", "cases"


@dataclass(eq=False)
class Statement:
    """What one step runs: a simple statement, or the head of an `if` or a loop. It may take several lines."""

    node: ast.AST | None = None  # None where there is no source.
    shown_at: int = -1  # Its first line's index in the listing.
    text: str = ""  # Of an `if` or a `while`, the test.
    head: int = 0  # The number of its first line.
    body: range = range(0)  # The numbers of the lines under it.
    inline: tuple[ast.stmt, ...] = ()  # What follows it on the same line, as in `if done: return`.
    loop: "Statement | None" = None  # The innermost loop around it.
    is_last: bool = False  # Whether nothing follows it in its loop, or outside a loop in its function.

    @cached_property
    def parts(self) -> list[ast.AST]:
        """Every node that the step may run, in the order of the source."""
        own = [value for name, value in ast.iter_fields(self.node) if name not in BLOCKS] if self.node else []
        roots = [each for value in own for each in (value if isinstance(value, list) else [value])]
        nodes = [node for root in (*roots, *self.inline) if isinstance(root, ast.AST) for node in ast.walk(root)]
        return sorted(nodes, key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)))

    @cached_property
    def stores(self) -> bool:
        """Whether it may assign to an item or an attribute."""
        return self.node is None or any(
            isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
            for node in self.parts
        )

    @cached_property
    def only_tests(self) -> bool:
        """Whether it is a test that calls nothing, and so changes nothing."""
        is_test = isinstance(self.node, ast.If | ast.While) and not self.inline
        return is_test and not any(isinstance(node, ast.Call | ast.NamedExpr | ast.Yield) for node in self.parts)

    @cached_property
    def rearranges(self) -> bool:
        """Whether it may change a container and leave it as long as it was."""
        return not isinstance(self.node, ast.For) or bool(self.inline) or self.stores

    @cached_property
    def telling_names(self) -> list[str]:
        """The variables that its sentence may depend on: not `seen` in `cell in seen`, nor what a loop reads."""
        if isinstance(self.node, ast.For):
            return self.assigned
        tests = (node for node in self.parts if isinstance(node, ast.Compare))
        searched = [test.comparators[0] for test in tests if isinstance(test.ops[0], ast.In | ast.NotIn)]
        return [node.id for node in self.parts if isinstance(node, ast.Name) and node not in searched]

    @cached_property
    def assigned(self) -> list[str]:
        """The variables that it assigns to."""
        targets = getattr(self.node, "targets", None) or [getattr(self.node, "target", None)]
        names = (node for target in targets if target for node in ast.walk(target) if isinstance(node, ast.Name))
        return [node.id for node in sorted(names, key=lambda node: node.col_offset) if isinstance(node.ctx, ast.Store)]

    @cached_property
    def loops_over(self) -> set[str]:
        """The names in what its `for` loops and comprehensions go through."""
        loops = (node for node in (self.node, *self.parts) if isinstance(node, ast.For | ast.comprehension))
        return {ast.unparse(node) for loop in loops for node in ast.walk(loop.iter) if isinstance(node, Named)}

    @cached_property
    def draws_from(self) -> str:
        """The `todo` of `for cell in todo` or of `cell = todo[head]`."""
        match self.node:
            case ast.For(iter=source) | ast.Assign(value=ast.Subscript(value=source)):
                return ast.unparse(source)
        return ""

    @cached_property
    def turns_in_place(self) -> bool:
        """Whether its line can run twice in a row, as two steps."""
        return self.node is None or (isinstance(self.node, Loop) and bool(self.inline))


class Listing:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._index: dict[tuple[str, int], int] = {}
        self._statements: dict[CodeType, dict[int, Statement]] = {}

    def find(self, file: str, number: int) -> int:
        """Where a line of the source stands in the listing, or -1."""
        return self._index.get((file, number), -1)

    def add(self, code: CodeType, names: dict[str, Any]) -> dict[int, Statement]:
        """List a function, unless it is there already, inside another. Gives its statements by line number."""
        if code not in self._statements:
            self._statements[code] = self._read(code, "".join(linecache.getlines(code.co_filename, names)))
        return self._statements[code]

    def _read(self, code: CodeType, source: str) -> dict[int, Statement]:
        node, file = _definitions(source).get((code.co_name, code.co_firstlineno)), code.co_filename
        if node is None:
            return {}
        numbers, lines = _lines_of(node), source.split("\n")
        if (file, numbers[0]) not in self._index:
            self.lines += [""] if self.lines else []
            self._index |= {(file, number): index for index, number in enumerate(numbers, len(self.lines))}
            self.lines += textwrap.dedent("\n".join(lines[number - 1] for number in numbers).expandtabs(4)).split("\n")
        if isinstance(node, ast.Lambda):
            returns = ast.copy_location(ast.Return(node.body), node.body)
            return dict.fromkeys(numbers, Statement(returns, self.find(file, node.body.lineno)))
        statements: dict[int, Statement] = {}
        for head, statement in _statements(node.body, None, is_last=True):
            if earlier := statements.get(head[0]):  # After a semicolon.
                earlier.inline += (statement.node,) if isinstance(statement.node, ast.stmt) else ()
                continue
            statement.shown_at, statement.text = self.find(file, head[0]), _text_of(statement, lines)
            statements |= dict.fromkeys(head, statement)
        return statements


@lru_cache(maxsize=16)
def _definitions(source: str) -> dict[tuple[str, int], Function | ast.Lambda]:
    """By name and first line, as a code object gives them. A file that has changed since then matches none."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return {}
    found = (node for node in ast.walk(tree) if isinstance(node, Function | ast.Lambda))
    return {(getattr(node, "name", "<lambda>"), _lines_of(node)[0]): node for node in found}


def _text_of(statement: Statement, lines: list[str]) -> str:
    """As the student wrote it, but on one line."""
    node: Any = statement.node.test if isinstance(statement.node, ast.If | ast.While) else statement.node
    if any(hasattr(node, name) for name in BLOCKS) and not isinstance(node, ast.expr):
        return lines[statement.head - 1].strip()
    own = [line.encode() for line in lines[node.lineno - 1 : node.end_lineno]]  # Columns count bytes.
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    text = b" ".join(line.strip().removesuffix(b"\\").strip() for line in own).decode()
    return ast.unparse(node) if len(own) > 1 and "#" in text else text


def _lines_of(node: Any) -> range:
    if isinstance(node, ast.match_case):
        return range(node.pattern.lineno, _lines_of(node.body[-1]).stop)
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, node.end_lineno + 1)


def _statements(block: list[Any], loop: Statement | None, is_last: bool) -> Iterator[tuple[range, Statement]]:
    """Each statement of a block and of those inside it, with the numbers of the lines that are its own."""
    for node in block:
        lines, statement = (
            _lines_of(node),
            Statement(node, head=_lines_of(node)[0], loop=loop, is_last=is_last and node is block[-1]),
        )
        blocks = {} if isinstance(node, Function) else {name: getattr(node, name, []) for name in BLOCKS}
        body = blocks.get("body") or blocks.get("cases")
        if body:
            statement.body = range(_lines_of(body[0]).start, _lines_of(body[-1]).stop)
            head_ends = max([lines[0], *(getattr(part, "end_lineno", 0) for part in statement.parts)])
            if statement.body[0] <= head_ends:
                del statement.parts, blocks["body"]
                lines, statement.inline, statement.body = range(lines[0], statement.body.stop), tuple(body), range(0)
            else:
                lines = range(lines[0], statement.body[0])
        yield lines, statement
        for name, inner in blocks.items():
            if name == "body" and isinstance(node, Loop):
                yield from _statements(inner, statement, is_last=True)
            else:
                yield from _statements(inner, loop, statement.is_last)
