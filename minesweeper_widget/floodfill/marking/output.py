"""The folder to which marks are written."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ...atomic import replace_file
from ...errors import MinesweeperError
from .downloads import WRITTEN
from .marks import Marks


class OutputFolder:
    """Where marks are written. It lists what it wrote, with checksums, and replaces or removes nothing else."""

    def __init__(self, folder: Path, pages: Mapping[str, str]) -> None:
        """Refuse at once, before the marking, if the folder cannot be written or another's file is in the way.

        `pages` has the file for each name that may get a mark.
        """
        self._folder, self._pages = folder, pages
        self._checksums: dict[str, str] = {}  # While a file is being replaced, it has the old one and the new one.
        with suppress(FileNotFoundError, ValueError):  # If the list is damaged, no file counts as ours.
            self._checksums = dict(json.loads((folder / WRITTEN).read_bytes()))
        for name in "marks.csv", "index.html", *pages.values():
            self._refuse_unless_replaceable(name)
        folder.mkdir(parents=True, exist_ok=True)
        self._save_checksums()

    def write(self, marks: Marks) -> None:
        """Write the files for these `marks`, each in one step, and remove the pages of students who have gone."""
        marks.link_to(self._folder, self._pages)
        # With no byte-order mark, Excel reads a CSV in the local code page.
        files = {"marks.csv": marks.to_csv().encode("utf-8-sig", "replace"), "index.html": marks.to_html().encode()}
        files |= {self._pages[name]: mark.page_html.encode() for name, mark in marks.items()}
        new = {name: sha256(data).hexdigest() for name, data in files.items()}
        for name, checksum in new.items():
            self._checksums[name] = f"{self._checksum_if_ours(name)} {checksum}"
        self._save_checksums()  # So that the files count as ours, wherever the writing stops.
        for name in filter(self._checksum_if_ours, self._checksums.keys() - files.keys()):
            (self._folder / name).unlink()
        for name, data in files.items():
            self._refuse_unless_replaceable(name)  # It may have been edited while the class was being marked.
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._folder / name, data)
        self._checksums = new
        self._save_checksums()

    def _refuse_unless_replaceable(self, name: str) -> None:
        file = self._folder / name
        if file.exists() and file.stat().st_size and not self._checksum_if_ours(name):
            raise MinesweeperError(
                f"{file} was not written by mark, or has been changed since, so it is not overwritten: "
                "move it, or give another folder"
            )

    def _checksum_if_ours(self, name: str) -> str:
        file = self._folder / name
        checksum = sha256(file.read_bytes()).hexdigest() if file.is_file() else ""
        return checksum if checksum in self._checksums.get(name, "").split() else ""

    def _save_checksums(self) -> None:
        replace_file(self._folder / WRITTEN, json.dumps(self._checksums).encode())
