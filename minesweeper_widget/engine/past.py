"""Between a game's state and its data, and back into its past."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

import numpy as np

from .board import Board
from .clock import Clock
from .entries import RULE_SETS, Entry
from .errors import MinesweeperError
from .game_data import GameData
from .history import History
from .moves import Turn
from .replay import replay
from .settings import Rules
from .state import GameState


def data_of(state: GameState) -> GameData:
    board, history = state.board, state.history
    return GameData(
        board.size,
        board.layout,
        board.labels.copy(),
        state.rules,
        state.seed,
        state.clock.elapsed,
        state.assisted,
        state.clicks,
        moves=history.entries(),
        first_labels=history.first_labels,
        laid_in_play=state.laid_in_play,
        known_start=state.known_start,
        paused=state.paused,
    )


def state_of(data: GameData, default_rules: Rules) -> GameState:
    """The game that the data describes. Its moves are made again, and have to lead to its labels if it has both."""
    if data.moves is None:
        board, history = Board(data.size, data.layout, data.labels), History(data.labels)
    else:
        board = Board(data.size, data.layout, data.first_labels)
        history = replay(data.moves, board, data.first_labels)
    state = GameState(board, history, data.rules or default_rules, data.seed)
    state.clicks, state.assisted, state.known_start = data.clicks, data.assisted, data.known_start or data.start
    state.laid_in_play = data.laid_in_play
    if data.moves is not None:
        _check_moves(state, data)
    state.clock = Clock(data.elapsed)
    if not (data.paused and state.paused):
        state.resume()
    return state


def _check_moves(state: GameState, data: GameData) -> None:
    if data.labels is not None and not np.array_equal(state.board.labels, data.labels):
        raise MinesweeperError("its moves do not lead to its position")
    if state.laid_in_play and state.history.first_reveal is None:
        raise MinesweeperError("it lacks the reveal that laid its mines")
    # No move covers a cell, so a game that ended too early is over before its last move too.
    if state.board.over and state.undo():
        if state.board.over:
            raise MinesweeperError("its moves go on after the end of the game")
        state.redo()
        state.assisted = data.assisted


def after(state: GameState, count: int) -> GameState:
    """The game as it stood after its first `count` moves, and before the next."""
    data, history = data_of(state), state.history
    if count < history.count:
        laid = not state.laid_in_play or (history.first_reveal or 0) < count
        data = replace(
            data,
            layout=data.layout if laid else None,
            labels=None,
            rules=RULE_SETS[history[count].rules],
            elapsed=history[max(count - 1, 0)].milliseconds / 1000,
            clicks=count,
            moves=history.entries()[:count],
            laid_in_play=state.laid_in_play and laid,
            paused=False,
        )
    return state_of(data, state.rules)


def with_latest_moves(data: GameData, most: int) -> GameData:
    """The same game, with its list of moves starting late enough to hold at most so many."""
    if data.moves is None or len(data.moves) <= most:
        return data
    earlier = state_of(replace(data, labels=None, moves=data.moves[:-most], laid_in_play=False), Rules())
    return replace(
        data,
        moves=data.moves[-most:],
        first_labels=earlier.board.labels,
        laid_in_play=data.laid_in_play and earlier.history.first_reveal is None,
        known_start=earlier.start,
    )


def before_the_last_move(state: GameState) -> GameState:
    """A state to look at, but not to play on. Unlike `after`, it takes no longer in a long game."""
    board = Board(state.board.size, state.board.layout, state.board.labels)
    before = copy(state)
    before.board, before.history = board, copy(state.history)
    before.undo()
    return before


def turns(data: GameData) -> Iterator[Turn]:
    """Each move with the position before it. One board is played through, so the labels change as the walk goes on."""
    board, laid = Board(data.size, data.layout, data.first_labels), data.layout is not None and not data.laid_in_play
    for entry in map(Entry._make, [] if data.moves is None else data.moves.tolist()):
        kind, cell, _ = move = entry.move(data.size.cols)
        opens_the_board = kind == "reveal" and not board.opened
        start = None if board.opened else data.known_start
        known_safe = opens_the_board and (not laid or cell == start)
        yield Turn(move, board.labels, board.revealed_by(kind, cell), laid, known_safe, start)
        board.play(kind, cell, RULE_SETS[entry.rules])
        laid |= opens_the_board
