"""Which of a fill's values are cells, judged by the cells that the code accesses around the same time.

A *decoder* is one way to get a cell out of a value's numbers. For (5, 2, 3) it could give (5, 2), (2, 5), (2, 3) or
(3, 2). If the code takes that value from a heap and then asks about (2, 3), and so on for the other values, the third
decoder is the one. Where no decoder stays near what the code accesses, the values are no cells.

A container of cells gets its *role* from its history:

| what happened to it | role |
|---|---|
| entries are taken one by one, and others put in after that | waiting |
| it is looped over and then replaced whole, and holds more than one cell's neighbours | waiting |
| it only grows, and is searched; or none is, and it holds more than one cell's neighbours | seen |
| its newest entry is dropped, and each new one lies beside the last | none: it is a backtracking trail |
| it is filled once, and then only loses cells | unseen: each loss counts as a mark |
| anything else | none: it shows as a plain variable |

A line is about the cell of an expression in it, such as `cell`, `(r, c)`, `grid[r + 1][c]` or `visit(r, c)`.
"""

import ast
import builtins
import operator
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, pairwise, product
from types import CodeType
from typing import Literal, NamedTuple, TypeVar

from ...engine.grid import Cell
from ..problems.case import Case
from .snapshots import ContainerSnapshot, Value, Values, is_pair, numbers_in
from .statements import Statement
from .tracer import TracedCall, TraceEvent, Tracer
from .watches import ContainerChange, GridWatch, Watch

Numbers = tuple[int, ...]
Decoder = Callable[[Numbers], Cell | None]
Each = TypeVar("Each")
MOST_SAMPLES, MOST_NUMBERS = 48, 6
NEIGHBOURHOOD = 9
NEAR = 2  # Two neighbours of one cell are at most this far apart.
RINGS = [list(product(range(-reach, reach + 1), repeat=2)) for reach in range(NEAR + 1)]
MOST, NEARLY_ALL = 0.75, 0.9


class Sample(NamedTuple):
    """Values that turned up together at a step, and the steps between which the code may have touched their cells."""

    values: Sequence[Numbers]
    step: int
    since: int
    until: int


class Layout(NamedTuple):
    """What is known beforehand of how values may stand for cells."""

    may_be_flat: bool = False  # One number may stand for a cell.
    may_be_framed: bool = False  # Cells may be counted from 1, as in a grid with a frame round it.
    column_first: bool = False  # The code suggests (x, y). That settles it where a small flood fits either way.


IN_AN_EXPRESSION = Layout()


