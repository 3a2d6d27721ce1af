"""Telling from its history whether a container holds the cells that wait, the cells that were seen, or neither.

| what happened to it | role |
|---|---|
| entries are taken one by one, and others put in after that | waiting |
| it is looped over and then replaced whole, and holds more than one cell's neighbours | waiting |
| it only grows | seen |
| anything else, or its entries are no cells | none: it shows as a plain variable |
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...engine.cells import Cell
from .grid_watch import GridWatch
from .readings import Evidence, Reading, Sample, spread
from .tracer import Fact
from .values import Value, numbers_in
from .watches import Change, Splice, Watch

History = list[tuple[int, Change]]  # Each change, with its step.


@dataclass(eq=False)
class Placed:
    """A container whose entries are cells."""

    name: str
    kind: str
    role: Literal["waiting", "seen", "unseen"]  # The last starts with all the cells, and only loses them.
    reading: Reading
    history: History

    def cell_of(self, entry: Value) -> Cell | None:
        return self.reading(numbers_in(entry))

    def has_repeats(self) -> bool:
        """Whether it ends up holding each of its cells more than twice, on average."""
        held: list[Value] = []
        for _, change in self.history:
            for at, removed, added in change.splices:
                held[at : at + removed] = added
        return len(held) > 2 * len(set(map(self.cell_of, set(held))))


def place(facts: Sequence[Fact], evidence: Evidence) -> list[Placed]:
    histories: dict[Watch, History] = defaultdict(list)
    for step, fact in enumerate(facts, 1):
        for change in fact.changes:
            histories[change.watch].append((step, change))
    written = {watch.name for watch, history in histories.items() if any(change.written for _, change in history)}
    looped_over = {name for statement in {fact.statement for fact in facts} for name in statement.loops_over}
    placed, undecided = [], []
    for watch, history in histories.items():
        is_grid = isinstance(watch, GridWatch)
        if (not is_grid and watch.name in written and not _takes(history)) or getattr(watch, "shows_picture", False):
            continue
        if not (reading := _reading(history, evidence, is_grid)):
            continue
        container = Placed(watch.name, watch.kind, "seen", reading, history)
        if not is_grid and (consumed := _consumed(watch, history, facts)):
            container.kind, container.history = f"rest of a {watch.kind}", consumed
        if role := _role(container, watch.name in looped_over):
            container.role = role
            placed.append(container)
        else:
            undecided.append(container)
    for container in undecided:
        if any(_is_handed_to(container, other) for other in placed if other.role == "waiting"):
            container.role = "waiting"
            placed.append(container)
    return sorted(placed, key=lambda container: container.history[0][0])


def _reading(history: History, evidence: Evidence, is_grid: bool) -> Reading | None:
    steps = [0, *(step for step, _ in history), history[-1][0]]

    def samples(side: str) -> list[Sample]:
        indexes = spread([index for index, (_, change) in enumerate(history) if getattr(change, side)])
        entries = (spread(getattr(history[index][1], side)) for index in indexes)
        return [
            Sample(list(map(numbers_in, values)), steps[index + 1], steps[index], steps[index + 2])
            for index, values in zip(indexes, entries, strict=True)
        ]

    return evidence.best_reading(samples("put"), samples("taken") if _takes(history) else (), flat=True, framed=is_grid)


def _role(container: Placed, is_looped_over: bool) -> Literal["waiting", "seen", "unseen"] | None:
    changes = [(step, change) for step, change in container.history if change.cause != "left" or change.put]
    losses = [change for _, change in changes if change.taken and change.cause != "left"]
    puts = [(step, change) for step, change in changes if change.put]
    takes, seeded = _takes(changes), all(len(change.put) == 1 for _, change in puts)
    if not losses:
        grows = len(puts) > 1 and any(change.cause == "edited" or len(change.put) == 1 for _, change in puts)
        is_for_marks = container.kind in ("set", "frozenset", "dict", "grid") and not is_looped_over
        is_a_queue = container.kind == "deque" or "Queue" in container.kind
        return "seen" if (grows and not is_a_queue) or (seeded and is_for_marks) else None
    if container.kind == "grid":
        return "seen" if len(losses) * 2 < len(puts) else None
    if takes and len(takes) >= 0.9 * sum(len(change.taken) != 1 or len(change.put) != 1 for change in losses):
        fed = puts[-1][0] >= takes[0]
        if seeded or (fed and not _is_one_neighbourhood(container)):
            return "waiting"
    if len(puts) == 1 and all(change.cause == "edited" for change in losses):
        return "unseen"
    return "waiting" if is_looped_over and not _is_one_neighbourhood(container) else None


def _takes(history: History) -> list[int]:
    """The steps at which one entry was taken out."""
    return [step for step, change in history if len(change.taken) == 1 != len(change.put) and change.cause != "left"]


def _is_one_neighbourhood(container: Placed) -> bool:
    """Whether it is filled again and again with the cells around just one cell, and never topped up."""
    held: list[Cell | None] = []
    has_lost = False
    for _, change in container.history:
        is_new = change.cause != "edited" and len(change.taken) == len(held)
        if change.put and has_lost and not is_new:
            return False
        has_lost = not is_new and (has_lost or not change.put)
        for at, removed, added in change.splices:
            held[at : at + removed] = map(container.cell_of, added)
        if any(max(sides) - min(sides) > 2 for sides in zip(*filter(None, held), strict=True)):
            return False
    return True


def _is_handed_to(container: Placed, waiting: Placed) -> bool:
    """Whether it gathers the next ring of cells, which then takes the place of the last: `ring = next_ring`."""
    rings = {frozenset(map(waiting.cell_of, change.put)) for _, change in waiting.history if change.cause == "rebound"}
    gathered = [frozenset(map(container.cell_of, change.taken)) for _, change in container.history if change.taken]
    grows = any(change.put and change.cause == "edited" for _, change in container.history)
    return grows and bool(gathered) and rings.issuperset(gathered)


def _consumed(watch: Watch, history: History, facts: Sequence[Fact]) -> History | None:
    """A list can be a queue with nothing taken out: `for cell in todo`, or `todo[head]`, while it grows.

    This gives its history as if each entry were taken when the code comes to it.
    """
    if watch.kind != "list" or any(change.taken and change.cause == "edited" for _, change in history):
        return None
    changes, done = dict(history), 0
    rest: list[Value] = []
    result: History = []
    fed = False
    for step, fact in enumerate(facts[history[0][0] - 1 :], history[0][0]):
        if change := changes.get(step):
            if change.taken:
                result.append((step, change._replace(splices=[Splice(0, len(rest), change.put)], taken=rest)))
                rest, done = list(change.put), 0
            else:
                result.append((step, change._replace(splices=[Splice(len(rest), 0, change.put)])))
                rest, fed = [*rest, *change.put], fed or bool(done)
        elif rest and fact.statement.draws_from == watch.name and fact.event == "line":
            if numbers_in(tuple(fact.variables.get(name) for name in fact.statement.assigned)) != numbers_in(rest[0]):
                return None
            result.append((step, Change(watch, "edited", [Splice(0, 1, [])], (), rest[:1])))
            rest, done = rest[1:], done + 1
    return result if fed else None
