"""`Game`: a board with its seed, rules, history and clock. The widgets and the terminal all play through it.

It is built in three steps. `Readings` has what can be read, `Playing` adds what changes a game, and `Game` adds the
ways to make one and to store it.
"""

from dataclasses import asdict, replace
from typing import Any, Literal, overload

from .. import formats
from ..engine import past
from ..engine.cells import Cell
from ..engine.errors import MinesweeperError, in_range
from ..engine.game_data import GameData
from ..engine.labels import to_rows
from ..engine.laying import next_seed, seed_or_random
from ..engine.settings import Rules, level_size
from ..engine.state import GameState
from ..formats.maps import MapSource, read_any
from .pickles import pickled, unpickled
from .playing import Playing
from .readings import NOT_LAID
from .standing import Standing


class Game(Playing):
    """One game of Minesweeper. A cell is (row, col), counted from 0.

    Args:
        level: "beginner" (9x9 with 10 mines), "intermediate" (16x16 with 40) or "advanced" (16x30 with 99).
        rows: From 1 to 1000, in place of the level's.
        cols: From 1 to 1000, in place of the level's.
        mines: From 0 to one less than the number of cells, in place of the level's.
        seed: From 0 to 2**64 - 1. The same seed and first reveal always give the same board. None draws one.
        start: A cell to reveal at once.
        first_click: "opening" keeps the first reveal and its neighbours clear of mines, and "safe" only that cell.
        flood_clears_flags: If False, a flag that a flood meets stays, and the flood does not pass it.
        question_marks: If True, flagging goes from a flag to a question mark to nothing.
        no_guess: If True, the mines are laid so that logic alone clears the board.

    >>> game = Game(rows=3, cols=8, mines=4, seed=7, start=(0, 0))
    >>> game.flag(2, 7)
    >>> game
    <Game 3x8, mines=4, flags=1, playing>
    """

    def __init__(
        self,
        level: str = "beginner",
        *,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        seed: int | None = None,
        start: Cell | None = None,
        first_click: str = "opening",
        flood_clears_flags: bool = True,
        question_marks: bool = False,
        no_guess: bool = False,
    ) -> None:
        size = level_size(level).overridden(rows, cols, mines)
        rules = Rules(first_click, flood_clears_flags, question_marks, no_guess)
        state = past.state_of(GameData(size, None, seed=seed_or_random(seed)), rules)
        self._set_up(state, Standing(seed_chosen=seed is not None, counts=seed is None))
        if start is not None:
            self._play("reveal", start)

    @classmethod
    def _of(cls, state: GameState, start: Cell | None = None) -> "Game":
        game = cls.__new__(cls)
        game._set_up(state, Standing(seed_chosen=state.seed is not None))
        if start is not None:
            game._play("reveal", start)
        return game

    @classmethod
    def from_map(cls, map: MapSource, *, flood_clears_flags: bool = True, question_marks: bool = False) -> "Game":
        """A covered board with given mines. Its first reveal can lose.

        Args:
            map: Text with "*" for a mine and "." for a safe cell, a list of such rows, or a nested list or
                array of booleans, of 0 and 1, or of counts with -1 or 9 for a mine.
            flood_clears_flags: As for `Game`.
            question_marks: As for `Game`.

        >>> Game.from_map(["..*", "..."])
        <Game 2x3, mines=1, flags=0, ready>
        """
        rules = Rules(flood_clears_flags=flood_clears_flags, question_marks=question_marks)
        return cls._of(past.state_of(read_any(map), rules))

    @classmethod
    def load(cls, source: formats.Source, **rules: Any) -> "Game":
        """Open a save, a legacy save, a map, an MBF board or a game ID.

        Args:
            source: The text, the bytes, or the `Path` of a file. A str is never taken as a file name.
            **rules: Rules, named as for `Game`, for the formats that hold none. Only a save holds its own.

        >>> game = Game(start=(4, 4))
        >>> Game.load(game.export()).moves == game.moves
        True
        """
        data, default_rules = formats.read(source), Rules().changed(**rules)
        try:
            return cls._of(past.state_of(data, default_rules), data.start)
        except MinesweeperError as error:
            raise MinesweeperError(f"cannot load this save: {error}") from None

    @overload
    def export(self, format: Literal["save", "legacy", "map"] = "save") -> str: ...
    @overload
    def export(self, format: Literal["mbf"]) -> bytes: ...
    @overload
    def export(self, format: str) -> str | bytes: ...
    def export(self, format: str = "save") -> str | bytes:
        """The game in a form that `Game.load` opens. Every form holds the mines, so the game leaves the best times.

        Args:
            format: "save" for the whole game. "legacy" and "map" give only its mines as text, and "mbf" as bytes.

        >>> Game.from_map("..*").export("map")
        '..*'
        """
        exported = formats.write(self._data(), format)
        self._disqualify()
        return exported

    def mine_map(self) -> str:
        """Every mine and count as text, or a sentence if the mines are not laid yet. The game leaves the best times."""
        with self._lock:
            if not self.mines_laid:
                return NOT_LAID
            rows = to_rows(self._state.board.contents)
        self._disqualify()
        return "\n".join(rows)

    def new_game(
        self, level: str | None = None, *, rows: int | None = None, cols: int | None = None, mines: int | None = None
    ) -> "Game":
        """The game that follows this one, with the same rules and the next seed.

        It has the same size too, unless `level`, `rows`, `cols` or `mines` is given, as for `Game`.
        """
        size = self._state.board.size if level is None else level_size(level)
        seed = None if self.seed is None else next_seed(self.seed)
        game = Game(**asdict(size.overridden(rows, cols, mines)), **asdict(self.rules), seed=seed)
        game._standing = Standing(self._standing.seed_chosen, counts=not self._standing.seed_chosen)
        return game

    def after(self, n: int) -> "Game":
        """Another game, as this one stood after its first `n` moves. `n` is from 0 to `len(game.moves)`.

        >>> game = Game.from_map(".*.")
        >>> game.reveal(0, 0), game.reveal(0, 1)
        (1, 0)
        >>> game.view(), game.after(1).view()
        (['1!#'], ['1##'])
        """
        with self._lock:
            state = past.after(self._state, in_range("n", n, 0, self._move_count))
        self._disqualify()  # Moves can be tried out on the other game.
        return self._of(state)

    def _set_aside(self) -> "Game":
        """A copy to come back to after a restart.

        It takes over this game's claim to a best time, for as long as no move or export here tells of the mines.
        """
        with self._lock:
            twin = self._of(unpickled(pickled(self._state)))
            twin._standing = replace(self._standing)
            self._standing.counts, self._standing.set_aside = False, twin._standing
        return twin

    # A copy or a pickle is the same game with a lock of its own, and nobody watching it.

    def __getstate__(self) -> dict[str, Any]:
        self._disqualify()  # It holds the mines, as an export does.
        with self._lock:
            return pickled(self._state)

    def __setstate__(self, held: dict[str, Any] | tuple[Any, ...]) -> None:
        state = unpickled(held)
        self._set_up(state, Standing(seed_chosen=state.seed is not None))
