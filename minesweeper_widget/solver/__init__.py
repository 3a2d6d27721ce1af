"""Hints, odds, automatic play and reviews. The solver reads only what a player sees, so it cannot peek."""

from .hints import Hint, hint
from .odds import probabilities
from .play import autoplay, best_move
from .reviews import review

__all__ = ["Hint", "autoplay", "best_move", "hint", "probabilities", "review"]
