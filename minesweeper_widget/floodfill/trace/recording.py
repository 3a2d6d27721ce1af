"""The recording of a run, and how a step is worked out from it when it is looked at.

A recording holds only what each step changed. What repeats is in tables, which the other fields refer to by index,
with -1 for none. A sentence is a template with holes for the step's cell and for variables, so every rule on what to
say is Python's, and js/src/lesson/recording.ts has only to fill the holes as `Playback` does.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from ...engine.grid import Cell
from .listing import SourceLine

HOLE = "\0"  # Stands on each side of a variable's name in a template. With no name, the hole is for the step's cell.
THE_CELL = HOLE * 2
# A variable is hidden if it is no data, as `self` is, and drawn if the page shows it as the board or as a container.
HIDDEN, DRAWN, SHOWN = range(3)
ContainerEdit = tuple[int, int, int, int, list[int]]  # A step, a container, an index, how many go there, and the items.


def variable(name: str) -> str:
    """The hole for a variable's value."""
    return f"{HOLE}{name}{HOLE}"


def literal(text: str) -> str:
    """A student's text, made safe to put in a template."""
    return text.replace(HOLE, "")


@dataclass(frozen=True)
class Call:
    """A call that is under way: its function's `name`, the `line` that it runs or waits at, and its `variables`.

    `cell` is the cell that it was called on, or None.
    """

    name: str
    line: str
    variables: dict[str, str]
    cell: Cell | None


@dataclass(frozen=True)
class Step:
    """Where a run stands once a line has run.

    `number` counts from 0, `line` is the code, and `sentence` says what it did. `cell` is the cell that the line is
    about, or None. `opened` and `looked_at` count cells so far, and `frontier` is how many wait, or the depth of a
    recursion. `view` is the board. `variables` has the running call's data, each name with its value as short text,
    and `waiting` and `seen` are the cells that the code holds as such. `numbers` has what it keeps for each cell, such
    as a distance, and `route` is the path to the goal, once that is reached. `calls` are the calls under way.
    """

    number: int
    line: str
    sentence: str
    cell: Cell | None
    opened: int
    looked_at: int
    frontier: int
    view: list[str] = field(repr=False)
    variables: dict[str, str] = field(repr=False)
    waiting: frozenset[Cell] = field(repr=False)
    seen: frozenset[Cell] = field(repr=False)
    numbers: dict[Cell, str] = field(repr=False)
    route: list[Cell] = field(repr=False)
    _frames: tuple["_Frame", ...] = field(default=(), repr=False, compare=False)

    @cached_property
    def calls(self) -> list[Call]:
        """The calls under way, outermost first."""
        return [Call(each.call.name, each.line, each.variables(self.number), each.cell) for each in self._frames]

    def __str__(self) -> str:
        return f"{self.number:>4}  {self.line.strip():<40}  {self.sentence}"


class Item(NamedTuple):
    """An entry of a container, with the cell that it stands for."""

    text: str
    cell: Cell | None


class RecordedValue(NamedTuple):
    """What a variable holds. Where calls share a variable or an object, all its values have one `identity` above 0."""

    text: str
    identity: int
    visibility: int


class Decision(NamedTuple):
    """The result of a test, and the code of the condition that decided it."""

    value: bool
    part: str


class StepKind(NamedTuple):
    """What many steps have in common."""

    line: int
    sentence: str
    assigns: Sequence[int] = ()  # Indexes into `names`.
    decided: Decision | None = None


class RecordedCall(NamedTuple):
    """A call, which is under way from its `first` step to its `last`."""

    first: int
    last: int
    name: str
    arguments: str  # In short, as "r=1, c=2".
    cell: int  # An index into `items`.
    is_on_path: bool  # Whether it is a recursive call on a cell.
    variables: list[tuple[int, int]]  # As it begins: indexes into `names` and `values`.


class Container(NamedTuple):
    name: str
    kind: str  # "list", "deque", "set" and so on.
    role: str | None  # See containers.py. The board marks the cells that are "waiting" and "seen".


