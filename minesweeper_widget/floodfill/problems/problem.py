"""The seam between a problem and the code that runs, records and judges fills."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...engine.cells import Cell
from ...engine.errors import MinesweeperError
from ..running.authorship import Fill

MAX_CELLS = 2500


@dataclass(frozen=True)
class Case:
    """One question for a fill."""

    grid: tuple[str, ...]  # A character a cell: a mine map with its counts, or digits.
    start: Cell | None = None
    color: int | None = None

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    def at(self, cell: Cell) -> str:
        return self.grid[cell[0]][cell[1]]


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise MinesweeperError(
            f"{rows}x{cols} is too large to step through: the limit is {MAX_CELLS:,} cells, such as 50x50"
        )


class Touch(NamedTuple):
    """Something that a fill asked of its board, and the answer."""

    verb: Literal["count", "is_mine", "is_revealed", "neighbors", "reveal"]
    cell: Cell
    answer: int  # For neighbors, how many. For reveal, whether the cell was still covered.


@dataclass
class Attempt:
    """What one run works on. A board logs its `touches`. A plain `grid` cannot, so the tracer watches that."""

    arguments: tuple[object, ...]
    touches: list[Touch] = field(default_factory=list)
    grid: list[list[int]] | None = None


class Deed(NamedTuple):
    """What the tracer saw a fill do at a step: reveal a cell, write to it, mark it as seen, or add to its count."""

    step: int
    verb: Literal["reveal", "write", "mark", "count"]
    cell: Cell
    value: str = ""  # What was written.


class Opening(NamedTuple):
    """From this step on, the cell shows this label."""

    step: int
    cell: Cell
    label: str
    sentence: str


class Problem(ABC):
    name: str
    signature: str
    algorithms: Mapping[str, Fill]
    opened: str  # What this problem calls a cell that is done.

    @abstractmethod
    def case(self, source: Any, start: Cell | None, color: int | None) -> Case:
        """A case from what a user gave. Whatever is None gets its default."""

    @abstractmethod
    def edited(self, case: Case, cell: Cell, color: int | None) -> Case:
        """The case after a click on this cell in the stepper's edit mode."""

    @abstractmethod
    def attempt(self, fill: Fill, case: Case) -> Attempt: ...

    @abstractmethod
    def expected(self, case: Case) -> Any: ...

    @abstractmethod
    def answer(self, attempt: Attempt, returned: object) -> Any:
        """What a run came to. It is right if it equals `expected`."""

    @abstractmethod
    def openings(self, case: Case, deeds: Sequence[Deed]) -> Iterator[Opening]:
        """What the deeds mean for the picture."""

    def first_view(self, case: Case) -> list[str]:
        return list(case.grid)

    def symbol(self, label: str) -> str:
        """The character that stands for an opening's label in a view."""
        return label

    @abstractmethod
    def first_sentence(self, case: Case) -> str: ...
