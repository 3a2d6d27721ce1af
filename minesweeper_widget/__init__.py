"""Minesweeper for notebooks and the terminal. The names in `__all__` are the public interface."""

from .engine.errors import MinesweeperError
from .game import Game

__all__ = ["Game", "MinesweeperError"]
