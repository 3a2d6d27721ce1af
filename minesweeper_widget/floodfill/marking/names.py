"""The names of marks, and names that a file can have on any system."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath

from .downloads import Node, is_a_zip

MAX_NAME_BYTES = 200  # Most systems allow 255, which leaves room for a suffix.
FORBIDDEN = re.compile(
    r'[\x00-\x1f\\:*?"<>|]'  # Windows refuses these.
    r"|(?<![^/])[. ]+(?![^/])"  # A name such as ".." leads out of its folder.
    r"|\.(?=html/)"  # A folder called ann.html would be in the way of ann's page.
)


def short_name(node: Node) -> PurePosixPath:
    """Its path with no suffix, as if each zip were unpacked. A folder such as ann.lee has no suffix."""
    has_a_suffix = not node.is_a_folder or is_a_zip(node.path)
    path = node.path.with_name(node.path.stem) if has_a_suffix else node.path
    return PurePosixPath(re.sub(r"\.zip/", "/", str(path), flags=re.IGNORECASE))


def names_of(nodes: Sequence[Node]) -> dict[Node, str]:
    """A different name for each: its short name, or its whole path if another could have that name."""
    uses = Counter(path for node in nodes for path in {short_name(node), node.path})
    names = (short_name(node) if uses[short_name(node)] == 1 else node.path for node in nodes)
    return dict(zip(nodes, _distinct(map(str, names), key=str), strict=True))


def pages_of(names: Sequence[str]) -> dict[str, str]:
    """The file of each name's page. No two differ only in case or in how an accent is stored, as macOS needs."""
    stems = _distinct(map(portable, names), key=lambda stem: unicodedata.normalize("NFC", stem).casefold())
    return {name: f"pages/{stem}.html" for name, stem in zip(names, stems, strict=True)}


def portable(path: str) -> str:
    """A relative path that this system can create, even if its encoding lacks some of the letters."""
    encoding = sys.getfilesystemencoding()
    parts = (part[-MAX_NAME_BYTES:] for part in path.encode(encoding, "backslashreplace").split(b"/"))
    return FORBIDDEN.sub("_", b"/".join(parts).decode(encoding, "ignore"))


def _distinct(names: Iterable[str], key: Callable[[str], str]) -> Iterator[str]:
    """The names, with a number after each whose key has come before."""
    taken = set()
    for name in names:
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        free = next(each for each in numbered if key(each) not in taken)
        taken.add(key(free))
        yield free
