"""Cell updates: what the board shows as a run goes on, for each kind of answer.

It shows what the code did, never what it should have done. Where the events cannot tell, it shows nothing.
"""

import ast
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from ...engine.grid import Cell
from ...engine.labels import DETONATED, EMPTY, MINE
from ..problems.answers import ChangedGrid, RegionCount, RevealedCells
from .analysis import Analysis, Write
from .containers import CellContainer
from .distances import Number
from .expressions import value_of
from .recording import THE_CELL, literal
from .snapshots import Value, is_number, is_placeholder, snapshot, text_of
from .tracer import TracedCall

Visit = tuple[int, Cell]  # An event, and a cell that it reached.
DEEPEST_SCAN = 3  # The scan that counts regions is in the fill, or in a helper at most this many calls deep.


class CellUpdate(NamedTuple):
    """From this event on, the cell shows this label. With no label, it only counts as visited."""

    event: int
    cell: Cell
    label: str | None
    sentence: str = ""


def cell_updates(analysis: Analysis, numbers: Sequence[Number]) -> list[CellUpdate]:
    """The updates of a run, in order. `numbers` are those of its table of distances."""
    match analysis.problem.answer:
        case RevealedCells():
            return _as_mirrored(analysis, list(_revealed(analysis)))
        case ChangedGrid(is_flood=True):
            return _as_mirrored(analysis, list(_written(analysis)))
        case RegionCount() as answer:
            return _regions(analysis, answer)
    return _written_and_visited(analysis, numbers)


def _written_and_visited(analysis: Analysis, numbers: Sequence[Number]) -> list[CellUpdate]:
    """For a teacher's problem: each write, and each visit to a cell that has not been written to yet."""
    blanks = {write[:2] for write in analysis.writes if numbers and is_placeholder(write.value)}  # `grid[r][c] = -1`
    written = [update for update in _written(analysis) if update[:2] not in blanks]
    numbered = [(at, cell) for at, cell, value in numbers if is_number(value)]
    first_written = {update.cell: update.event for update in reversed(written)}
    visits = _first_of_each(sorted([*_marks(analysis), *numbered]) or ([] if written else _turns(analysis)))
    visited = [CellUpdate(at, cell, None) for at, cell in visits if at < first_written.get(cell, at + 1)]
    return sorted(visited + written, key=lambda update: update.event)


def _revealed(analysis: Analysis) -> Iterator[CellUpdate]:
    tracer = analysis.tracer
    for event, accesses in *tracer.accesses.items(), (len(analysis.events) - 1, tracer.by_the_adapter):
        for verb, cell, was_covered in accesses:
            if verb == "reveal" and was_covered:
                label = analysis.case.at(cell).replace(MINE, DETONATED)
                found = {EMPTY: "is empty", DETONATED: "is a mine"}.get(label) or f"shows the number {label}"
                yield CellUpdate(event, cell, label, f"Opens {THE_CELL}, which {found}.")


def _as_mirrored(analysis: Analysis, updates: list[CellUpdate]) -> list[CellUpdate]:
    """Where a teacher's adapter copies the result back at the end, each cell changes when the fill's own copy did.

    That copy is the container in which just those cells were marked, as with `state["shown"][y][x] = True`. After a run
    that failed, nothing is copied back, and the cells that were marked count as visited.
    """
    if not analysis.tracer.program.adapter or any(update.event < len(analysis.events) - 1 for update in updates):
        return updates
    late = {update.cell: update for update in updates}
    for container in sorted(analysis.containers, key=lambda each: analysis.tracer.watchlist.active.index(each.watch)):
        marks = _first_of_each(list(_marks(analysis, container)))
        if marks and analysis.outcome.ending != "finished":
            return [CellUpdate(at, cell, None) for at, cell in marks]
        if late.keys() == {cell for _, cell in marks}:
            return [late[cell]._replace(event=at) for at, cell in marks]
    return updates


def _written(analysis: Analysis) -> Iterator[CellUpdate]:
    """Each write, and at the last event any change to the final grid that no write accounts for."""
    case, answer, values = analysis.case, analysis.problem.answer, analysis.problem.grids.values
    holds_text = any(type(value) is str for value in values.values())
    shown: dict[Cell, Value] = {cell: values[case.at(cell)] for cell in case.cells()}

    def update(event: int, cell: Cell, value: Value) -> CellUpdate:
        shown[cell], text = value, text_of(value)
        label = value if holds_text and type(value) is str else text
        return CellUpdate(event, cell, label, answer.write_sentence.format(cell=THE_CELL, value=literal(text)))

    final = _final_values(analysis)
    for event, cell, value, _ in _without_scratch(analysis.writes, final):
        if value != shown[cell] or not answer.is_flood:  # To copy a cell is not to change it.
            yield update(event, cell, value)
    for cell, value in final.items():
        if value != shown[cell]:
            yield update(len(analysis.events) - 1, cell, value)


def _final_values(analysis: Analysis) -> dict[Cell, Value]:
    """What each cell holds in the grid that a finished run returned or left."""
    case, answer = analysis.case, ChangedGrid(analysis.problem.grids.values)
    rows = answer.read(analysis.inputs, analysis.outcome.returned)
    has_a_grid = analysis.outcome.ending == "finished" and answer.has_shape(case, rows)
    return {(row, col): snapshot(rows[row][col]) for row, col in case.cells()} if has_a_grid else {}


def _without_scratch(writes: Sequence[Write], final: dict[Cell, Value]) -> list[Write]:
    """Drop writes to a copy that ends unlike the answer, as with `notes = deepcopy(grid)`, `notes[r][c] = -1`."""
    last = {(write.grid, write.cell): write.value for write in writes if write.grid.is_copy}
    scratch = {grid for (grid, cell), value in last.items() if value != final.get(cell, value)}
    return [write for write in writes if write.grid not in scratch]


