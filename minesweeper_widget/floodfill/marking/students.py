"""Who the students of a download are. That is read from its names and its imports, and no code is run."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .downloads import Node
from .hand_ins import HELPER, MOODLE, TEST, HandIn, OwnFile, Upload, files_of, uploads_in

CLASS = re.compile(r"submissions|(section|class|cohort)[\W_]*(\d+|[a-z])?", re.IGNORECASE)
PART_OF_A_PROJECT = re.compile(
    r"(src|source|code|doc|data|image|img|figure|screenshot|report|notebook|example|input|output|result|v?env"
    r"|note|readme|licen[cs]e|requirement|makefile|pyproject|grade|(classroom_)?roster)s?|marks",
    re.IGNORECASE,
)
PIECE_OF_WORK = re.compile(
    r"(main|lab|part|week|hw|homework|assignment|project|ex|exercise|task|q|question|problem|v|version|attempt"
    r"|old|new|draft|final|backup|solution|submission|(flood_?)?fill|islands|paint|minesweeper|maze)[\W_]*\d*",
    re.IGNORECASE,
)


def hand_ins_in(folder: Node, from_a_zip: bool, section: str = "") -> Iterator[HandIn]:
    """What each student handed in to a class's folder. Within a `section`, that is the name which each row is given."""
    uploads = uploads_in(folder)
    used, students = _used_by_others(uploads), _named_after_students(uploads)
    by_owner = defaultdict(list)
    for upload in uploads:
        is_alone = all(each is upload for each in students)
        if not upload.is_from_a_site and _holds_a_class(upload, is_alone, from_a_zip):
            yield from hand_ins_in(upload.node, from_a_zip, section or ("" if is_alone else upload.owner))
        else:
            by_owner[upload.owner].append(upload)
    for own in by_owner.values():
        first = own[0]
        may_be_the_teachers = first.node in used or _is_named_as(first, HELPER, TEST, PART_OF_A_PROJECT)
        yield HandIn(_student(first, section), first.node, files_of(own), may_be_the_teachers)


def shared_files_for(hand_in: HandIn, teachers: Sequence[HandIn]) -> list[OwnFile]:
    """The teacher's files that lie beside a student's, and that these import or open, directly or not."""
    beside = [each for each in teachers if each.node.path.parent == hand_in.node.path.parent and each is not hand_in]
    found = list(hand_in.files)
    for user in found:  # The list grows, so that a helper's own imports are found too.
        for other in list(beside):
            if any(user.node.references & file.references_to_it() for file in other.files):
                beside.remove(other)
                found += other.files
    return found[len(hand_in.files) :]


def _student(upload: Upload, section: str) -> str:
    if upload.node.is_a_folder and MOODLE.fullmatch(upload.own_name):
        return upload.own_name
    return upload.owner if upload.is_from_a_site else section or upload.owner


def _holds_a_class(folder: Upload, is_alone: bool, from_a_zip: bool) -> bool:
    """Whether a folder wraps the class or a section of it, and so is no one student's.

    It `is_alone` if nothing beside it can be a student's. That makes a wrapper likely, most of all in a zip.
    """
    uploads = uploads_in(folder.node)
    if not uploads:
        return False
    if CLASS.fullmatch(folder.owner) or len({each.owner for each in uploads if each.is_from_a_site}) > 1:
        return True
    if is_alone and len(uploads) == 1:
        return _holds_a_class(uploads[0], is_alone, from_a_zip)
    students = _named_after_students(uploads)
    folders = [each for each in students if each.node.is_a_folder]
    if is_alone:
        return len(folders) > 1 or len(students) > (1 if from_a_zip else 2)
    return len(folders) == len(uploads) > 1


def _named_after_students(uploads: Sequence[Upload]) -> list[Upload]:
    """Those whose name may be a student's, unlike lab2.py, docs or a module that is imported."""
    used, kinds = _used_by_others(uploads), (HELPER, TEST, PART_OF_A_PROJECT, PIECE_OF_WORK)
    return [each for each in uploads if each.node not in used and not _is_named_as(each, *kinds)]


def _used_by_others(uploads: Sequence[Upload]) -> set[Node]:
    """The nodes that a file beside them imports or opens. What a course site has named is always a student's."""
    names = {each: {name for file in files_of([each]) for name in file.references_to_it()} for each in uploads}
    references = {name for each in uploads for name in each.node.references - names[each]}
    return {each.node for each in uploads if names[each] & references and not each.is_from_a_site}


def _is_named_as(upload: Upload, *kinds: re.Pattern[str]) -> bool:
    return not upload.is_from_a_site and any(kind.fullmatch(upload.owner) for kind in kinds)
