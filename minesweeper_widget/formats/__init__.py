"""Games as text or bytes. Each format is a module that turns one into a `GameData`, or a game into one."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError, one_of, quoted
from ..engine.game_data import GameData
from . import game_id, legacy, maps, mbf, other_files, save, wrapping

Source = str | bytes | bytearray | memoryview | os.PathLike[str]

LAYOUT_WRITERS: dict[str, Callable[[Mask], str | bytes]] = {"legacy": legacy.write, "map": maps.write, "mbf": mbf.write}
EXPORTS = "save", *LAYOUT_WRITERS
NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\ufffd]")


def write(game: GameData, format: str) -> str | bytes:
    """The game in one of the EXPORTS. All but a save hold only its mines."""
    format = one_of("format", format, EXPORTS)
    if format == "save":
        return save.write(game)
    if game.layout is None:
        raise MinesweeperError(
            f"the {format} format holds only mines, and they are not laid yet: reveal a cell first, or export a save"
        )
    return LAYOUT_WRITERS[format](game.layout)


def as_text(exported: str | bytes) -> str:
    """An export in a form that can be copied and pasted."""
    return exported if isinstance(exported, str) else exported.hex(" ")


def read(source: Source) -> GameData:
    """Tell the format, and read it. If nothing reads it, the error is that of the closest format."""
    content = _content(source)
    wrapping.check_length(content)
    text = content if isinstance(content, str) else wrapping.decoded(content)
    data = content if isinstance(content, bytes) else None
    if _is_text(text) and (printed := wrapping.printed_bytes(text)):
        data, text = printed, wrapping.decoded(printed)
    text = wrapping.unquoted(text)
    if not text.strip() and not (data or b"").strip():
        raise MinesweeperError("there is nothing to load: the input is empty")
    causes: dict[str, MinesweeperError] = {}
    boards: dict[str, GameData] = {}
    for name, reader in _readers(text, data):
        try:
            boards[name] = reader()
        except MinesweeperError as error:
            causes.setdefault(name, error)
    if boards:
        return _the_only_board(boards, text)
    raise MinesweeperError(_why_not(source, text, data, causes))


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


def _is_text(text: str) -> bool:
    return not NOT_TEXT.search(text[:2000])


def _readers(text: str, data: bytes | None) -> Iterator[tuple[str, Callable[[], GameData]]]:
    """The readers that are worth a try."""
    line, is_text = text.strip(), _is_text(text)
    if data is None and not is_text and not re.search("[^\0-\xff]", text):  # Bytes that were pasted as a string.
        data = text.encode("latin-1")
    if data is not None and (mbf.has_declared_length(data) or (not is_text and mbf.resembles_bytes(data))):
        yield mbf.NAME, partial(mbf.read_bytes, data)
    for format in save, legacy, game_id:
        if format.resembles(line):  # These start in a way of their own, so no scrap of one passes for a map.
            yield format.NAME, partial(format.read, line)
            return
    if mbf.resembles(line):
        yield mbf.NAME, partial(mbf.read, line)
    if is_text and not mbf.is_in_pairs(line) and not other_files.RAWVF.search(line[:100]):
        yield maps.NAME, partial(maps.read, text)


def _the_only_board(boards: dict[str, GameData], text: str) -> GameData:
    """Only a row of digits can be read in two formats. Without a 1, as in 09090000, it is no likely map."""
    if maps.NAME in boards and mbf.NAME in boards and "1" in text:
        row, size = boards[maps.NAME].size, boards[mbf.NAME].size
        raise MinesweeperError(
            f"{quoted(text.strip())} is ambiguous: it is a {row.rows}x{row.cols} map, and a {size.rows}x{size.cols} "
            "MBF board. Put a space after each cell of a map, or after each pair of hex digits"
        )
    return next(iter(boards.values()))


def _why_not(source: Source, text: str, data: bytes | None, causes: dict[str, MinesweeperError]) -> str:
    name = os.fspath(source) if isinstance(source, os.PathLike) else ""
    if what_it_is := other_files.explain(data or text[: other_files.HEAD].encode("latin-1", "replace"), name):
        return what_it_is
    unknown = f"{quoted(name or text.strip())} is not a save, a legacy save, a map, an MBF board or a game ID"
    if isinstance(source, str) and other_files.is_file_name(source):
        return f"{unknown}. If it names a file, give Game.load a pathlib.Path: a str is never taken as a file name"
    if not maps.resembles(text):
        causes.pop(maps.NAME, None)
    return next((f"cannot load this {format}: {cause}" for format, cause in causes.items()), unknown)
