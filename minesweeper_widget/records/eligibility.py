"""Which games count for the best times. The whole rule is here."""

import hashlib

from ..game import Game
from ..game.listeners import Event

NO_FOLDER = "there is no data folder to keep it in"
PLAYED_TWICE = "it was also played on another board"
MINES_KNOWN = "the same mines were already played or shown in another game"


def why_not_counted(game: Game) -> str:
    """What in a game's own past keeps it out of the best times, as the end of a sentence. It is "" if nothing does."""
    internal = game.internal
    rules = [
        (internal.state.board.size.level is None, "its size is not that of a level"),
        (internal.origin == "seed", "its mines follow from a given seed"),
        (internal.origin == "loaded", "its mines come from a save, a map or a copy"),
        ("help" in internal.events, "it was played with help"),
        (game.assisted, "it had an undo or a restart"),
        ("move" in internal.events, "code made a move in it"),
        ("exposure" in internal.events, "its mines were exported or shown"),
    ]
    return next((reason for applies, reason in rules if applies), "")


def name_of(game: Game) -> str:
    """A name for a game's mines, which is the same in any process and gives no clue to them."""
    layout = game.internal.state.board.layout
    board = layout.tobytes() if game.seed is None and layout is not None else b""
    return hashlib.sha256(f"{game.rows} {game.cols} {game.mines} {game.seed} ".encode() + board).hexdigest()[:16]


class Eligibility:
    """Whether a game counts, and whether any other with the same mines still can.

    Games share their mines after a restart, or when one is resumed on two boards. The first of them that ends, or
    that is played on or looked at when it cannot count, uses the mines up. Their name then goes into the file of best
    times, which takes no result for a name that it has.
    """

    def __init__(self, game: Game, earlier_reason: str = "") -> None:
        self._game, self._earlier_reason = game, earlier_reason
        self.mines_are_unused = not self.reason

    @property
    def reason(self) -> str:
        """Why the game does not count, or "" if it does as far as is known."""
        return self._earlier_reason or why_not_counted(self._game)

    def rule_out(self, reason: str) -> None:
        self._earlier_reason = self.reason or reason

    def uses_up_the_mines(self, event: Event) -> bool:
        """Whether this event is the one that does. A restart alone does not, since it may be a slip."""
        tells_of_the_mines = event in ("click", "move", "help", "exposure")
        if self.mines_are_unused and tells_of_the_mines and (self._game.over or self.reason):
            self.mines_are_unused = False
            return True
        return False
