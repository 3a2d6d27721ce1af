"""What the page is told of the game. Taking a snapshot changes nothing."""

from base64 import b64encode

from ..engine.errors import MinesweeperError
from ..engine.sentence import Sentence
from ..floodfill.replay import can_replay
from ..game import Game
from ..messages import Message
from ..solver.odds import in_percent
from .protocol import GameSnapshot, Note
from .series import Series
from .sitting import Sitting


def snapshot_of(series: Series) -> GameSnapshot:
    sitting, game = series.sitting, series.game
    with game._lock:  # Or a move on another thread could fall between two of these readings.
        message, odds = sitting.message, None
        start = game._start if game.status == "ready" and game.mines_laid else None
        if start and not message:
            message = Message(Sentence.of("This board starts at ", start, ", which is safe."), start)
        if sitting.show_odds and not game.over:
            try:
                odds = _odds(game)
            except MinesweeperError as error:
                message = message or Message(Sentence.of(f"No odds: {error}."))
        return GameSnapshot(
            game=sitting.number,
            revision=sitting.revision,
            view=game.view(),
            status=game.status,
            level=game._level or "custom",
            mines=game.mines,
            mines_left=game.mines_left,
            clicks=game.clicks,
            elapsed=game.elapsed,
            start=start,
            paused=game.paused,
            assisted=game.assisted,
            can_go_back=series.last_game is not None,
            can_resume=series.has_kept_game and series.last_game is None,
            can_undo=game.can_undo,
            can_redo=game.can_redo,
            can_replay=can_replay(game.last_flood()),
            no_guess=game.rules.no_guess,
            question_marks=game.rules.question_marks,
            note=_note(message or Message(Sentence()), sitting),
            news=sitting.news,
            asking=sitting.waiting_import is not None,
            show_odds=sitting.show_odds,
            odds=odds,
            devel=series.devel,
            show_mines=sitting.show_mines,
            mine_map=game.mine_map().split() if sitting.show_mines and game.mines_laid else None,
        )


def _note(message: Message, sitting: Sitting) -> Note:
    return Note(
        text=message.text,
        cell=message.cell,
        numbers=list(message.numbers),
        named=list(message.cells),
        mines=list(sitting.proved_mines),
        hints=sitting.hints,
    )


def _odds(game: Game) -> str:
    """Base64 of a byte a cell: its chance of a mine in percent."""
    return b64encode(in_percent(game.probabilities()).tobytes()).decode("ascii")
