"""Findings: the faults that a fill's runs show before any edit is tried."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...program.program import Program
from ...program.syntax import called_name
from ..trials import Trial
from .gaps import overwritten
from .mutations import Edit, Mutation, Parents, kinds
from .outline import Outline
from .profile import Profile
from .scopes import Scope, is_lazy, is_target, last_line, unparse


class Finding(NamedTuple):
    """A likely bug that the runs showed. It suggests edits of some `kinds`, at its `line` or at `related` ones.

    If `is_plain`, it is told and its line is named even though no edit makes the fill pass.
    """

    cause: str
    sentence: str
    line: int | None
    kinds: Collection[Mutation]
    is_plain: bool = True
    related: Collection[int] = ()

    def suggests(self, edit: Edit) -> bool:
        is_near = edit.kind.adds_a_line or not {self.line, *self.related}.isdisjoint(edit.lines)
        return edit.kind in self.kinds and is_near


def findings_in(outline: Outline, profile: Profile, failure: Trial) -> Iterator[Finding]:
    """The findings on the code that ran in the failure."""
    ran, used = outline.statements_in(profile.lines[0]), _used_results(outline.parents)
    yield from _never_equal(outline, profile, ran)
    for scope in outline.scopes:
        statements = [node for node in scope.nodes if isinstance(node, ast.stmt) and node in ran]
        if scope.gaps and not scope.is_generator:
            yield from _returns_none(scope, profile.exits[scope.name], failure, scope.name in used)
        yield from _without_effect(scope, statements)
        yield from _passed_on_unchanged(scope, statements)
        yield from _never_added_to(scope)
        yield from _shared_rows(statements)
        if failure.ran_out:
            yield from _marked_too_late(scope, statements)
        for edit in overwritten(scope):
            if edit.lines[0] in profile.lines[0]:
                yield Finding(edit.kind.cause, edit.kind.advice, edit.lines[0], [edit.kind])
    for name in outline.uncalled():
        if not profile.exits[name] and failure.finished:
            yield Finding(
                "never calls its helper",
                f"`{name}` is never called. Where should it be?",
                None,
                [Mutation.MISSING_CALL],
            )


def _used_results(parents: Parents) -> set[str]:
    """The names of the functions that are called for their value."""

    def is_dropped(node: ast.AST) -> bool:
        parent = parents[node]
        only_holds_it = isinstance(parent, ast.ListComp | ast.Tuple | ast.BoolOp | ast.IfExp)
        return isinstance(parent, ast.Expr) or (only_holds_it and is_dropped(parent))

    calls = (node for node in parents if called_name(node) and not isinstance(parents[node], ast.Return | ast.Lambda))
    return {called_name(call) for call in calls if not is_dropped(call)}


def _never_equal(outline: Outline, profile: Profile, ran: set[ast.AST]) -> Iterator[Finding]:
    """The bug of `(r, c) == "1"` or of `grid[r][c] in seen`, but not `a == 1 or a == "1"`, which allows for both."""

    def purpose(test: ast.Compare) -> object:
        return outline.parents[test], unparse(test.left), type(test.ops[0])

    can_hold = {purpose(test) for test, pairs in profile.compared.items() for a, b in pairs if a == b or not (a and b)}
    for test, pairs in profile.compared.items():
        may_meet = any(types.issuperset(pair) for pair in pairs for types in profile.types_in_grids)
        if len(pairs) == 1 and not may_meet and purpose(test) not in can_hold and outline.statement_of(test) in ran:
            (left, right), operator = min(pairs), test.ops[0]
            is_a_lookup = isinstance(operator, ast.In | ast.NotIn)
            what = f"looks for a {left} among {right}s" if is_a_lookup else f"compares a {left} with a {right}"
            sentence = f"`{unparse(test)}` {what}, so it is always {isinstance(operator, ast.NotEq | ast.NotIn)}."
            yield Finding("compares values of different types", sentence, test.lineno, kinds("FORM VALUE NAME"))


def _returns_none(scope: Scope, exits: dict[int, bool], failure: Trial, is_used: bool) -> Iterator[Finding]:
    """The bug of a way out with no value, from the fill itself or from a helper whose result is used."""
    returns = (node for node in scope.nodes if isinstance(node, ast.Return))
    bare = [node.lineno for node in returns if unparse(node) in ("return", "return None") and exits.get(node.lineno)]
    line, edits = min(bare, default=last_line(scope.tree)), kinds("MISSING_JUMP RESULT JUMP INDENT")
    can_end = f"`{scope.name}` can end {'at a `return` that gives no answer' if bare else 'without a `return`'}"
    has_raised = "NoneType" in str(failure.outcome.error)
    gave_none = failure.finished and failure.problem.answer.is_returned and failure.actual is None
    if scope.name == failure.program.entry.name and gave_none and any(exits.values()):
        if not bare and (printed := _last_print(failure.program.original or failure.program, scope)):
            sentence = "`print` only shows a value on the screen. A function hands its answer back with `return`."
            yield Finding("prints its answer", sentence, printed, edits)
        else:
            yield Finding("can end without an answer", f"{can_end}, so it returns None.", line, edits)
    elif is_used and any(exits.values()) and (has_raised or all(exits.values())):
        sentence = f"{can_end}, so it returns None, but the code that calls it needs a value."
        yield Finding("uses a helper that returns None", sentence, line, edits, has_raised, bare)


def _last_print(program: Program, scope: Scope) -> int | None:
    """The line of a `print` that ends a function, which the program that is tried may be stripped of."""
    functions = (node for each in program.statements for node in ast.walk(each) if isinstance(node, ast.FunctionDef))
    endings = (each.body[-1] for each in functions if each.lineno == scope.tree.lineno)
    return next((each.lineno for each in endings if called_name(getattr(each, "value", None)) == "print"), None)


def _shared_rows(statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    """The bug of `[[False] * cols] * rows`."""
    for node in (node for each in statements if isinstance(each, ast.Assign) for node in ast.walk(each)):
        match node:
            case ast.BinOp(ast.List([ast.BinOp(ast.List()) | ast.ListComp()]), ast.Mult()):
                sentence = f"`{unparse(node)}` repeats one and the same row, so a change to one row shows in them all."
                yield Finding(Mutation.SHARING.cause, sentence, node.lineno, [Mutation.SHARING])


def _without_effect(scope: Scope, statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    """The bug of `grid[r][c] == 0`, `count + 1` or `seen.union(wave)` as a statement."""
    pure = {"len", "range", "str", "max", "min", *(f"{name}.union" for name in scope.holding("set"))}
    for value in (each.value for each in statements if isinstance(each, ast.Expr)):
        calls = {unparse(node.func) for node in ast.walk(value) if isinstance(node, ast.Call)}
        if is_lazy(value):
            why = "a map or a generator does nothing until something loops over it"
        elif isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
            why = "`==` compares, and does not assign"
        elif isinstance(value, ast.Compare | ast.BoolOp | ast.BinOp | ast.Attribute | ast.Call) and calls <= pure:
            why = "it works out a value, and nothing uses that"
        else:
            continue
        edits = kinds("SIGN" if "==" in why else "SIGN DROPPED_RESULT JUMP NAME FORM")
        yield Finding("has a statement with no effect", f"This statement has no effect: {why}.", value.lineno, edits)


def _passed_on_unchanged(scope: Scope, statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    """The bug of `fill(row, col)` inside `fill(row, col)`, or of `todo.append(cell)` after `cell = todo.pop()`."""
    stores = [node.id for node in scope.nodes if isinstance(node, ast.Name) and is_target(node)]
    assignments = [each for each in statements if isinstance(each, ast.Assign)]
    takes = [each for each in assignments if called_name(each.value) in ("pop", "popleft")]
    taken = {(unparse(each.value).rpartition(".pop")[0], unparse(each.targets[0])) for each in takes}
    for call in (each.value for each in statements if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call)):
        arguments = [unparse(each) for each in call.args]
        if called_name(call) == scope.name:
            is_unchanged = arguments == scope.arguments and not {*arguments} & {*stores}
        else:
            waiting = unparse(call.func).removesuffix(".append")
            names = re.findall(r"\w+", unparse(call).removeprefix(unparse(call.func)))
            is_taken = called_name(call) == "append" and (waiting, *arguments) in taken
            is_unchanged = is_taken and all(stores.count(name) == 1 for name in names)
        if arguments and is_unchanged:
            sentence = "This line passes on the same cell again, instead of a neighbour."
            yield Finding("passes on the same cell", sentence, call.lineno, kinds("NAME UNRELATED_NAME OFF_BY_ONE"))


def _never_added_to(scope: Scope) -> Iterator[Finding]:
    """The bug of `seen = set()` and `if cell not in seen:`, with no `seen.add(cell)` anywhere."""
    nodes = list(ast.walk(scope.tree))
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    tests = (node for node in nodes if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn))
    asked = Counter(unparse(test.comparators[0]) for test in tests)
    for node in scope.nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if asked[name] == uses[name] - 1 > 0 and _is_new(value):
                sentence = f"It looks in `{name}`, but never adds anything to it."
                yield Finding("never remembers a cell", sentence, None, [Mutation.MISSING_STEP])


def _is_new(value: ast.expr) -> bool:
    """Whether this makes a set or a list that is empty, or holds only the start."""
    return bool(re.fullmatch(r"set\(\)|\[\]|(set\()?[{\[]\(?[a-z_]\w*(, \w+\))?[}\]]\)?", unparse(value)))


def _marked_too_late(scope: Scope, statements: Sequence[ast.stmt]) -> Iterator[Finding]:
    """The bug of `seen.add(cell)` after the recursive calls, so that the run never gets to it."""
    for gap in scope.gaps if not any(map(_is_mark, statements)) else ():
        earlier = (node for each in gap.block[: gap.position] if each in statements for node in ast.walk(each))
        if gap.following and _is_mark(gap.following) and any(called_name(node) == scope.name for node in earlier):
            sentence = "It marks a cell too late: only after the calls for its neighbours, which come back to it first."
            yield Finding(
                "marks a cell only after the recursion", sentence, gap.following.lineno, kinds("SEQUENCE INDENT")
            )


def _is_mark(statement: ast.stmt) -> bool:
    is_entry = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript)
    return is_entry or (isinstance(statement, ast.Expr) and called_name(statement.value) in ("add", "reveal"))
