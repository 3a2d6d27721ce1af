"""What shows in a notebook. Gestures come up as messages, and the state goes down as one snapshot."""

from .minesweeper import Minesweeper
from .stepper import FloodFill

__all__ = ["FloodFill", "Minesweeper"]
