"""What a game is set up with: a size and rules. Neither can be built with a bad value."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from ..errors import boolean, check_keywords, in_range, one_of

MAX_SIDE = 1000
MAX_LESSON_CELLS = 2500  # The largest grid that the stepper records, and so the largest flood that can be replayed.
FIRST_CLICKS = ("opening", "safe")


@dataclass(frozen=True)
class Size:
    """How many rows, columns and mines a board has."""

    rows: int
    cols: int
    mines: int

    def __post_init__(self) -> None:
        rows, cols = in_range("rows", self.rows, 1, MAX_SIDE), in_range("cols", self.cols, 1, MAX_SIDE)
        mines = in_range(f"mines on a {rows}x{cols} board", self.mines, 0, rows * cols - 1)
        vars(self).update(rows=rows, cols=cols, mines=mines)  # Plain ints: NumPy's small ones overflow.

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def level(self) -> str | None:
        """The name of the level that has this size, if one has."""
        return LEVEL_OF.get(self)

    def overridden(self, rows: int | None, cols: int | None, mines: int | None) -> "Size":
        """This size with the parts that are given in place of its own."""
        return Size(
            self.rows if rows is None else rows,
            self.cols if cols is None else cols,
            self.mines if mines is None else mines,
        )


LEVELS = {"beginner": Size(9, 9, 10), "intermediate": Size(16, 16, 40), "advanced": Size(16, 30, 99)}
LEVEL_OF = {size: level for level, size in LEVELS.items()}
LEVEL_ALIASES = {"easy": "beginner", "medium": "intermediate", "hard": "advanced", "expert": "advanced"}


def level_size(level: str) -> Size:
    name = one_of("level", level, [*LEVELS, *LEVEL_ALIASES])
    return LEVELS[LEVEL_ALIASES.get(name, name)]


@dataclass(frozen=True)
class Rules:
    """A game's rules, as `Game.rules` gives them. Each is an attribute, named and explained as in `Game`."""

    first_click: str = "opening"
    flood_clears_flags: bool = True
    question_marks: bool = False
    no_guess: bool = False

    def __post_init__(self) -> None:
        vars(self).update(
            first_click=one_of("first_click", self.first_click, FIRST_CLICKS),
            flood_clears_flags=boolean("flood_clears_flags", self.flood_clears_flags),
            question_marks=boolean("question_marks", self.question_marks),
            no_guess=boolean("no_guess", self.no_guess),
        )

    def changed(self, **rules: Any) -> "Rules":
        """These rules, with the given `rules` in place of their own."""
        check_keywords(rules, asdict(self))
        return replace(self, **rules)
