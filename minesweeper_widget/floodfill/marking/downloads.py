"""What a folder or a zip holds, as one tree in which a zip is a folder like any other.

A zip's members are unpacked under numbers, and never under their names, so no name can lead out of the scratch folder.
"""

import io
import os
import re
import stat
import struct
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...errors import MinesweeperError, quoted
from ..program.cells import is_a_notebook

MB = 10**6
MAX_FILE_BYTES = 100 * MB
CLASS_LIMITS = 2000 * MB, 50_000  # The bytes and the files that are unpacked for a whole class.
STUDENT_LIMITS = 100 * MB, 2000  # The same for one student's zip, with the zips inside it.
MAX_ZIPS_DEEP = 3
MAX_FOLDERS_DEEP = 30
DAMAGED = BadZipFile, EOFError, OSError, RuntimeError, ValueError, struct.error, zlib.error  # What `zipfile` raises.
IS_ENCRYPTED, HAS_A_UTF8_NAME = 0x1, 0x800  # A member's flags.

CODE = re.compile(r".+\.(py|ipynb)(\.txt)?|.+\.ipynb\.json", re.IGNORECASE)  # A browser may add the last suffix.
WRITTEN = ".written-by-mark.json"  # The list that `mark` keeps of the files that it has written.
CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db|desktop\.ini")
ENVIRONMENT_FOLDERS = "bin", "Scripts", "lib", "lib64", "Lib", "include", "Include", "share", "etc"
# Each key shows that a tool has used a folder, and has put these names there. The rest may be a student's work.
MADE_WITH = {
    "pyvenv.cfg": {"pyvenv.cfg", *ENVIRONMENT_FOLDERS},
    "conda-meta": {"conda-meta", *ENVIRONMENT_FOLDERS},
    WRITTEN: {"marks.csv", "index.html", "pages"},
}


@dataclass(frozen=True, eq=False)
class Node:
    """A file, a folder or a zip."""

    path: PurePosixPath  # Under the top folder.
    source: Path | None = None  # Where a file that can be read is now.
    contents: Sequence["Node"] | None = None  # Those of a folder or a zip.
    fault: str = ""  # Why it cannot be read, in words that follow its name.

    @property
    def is_a_folder(self) -> bool:
        return self.contents is not None

    @property
    def is_code(self) -> bool:
        return not self.is_a_folder and bool(CODE.fullmatch(self.path.name))

    @property
    def may_hold_code(self) -> bool:
        return self.is_code or self.is_a_folder or is_a_zip(self.path)

    @property
    def size(self) -> int:
        return self.source.stat().st_size if self.source else 0

    def files(self) -> Iterator["Node"]:
        """The files in it at any depth, or else the file itself. A folder that cannot be read counts as one."""
        if self.contents is None or self.fault:
            yield self
        for node in self.contents or ():
            yield from node.files()


def read_download(place: Path, scratch: Path) -> Sequence[Node]:
    """The contents of a folder or a zip. Zips are unpacked into `scratch`.

    Raises:
        MinesweeperError: If the place itself cannot be read, or is a zip that is past the limits.
    """
    reader, top = _Reader(scratch), PurePosixPath()
    if place.is_dir():
        node = reader.folder(top, place.absolute())
    elif place.is_file():
        node = reader.zip(top, place)
    else:
        raise MinesweeperError(f"there is no folder or zip {quoted(str(place))}")
    if node.fault:
        raise MinesweeperError(f"{quoted(str(place))} {node.fault}")
    return node.contents or []


