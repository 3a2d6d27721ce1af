"""Games as text or bytes. Each format is a module that turns one into a `Record`, or a record into one."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError, one_of, quoted
from ..engine.record import Record
from . import game_id, legacy, maps, mbf, save, wrapping

Source = str | bytes | bytearray | memoryview | os.PathLike[str]

TEXT_FORMATS = save, legacy, maps, mbf, game_id  # Where an input is valid in two, the earlier wins.
LAYOUT_WRITERS: dict[str, Callable[[Mask], str | bytes]] = {"legacy": legacy.write, "map": maps.write, "mbf": mbf.write}
EXPORTS = "save", *LAYOUT_WRITERS
NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\ufffd]")


def write(record: Record, format: str) -> str | bytes:
    format = one_of("format", format, EXPORTS)
    if format == "save":
        return save.write(record)
    if record.layout is None:
        raise MinesweeperError(
            f"the {format} format holds only mines, and they are not laid yet: reveal a cell first, or export a save"
        )
    return LAYOUT_WRITERS[format](record.layout)


def as_text(exported: str | bytes) -> str:
    """An export in a form that can be copied and pasted."""
    return exported if isinstance(exported, str) else exported.hex(" ")


def read(source: Source) -> Record:
    """Tell the format, and read it. If nothing reads it, the error is that of the closest format."""
    content = _content(source)
    wrapping.check_length(content)
    text = wrapping.unwrapped(content if isinstance(content, str) else wrapping.decoded(content))
    if not text and not content.strip():
        raise MinesweeperError("there is nothing to load: the input is empty")
    causes: dict[str, MinesweeperError] = {}
    for name, reader in _readers(content, text):
        try:
            return reader()
        except MinesweeperError as error:
            causes.setdefault(name, error)
    if not causes:
        raise MinesweeperError(f"{quoted(text)} is not a save, a legacy save, a map, an MBF board or a game ID")
    # So many texts look a little like a map that any other format is closer.
    closest = min(causes, key=lambda name: name == maps.NAME)
    raise MinesweeperError(f"cannot load this {closest}: {causes[closest]}")


def _content(source: Source) -> str | bytes:
    if isinstance(source, str):
        return source
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, os.PathLike):
        raise TypeError(f"a game loads from text, bytes or a Path, not {quoted(source)}")
    try:
        with Path(source).open("rb") as file:
            return file.read(wrapping.MAX_INPUT + 1)
    except OSError as error:
        raise MinesweeperError(f"cannot read {os.fspath(source)}: {error.strerror}") from error


def _readers(content: str | bytes, text: str) -> Iterator[tuple[str, Callable[[], Record]]]:
    """The readers that are worth a try."""
    for format in TEXT_FORMATS:
        if format.resembles(text):
            yield format.NAME, partial(format.read, text)
    if isinstance(content, bytes) and (NOT_TEXT.search(text) or mbf.has_declared_length(content)):
        yield mbf.NAME, partial(mbf.read_bytes, content)
    if NOT_TEXT.search(text) and not re.search("[^\0-\xff]", text):  # Bytes as Python prints them: b'\x03\x02...'
        yield mbf.NAME, partial(mbf.read_bytes, text.encode("latin-1"))
