"""Hints, odds and automatic play. The solver reads only a view and a mine count, so it cannot peek."""

from .hints import Hint, hint
from .odds import probabilities
from .play import autoplay

__all__ = ["Hint", "autoplay", "hint", "probabilities"]
