"""What the Play page calls in its worker."""

from typing import Any

from minesweeper_widget import Game
from minesweeper_widget.session import Session

_session = Session(Game(), autosave=False)  # Only `flush` may write: the page holds the folder's lock round it.


def state() -> dict[str, Any]:
    """The state of the widget's model."""
    return {"_kind": "game", "_fit": True, "cell_size": 28, **_session.state()}


def answer(message: object) -> dict[str, Any]:
    """Do what a gesture asks."""
    return {"reply": _session.answer(message), "state": state()}


def flush() -> None:
    """Write the game and its clock to the data folder."""
    _session.flush()
