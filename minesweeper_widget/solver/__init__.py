"""Hints, odds, automatic play and reviews. The solver reads only what a player sees, so it cannot peek."""

from .advice import Hint
from .hints import hint
from .odds import probabilities
from .play import autoplay, best_move
from .reviewing import review

__all__ = ["Hint", "autoplay", "best_move", "hint", "probabilities", "review"]
