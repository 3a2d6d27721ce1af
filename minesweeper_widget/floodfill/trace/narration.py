"""Narration: a sentence for each step.

A sentence is a template (see recording.py), so the thousands of steps that do the same to other cells share one.
"""

import ast
from collections.abc import AsyncGenerator, Coroutine, Generator, Iterator, Sequence
from functools import lru_cache
from inspect import CO_GENERATOR
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ...engine.grid import Cell
from ...text import counted
from ..problems.grids import Access
from ..program.syntax import Definition
from .analysis import Analysis
from .containers import CellContainer
from .decoders import NEIGHBOURHOOD
from .recording import THE_CELL, Decision, literal, variable
from .snapshots import FUNCTION, SCALARS, ContainerSnapshot, is_pair, is_path, snapshot, text_of
from .statements import INLINE_BODY, Condition, Named, Statement, position
from .tracer import TraceEvent
from .updates import CellUpdate
from .watches import ContainerChange

PLAIN: dict[type, str] = {
    type(None): "Runs a line.",  # It has no source.
    ast.For: "Goes on with the loop.",
    ast.Continue: "Skips to the loop's next turn.",
    ast.Break: "Leaves the loop.",
    ast.Pass: "Does nothing.",
    ast.Try: "Tries the lines below.",
    ast.ExceptHandler: "Sees whether this catches the error.",
}


class Effect(NamedTuple):
    """What an event did to cells or learnt about them. Its sentence comes before the one about the statement."""

    sentence: str = ""
    is_question: bool = False  # Whether it only asked the board, as `board.is_mine(cell)` does.
    read: tuple[str, ...] = ()  # The last values that it read from the grid.


_effect = lru_cache(maxsize=256)(Effect)  # A run repeats a few effects, so equal ones are shared.


