"""The games under way as files, one for each game. docs/formats.md describes them."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from .. import formats
from ..engine.serialization import GameData
from ..errors import MinesweeperError
from . import files

VERSION = 1
KEPT = 10
MAX_LENGTH = 2**25
SINGLE_FILE = "last-game.json"  # An earlier release kept one game, here. It stays in the list until it ends.
Key = TypeVar("Key")


@dataclass(frozen=True)
class StoredGame:
    """What the file of one game holds."""

    save: str
    name: str  # Of its mines, as `eligibility.name_of` gives it.
    seed_chosen: bool
    why_not_counted: str
    home: tuple[str, ...]  # What tells the board that it was played on from others.
    played: float  # When it was last played or resumed, in seconds since 1970.
    recency: float  # The same, but it never runs backwards, even if the system's clock was set back.

    @cached_property
    def data(self) -> GameData | None:
        """The game itself, or None if its save is damaged."""
        try:
            return formats.read(self.save)
        except MinesweeperError:
            return None


def new_path(folder: Path) -> Path:
    return folder / "games" / f"{secrets.token_hex(8)}.json"


def read(path: Path) -> StoredGame | None:
    """The game in a file, or None if the file is missing, damaged or from a newer release."""
    try:
        held = json.loads(files.read(path, MAX_LENGTH))
        if held["version"] != VERSION or not isinstance(held["save"], str):
            return None
        reason = "" if held.get("counts") is True else held.get("reason") or "it was ruled out before it was resumed"
        home, played = tuple(map(str, held.get("home", ()))), float(held.get("played", 0))
        name, seed_chosen = str(held.get("name")), held.get("seed_chosen") is not False
        return StoredGame(held["save"], name, seed_chosen, reason, home, played, float(held.get("recency", played)))
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return None


def read_all(folder: Path) -> dict[Path, StoredGame]:
    """Every game that can be resumed, the latest first."""
    paths = [*files.listed(folder, "games/*.json"), folder / SINGLE_FILE]
    games = {path: game for path in paths if (game := read(path)) and game.data}
    return dict(sorted(games.items(), key=lambda pair: -pair[1].recency))


def write(path: Path, game: StoredGame) -> None:
    held = {
        "version": VERSION,
        "name": game.name,
        "counts": not game.why_not_counted,
        "reason": game.why_not_counted,
        "seed_chosen": game.seed_chosen,
        "home": game.home,
        "played": game.played,
        "recency": game.recency,
        "save": game.save,
    }
    path.parent.mkdir(exist_ok=True)
    files.write(path, json.dumps(held) + "\n")


def surplus(clicks: Mapping[Key, int]) -> list[Key]:
    """The games that go, of some that are given latest first. The first stays, and so do those with most clicks."""
    return sorted(list(clicks)[1:], key=lambda key: -clicks[key])[KEPT - 1 :]
