"""What a game asks of the solver. It adds what a view does not show: that the first reveal, or the start, is safe."""

import numpy as np

from ..engine.grid import Cell, Mask
from ..engine.labels import FLAG, to_rows
from ..engine.mines import kept_clear, lay_mines
from ..engine.state import GameState
from ..solver.hints import Hint, first_hint, hint, hint_saying
from ..solver.no_guess import lay_without_guessing
from ..solver.odds import Chances, probabilities
from ..text import Sentence


def layout_for(state: GameState, start: Cell) -> Mask:
    size, stream = state.board.size, np.random.PCG64(state.seed)
    if state.rules.no_guess:
        return lay_without_guessing(size, start, stream)
    return lay_mines(size, kept_clear(size, start, state.rules.first_click), stream)


def hint_for(state: GameState) -> Hint:
    board, view = state.board, to_rows(state.board.labels)
    if board.layout is None:
        return first_hint(view, state.rules)
    if board.status == "ready" and state.start:
        advice = " Take its flag off first." if board.label(state.start) == FLAG else ""
        sentence = Sentence.of(state.start, f" is safe: this board was first opened there.{advice}")
        return hint_saying(sentence, state.start)
    return hint(view, board.size.mines)


def chances_for(state: GameState) -> Chances:
    board, size = state.board, state.board.size
    if board.status == "ready" and state.start:
        chances = np.full((size.rows, size.cols), size.mines / max(size.cells - 1, 1))
        chances[state.start] = 0
        return chances
    return probabilities(to_rows(board.labels), 0 if board.layout is None else size.mines)
