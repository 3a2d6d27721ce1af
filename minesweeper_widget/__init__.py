"""Minesweeper for notebooks and the terminal. The names in `__all__` are the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import aliases, solver
from .engine.moves import Move
from .errors import MinesweeperError
from .game import Game
from .records import best_times

if TYPE_CHECKING:
    from .floodfill.marking import mark
    from .floodfill.problems.problem import Problem
    from .widgets.minesweeper import Minesweeper
    from .widgets.report import check_fill
    from .widgets.stepper import FloodFill

__all__ = [
    "FloodFill",
    "Game",
    "Minesweeper",
    "MinesweeperError",
    "Move",
    "Problem",
    "best_times",
    "check_fill",
    "mark",
    "solver",
]

aliases.install()


def load_ipython_extension(shell: Any) -> None:
    """Add the `%%check_fill` magic. IPython calls this for `%load_ext minesweeper_widget`."""
    from .magic import register

    register(shell)


if not TYPE_CHECKING:
    # These load on first use, so that the terminal game and an autograder start without anywidget and IPython.
    _HOMES = {
        "Problem": ".floodfill.problems.problem",
        "FloodFill": ".widgets.stepper",
        "Minesweeper": ".widgets.minesweeper",
        "mark": ".floodfill.marking",
        "check_fill": ".widgets.report",
    }

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            return getattr(import_module(_HOMES[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
