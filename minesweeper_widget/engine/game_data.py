"""A game as plain data: what every format is read into and written from."""

from dataclasses import dataclass

import numpy as np

from .cells import Cell, Mask
from .entries import Entries
from .labels import Labels
from .settings import Rules, Size


@dataclass(frozen=True, eq=False)
class GameData:
    size: Size
    layout: Mask | None  # None until the mines are laid.
    labels: Labels | None = None  # As in play, without the labels that the end adds. None is all covered.
    rules: Rules | None = None  # None where the format holds no rules.
    seed: int | None = None
    elapsed: float = 0.0
    assisted: bool = False
    clicks: int = 0
    start: Cell | None = None  # A safe cell to reveal on loading.
    moves: Entries | None = None  # The moves that led to `labels`, where the format holds them.
    first_labels: Labels | None = None  # The labels before those moves. None is all covered.
    laid_in_play: bool = False  # Whether the first reveal among those moves laid the mines.
    known_start: Cell | None = None  # A cell that the player knew to be safe before those moves.
    paused: bool = False

    @classmethod
    def of_layout(cls, layout: Mask, start: Cell | None = None) -> "GameData":
        """A covered board with these mines."""
        rows, cols = layout.shape
        return cls(Size(rows, cols, int(np.count_nonzero(layout))), layout, start=start)
