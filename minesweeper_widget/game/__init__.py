"""`Game`, with its listeners, its pickles and what it asks of the solver."""

from .game import Game

__all__ = ["Game"]
