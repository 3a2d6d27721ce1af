"""The analysis of a run: from plain events to the cells that lines are about, and that containers and calls hold."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter, length_hint
from types import CodeType
from typing import NamedTuple

from ...engine.grid import Cell
from ..problems.case import Case
from ..problems.grids import Inputs
from ..problems.problem import Problem
from ..program.outcome import Outcome
from .containers import CellContainer, cell_containers
from .decoders import AccessHistory
from .expressions import CellExpressions
from .snapshots import Value
from .tracer import TracedCall, TraceEvent, Tracer
from .watches import ContainerChange, GridWatch


class Write(NamedTuple):
    """A value that an event put in a cell of the grid that the board shows."""

    event: int
    cell: Cell
    value: Value
    grid: GridWatch


class Analysis:
    """What a traced run did with cells. Events are known by their indexes."""

    def __init__(self, problem: Problem, case: Case, inputs: Inputs, tracer: Tracer, outcome: Outcome) -> None:
        self.problem, self.case, self.inputs, self.tracer, self.outcome = problem, case, inputs, tracer, outcome
        self.events, self._cells = tracer.events, set(case.cells())
        recursive = _recursive(tracer.calls) if outcome.recursed else set()
        self.recursive_calls = dict.fromkeys(call for call in tracer.calls if call.code in recursive)  # An ordered set.
        # The board shows the fill's own grid, any copy of it, and the grid that it returns.
        grids = (watch for watch in tracer.watchlist.active if isinstance(watch, GridWatch))
        self.shown_grids = [watch for watch in grids if watch.shows_picture or watch.live is outcome.returned]
        self.writes = list(self._writes())
        accessed = {event: [access.cell for access in accesses] for event, accesses in tracer.accesses.items()}
        for write in self.writes:
            accessed.setdefault(write.event, []).append(write.cell)
        evidence = AccessHistory(case, self.events, accessed)
        self.containers = cell_containers(tracer, evidence)
        moves = [(event, container, change) for container in self.containers for event, change in container.history]
        self.moves: list[tuple[int, CellContainer, ContainerChange]] = sorted(moves, key=itemgetter(0))
        if self.moves and not evidence.accessed_between(self.moves[len(moves) // 2][0], self.moves[-1][0]):
            for at, container, change in self.moves:  # The search works on its own copy of the grid, such as a set.
                accessed.setdefault(at, []).extend(filter(None, map(container.cell_of, (*change.taken, *change.put))))
            evidence = AccessHistory(case, self.events, accessed, tracer.watchlist.border)
        self.expressions = CellExpressions(tracer, evidence)
        self.turns = self._turns()
        self._events_of_turns = [at for at, _ in self.turns]
        begins = self.turns[0][0] if self.turns else next((call.first for call in self.recursive_calls), 0)
        self.sources = self._sources(begins)
        self._drop_copies_of_the_grid(begins)

    def _sources(self, begins: int) -> set[Cell]:
        """The cells from which the search spreads: those that wait when it begins, or else the start."""
        queued = ((each, change.put) for at, each, change in self.moves if at < begins and each.role == "waiting")
        cells = {container.cell_of(entry) for container, entries in queued for entry in entries}
        return set(filter(None, cells or [self.case.start]))

    def on_board(self, cell: Cell) -> bool:
        return cell in self._cells

    def keeps_its_shape(self) -> bool:
        """Whether the fill left the grid as many rows and columns as it was given."""
        grid, case = self.inputs.grid, self.case
        return not isinstance(grid, list) or [*map(length_hint, grid)] == [case.cols] * case.rows

    def sees_every_look(self) -> bool:
        """Whether every read was logged. Only the given grid logs reads, and only while it keeps its shape."""
        has_a_copy = self.tracer.by_the_adapter or any(watch.is_copy for watch in self.shown_grids)
        return self.keeps_its_shape() and not has_a_copy

    def looks(self) -> Iterator[tuple[int, int]]:
        """How many cells each event looked at: one for a read or a question, and each that `neighbors` lists."""
        for event, accesses in self.tracer.accesses.items():
            count = 0
            for verb, _, value in accesses:
                if verb not in ("reveal", "write"):
                    count += value if verb == "neighbors" else 1
            if count:
                yield event, count

    def turn_around(self, at: int) -> Cell | None:
        """The cell whose turn it is at an event, if the event is in the loop that gave it the turn."""
        index = bisect_right(self._events_of_turns, at)
        began, cell = self.turns[index - 1] if index else (0, None)
        return cell if cell and _is_in_the_loop_of(self.events[began], self.events[at]) else None

    def _turns(self) -> list[tuple[int, Cell | None]]:
        """Each event at which a waiting cell had its turn: it was taken out, or a `for` loop reached it."""
        turns = [
            (at, container.cell_of(change.taken[0]))
            for at, container, change in self.moves
            if len(change.taken) == 1 and container.role == "waiting" and change.cause != "rescoped"
            if change.cause == "edited" or not container.is_a_wave  # A wave of one cell is still a wave.
        ]
        names = {name for each in self.containers if each.role == "waiting" for name in each.watch.names}
        if loops := {each for each in self.tracer.reached.statements if each.is_for and each.draws_from in names}:
            turns += [(at, self.cell_of(event)) for at, event in enumerate(self.events) if event.statement in loops]
        return sorted(turns, key=itemgetter(0))

    def _drop_copies_of_the_grid(self, begins: int) -> None:
        """Drop each container that is complete before the search begins, as with `walls.add((r, c))` in a scan."""
        copies = {each for each in self.containers if each.role in ("seen", "numbers") and len(each.puts) > 1}
        copies -= {each for at, each, change in self.moves if at >= begins and change.cause != "rescoped"}
        self.containers = [each for each in self.containers if each not in copies]
        self.moves = [move for move in self.moves if move[1] not in copies]

    def cell_of(self, event: TraceEvent) -> Cell | None:
        """The cell that an event's statement names."""
        finder = self.expressions.of_statement[event.statement]
        return finder.cell(event.variables) if finder else None

    def _writes(self) -> Iterator[Write]:
        for (event, change), grid in product(self.tracer.changes, self.shown_grids):
            for index, value in change.written if change.watch is grid else ():
                if len(index) == 2 and self.on_board(cell := (index[0], index[1])):
                    yield Write(event, cell, value, grid)


def _is_in_the_loop_of(take: TraceEvent, put: TraceEvent) -> bool:
    """Whether `todo.append(near)` is inside the loop around `todo.pop()`. If not, it starts another flood."""
    call, site = take.call, take.statement
    while not site.own_loop and call.caller:  # The take is in a helper.
        call, site = call.caller, call.site
    loop = site.own_loop
    other, site = put.call, put.statement
    while other.depth > call.depth and other.caller:  # The put is in a helper.
        other, site = other.caller, other.site
    return other is call and loop is not None and (site is loop or site.head in loop.body)


def _recursive(calls: Sequence[TracedCall]) -> set[CodeType]:
    """The functions that call themselves, directly or through up to three others."""
    found = set()
    for call in calls:
        caller, nearest = call.caller, call.depth - 4
        while caller and caller.depth >= nearest and call.code not in found:
            if caller.code is call.code:
                found.add(call.code)
            caller = caller.caller
    return found
