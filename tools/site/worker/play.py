"""What the Play page calls in its worker."""

from dataclasses import asdict
from typing import Any

from minesweeper_widget import Game, MinesweeperError
from minesweeper_widget.engine.clock import Clock
from minesweeper_widget.engine.settings import LEVELS, MAX_SIDE
from minesweeper_widget.records.recorder import RECORDERS
from minesweeper_widget.session import Session
from minesweeper_widget.session.protocol import needs_an_answer

_has_changed = False  # Whether the session has news for the page that no gesture asked for.


def _note_a_change() -> None:
    global _has_changed
    _has_changed = True


def _new_session() -> Session:
    """Only `flush` may write: the page holds the folder's lock round it."""
    return Session(Game(), on_change=_note_a_change, autosave=False)


_session = _new_session()


def state() -> dict[str, Any]:
    """The state of the widget's model for a new game, with what the page needs to draw one of another size."""
    sizes = {"levels": {name: asdict(size) for name, size in LEVELS.items()}, "max_side": MAX_SIDE}
    return {"_fit": True, "cell_size": 28, **sizes, **_session.state()}


def open_board(bookmark: dict[str, Any]) -> dict[str, Any]:
    """Put on the board what the page has drawn from a bookmark, which js/site/bookmark.ts describes."""
    global _session
    _session.close()
    _session = _new_session()
    left = bookmark.get("game")
    if left and left["key"] in _session.games:
        _session.reopen(left["key"])
        # The clock goes on from when the page first showed the game, which the page is about to say.
        elapsed = max(_session.game.elapsed, left["elapsed"])
        _session.game.internal.state.clock = Clock(elapsed, unattended=not left.get("paused"))
    else:
        size = bookmark["size"]
        _session.show(Game(rows=size["rows"], cols=size["cols"], mines=size["mines"]))
    _session.game.set_rules(no_guess=bookmark["no_guess"])
    if left and not _session.is_under_way:
        _session.inbox.report(MinesweeperError("the game that you left has ended, or is no longer kept here"))
    return {"state": _session.state(), "key": _key()}


def answer(message: object) -> dict[str, Any]:
    """Do what a message from the view asks."""
    global _has_changed
    reply = _session.answer(message)
    is_news, _has_changed = needs_an_answer(message) or _has_changed, False
    return {"reply": reply, "state": _session.state() if is_news else {}, "key": _key()}


def flush() -> None:
    """Write the game and its clock to the data folder."""
    _session.flush()


def _key() -> str | None:
    """The key by which the game can be reopened, if it is kept in the data folder."""
    recorder = RECORDERS.get(id(_session.game))
    return recorder.path.stem if recorder and _session.is_under_way else None
