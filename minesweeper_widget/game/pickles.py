"""What a pickle or a copy of a game holds, now and in the first release."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from ..engine import serialization
from ..engine.board import Change, Minefield
from ..engine.grid import Cell, Mask, neighbors
from ..engine.history import Stack, Undone
from ..engine.labels import UNOPENED
from ..engine.moves import ENTRY, KINDS, RULE_SET_INDEX, Entry, Kind
from ..engine.serialization import GameData
from ..engine.settings import Rules
from ..engine.state import GameState
from ..errors import MinesweeperError


@dataclass(frozen=True, slots=True)
class FirstReleaseMove:
    """A move as the first release kept it: only what it changed."""

    changes: list[Change]
    laid: Mask | None


def pickled(state: GameState) -> dict[str, Any]:
    """A pickle names `GameData`, `Size`, `Rules`, `Undone` and `Entry`, so moving one takes an alias."""
    return {"data": serialization.data_of(state), "undone": list(state.history.undone)}


def unpickled(held: dict[str, Any] | tuple[Any, ...]) -> GameState:
    if isinstance(held, tuple):
        held = _from_the_first_release(*held)
    state = serialization.state_of(held["data"], Rules())
    state.history.undone = Stack(list(held["undone"]))
    return state


def _from_the_first_release(
    data: GameData, done: list[FirstReleaseMove], undone: list[FirstReleaseMove]
) -> dict[str, Any]:
    """What a pickle holds today, with each move worked out from its changes, all at the time 0."""
    moves = done + undone[::-1]
    layout = next((move.laid for move in moves if move.laid is not None), data.layout)
    board = Minefield(data.size, layout, data.labels)
    for change in reversed([change for move in done for change in move.changes]):
        board.apply(change.reversed())
    first_labels = board.labels.copy()
    found = [Undone(_entry_for(move, board, data.rules or Rules()), move.laid) for move in moves]
    data = replace(
        data,
        moves=np.array([tuple(entry) for entry, _ in found[: len(done)]], ENTRY),
        first_labels=first_labels,
        laid_in_play=any(move.laid is not None for move in done),
    )
    return {"data": data, "undone": found[len(done) :][::-1]}


def _entry_for(move: FirstReleaseMove, board: Minefield, last_rules: Rules) -> Entry:
    """Find a move that makes these changes, and make it."""
    wanted = [(list(change.places), change.after) for change in move.changes]
    for (kind, cell), rules in product(_candidates(move, board), [last_rules, *RULE_SET_INDEX]):
        was, changes = board.label(cell), board.play(kind, cell, rules)
        if [(list(change.places), change.after) for change in changes] == wanted:
            return Entry(KINDS.index(kind), RULE_SET_INDEX[rules], cell[0] * board.size.cols + cell[1], 0, ord(was))
        for change in reversed(changes):
            board.apply(change.reversed())
    raise MinesweeperError("cannot load this pickle: it holds a change that no move makes")


def _candidates(move: FirstReleaseMove, board: Minefield) -> Iterator[tuple[Kind, Cell]]:
    first = move.changes[0]
    cell = first.flooded_from or divmod(int(first.places[0]), board.size.cols)
    yield ("flag" if first.after in UNOPENED else "reveal"), cell
    for neighbor in neighbors(cell, board.size.rows, board.size.cols):
        yield "chord", neighbor
