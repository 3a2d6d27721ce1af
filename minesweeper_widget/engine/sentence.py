"""A sentence that keeps the cells it names as data, so that a page can mark them and a terminal can number them."""

from dataclasses import dataclass

from .cells import Cell


@dataclass(frozen=True)
class Sentence:
    """Words and cells, in the order in which they are read.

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
