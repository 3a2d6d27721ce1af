"""One run of a fill on one case, and all the runs on which the advice rests."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from ...engine.grid import Cell
from ...errors import quoted
from ..problems.answers import is_equal
from ..problems.case import SMALL, Case
from ..problems.problem import Problem
from ..program.guard import Limits, Observer
from ..program.program import Program
from ..trace.tracer import Tracer

SAMPLE = 40  # About how many of the failed cases an experiment tries again.
SHORT = 8  # The longest side of a random small case.
LINES_A_TRIAL = 150  # Setting a run up takes about as long as this many lines.
LINES_AN_ACCESS = 4  # A call of one of the board's methods takes about as long as this many.
BYTES_A_LINE = 100  # Copying this much of a program's data takes about as long as a line.
LOADING_DISCOUNT = 10  # A large table at the top level is built for every run, but must not use up a search.
PROBE_LINES = 4000  # Enough to see what a fill does on a few cells.


def budget(case: Case) -> int:
    """The lines after which a run counts as endless."""
    if case.size <= SMALL or case.required:
        return 35_000 + 400 * min(case.size, SMALL) ** 2 + 1000 * max(case.size - SMALL, 0)
    return max(200_000, 250 * case.size)


class Trial:
    """One run of a fill on one case, with its `actual` answer and the `expected` one."""

    def __init__(
        self,
        problem: Problem,
        program: Program,
        case: Case,
        lines: int | None = None,
        observer: Observer | None = None,
        logged: bool = False,
        memory: int = Limits.bytes,
    ) -> None:
        self.problem, self.program, self.case = problem, program, case
        self.inputs = problem.inputs(program.entry, case, logged)
        self.outcome = program.run(self.inputs.arguments, Limits(lines or budget(case), bytes=memory), observer)
        self.actual, self.expected = problem.answer.read(self.inputs, self.outcome.returned), problem.expected(case)
        self.finished = self.outcome.ending == "finished"
        self.ran_out = self.outcome.ending in ("endless", "too-deep")
        self.passed = self.finished and self.is_as_good_as(self.expected)

    def traced(self, most_lines: int) -> Tracer:
        """Run it again under the tracer, for at most so many lines, to see what its variables held."""
        inputs = self.problem.inputs(self.program.entry, self.case, logged=True)
        tracer = Tracer(self.program, self.case, inputs, most_lines)
        tracer.trace()
        return tracer

    def gave(self, answer: object) -> bool:
        return is_equal(self.actual, answer)

    def is_as_good_as(self, answer: object) -> bool:
        """Whether it would pass if this were the reference solution's answer."""
        return self.problem.accepts(self.case, self.actual, answer)

    def overshoots(self, limit: Any) -> bool:
        return self.problem.answer.overshoots(self.case, self.actual, self.expected, limit)

    @property
    def difference(self) -> str:
        if self.problem.accept:
            return f"its answer, {quoted(self.actual)}, is not as good as {quoted(self.expected)}, which is a right one"
        return self.problem.answer.difference(self.case, self.actual, self.expected)

    @cached_property
    def actual_cells(self) -> frozenset[Cell]:
        """The cells that it opened or painted."""
        return self.problem.answer.cells(self.case, self.actual)

    @cached_property
    def expected_cells(self) -> frozenset[Cell]:
        return self.problem.answer.cells(self.case, self.expected)

    @property
    def missing(self) -> frozenset[Cell]:
        return self.expected_cells - self.actual_cells

    @property
    def extra(self) -> frozenset[Cell]:
        return self.actual_cells - self.expected_cells

    @property
    def used_up_its_limits(self) -> bool:
        return self.ran_out or isinstance(self.outcome.error, MemoryError)

    @property
    def too_large(self) -> bool:
        """Whether it ran out of lines, stack or memory on an optional large case, with no wrong cell up to then."""
        is_optional = self.case.size > SMALL and not self.case.required
        return self.used_up_its_limits and is_optional and not (self.problem.answer.is_flood and self.extra)

    @property
    def failed(self) -> bool:
        return not self.passed and not self.too_large


