"""Games as text or bytes. This tells the formats apart, and each module turns its own into `GameData` and back."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath

from ..engine.grid import Mask
from ..engine.serialization import GameData
from ..errors import MinesweeperError, one_of, quoted
from . import game_id, map_text, maps, mine_lists, save, unwrap

Source = str | bytes | bytearray | memoryview | os.PathLike[str]

LAYOUT_WRITERS: dict[str, Callable[[Mask], str | bytes]] = {
    "legacy": mine_lists.write_legacy,
    "map": maps.write,
    "mbf": mine_lists.write_mbf,
}
EXPORTS = "save", *LAYOUT_WRITERS
# These start in a way of their own, so no scrap of one passes for a map.
PREFIXED = (
    ("save", save.resembles, save.read),
    ("legacy save", mine_lists.resembles_legacy, mine_lists.read_legacy),
    ("game ID", game_id.resembles, game_id.read),
)
MAP, MBF = "map", "MBF board"
NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f]")
# Files that people try to load and that no format here reads. A refusal can at least say what they are.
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
    unwrap.check_length(content)
    text = content if isinstance(content, str) else unwrap.decoded(content)
    data = content if isinstance(content, bytes) else None
    if _is_text(text) and (printed := unwrap.printed_bytes(text)):
        data, text = printed, unwrap.decoded(printed)
    text = unwrap.unquoted(text)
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
            return file.read(unwrap.MAX_INPUT + 1)
    except OSError as error:
        raise MinesweeperError(f"cannot read {os.fspath(source)}: {error.strerror}") from error


def _is_text(text: str) -> bool:
    return not NOT_TEXT.search(text[:2000])


def _readers(text: str, data: bytes | None) -> Iterator[tuple[str, Callable[[], GameData]]]:
    """The readers that are worth a try."""
    line, is_text = text.strip(), _is_text(text)
    if data is None and not is_text and not re.search("[^\0-\xff]", text):  # Bytes that were pasted as a string.
        data = text.encode("latin-1")
    if data is not None and (mine_lists.has_declared_length(data) or (not is_text and mine_lists.resembles_mbf(data))):
        yield MBF, partial(mine_lists.read_mbf, data)
    for name, resembles, reader in PREFIXED:
        if resembles(line):
            yield name, partial(reader, line)
            return
    if mine_lists.resembles_mbf_hex(line):
        yield MBF, partial(mine_lists.read_mbf_hex, line)
    if is_text and not mine_lists.is_in_pairs(line) and not RAWVF.search(line[:100]):
        yield MAP, partial(map_text.read, text)


def _the_only_board(boards: dict[str, GameData], text: str) -> GameData:
    """The board, unless it has two readings, as only a row of digits can. Without a 1 that is no likely map."""
    if MAP in boards and MBF in boards and "1" in text:
        row, size = boards[MAP].size, boards[MBF].size
        raise MinesweeperError(
            f"{quoted(text.strip())} is ambiguous: it is a {row.rows}x{row.cols} map, and a {size.rows}x{size.cols} "
            "MBF board. Put a space after each cell of a map, or after each pair of hex digits"
        )
    return next(iter(boards.values()))


def _why_not(source: Source, text: str, data: bytes | None, causes: dict[str, MinesweeperError]) -> str:
    name = os.fspath(source) if isinstance(source, os.PathLike) else ""
    if what_it_is := _other_file(data or text[:HEAD].encode("latin-1", "replace"), name):
        return what_it_is
    unknown = f"{quoted(name or text.strip())} is not a save, a legacy save, a map, an MBF board or a game ID"
    if isinstance(source, str) and unwrap.is_file_name(source):
        return f"{unknown}. If it names a file, give Game.load a pathlib.Path: a str is never taken as a file name"
    if not map_text.resembles(text):
        causes.pop(MAP, None)
    return next((f"cannot load this {format}: {cause}" for format, cause in causes.items()), unknown)


def _other_file(data: bytes, name: str) -> str | None:
    """What the data is, going by how it starts or by the name of its file, and what to do instead."""
    suffix = PurePath(name).suffix.lower()
    for ending, (replay, start) in REPLAYS.items():
        if suffix == ending or (suffix not in REPLAYS and re.match(start, data[:HEAD], re.DOTALL)):
            return f"this is {replay} ({ending}), and replays are not read: load its board as an MBF file or a map"
    if data.startswith(ZIP):
        return "this is a zip file, such as an .xlsx spreadsheet, and those are not read: save the sheet as CSV"
    return None