def is_a_zip(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


class _Member(NamedTuple):
    parts: tuple[str, ...]  # Its path under the folder that is being read.
    info: ZipInfo


class _Allowance:
    """How many more bytes and files may be unpacked."""

    def __init__(self, size: int, files: int, scope: str) -> None:
        self.size, self.files = size, files
        self.fault = f"is too large: the limit for {scope} is {size // MB:,} MB unpacked, and {files:,} files"


class _Reader:
    """Makes the nodes of one download, and counts what it unpacks."""

    def __init__(self, scratch: Path) -> None:
        self._places = (scratch / str(number) for number in count())
        self._of_the_class = _Allowance(*CLASS_LIMITS, "a class")
        self._of_a_zip = cache(lambda path: _Allowance(*STUDENT_LIMITS, "a student's zip"))

    def folder(self, path: PurePosixPath, place: Path) -> Node:
        try:
            names = set(os.listdir(place))  # noqa: PTH208
        except OSError as error:
            return Node(path, contents=[], fault=f"cannot be read: {error.strerror}")
        contents = []
        for name in sorted(name for name in names if not _is_clutter(name, beside=names)):
            node = self._on_disk(path / _as_text(name), place / name)
            has_only_earlier_marks = node.contents == [] and os.path.exists(place / name / WRITTEN)  # noqa: PTH110
            if not has_only_earlier_marks:
                contents.append(node)
        return Node(path, contents=contents)

    def _on_disk(self, path: PurePosixPath, place: Path) -> Node:
        try:
            # A link in the top folder is the teacher's. One that came with a student's work could lead to another's.
            if place.is_symlink() and len(path.parts) > 1 and place.parent.resolve() not in place.resolve().parents:
                return Node(path, fault="is a link to somewhere outside its folder")
            if place.is_dir():
                return _too_deep(path) or self.folder(path, place)
            if not place.is_file():
                return Node(path, fault="is a broken link, or no ordinary file")
            if fault := _fault_of_size(place.stat().st_size):
                return Node(path, fault=fault)
            place.open("rb").close()
        except (OSError, RuntimeError) as error:  # Before Python 3.13, a loop of links is a RuntimeError.
            return Node(path, fault=f"cannot be read: {getattr(error, 'strerror', error)}")
        return self.zip(path, place) if is_a_zip(path) else Node(path, place)

    def zip(self, path: PurePosixPath, file: Path | io.BytesIO) -> Node:
        zips = [each for each in (path, *path.parents) if is_a_zip(each)]  # The last is the student's own.
        if len(zips) > MAX_ZIPS_DEEP:
            return Node(path, fault=f"is too deep: the limit is {MAX_ZIPS_DEEP} zips, one inside another")
        try:
            archive = ZipFile(file)
        except DAMAGED as error:
            return Node(path, fault=f"cannot be opened as a zip: {getattr(error, 'strerror', None) or error}")
        with archive:
            members = _members_of(archive)
            allowances = [self._of_a_zip(zips[-1]), self._of_the_class] if zips else [self._of_the_class]
            if fault := _spend(allowances, members):
                return Node(path, fault=fault)
            return _tree(path, members, partial(self._unpacked, archive))

    def _unpacked(self, archive: ZipFile, path: PurePosixPath, info: ZipInfo) -> Node:
        if fault := _fault_of_member(info):
            return Node(path, fault=fault)
        try:
            with archive.open(info) as member:
                data = member.read(info.file_size + 1)  # The size stops a member that is larger than it claims.
        except DAMAGED:
            return Node(path, fault="is damaged in its zip")
        if is_a_zip(path):
            return self.zip(path, io.BytesIO(data))
        place = next(self._places).with_suffix(".ipynb" if is_a_notebook(path) else "")
        place.write_bytes(data)
        return Node(path, place)


def _tree(path: PurePosixPath, members: Sequence[_Member], unpacked: Callable[[PurePosixPath, ZipInfo], Node]) -> Node:
    """The folder that has these members."""
    contents, folders = [], defaultdict(list)
    for (name, *rest), info in (member for member in members if member.parts):
        if rest or info.is_dir():
            folders[name].append(_Member(tuple(rest), info))
        else:
            contents.append(unpacked(path / name, info))
    contents += [_too_deep(path / name) or _tree(path / name, inner, unpacked) for name, inner in folders.items()]
    return Node(path, contents=sorted(contents, key=lambda node: node.path))


def _members_of(archive: ZipFile) -> list[_Member]:
    """Its members. In place of clutter comes its folder, so that a student who has nothing else still gets a row."""
    members = [_Member(_parts_of(info), info) for info in archive.infolist()]
    folder = ZipInfo("folder/")
    paths = {parts[: parts.index(sign) + 1] for parts, _ in members for sign in MADE_WITH if sign in parts}

    def without_clutter(member: _Member) -> _Member:
        for depth, name in enumerate(member.parts[:MAX_FOLDERS_DEEP]):
            above = member.parts[:depth]
            if _is_clutter(name, beside=[sign for sign in MADE_WITH if (*above, sign) in paths]):
                return _Member(above, folder)
        return member

    return list(dict.fromkeys(map(without_clutter, members)))


def _parts_of(info: ZipInfo) -> tuple[str, ...]:
    """A member's path. macOS writes UTF-8 names without saying so, and some Windows programs write backslashes."""
    name = info.filename
    if not info.flag_bits & HAS_A_UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    info.filename = unicodedata.normalize("NFC", name).replace("\\", "/")  # `is_dir` reads it too.
    return tuple(part for part in info.filename.split("/") if part not in ("", ".", ".."))


def _spend(allowances: Sequence[_Allowance], members: Sequence[_Member]) -> str:
    """Take these members from each allowance. If one has no room for them, take nothing, and return its fault."""
    size = sum(info.file_size for _, info in members if not _fault_of_member(info))
    for allowance in allowances:
        if size > allowance.size or len(members) > allowance.files:
            return allowance.fault
    for allowance in allowances:
        allowance.size -= size
        allowance.files -= len(members)
    return ""


def _fault_of_member(info: ZipInfo) -> str:
    if info.flag_bits & IS_ENCRYPTED:
        return "needs a password"
    if stat.S_ISLNK(info.external_attr >> 16):
        return "is a link"
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Python cannot limit what the other methods unpack.
        return "is compressed by another method than a zip's usual one, Deflate"
    return _fault_of_size(info.file_size)


def _fault_of_size(size: int) -> str:
    return f"is too large: the limit for a file is {MAX_FILE_BYTES // MB} MB" if size > MAX_FILE_BYTES else ""


def _too_deep(path: PurePosixPath) -> Node | None:
    fault = f"is too deep: the limit is {MAX_FOLDERS_DEEP} folders"
    return Node(path, contents=[], fault=fault) if len(path.parts) > MAX_FOLDERS_DEEP else None


def _is_clutter(name: str, beside: Container[str]) -> bool:
    """Whether a tool made it: a hidden file, a cache, a part of a virtual environment, or earlier marks."""
    return bool(CLUTTER.fullmatch(name)) or any(name in made and sign in beside for sign, made in MADE_WITH.items())


def _as_text(name: str) -> str:
    """A file's name as printable text. An old archive may have given it one that is not valid UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")
