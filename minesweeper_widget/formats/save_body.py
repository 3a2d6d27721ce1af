"""The compressed part of a save: its cells as planes of bits, and its moves as planes of bytes."""

import math
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.cells import Mask
from ..engine.entries import ENTRY, MAX_MILLISECONDS, RULE_SETS, Entries
from ..engine.errors import MinesweeperError
from ..engine.game_data import GameData
from ..engine.labels import COVERED, DETONATED, FLAG, QUESTION, UNOPENED, Labels, is_any, mine_map
from ..engine.moves import KINDS
from ..engine.settings import Size

POSITION_PLANES = 3  # open cells, flags, question marks
PLACE_BYTES, WAIT_BYTES = 3, 6
MOVE_BYTES = 1 + PLACE_BYTES + WAIT_BYTES
LARGE = 100_000  # Past so many bytes, a quick save matters more than a short one.
Bytes = NDArray[np.uint8]


class Body(NamedTuple):
    layout: Mask
    labels: Labels
    first_labels: Labels | None = None
    moves: Entries | None = None

    @property
    def any_open(self) -> bool:
        return not is_any(self.labels, UNOPENED).all()

    @property
    def time_of_last_move(self) -> float:
        return 0.0 if self.moves is None else int(self.moves["milliseconds"].max(initial=0)) / 1000


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise MinesweeperError(otherwise)


def write(game: GameData) -> bytes:
    nothing = np.zeros((game.size.rows, game.size.cols), np.bool_)
    planes = [nothing if game.layout is None else game.layout]
    for labels in game.labels, game.first_labels:
        planes += [nothing] * POSITION_PLANES if labels is None else _planes_of(labels)
    data = b"".join(np.packbits(plane).tobytes() for plane in planes)
    if game.moves is not None:
        data += _write_moves(game.moves)
    return zlib.compress(data, 1 if len(data) > LARGE else 9)


def read(packed: bytes, size: Size, moves: int | None) -> Body:
    """`moves` is how many it holds, or None for version 1, which has neither moves nor a first position."""
    positions = 1 if moves is None else 2
    planes = 1 + positions * POSITION_PLANES
    cell_bytes = planes * math.ceil(size.cells / 8)
    length = cell_bytes + (moves or 0) * MOVE_BYTES
    try:
        data = np.frombuffer(
            zlib.decompressobj().decompress(packed, length + 1), np.uint8
        )  # Never more than is needed.
    except zlib.error:
        raise MinesweeperError("its cells cannot be unpacked") from None
    if len(data) != length:
        content = f"cells and its {moves:,} moves" if moves else "cells"
        raise MinesweeperError(f"its {content} do not fit a {size.rows}x{size.cols} board")
    bits = np.unpackbits(data[:cell_bytes].reshape(planes, -1), axis=1, count=size.cells)
    layout, *masks = bits.view(np.bool_).reshape(planes, size.rows, size.cols)
    layout, last, first = layout.copy(), masks[:POSITION_PLANES], masks[POSITION_PLANES:]
    if moves is None:
        return Body(layout, _labels_of(layout, *last))
    first_labels = _labels_of(layout, *first) if np.any(first) else None
    return Body(layout, _labels_of(layout, *last), first_labels, _read_moves(data[cell_bytes:], size))


def _planes_of(labels: Labels) -> list[Mask]:
    return [~is_any(labels, UNOPENED), is_any(labels, FLAG), is_any(labels, QUESTION)]


def _labels_of(layout: Mask, opened: Mask, flagged: Mask, questioned: Mask) -> Labels:
    require(not (opened & flagged | opened & questioned | flagged & questioned).any(), "a cell is in two states")
    labels = mine_map(layout)
    for cells, label in (layout, DETONATED), (~opened, COVERED), (flagged, FLAG), (questioned, QUESTION):
        labels[cells] = ord(label)
    return labels


def _write_moves(moves: Entries) -> bytes:
    """All the first bytes, then all the second ones and so on. Bytes of one kind are alike, and so compress well."""
    waits = np.diff(moves["milliseconds"], prepend=0).clip(min=0)
    kinds = moves["rules"] << 2 | moves["kind"]
    return b"".join([kinds.tobytes(), _to_planes(moves["place"], PLACE_BYTES), _to_planes(waits, WAIT_BYTES)])


def _read_moves(data: Bytes, size: Size) -> Entries:
    planes = data.reshape(MOVE_BYTES, len(data) // MOVE_BYTES)
    places, waits = _from_planes(planes[1 : 1 + PLACE_BYTES]), _from_planes(planes[1 + PLACE_BYTES :])
    moves = np.zeros(len(places), ENTRY)
    moves["kind"], moves["rules"] = planes[0] & 3, planes[0] >> 2
    moves["place"], moves["milliseconds"] = places, waits.cumsum()
    known = (moves["kind"] < len(KINDS)) & (moves["rules"] < len(RULE_SETS))
    require(known.all(), "one of its moves is of an unknown kind")
    require((places < size.cells).all(), "one of its moves is off the board")
    require(waits.sum(dtype=np.float64) <= MAX_MILLISECONDS, "its moves take longer than a clock can show")
    return moves


def _to_planes(numbers: NDArray[np.integer], width: int) -> bytes:
    return numbers.astype(">u8").view(np.uint8).reshape(-1, 8)[:, -width:].T.tobytes()


def _from_planes(planes: Bytes) -> NDArray[np.int64]:
    numbers = np.zeros(planes.shape[1], np.int64)
    for plane in planes:
        numbers = numbers << 8 | plane
    return numbers
