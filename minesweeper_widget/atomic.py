"""Replacing a file in one step."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from time import sleep

RETRY_SECONDS = 0.01, 0.05, 0.2  # Windows refuses to replace a file while another program reads it.


def replace_file(path: Path, data: bytes) -> None:
    """Write a file so that it holds either the old data or the new, whatever fails."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # There may be no old file, and some disks have no modes.
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave the new name on an empty file.
        for seconds in RETRY_SECONDS:
            with suppress(PermissionError):
                draft.replace(path)
                return
            sleep(seconds)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
