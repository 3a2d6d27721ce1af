"""The ways by which a search came to its cells: the parent of each one that waited, and the path to the goal."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from ...engine.grid import Cell, distance
from .analysis import Analysis
from .containers import CellContainer
from .snapshots import Value, is_number, is_placeholder, numbers_in, snapshot
from .statements import Loop
from .tracer import TracedCall


class Link(NamedTuple):
    """From this event on, the cell counts as reached from this parent. `value` is its entry, or its new number."""

    event: int
    parent: Cell | None
    cell: Cell
    value: Value
    before: "Link | None" = None  # That of the parent's entry. With a key or a direction in them, a cell has several.


Route = tuple[int, list[Cell]]  # The event at which a path is found, and its cells from the start to the goal.


class SearchTree:
    """The links of the entries that waited.

    Attributes:
        links: One as each cell begins to wait. It may wait several times over, and then the first entry taken decides.
        of_turn: For each cell, the link of the entry that was taken last, or until then that of its first.
        unsure: The cells that had several different entries in a wave, where it cannot be told which had its turn.
    """

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.links: list[Link] = []
        self.of_turn: dict[Cell, Link] = {}
        self.unsure: set[Cell] = set()
        self._waiting: dict[Value, list[Link]] = defaultdict(list)  # For each of the equal entries that wait.
        self._taken: set[Cell] = set()
        self._wave: set[Cell] = set()  # Those of the last wave that have a way back to the first.
        for at, container, change in analysis.moves:
            if container.role != "waiting" or change.cause == "rescoped":
                continue
            if len(change.taken) == 1 and (equals := self._waiting[change.taken[0]]):
                self._take(at, equals.pop(-1 if change.splices[-1][0] else 0))
            if change.put:
                self._put_all(at, container, change.put)
        self.unsure -= self._taken

    def _take(self, at: int, link: Link) -> None:
        first = self.of_turn[link.cell]
        if link.cell not in self._taken and (link.parent, link.value) != (first.parent, first.value):
            self.links.append(link._replace(event=at))
        self._taken.add(link.cell)
        self.of_turn[link.cell] = link

    def _put_all(self, at: int, container: CellContainer, entries: Sequence[Value]) -> None:
        turn, known = self._analysis.turn_around(at), len(self.links)
        for entry in entries:
            if (cell := container.cell_of(entry)) and self._analysis.on_board(cell):
                self._put(at, turn or self._neighbor_in_the_wave(cell), cell, entry)
        if container.is_a_wave:
            self._wave = {link.cell for link in self.links[known:] if link.parent or not known}

    def _put(self, at: int, parent: Cell | None, cell: Cell, entry: Value) -> None:
        link = Link(at, parent, cell, entry, self.of_turn.get(parent) if parent else None)
        is_new = self.of_turn.setdefault(cell, link) is link
        if is_new:
            self.links.append(link)
        elif entry != self.of_turn[cell].value:
            self.unsure.add(cell)
        if is_new or parent:  # Otherwise it has only moved, as in `wave = next_wave`.
            self._waiting[entry].append(link)

    def _neighbor_in_the_wave(self, cell: Cell) -> Cell | None:
        """The parent of a cell in `wave = {near for cell in wave for near in around(cell)}`, where no cell has a turn.

        Any neighbour will do, unless their values differ: a rule on climbing may then shut out some of them.
        """
        case = self._analysis.case
        near = [each for each in case.neighbors(cell, self._analysis.problem.directions) if each in self._wave]
        return near[0] if len(set(map(case.at, near))) == 1 else None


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


def route(analysis: Analysis, tree: SearchTree, links: Sequence[Link]) -> Route:
    """The path by which a teacher's problem was solved. It is empty if the answer is a no, such as False or -1."""
    answer, returned = analysis.problem.answer, snapshot(analysis.outcome.returned)
    is_a_no = is_placeholder(returned) or not getattr(returned, "size", returned)
    if not analysis.problem.style.marks_visits or (answer.is_returned and is_a_no):
        return 0, []
    start, goal = analysis.case.start, analysis.case.goal
    is_backwards = start and analysis.sources == {goal}
    goals = [end] if (end := start if is_backwards else goal) else _lettered_cells(analysis)
    has_a_queue = analysis.turns or links
    found = _through_the_queue(analysis, tree, links, goals) if has_a_queue else _through_the_calls(analysis, goals)
    at, cells = max((each for each in found if len(each[1]) > 1), default=(0, []))
    cells = cells[::-1] if is_backwards else cells
    given = _path_returned(analysis)
    return (len(analysis.events) - 1, given) if given and given != cells else (at, cells)


