"""Our own save: a whole game on one line. docs/saves.md gives it byte by byte."""

import base64
import math
import struct
import zlib
from enum import IntFlag

import numpy as np

from ..engine.cells import Cell, Mask
from ..engine.errors import MinesweeperError
from ..engine.game_data import GameData
from ..engine.past import with_latest_moves
from ..engine.settings import Rules, Size
from . import save_body
from .save_body import require
from .wrapping import base64_head, from_base64

NAME = "save"
MAGIC, VERSION = b"MSW", 2
HEADER = struct.Struct(">HHIBQdI")  # rows, cols, mines, switches, seed, elapsed, clicks
PLAY_HEADER = struct.Struct(">BII")  # From version 2: more switches, the start, the number of moves
MAX_CLICKS, MAX_MOVES = 2**32 - 1, 1_000_000


class Switch(IntFlag):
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
    data = MAGIC + bytes([VERSION]) + header + play_header + save_body.write(game)
    return base64.b64encode(data + _checksum(data)).decode("ascii")


def _switches(game: GameData) -> int:
    rules = game.rules or Rules()
    switches = {
        Switch.LAID: game.layout is not None,
        Switch.SEEDED: game.seed is not None,
        Switch.ASSISTED: game.assisted,
        Switch.OPENING: rules.first_click == "opening",
        Switch.FLOOD_CLEARS_FLAGS: rules.flood_clears_flags,
        Switch.QUESTION_MARKS: rules.question_marks,
        Switch.NO_GUESS: rules.no_guess,
        Switch.LAID_IN_PLAY: game.laid_in_play,
        Switch.KNOWN_START: game.known_start is not None,
        Switch.PAUSED: game.paused,
    }
    return sum(switch for switch, is_on in switches.items() if is_on)


def resembles(text: str) -> bool:
    return base64_head(text).startswith(MAGIC)


def read(text: str) -> GameData:
    """The moves are only unpacked here. Whether they lead to the position shows when a game makes them again."""
    version, rest = _opened(text)
    headers = HEADER.size if version == 1 else HEADER.size + PLAY_HEADER.size
    require(version > 0 and len(rest) > headers, "its header is not whole")
    rows, cols, mines, on, seed, elapsed, clicks = HEADER.unpack_from(rest)
    more_on, start, moves = (0, 0, None) if version == 1 else PLAY_HEADER.unpack_from(rest, HEADER.size)
    size, switches = Size(rows, cols, mines), Switch(more_on << 8 | on)
    require(math.isfinite(elapsed) and elapsed >= 0, "its time is not a number of seconds")
    if moves and moves > MAX_MOVES:
        raise MinesweeperError(f"it declares {moves:,} moves, and a save holds at most {MAX_MOVES:,}")
    body = save_body.read(rest[headers:], size, moves)
    laid, seeded = Switch.LAID in switches, Switch.SEEDED in switches
    require(np.count_nonzero(body.layout) == (mines if laid else 0), "its mines do not match its mine count")
    require(laid or (seeded and not body.any_open), "it lacks the mines that it needs")
    require(seeded or Switch.LAID_IN_PLAY not in switches, "it lacks the seed that laid its mines")
    return GameData(
        size,
        body.layout if laid else None,
        body.labels,
        _rules(switches),
        seed if seeded else None,
        max(elapsed, body.time_of_last_move),
        Switch.ASSISTED in switches,
        clicks,
        moves=body.moves,
        first_labels=body.first_labels,
        laid_in_play=Switch.LAID_IN_PLAY in switches,
        known_start=_start(start, body.layout, switches) if Switch.KNOWN_START in switches else None,
        paused=Switch.PAUSED in switches,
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


def _rules(switches: Switch) -> Rules:
    return Rules(
        first_click="opening" if Switch.OPENING in switches else "safe",
        flood_clears_flags=Switch.FLOOD_CLEARS_FLAGS in switches,
        question_marks=Switch.QUESTION_MARKS in switches,
        no_guess=Switch.NO_GUESS in switches,
    )


def _start(place: int, layout: Mask, switches: Switch) -> Cell:
    came_with_mines = Switch.LAID in switches and Switch.LAID_IN_PLAY not in switches
    require(came_with_mines and place < layout.size and not layout.flat[place], "its start is not a safe cell")
    return divmod(place, len(layout[0]))