@dataclass(kw_only=True)
class Recording:
    """A recorded run, which the page plays as it is."""

    name: str
    source: list[SourceLine]
    suspect: int  # The line that the checker points at.
    ending: str
    finished: bool
    measure: Literal["frontier", "depth"] | None  # None where nothing is known to wait.
    counts_cells: bool  # Whether it is known which cells the fill has dealt with. With union-find it is not.
    counts_looks: bool  # Whether every look at a cell is known. Those at a copy of the grid are not.
    names_groups: bool  # Whether a label is the name of a group of cells, such as an island.
    first_view: list[str]
    # The tables.
    kinds: list[StepKind]
    items: list[Item]
    names: list[str]
    values: list[RecordedValue]
    containers: list[Container]
    # One entry a step, from step 0: an index into `kinds`, and one into `items`.
    step_kinds: list[int]
    cells: list[int]
    assigned: list[int]  # A value for each name that a step assigns, in order. With none, the name is gone.
    # One entry for each update of a cell: its step, the cell, and its label from then on.
    opens: list[int]
    opened: list[Cell]
    labels: list[str | None]
    # What else happens, in order, each with its step first.
    calls: list[RecordedCall]
    edits: list[ContainerEdit]
    looks: list[tuple[int, int]]  # How many cells it looked at.
    turns: list[int]  # The steps at which a waiting cell has its turn.
    arrows: list[tuple[int, int, int]]  # The items of a parent, and of the cell that was reached from it.
    prints: list[tuple[int, str]]
    numbers: list[tuple[int, int, str | None]]  # The item of a cell, and its number. "" hides the cell's own value.
    numbers_from: str  # The name of the container that holds those.
    route: tuple[int, list[Cell]]  # The path to the goal, which is empty if none is found.

    @property
    def steps(self) -> int:
        return len(self.step_kinds) - 1

    def for_the_page(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "first_view"}
        return fields | {"source": [line._asdict() for line in self.source]}

    def line_at(self, step: int) -> int:
        return self.kinds[self.step_kinds[step]].line

    def cell_of(self, item: int) -> Cell | None:
        return self.items[item].cell if item >= 0 else None

    def play(self) -> Iterator[Step]:
        return map(Playback(self).go_to, range(self.steps + 1))

    def marked(self) -> Iterator[list[Cell]]:
        """For each container of seen cells, those that were put in one at a time, in order."""
        for index, container in enumerate(self.containers):
            if container.role == "seen":
                items = (added[0] for _, each, _, _, added in self.edits if each == index and len(added) == 1)
                yield list(filter(None, map(self.cell_of, items)))


class _Frame(NamedTuple):
    """A call at one step."""

    call: RecordedCall
    cell: Cell | None
    line: str
    values: dict[str, RecordedValue]
    history: dict[int, list[tuple[int, str]]]  # For each identity, its texts with their steps.

    def text(self, name: str, step: int) -> str:
        """A variable's value at this step. Another call may have changed it while this one waited."""
        text, identity, _ = self.values.get(name, ("unset", 0, 0))
        texts = self.history[identity]
        return texts[bisect_right(texts, step, key=lambda each: each[0]) - 1][1] if identity else text

    def variables(self, step: int) -> dict[str, str]:
        return {name: self.text(name, step) for name, value in self.values.items() if value.visibility}


