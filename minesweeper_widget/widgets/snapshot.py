"""What the page is told of a sitting."""

import base64

import numpy as np

from ..engine.board import OVER
from ..engine.errors import MinesweeperError
from ..engine.settings import LEVELS, Size
from ..game import Game
from . import notes
from .protocol import GameSnapshot, Note
from .sitting import Sitting


def snapshot_of(sitting: Sitting, devel: bool) -> GameSnapshot:
    game = sitting.game
    size = Size(game.rows, game.cols, game.mines)
    note, odds = sitting.note or notes.of_the_end(game), None
    if sitting.show_odds and game.status not in OVER:
        try:
            odds = _odds(game)
        except MinesweeperError as error:
            note = note if note.text else notes.Note(f"No odds: {error}.")
    return GameSnapshot(
        game=sitting.number,
        view=game.view(),
        status=game.status,
        level=next((name for name, level in LEVELS.items() if level == size), "custom"),
        mines=game.mines,
        mines_left=game.mines_left,
        clicks=game.clicks,
        elapsed=game.elapsed,
        can_undo=game.can_undo,
        can_redo=game.can_redo,
        can_replay=game.last_flood() is not None,
        no_guess=game.rules.no_guess,
        question_marks=game.rules.question_marks,
        note=Note(text=note.text, cell=note.cell, numbers=list(note.numbers)),
        news=sitting.news,
        asking=sitting.waiting_import is not None,
        show_odds=sitting.show_odds,
        odds=odds,
        devel=devel,
        show_mines=sitting.show_mines,
        mine_map=game.mine_map().split() if devel and sitting.show_mines and game.mines_laid else None,
    )


def _odds(game: Game) -> str:
    """Base64 of a byte a cell: its chance of a mine in percent. 0 and 100 are kept for what is certain."""
    chances = game.probabilities()
    percent = np.where((chances > 0) & (chances < 1), np.clip(np.rint(chances * 100), 1, 99), chances * 100)
    return base64.b64encode(percent.astype(np.uint8).tobytes()).decode("ascii")
