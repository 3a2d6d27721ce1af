"""Hints, odds and automatic play. The solver reads only a view and a mine count, so it cannot peek."""

from .hints import hint
from .odds import probabilities
from .play import autoplay
from .proofs import Hint

__all__ = ["Hint", "autoplay", "hint", "probabilities"]
