"""Making a list of moves again, quickly enough that a game of a million moves loads."""

import numpy as np

from .board import Board, flag_cycle
from .entries import FLAG_MOVE, REVEAL, RULE_SETS, Entries
from .errors import MinesweeperError
from .history import History
from .labels import COUNTS, COVERED, QUESTION, Labels
from .moves import KINDS

# Most moves only relabel their own cell. Each of these says from which codes to which.
NO_RELABELLING: dict[int, int] = {}
REVEALS = [dict.fromkeys(map(ord, COVERED + QUESTION), ord(count)) for count in COUNTS[1:]]
FLAGS = [{ord(old): ord(new) for old, new in flag_cycle(rules).items()} for rules in RULE_SETS]


def replay(entries: Entries, board: Board, first_labels: Labels | None) -> History:
    """Make the moves on a board that has its mines and shows `first_labels`. Each has to change something."""
    history, codes, was = History(first_labels), board.codes, bytearray()
    if board.status == "ready" and (opening := entries["kind"] != FLAG_MOVE).any():
        history.first_reveal = int(opening.argmax())
    for place, relabelling in zip(entries["place"].tolist(), _relabellings(entries, board), strict=True):
        code = codes[place]
        if code in relabelling:
            codes[place] = relabelling[code]
        else:
            _play_in_full(entries, len(was), board, history)
        was.append(code)
    board.recount()
    entries = entries.copy()
    entries["was"] = np.frombuffer(was, np.uint8)
    history.fill(entries)
    return history


def _relabellings(entries: Entries, board: Board) -> list[dict[int, int]]:
    """For each move, how it relabels its cell, if that is all it can do."""
    chosen = np.full(len(entries), NO_RELABELLING)
    counts = board.contents.take(entries["place"]).astype(np.int8) - ord("0")
    numbers, flags = (entries["kind"] == REVEAL) & (counts > 0), entries["kind"] == FLAG_MOVE
    chosen[numbers] = np.array(REVEALS)[counts[numbers] - 1]
    chosen[flags] = np.array(FLAGS)[entries["rules"][flags]]
    relabellings: list[dict[int, int]] = chosen.tolist()
    return relabellings


def _play_in_full(entries: Entries, number: int, board: Board, history: History) -> None:
    kind, rules, place, _, _ = entries[number].item()
    cell = divmod(place, board.size.cols)
    changes = board.play(KINDS[kind], cell, RULE_SETS[rules])
    if not changes:
        raise MinesweeperError(f"move {number + 1:,}, a {KINDS[kind]} at {cell}, changes nothing")
    history.keep_changes(number, changes, board)
