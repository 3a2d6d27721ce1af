"""Our own save: a whole game on one line. docs/formats.md gives it byte by byte."""

import base64
import math
import struct
import zlib
from enum import IntFlag
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.grid import Cell, Mask
from ..engine.labels import COVERED, DETONATED, FLAG, QUESTION, UNOPENED, Labels, is_any, mine_map
from ..engine.moves import ENTRY, KINDS, MAX_MILLISECONDS, RULE_SETS, Entries
from ..engine.serialization import GameData, with_latest_moves
from ..engine.settings import Rules, Size
from ..errors import MinesweeperError
from .unwrap import base64_head, from_base64

MAGIC, VERSION = b"MSW", 2
HEADER = struct.Struct(">HHIBQdI")  # rows, cols, mines, switches, seed, elapsed, clicks
PLAY_HEADER = struct.Struct(">BII")  # From version 2: more switches, the start, the number of moves
MAX_CLICKS, MAX_MOVES = 2**32 - 1, 1_000_000
POSITION_PLANES = 3  # open cells, flags, question marks
PLACE_BYTES, WAIT_BYTES = 3, 6
MOVE_BYTES = 1 + PLACE_BYTES + WAIT_BYTES
LARGE = 100_000  # Past so many bytes, a quick save matters more than a short one.
Bytes = NDArray[np.uint8]


class SaveBit(IntFlag):
    """A bit of the header's switches."""

    LAID = 1
    SEEDED = 2
    ASSISTED = 4
    OPENING = 8
    FLOOD_CLEARS_FLAGS = 16
    QUESTION_MARKS = 32
    NO_GUESS = 64
    # The second byte of switches, from version 2.
    LAID_IN_PLAY = 1 << 8
    KNOWN_START = 2 << 8
    PAUSED = 4 << 8


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def write(game: GameData) -> str:
    game = with_latest_moves(game, MAX_MOVES)
    size, (start_row, start_col) = game.size, game.known_start or (0, 0)
    more_switches, switches = divmod(_switches(game), 256)
    clicks, moves = min(game.clicks, MAX_CLICKS), 0 if game.moves is None else len(game.moves)
    header = HEADER.pack(size.rows, size.cols, size.mines, switches, game.seed or 0, game.elapsed, clicks)
    play_header = PLAY_HEADER.pack(more_switches, start_row * size.cols + start_col, moves)
    data = MAGIC + bytes([VERSION]) + header + play_header + _write_body(game)
    return base64.b64encode(data + _checksum(data)).decode("ascii")


def _switches(game: GameData) -> int:
    rules = game.rules or Rules()
    switches = {
        SaveBit.LAID: game.layout is not None,
        SaveBit.SEEDED: game.seed is not None,
        SaveBit.ASSISTED: game.assisted,
        SaveBit.OPENING: rules.first_click == "opening",
        SaveBit.FLOOD_CLEARS_FLAGS: rules.flood_clears_flags,
        SaveBit.QUESTION_MARKS: rules.question_marks,
        SaveBit.NO_GUESS: rules.no_guess,
        SaveBit.LAID_IN_PLAY: game.laid_in_play,
        SaveBit.KNOWN_START: game.known_start is not None,
        SaveBit.PAUSED: game.paused,
    }
    return sum(switch for switch, is_on in switches.items() if is_on)


def resembles(text: str) -> bool:
    return base64_head(text).startswith(MAGIC)


def read(text: str) -> GameData:
    """The game that a save holds. Whether its moves lead to its position shows when a game makes them again."""
    version, rest = _opened(text)
    headers = HEADER.size if version == 1 else HEADER.size + PLAY_HEADER.size
    _require(version > 0 and len(rest) > headers, "its header is not whole")
    rows, cols, mines, on, seed, elapsed, clicks = HEADER.unpack_from(rest)
    more_on, start, moves = (0, 0, None) if version == 1 else PLAY_HEADER.unpack_from(rest, HEADER.size)
    size, switches = Size(rows, cols, mines), SaveBit(more_on << 8 | on)
    _require(math.isfinite(elapsed) and elapsed >= 0, "its time is not a number of seconds")
    if moves and moves > MAX_MOVES:
        raise MinesweeperError(f"it declares {moves:,} moves, and a save holds at most {MAX_MOVES:,}")
    body = _read_body(rest[headers:], size, moves)
    laid, seeded = SaveBit.LAID in switches, SaveBit.SEEDED in switches
    _require(np.count_nonzero(body.layout) == (mines if laid else 0), "its mines do not match its mine count")
    _require(laid or (seeded and not body.any_open), "it lacks the mines that it needs")
    _require(seeded or SaveBit.LAID_IN_PLAY not in switches, "it lacks the seed that laid its mines")
    return GameData(
        size,
        body.layout if laid else None,
        body.labels,
        _rules(switches),
        seed if seeded else None,
        max(elapsed, body.time_of_last_move),
        SaveBit.ASSISTED in switches,
        clicks,
        moves=body.moves,
        first_labels=body.first_labels,
        laid_in_play=SaveBit.LAID_IN_PLAY in switches,
        known_start=_start(start, body.layout, switches) if SaveBit.KNOWN_START in switches else None,
        paused=SaveBit.PAUSED in switches,
    )


