"""The game to resume. docs/saves.md describes the file."""

import asyncio
import atexit
import hashlib
import json
from contextlib import suppress
from pathlib import Path
from threading import RLock, Timer
from time import monotonic
from typing import Any

from .. import formats
from ..engine.errors import MinesweeperError
from ..game import Game
from ..game.standing import Standing
from . import folder

FILE, VERSION = "last-game.json", 1
MAX_LENGTH = 2**25


def name_of(game: Game) -> str:
    """The same for every game on this board, in any process, and no clue to its mines."""
    layout = game._state.board.layout
    board = layout.tobytes() if game.seed is None and layout is not None else b""
    return hashlib.sha256(f"{game.rows} {game.cols} {game.mines} {game.seed} ".encode() + board).hexdigest()[:16]


def read(place: Path) -> dict[str, Any]:
    """What the file holds, or nothing if it is missing or damaged."""
    try:
        held = json.loads(folder.read(place / FILE, MAX_LENGTH))
    except (ValueError, RecursionError):
        return {}
    if not isinstance(held, dict) or not isinstance(held.get("version"), int):
        return {}
    if held["version"] > VERSION:
        raise folder.NewerFileError("a newer release of minesweeper-widget kept it: upgrade to resume it")
    return held if isinstance(held.get("save"), str) else {}


def is_ruled_out(place: Path, name: str) -> bool:
    """Whether the file says that this game no longer counts. It may have been resumed and helped on another board."""
    try:
        held = read(place)
    except OSError:
        return False
    return held.get("name") == name and held.get("counts") is False


def is_whole(held: dict[str, Any]) -> bool:
    try:
        formats.read(held.get("save", ""))
    except MinesweeperError:
        return False
    return True


def game_from(held: dict[str, Any]) -> Game:
    if not held:
        raise MinesweeperError("no game was kept")
    game = Game.load(held["save"])
    game._standing = Standing(seed_chosen=held.get("seed_chosen") is not False, counts=held.get("counts") is True)
    game.resume()
    return game


def write(place: Path, game: Game, played: bool) -> None:
    """Keep a game that is under way, and forget one that no longer is.

    It takes the place of another only if it was `played`. Hiding a tab pauses every board in it, old ones too.
    """
    held, standing = read(place), game._standing
    with game._lock:
        data, status, name = game._data(), game.status, name_of(game)
    standing.counts &= not is_ruled_out(place, name)
    if status == "playing" and (played or held.get("name") in (None, name)):
        counts = standing.counts and not data.assisted
        kept = {"version": VERSION, "name": name, "counts": counts, "seed_chosen": standing.seed_chosen}
        folder.write(place / FILE, json.dumps(kept | {"save": formats.write(data, "save")}) + "\n")
    elif held.get("name") == name and not (status == "ready" and data.layout is not None):  # A restart may be a slip.
        (place / FILE).unlink(missing_ok=True)


class Writer:
    """Writes a moment after a change, so that no click waits for the disk and a burst of moves is written once."""

    def __init__(self) -> None:
        self._waiting: dict[Game, tuple[Path, bool]] = {}  # In the order of their last change.
        self._due_at = 0.0
        self._writing = RLock()

    def request(self, place: Path, game: Game) -> None:
        _, played = self._waiting.pop(game, (place, False))
        self._waiting[game] = place, played or not game.paused
        if monotonic() >= self._due_at:
            delay = 0.2 + game.rows * game.cols / 1e6  # A large board takes longer to write, so it waits longer.
            self._due_at = monotonic() + delay
            self._flush_after(delay)

    def flush(self) -> None:
        with self._writing:
            self._due_at = 0.0
            for game in list(self._waiting):
                if waiting := self._waiting.pop(game, None):
                    place, played = waiting
                    with suppress(OSError):  # Play goes on without a folder.
                        write(place, game, played)

    def _flush_after(self, seconds: float) -> None:
        timer = Timer(seconds, self.flush)
        timer.daemon = True
        try:
            timer.start()
        except RuntimeError:  # Pyodide has no threads, but it has an event loop.
            try:
                asyncio.get_running_loop().call_later(seconds, self.flush)
            except RuntimeError:
                self.flush()


WRITER = Writer()  # One for the process, so that a new board can ask for what an earlier one has yet to write.
atexit.register(WRITER.flush)
