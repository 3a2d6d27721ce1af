"""Seeds, and the mines that they give. People share boards by seed, so these results must never change."""

import hashlib
import secrets

import numpy as np

from ..errors import in_range
from .grid import Cell, Mask, neighbors
from .settings import Size

MAX_SEED = 2**64 - 1
PLACE_BITS = np.uint64(20)  # Enough to number the cells of the largest board.


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else in_range("seed", seed, 0, MAX_SEED)


def next_seed(seed: int) -> int:
    """The seed of the game that follows one with this seed."""
    return int.from_bytes(hashlib.sha256(seed.to_bytes(8, "big")).digest()[:8], "big")


def opening(size: Size, start: Cell) -> list[Cell]:
    """The cells that must be clear for a reveal at `start` to flood."""
    return [start, *neighbors(start, size.rows, size.cols)]


def kept_clear(size: Size, start: Cell, first_click: str) -> list[Cell]:
    """The cells that get no mine when the first reveal is at `start`."""
    block = opening(size, start)
    return block if first_click == "opening" and size.mines <= size.cells - len(block) else [start]


def lay_mines(size: Size, clear: list[Cell], stream: np.random.PCG64) -> Mask:
    """Hold a lottery: every cell draws a ticket, and the lowest tickets get the mines.

    Only the raw stream is used, since NumPy keeps nothing else the same from version to version.
    """
    places = np.arange(size.cells, dtype=np.uint64)
    # A ticket ends in its cell's place, so no two are equal and no tie is left to the sort.
    tickets = (stream.random_raw(size.cells) >> PLACE_BITS << PLACE_BITS | places).reshape(size.rows, size.cols)
    for cell in clear:
        tickets[cell] = np.iinfo(np.uint64).max
    lowest_without_a_mine = np.partition(tickets, size.mines, axis=None)[size.mines]
    layout: Mask = tickets < lowest_without_a_mine
    return layout
