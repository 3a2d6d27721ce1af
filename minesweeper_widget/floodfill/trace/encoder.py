"""The encoder: it packs an analysed run into a `Recording`."""

from collections.abc import Hashable, Sequence
from inspect import CO_GENERATOR
from itertools import accumulate, count

from ...engine.grid import Cell
from ...engine.labels import COVERED
from ..program.text import Place
from .analysis import Analysis
from .distances import numbers_in_a_table, numbers_in_the_queue
from .listing import SourceLine
from .memo import IndexTable, Memo
from .narration import Effect, Narrator, is_told_alike
from .recording import (
    DRAWN,
    HIDDEN,
    SHOWN,
    Container,
    ContainerEdit,
    Item,
    RecordedCall,
    RecordedValue,
    Recording,
    StepKind,
    literal,
)
from .routes import SearchTree, route, with_shortcuts
from .snapshots import (
    FUNCTION,
    SCALARS,
    ContainerSnapshot,
    DictEntry,
    ObjectSnapshot,
    Value,
    Values,
    is_number,
    is_placeholder,
    text_of,
)
from .tracer import TracedCall, TraceEvent
from .updates import cell_updates

NO_EFFECT = Effect()


class Encoder:
    """Turns events into steps, and gathers what repeats into tables."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, tree = analysis, SearchTree(analysis)
        self._numbers_from, self._numbers = numbers_in_a_table(analysis)
        self._updates = cell_updates(analysis, self._numbers)
        self._links = with_shortcuts(analysis, tree.links, self._numbers)
        self._route = route(analysis, tree, self._links)
        if not self._numbers:
            visited = {update.cell for update in self._updates}.union(self._route[1])
            self._numbers_from, self._numbers = numbers_in_the_queue(analysis, tree.links, visited)
        self._narrator = Narrator(analysis, self._updates)
        self._kinds: IndexTable[StepKind] = IndexTable()
        self._items: IndexTable[tuple[str, Cell | None]] = IndexTable()
        self._names: IndexTable[str] = IndexTable()
        self._values: IndexTable[tuple[str, int, int]] = IndexTable()
        self._identities: IndexTable[Hashable] = IndexTable({None: 0})
        items, values = self._items, self._values  # Through `self`, a cycle would keep all the events alive.
        self._item_of: Memo[Cell | None, int] = Memo(lambda cell: items[str(cell), cell] if cell else -1)
        self._tuples: Memo[Value, int] = Memo(lambda value: values[text_of(value), 0, SHOWN])
        watches = *analysis.shown_grids, *(container.watch for container in analysis.containers)
        self._drawn = {name for watch in watches for name in watch.names}
        self._shared = analysis.tracer.reached.shared
        self._source = analysis.tracer.reached.listing.in_order()
        self._line_of = {key: index for index, key in enumerate(self._source)}
        self._step_kinds = [self._kinds[StepKind(-1, self._narrator.opening())]]
        self._cells: list[int] = []
        self._assigned: list[int] = []
        self._step_of: list[int] = []  # For each event.

    def encode(self, name: str, suspect: Place | None) -> Recording:
        analysis, updates, step_of = self._analysis, self._updates, self._step_of
        case, answer, ending = analysis.case, analysis.problem.answer, self._narrator.ending()
        self._add_steps()
        self._add_ending(ending)
        calls = [self._call(call) for call in analysis.tracer.calls if call.first <= min(call.last, len(step_of) - 1)]
        arrows = [(step_of[at], self._item_of[parent], self._item_of[cell]) for at, parent, cell, *_ in self._links]
        numbers = [(step_of[at], self._item_of[cell], _in_a_cell(value)) for at, cell, value in self._numbers]
        found_at, path = self._route
        edits = self._edits()
        has_frontier = any(container.role == "waiting" for container in analysis.containers)
        return Recording(
            name=name,
            source=self._numbered_source(),
            suspect=self._line_of.get(suspect.position, -1) if suspect else -1,
            ending=ending,
            finished=analysis.outcome.ending == "finished",
            measure="depth" if analysis.recursive_calls else "frontier" if has_frontier else None,
            counts_cells=self._narrator.counts_cells,
            counts_looks=analysis.sees_every_look(),
            names_groups=bool(answer.region_noun) and any(update.label for update in updates),
            first_view=[COVERED * case.cols] * case.rows if answer.uses_a_board else list(case.grid),
            kinds=list(self._kinds),
            items=list(map(Item._make, self._items)),
            names=list(self._names),
            values=list(map(RecordedValue._make, self._values)),
            containers=[Container(each.watch.name, each.kind, each.role) for each in analysis.containers],
            step_kinds=self._step_kinds,
            cells=self._cells,
            assigned=self._assigned,
            opens=[step_of[update.event] for update in updates],
            opened=[update.cell for update in updates],
            labels=[update.label for update in updates],
            calls=calls,
            edits=edits,
            looks=[(step_of[at], cells) for at, cells in analysis.looks()],
            turns=[step_of[at] for at, _ in analysis.turns],
            arrows=arrows,
            numbers=numbers,
            numbers_from=self._numbers_from,
            route=(step_of[found_at], path),
            prints=[(step_of[at], text) for at, text in analysis.tracer.prints.items()],
        )

    def _numbered_source(self) -> list[SourceLine]:
        """The listing, with each line numbered as in the student's own cell or file. Our own listings count from 1."""
        program, lines = self._analysis.tracer.program, self._source.values()
        numbers = count(1) if program.is_shipped else (program.text.place(line.number).number for line in lines)
        return [line._replace(number=line.number and number) for line, number in zip(lines, numbers, strict=False)]

    def _add_ending(self, ending: str) -> None:
        last = list(self._kinds)[self._step_kinds[-1]]
        sentence = f"{'' if self._analysis.outcome.error else last.sentence} {literal(ending)}".strip()
        self._step_kinds[-1] = self._kinds[last._replace(sentence=sentence)]

    def _add_steps(self) -> None:
        """Give each event a step. One with nothing to tell gets none, and what it changed shows with the next.

        A run does the same few things to the same cells over and over, so each kind of step is worked out once.
        """
        effects, finders = self._narrator.effects, self._analysis.expressions.of_statement
        step_kinds, assigned, tuples, shared = self._step_kinds, self._assigned, self._tuples, self._shared
        cells = [self._analysis.case.start]
        lengths = [1] * len(self._analysis.events)  # How many steps each event has.
        kinds: dict[Hashable, int | None] = {}
        untold: tuple[str, ...] = ()
        for at, event in enumerate(self._analysis.events):
            statement, changed = event.statement, event.changed
            if untold:
                changed, untold = untold + changed, ()
            cell = effect = kind = None
            if event.kind != "line":
                cell, effect = self._subject(at, event)
            else:
                if at in effects:
                    cell, effect = effects[at]
                elif (finder := finders[statement]) and (not statement.is_for or event.detail in statement.body):
                    cell = finder.cell(event.variables)
                key = statement, event.detail, event.parts_run, event.resumed, changed, effect, cell is None
                kind = kinds.get(key)
            if kind is None:
                if (kind := self._kind(at, cell is not None, effect or NO_EFFECT, changed)) is None:
                    untold, lengths[at] = changed, 0
                    continue
                if is_told_alike(event):
                    kinds[key] = kind
            step_kinds.append(kind)
            cells.append(cell)
            for name in changed:
                is_plain = type(value := event.variables.get(name)) is tuple and name not in shared
                assigned.append(tuples[value] if is_plain else self._value(name, event.variables))
        self._cells += map(self._item_of.__getitem__, cells)
        self._step_of += accumulate(lengths[:-1], initial=1)

    def _subject(self, at: int, event: TraceEvent) -> tuple[Cell | None, Effect]:
        """The cell that a call, a return or an error is about, and its effect."""
        expressions = self._analysis.expressions
        if event.kind == "call":
            return expressions.of_call(event.detail), NO_EFFECT
        cell, effect = self._narrator.effects.get(at, (None, NO_EFFECT))
        returns = event.kind == "return" and event.call.caller and not event.call.code.co_flags & CO_GENERATOR
        own = expressions.of_call(event.call) if returns else None
        return cell if effect.sentence else own or cell or self._analysis.cell_of(event), effect

    def _kind(self, at: int, has_cell: bool, effect: Effect, changed: Sequence[str]) -> int | None:
        event = self._analysis.events[at]
        told = self._narrator.tell(event, has_cell, effect)
        if not told and at in (event.call.last, len(self._analysis.events) - 1):
            told = f"{event.call.name} comes to its end." if event.detail == 0 else "", None
        if not told:
            return None
        assigns = tuple(self._names[name] for name in changed)
        line = self._line_of.get(event.statement.head, -1)
        return self._kinds[StepKind(line, told[0], assigns, told[1])]

    def _call(self, call: TracedCall) -> RecordedCall:
        analysis, code, step_of = self._analysis, call.code, self._step_of
        parameters = ((name, call.arguments.get(name, FUNCTION)) for name in code.co_varnames[: code.co_argcount])
        cell = analysis.expressions.of_call(call)
        return RecordedCall(
            step_of[call.first],
            step_of[min(call.last, len(step_of) - 1)],
            call.name,
            ", ".join(f"{name}={text}" for name, value in parameters if (text := _in_short(value))),
            self._item_of[cell],
            bool(cell and call in analysis.recursive_calls),
            [(self._names[name], self._value(name, call.arguments)) for name in call.arguments],
        )

    def _edits(self) -> list[ContainerEdit]:
        indexes = {container: index for index, container in enumerate(self._analysis.containers)}
        edits = []
        for event, container, change in self._analysis.moves:
            for at, removed, added in change.splices:
                items = [self._entry(entry, container.cell_of(entry)) for entry in added]
                edits.append((self._step_of[event], indexes[container], at, removed, items))
        return edits

    def _entry(self, entry: Value, cell: Cell | None) -> int:
        if type(entry) is DictEntry and not entry.is_telling:
            entry = entry.key
        return self._item_of[cell] if cell == entry else self._items[text_of(entry), cell]

    def _value(self, name: str, variables: Values) -> int:
        if name not in variables:
            return -1
        value, visibility = variables[name], SHOWN
        identity: Hashable = None
        if type(value) in (ContainerSnapshot, ObjectSnapshot):
            identity = value.identity or None
            if value is FUNCTION or name == "self" or value.kind in ("Board", "module"):
                identity, visibility = None, HIDDEN
            elif name in self._drawn or identity == id(self._analysis.inputs.grid):
                visibility = DRAWN
        elif name in self._shared:
            identity = name, variables["self"].identity if "." in name else 0
        return self._values[text_of(value), self._identities[identity], visibility]


def _in_a_cell(value: Value) -> str | None:
    if is_number(value):
        return str(round(value, 1)).removesuffix(".0")
    return "" if is_placeholder(value) else None


def _in_short(argument: Value) -> str:
    """An argument as text, if it is a number, a cell or the like, and not a grid or a container of cells."""
    entries = argument.entries if isinstance(argument, ContainerSnapshot) and 0 < argument.size <= 3 else None
    is_short = type(argument) in (str, tuple, *SCALARS) or (entries and all(type(each) is int for each in entries))
    return text_of(argument) if is_short else ""
