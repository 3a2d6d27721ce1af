"""The containers in which a fill keeps cells, and the *role* that each one's history shows it to have.

| role | what happens to the container | for example |
|---|---|---|
| waiting | entries are taken one by one, and others are put in after that | `todo.pop()`, `todo.append(near)` |
| waiting | it is looped over, and then replaced whole | `for cell in ring:`, `while wave := {...}:` |
| seen | it only grows | `if near not in seen:`, `seen.add(near)` |
| unseen | it is filled once, and then only loses cells | `if near in land:`, `land.remove(near)` |
| numbers | it is none of those, but has a number for each cell | `mines_near[r][c] += 1` |

Any other container shows as a plain variable.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from ...engine.grid import Cell
from .decoders import NEAR, NEARLY_ALL, AccessHistory, Decoder, Layout, Places, Sample, sampled
from .expressions import indexes_of_the_grid, places_in, variables_in
from .memo import Memo
from .snapshots import Value, is_number, is_path, numbers_in
from .statements import Statement
from .tracer import TraceEvent, Tracer
from .watches import ContainerChange, DictWatch, GridWatch, TableWatch, Watch

Role = Literal["waiting", "seen", "unseen", "numbers"]
History = list[tuple[int, ContainerChange]]  # Each change, with its step.


class CellContainer:
    """A container whose entries are cells."""

    def __init__(self, watch: Watch, kind: str, decoder: Decoder, history: History, code: Sequence[Statement]) -> None:
        self.watch, self.kind, self.history = watch, kind, history
        self.role: Role | None = None
        self.puts = [(step, change) for step, change in history if change.put]
        self.losses = [change for _, change in history if change.taken and change.cause != "rescoped"]
        self.takes = _single_takes(history)
        self.is_filled_singly = all(len(change.put) == 1 for _, change in self.puts)
        self.is_looped_over = any(watch.names & statement.loops_over for statement in code)
        self.is_a_wave = self.is_looped_over and any(each.cause == "rebound" and each.put for _, each in history[1:])
        self.is_awaited = is_awaited(watch, code)
        self.is_searched = isinstance(watch, TableWatch) or any(watch.names & each.searches for each in code)
        self.is_hashed = isinstance(watch, DictWatch) or kind in ("set", "frozenset")
        self.cell_of: Callable[[Value], Cell | None] = Memo(lambda entry: decoder(numbers_in(entry))).__getitem__

    @cached_property
    def holds_numbers(self) -> bool:
        """Whether it is a table of one number for each cell, which is written bit by bit. Ones alone are only flags."""
        writes = [change.written for _, change in self.history if change.written]
        values = {value for written in writes for _, value in written}
        keys = {key for written in writes for key, _ in written}
        is_of_numbers = all(value is None or type(value) in (int, float) for value in values)
        has_one_key_each = len(keys) == len(set(map(self.cell_of, keys)))
        return len(writes) > 1 and is_of_numbers and has_one_key_each and bool(set(filter(is_number, values)) - {1})

    def has_repeats(self) -> bool:
        """Whether it ends up holding each of its cells more than twice, on average."""
        held: list[Value] = []
        for _, change in self.history:
            for at, removed, added in change.splices:
                held[at : at + removed] = added
        return len(held) > 2 * len(set(map(self.cell_of, set(held))))


def cell_containers(tracer: Tracer, evidence: AccessHistory) -> list[CellContainer]:
    """The containers that hold cells in one of the roles, in the order in which they were first filled."""
    containers = list(_holding_cells(tracer, evidence))
    for container in containers:
        container.role = _role(container, tracer.events) or ("numbers" if container.holds_numbers else None)
    _drop_paths(containers, tracer.events)
    waiting = [each for each in containers if each.role == "waiting"]
    has_marks = any(each.role == "seen" and each.is_searched for each in containers)
    for container in containers:
        if not container.role and any(_is_next_ring(container, ring) for ring in waiting):
            container.role = "waiting"
        elif container.role == "seen" and has_marks and not container.is_searched:
            container.role = None  # Beside `seen.add(cell)`, `region.append(cell)` only gathers a result.
    return sorted((each for each in containers if each.role), key=lambda each: (each.puts or each.history)[0][0])


def histories_in(tracer: Tracer) -> dict[Watch, History]:
    histories: dict[Watch, History] = defaultdict(list)
    for step, change in tracer.changes:
        histories[change.watch].append((step, change))
    return histories


def is_awaited(watch: Watch, code: Sequence[Statement]) -> bool:
    """Whether a loop tests it, as in `while todo:`."""
    return any(type(each.node) is ast.While and watch.names & variables_in(*each.nodes) for each in code)


def _drop_paths(containers: list[CellContainer], events: Sequence[TraceEvent]) -> None:
    """In `path = todo.pop()` and `todo.append([*path, near])`, the paths wait. The cells of `path` have no role."""
    for queue in [each for each in containers if each.puts and _holds_a_path(each.puts[-1][1].put[0])]:
        if queue.role == "waiting":
            statements = {events[step].statement for step, change in queue.history if change.cause == "edited"}
            names = variables_in(*(node for each in statements for node in each.nodes)) - queue.watch.names
            containers[:] = [each for each in containers if each.watch.kind != "list" or each.watch.name not in names]
        elif queue in containers:  # As in `islands.append(island)`.
            containers.remove(queue)


def _holds_a_path(entry: Value) -> bool:
    return any(map(is_path, entry if type(entry) is tuple else [entry]))


def _holding_cells(tracer: Tracer, evidence: AccessHistory) -> Iterator[CellContainer]:
    code, histories = tracer.reached.statements, histories_in(tracer)
    written = {
        each.name for each in histories if type(each) is GridWatch and any(c.written for _, c in histories[each])
    }
    indexes = indexes_of_the_grid(tracer)
    for watch, history in histories.items():
        is_grid = isinstance(watch, GridWatch)
        if isinstance(watch, GridWatch) and (watch.shows_picture or watch.is_lookup_table):
            continue
        is_taken_from = bool(_single_takes(history))
        if not is_grid and watch.name in written and not is_taken_from:  # Its `GridWatch` follows it.
            continue
        layout = Layout(may_be_flat=True, is_a_grid=is_grid, written=_written_places(watch, code, indexes))
        taken = _samples(history, "taken") if is_taken_from else []
        samples = _samples(history, "written" if isinstance(watch, TableWatch) else "put")
        decoder = None
        if samples and not evidence.accessed_between(samples[len(samples) // 2].since, samples[-1].until):
            values = [numbers for each in samples for numbers in each.values]
            decoder = evidence.decoder_by_the_map(values, layout, tracer.watchlist.border)
        if not (decoder := decoder or evidence.best_decoder(samples, taken, layout)):
            continue
        if as_a_queue := history_as_a_queue(watch, history, tracer.events):
            yield CellContainer(watch, f"rest of a {watch.kind}", decoder, as_a_queue, code)
        else:
            yield CellContainer(watch, watch.kind, decoder, history, code)


def _written_places(watch: Watch, code: Sequence[Statement], indexes: set[tuple[str, ...]]) -> set[Places]:
    """Where the text puts an entry's row and column, as with `grid[y][x]` and `todo.append((steps, x, y))`."""
    nodes = (node for each in code if watch.names & variables_in(*each.nodes) for node in each.nodes)
    entries = (node.elts for node in nodes if isinstance(node, ast.Tuple | ast.List))
    return {places for entry in entries for places in places_in(entry, indexes)}


