"""Cell updates: what the board shows as a run goes on, for each kind of answer.

It shows what the code did, never what it should have done. Where the events cannot tell, it shows nothing.
"""

import ast
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.grid import Cell
from ...engine.labels import DETONATED, EMPTY, MINE
from ..problems.answers import ChangedGrid, PaintedGrid, RegionCount, RevealedCells
from .analysis import Analysis, Write
from .expressions import value_of
from .recording import THE_CELL, literal
from .snapshots import Value, snapshot, text_of
from .tracer import TracedCall

Visit = tuple[int, Cell]  # An event, and a cell that it came to.
SHALLOW = 3  # The scan that counts regions is in the fill, or in a helper at most this deep.


class CellUpdate(NamedTuple):
    """From this event on, the cell shows this label. With no label, it only counts as visited."""

    event: int
    cell: Cell
    label: str | None
    sentence: str = ""


def cell_updates(analysis: Analysis) -> list[CellUpdate]:
    """The updates of a run, in order."""
    match analysis.problem.answer:
        case RevealedCells():
            return list(_revealed(analysis))
        case ChangedGrid(is_flood=True):
            return list(_written(analysis))
        case RegionCount() as answer:
            return _regions(analysis, answer)
    return _written_and_visited(analysis)


def _written_and_visited(analysis: Analysis) -> list[CellUpdate]:
    """For a teacher's problem: what is written, and the cells that the fill came to before that."""
    written = list(_written(analysis))
    first_written = {update.cell: update.event for update in reversed(written)}
    visits = _first_of_each(_marks(analysis) or ([] if written else _turns(analysis)))
    visited = [CellUpdate(at, cell, None) for at, cell in visits if at < first_written.get(cell, at + 1)]
    return sorted(visited + written, key=lambda update: update.event)


def _revealed(analysis: Analysis) -> Iterator[CellUpdate]:
    for event, accesses in analysis.tracer.accesses.items():
        for verb, cell, was_covered in accesses:
            if verb == "reveal" and was_covered:
                label = analysis.case.at(cell).replace(MINE, DETONATED)
                found = {EMPTY: "is empty", DETONATED: "is a mine"}.get(label) or f"shows the number {label}"
                yield CellUpdate(event, cell, label, f"Opens {THE_CELL}, which {found}.")


def _written(analysis: Analysis) -> Iterator[CellUpdate]:
    """Each write, and at the end whatever else is new in the grid that is the answer."""
    case, answer, values = analysis.case, analysis.problem.answer, analysis.problem.grids.values
    holds_text = any(type(value) is str for value in values.values())
    shown: dict[Cell, Value] = {cell: values[case.at(cell)] for cell in case.cells()}

    def update(event: int, cell: Cell, value: Value) -> CellUpdate:
        shown[cell], text = value, text_of(value)
        said = "Paints {0} with colour {1}." if isinstance(answer, PaintedGrid) else "Writes {1} in {0}."
        label = value if holds_text and type(value) is str else text
        return CellUpdate(event, cell, label, said.format(THE_CELL, literal(text)))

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
    """The writes but for those to a copy that ends unlike the final grid: the fill only kept notes in that."""
    last = {(write.grid, write.cell): write.value for write in writes if write.grid.is_copy}
    scratch = {grid for (grid, cell), value in last.items() if value != final.get(cell, value)}
    return [write for write in writes if write.grid not in scratch]


def _marks(analysis: Analysis) -> list[Visit]:
    """Each marking of a cell as seen."""
    moves = (move for move in analysis.moves if move[1].role != "waiting" and move[2].cause != "left")
    entries = ((at, each, change.put if each.role == "seen" else change.taken) for at, each, change in moves)
    cells = ((at, container.cell_of(entry)) for at, container, marked in entries for entry in marked)
    return [(at, cell) for at, cell in cells if cell and analysis.on_board(cell)]


def _turns(analysis: Analysis) -> list[Visit]:
    """Each time that a cell came out of a queue or a stack, or was called on."""
    calls = (call for call in analysis.tracer.calls if call.code in analysis.recursive)
    turns = analysis.turns() or [(call.first, analysis.expressions.of_call(call)) for call in calls]
    return [(at, cell) for at, cell in turns if cell and analysis.on_board(cell) and at < len(analysis.events)]


