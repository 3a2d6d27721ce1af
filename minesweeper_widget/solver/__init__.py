"""Hints, odds and automatic play. The solver reads only a view and a mine count, so it cannot peek."""

from .advice import Hint
from .hints import hint
from .odds import probabilities
from .play import autoplay, best_move

__all__ = ["Hint", "autoplay", "best_move", "hint", "probabilities"]