class AccessHistory:
    """Which cells the code accessed, and when. It is the evidence by which decoders are judged."""

    def __init__(self, case: Case, events: Sequence[TraceEvent], accessed: dict[int, list[Cell]]) -> None:
        """`accessed` has the cells by the index of their event."""
        self._case, self._events = case, events
        self._steps: list[int] = []
        self._cells: list[Cell] = []
        self._by_call: dict[TracedCall, list[int]] = defaultdict(list)  # Indexes into the two lists above.
        for step, cells in sorted(accessed.items()):
            if len(cells) <= NEIGHBOURHOOD:  # A line that goes through the whole grid is about no cell.
                self._steps += [step] * len(cells)
                self._cells += cells
                self._by_call[events[step].call].append(len(self._cells) - 1)
        self._ever = set(self._cells)

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._case.rows and 0 <= cell[1] < self._case.cols

    def best_decoder(
        self, samples: Sequence[Sample], taken: Sequence[Sample] = (), layout: Layout = IN_AN_EXPRESSION
    ) -> Decoder | None:
        """The decoder that fits the samples best, if any fits. Those `taken` from a container only help to choose."""
        values = [numbers for sample in samples for numbers in sample.values if numbers]
        if not values or (not taken and _are_directions(values)):
            return None
        lengths = set(map(len, values))
        length = min(lengths - {1} or lengths)  # `set((r, c))` leaves two single numbers among the pairs.
        values = [numbers for numbers in values if len(numbers) >= length]
        samples = [sample for sample in samples if any(len(numbers) >= length for numbers in sample.values)]
        pairs = _pairs(length, layout)
        around = [(sample.values, self._around(sample)) for sample in samples]
        scores: dict[Decoder, float] = {}  # The plainest come first, and win a tie.
        for decoder in (*pairs, *(self._flat_indexes(values, length) if layout.may_be_flat else ())):
            distances = [_distance(map(decoder, values), cells) for values, cells in around]
            cells = set(map(decoder, values))
            near, touched = _share(distances, NEAR), len(cells & self._ever) / len(cells)
            distinct = len(cells) / len(values)
            if decoder in pairs:
                fits = touched > 0 and near >= MOST
            else:  # Any numbers would pass for some cells, so this takes more.
                fits = min(1 if taken else distinct, touched, near) >= NEARLY_ALL
            if fits:
                foretold = sum(decoder(each.values[0]) in self._first_in(each) for each in taken)
                scores[decoder] = _share(distances, 1) + near + touched + distinct + foretold / max(len(taken), 1)
        if scores or bisect_left(self._steps, samples[0].step) < bisect_right(self._steps, samples[-1].step):
            return max(scores, key=scores.__getitem__, default=None)
        return next((decoder for decoder in pairs[:2] if self._all_alike(decoder, values)), None)

    def _flat_indexes(self, values: Sequence[Numbers], length: int) -> list[Decoder]:
        rows, cols = self._case.rows, self._case.cols
        # The rows or the columns alone would pass for the numbers of the cells in the top row.
        places = [at for at in range(min(length, 2)) if any(numbers[at] >= max(rows, cols) for numbers in values)]
        by_rows = [partial(_flat, at, cols, False) for at in places]
        return [*by_rows, partial(_flat, 0, rows, True)] if places and length == 1 else [*by_rows]

    def _around(self, sample: Sample) -> set[Cell]:
        """The cells touched between its steps, the one before and the one after, and the last of its own call."""
        first, last = bisect_left(self._steps, sample.since), bisect_right(self._steps, sample.until)
        call: TracedCall | None = self._events[sample.step].call
        own: list[int] = []
        while call and not own:
            before = bisect_left(self._by_call[call], last)
            own, call = self._by_call[call][before - 1 : before], call.caller
        cells = {*self._cells[max(first - 1, 0) : last + 1], *(self._cells[index] for index in own)}
        rows, cols = self._case.rows, self._case.cols  # A negative index counts from the end.
        return {(r, c) for row, col in cells for r in (row, row - rows) for c in (col, col - cols)}

    def _first_in(self, sample: Sample) -> list[Cell]:
        """The first cell that was touched from its step on, if that was in time."""
        return self._cells[bisect_left(self._steps, sample.step) : bisect_right(self._steps, sample.until)][:1]

    def _all_alike(self, decoder: Decoder, values: Sequence[Numbers]) -> bool:
        """For a fill that reads the grid only once, into its own sets: whether these are all cells of one colour."""
        cells = set(map(decoder, values))
        labels = {self._case.at(cell) if cell and self.on_board(cell) else None for cell in cells}
        return len(labels) == 1 and None not in labels and (len(cells) > 1 or self._case.start in cells)


def spread(items: Sequence[Each]) -> Sequence[Each]:
    """Enough of them to judge by, from the whole run."""
    stride = 1 + len(items) // MOST_SAMPLES | 1  # Odd, so that it keeps no pace with a loop of 4 or 8.
    return items[::stride]


def _pairs(length: int, layout: Layout) -> list[Decoder]:
    orders = (((at, at + 1), (at + 1, at)) for at in range(min(length, MOST_NUMBERS) - 1))
    places = [each for both in orders for each in sorted(both, reverse=layout.column_first)]
    return [partial(_pair, *each, margin) for margin in range(1 + layout.may_be_framed) for each in places]


def _pair(row_at: int, col_at: int, margin: int, numbers: Numbers) -> Cell | None:
    return (numbers[row_at] - margin, numbers[col_at] - margin) if len(numbers) > max(row_at, col_at) else None


def _flat(at: int, length: int, by_columns: bool, numbers: Numbers) -> Cell | None:
    if len(numbers) <= at:
        return None
    line, place = divmod(numbers[at], length)
    return (place, line) if by_columns else (line, place)


def _share(distances: Sequence[int], most: int) -> float:
    return sum(distance <= most for distance in distances) / max(len(distances), 1)


