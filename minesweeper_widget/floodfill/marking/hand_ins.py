"""What each student handed in, under the names that they gave their files. No code is run here."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import PurePosixPath
from typing import NamedTuple

from ..program.cells import read_file
from ..program.outcome import SubmissionError
from ..program.script import MAX_CHARACTERS
from .downloads import Node
from .names import portable, short_name

# Such as leeann_LATE_1042_88731_lab.py, leeann_1042_link.html, or anon_Xk3f9_88731_lab.py.
CANVAS = re.compile(r"(?P<who>(LATE_)?anon_\w{5}|.+?_\d+)_((?P<id>\d+)_|(?=(link|text)\.html$))(?P<name>.+)")
# Such as the folder Ann Lee_1042_assignsubmission_file, or with no folders Ann Lee_1042_assignsubmission_file_lab.py.
MOODLE = re.compile(r"(?P<who>.+_\d+)_assignsubmission_[a-z]+_?(?P<name>.*)")
LATE = re.compile(r"(?<![^_])LATE_(?=\d+$|anon_)", re.IGNORECASE)
COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))+(?=\.py$)")  # Canvas makes utils-1.py of a file that is handed in again.

# These match a file's or a folder's name, with no suffix, that is unlikely to be a student's.
HELPER = re.compile(r"(\w+_)?(utils?|utilities|helpers?)|common|lib|setup|conftest|__init__", re.IGNORECASE)
TEST = re.compile(r"tests?([_\d].*)?|.*_tests?", re.IGNORECASE)
PAPERWORK = re.compile(r"readme|licen[cs]e|requirements|makefile|pyproject|grades|marks|(\w+_)?roster", re.IGNORECASE)
PART_OF_A_PROJECT = re.compile(
    r"(src|source|code|lib|main|test|data|input|output|result|example|doc|note|notebook|report|writeup"
    r"|image|img|figure|screenshot|island|paint|minesweeper|maze|flood_?fill"
    r"|lab|part|week|hw|homework|assignment|project|ex|exercise|task|q|question|problem|solution|submission"
    r"|v|version|attempt|old|new|draft|final|backup)s?[\W_]*\d*",
    re.IGNORECASE,
)

IMPORT = re.compile(r"(?:^|;)[ \t]*(?:from +([\w.]+) +import|import|%run)\b *(\([^()]*|[^\n;#]*)", re.MULTILINE)
IMPORTED_NAME = re.compile(r"(?:^\(?|,)\s*([\w.*]+)")
QUOTED_PATH = re.compile(r"""["'](?:\./)?([\w /-]+\.\w+)["']""")


@dataclass(frozen=True, eq=False)
class OwnFile:
    """A file of a student's, and the path that it has among their others."""

    node: Node
    path: PurePosixPath

    @cached_property
    def references(self) -> set[str]:
        """The relative paths of the files that it may import or open. They are found even if it has a syntax error."""
        if not (self.node.is_code and self.node.source):
            return set()
        try:
            text = "\n".join(cell.text for cell in read_file(self.node.source))[:MAX_CHARACTERS]
        except (OSError, SubmissionError):
            return set()
        found = set(QUOTED_PATH.findall(text))
        for base, names in IMPORT.findall(text):
            for name in IMPORTED_NAME.findall(names):  # `from a.b import c` may import a, a.b and a.b.c.
                for module in accumulate(f"{base}.{name}".strip(".").split("."), posixpath.join):
                    found |= {f"{module}.py", f"{module}/__init__.py"}
        return found

    def imports(self, other: "OwnFile") -> bool:
        """Whether it may import another of the student's files. lab/search.py is both `search` and `lab.search`."""
        parts = other.path.parts
        return other is not self and any("/".join(parts[start:]) in self.references for start in range(len(parts)))


@dataclass(frozen=True, eq=False)
class HandIn:
    """All that one student handed in."""

    student: str
    nodes: Sequence[Node]  # Their folder, or their files in the class's folder.
    files: Sequence[OwnFile]
    is_from_a_site: bool  # Whether Canvas or Moodle named it.
    may_be_the_teachers: bool = False  # If so, it counts as a student's only if it has an attempt.

    @property
    def code(self) -> list[OwnFile]:
        return [file for file in self.files if file.node.is_code and not file.node.fault]

    @property
    def paths(self) -> set[str]:
        return {str(file.path) for file in self.files}

    @property
    def is_a_folder(self) -> bool:
        return any(node.is_a_folder for node in self.nodes)


class _Upload(NamedTuple):
    """A file, a folder or a zip in the class's folder, with whose it is and what they called it."""

    node: Node
    owner: str
    own_name: str
    is_from_a_site: bool = False
    number: int = 0  # Canvas gives a later file a higher one.


def grouped_by_student(nodes: Iterable[Node]) -> list[HandIn]:
    """A hand-in for each student, given the contents of a class's folder."""
    by_owner = defaultdict(list)
    for upload in map(_upload, nodes):
        by_owner[upload.owner].append(upload)
    return [_hand_in(uploads) for uploads in by_owner.values()]


def _upload(node: Node) -> _Upload:
    name = node.path.name
    if found := MOODLE.fullmatch(name):
        return _Upload(node, found["who"], found["name"] or name, is_from_a_site=True)
    found = CANVAS.fullmatch(name)
    if found and not PART_OF_A_PROJECT.fullmatch(found["who"]):  # In lab_3_1042_ann.py, lab_3 is no student.
        owner, own_name = LATE.sub("", found["who"]), COPY_NUMBER.sub("", found["name"])
        return _Upload(node, owner, own_name, is_from_a_site=True, number=int(found["id"] or 0))
    return _Upload(node, short_name(node).name, name)


def _hand_in(uploads: Sequence[_Upload]) -> HandIn:
    """One student's uploads together. Of several files with one name, the latest keeps it."""
    nodes: dict[PurePosixPath, Node] = {}
    for upload in sorted(uploads, key=lambda upload: -upload.number):
        for node in upload.node.files():
            path = PurePosixPath(portable(str(upload.own_name / node.path.relative_to(upload.node.path))))
            if path in nodes:
                path = path.with_name(f"{len(nodes)}-{path.name}")
            nodes[path] = node
    files = [OwnFile(node, path) for path, node in nodes.items()]
    first = uploads[0]
    student = first.own_name if MOODLE.fullmatch(first.own_name) else first.owner  # A folder keeps its whole name.
    return HandIn(student, [upload.node for upload in uploads], files, first.is_from_a_site)