class Narrator:
    """Puts the events of one run into words."""

    def __init__(self, analysis: Analysis, updates: Sequence[CellUpdate]) -> None:
        self._analysis, self._updates, self._words = analysis, updates, analysis.problem.style.words
        self.counts_cells = bool(updates) or not analysis.problem.answer.is_returned
        # By event, an effect and the cell that it is about. Each loop below overwrites less telling effects.
        self.effects: dict[int, tuple[Cell | None, Effect]] = {}
        for at, accesses in analysis.tracer.accesses.items():
            if effect := _of_accesses(accesses, analysis.events[at]):
                self.effects[at] = effect
        for at, text in analysis.tracer.prints.items():
            if text.strip():
                self.effects[at] = None, Effect(f"Prints {_quoted(text.strip()[:200])}.")
        for at, container, change in reversed(analysis.moves):
            if move := _of_move(container, change, analysis.events[at].statement):
                self.effects[at] = move
        for write in analysis.writes:
            said = f"Sets {THE_CELL} to {literal(text_of(write.value))} in {write.grid.name}."
            self.effects[write.event] = write.cell, _effect(said)
        for last, said in self._of_updates():
            if said:
                self.effects[last.event] = last.cell, _effect(said)

    def _of_updates(self) -> Iterator[tuple[CellUpdate, str]]:
        """The last update of each event, with one sentence for all of that event's updates."""
        done: set[Cell] = set()
        for _, group in groupby(self._updates, key=attrgetter("event")):
            updates = list(group)
            cells = {update.cell for update in updates}
            if len(updates) == 1:
                yield updates[0], updates[0].sentence
            elif len(cells - done) == len(updates):
                yield updates[-1], f"Now {len(cells):,} more cells are {self._words.done}, up to {THE_CELL}."
            else:
                yield updates[-1], f"Changes {counted(len(cells), 'cell')}, up to {THE_CELL}."
            done |= cells

    def opening(self) -> str:
        case, answer = self._analysis.case, self._analysis.problem.answer
        if answer.region_noun:
            return f"No {answer.region_noun} is found yet."
        color = "" if case.color is None else f", and the new colour is {case.color}"
        goal = f", and the goal is {case.goal}" if case.goal else ""
        start = f" The fill starts at {case.start}{goal}{color}." if case.start else ""
        return f"Nothing is {self._words.done} yet.{start}"

    def ending(self) -> str:
        outcome = self._analysis.outcome
        if isinstance(outcome.returned, Generator | Coroutine | AsyncGenerator):
            return "Done, but a function with yield or async def does not run when it is called: it only gets ready to."
        if outcome.ending == "finished":
            cells = len({update.cell for update in self._updates})
            return f"Done, with {counted(cells, 'cell')} {self._words.done}." if self.counts_cells else "Done."
        crowded = [each.watch.name for each in self._analysis.containers if each.has_repeats()]
        is_crowded = crowded and outcome.ending == "endless"
        advice = f" The same cells are in {crowded[0]} many times over." if is_crowded else ""
        return f"Stopped: {outcome.cause}.{advice}"

    def tell(self, event: TraceEvent, has_cell: bool, effect: Effect) -> tuple[str, Decision | None] | None:
        """The sentence for an event, and the result of its test. None if a statement did nothing after its call."""
        if event.kind == "error":
            return f"Raises {literal(event.detail)}." if event.detail else "", None
        if event.kind == "call":
            passed = "The test is true. " if event.parts_run & INLINE_BODY and event.statement.inline else ""
            return f"{passed}Calls {event.detail.name}{f' on {THE_CELL}' if has_cell else ''}.", None
        statement, truth = event.statement, _truth(event)
        is_decider_known = len(statement.conditions) == 1 or event.parts_run > INLINE_BODY
        decision = None if truth is None else Decision(truth, _decider(event).text if is_decider_known else "")
        said = self._of_line(event, has_cell, truth, effect)
        return None if said is None else (said.lstrip(), decision)

    def _of_line(self, event: TraceEvent, has_cell: bool, truth: bool | None, effect: Effect) -> str | None:
        statement = event.statement
        if event.kind == "return":
            return f"{effect.sentence} {self._of_return(event)}{self._why(event, truth, effect)}."
        if isinstance(statement.node, ast.If | ast.While):
            return f"{effect.sentence} {self._of_test(event, truth, effect)}"
        if effect.sentence and not effect.is_question:
            return effect.sentence
        if statement.is_for and event.detail not in statement.body:
            return "The loop has been through all of them."
        if isinstance(statement.node, Definition):
            return f"Defines {statement.node.name}."
        if assignment := self._of_assignment(event, has_cell):
            return f"{effect.sentence} {assignment}{self._why(event, truth, effect)}."
        return effect.sentence or (None if event.resumed else _of_statement(statement))

    def _of_return(self, event: TraceEvent) -> str:
        value, caller = literal(text_of(event.detail)), event.call.caller
        if getattr(event.detail, "identity", 0) == id(self._analysis.inputs.grid):
            value = f"the {self._words.noun}"
        to = f" to {caller.name}" if caller else ""
        has_moved_on = event.call.site.own_loop and caller not in self._analysis.recursive_calls  # From its first cell.
        if caller and not has_moved_on and (cell := self._analysis.expressions.of_call(caller)):
            to += f" at {cell}"
        if event.call.code.co_flags & CO_GENERATOR:
            return f"Goes back{to}" if event.detail is None else f"Hands {value}{to or ' over'}"
        return f"Returns {value}{to}" if caller or event.detail is not None else "Returns"

    def _of_assignment(self, event: TraceEvent, has_cell: bool) -> str:
        statement = event.statement
        changed = [] if event.resumed or statement.is_for else [name for name in event.changed if name != "self"]
        names = [name for name in statement.assigned or changed if name in event.variables]
        said = _listed([f"{name} is now {variable(name)}" for name in names[:4]])
        finder = self._analysis.expressions.of_statement[statement]
        if has_cell and finder and [finder.expression.text] == names and not finder.is_row_and_col(event.variables):
            return f"{said}, the cell {THE_CELL}"  # As in "job is now Job(x=2, y=1), the cell (1, 2)".
        return said

    def _of_test(self, event: TraceEvent, truth: bool | None, effect: Effect) -> str:
        statement = event.statement
        if truth is None:
            return f"Tests {_quoted(statement.text)}."
        if isinstance(statement.node, ast.While) and type(event.variables.get(statement.text)) is ContainerSnapshot:
            return f"{statement.text} is {'not empty, so the loop goes on' if truth else 'empty, so the loop ends'}."
        if why := self._why(event, truth, effect):
            return f"The test is {_in_words(truth)}{why}."
        is_plain = len(statement.conditions) == 1 and not effect.is_question
        values = self._values_in(statement.conditions[0], event, effect) if is_plain else ""
        return f"The test {_quoted(statement.text)} is {_in_words(truth)}{values}."

    def _why(self, event: TraceEvent, truth: bool | None, effect: Effect) -> str:
        """Which condition decided a test such as `r < 0 or r >= rows`, with its values. It is the last one that ran."""
        if truth is None or len(event.statement.conditions) < 2 or event.parts_run <= INLINE_BODY:
            return ""
        condition = _decider(event)
        holds = truth != condition.negated
        values = self._values_in(condition, event, effect)
        if holds == condition.in_and and condition is event.statement.conditions[-1]:  # Nothing cut the test short.
            return f". Its last part, {_quoted(condition.text)}, is {_in_words(holds)} too{values}"
        return f", because {_quoted(condition.text)} is {_in_words(holds)}{values}"

    def _values_in(self, condition: Condition, event: TraceEvent, effect: Effect) -> str:
        """The values in a condition when it ran, such as ": grid[r][c] is 0 and old is 1"."""
        statement, nodes = event.statement, sorted(ast.walk(condition.node), key=position)
        if statement.inline and event.changed:  # In `if n < 3: n += 1`, the body has changed them since.
            return ""
        sides = {node: length for node in nodes if (length := self._side_of_the_grid(node, event))}
        reads = [node for node in nodes if self._is_cell_of_the_grid(node, event)]
        covered = {inner for node in (*sides, *reads) for inner in ast.walk(node)}  # `grid[r][c]` covers `r` and `c`.
        # The values come from the last reads in the log. In `grid[0][0] == line[0]`, those may belong to `line`.
        has_other_subscripts = any(type(node) is ast.Subscript and node not in covered for node in nodes)
        if has_other_subscripts or event.parts_run & INLINE_BODY or len(reads) > len(effect.read):
            reads, covered = [], set()
        values = effect.read[len(effect.read) - len(reads) :]
        said = {ast.unparse(node): literal(value) for node, value in zip(reads, values, strict=True)}
        names = (ast.unparse(node) for node in nodes if isinstance(node, Named) and node not in covered)
        said |= {name: variable(name) for name in names if _is_worth_telling(name, condition, event)}
        said |= {ast.unparse(node): str(length) for node, length in sides.items()}
        return f": {_listed([f'{name} is {value}' for name, value in said.items()])}" if said else ""

    def _is_the_grid(self, node: ast.AST, event: TraceEvent) -> bool:
        return getattr(event.variables.get(ast.unparse(node)), "identity", 0) == id(self._analysis.inputs.grid)

    def _is_cell_of_the_grid(self, node: ast.AST, event: TraceEvent) -> bool:
        match node:
            case ast.Subscript(value=ast.Subscript(value=grid)):
                return self._is_the_grid(grid, event)
        return False

    def _side_of_the_grid(self, node: ast.AST, event: TraceEvent) -> int:
        """The value of `len(grid)`, `len(grid[0])`, `board.rows` or `board.cols`, and 0 for anything else."""
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript(grid, ast.Constant() | ast.Name())]):
                length = self._analysis.case.cols
            case ast.Call(ast.Name("len"), [grid]):
                length = self._analysis.case.rows
            case ast.Attribute(grid, "rows" | "cols" as side):
                length = getattr(self._analysis.case, side)
            case _:
                return 0
        return length if self._is_the_grid(grid, event) and self._analysis.keeps_its_shape() else 0