def _samples(history: History, side: Literal["put", "taken", "written"]) -> list[Sample]:
    """Some of the entries that were put or taken, each with the steps of the changes before and after it."""
    samples = []
    for index in sampled([index for index, (_, change) in enumerate(history) if getattr(change, side)]):
        step, change = history[index]
        since = history[index - 1][0] if index else 0
        until = history[index + 1][0] if index + 1 < len(history) else step
        samples.append(Sample(list(map(numbers_in, sampled(getattr(change, side)))), step, since, until))
    return samples


def history_as_a_queue(watch: Watch, history: History, events: Sequence[TraceEvent]) -> History | None:
    """A list can be a queue with nothing taken out: `for cell in todo`, or `cell = todo[head]`, while it grows.

    This gives its history as if each entry were taken when the code reads it. For any other container it gives None.
    """
    if watch.kind != "list" or any(change.taken and change.cause == "edited" for _, change in history):
        return None
    changes, first_step = dict(history), history[0][0]
    unread: list[Value] = []
    result: History = []
    is_being_read = grew_while_read = False
    for step, event in enumerate(events[first_step:], first_step):
        change = changes.get(step)
        if change and change.taken:  # The name has gone to another list.
            result.append((step, replace(change, splices=[(0, len(unread), change.put)], taken=unread)))
            unread, is_being_read = list(change.put), False
        elif change:
            result.append((step, replace(change, splices=[(len(unread), 0, change.put)])))
            unread = [*unread, *change.put]
            grew_while_read |= is_being_read
        elif unread and event.statement.draws_from == watch.name and event.kind == "line":
            read = tuple(event.variables.get(name) for name in event.statement.assigned)
            if numbers_in(read) != numbers_in(unread[0]):
                return None
            result.append((step, ContainerChange(watch, "edited", [(0, 1, [])], (), unread[:1])))
            unread, is_being_read = unread[1:], True
    return result if grew_while_read else None


