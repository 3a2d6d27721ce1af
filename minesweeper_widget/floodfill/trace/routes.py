"""The ways by which a search came to its cells: the parent of each one that waited, and the path to the goal."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.grid import Cell, distance
from .analysis import Analysis
from .snapshots import Value, is_number, is_placeholder, snapshot
from .statements import Loop
from .tracer import TracedCall


class Link(NamedTuple):
    """From this event on, the cell counts as reached from this parent. `value` is its entry, or its new number."""

    event: int
    parent: Cell | None
    cell: Cell
    value: Value


Route = tuple[int, list[Cell]]  # The event at which a path is found, and its cells from the start to the goal.


def links_of_entries(analysis: Analysis) -> Iterator[Link]:
    """A link as each cell begins to wait. It may wait several times over, and then the first entry taken decides."""
    parents: dict[Value, list[Cell | None]] = defaultdict(list)  # For each of the equal entries that wait.
    undecided: dict[Cell, Link | None] = {}
    for at, container, change in analysis.moves:
        if container.role != "waiting" or change.cause == "rescoped":
            continue
        if len(change.taken) == 1 and parents[entry := change.taken[0]]:
            parent = parents[entry].pop(-1 if change.splices[-1][0] else 0)
            if (cell := container.cell_of(entry)) and (first := undecided.get(cell)):
                undecided[cell] = None
                if (parent, entry) != (first.parent, first.value):
                    yield Link(at, parent, cell, entry)
        parent = analysis.turn_around(at) if change.put else None
        for entry in change.put:
            parents[entry].append(parent)
            if (cell := container.cell_of(entry)) and cell not in undecided and analysis.on_board(cell):
                undecided[cell] = link = Link(at, parent, cell, entry)
                yield link


def with_shortcuts(analysis: Analysis, links: Sequence[Link], numbers: Sequence[tuple[int, Cell, Value]]) -> list[Link]:
    """The links, with a new parent for each cell whose number fell, as in `if cost < best[near]: best[near] = cost`."""
    held: dict[Cell, Value] = {}
    shortcuts = []
    for at, cell, value in numbers:
        has_fallen = is_number(value) and is_number(held.get(cell)) and value < held[cell]
        if has_fallen and (parent := analysis.turn_around(at)) not in (None, cell):
            shortcuts.append(Link(at, parent, cell, value))
        held[cell] = value
    since = {link.cell: link.event for link in reversed(shortcuts)}
    kept = [link for link in links if link.parent and link.event < since.get(link.cell, link.event + 1)]
    return sorted(kept + shortcuts, key=lambda link: link.event)


def route(analysis: Analysis, links: Sequence[Link]) -> Route:
    """The path by which a teacher's problem was solved. It is empty if the answer is a no, such as False or -1."""
    answer, returned = analysis.problem.answer, snapshot(analysis.outcome.returned)
    is_a_no = is_placeholder(returned) or not getattr(returned, "size", returned)
    if not analysis.problem.style.marks_visits or (answer.is_returned and is_a_no):
        return 0, []
    start, goal = analysis.case.start, analysis.case.goal
    is_backwards = start and analysis.sources == {goal}
    goals = [end] if (end := start if is_backwards else goal) else _lettered_cells(analysis)
    found = _through_the_queue(analysis, links, goals) if analysis.turns else _through_the_calls(analysis, goals)
    at, cells = max((each for each in found if len(each[1]) > 1), default=(0, []))
    return at, cells[::-1] if is_backwards else cells


def _lettered_cells(analysis: Analysis) -> list[Cell]:
    """The cells that a maze marks as S and E: the code names their letter, which no other cell has."""
    grids = "".join(analysis.case.grid), "".join(analysis.problem.grids.read_grid(None))
    named = {each for each in analysis.tracer.program.constants() if isinstance(each, str) and each.isalpha()}
    return analysis.case.cells("".join(each for each in named if all(grid.count(each) == 1 for grid in grids)))


def _through_the_queue(analysis: Analysis, links: Sequence[Link], goals: Sequence[Cell]) -> Iterator[Route]:
    parents = {link.cell: link for link in links}
    reached = {cell: at for at, cell in reversed(analysis.turns)}
    if stop := _early_stop(analysis):
        parents.setdefault(stop.cell, stop)
        reached.setdefault(stop.cell, stop.event)
    for goal in goals or ([stop.cell] if stop else []):
        at, cells = reached.get(goal, len(analysis.events) - 1), [goal]
        while (link := parents.get(cells[-1])) and link.parent and link.parent not in cells:
            at = max(at, link.event)
            cells.append(link.parent)
        if cells[-1] in analysis.sources:
            yield at, cells[::-1]


def _early_stop(analysis: Analysis) -> Link | None:
    """The cell at which the search left its loop, as with `if grid[r][c] == "E": return steps + 1`."""
    began, turn = analysis.turns[-1]
    in_the_loop = [at for at in range(began, len(analysis.events)) if analysis.turn_around(at)]
    tests = [at for at in in_the_loop if isinstance(analysis.events[at].statement.node, ast.If)]
    if not (turn and tests) or isinstance(analysis.events[in_the_loop[-1]].statement.node, Loop):
        return None
    cell = analysis.cell_of(analysis.events[tests[-1]])
    is_near = cell and analysis.on_board(cell) and distance(cell, turn) <= 1
    return Link(tests[-1], turn, cell, None) if cell and is_near else None


def _through_the_calls(analysis: Analysis, goals: Sequence[Cell]) -> Iterator[Route]:
    """For each goal, the shortest chain of calls that came to it. With none, the first chain that returned True."""
    cell_of, calls = analysis.expressions.of_call, analysis.recursive_calls
    ends = [min((c for c in calls if cell_of(c) == goal), key=lambda c: c.depth, default=None) for goal in goals]
    if not goals and analysis.outcome.returned is True:
        successes = (event.call for event in analysis.events if event.kind == "return" and event.detail is True)
        ends = [next((call for call in successes if call in calls), None)]
    for end in filter(None, ends):
        cells: list[Cell] = []
        call: TracedCall | None = end
        while call:
            if call.code is end.code and (cell := cell_of(call)) and analysis.on_board(cell):
                cells.append(cell)
            call = call.caller
        yield min(end.first, len(analysis.events) - 1), cells[::-1]
