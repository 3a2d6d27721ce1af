"""The data folder, and how to change a file that other kernels use too."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from platformdirs import user_data_path

from ..atomic import replace_file

LOCK_SECONDS = 2  # The longest wait for the lock, which is held for a few milliseconds.
DRAFTS = "best-times.txt.*.tmp", "last-game.json.*.tmp", "games/*.json.*.tmp"


def data_folder() -> Path | None:
    """The folder, which need not exist yet, or None if nothing is to be kept."""
    named = os.environ.get("MINESWEEPER_DATA")
    try:
        if named is not None:
            return Path(named).expanduser().absolute() if named.strip() else None
        # Voila runs the kernels of all its visitors as one user, whose folder they would share.
        if "VOILA_KERNEL_ID" in os.environ or os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
            return None
        return user_data_path("minesweeper-widget", appauthor=False)
    except (OSError, RuntimeError):  # There is no home folder, or no current one.
        return None


def cause_of(error: Exception) -> str:
    """What went wrong with a file, in the system's words and without its number."""
    return getattr(error, "strerror", None) or str(error).rstrip(".")


def listed(folder: Path, pattern: str) -> list[Path]:
    """The files that match a pattern, or none if the folder cannot be read."""
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []


def read(path: Path, limit: int) -> str:
    """The first `limit` characters of a file, or "" if there is none. Bytes that are not text spoil only their line."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(limit)
    except FileNotFoundError:
        return ""


def write(path: Path, text: str) -> None:
    """Replace a text file in one step, with the system's line ends."""
    replace_file(path, text.replace("\n", os.linesep).encode())


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from changing the folder's files. Any draft that is there was left by one that died."""
    folder.mkdir(parents=True, exist_ok=True)
    with _lock(folder / "records.lock"):
        for pattern in DRAFTS:
            for draft in listed(folder, pattern):
                with suppress(OSError):
                    draft.unlink()
        yield


def _lock(path: Path) -> AbstractContextManager[object]:
    if sys.platform == "emscripten":  # A browser has no other processes, so the library is not installed there.
        return nullcontext()
    from filelock import FileLock

    return FileLock(path, timeout=LOCK_SECONDS)
