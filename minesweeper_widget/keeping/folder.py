"""The data folder, and how to change a file in it that other kernels use too."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep, time

from platformdirs import user_data_path

STALE_SECONDS = 2  # A lock is held for a few milliseconds, so one this old was left by a process that died.


class NewerFileError(OSError):
    """A later release wrote the file, so this one leaves it alone."""


def data_folder() -> Path | None:
    """The folder, which need not exist yet, or None if nothing is to be kept."""
    named = os.environ.get("MINESWEEPER_DATA")
    try:
        if named is None:
            return user_data_path("minesweeper-widget", appauthor=False)
        return Path(named).expanduser().absolute() if named.strip() else None
    except (OSError, RuntimeError):  # There is no home folder, or no current one.
        return None


def read(path: Path, limit: int) -> str:
    """The first `limit` characters of a file, or "" if there is none. Bytes that are not text spoil only their line."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(limit)
    except FileNotFoundError:
        return ""


def write(path: Path, text: str) -> None:
    """Replace a file in one step, so that a reader finds either the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave the new name on an empty file.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from changing a file. The lock is a folder, since making one is atomic on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f"{path.name}.lock")
    deadline = monotonic() + 2 * STALE_SECONDS
    while not _take(lock):
        if monotonic() > deadline:
            raise TimeoutError(f"{lock} is in the way")
        sleep(0.005)
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            lock.rmdir()


def _take(lock: Path) -> bool:
    try:
        lock.mkdir()
    except FileExistsError:
        with suppress(FileNotFoundError):
            if abs(time() - lock.stat().st_mtime) > STALE_SECONDS:
                lock.rmdir()
        return False
    return True