def _opened(text: str) -> tuple[int, bytes]:
    """The version, and the bytes after it. Every version starts with the magic and ends with the checksum."""
    data = from_base64(text)
    if len(data) < len(MAGIC) + 5 or _checksum(data[:-4]) != data[-4:]:
        raise MinesweeperError("its checksum does not match, so it was cut short or changed: copy all of it again")
    version = data[len(MAGIC)]
    if version > VERSION:
        raise MinesweeperError(
            f"it has format version {version} and this release reads up to {VERSION}: upgrade minesweeper-widget"
        )
    return version, data[len(MAGIC) + 1 : -4]


def _rules(switches: SaveBit) -> Rules:
    return Rules(
        first_click="opening" if SaveBit.OPENING in switches else "safe",
        flood_clears_flags=SaveBit.FLOOD_CLEARS_FLAGS in switches,
        question_marks=SaveBit.QUESTION_MARKS in switches,
        no_guess=SaveBit.NO_GUESS in switches,
    )


def _start(place: int, layout: Mask, switches: SaveBit) -> Cell:
    came_with_mines = SaveBit.LAID in switches and SaveBit.LAID_IN_PLAY not in switches
    _require(came_with_mines and place < layout.size and not layout.flat[place], "its start is not a safe cell")
    return divmod(place, len(layout[0]))


class Body(NamedTuple):
    """The compressed part of a save: its cells as planes of bits, and its moves as planes of bytes."""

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


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise MinesweeperError(otherwise)


def _write_body(game: GameData) -> bytes:
    nothing = np.zeros((game.size.rows, game.size.cols), np.bool_)
    planes = [nothing if game.layout is None else game.layout]
    for labels in game.labels, game.first_labels:
        planes += [nothing] * POSITION_PLANES if labels is None else _planes_of(labels)
    data = b"".join(np.packbits(plane).tobytes() for plane in planes)
    if game.moves is not None:
        data += _write_moves(game.moves)
    return zlib.compress(data, 1 if len(data) > LARGE else 9)


def _read_body(packed: bytes, size: Size, moves: int | None) -> Body:
    """The body, unpacked. `moves` is how many it holds, or None for version 1, which has no first position either."""
    positions = 1 if moves is None else 2
    planes = 1 + positions * POSITION_PLANES
    cell_bytes = planes * math.ceil(size.cells / 8)
    length = cell_bytes + (moves or 0) * MOVE_BYTES
    try:
        data = np.frombuffer(zlib.decompressobj().decompress(packed, max_length=length + 1), np.uint8)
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
    _require(not (opened & flagged | opened & questioned | flagged & questioned).any(), "a cell is in two states")
    labels = mine_map(layout)
    for cells, label in (layout, DETONATED), (~opened, COVERED), (flagged, FLAG), (questioned, QUESTION):
        labels[cells] = ord(label)
    return labels


def _write_moves(moves: Entries) -> bytes:
    """The moves as planes: all their first bytes, then all the second and so on. Those are alike, so compress well."""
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
    _require(known.all(), "one of its moves is of an unknown kind")
    _require((places < size.cells).all(), "one of its moves is off the board")
    _require(waits.sum(dtype=np.float64) <= MAX_MILLISECONDS, "its moves take longer than a clock can show")
    return moves


def _to_planes(numbers: NDArray[np.integer], width: int) -> bytes:
    return numbers.astype(">u8").view(np.uint8).reshape(-1, 8)[:, -width:].T.tobytes()


def _from_planes(planes: Bytes) -> NDArray[np.int64]:
    numbers = np.zeros(planes.shape[1], np.int64)
    for plane in planes:
        numbers = numbers << 8 | plane
    return numbers