def _path_returned(analysis: Analysis) -> list[Cell]:
    """The answer itself, if it lists cells from the start to the goal. The board must show no other path beside it."""
    returned, case = analysis.outcome.returned, analysis.case
    steps = returned if isinstance(returned, list | tuple) else ()
    cells = [cast(Cell, numbers_in(snapshot(step))) for step in steps]
    is_a_path = len(cells) > 1 and (cells[0], cells[-1]) == (case.start, case.goal)
    return cells if is_a_path and all(map(analysis.on_board, cells)) else []


def _lettered_cells(analysis: Analysis) -> list[Cell]:
    """The cells that a maze marks as S and E: the code names their letter, which no other cell has."""
    grids = "".join(analysis.case.grid), "".join(analysis.problem.grids.read_grid(None))
    named = {each for each in analysis.tracer.program.constants() if isinstance(each, str) and each.isalpha()}
    return analysis.case.cells("".join(each for each in named if all(grid.count(each) == 1 for grid in grids)))


def _through_the_queue(
    analysis: Analysis, tree: SearchTree, links: Sequence[Link], goals: Sequence[Cell]
) -> Iterator[Route]:
    latest = {link.cell: link for link in links}
    reached = {cell: at for at, cell in reversed(analysis.turns)}
    # A shortcut has no link before it. It gives a cell another parent, and leaves the waiting entries as they were.
    has_shortcuts = any(link.parent and not link.before for link in links)
    if stop := _early_stop(analysis, tree):
        latest.setdefault(stop.cell, stop)
        reached.setdefault(stop.cell, stop.event)
    for goal in goals or ([stop.cell] if stop else []):
        at, cells = reached.get(goal, len(analysis.events) - 1), [goal]
        link = latest.get(goal)
        while link and link.parent and not (has_shortcuts and link.parent in cells):
            at = max(at, link.event)
            cells.append(link.parent)
            link = latest.get(link.parent) if has_shortcuts else link.before
        if cells[-1] in analysis.sources and tree.unsure.isdisjoint(cells[1:-1]):
            yield at, [cell for cell, _ in groupby(reversed(cells))]  # A turn on the spot repeats a cell.


def _early_stop(analysis: Analysis, tree: SearchTree) -> Link | None:
    """The cell at which the search left its loop, as with `if grid[r][c] == "E": return steps + 1`."""
    began, turn = analysis.turns[-1] if analysis.turns else (0, None)
    in_the_loop = [at for at in range(began, len(analysis.events)) if analysis.turn_around(at)]
    tests = [at for at in in_the_loop if isinstance(analysis.events[at].statement.node, ast.If)]
    if not (turn and tests) or isinstance(analysis.events[in_the_loop[-1]].statement.node, Loop):
        return None
    cell = analysis.cell_of(analysis.events[tests[-1]])
    is_near = cell and analysis.on_board(cell) and distance(cell, turn) <= 1
    return Link(tests[-1], turn, cell, None, tree.of_turn.get(turn)) if cell and is_near else None


def _through_the_calls(analysis: Analysis, goals: Sequence[Cell]) -> Iterator[Route]:
    """For each goal, the shortest chain of calls that came to it. Or else the first chain that returned True."""
    cell_of, calls = analysis.expressions.of_call, analysis.recursive_calls
    ends = [min((c for c in calls if cell_of(c) == goal), key=lambda c: c.depth, default=None) for goal in goals]
    if not any(ends) and analysis.outcome.returned is True:
        successes = (event.call for event in analysis.events if event.kind == "return" and event.detail is True)
        ends = [next((call for call in successes if call in calls), None)]
    for end in filter(None, ends):
        cells: list[Cell] = []
        call: TracedCall | None = end
        while call:
            if call.code is end.code and (cell := cell_of(call)) and analysis.on_board(cell):
                cells.append(cell)
            call = call.caller
        if cells and cells[0] not in goals:  # As with `if near == goal: return True`, which makes no call on the goal.
            cells[:0] = [goal for goal in goals if distance(goal, cells[0]) == 1 and goal not in cells][:1]
        if not goals or set(goals).intersection(cells[:1]):
            yield min(end.first, len(analysis.events) - 1), cells[::-1]
