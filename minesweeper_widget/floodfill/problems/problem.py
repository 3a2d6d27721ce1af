"""A problem: a reference solution, with the data that the stepper and the checker need to use it."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from ...engine.grid import Cell, as_cell
from ...errors import boolean
from ...render.style import Style, plain_style
from ..program.entry import EntryPoint, Fill, name_of
from ..program.guard import Limits, prepared
from ..program.outcome import Outcome
from ..program.program import Program
from .answers import Answer, is_equal, kind_of_answer
from .case import EIGHT, SIDES, Case
from .example_grids import ExampleGrids
from .grids import Access, Grids, Inputs
from .reference import Reference, TrustedReference
from .shapes import SEED

CASES_A_DIRECTION = 2
EXAMPLE_LIMITS = Limits(lines=50_000)  # Enough for a slow fill on a problem's example.


class Problem:
    """A task on a grid, which a teacher sets by solving it. `check_fill`, `FloodFill` and `mark` all take one.

    Args:
        solve: The reference solution. Its parameters are the student's: the grid, and then any of `row, col`, `start`,
            `goal` and `color`. A keyword-only `neighbors` is handed to it alone: `neighbors(row, col)` lists the cells
            next to one. The answer is what it returns, or if that is None the grid as it leaves it.
        example: The default grid, as lists, an array, or rows of text. The tried grids hold its values.
        name: What the problem is called. By default it is the name of `solve`.
        corners: Whether `neighbors` gives eight cells and not four.
        where: A function of the same arguments that says whether a case is fair. No other case is tried.
        accept: For a problem with several right answers, a function `accept(answer, expected, *arguments)` that says
            whether an answer is as good as the reference solution's. If it raises, the answer is wrong.

    >>> def coast(grid, *, neighbors):
    ...     land = {(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == "#"}
    ...     return sum(near not in land for cell in land for near in neighbors(*cell))
    >>> Problem(coast, ["##.", "#.."])
    <Problem coast(grid)>
    """

    grids: Grids
    answer: Answer
    style: Style
    algorithms: Mapping[str, Fill]  # The fills that come with it, by name. The first is the default.
    remark = ""  # A sentence that is added to the report of every fill that passes.
    usual_names: Sequence[str] = ()  # What its function is commonly called, apart from the name of `solve`.
    _for_directions: Sequence[Case] = ()

    def __init__(
        self,
        solve: Fill,
        example: Any,
        *,
        name: str | None = None,
        corners: bool = False,
        where: Callable[..., object] | None = None,
        accept: Callable[..., object] | None = None,
    ) -> None:
        self._set_reference(Reference, solve, name, corners, where, accept)
        self.grids = ExampleGrids(example, self.reference, has_digits_as_text(self.reference.program))
        self.style = plain_style({label: self.grids.values[label] for label in self.grids.brushes})
        self.algorithms = {"reference": solve}
        # A fault in the teacher's code shows here, and not when a student's is checked.
        small, _ = self._drawn_cases(SEED)
        self.answer = kind_of_answer(self.grids.values, {case: self.reference.returned(case) for case in small})
        for case in self.case(), *small:
            self.reference.check_judge(case, self.expected(case))
        self._for_directions = self._cases_for_directions(small) if self.reference.has_neighbors else []
        if self.answer.is_trivial({case: self.expected(case) for case in small}):
            warnings.warn(
                f"the reference solution {name_of(solve)} does the same on every grid, so a fill needs no search to "
                "pass. Does it return its answer, and look for the values that the example holds?",
                stacklevel=2,
            )

    def _set_reference(
        self,
        kind: type[Reference],
        solve: Fill,
        name: str | None,
        corners: bool,
        where: Fill | None = None,
        accept: Fill | None = None,
    ) -> None:
        self.solve, self.where, self.accept = solve, where, accept
        self.directions: Sequence[Cell] = EIGHT if boolean("corners", corners) else SIDES
        self.reference = kind(solve, where, accept, self.directions, partial(self.inputs, None))
        self.parameters, self.has_start = self.reference.parameters, self.reference.has_start
        self.name = name_of(solve) if name is None else str(name)
        self.signature = f"{name_of(solve)}({', '.join(self.parameters)})"
        self._cases: dict[int, tuple[list[Case], list[Case]]] = {}

    def __repr__(self) -> str:
        return f"<Problem {self.signature}>"

    # Cases

    def case(self, source: Any = None, start: Any = None, color: Any = None, goal: Any = None) -> Case:
        """A fair case from a `source` grid, `start`, `color` and `goal`. Whatever is None gets its default."""
        if not self.has_start and start is not None:
            raise TypeError(f'problem="{self.name}" looks at the whole grid, so it takes no start')
        for name, value in ("color", color), ("goal", goal):
            if value is not None and name not in self.parameters:
                raise TypeError(f'problem="{self.name}" takes no {name}: its function is {self.signature}')
        return self.reference.verified(self.grids.read(source, start, color, goal))

    def moved(self, case: Case, start: Cell | None = None, goal: Cell | None = None) -> Case:
        """The `case` with another `start` or `goal`."""
        return self.case(self.grids.as_map(case), start or case.start, case.color, goal or case.goal)

    def edited(self, case: Case, cell: Cell, brush: int | None = None) -> Case:
        """The `case` after a click on a `cell` in the stepper's edit mode, with the `brush` of this number."""
        return self.reference.verified(self.grids.edited(case, as_cell(cell, case.rows, case.cols), brush))

    def from_shape(self, shape: Case) -> Case:
        """The case that has the ground, the walls and the start of a `shape`. It may not be fair."""
        return self.grids.from_shape(shape)

    def cases(self, seed: int) -> tuple[list[Case], list[Case]]:
        """The small cases, which every fill must finish, and the large ones. `seed` adds some random ones."""
        small, large = self._drawn_cases(seed)
        return [*small, *self._for_directions], large

    def _drawn_cases(self, seed: int) -> tuple[list[Case], list[Case]]:
        if seed not in self._cases:
            with prepared():
                small = [replace(self.reference.verified(case), required=True) for case in self.grids.small_cases(seed)]
                self._cases[seed] = small, list(self.grids.large_cases(seed))
        return self._cases[seed]

    def _cases_for_directions(self, small: Sequence[Case]) -> list[Case]:
        """Further cases, so that for each direction some show a fill which never takes it, if a search finds any."""
        wanted = dict.fromkeys(self.directions, CASES_A_DIRECTION)
        found = []
        with prepared():
            for case in chain(small, self.grids.further_cases(small, self.directions)):
                if shown := [step for step in wanted if wanted[step] and self._needs(case, step)]:
                    wanted |= {step: wanted[step] - 1 for step in shown}
                    found += [] if case.required else [replace(self.reference.verified(case), required=True)]
                if not any(wanted.values()):
                    break
        return found

    def _needs(self, case: Case, step: Cell) -> bool:
        """Whether the reference solution gets a fair case wrong if it never takes this step."""
        others = [each for each in self.directions if each != step]
        return self.is_fair(case) and not self.accepts(case, self.expected(case, others), self.expected(case))

    def is_fair(self, case: Case) -> bool:
        """Whether a `case` may be put to a fill."""
        if not self.reference.is_fair(case):
            return False
        return not self.accept or self.accepts(case, expected := self.expected(case), expected)

    # Fills

    def fits(self, entry: EntryPoint) -> bool:
        """Whether a program's `entry` point can be called with this problem's arguments."""
        try:
            return entry.signature is None or bool(entry.signature.bind(None, *self._names_for(entry)))
        except TypeError:
            return False

    def is_usual_name(self, name: str) -> bool:
        """Whether the problem's function is commonly given this `name`, in whatever case and with any underscores."""
        names = name_of(self.solve), self.name, *self.usual_names
        return name.replace("_", "").lower() in (each.replace("_", "").lower() for each in names)

    def as_taken_by(self, program: Program) -> "Problem":
        """The problem in the form that a `program` is written for. Most have only one."""
        return self

    def probe(self, program: Program, case: Case) -> tuple[Outcome, object]:
        """The outcome and the answer of one run of a `program` on a `case`, to see which problem it is written for."""
        inputs = self.inputs(program.entry, case)
        outcome = program.without_output.run(inputs.arguments, EXAMPLE_LIMITS)
        return outcome, self.answer.read(inputs, outcome.returned)

    def is_solved_by(self, program: Program) -> bool:
        """Whether a `program` is right on the example."""
        outcome, answer = self.probe(program, case := self.case())
        return outcome.ending == "finished" and is_equal(answer, self.expected(case))

    def is_attempted_by(self, program: Program) -> bool:
        """Whether a `program` accepts this problem's arguments and gives its type of answer, right or wrong."""
        outcome, answer = self.probe(program, case := self.case())
        if outcome.ending != "finished":
            return not isinstance(outcome.error, TypeError | AttributeError | KeyError)
        untouched = self.answer.read(self.inputs(None, case), None)
        return type(answer) is type(self.expected(case)) and repr(answer) != repr(untouched)

    def inputs(self, entry: EntryPoint | None, case: Case, logged: bool = False) -> Inputs:
        """New arguments for a `case`, as an `entry` point takes them, or with None as the reference solution does.

        With `logged`, the rows of a grid log each read and write, as a `Board` always does.
        """
        log: list[Access] = []
        row, col = case.start or (None, None)
        known = {"row": row, "col": col, "start": case.start, "click": [row, col], "goal": case.goal}
        rest = (case.color if name == "color" else known[name] for name in self._names_for(entry))
        return Inputs((self.grids.argument(case, log, logged), *rest), log)

    def _names_for(self, entry: EntryPoint | None) -> Sequence[str]:
        """The names of the arguments after the grid. For `fill(board, row, col)`, the start is split in two."""
        names = self.parameters[1:]
        if names in (("start",), ("click",)) and entry and (signature := entry.signature):
            positional = (each for each in signature.parameters.values() if each.kind <= each.POSITIONAL_OR_KEYWORD)
            for third in islice(positional, 2, 3):
                if third.default is third.empty or third.name in ("col", "column", "c"):
                    return "row", "col"
        return names

    # Answers

    def expected(self, case: Case, directions: Sequence[Cell] | None = None, wraps: bool = False) -> Any:
        """The right answer for a `case`, or the answer with other `directions`, or if the grid `wraps` at its edges."""
        if directions is None and not wraps:
            inputs, outcome = self.reference.solution(case)
        else:
            steps = self.directions if directions is None else directions
            inputs, outcome = self.reference.experiment(case, steps, wraps)
        return self.answer.read(inputs, outcome.returned)

    def accepts(self, case: Case, answer: object, expected: object) -> bool:
        """Whether an `answer` to a `case` is as good as the `expected` one."""
        if self.accept is None:
            return is_equal(answer, expected)
        return self.reference.judgement(case, answer, expected).returned is True

    def regions(self, case: Case) -> list[set[Cell]]:
        """The regions of a `case` through which a right fill spreads, largest first."""
        regions = self.answer.regions(case, self.expected(case), self.directions)
        return sorted(regions, key=len, reverse=True) or [set()]


class BuiltInProblem(Problem):
    """A problem that states the parts which a teacher's problem works out from its example."""

    def __init__(
        self,
        solve: Fill,
        grids: Grids,
        *,
        name: str,
        answer: Answer,
        style: Style,
        algorithms: Mapping[str, Fill],
        usual_names: Sequence[str],
        corners: bool = False,
    ) -> None:
        self._set_reference(TrustedReference, solve, name, corners)
        self.grids, self.answer, self.style, self.algorithms = grids, answer, style, algorithms
        self.usual_names = usual_names


def has_digits_as_text(program: Program) -> bool:
    """Whether a program holds a string of digits, as in `grid[r][c] == "1"`, and so expects its cells as text."""
    return any(isinstance(value, str) and value.isdecimal() for value in program.constants())