def is_told_alike(event: TraceEvent) -> bool:
    """Whether events that take the same path share a sentence. That of `inside = a and b` depends on a value too."""
    return event.kind == "line" and not (event.statement.assigned and len(event.statement.conditions) > 1)


def _is_worth_telling(name: str, condition: Condition, event: TraceEvent) -> bool:
    """Whether a variable holds a short value that the line left alone. In `if not done:`, the result says it all."""
    kind = type(event.variables.get(name, FUNCTION))
    is_the_whole_test = kind is bool and name == condition.text.removeprefix("not ")
    return kind in (str, tuple, *SCALARS) and not is_the_whole_test and name not in event.statement.assigned


def _truth(event: TraceEvent) -> bool | None:
    """The result of an `if`, a `while`, or the `and`s and `or`s of another statement. It is None if it is unknown."""
    statement = event.statement
    if event.kind == "return" and not statement.leaves:  # The function's last line has had a step of its own.
        return None
    if isinstance(statement.node, ast.If | ast.While):
        return _truth_of_test(event, statement.node)
    is_assignment = len(statement.assigned) == 1 and not statement.inline
    value = event.variables.get(statement.assigned[0]) if is_assignment else event.detail
    is_known = type(value) in (bool, int) and len(statement.conditions) > 1 and event.parts_run > INLINE_BODY
    return bool(value) if is_known and (is_assignment or event.kind == "return") else None


