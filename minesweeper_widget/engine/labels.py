"""What a cell shows, as one character. A grid of labels is an array of their ASCII codes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .grid import Mask, count_neighbors

Labels = NDArray[np.uint8]

COVERED, FLAG, QUESTION = "#", "F", "?"
EMPTY = "."
COUNTS = EMPTY + "12345678"  # The label of a count is COUNTS[count].
MINE, FLAGGED_MINE, DETONATED, WRONG_FLAG = "*", "+", "!", "x"
UNOPENED = COVERED + FLAG + QUESTION


def to_codes(text: str) -> Labels:
    return np.frombuffer(text.encode("ascii"), np.uint8)


def to_text(labels: Labels) -> str:
    return labels.tobytes().decode("ascii")


def to_rows(labels: Labels) -> list[str]:
    text, cols = to_text(labels), labels.shape[1]
    return [text[start : start + cols] for start in range(0, len(text), cols)]


def from_rows(rows: Sequence[str]) -> Labels:
    return to_codes("".join(rows)).reshape(len(rows), -1)


def is_any(labels: Labels, wanted: str) -> Mask:
    """Where the labels are one of the wanted characters."""
    mask: Mask = labels == ord(wanted[0])
    for label in wanted[1:]:
        mask |= labels == ord(label)
    return mask


def mine_map(layout: Mask) -> Labels:
    """What lies under each cell: a mine, or its count."""
    counts = count_neighbors(layout)
    labels = counts + np.uint8(ord("0"))
    labels[counts == 0] = ord(EMPTY)
    labels[layout] = ord(MINE)
    return labels


def at_the_end(labels: Labels, layout: Mask) -> Labels:
    """The labels of a game that is over, with every mine and every wrong flag shown."""
    flagged = labels == ord(FLAG)
    shown = labels.copy()
    shown[layout & is_any(labels, COVERED + QUESTION)] = ord(MINE)
    shown[layout & flagged] = ord(FLAGGED_MINE)
    shown[~layout & flagged] = ord(WRONG_FLAG)
    return shown


def as_numbers(labels: Labels) -> NDArray[np.int8]:
    """The labels as bots take them: a count, or -1 for a covered cell, -2 for a flag and -3 for a mine."""
    numbers = np.full(128, -1, np.int8)
    numbers[to_codes(COUNTS)] = range(len(COUNTS))
    numbers[to_codes(FLAG + WRONG_FLAG)] = -2
    numbers[to_codes(MINE + FLAGGED_MINE + DETONATED)] = -3
    return numbers[labels]