class Runs:
    """A fill's trials so far, and experiments, which change the cases in one respect to see whether it still fails."""

    def __init__(self, problem: Problem, program: Program, trials: Iterable[Trial]) -> None:
        self.problem, self.program, self.words = problem, program, problem.style.words
        self.trials = [trial for trial in trials if not trial.too_large]
        self.failed = [trial for trial in self.trials if trial.failed]
        self.fails_small = any(max(trial.case.rows, trial.case.cols) <= SHORT for trial in self.failed)

    @property
    def gets_a_board(self) -> bool:
        """Whether the fill is known to be given a `Board`. An adapter may give it anything."""
        return self.problem.answer.uses_a_board and not self.program.adapter

    @property
    def sides(self) -> tuple[str, str]:
        """How the fill would write its numbers of rows and of columns."""
        return ("height", "width") if self.program.adapter else self.problem.grids.sides

    def probe(self, case: Case, logged: bool = False) -> Trial:
        return Trial(self.problem, self.program, case, PROBE_LINES, logged=logged)

    @cached_property
    def passes_inland(self) -> bool:
        """Whether it is right inside a double wall, where the edge makes no difference."""
        return self._passes_when(self._with_border)

    @cached_property
    def passes_square(self) -> bool:
        """Whether it is right on every square case, and on the others once they are cut to a square."""
        return all(trial.case.rows != trial.case.cols for trial in self.failed) and self._passes_when(_square)

    @cached_property
    def passes_symmetric(self) -> bool:
        """Whether it is right on grids that equal their transpose, where `grid[c][r]` is the same as `grid[r][c]`."""
        return self._passes_when(_symmetric) and self._passes_when(lambda case: _symmetric(case.upside_down()))

    def _passes_when(self, change: Callable[[Case], Case]) -> bool:
        """Whether it is right on a sample of its small cases, mostly failed ones, after this change to each.

        It proves nothing if the change makes the answers trivial, as when a border walls in the start of a maze.
        """
        small = [trial for trial in self.trials if trial.case.size <= SMALL]
        failed = [trial.case for trial in small if not trial.passed]
        passed = [trial.case for trial in small if trial.passed]
        sample = [*failed[:: len(failed) // SAMPLE + 1], *passed[:: 2 * len(passed) // SAMPLE + 1]]
        cases = dict.fromkeys(self.problem.grids.tidied(change(case)) for case in sample)
        fair = list(filter(self.problem.is_fair, cases))
        if 2 * len(fair) <= len(cases) or not all(Trial(self.problem, self.program, case).passed for case in fair):
            return False
        return not self.problem.answer.is_trivial({case: self.problem.expected(case) for case in fair})

    def _with_border(self, case: Case) -> Case:
        wall = self.problem.grids.wall(case)
        border = (wall * (case.cols + 4),) * 2
        grid = *border, *(wall * 2 + row + wall * 2 for row in case.grid), *border
        return case.moved(grid, lambda row, col: (row + 2, col + 2))


def _square(case: Case) -> Case:
    side = min(case.rows, case.cols)
    grid = [row[:side] for row in case.grid[:side]]
    square = case.moved(grid, lambda row, col: (min(row, side - 1), min(col, side - 1)))
    return _with_ends_of(case, square)


def _symmetric(case: Case) -> Case:
    side = min(case.rows, case.cols)
    grid = ["".join(case.at((min(r, c), max(r, c))) for c in range(side)) for r in range(side)]
    return _with_ends_of(case, case.moved(grid, lambda row, col: (min(row, col), min(row, col))))


def _with_ends_of(case: Case, changed: Case) -> Case:
    """The changed case, with the labels that the start and the goal had."""
    ends = (changed.goal, case.goal), (changed.start, case.start)
    return changed.with_labels({new: case.at(old) for new, old in ends if new and old})


class SearchBudget:
    """The work that a search may do. It is counted in lines, so the search ends at the same point on any machine."""

    def __init__(self, lines: int) -> None:
        self._lines = lines

    @property
    def is_spent(self) -> bool:
        return self._lines <= 0

    def spend(self, lines: int) -> None:
        self._lines -= lines

    def pay_for(self, trial: Trial) -> Trial:
        loading = trial.outcome.lines_to_load // LOADING_DISCOUNT + len(trial.program.data) // BYTES_A_LINE
        lines = trial.outcome.lines + trial.outcome.lines_of_adapter
        self.spend(LINES_A_TRIAL + loading + lines + LINES_AN_ACCESS * len(trial.inputs.log))
        return trial
