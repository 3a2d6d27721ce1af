"""Helpers for the sentences that users read."""

from collections.abc import Sequence
from dataclasses import dataclass

from .engine.grid import Cell

MAX_NAMED = 4  # A sentence names this many things, and counts the rest.


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1 cell" or "1,200 cells"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def either(words: Sequence[str]) -> str:
    """The words as a choice, such as "up, down or left"."""
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


@dataclass(frozen=True)
class Sentence:
    """A sentence that keeps its cells as data, so that a page can mark them and a terminal can number them.

    >>> sentence = Sentence.of("The flag at ", (0, 2), " is wrong.")
    >>> sentence.text(), sentence.text(first=1), sentence.cells
    ('The flag at (0, 2) is wrong.', 'The flag at (1, 3) is wrong.', ((0, 2),))
    """

    parts: tuple[str | Cell, ...] = ()

    @classmethod
    def of(cls, *pieces: "str | Cell | Sentence") -> "Sentence":
        """Join the `pieces`, which are words, cells and other sentences."""
        parts: list[str | Cell] = []
        for piece in pieces:
            parts += piece.parts if isinstance(piece, Sentence) else [piece]
        return cls(tuple(parts))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Each cell that the sentence names, once."""
        return tuple(dict.fromkeys(part for part in self.parts if not isinstance(part, str)))

    def text(self, first: int = 0) -> str:
        """The sentence as text, with rows and columns counted from `first`."""
        return "".join(
            part if isinstance(part, str) else f"({part[0] + first}, {part[1] + first})" for part in self.parts
        )

    def __str__(self) -> str:
        return self.text()


def listed(things: Sequence[str | Cell | Sentence]) -> Sentence:
    """A list in words, such as "a, b and c" or "a, b, c, d and 7 more"."""
    if len(things) > MAX_NAMED + 1:
        things = [*things[:MAX_NAMED], f"{len(things) - MAX_NAMED} more"]
    pieces = [things[0]]
    for thing in things[1:-1]:
        pieces += [", ", thing]
    if len(things) > 1:
        pieces += [" and ", things[-1]]
    return Sentence.of(*pieces)


def percent(chance: float) -> str:
    """A chance in words. Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"
