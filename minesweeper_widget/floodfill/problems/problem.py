"""The seam between a problem and the code that runs, records and judges fills."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ...engine.cells import Cell
from ...engine.errors import MinesweeperError
from ..running.authorship import Fill

if TYPE_CHECKING:
    from .advice.mistakes import Mistake
    from .trials import Runs, Trial

MAX_CELLS = 2500
SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)
CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)
EIGHT = SIDES + CORNERS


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

    @property
    def size(self) -> int:
        return self.rows * self.cols

    def at(self, cell: Cell) -> str:
        return self.grid[cell[0]][cell[1]]


def spread(
    case: Case, start: Cell, steps: Sequence[Cell], enters: Callable[[Cell], bool], wraps: bool = False
) -> set[Cell]:
    """The start, and the cells that these steps lead to from it. With `wraps`, opposite edges are joined."""
    rows, cols = case.rows, case.cols
    todo, seen = [start], {start}
    while todo:
        row, col = todo.pop()
        for down, right in steps:
            r, c = cell = ((row + down) % rows, (col + right) % cols) if wraps else (row + down, col + right)
            if 0 <= r < rows and 0 <= c < cols and cell not in seen and enters(cell):
                seen.add(cell)
                todo.append(cell)
    return seen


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
    steps: Sequence[Cell]  # From a cell to its neighbours.
    walls: tuple[float, float]  # The least and the greatest share of walls in a random case.
    noun, verb, sides = "grid", "reaches", ("len(grid)", "len(grid[0])")  # The words of its advice.
    blank = "a {} grid of one colour"

    @abstractmethod
    def case(self, source: Any, start: Cell | None, color: int | None) -> Case:
        """A case from what a user gave. Whatever is None gets its default."""

    @abstractmethod
    def edited(self, case: Case, cell: Cell, color: int | None) -> Case:
        """The case after a click on this cell in the stepper's edit mode."""

    @abstractmethod
    def attempt(self, fill: Fill, case: Case) -> Attempt: ...

    def expected(self, case: Case) -> Any:
        return self.model(case, self.steps)

    @abstractmethod
    def model(self, case: Case, steps: Sequence[Cell], wraps: bool = False) -> Any:
        """The answer of a fill that takes these steps, and is right in all else."""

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

    # For the checker: its cases, how near an answer is, and the advice.

    @abstractmethod
    def from_shape(self, shape: Case) -> Case: ...

    def cases(self, shapes: Sequence[Case]) -> list[Case]:
        """The small cases, in the order in which they are tried."""
        return list(dict.fromkeys(map(self.from_shape, shapes)))

    @abstractmethod
    def wall(self, case: Case) -> str:
        """A label at which the flood stops."""

    def tidied(self, case: Case) -> Case:
        """The case made valid again, after rows or columns were cut or added."""
        return case

    def simpler(self, case: Case) -> Iterator[Case]:
        """Cases of the same size with less in them."""
        return iter(())

    def as_map(self, case: Case) -> str:
        """The grid as text that `case` reads back."""
        return "\n".join(case.grid)

    def cells(self, case: Case, answer: Any) -> frozenset[Cell]:
        """The cells that an answer opens or paints."""
        return frozenset()

    def amount(self, case: Case, answer: Any) -> int:
        """How much an answer does, for partial credit."""
        return len(self.cells(case, answer))

    @abstractmethod
    def areas(self, case: Case) -> list[set[Cell]]:
        """The areas through which a right fill spreads, largest first."""

    def overshoots(self, trial: "Trial", limit: Any) -> bool:
        """Whether it went further than it should, but no further than in this answer."""
        return bool(trial.extra) and trial.done <= self.cells(trial.case, limit)

    def first_wrong(self, case: Case, opened: Sequence[Cell], labels: Sequence[str]) -> int | None:
        """Which of a recording's openings is the first that should not have happened."""
        due = self.cells(case, self.expected(case))
        return next((index for index, cell in enumerate(opened) if cell not in due), None)

    @abstractmethod
    def difference(self, trial: "Trial") -> str:
        """How a wrong answer differs from the right one, as part of a sentence."""

    @abstractmethod
    def diagnose(self, runs: "Runs") -> "Mistake":
        """The mistake that best explains all the runs. One is not enough: on most cases, several look alike."""
