"""What a step did, in plain words."""

import ast
from collections.abc import Collection, Sequence
from inspect import CO_GENERATOR

from ...engine.cells import Cell
from ...engine.words import counted
from ..problems.problem import Touch
from .roles import Placed
from .source import Loop, Statement
from .tracer import Fact
from .values import Held, text_of
from .watches import Change

PLAIN: dict[type, str] = {
    ast.Continue: "Skips to the loop's next turn.",
    ast.Break: "Leaves the loop.",
    ast.Pass: "Does nothing.",
    ast.Try: "Tries the lines below.",
    ast.ExceptHandler: "Sees whether this catches the error.",
}
ALWAYS_SHOW = "append", "appendleft", "put", "heappush", "reveal", "print"  # Calls that cannot run unnoticed.


def of_touch(touch: Touch) -> str:
    verb, cell, answer = touch
    match verb:
        case "count":
            return f"The count of {cell} is {answer}."
        case "is_mine":
            return f"{cell} is {'' if answer else 'not '}a mine."
        case "is_revealed":
            return f"{cell} is {'open already' if answer else 'still covered'}."
        case "neighbors":
            return f"Lists the neighbours of {cell}."
    return f"{cell} is open already, so nothing changes."


def of_change(container: Placed, change: Change) -> tuple[Cell | None, str]:
    name, moved = container.name, change.put or change.taken
    if len(change.taken) == 1 and change.put and change.cause == "edited":
        cell = container.cell_of(change.taken[0])
        return cell, f"Takes {cell} from {name}, and adds {counted(len(change.put), 'cell')}."
    if change.taken and (change.put or (change.cause == "rebound" and len(change.taken) > 1)):
        return None, f"{name} loses {counted(len(change.taken), 'cell')} and gains {len(change.put):,}."
    cell = container.cell_of(moved[0]) if len(moved) == 1 else None
    what = str(cell) if cell else counted(len(moved), "cell")
    if container.kind == "grid":
        return cell, f"{'Marks' if change.put else 'Clears'} {what} in {name}."
    return cell, f"Adds {what} to {name}." if change.put else f"Takes {what} from {name}."


def of_variables(fact: Fact, names: Sequence[str], cell: Cell | None) -> str:
    said = [f"{name} is now {text_of(fact.variables[name])}" for name in names[:4] if name in fact.variables]
    if not said:
        return ""
    sentence = f"{', '.join(said[:-1])} and {said[-1]}" if len(said) > 1 else said[0]
    is_written_otherwise = cell and len(said) == 1 and not sentence.endswith(f"now {cell}")
    return f"{sentence}, the cell {cell}." if is_written_otherwise else f"{sentence}."


def of_test(fact: Fact, held: bool | None) -> str:
    statement = fact.statement
    if held is None:
        return f"Tests \u201c{statement.text}\u201d."
    if isinstance(statement.node, ast.While) and type(fact.variables.get(statement.text)) is Held:
        return f"{statement.text} is {'not empty, so the loop goes on' if held else 'empty, so the loop ends'}."
    return f"The test \u201c{statement.text}\u201d is {'true' if held else 'false'}."


def of_statement(fact: Fact) -> str:
    """For a statement that changed nothing which is followed."""
    statement = fact.statement
    match statement.node:
        case None:
            return "Runs a line."
        case ast.For():
            return "Goes on with the loop." if statement.inline else "The loop has been through all of them."
        case ast.Return() if fact.event == "return":
            return "Returns." if fact.detail is None else f"Returns {text_of(fact.detail)}."
        case ast.Expr(value=ast.Yield() | ast.YieldFrom()) if yields(fact):
            return f"Hands over {text_of(fact.detail)}."
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return f"Defines {name}."
    return PLAIN.get(type(statement.node)) or f"Runs \u201c{statement.text}\u201d."


def yields(fact: Fact) -> bool:
    return fact.event == "return" and bool(fact.call.code.co_flags & CO_GENERATOR) and fact.detail is not None


def went_in(fact: Fact, helpers: Collection[str]) -> bool | None:
    """Whether the body of an `if` or a loop ran after its head. None where the facts cannot tell."""
    statement, following = fact.statement, fact.detail if fact.event == "line" else 0
    if not statement.inline:
        return following in statement.body
    if isinstance(statement.node, Loop):
        return None
    match statement.inline[-1], statement.loop:
        case ast.Return(), loop if loop or not statement.is_last:
            return fact.event == "return"
        case ast.Break(), Statement() as loop:
            return following not in range(loop.head, loop.body.stop)
        case ast.Continue(), Statement() as loop if not statement.is_last:
            return following not in loop.body
    return _inline_body_ran(fact, helpers)


def _inline_body_ran(fact: Fact, helpers: Collection[str]) -> bool | None:
    """Python reports `if new: todo.append(cell)` as one line, so only what it did can tell."""
    assert isinstance(fact.statement.node, ast.If)
    in_test = {_called(node) for node in ast.walk(fact.statement.node.test)}
    in_body = {_called(each.value) for each in fact.statement.inline if isinstance(each, ast.Expr)}
    if in_test & {*helpers, *ALWAYS_SHOW, "pop", "popleft", "get", "add", ":="}:
        return None
    if fact.resumed or fact.changed or fact.changes or fact.printed or any(t.verb == "reveal" for t in fact.touches):
        return True
    return False if in_body & {*helpers, *ALWAYS_SHOW} else None


def _called(node: ast.AST) -> str:
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
        case ast.NamedExpr():
            return ":="
    return ""
