"""A game as plain data, which every format reads and writes, and the earlier positions that follow from it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from ..errors import MinesweeperError
from .board import Minefield
from .clock import Clock
from .grid import Cell, Mask
from .history import History, replay
from .labels import Labels
from .moves import RULE_SETS, Entries, Entry, Turn
from .settings import Rules, Size
from .state import GameState


@dataclass(frozen=True, eq=False)
class GameData:
    """All that a format can hold of a game."""

    size: Size
    layout: Mask | None  # None until the mines are laid.
    labels: Labels | None = None  # As in play, without the labels that the end adds. None is all covered.
    rules: Rules | None = None  # None where the format holds no rules.
    seed: int | None = None
    elapsed: float = 0.0
    assisted: bool = False
    clicks: int = 0
    start: Cell | None = None  # A safe cell to reveal on loading.
    moves: Entries | None = None  # The moves that led to `labels`, where the format holds them.
    first_labels: Labels | None = None  # The labels before those moves. None is all covered.
    laid_in_play: bool = False  # Whether the first reveal among those moves laid the mines.
    known_start: Cell | None = None  # A cell that the player knew to be safe before those moves.
    paused: bool = False

    @classmethod
    def of_layout(cls, layout: Mask, start: Cell | None = None) -> "GameData":
        """A covered board with these mines."""
        rows, cols = layout.shape
        return cls(Size(rows, cols, int(np.count_nonzero(layout))), layout, start=start)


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
        board, history = Minefield(data.size, data.layout, data.labels), History(data.labels)
    else:
        board = Minefield(data.size, data.layout, data.first_labels)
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
    board = Minefield(state.board.size, state.board.layout, state.board.labels)
    before = copy(state)
    before.board, before.history = board, copy(state.history)
    before.undo()
    return before


def turns(data: GameData) -> Iterator[Turn]:
    """Each move with the position before it. One board is played through, so the labels change as the walk goes on."""
    board = Minefield(data.size, data.layout, data.first_labels)
    laid = data.layout is not None and not data.laid_in_play
    for entry in map(Entry._make, [] if data.moves is None else data.moves.tolist()):
        kind, cell, _ = move = entry.move(data.size.cols)
        opens_the_board = kind == "reveal" and not board.opened
        start = None if board.opened else data.known_start
        known_safe = opens_the_board and (not laid or cell == start)
        yield Turn(move, board.labels, board.revealed_by(kind, cell), laid, known_safe, start)
        board.play(kind, cell, RULE_SETS[entry.rules])
        laid |= opens_the_board
