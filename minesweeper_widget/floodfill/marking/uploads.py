"""What the name of a file or a folder says: whose it is, what they called it, and whether it is a student's at all."""

import re
from typing import NamedTuple

from .downloads import Node
from .names import short_name

# Such as leeann_LATE_1042_88731_lab.py, leeann_1042_link.html, or anon_Xk3f9_88731_lab.py.
CANVAS = re.compile(r"(?P<who>(LATE_)?anon_\w{5}|.+?_\d+)_((?P<id>\d+)_|(?=(link|text)\.html$))(?P<name>.+)")
# Such as the folder Ann Lee_1042_assignsubmission_file, or with no folders Ann Lee_1042_assignsubmission_file_lab.py.
MOODLE = re.compile(r"(?P<who>.+_\d+)_assignsubmission_[a-z]+_?(?P<name>.*)")
# Such as Lab 3_alee_attempt_2026-10-01-12-30-05_lab.py. The receipt beside it has only ".txt" after the time.
BLACKBOARD = re.compile(r"(?P<who>.+)_attempt_(?P<id>\d{4}(-\d\d){5})(_(?P<name>.+)|\.txt)")
# Such as 1042-88731 - Ann Lee - Oct 1, 2026 1230 PM - lab.py.
BRIGHTSPACE = re.compile(r"(?P<who>\d+-\d+ - .+?) ?- [^-]*\d{4}[^-]* - (?P<name>.+)")
LATE = re.compile(r"(?<![^_])LATE_(?=\d+$|anon_)", re.IGNORECASE)
NUMBERED = r"(-\d+| ?\(\d+\))+"
COPY_NUMBER = re.compile(rf"{NUMBERED}(?=\.py$)")  # Canvas makes utils-1.py of a file that is handed in again.
ADDED_TO_A_NAME = re.compile(rf"{NUMBERED}(?=\.\w+$)|(?<=\.py)\.txt$")  # As in map (1).csv or utils.py.txt.

# These match a file's or a folder's name, with no suffix, that is unlikely to be a student's.
HELPER = re.compile(r"(\w+_)?(utils?|utilities|helpers?)|common|lib|setup|conftest|__init__", re.IGNORECASE)
TEST = re.compile(r"tests?([_\d].*)?|.*_tests?", re.IGNORECASE)
PAPERWORK = re.compile(
    r"readme|licen[cs]e|requirements|makefile|pyproject|grades|marks|index|(\w+_)?(roster|metadata)", re.IGNORECASE
)
PART_OF_A_PROJECT = re.compile(  # With a longer number, such a word is a student's ID, as in submission_88731.
    r"(src|source|code|lib|main|test|data|input|output|result|example|doc|note|notebook|report|writeup"
    r"|image|img|figure|screenshot|island|paint|minesweeper|maze|flood_?fill"
    r"|cs|comp|lab|part|week|hw|homework|assignment|project|ex|exercise|task|q|question|problem|solution|submission"
    r"|v|version|attempt|old|new|draft|final|backup)s?[\W_]*\d{0,2}",
    re.IGNORECASE,
)


class Upload(NamedTuple):
    """A file, a folder or a zip in the class's folder, with whose it is and what they called it."""

    node: Node
    owner: str
    own_name: str
    is_from_a_site: bool = False
    number: int = 0  # A later file has a higher one.


def upload_of(node: Node) -> Upload:
    name = node.path.name
    if found := BLACKBOARD.fullmatch(name):
        time = int(found["id"].replace("-", ""))
        return Upload(node, found["who"], found["name"] or "receipt.txt", is_from_a_site=True, number=time)
    if found := MOODLE.fullmatch(name) or BRIGHTSPACE.fullmatch(name):
        return Upload(node, found["who"], found["name"] or name, is_from_a_site=True)
    found = CANVAS.fullmatch(name)
    if found and not PART_OF_A_PROJECT.fullmatch(found["who"].rstrip("_0123456789")):  # As in lab3_2026_1042_ann.py.
        owner, own_name = LATE.sub("", found["who"]), COPY_NUMBER.sub("", found["name"])
        return Upload(node, owner, own_name, is_from_a_site=True, number=int(found["id"] or 0))
    return Upload(node, short_name(node).name, name)
