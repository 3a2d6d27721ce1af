"""What one student handed in, under the names that they gave their files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from .downloads import Node
from .names import portable, short_name, without_zips
from .references import module_name

# Such as leeann_LATE_1042_88731_lab.py, leeann_1042_link.html, or anon_Xk3f9_88731_lab.py.
CANVAS = re.compile(r"(?P<who>(LATE_)?anon_\w{5}|.+?_\d+)_((?P<id>\d+)_|(?=(link|text)\.html$))(?P<name>.+)")
# Such as the folder Ann Lee_1042_assignsubmission_file, or with no folders Ann Lee_1042_assignsubmission_file_lab.py.
MOODLE = re.compile(r"(?P<who>.+_\d+)_assignsubmission_[a-z]+_?(?P<name>.*)")
LATE = re.compile(r"(?<![^_])LATE_(?=\d+$|anon_)", re.IGNORECASE)
COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))+(?=\.py$)")  # Canvas makes utils-1.py of a file that is handed in again.

HELPER = re.compile(r"(\w+_)?(utils?|utilities|helpers?)|common|lib|setup|conftest|__init__", re.IGNORECASE)
TEST = re.compile(r"tests?([_\d].*)?|.*_tests?", re.IGNORECASE)


class Upload(NamedTuple):
    """A node in a class's folder, with whose it is and what they called it."""

    node: Node
    owner: str
    own_name: str
    is_from_a_site: bool = False  # Whether Canvas or Moodle named it.
    number: int = 0  # Canvas gives a later file a higher one.


class OwnFile(NamedTuple):
    """A file of a student's, and the path that it has among their others."""

    node: Node
    path: PurePosixPath

    def references_to_it(self) -> set[str]:
        """How a file in the class's folder would import it or open it."""
        return {module_name(self.path), str(self.path)} - {""}

    def imports(self, other: "OwnFile") -> bool:
        """Whether it may import another of the student's files. lab/search.py is both `search` and `lab.search`."""
        parts = module_name(other.path).split(".")
        names = {".".join(parts[start:]) for start in range(len(parts))} - {""}
        return other != self and bool(names & self.node.references)


@dataclass(frozen=True, eq=False)
class HandIn:
    """All that one student handed in."""

    student: str
    node: Node  # Their folder, or one of their files.
    files: Sequence[OwnFile]
    may_be_the_teachers: bool  # If so, it is a student's only if it has an attempt. So is utils.py or README.md.

    @property
    def code(self) -> list[OwnFile]:
        return [file for file in self.files if file.node.is_code and not file.node.fault]


def uploads_in(folder: Node) -> list[Upload]:
    """The nodes of a class's folder, each with its owner."""
    nodes = folder.contents or ()
    ids = [found.group("who", "id") for node in nodes if (found := CANVAS.fullmatch(node.path.name))]
    # Canvas numbers each file, so a folder of lab_1_2_ann.py and lab_1_2_bob.py does not come from there.
    may_be_from_canvas = len(ids) == 1 or len(set(ids)) > 1
    return [_upload(node, may_be_from_canvas) for node in nodes]


def files_of(uploads: Sequence[Upload]) -> list[OwnFile]:
    """The files in one student's uploads. Of several with one name, the latest keeps it."""
    nodes: dict[PurePosixPath, Node] = {}
    for upload in sorted(uploads, key=lambda upload: -upload.number):
        for node in upload.node.files():
            path = without_zips(upload.own_name / node.path.relative_to(upload.node.path))
            path = PurePosixPath(portable(str(path)))
            if path in nodes:
                path = path.with_name(f"{len(nodes)}-{path.name}")
            nodes[path] = node
    return [OwnFile(node, path) for path, node in nodes.items()]


def _upload(node: Node, may_be_from_canvas: bool) -> Upload:
    name = node.path.name
    if found := MOODLE.fullmatch(name):
        return Upload(node, found["who"], found["name"] or name, is_from_a_site=True)
    if may_be_from_canvas and (found := CANVAS.fullmatch(name)):
        return Upload(node, LATE.sub("", found["who"]), COPY_NUMBER.sub("", found["name"]), True, int(found["id"] or 0))
    return Upload(node, short_name(node).name, name)
