"""What each gesture on the game does."""
# ruff: noqa: E701 (one line a case, so that the dispatch reads as a table)

from base64 import b64decode

from .. import formats, messages
from ..game import Game
from ..keeping import Keeper
from .protocol import (
    AskTimes,
    Confirm,
    Export,
    ExportReply,
    GameGesture,
    Import,
    NewGame,
    Play,
    Press,
    Switch,
    TimesList,
    TimesReply,
    Win,
)
from .series import Series
from .sizes import next_game


def dispatch(series: Series, gesture: GameGesture) -> ExportReply | TimesReply | None:
    sitting, game, keeper = series.sitting, series.game, series.keeper
    # fmt: off
    match gesture:
        case Play(kind, cell):       sitting.announce(messages.of_a_move(game, cell, keeper.play(game, kind, cell)))
        case Press("undo"):          sitting.announce("Undo: done." if game.undo() else "Undo: nothing to do.")
        case Press("redo"):          sitting.announce("Redo: done." if game.redo() else "Redo: nothing to do.")
        case Press("restart"):       series.restart()
        case Press("hint"):          sitting.hint()
        case Press("solve"):         sitting.solve_one_move()
        case Press("pause"):         game.pause()
        case Press("resume"):        game.resume()
        case Press("last-game"):     series.go_back()
        case Press("kept-game"):     series.resume_kept_game()
        case Switch("odds", on):     sitting.switch_odds(on)
        case Switch("mines", on):    sitting.switch_mines(on and series.devel)
        case Switch("no-guess", on): sitting.switch_no_guess(on)
        case Switch("replay", on):   sitting.switch_replay(on)
        case Switch("review", on):   sitting.switch_review(on)
        case NewGame():              series.start(next_game(game, gesture))
        case Import(_, data):        series.import_game(b64decode(data))
        case Confirm(_, replace):    series.confirm_import(replace)
        case Export(_, format):      return ExportReply(export=formats.as_text(game.export(format)))
        case AskTimes(_, clear):     return _best_times(keeper, game, clear)
    # fmt: on
    return None


def _best_times(keeper: Keeper, game: Game, clear: bool) -> TimesReply:
    if clear:
        keeper.clear_times()
    lists = []
    for table in keeper.tables():
        wins = [
            Win(time=messages.seconds(win.seconds), bbbv=win.bbbv, clicks=win.clicks, date=win.date.isoformat())
            for win in table.times
        ]
        lists.append(
            TimesList(level=table.level, no_guess=table.no_guess, played=table.played, won=table.won, wins=wins)
        )
    return TimesReply(times=lists, hindrance=keeper.hindrance(game))
