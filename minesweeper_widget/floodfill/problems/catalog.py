"""The built-in problems, by name."""

from ...errors import one_of
from .islands import ISLANDS
from .minesweeper import MINESWEEPER
from .minesweeper_grid import MINESWEEPER_GRID
from .paint import PAINT
from .problem import Problem

PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in (MINESWEEPER, MINESWEEPER_GRID, PAINT, ISLANDS)}


def problem_for(problem: Problem | str) -> Problem:
    """The problem that a user gave, which is their own or the name of a built-in one."""
    return problem if isinstance(problem, Problem) else PROBLEMS[one_of("problem", problem, PROBLEMS)]
