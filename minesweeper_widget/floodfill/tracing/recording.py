"""A recorded run. It keeps only what each step changed, so it grows in step with the run."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...engine.cells import Cell

THE_CELL = "\0"  # Stands for the step's cell in a sentence, so that steps can share sentences.
CALLS = "call stack"


class Item(NamedTuple):
    """Something in a container, or a call, with the cell that it stands for."""

    text: str
    cell: Cell | None


class Container(NamedTuple):
    name: str
    kind: str  # "list", "deque", "set" and so on, or CALLS
    role: Literal["waiting", "seen", "none"]


class Edit(NamedTuple):
    step: int
    container: int
    at: int
    removed: int
    added: list[int]  # Indexes into `items`.


@dataclass(frozen=True)
class Step:
    """Where a run stands once a line has run.

    `number` counts from 0, `line` is the code, and `sentence` says what it did. `cell` is the cell that the line is
    about, or None. `opened` and `looked_at` count cells so far, and `frontier` is how many wait, or the depth of a
    recursion. `view` is the board. `variables` has the running call's names, each with its value as short text, and
    `waiting` and `seen` are the cells that the code holds as such.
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

    def __str__(self) -> str:
        return f"{self.number:>4}  {self.line.strip():<40}  {self.sentence}"


@dataclass
class Recording:
    """The page plays this as it is. js/src/lesson/recording.ts mirrors it."""

    name: str
    first_view: Sequence[str]  # This and `symbol` stay in Python.
    symbol: Callable[[str], str]
    source: list[str] = field(default_factory=list)
    suspect: int = -1  # The line that the checker points at.
    ending: str = ""
    finished: bool = True
    measure: Literal["frontier", "depth"] = "frontier"
    # Tables, which the fields below refer to by index. -1 is none.
    items: list[Item] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    containers: list[Container] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    # One entry a step, from step 0.
    lines: list[int] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    says: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    # One entry each time that something happens, in order: the step at which it did.
    opens: list[int] = field(default_factory=list)
    looks: list[int] = field(default_factory=list)
    peaks: list[int] = field(default_factory=list)  # The frontier grew one larger than ever before.
    # These go with `opens`: the cell, what it shows from then on, and the sentence on why it was the next.
    opened: list[Cell] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    reasons: list[int] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    # In fours: step, depth, name and value. With no value the name is gone, and with no name a new call begins.
    assignments: list[int] = field(default_factory=list)
    prints: list[tuple[int, str]] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return len(self.lines) - 1

    def for_the_page(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("first_view", "symbol")}

    def view(self, step: int) -> list[str]:
        return _Player(self).view(step)

    def at(self, step: int) -> Step:
        return _Player(self).go_to(step)

    def play(self) -> Iterator[Step]:
        return map(_Player(self).go_to, range(self.steps + 1))

    def frontiers(self) -> list[int]:
        """At each step, the size of the largest container in which cells wait."""
        sizes, frontiers = [0] * len(self.containers), [0]
        for step, container, _, removed, added in self.edits:
            if self.containers[container].role == "waiting":
                frontiers += frontiers[-1:] * (step + 1 - len(frontiers))
                sizes[container] += len(added) - removed
                frontiers[-1] = max(sizes)
        return frontiers + frontiers[-1:] * (self.steps + 1 - len(frontiers))


class _Player:
    """Goes forwards through a recording. Steps share whatever did not change between them."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._view, self._opened = list(recording.first_view), 0
        self._held: list[list[int]] = [[] for _ in recording.containers]
        self._cells: dict[str, frozenset[Cell]] = {}  # By role.
        self._variables: dict[int, dict[str, str]] = defaultdict(dict)  # By depth.
        self._edited = self._assigned = 0

    def go_to(self, step: int) -> Step:
        recording = self._recording
        self._edit(step)
        self._assign(step)
        line, cell = recording.lines[step], recording.cells[step]
        about = recording.items[cell].cell if cell >= 0 else None
        return Step(
            step,
            recording.source[line] if line >= 0 else "",
            recording.sentences[recording.says[step]].replace(THE_CELL, str(about)),
            about,
            bisect_right(recording.opens, step),
            bisect_right(recording.looks, step),
            max(map(len, self._with_role("waiting")), default=0),
            self.view(step),
            dict(self._variables[recording.depths[step]]),
            self._cells_that_are("waiting"),
            self._cells_that_are("seen"),
        )

    def view(self, step: int) -> list[str]:
        recording, view = self._recording, self._view
        first, self._opened = self._opened, bisect_right(recording.opens, step)
        for index in range(first, self._opened):
            row, col = recording.opened[index]
            view[row] = view[row][:col] + recording.symbol(recording.labels[index]) + view[row][col + 1 :]
        return list(view)

    def _edit(self, step: int) -> None:
        edits = self._recording.edits
        while self._edited < len(edits) and edits[self._edited].step <= step:
            _, container, at, removed, added = edits[self._edited]
            self._held[container][at : at + removed] = added
            self._cells.pop(self._recording.containers[container].role, None)
            self._edited += 1

    def _assign(self, step: int) -> None:
        recording, fours = self._recording, self._recording.assignments
        while self._assigned < len(fours) and fours[self._assigned] <= step:
            _, depth, name, value = fours[self._assigned : self._assigned + 4]
            if name < 0:
                self._variables[depth].clear()
            elif value < 0:
                self._variables[depth].pop(recording.names[name], None)
            else:
                self._variables[depth][recording.names[name]] = recording.values[value]
            self._assigned += 4

    def _with_role(self, role: str) -> list[list[int]]:
        return [held for held, each in zip(self._held, self._recording.containers, strict=True) if each.role == role]

    def _cells_that_are(self, role: str) -> frozenset[Cell]:
        if role not in self._cells:
            rows, cols = range(len(self._view)), range(len(self._view[0]))
            cells = (self._recording.items[item].cell for held in self._with_role(role) for item in held)
            self._cells[role] = frozenset(cell for cell in cells if cell and cell[0] in rows and cell[1] in cols)
        return self._cells[role]