def _distance(cells: Iterator[Cell | None], others: set[Cell]) -> int:
    """How near the nearest of the cells comes to the others, up to one more than is near."""
    found = {cell for cell in cells if cell}
    for distance, offsets in enumerate(RINGS):
        if any((row + down, col + right) in others for row, col in found for down, right in offsets):
            return distance
    return NEAR + 1


def _are_directions(values: Sequence[Numbers]) -> bool:
    steps = {number for numbers in values for number in numbers[-2:]}
    return -1 in steps and steps <= {-1, 0, 1}


Role = Literal["waiting", "seen", "unseen"]
History = list[tuple[int, ContainerChange]]  # Each change, with its step.


@dataclass(eq=False)
class CellContainer:
    """A container whose entries are cells."""

    watch: Watch
    kind: str
    decoder: Decoder
    history: History
    role: Role | None = None
    _cells: dict[Value, Cell | None] = field(default_factory=dict)

    def cell_of(self, entry: Value) -> Cell | None:
        return self._cells.get(entry) or self._cells.setdefault(entry, self.decoder(numbers_in(entry)))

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
        container.role = _role(container, tracer)
    waiting = [each for each in containers if each.role == "waiting"]
    has_marks = any(each.role == "seen" and _is_consulted(each, tracer) for each in containers)
    for container in containers:
        if not container.role and any(_is_handed_to(container, other) for other in waiting):
            container.role = "waiting"
        elif container.role == "seen" and has_marks and not _is_consulted(container, tracer):
            container.role = None  # It only gathers a result.
    return sorted((each for each in containers if each.role), key=lambda container: container.history[0][0])


def _holding_cells(tracer: Tracer, evidence: AccessHistory) -> Iterator[CellContainer]:
    histories: dict[Watch, History] = defaultdict(list)
    for step, change in tracer.changes:
        histories[change.watch].append((step, change))
    written = {change.watch.name for _, change in tracer.changes if change.written}
    for watch, history in histories.items():
        if isinstance(watch, GridWatch):
            if watch.shows_picture or watch.is_lookup_table:
                continue
        elif watch.name in written and not _takes(history):  # It is followed as a grid.
            continue
        layout = Layout(True, watch.kind == "grid", _is_unpacked_column_first(watch, tracer.reached.statements))
        if decoder := _decoder(history, evidence, layout):
            consumed = _consumed(watch, history, tracer.events)
            yield CellContainer(
                watch, f"rest of a {watch.kind}" if consumed else watch.kind, decoder, consumed or history
            )


def _is_unpacked_column_first(watch: Watch, statements: Sequence[Statement]) -> bool:
    """Whether the code has both `x, y = todo.pop()` and `grid[y][x]`."""
    indexes = {tuple(map(ast.unparse, _indexes_of(node))) for each in statements for node in each.nodes}
    unpacked = (each.assigned for each in statements if watch.names & _names_in(*each.nodes))
    return any((y, x) in indexes and (x, y) not in indexes for names in unpacked for x, y in pairwise(names))


def _decoder(history: History, evidence: AccessHistory, layout: Layout) -> Decoder | None:
    steps = [0, *(step for step, _ in history), history[-1][0]]

    def samples(side: str) -> list[Sample]:
        indexes = spread([index for index, (_, change) in enumerate(history) if getattr(change, side)])
        entries = (spread(getattr(history[index][1], side)) for index in indexes)
        return [
            Sample(list(map(numbers_in, values)), steps[index + 1], steps[index], steps[index + 2])
            for index, values in zip(indexes, entries, strict=True)
        ]

    return evidence.best_decoder(samples("put"), samples("taken") if _takes(history) else (), layout)


