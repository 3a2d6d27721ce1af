"""A problem's reference solution: what it takes, how it is run, and the errors that name a fault in it."""

import functools
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any

from ...engine.grid import Cell
from ...errors import MinesweeperError, quoted
from ..program.entry import Fill, name_of, signature_of
from ..program.guard import Limits
from ..program.live import live_program
from ..program.outcome import Outcome
from ..program.program import Program
from .answers import is_equal
from .case import Case, neighbors_of
from .grids import Inputs

Neighbors = Callable[..., list[Cell]]
KNOWN_PARAMETERS = "row", "col", "start", "goal", "color", "click"
LINES, EXPERIMENT_LINES = 1_000_000, 15_000


class UnfairCaseError(MinesweeperError):
    """A case that the problem's `where` does not allow."""


class Reference:
    """A teacher's `solve`, `where` and `accept`, which run under the guard. `inputs` makes new arguments for a case."""

    def __init__(
        self,
        solve: Fill,
        where: Fill | None,
        accept: Fill | None,
        directions: Sequence[Cell],
        inputs: Callable[[Case], Inputs],
    ) -> None:
        if not (accept is None or callable(accept)):
            raise TypeError(f"accept must be a function that says whether an answer is right, not {quoted(accept)}")
        if not (where is None or callable(where)):
            raise TypeError(f"where must be a function that says whether a case is fair, not {quoted(where)}")
        self.parameters, self.has_neighbors = _students_parameters(solve), _takes_neighbors(solve)
        self.has_start = not {"row", "start", "click"}.isdisjoint(self.parameters)
        self._solve, self._where, self._directions, self._inputs = solve, where, directions, inputs
        self._accept = accept

    @functools.cached_property
    def program(self) -> Program:
        """The solution, with one namespace for all its runs, so that kept state or randomness shows."""
        return replace(live_program(self._solve), is_seeded=False).remembering()

    @functools.cached_property
    def _where_program(self) -> Program:
        return live_program(self._where)

    @functools.cached_property
    def _accept_program(self) -> Program:
        return replace(live_program(self._accept), adapter=_judge_copies)

    def as_submission(self) -> Program:
        """The solution with a student's signature, so that it can be checked or stepped like any submission."""
        signature = Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in self.parameters])
        adapter = functools.partial(_with_neighbors, self._directions, False) if self.has_neighbors else None
        return replace(
            self.program,
            entry=replace(self.program.entry, signature=signature),
            adapter=adapter,
            kept=None,
            is_seeded=True,
        )

    @functools.lru_cache(maxsize=2048)  # noqa: B019
    def solution(self, case: Case) -> tuple[Inputs, Outcome]:
        return self._run(self._solve, case, LINES, self._directions)

    def experiment(self, case: Case, directions: Sequence[Cell], wraps: bool = False) -> tuple[Inputs, Outcome]:
        """A run with these directions, and perhaps with opposite edges joined."""
        return self._run(self._solve, case, EXPERIMENT_LINES + 1000 * case.size, directions, wraps)

    def expanded(self, case: Case) -> list[Cell]:
        """The cells whose neighbours the solution asks for, in order."""
        asked: list[Cell] = []
        adapter = functools.partial(_with_neighbors, self._directions, False, asked=asked)
        self._call(self._solve, adapter, self._inputs(case).arguments, LINES)
        return asked

    def judgement(self, case: Case, answer: object, expected: object) -> Outcome:
        """A run of `accept`. It returns True if the answer is as good as the expected one."""
        return self._accept_program.run((answer, expected, *self._inputs(case).arguments), Limits(LINES))

    def effort(self, case: Case) -> int:
        """The lines that the solution runs on a case, up to a limit. It is 0 if the case is not fair."""
        if self._run_where(case).returned is not True:
            return 0
        outcome = self._run(self._solve, case, EXPERIMENT_LINES, self._directions)[1]
        return 0 if outcome.ending == "raised" else outcome.lines

    def is_fair(self, case: Case) -> bool:
        """Whether `where` allows a case, and the solution has an answer for it."""
        return self._run_where(case).returned is True and self.solution(case)[1].ending == "finished"

    # Unlike the methods above, these raise a MinesweeperError if the teacher's code fails on the case.

    def allows(self, case: Case) -> bool:
        outcome = self._run_where(case)
        if outcome.ending != "finished":
            raise MinesweeperError(f"the problem's `where` fails on {self._described(case)}: {_failure_text(outcome)}")
        return outcome.returned is True

    def returned(self, case: Case) -> object:
        outcome = self.solution(case)[1]
        if outcome.ending != "finished":
            raise self._error("fails", case, f"{_failure_text(outcome)}. Mend it, or rule such cases out with where=")
        return outcome.returned

    def verified(self, case: Case) -> Case:
        """The case, once it is known to be fair and to have one answer."""
        if not self.allows(case):
            raise UnfairCaseError(f"the problem's `where` does not allow {self._described(case, in_full=False)}")
        self.returned(case)
        runs = self.solution(case), self._run(self._solve, case, LINES, self._directions)
        first, second = (inputs.grid if outcome.returned is None else outcome.returned for inputs, outcome in runs)
        if not is_equal(first, second) and repr(first) != repr(second):  # Arrays are neither equal nor unequal.
            raise self._error("gives two answers", case, f"first {quoted(first)}, and then {quoted(second)}")
        return case

    def check_judge(self, case: Case, expected: object) -> None:
        """A judge that refuses the solution's own answer would fail every student."""
        if self._accept and (outcome := self.judgement(case, expected, expected)).returned is not True:
            why = f"its answer is {quoted(expected)}" if outcome.ending == "finished" else _failure_text(outcome)
            raise self._error("does not pass the problem's `accept`", case, why)

    def _run_where(self, case: Case) -> Outcome:
        """A run of `where`, with what it returned as True or False."""
        if self._where is None:
            return Outcome("finished", returned=True)
        outcome = self._run(self._where, case, LINES, self._directions)[1]
        return Outcome("finished", returned=bool(outcome.returned)) if outcome.ending == "finished" else outcome

    def _run(
        self, function: Fill, case: Case, lines: int, directions: Sequence[Cell], wraps: bool = False
    ) -> tuple[Inputs, Outcome]:
        inputs = self._inputs(case)
        takes_neighbors = self.has_neighbors if function is self._solve else _takes_neighbors(function)
        adapter = functools.partial(_with_neighbors, directions, wraps) if takes_neighbors else None
        return inputs, self._call(function, adapter, inputs.arguments, lines)

    def _call(self, function: Fill, adapter: Fill | None, arguments: Sequence[object], lines: int) -> Outcome:
        program = self.program if function is self._solve else self._where_program
        return replace(program, adapter=adapter).run(arguments, Limits(lines))

    def _error(self, what: str, case: Case, why: str) -> MinesweeperError:
        name = name_of(self._solve)
        return MinesweeperError(f"the reference solution {name} {what} on {self._described(case)}: {why}")

    def _described(self, case: Case, in_full: bool = True) -> str:
        grid, *rest = self._inputs(case).arguments
        named = (f"{name}={value!r}" for name, value in zip(self.parameters[1:], rest, strict=True))
        described, arguments = f"the {case.rows}x{case.cols} grid", ", ".join(named)
        return described + (f" {quoted(grid)}" if in_full else "") + (arguments and f" with {arguments}")