def _marks(analysis: Analysis, only: CellContainer | None = None) -> Iterator[Visit]:
    """Each time that a cell was marked, as by `seen.add(cell)` or by `land.remove(cell)`."""
    for at, container, change in analysis.moves:
        if container.role in ("seen", "unseen") and change.cause != "rescoped" and only in (None, container):
            cells = map(container.cell_of, change.put if container.role == "seen" else change.taken)
            yield from ((at, cell) for cell in cells if cell and analysis.on_board(cell))


def _turns(analysis: Analysis) -> list[Visit]:
    """Each time that a cell came out of a queue or a stack, or else was passed to a recursive call that went on.

    A call that returns at once, as with `if grid[r][c] == "#": return`, has visited nothing.
    """
    turns = analysis.turns
    if not turns:
        calls = analysis.recursive_calls
        went_on = {call.caller for call in calls} | {each.call for each in analysis.events if each.statement.own_loop}
        turns = [(call.first, analysis.expressions.of_call(call)) for call in calls if call in went_on]
    return [(at, cell) for at, cell in turns if cell and analysis.on_board(cell)]


def _first_of_each(visits: Sequence[Visit]) -> list[Visit]:
    """The first visit to each cell, in order."""
    return sorted({cell: (at, cell) for at, cell in reversed(visits)}.values())


def _regions(analysis: Analysis, answer: RegionCount) -> list[CellUpdate]:
    """Each cell that the fill marked or wrote to, with the name of the region that it was counting then."""
    written = [(at, cell) for at, cell, *_ in analysis.writes if analysis.case.at(cell) == answer.label]
    found = sorted(written + [(at, cell) for at, cell in _marks(analysis) if analysis.case.at(cell) == answer.label])
    spans = _iterations_that_count(analysis) or _counted_calls(analysis, found)
    # Without a count, a mark may be only the bookkeeping of union-find, as in `parent[cell] = root`.
    updates = {visit: CellUpdate(*visit, None) for visit in _first_of_each(found if spans else written)}
    for number, span in enumerate(spans):
        lap, letter = divmod(number, len(ascii_uppercase))
        name = ascii_uppercase[letter] + (str(lap + 1) if lap else "")  # A digit would pass for the cell's value.
        marked = _first_of_each(_within(found, span))
        opening = "Finds new land at {0}: {1} {2}." if marked else "{0} counts as {1} {2}."
        for index, visit in enumerate(marked or _first_read(analysis, span, answer.label)):
            said = "{0} is part of {1} {2}." if index else opening
            updates[visit] = CellUpdate(*visit, name, said.format(THE_CELL, answer.region_noun, name))
    return sorted(updates.values(), key=lambda update: update.event)


def _within(visits: list[Visit], span: range) -> list[Visit]:
    return visits[bisect_left(visits, (span.start,)) : bisect_left(visits, (span.stop,))]


def _first_read(analysis: Analysis, span: range, label: str) -> list[Visit]:
    """The first land cell that was read in a span. It stands for a region that was counted but never marked."""
    reads = ((at, access.cell) for at in span for access in analysis.tracer.accesses.get(at, ()))
    return [(at, cell) for at, cell in reads if analysis.case.at(cell) == label][:1]


def _iterations_that_count(analysis: Analysis) -> list[range]:
    """The events of each iteration of the scan that counted a region, as with `count += 1` and later `return count`."""
    # A helper's counter may count something else, such as an area. Only the fill's answer can confirm it.
    deepest = DEEPEST_SCAN if analysis.outcome.ending == "finished" else 1
    scans: dict[TracedCall, list[int]] = defaultdict(list)  # Each call's events in loops and at the heads of blocks.
    for at, event in enumerate(analysis.events):
        if event.call.depth <= deepest and (event.statement.loop or event.statement.body):
            scans[event.call].append(at)
    returns = [each.node for each in analysis.tracer.reached.statements if isinstance(each.node, ast.Return)]
    counters = [node.value for node in returns if node.value and not isinstance(node.value, ast.Constant)]
    turns = (_where_it_rises(analysis, scan, counter) for scan in scans.values() for counter in counters)
    return next(filter(None, turns), [])


def _where_it_rises(analysis: Analysis, scan: list[int], counter: ast.expr) -> list[range]:
    """The iterations in which the counter rose. It has to go from 0 to the answer, by at most one in each."""
    events, outcome = analysis.events, analysis.outcome
    rises: list[int] = []
    for at in scan:
        count = value_of(counter, events[at].variables) or 0
        if count == len(rises) + 1 and type(events[at].statement.node) is not ast.For:
            rises.append(at)
        elif count != len(rises):
            return []
    if not rises or (outcome.ending == "finished" and snapshot(outcome.returned) != len(rises)):
        return []
    loop = events[rises[0]].statement.loop
    starts = [*(at for at in scan if events[at].statement is loop), len(events)]
    turns = [range(starts[index - 1], starts[index]) for at in rises if (index := bisect_right(starts, at))]
    return turns if len(set(turns)) == len(rises) else []


def _counted_calls(analysis: Analysis, found: list[Visit]) -> list[range]:
    """The events of each call that found land, for a fill with no counter, as in `return sum(sink(r, c) for ...)`.

    It gives nothing unless those calls found all the land, and the fill returned their number.
    """
    for depth in range(2, DEEPEST_SCAN + 1):
        calls = (range(call.first, call.last + 1) for call in analysis.tracer.calls if call.depth == depth)
        finds = {call: len(visits) for call in calls if (visits := _within(found, call))}
        if len(finds) == snapshot(analysis.outcome.returned) and sum(finds.values()) == len(found):
            return list(finds)
    return []