def _role(container: CellContainer, tracer: Tracer) -> Role | None:
    """See the table at the top."""
    puts = [(step, change) for step, change in container.history if change.put]
    losses = [change for _, change in container.history if change.taken and change.cause != "left"]
    if container.kind == "grid":
        counts = any(type(tracer.events[step].statement.node) is ast.AugAssign for step, _ in puts)
        return "seen" if len(losses) * 2 < len(puts) and not counts else None
    is_looped_over = any(container.watch.names & each.loops_over for each in tracer.reached.statements)
    is_filled_singly = all(len(change.put) == 1 for _, change in puts)
    is_wide = not _is_one_neighbourhood(container)
    if not losses:
        grows = len(puts) > 1 and any(change.cause == "edited" or len(change.put) == 1 for _, change in puts)
        is_a_queue = container.kind == "deque" or "Queue" in container.kind
        is_for_marks = container.kind in ("set", "frozenset", "dict") and is_filled_singly and not is_looped_over
        may_be_seen = (grows and not is_a_queue) or is_for_marks
        return "seen" if may_be_seen and (is_wide or _is_consulted(container, tracer)) else None
    takes = _takes(container.history)
    swaps = sum(len(change.taken) == len(change.put) == 1 for change in losses)
    if takes and len(takes) >= NEARLY_ALL * (len(losses) - swaps):
        if _is_a_trail(container, tracer.events):
            return None
        if is_filled_singly or (is_wide and puts[-1][0] >= takes[0]):
            return "waiting"
    if len(puts) == 1 and all(change.cause == "edited" for change in losses):
        return "unseen"
    return "waiting" if is_looped_over and is_wide else None


def _is_consulted(container: CellContainer, tracer: Tracer) -> bool:
    """Whether the code can ask it about a cell, as it must ask whatever holds its marks."""
    is_searched = any(container.watch.names & each.searches for each in tracer.reached.statements)
    return is_searched or container.kind in ("dict", "grid")


def _takes(history: History) -> list[int]:
    """The steps at which one entry was taken out."""
    return [step for step, change in history if len(change.taken) == 1 != len(change.put) and change.cause != "left"]


def _is_one_neighbourhood(container: CellContainer) -> bool:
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


def _is_a_trail(container: CellContainer, events: Sequence[TraceEvent]) -> bool:
    """Whether it is the way back of a backtracking search, whose cells have had their turn and wait for nothing."""
    held: list[Cell | None] = []
    longest = 0
    for step, change in container.history:
        is_dropped = isinstance(events[step].statement.node, ast.Expr | ast.Delete)
        for at, removed, added in change.splices:
            if at + removed != len(held) or (removed and change.cause == "edited" and not is_dropped):
                return False
            held[at:] = map(container.cell_of, added)
            last_two = zip(*filter(None, held[-2:]), strict=True)
            if change.cause == "edited" and (len(added) > 1 or any(max(sides) - min(sides) > 1 for sides in last_two)):
                return False
        longest = max(longest, len(held))
    return longest > 1


def _is_handed_to(container: CellContainer, waiting: CellContainer) -> bool:
    """Whether it gathers the next ring of cells, which then takes the place of the last: `ring = next_ring`."""
    rings = {frozenset(map(waiting.cell_of, change.put)) for _, change in waiting.history if change.cause == "rebound"}
    gathered = [frozenset(map(container.cell_of, change.taken)) for _, change in container.history if change.taken]
    grows = any(change.put and change.cause == "edited" for _, change in container.history)
    return grows and bool(gathered) and rings.issuperset(gathered)


def _consumed(watch: Watch, history: History, events: Sequence[TraceEvent]) -> History | None:
    """A list can be a queue with nothing taken out: `for cell in todo`, or `todo[head]`, while it grows.

    This gives its history as if each entry were taken when the code comes to it.
    """
    if watch.kind != "list" or any(change.taken and change.cause == "edited" for _, change in history):
        return None
    changes, done = dict(history), 0
    rest: list[Value] = []
    result: History = []
    fed = False
    for step, event in enumerate(events[history[0][0] :], history[0][0]):
        if change := changes.get(step):
            if change.taken:
                result.append((step, replace(change, splices=[(0, len(rest), change.put)], taken=rest)))
                rest, done = list(change.put), 0
            else:
                result.append((step, replace(change, splices=[(len(rest), 0, change.put)])))
                rest, fed = [*rest, *change.put], fed or bool(done)
        elif rest and event.statement.draws_from == watch.name and event.kind == "line":
            if numbers_in(tuple(event.variables.get(name) for name in event.statement.assigned)) != numbers_in(rest[0]):
                return None
            result.append((step, ContainerChange(watch, "edited", [(0, 1, [])], (), rest[:1])))
            rest, done = rest[1:], done + 1
    return result if fed else None


ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class CellExpression(NamedTuple):
    """One or two expressions that may stand for a cell, such as `cell` or `r + 1, c`."""

    text: str
    parts: tuple[ast.expr, ...]
    names: frozenset[str]

    @classmethod
    def of(cls, *parts: ast.expr) -> "CellExpression":
        return cls(", ".join(map(ast.unparse, parts)), parts, _names_in(*parts))

    @property
    def is_plain(self) -> bool:
        return all(type(part) is ast.Name for part in self.parts)

    def numbers(self, variables: Values) -> Numbers:
        if is_pair(cell := variables.get(self.text)):
            return numbers_in(cell)
        values = tuple(value_of(part, variables) for part in self.parts)
        if any(value is None or (type(value) is ContainerSnapshot and not _is_one_cell(value)) for value in values):
            return ()
        return numbers_in(values)