class TrustedReference(Reference):
    """The solution of a built-in problem. It runs without the guard, and is not run twice to check its answer."""

    def verified(self, case: Case) -> Case:
        return case

    def _call(self, function: Fill, adapter: Fill | None, arguments: Sequence[object], lines: int) -> Outcome:
        return Outcome("finished", returned=adapter(function, *arguments) if adapter else function(*arguments))


def _students_parameters(solve: Fill) -> tuple[str, ...]:
    """The names of the arguments that a student's function gets. All but the first are known by name."""
    signature = signature_of(solve) if callable(solve) else None
    if signature is None:
        raise TypeError(f"solve must be a function that solves the problem, not {quoted(solve)}")
    whose = f"the reference solution {name_of(solve)}"
    rule = "its parameters must be the grid, then any of row, col, start, goal and color, and last `*, neighbors`"
    names: list[str] = []
    for name, parameter in signature.parameters.items():
        is_known = name in KNOWN_PARAMETERS if names else name not in (*KNOWN_PARAMETERS, "neighbors")
        if is_known and parameter.kind <= Parameter.POSITIONAL_OR_KEYWORD:
            names.append(name)
        elif (name, parameter.kind) != ("neighbors", Parameter.KEYWORD_ONLY):
            raise MinesweeperError(f"{whose} has the parameter {name!r}, but {rule}")
    if not names or ("row" in names) != ("col" in names):
        lacks = "one of row and col without the other" if names else "no grid"
        raise MinesweeperError(f"{whose} takes {lacks}, but {rule}")
    return tuple(names)


def _takes_neighbors(function: Fill) -> bool:
    signature = signature_of(function)
    return signature is not None and "neighbors" in signature.parameters


def _with_neighbors(
    directions: Sequence[Cell], wraps: bool, fill: Fill, grid: Any, *rest: object, asked: list[Cell] | None = None
) -> object:
    """Call a teacher's function, with a `neighbors` for its grid. Each cell that this is given is added to `asked`."""
    rows, cols = (len(grid), len(grid[0])) if isinstance(grid, list) else (grid.rows, grid.cols)

    def neighbors(row: Any, col: int | None = None) -> list[Cell]:
        cell = tuple(row) if col is None else (row, col)
        if asked is not None:
            asked.append(cell)
        return neighbors_of(cell, rows, cols, directions, wraps)

    return fill(grid, *rest, neighbors=neighbors)


def _judge_copies(accept: Fill, answer: object, expected: object, *arguments: object) -> bool:
    """Call a teacher's judge, which may sort or empty the answers that a report still has to show."""
    return bool(accept(deepcopy(answer), deepcopy(expected), *arguments))


def _failure_text(outcome: Outcome) -> str:
    return outcome.cause + (f", in `{outcome.place.text}`" if outcome.place and outcome.place.text else "")
