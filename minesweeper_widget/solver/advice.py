"""What a hint is made of."""

from dataclasses import dataclass, field

from ..engine.cells import Cell
from ..engine.sentence import Sentence


@dataclass(frozen=True)
class Hint:
    """A cell to reveal, and why.

    Attributes:
        cell: The (row, col) to reveal.
        probability: The chance that it hides a mine. It is 0 only for a cell that is sure to be safe.
        reason: The explanation, as text.
        numbers: The open cells that prove it, together with the mine count if the reason names that.
        exact: False if the probability is an estimate.
        mines: The proved mines that the reason rests on.
        sentence: The reason with its cells kept as data. `sentence.cells` lists them, and `sentence.text(first=1)`
            counts rows and columns from 1.
    """

    cell: Cell
    probability: float
    reason: str
    numbers: tuple[Cell, ...] = ()
    exact: bool = True
    # These two spell out what the fields above already say, so hints are compared without them.
    mines: tuple[Cell, ...] = field(default=(), compare=False)
    sentence: Sentence = field(default=Sentence(), compare=False, repr=False)


def hint_saying(
    sentence: Sentence,
    cell: Cell,
    probability: float = 0.0,
    *,
    numbers: tuple[Cell, ...] = (),
    exact: bool = True,
    mines: tuple[Cell, ...] = (),
) -> Hint:
    """A hint whose reason is this sentence."""
    return Hint(cell, probability, sentence.text(), numbers, exact, mines, sentence)