class Playback:
    """Goes forwards through a recording. Steps share whatever did not change between them."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._step = recording, 0
        self.orders: dict[Cell, int] = {}  # For each cell that has been updated, the index of its latest update.
        self._view = list(recording.first_view)
        self._frames: list[_Frame] = []
        self._history: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._held: list[list[int]] = [[] for _ in recording.containers]  # The items in each container.
        self._cells: dict[str | None, frozenset[Cell]] = {}  # A cache, by role.
        self._lines = ["".join(text for _, text in line.tokens) for line in recording.source] + [""]
        self._assigned = iter(recording.assigned)
        self._looks = dict(recording.looks)
        self._calls = {call.first: call for call in recording.calls}
        self._looked_at = 0
        self._edits_done = self._updates_done = self._numbers_done = 0
        self.numbers: dict[Cell, str | None] = {}

    def go_to(self, step: int) -> Step:
        recording = self._recording
        while self._step < step:
            self._step += 1
            self._follow_calls()
        self._edit_containers()
        self._update_cells()
        kind, cell = recording.kinds[recording.step_kinds[step]], recording.cell_of(recording.cells[step])
        pieces = kind.sentence.split(HOLE)  # Every second piece is the name in a hole.
        pieces[1::2] = [self._frames[-1].text(name, step) if name else str(cell) for name in pieces[1::2]]
        depth = len(self._frames) if recording.measure == "depth" else 0
        return Step(
            step,
            self._lines[kind.line],
            "".join(pieces),
            cell,
            len(self.orders),
            self._looked_at,
            max([depth, *map(len, self._with_role("waiting"))]),
            list(self._view),
            self._frames[-1].variables(step) if self._frames else {},
            self._cells_that_are("waiting"),
            self._cells_that_are("seen"),
            {cell: number for cell, number in self.numbers.items() if number},
            recording.route[1] if step >= recording.route[0] else [],
            tuple(self._frames),
        )

    @property
    def path(self) -> list[Cell]:
        """The cells of the recursive calls that are under way, outermost first."""
        return [frame.cell for frame in self._frames if frame.call.is_on_path and frame.cell]

    def _follow_calls(self) -> None:
        recording, frames, step = self._recording, self._frames, self._step
        while frames and frames[-1].call.last < step:
            self._forget_path_of(frames.pop().call)
        kind = recording.kinds[recording.step_kinds[step]]
        assignments = [(name, next(self._assigned)) for name in kind.assigns]
        if call := self._calls.get(step):
            frames.append(_Frame(call, recording.cell_of(call.cell), "", {}, self._history))
            self._forget_path_of(call)
            assignments[:0] = call.variables
        if frames:
            values = dict(frames[-1].values) if assignments else frames[-1].values
            for name, index in assignments:
                if index < 0:
                    del values[recording.names[name]]
                else:
                    value = values[recording.names[name]] = recording.values[index]
                    if value.identity:
                        self._history[value.identity].append((step, value.text))
            frames[-1] = frames[-1]._replace(line=self._lines[kind.line], values=values)
        self._looked_at += self._looks.get(step, 0)

    def _forget_path_of(self, call: RecordedCall) -> None:
        if call.is_on_path:
            self._cells.pop("waiting", None)

    def _edit_containers(self) -> None:
        edits = self._recording.edits
        while self._edits_done < len(edits) and edits[self._edits_done][0] <= self._step:
            _, container, at, removed, added = edits[self._edits_done]
            self._held[container][at : at + removed] = added
            self._cells.pop(self._recording.containers[container].role, None)
            self._edits_done += 1

    def _update_cells(self) -> None:
        recording, view = self._recording, self._view
        first, self._updates_done = self._updates_done, bisect_right(recording.opens, self._step)
        for index in range(first, self._updates_done):
            row, col = cell = recording.opened[index]
            self.orders[cell] = index
            if (label := recording.labels[index]) is not None:
                symbol = label[0] if len(label) == 1 or recording.names_groups else "?"
                view[row] = view[row][:col] + symbol + view[row][col + 1 :]
        first, self._numbers_done = self._numbers_done, bisect_right(recording.numbers, (self._step + 1,))
        for _, item, number in recording.numbers[first : self._numbers_done]:
            self.numbers[cast(Cell, recording.cell_of(item))] = number

    def _with_role(self, role: str) -> list[list[int]]:
        return [held for held, each in zip(self._held, self._recording.containers, strict=True) if each.role == role]

    def _cells_that_are(self, role: str) -> frozenset[Cell]:
        if role not in self._cells:
            cells = [self._recording.items[item].cell for held in self._with_role(role) for item in held]
            cells += self.path if role == "waiting" else []
            self._cells[role] = frozenset(cell for cell in cells if cell and self._is_on_board(cell))
        return self._cells[role]

    def _is_on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self._view) and 0 <= cell[1] < len(self._view[0])
