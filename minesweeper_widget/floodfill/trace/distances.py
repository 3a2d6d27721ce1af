"""The number that a search keeps for each cell, such as its distance: in a table, or in the entries of its queue."""

from collections.abc import Iterator, Sequence, Set
from itertools import product
from typing import NamedTuple

from ...engine.grid import Cell
from .analysis import Analysis
from .containers import CellContainer
from .routes import Link
from .snapshots import ContainerSnapshot, ObjectSnapshot, Value, is_number, is_pair


class Number(NamedTuple):
    """From this event on, the cell has this value, which may be no number."""

    event: int
    cell: Cell
    value: Value


def numbers_in_a_table(analysis: Analysis) -> tuple[str, list[Number]]:
    """The name of the dict or grid in which the most numbers were written, and what was written."""
    candidates = (each for each in analysis.containers if each.holds_numbers)
    tables = {each.watch.name: list(_history_of(each, analysis.sources)) for each in candidates}
    if analysis.problem.style.marks_visits:  # Otherwise what is written in the grid is the answer, such as a colour.
        for grid in analysis.shown_grids:
            written = [Number(*write[:3]) for write in analysis.writes if write.grid is grid]
            if len({value for *_, value in written if is_number(value)}) > 1:  # With one value, it is only a mark.
                tables.setdefault(grid.name, written)
    name = max(tables, key=lambda name: len({number.event for number in tables[name]}), default="")
    return name, [number for number in tables.get(name, ()) if analysis.on_board(number.cell)]


def _history_of(table: CellContainer, sources: Set[Cell]) -> Iterator[Number]:
    """What a table held. Its last numbers stay when its call ends, until another table takes its name.

    Of the values that it is made with, as in `[[0] * cols for _ in grid]`, only those that the `sources` keep count.
    """
    edited = {key for _, change in table.history if change.cause == "edited" for key, _ in change.written}
    held: set[Cell] = set()
    has_ended = True
    for at, change in table.history:
        written: Sequence[tuple[Value, Value]] = change.written or [
            ((row, col), value)
            for row, values in enumerate(change.first_rows or ())
            for col, value in enumerate(values)
        ]
        if change.cause == "rescoped" and not any(is_number(value) for _, value in written):
            has_ended = True
            continue
        if has_ended or change.first_rows is not None:
            yield from (Number(at, cell, None) for cell in held)
            held, has_ended = set(), False
            if change.cause != "edited" or change.first_rows:
                written = [entry for entry in written if table.cell_of(entry[0]) in sources and entry[0] not in edited]
        for key, value in written:
            if (cell := table.cell_of(key)) and (is_number(value) or cell in held):
                held.add(cell)
                yield Number(at, cell, value if is_number(value) else None)


def numbers_in_the_queue(analysis: Analysis, links: Sequence[Link], visited: Set[Cell]) -> tuple[str, list[Number]]:
    """The name of the queue, and the distances that its entries carry.

    A wall may wait too, but has no distance. Cells with its value have their turn, and none is `visited`.
    """
    value_at = analysis.case.at
    had_a_turn = {value_at(cell) for _, cell in analysis.turns if cell and analysis.on_board(cell)}
    walls = had_a_turn - set(map(value_at, filter(analysis.on_board, visited)))
    name = next((each.watch.name for each in analysis.containers if each.role == "waiting"), "")
    return name, [number for number in _carried(links) if value_at(number.cell) not in walls]


def _carried(links: Sequence[Link]) -> list[Number]:
    """The distances that entries carry, as in `todo.append((r, c, steps + 1))`.

    They are told only if just one of an entry's numbers, apart from its row and column, grows from parent to child.
    """
    parts = {link.cell: _parts_of(link.value) for link in links if not is_pair(link.value)}
    places = list(range(min(map(len, parts.values()), default=0)))
    for order, at in product((1, -1), places):
        if all(tuple(each[at : at + 2]) == cell[::order] for cell, each in parts.items()):
            del places[at : at + 2]
            break
    else:
        return []
    parents = {link.cell: link.parent for link in links if link.parent in parts and link.cell in parts}
    rises = {at: {parts[cell][at] - parts[parent][at] for cell, parent in parents.items() if parent} for at in places}
    counts_steps = [at for at in places if rises[at] == {1}]
    adds_costs = [at for at in places if any(rises[at]) and min(rises[at]) >= 0]
    if len(growing := counts_steps or adds_costs) != 1:
        return []
    return [Number(at, cell, value) for at, _, cell, entry, _ in links for value in _parts_of(entry)[growing[0] :][:1]]


def _parts_of(entry: Value) -> list[float]:
    """The numbers in an entry: `(7.5, (2, 3))` and `Node(cost=7.5, row=2, col=3)` both give 7.5, 2 and 3."""
    match entry:
        case ObjectSnapshot(fields=fields):
            entry = [value for _, value in fields]
        case ContainerSnapshot(entries=entries):
            entry = entries or ()
        case _ if type(entry) is not tuple:
            return [entry] if type(entry) in (int, float) else []
    return [number for part in entry for number in _parts_of(part)]
