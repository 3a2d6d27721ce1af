"""Minesweeper for notebooks and the terminal. The names in `__all__` are the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import solver
from .engine.errors import MinesweeperError
from .engine.moves import Move
from .game import Game
from .keeping import best_times

if TYPE_CHECKING:
    from .widgets import FloodFill, Minesweeper, check_fill

__all__ = ["FloodFill", "Game", "Minesweeper", "MinesweeperError", "Move", "best_times", "check_fill", "solver"]

if not TYPE_CHECKING:
    # The widgets load on first use, so that the engine and the terminal game start without anywidget and IPython.

    def __getattr__(name: str) -> Any:
        if name in __all__:
            return getattr(import_module(".widgets", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