def _role(container: CellContainer, events: Sequence[TraceEvent]) -> Role | None:
    if container.kind == "grid":
        return "seen" if _is_a_grid_of_marks(container, events) else None
    if not container.losses:
        return "seen" if _gathers_marks(container) else None
    if _is_emptied_singly(container):
        if _is_a_trail(container, events):
            return None
        is_topped_up = container.puts[-1][0] >= container.takes[0]
        if container.is_hashed and not is_topped_up and len(container.puts) > 1:
            return "unseen"
        if container.is_filled_singly or (is_topped_up and not _is_one_neighbourhood(container)):
            return "waiting"
    if len(container.puts) == 1 and all(change.cause == "edited" for change in container.losses):
        return "unseen"
    spreads = container.is_looped_over and (container.is_awaited or not _is_one_neighbourhood(container))
    return "waiting" if spreads else None


def _is_a_grid_of_marks(grid: CellContainer, events: Sequence[TraceEvent]) -> bool:
    """Whether it is used as in `visited[r][c] = True`. A tally, as in `mines_near[r][c] += 1`, marks nothing."""
    is_a_tally = any(type(events[step].statement.node) is ast.AugAssign for step, _ in grid.puts)
    return len(grid.losses) * 2 < len(grid.puts) and not is_a_tally


def _gathers_marks(container: CellContainer) -> bool:
    """Whether a container that never loses a cell is used as in `if near not in seen:` and `seen.add(near)`."""
    puts = [change for _, change in container.puts]
    grows = len(puts) > 1 and any(change.cause == "edited" or len(change.put) == 1 for change in puts)
    is_a_queue = container.kind == "deque" or "Queue" in container.kind
    is_a_lookup = container.is_hashed and container.is_filled_singly and not container.is_looped_over
    may_hold_marks = is_a_lookup or (grows and not is_a_queue)
    return may_hold_marks and (container.is_searched or not _is_one_neighbourhood(container))


def _is_emptied_singly(container: CellContainer) -> bool:
    """Whether it nearly always loses one cell at a time, as in `cell = todo.pop()`. Swaps do not count."""
    takes = len(container.takes)
    swaps = sum(len(change.taken) == len(change.put) == 1 for change in container.losses)
    return takes > 0 and takes >= NEARLY_ALL * (len(container.losses) - swaps)


def _single_takes(history: History) -> list[int]:
    """The steps at which one entry was taken out, and was not merely swapped for another."""
    return [step for step, each in history if len(each.taken) == 1 and len(each.put) != 1 and each.cause != "rescoped"]


def _is_one_neighbourhood(container: CellContainer) -> bool:
    """Whether it only ever holds the cells around one cell, as in `around = neighbors(cell)`, and is not topped up."""
    held: list[Cell | None] = []
    has_lost_cells = False
    for _, change in container.history:
        if change.cause != "edited" and len(change.taken) == len(held):  # The name has gone to a new container.
            has_lost_cells = False
        elif not change.put:
            has_lost_cells = True
        elif has_lost_cells:
            return False
        for at, removed, added in change.splices:
            held[at : at + removed] = map(container.cell_of, added)
        if _extent(held) > NEAR:
            return False
    return True


def _is_a_trail(container: CellContainer, events: Sequence[TraceEvent]) -> bool:
    """Whether it is the way back of a backtracking search, as in `trail.append(near)` and then a bare `trail.pop()`.

    Its cells have had their turn, so they are not waiting. Only its end changes, and each cell lies beside the last.
    """
    held: list[Cell | None] = []
    longest = 0
    for step, change in container.history:
        discards = isinstance(events[step].statement.node, ast.Expr | ast.Delete)
        for at, removed, added in change.splices:
            if at + removed != len(held):
                return False
            held[at:] = map(container.cell_of, added)
            uses_what_it_took = removed and not discards
            if change.cause == "edited" and (uses_what_it_took or len(added) > 1 or _extent(held[-2:]) > 1):
                return False
        longest = max(longest, len(held))
    return longest > 1


def _extent(cells: Sequence[Cell | None]) -> int:
    """How many rows or columns apart the furthest two cells are."""
    return max((max(axis) - min(axis) for axis in zip(*filter(None, cells), strict=True)), default=0)


def _is_next_ring(container: CellContainer, ring: CellContainer) -> bool:
    """Whether it is used as in `next_ring.append(near)` and then `ring = next_ring`."""
    rings = {frozenset(map(ring.cell_of, change.put)) for _, change in ring.history if change.cause == "rebound"}
    gathered = [frozenset(map(container.cell_of, change.taken)) for _, change in container.history if change.taken]
    grows = any(change.cause == "edited" for _, change in container.puts)
    return grows and bool(gathered) and rings.issuperset(gathered)
