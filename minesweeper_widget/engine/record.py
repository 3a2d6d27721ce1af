"""A game as plain data: what every format is read into and written from."""

from dataclasses import dataclass

import numpy as np

from .cells import Cell, Mask
from .labels import Labels
from .settings import Rules, Size


@dataclass(frozen=True, eq=False)
class Record:
    size: Size
    layout: Mask | None  # None until the mines are laid.
    labels: Labels | None = None  # As in play, without the labels that the end adds. None is all covered.
    rules: Rules | None = None  # None where the format holds no rules.
    seed: int | None = None
    elapsed: float = 0.0
    assisted: bool = False
    clicks: int = 0
    start: Cell | None = None  # A cell to reveal on loading.

    @classmethod
    def of_layout(cls, layout: Mask, start: Cell | None = None) -> "Record":
        """A covered board with these mines."""
        rows, cols = layout.shape
        return cls(Size(rows, cols, int(np.count_nonzero(layout))), layout, start=start)