def _first_of_each(visits: Sequence[Visit]) -> list[Visit]:
    """The first visit to each cell, in order."""
    return sorted({cell: (at, cell) for at, cell in reversed(visits)}.values())


def _regions(analysis: Analysis, answer: RegionCount) -> list[CellUpdate]:
    """Each cell that the fill marked or wrote to, with the number of the region that it was counting then."""
    written = [(at, cell) for at, cell, *_ in analysis.writes if analysis.case.at(cell) == answer.label]
    found = sorted(written + [(at, cell) for at, cell in _marks(analysis) if analysis.case.at(cell) == answer.label])
    spans = _counted_turns(analysis) or _counted_calls(analysis, found)
    # Without a count, a mark could as well be the bookkeeping of union-find.
    updates = {visit: CellUpdate(*visit, None) for visit in _first_of_each(found if spans else written)}
    for number, span in enumerate(spans, 1):
        marked = _first_of_each(_within(found, span))
        opening = "Finds new land at {0}: {1} {2}." if marked else "{0} counts as {1} {2}."
        for index, visit in enumerate(marked or _first_read(analysis, span, answer.label)):
            said = "{0} is part of {1} {2}." if index else opening
            updates[visit] = CellUpdate(*visit, str(number), said.format(THE_CELL, answer.noun, number))
    return sorted(updates.values(), key=lambda update: update.event)


def _within(visits: list[Visit], span: range) -> list[Visit]:
    return visits[bisect_left(visits, (span.start,)) : bisect_left(visits, (span.stop,))]


def _first_read(analysis: Analysis, span: range, label: str) -> list[Visit]:
    """The cell that a count was about, where it marked nothing new."""
    reads = ((at, access.cell) for at in span for access in analysis.tracer.accesses.get(at, ()))
    return [(at, cell) for at, cell in reads if analysis.case.at(cell) == label][:1]


def _counted_turns(analysis: Analysis) -> list[range]:
    """The events of each turn of the scan in which the number that the fill returns went up by one."""
    deepest = SHALLOW if analysis.outcome.ending == "finished" else 1  # Only an answer confirms a helper's counter.
    own: dict[TracedCall, list[int]] = defaultdict(list)
    for at, event in enumerate(analysis.events):
        if event.call.depth <= deepest and (event.statement.loop or event.statement.body):
            own[event.call].append(at)
    returns = [each.node for each in analysis.tracer.reached.statements if isinstance(each.node, ast.Return)]
    counters = [node.value for node in returns if node.value and not isinstance(node.value, ast.Constant)]
    turns = (_turns_that_count(analysis, own[call], counter) for call in own for counter in counters)
    return next((each for each in turns if each), [])


def _turns_that_count(analysis: Analysis, own: list[int], counter: ast.expr) -> list[range]:
    """Nothing, unless the counter goes from 0 to the answer, by one in a turn of one loop."""
    events, outcome = analysis.events, analysis.outcome
    rises: list[int] = []
    for at in own:
        if (value := value_of(counter, events[at].variables) or 0) != len(rises):
            if value != len(rises) + 1 or type(events[at].statement.node) is ast.For:
                return []
            rises.append(at)
    if not rises or (outcome.ending == "finished" and snapshot(outcome.returned) != len(rises)):
        return []
    loop = events[rises[0]].statement.loop
    heads = [*(at for at in own if events[at].statement is loop), len(events)]
    turns = [range(heads[index - 1], heads[index]) for at in rises if (index := bisect_right(heads, at))]
    return turns if len(set(turns)) == len(rises) else []


def _counted_calls(analysis: Analysis, found: list[Visit]) -> list[range]:
    """For a fill with no counter, as with `sum`: the calls that found all the land, if it returns their number."""
    for depth in range(2, SHALLOW + 1):
        calls = (range(call.first, call.last + 1) for call in analysis.tracer.calls if call.depth == depth)
        finds = {call: len(visits) for call in calls if (visits := _within(found, call))}
        if len(finds) == snapshot(analysis.outcome.returned) and sum(finds.values()) == len(found):
            return list(finds)
    return []
