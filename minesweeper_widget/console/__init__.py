"""The game in a terminal, and the `minesweeper mark` command."""

from .cli import main

__all__ = ["main"]