class CellFinder:
    """An expression that does stand for a cell, with its decoder."""

    def __init__(self, expression: CellExpression, decoder: Decoder) -> None:
        self.expression, self._decoder = expression, decoder
        self._inputs = operator.itemgetter(*expression.names)  # From the variables, all that the cell depends on.
        self._cells: dict[Value, Cell | None] = {}

    def cell(self, variables: Values) -> Cell | None:
        try:
            inputs = self._inputs(variables)
        except KeyError:
            return None
        return self._cells.get(inputs) or self._cells.setdefault(
            inputs, self._decoder(self.expression.numbers(variables))
        )

    def is_as_written(self, variables: Values) -> bool:
        """Whether the value is a plain `(row, col)`."""
        return is_pair(variables.get(self.expression.text)) and self._decoder((0, 1)) == (0, 1)


class CellExpressions:
    """The expressions that say which cell a statement or a call is about."""

    def __init__(self, tracer: Tracer, evidence: AccessHistory) -> None:
        self._evidence, events = evidence, tracer.events
        steps: dict[Statement, list[int]] = defaultdict(list)
        for step, event in enumerate(events):
            steps[event.statement].append(step)
        calls: dict[CodeType, list[tuple[int, Values]]] = defaultdict(list)
        for call in tracer.calls:
            calls[call.code].append((max(call.first - 1, 0), call.arguments))
        self._of_call = {code: self._finders(_parameters(code), spread(each)) for code, each in calls.items()}
        own = {
            statement: self._finders(_expressions_in(statement), [(at, events[at].variables) for at in spread(each)])
            for statement, each in steps.items()
        }
        # A test such as `0 <= r < rows and 0 <= c < cols` is about the cell that other lines write as (r, c).
        codes = {statement: events[each[0]].call.code for statement, each in steps.items()}
        self.of_statement: dict[Statement, CellFinder | None] = {}
        for statement, code in codes.items():
            others = [finder for each, other in codes.items() if other is code for finder in own[each]]
            plain = [each for each in (*others, *self._of_call.get(code, ())) if each.expression.is_plain]
            named = set() if isinstance(statement.node, ast.For) else _used_by(statement)
            assigned = (finder for finder in plain if finder.expression.names <= set(statement.assigned))
            mentioned = (finder for finder in plain if finder.expression.names <= named)
            self.of_statement[statement] = next(chain(assigned, own[statement], mentioned), None)

    def of_call(self, call: TracedCall) -> Cell | None:
        finders = self._of_call.get(call.code)
        return finders[0].cell(call.arguments) if finders else None

    def _finders(
        self, expressions: Sequence[CellExpression], moments: Sequence[tuple[int, Values]]
    ) -> list[CellFinder]:
        found = []
        for expression in expressions:
            values = ((step, expression.numbers(variables)) for step, variables in moments)
            samples = [Sample([numbers], step, step, step) for step, numbers in values if 2 <= len(numbers) <= 4]
            is_often = expression.names and len(samples) * 2 > len(moments)
            if is_often and (decoder := self._evidence.best_decoder(samples)):
                found.append(CellFinder(expression, decoder))
        return found


