"""Packing a story for the page: what repeats goes into tables, and a step keeps only what it changed."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from ...engine.cells import Cell
from . import narrator
from .recording import CALLS, THE_CELL, Container, Edit, Item, Recording
from .roles import Placed
from .story import Story
from .tracer import Call, Fact
from .values import Value, text_of
from .watches import Change

Entry = TypeVar("Entry", bound=Hashable)
Said = tuple[int, int]  # The indexes of a step's cell and of its sentence.


class Table(dict[Entry, int]):
    """Gives each new entry the next index."""

    def __missing__(self, entry: Entry) -> int:
        index = self[entry] = len(self)
        return index


class Encoder:
    def __init__(self, story: Story, recording: Recording) -> None:
        self._story, self._recording = story, recording
        self._items: Table[Item] = Table()
        self._sentences: Table[str] = Table()
        self._names: Table[str] = Table()
        self._values: Table[str] = Table()
        self._cells: dict[Cell | None, tuple[int, str]] = {None: (-1, THE_CELL)}
        self._entries: dict[tuple[Placed, Value], int] = {}
        self._reasons = narrator.Reasons(story)
        self._shown = {each: index for index, each in enumerate(story.containers, 1)}
        self._stack: list[Call] = []

    def encode(self) -> Recording:
        story, recording = self._story, self._recording
        recording.measure = "depth" if story.recursive else "frontier"
        recording.containers = [Container(CALLS, CALLS, "waiting" if story.recursive else "none")]
        recording.containers += [
            Container(each.name, each.kind, "none" if each.role == "unseen" else each.role) for each in self._shown
        ]
        self._step(-1, 0, self._say(story.case.start, story.problem.first_sentence(story.case)))
        self._take_in_all()
        recording.ending = narrator.ending(story, story.outcome)
        last = "" if story.outcome.error else list(self._sentences)[recording.says[-1]]
        recording.says[-1] = self._sentences[f"{last} {recording.ending}".strip()]
        recording.items, recording.sentences = list(self._items), list(self._sentences)
        recording.names, recording.values = list(self._names), list(self._values)
        for step, frontier in enumerate(recording.frontiers()):
            if frontier > len(recording.peaks):
                recording.peaks += [step] * (frontier - len(recording.peaks))
        return recording

    def _take_in_all(self) -> None:
        """A fact with nothing to tell gets no step, and what it changed shows with the next.

        Most facts only test or assign, and then the same values in the same line need no new sentence.
        """
        story, stack, lines = self._story, self._stack, self._recording.lines
        eventful = story.moves.keys() | story.openings.keys() | story.read.keys()
        known: dict[Hashable, Said | None] = {}
        for step, fact in enumerate(story.facts, 1):
            call, statement = fact.call, fact.statement
            if not stack or stack[-1] is not call:
                self._enter(call, len(lines))
            if fact.changed:
                self._assign(len(lines), call.depth, fact.changed, fact.variables)
            has_effects = step in eventful or fact.touches or fact.changes or fact.printed or fact.event != "line"
            if has_effects or fact.resumed or statement.inline or not statement.node:
                self._take_in_effects(step, fact, len(lines))
                said = self._tell(step)
            else:
                key = [statement, fact.detail]
                for name in statement.telling_names:
                    key += (value := fact.variables.get(name)), type(value)  # The type, since True == 1.
                said = known.get(tuple(key)) or known.setdefault(tuple(key), self._tell(step))
            if said:
                self._step(statement.shown_at, call.depth, said)

    def _take_in_effects(self, step: int, fact: Fact, now: int) -> None:
        story, recording = self._story, self._recording
        for container, change in story.moves.get(step, ()):
            self._edit(now, container, change)
        for opening in story.openings.get(step, ()):
            recording.opens.append(now)
            recording.opened.append(opening.cell)
            recording.labels.append(opening.label)
            recording.reasons.append(self._say(opening.cell, self._reasons.why(opening.cell, fact))[1])
        if fact.touches or step in story.read:
            recording.looks += [now] * story.looks(step)
        if fact.printed:
            recording.prints.append((now, fact.printed))
        if fact.event == "call":
            self._enter(fact.detail, now)
        elif fact.event == "return":
            self._unwind(fact.call.depth - 1, now)

    def _tell(self, step: int) -> Said | None:
        told = narrator.tell(self._story, step) or ((None, "") if step == len(self._story.facts) else None)
        return told and self._say(*told)

    def _step(self, line: int, depth: int, said: Said) -> None:
        recording = self._recording
        recording.lines.append(line)
        recording.depths.append(depth)
        recording.cells.append(said[0])
        recording.says.append(said[1])

    def _say(self, cell: Cell | None, sentence: str) -> Said:
        if cell not in self._cells:
            self._cells[cell] = self._items[Item(str(cell), cell)], str(cell)
        item, text = self._cells[cell]
        return item, self._sentences[sentence.replace(THE_CELL, "").replace(text, THE_CELL)]

    def _enter(self, call: Call, now: int) -> None:
        """Make this call the running one: a new one, or one that an error has come back to."""
        if len(self._stack) >= call.depth and self._stack[call.depth - 1] is call:
            self._unwind(call.depth, now)
            return
        self._unwind(call.depth - 1, now)
        self._stack.append(call)
        waits = self._story.subjects.of_call(call) if call.code in self._story.recursive else None
        item = self._items[Item(self._story.name_of(call), waits)]
        self._recording.edits.append(Edit(now, 0, call.depth - 1, 0, [item]))
        self._recording.assignments += now, call.depth, -1, -1
        self._assign(now, call.depth, list(call.arguments), call.arguments)

    def _unwind(self, depth: int, now: int) -> None:
        if len(self._stack) > depth:
            self._recording.edits.append(Edit(now, 0, depth, len(self._stack) - depth, []))
            del self._stack[depth:]

    def _assign(self, now: int, depth: int, names: Sequence[str], variables: dict[str, Value]) -> None:
        assignments = self._recording.assignments
        for name in names:
            value = self._values[text_of(variables[name])] if name in variables else -1
            assignments += now, depth, self._names[name], value

    def _edit(self, now: int, container: Placed, change: Change) -> None:
        self._reasons.follow(container, change)
        for at, removed, added in change.splices:
            items = [self._item(container, entry) for entry in added]
            self._recording.edits.append(Edit(now, self._shown[container], at, removed, items))

    def _item(self, container: Placed, entry: Value) -> int:
        if (container, entry) not in self._entries:
            self._entries[container, entry] = self._items[Item(text_of(entry), container.cell_of(entry))]
        return self._entries[container, entry]
