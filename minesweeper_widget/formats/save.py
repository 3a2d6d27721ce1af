"""Our own save: a whole game on one line. docs/formats.md gives it byte by byte."""

import base64
import math
import struct
import zlib
from enum import IntFlag

import numpy as np

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError
from ..engine.game_data import GameData
from ..engine.labels import COVERED, DETONATED, FLAG, QUESTION, UNOPENED, Labels, is_any, mine_map
from ..engine.settings import Rules, Size
from .wrapping import base64_head, from_base64

NAME = "save"
MAGIC, VERSION = b"MSW", 1
HEADER = struct.Struct(">HHIBQdI")  # rows, cols, mines, switches, seed, elapsed, clicks
PLANES = 4  # mines, open cells, flags, question marks
MAX_CLICKS = 2**32 - 1


class Switch(IntFlag):
    LAID = 1
    SEEDED = 2
    ASSISTED = 4
    OPENING = 8
    FLOOD_CLEARS_FLAGS = 16
    QUESTION_MARKS = 32
    NO_GUESS = 64


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def write(record: GameData) -> str:
    size, rules = record.size, record.rules or Rules()
    shape = size.rows, size.cols
    layout = np.zeros(shape, np.bool_) if record.layout is None else record.layout
    labels = np.full(shape, ord(COVERED), np.uint8) if record.labels is None else record.labels
    switches = {
        Switch.LAID: record.layout is not None,
        Switch.SEEDED: record.seed is not None,
        Switch.ASSISTED: record.assisted,
        Switch.OPENING: rules.first_click == "opening",
        Switch.FLOOD_CLEARS_FLAGS: rules.flood_clears_flags,
        Switch.QUESTION_MARKS: rules.question_marks,
        Switch.NO_GUESS: rules.no_guess,
    }
    on = sum(switch for switch, is_on in switches.items() if is_on)
    header = HEADER.pack(*shape, size.mines, on, record.seed or 0, record.elapsed, min(record.clicks, MAX_CLICKS))
    planes = layout, ~is_any(labels, UNOPENED), is_any(labels, FLAG), is_any(labels, QUESTION)
    data = MAGIC + bytes([VERSION]) + header + zlib.compress(b"".join(np.packbits(p).tobytes() for p in planes))
    return base64.b64encode(data + _checksum(data)).decode("ascii")


def resembles(text: str) -> bool:
    return base64_head(text).startswith(MAGIC)


def read(text: str) -> GameData:
    # Every version starts with the magic and its number, and ends with the checksum.
    data = from_base64(text)
    if len(data) < len(MAGIC) + 5 or _checksum(data[:-4]) != data[-4:]:
        raise MinesweeperError("its checksum does not match, so it was cut short or changed: copy all of it again")
    version, body = data[len(MAGIC)], data[len(MAGIC) + 1 : -4]
    if version > VERSION:
        raise MinesweeperError(
            f"it has format version {version} and this release reads up to {VERSION}: upgrade minesweeper-widget"
        )
    _require(version == VERSION and len(body) > HEADER.size, "its header is not whole")
    rows, cols, mines, on, seed, elapsed, clicks = HEADER.unpack_from(body)
    size, switches = Size(rows, cols, mines), Switch(on)
    layout, opened, flagged, questioned = _unpack_planes(body[HEADER.size :], size)
    laid = Switch.LAID in switches
    _require(np.count_nonzero(layout) == (mines if laid else 0), "its mines do not match its mine count")
    _require(laid or (Switch.SEEDED in switches and not opened.any()), "it lacks the mines that it needs")
    _require(not (opened & flagged | opened & questioned | flagged & questioned).any(), "a cell is in two states")
    _require(math.isfinite(elapsed) and elapsed >= 0, "its time is not a number of seconds")
    rules = Rules(
        first_click="opening" if Switch.OPENING in switches else "safe",
        flood_clears_flags=Switch.FLOOD_CLEARS_FLAGS in switches,
        question_marks=Switch.QUESTION_MARKS in switches,
        no_guess=Switch.NO_GUESS in switches,
    )
    return GameData(
        size,
        layout if laid else None,
        _labels(layout, opened, flagged, questioned),
        rules,
        seed if Switch.SEEDED in switches else None,
        elapsed,
        Switch.ASSISTED in switches,
        clicks,
    )


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise MinesweeperError(otherwise)


def _unpack_planes(packed: bytes, size: Size) -> list[Mask]:
    length = PLANES * math.ceil(size.cells / 8)
    try:
        data = zlib.decompressobj().decompress(packed, length + 1)  # Never unpack more than the board needs.
    except zlib.error:
        raise MinesweeperError("its cells cannot be unpacked") from None
    _require(len(data) == length, f"its cells do not fit a {size.rows}x{size.cols} board")
    bits = np.unpackbits(np.frombuffer(data, np.uint8).reshape(PLANES, -1), axis=1, count=size.cells)
    return list(bits.astype(np.bool_).reshape(PLANES, size.rows, size.cols))


def _labels(layout: Mask, opened: Mask, flagged: Mask, questioned: Mask) -> Labels:
    labels = mine_map(layout)
    for cells, label in (layout, DETONATED), (~opened, COVERED), (flagged, FLAG), (questioned, QUESTION):
        labels[cells] = ord(label)
    return labels