def _truth_of_test(event: TraceEvent, node: ast.If | ast.While) -> bool | None:
    """The result of a test, inferred from which line ran next (0 if none), since it must not be evaluated again."""
    statement, following = event.statement, event.detail
    if statement.inline and isinstance(node, ast.While):
        return None
    if not statement.inline or event.parts_run & INLINE_BODY:
        return bool(statement.inline) or following in statement.body
    if otherwise := node.orelse:
        return following not in range(otherwise[0].lineno, (otherwise[0].end_lineno or 0) + 1)
    match statement.inline[-1], statement.loop:  # Python reports `if done: return` as one line.
        case ast.Return(), loop if loop or not statement.is_last:
            return bool(following == 0)
        case ast.Break(), Statement() as loop:
            return following not in range(loop.head, loop.body.stop)
        case ast.Continue(), Statement() as loop if not statement.is_last:
            return following not in loop.body
    return False if event.parts_run and INLINE_BODY in statement.part_at.values() else None


def _decider(event: TraceEvent) -> Condition:
    """The last condition that ran, which has the highest bit in `parts_run`."""
    return event.statement.conditions[max(event.parts_run.bit_length() - 2, 0)]


def _of_accesses(accesses: Sequence[Access], event: TraceEvent) -> tuple[Cell | None, Effect] | None:
    verb, cell, value = accesses[-1]
    if verb in ("read", "write"):
        reads = [access for access in accesses if access.verb == "read"]
        if not 0 < len(reads) <= NEIGHBOURHOOD or isinstance(event.statement.node, ast.For):
            return None
        return reads[0].cell, Effect(read=tuple(text_of(snapshot(access.value)) for access in reads[-2:]))
    if verb == "neighbors" and isinstance(event.statement.node, ast.For):
        return None
    if len(accesses) > 2 and len(cells := {access.cell for access in accesses}) > 2:
        return None, Effect(f"Asks about {len(cells):,} cells.", True)
    match verb:
        case "count":
            sentence = f"The count of {THE_CELL} is {value}."
        case "is_mine":
            sentence = f"{THE_CELL} is {'' if value else 'not '}a mine."
        case "is_revealed":
            sentence = f"{THE_CELL} is {'open already' if value else 'still covered'}."
        case "neighbors":
            sentence = f"Lists the neighbours of {THE_CELL}."
        case _:
            sentence = f"{THE_CELL} is open already, so nothing changes."
    return cell, _effect(sentence, True)


def _of_move(
    container: CellContainer, change: ContainerChange, statement: Statement
) -> tuple[Cell | None, Effect] | None:
    """The effect of a change to a container. It is None for `ring = []`, which is told as an assignment."""
    name, moved = container.watch.name, change.put or change.taken
    if len(change.written) == 1 and change.written[0].is_telling and change.cause == "edited" and not change.taken:
        key, value = change.written[0]
        cell = container.cell_of(key)
        place = THE_CELL if is_pair(key) or container.kind == "grid" else literal(text_of(key))
        return (cell, _effect(f"Sets {place} to {literal(text_of(value))} in {name}.")) if cell else None
    if change.cause == "rescoped" or not moved:
        return None
    is_replaced = change.cause == "rebound" and change.taken
    if is_replaced and (len(change.taken) > 1 or change.put or statement.draws_from != name):
        return None
    if change.taken and change.put:
        if len(change.taken) > 1:
            return None, Effect(f"{name} loses {len(change.taken):,} cells and gains {len(change.put):,}.")
        said = f"Takes {THE_CELL} from {name}, and adds {counted(len(change.put), 'cell')}."
        return (cell, Effect(said)) if (cell := container.cell_of(change.taken[0])) else None
    if not (cell := container.cell_of(moved[0])):
        return None
    cell, what = (cell, THE_CELL) if len(moved) == 1 else (None, f"{len(moved):,} cells")
    if cell and is_path(moved[0]):
        what = f"a path to {THE_CELL}"
    if container.kind == "grid":
        return cell, _effect(f"{'Marks' if change.put else 'Clears'} {what} in {name}.")
    return cell, _effect(f"Adds {what} to {name}." if change.put else f"Takes {what} from {name}.")


def _of_statement(statement: Statement) -> str:
    """The sentence for a statement that changed no variable, container or cell."""
    return PLAIN.get(type(statement.node)) or f"Runs {_quoted(statement.text)}."


def _quoted(code: str) -> str:
    return f"\u201c{literal(code)}\u201d"


def _in_words(truth: bool) -> str:
    return "true" if truth else "false"


def _listed(said: Sequence[str]) -> str:
    return f"{', '.join(said[:-1])} and {said[-1]}" if len(said) > 1 else "".join(said)
