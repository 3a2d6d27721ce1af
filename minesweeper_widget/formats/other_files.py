"""Files that people try to load and that no format here reads. A refusal can at least say what they are."""

import os
import re
from pathlib import PurePath

HEAD = 2**17  # An Arbiter replay lists its mines before the part that tells it from other files.
RAWVF = re.compile("RawVF_Version")
REPLAYS = {
    # The level in the sixth byte, and after the mines the level again, with the times: "[2|...".
    ".avf": ("a Minesweeper Arbiter replay", rb".{5}[\x03-\x06].*?\[[0-3]\|"),
    # A low version number, a header of figures, and the name of the program that wrote it.
    ".evf": ("an EVF replay", rb"[\x00-\x05].{14,60}?[^\x00-\x1f]{3,80}\x00"),
    ".mvf": ("a Minesweeper Clone replay", rb"\x11M.{25}[5-8]"),
    ".rmv": ("a Viennasweeper replay", rb"\*rmv"),
    ".rawvf": ("a RAWVF replay", rb"(\xef\xbb\xbf)?\s*RawVF_Version"),
}
ZIP = b"PK\x03\x04"


def explain(data: bytes, name: str) -> str | None:
    """What the data is, going by how it starts or by the name of its file, and what to do instead."""
    suffix = PurePath(name).suffix.lower()
    for ending, (replay, start) in REPLAYS.items():
        if suffix == ending or (suffix not in REPLAYS and re.match(start, data[:HEAD], re.DOTALL)):
            return f"this is {replay} ({ending}), and replays are not read: load its board as an MBF file or a map"
    if data.startswith(ZIP):
        return "this is a zip file, such as an .xlsx spreadsheet, and those are not read: save the sheet as CSV"
    return None


def is_file_name(text: str) -> bool:
    """Whether the text is the name of a file that exists, or looks like a file's name."""
    name = text.strip().strip("'\"")
    if not name.strip(".") or len(name) > 4096 or not name.isprintable() or "://" in name or ".html#" in name:
        return False
    # Unlike Path's, this exists() shrugs at a "name" that is too long to be one.
    return os.path.exists(name) or bool(re.search(r"\w\.[a-zA-Z]\w{1,4}$|^[~.]*/|^[A-Za-z]:\\", name))  # noqa: PTH110