def _expressions_in(statement: Statement) -> list[CellExpression]:
    """Variables are read after a statement, so `r + 1, c` is left out of `r, c = r + 1, c`."""
    assigned = set(statement.assigned)
    found = (each for each in _found_in(statement) if each.is_plain or assigned.isdisjoint(each.names))
    return list(
        {each.text: each for each in found if each.text != "self" and each.names <= _used_by(statement)}.values()
    )


def _used_by(statement: Statement) -> frozenset[str]:
    """Its variables, but for a comprehension's own, which are gone when it ends."""
    own = [node.target for node in statement.nodes if isinstance(node, ast.comprehension)]
    return _names_in(*statement.nodes) - _names_in(*own)


def _found_in(statement: Statement) -> Iterator[CellExpression]:
    """What it assigns one value to, then the pairs that it writes out, then its single names."""
    assigned = [ast.Name(name) for name in statement.assigned if name.isidentifier()]
    match statement.node:
        case ast.Assign([ast.Tuple()], ast.Tuple()) | ast.Assign([_, _, *_]):  # `a, b = 0, 1` and `a = b = 0`.
            pass
        case _ if assigned:
            yield CellExpression.of(*assigned)
    if isinstance(statement.node, ast.For):
        return
    for node in statement.nodes:
        match node:
            case ast.Subscript() if indexes := _indexes_of(node):
                yield CellExpression.of(*indexes)
            case ast.Call(func=ast.Name(id=name)) if hasattr(builtins, name):
                pass
            case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Call(args=parts):
                pairs = ((one, other) for one, other in pairwise(parts) if _are_two_numbers(one, other))
                yield from (CellExpression.of(*pair) for pair in pairs)
    yield from (CellExpression.of(node) for node in statement.nodes if isinstance(node, ast.Name))


def _indexes_of(node: ast.AST) -> tuple[ast.expr, ...]:
    """The `r` and `c` of `grid[r][c]` or `grid[r, c]`."""
    match node:
        case ast.Subscript(ast.Subscript(slice=row), col) | ast.Subscript(slice=ast.Tuple([row, col])):
            return row, col
    return ()


def _parameters(code: CodeType) -> list[CellExpression]:
    names = [ast.Name(name) for name in code.co_varnames[: code.co_argcount] if name != "self"]
    return [*(CellExpression.of(name) for name in names), *(CellExpression.of(*pair) for pair in pairwise(names))]


def _are_two_numbers(one: ast.expr, other: ast.expr) -> bool:
    """As against `(row - 1, row + 1)`, which are two rows."""
    differ = _names_in(one) != _names_in(other) or any(
        isinstance(node, ast.Subscript | ast.Attribute) for node in ast.walk(one)
    )
    return differ and bool(_names_in(one)) and bool(_names_in(other))


def _names_in(*parts: ast.AST) -> frozenset[str]:
    """The variables in them."""
    nodes = [node for part in parts for node in ast.walk(part)]
    functions = {node.func for node in nodes if isinstance(node, ast.Call)}
    return frozenset(node.id for node in nodes if isinstance(node, ast.Name) and node not in functions)


def _is_one_cell(held: ContainerSnapshot) -> bool:
    """Whether it is one cell, written as `[r, c]`, and not a container of cells."""
    return held.kind in ("list", "array") and held.size <= 3 and {type(each) for each in held.entries or ()} == {int}


def value_of(node: ast.expr, variables: Values) -> Value:
    """The value of plain arithmetic, from the snapshots of the variables. It is None for anything else."""
    match node:
        case ast.Name(id=name):
            return variables.get(name)
        case ast.Constant(value=int(number)):
            return number
        case ast.BinOp(left=left, op=op, right=right) if type(op) in ARITHMETIC:
            one, other = value_of(left, variables), value_of(right, variables)
            with suppress(ZeroDivisionError):
                return ARITHMETIC[type(op)](one, other) if type(one) is type(other) is int else None
        case ast.Subscript(value=value, slice=index):
            whole = value_of(value, variables)
            with suppress(LookupError, TypeError):
                return (whole if type(whole) is tuple else getattr(whole, "entries", ()))[value_of(index, variables)]
        case ast.Attribute(value=value, attr=name):
            return dict(getattr(value_of(value, variables), "fields", ())).get(name)
        case ast.Call(func=ast.Name(id="len"), args=[container]):
            return getattr(value_of(container, variables), "size", None)
    return None
