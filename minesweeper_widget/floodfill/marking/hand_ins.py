"""What each student handed in, under the names that they gave their files. No code is run here."""

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import PurePosixPath

from ..program.cells import read_file, with_imports_for_runs
from ..program.outcome import SubmissionError
from ..program.script import MAX_CHARACTERS
from .downloads import Node
from .names import portable
from .uploads import ADDED_TO_A_NAME, MOODLE, Upload, upload_of

IMPORT = re.compile(r"(?:^|;)[ \t]*(?:from +([\w.]+) +import|import)\b *(\([^()]*|[^\n;#]*)", re.MULTILINE)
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
        for base, names in IMPORT.findall(with_imports_for_runs(text)):
            for name in IMPORTED_NAME.findall(names):  # `from a.b import c` may import a, a.b and a.b.c.
                for module in accumulate(f"{base}.{name}".strip(".").split("."), posixpath.join):
                    found |= {f"{module}.py", f"{module}/__init__.py"}
        return found

    @property
    def aliases(self) -> list[str]:
        """The relative paths by which code may know it. lab/search.py is both `search` and `lab.search`."""
        *folders, last = self.path.parts
        names = {last, ADDED_TO_A_NAME.sub("", last)}
        return ["/".join([*folders[start:], name]) for start in range(len(folders) + 1) for name in names]


@dataclass(frozen=True, eq=False)
class HandIn:
    """All that one student handed in."""

    student: str
    nodes: Sequence[Node]  # Their folder, or their files in the class's folder.
    files: Sequence[OwnFile]
    is_from_a_site: bool  # Whether a course site named it.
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

    @cached_property
    def namesakes(self) -> dict[str, set[OwnFile]]:
        """The files for which each relative path may stand."""
        found = defaultdict(set)
        for file in self.files:
            for alias in file.aliases:
                found[alias].add(file)
        return dict(found)

    def used_by(self, user: OwnFile) -> list[OwnFile]:
        """The student's other files that this one imports or opens.

        Each is the file beside it, or else the only one of that name, as after `sys.path.append("..")`.
        """
        used: list[OwnFile] = []
        for reference in sorted(user.references & self.namesakes.keys()):
            files = self.namesakes[reference] - {user}
            beside = [file for file in files if file.path == user.path.parent / reference]
            used += beside or (files if len(files) == 1 and not _is_standard(reference) else ())
        return used

    def copy_for(self, main: OwnFile) -> list[OwnFile]:
        """The student's files, and then those that `main` uses, directly or not, wherever it may look for them."""
        used = [main]
        for user in used:  # The list grows, so that a helper's own imports are found too.
            used += [file for file in self.used_by(user) if file not in used]
        files = {file.path: file for file in self.files}
        for file in used[1:]:
            for path in (main.path.parent / alias for alias in file.aliases if not _is_standard(alias)):
                files.setdefault(path, OwnFile(file.node, path))
        return list(files.values())


def _is_standard(path: str) -> bool:
    """Whether a file at this relative path would hide a module of the standard library."""
    return path.removesuffix(".py").removesuffix("/__init__") in sys.stdlib_module_names


def grouped_by_student(nodes: Iterable[Node]) -> list[HandIn]:
    """A hand-in for each student, given the contents of a class's folder."""
    by_owner = defaultdict(list)
    for upload in map(upload_of, nodes):
        by_owner[upload.owner].append(upload)
    return [_hand_in(uploads) for uploads in by_owner.values()]


def _hand_in(uploads: Sequence[Upload]) -> HandIn:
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
