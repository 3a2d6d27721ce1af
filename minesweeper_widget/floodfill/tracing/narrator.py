"""For each step, the cell that it is about and a sentence. For each cell that opens, why it was the next."""

import ast
from collections.abc import AsyncGenerator, Coroutine, Generator

from ...engine.cells import Cell
from ...engine.words import counted
from ..running.outcome import Outcome
from . import sentences
from .roles import Placed
from .story import Story
from .tracer import Fact
from .watches import Change

Told = tuple[Cell | None, str]


def tell(story: Story, step: int) -> Told | None:
    """None for the rest of a statement after its call, if that did nothing more."""
    fact = story.facts[step - 1]
    if fact.event == "error":
        return story.subjects.of_line(fact), f"Raises {fact.detail}." if fact.detail else ""
    if fact.event == "call":
        cell = story.subjects.of_call(fact.detail)
        return cell, f"Calls {fact.detail.code.co_name}{f' on {cell}' if cell else ''}."
    told = _of_line(story, step, fact)
    if not told and (not fact.resumed or isinstance(fact.statement.node, ast.Return)):
        told = _subject(story, step, fact), sentences.of_statement(fact)
    if fact.event == "line":
        return told
    if not (caller := fact.call.caller):
        return told or (None, "The fill comes to its end.")
    if not told:
        return story.subjects.of_call(caller), f"Goes back to {story.name_of(caller)}."
    return told[0], f"{told[1].removesuffix('.')}; back to {caller.code.co_name}."


def ending(story: Story, outcome: Outcome) -> str:
    if isinstance(outcome.returned, Generator | Coroutine | AsyncGenerator):
        return "Done, but a function with yield or async def does not run when it is called: it only gets ready to."
    if outcome.ending == "finished":
        cells = {opening.cell for openings in story.openings.values() for opening in openings}
        return f"Done, with {counted(len(cells), 'cell')} {story.problem.opened}."
    crowded = [container.name for container in story.containers if container.has_repeats()]
    advice = f" The same cells are in {crowded[0]} many times over." if crowded and outcome.ending == "endless" else ""
    return f"Stopped: {outcome.cause}.{advice}"


def _of_line(story: Story, step: int, fact: Fact) -> Told | None:
    node, effect = fact.statement.node, _effect(story, step, fact)
    if isinstance(node, (ast.If, ast.While)):
        cell, before = effect or _question(fact) or (_subject(story, step, fact), "")
        return cell, f"{before} {sentences.of_test(fact, sentences.went_in(fact, story.helpers))}".lstrip()
    if effect:
        return effect
    if isinstance(node, ast.For) and sentences.went_in(fact, story.helpers) is False:
        return None, sentences.of_statement(fact)
    question = _question(fact)
    if names := fact.statement.assigned if node else fact.changed:
        cell = story.subjects.of_assignment(fact)
        sentence = sentences.of_variables(fact, names, cell) or sentences.of_statement(fact)
        if cell or isinstance(node, ast.For):
            return cell, sentence
        return (question[0], f"{question[1]} {sentence}") if question else (_subject(story, step, fact), sentence)
    if question and isinstance(node, ast.Return):
        return question[0], f"{question[1]} {sentences.of_statement(fact)}"
    return question


def _effect(story: Story, step: int, fact: Fact) -> Told | None:
    if openings := story.openings.get(step):
        last = openings[-1]
        many = f"Now {len(openings):,} more cells are {story.problem.opened}, up to {last.cell}."
        return last.cell, many if len(openings) > 1 else last.sentence
    for container, change in story.moves.get(step, ()):
        if change.cause != "left" and (change.put or change.taken):
            return sentences.of_change(container, change)
    if fact.printed and fact.printed.strip():
        return _subject(story, step, fact), f"Prints: {fact.printed.strip()[:200]}"
    return None


def _question(fact: Fact) -> Told | None:
    if not fact.touches:
        return None
    if len(cells := {touch.cell for touch in fact.touches}) > 2:
        return None, f"Asks about {len(cells):,} cells."
    return fact.touches[-1].cell, sentences.of_touch(fact.touches[-1])


def _subject(story: Story, step: int, fact: Fact) -> Cell | None:
    return story.read[step][0] if step in story.read else story.subjects.of_line(fact)


class Reasons:
    """Follows a run, to say why each cell was the next to open."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._sizes: dict[Placed, int] = {}
        self._out_of_order: set[Placed] = set()  # Those in which a place does not tell how long a cell has waited.
        self._taken: tuple[Cell | None, str] = None, ""

    def follow(self, container: Placed, change: Change) -> None:
        size = self._sizes.get(container, 0)
        self._sizes[container] = size + len(change.put) - len(change.taken)
        if container.role != "waiting":
            return
        at = change.splices[0].at
        if len(change.splices) > 1 or (change.splices[0].added and at != size) or "set" in container.kind:
            self._out_of_order.add(container)
        if len(change.taken) == 1 and not change.put:
            if size == 1:
                why = "was the only cell in"
            elif container in self._out_of_order or at not in (0, size - 1):
                why = "was the cell that came out of"
            else:
                why = "was the newest cell in" if at else "had waited longest in"
            self._taken = container.cell_of(change.taken[0]), f"{why} {container.name}"

    def why(self, cell: Cell, fact: Fact) -> str:
        story, (taken, why) = self._story, self._taken
        if cell == story.case.start:
            return f"{cell} is the start."
        if cell == taken:
            return f"{cell} {why}."
        caller = fact.call.caller
        if caller and fact.call.code in story.recursive and story.subjects.of_call(fact.call) == cell:
            return f"{story.name_of(caller)} made the newest call on {cell}, and that runs before any other goes on."
        if taken and max(abs(cell[0] - taken[0]), abs(cell[1] - taken[1])) == 1:
            return f"The code took {taken} last, and {cell} was the next of its neighbours that it went on to."
        return f"{cell} was the next cell that the code came to."
