"""Every problem, by name."""

from ...engine.errors import one_of
from .islands import Islands
from .minesweeper import Minesweeper
from .paint import Paint
from .problem import Problem

PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in (Minesweeper(), Paint(), Islands())}


def problem_named(name: str) -> Problem:
    return PROBLEMS[one_of("problem", name, PROBLEMS)]
