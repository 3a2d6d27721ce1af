"""A recorded run. It keeps only what each step changed, so it grows in step with the run."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...engine.cells import Cell
from ...engine.labels import COVERED
from ..problems.board import with_opened

THE_CELL = "\0"  # Stands for the step's cell in a sentence, so that steps can share sentences.
CALLS = "call stack"


class Item(NamedTuple):
    """Something in a container: a cell, or a call with the cell that it was given."""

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
    """Where a run stands once a line has run."""

    number: int
    line: str
    sentence: str
    cell: Cell | None
    opened: int
    looked_at: int
    frontier: int  # Cells that are waiting, or the depth of a recursion.
    view: list[str] = field(repr=False)

    def __str__(self) -> str:
        return f"{self.number:>4}  {self.line.strip():<40}  {self.sentence}"


@dataclass
class Recording:
    """The page plays this as it is. js/src/lesson/recording.ts mirrors it."""

    name: str
    source: list[str] = field(default_factory=list)
    ending: str = ""
    finished: bool = True
    measure: Literal["frontier", "depth"] = "frontier"
    # Tables, which the fields below refer to by index. -1 is none.
    items: list[Item] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    containers: list[Container] = field(default_factory=list)
    # One entry a step, from step 0.
    lines: list[int] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    says: list[int] = field(default_factory=list)
    # One entry each time that something happens, in order: the step at which it did.
    opens: list[int] = field(default_factory=list)
    looks: list[int] = field(default_factory=list)
    peaks: list[int] = field(default_factory=list)  # The frontier grew one larger than ever before.
    opened: list[Cell] = field(default_factory=list)  # Goes with `opens`.
    edits: list[Edit] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return len(self.lines) - 1

    def view(self, beneath: Sequence[str], step: int) -> list[str]:
        covered = [COVERED * len(line) for line in beneath]
        return with_opened(covered, beneath, self.opened[: bisect_right(self.opens, step)])

    def frontiers(self) -> list[int]:
        """At each step, the size of the largest container in which cells wait."""
        edits = defaultdict(list)
        for edit in self.edits:
            if self.containers[edit.container].role == "waiting":
                edits[edit.step].append(edit)
        sizes, frontiers = [0] * (len(self.containers) + 1), []
        for step in range(self.steps + 1):
            for edit in edits.get(step, ()):
                sizes[edit.container] += len(edit.added) - edit.removed
            frontiers.append(max(sizes))
        return frontiers

    def play(self, beneath: Sequence[str]) -> Iterator[Step]:
        view, shown = self.view(beneath, 0), 0
        for step, frontier in enumerate(self.frontiers()):
            opened = bisect_right(self.opens, step)
            view, shown = with_opened(view, beneath, self.opened[shown:opened]), opened
            line = self.source[self.lines[step]] if self.lines[step] >= 0 else ""
            cell = self.items[self.cells[step]].cell if self.cells[step] >= 0 else None
            sentence = self.sentences[self.says[step]].replace(THE_CELL, str(cell))
            yield Step(step, line, sentence, cell, opened, bisect_right(self.looks, step), frontier, view)
