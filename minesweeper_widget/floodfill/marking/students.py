"""Who the students of a download are, and what in it may be the teacher's.

Each file, folder or zip in the top folder is one student's, unless `_holds_a_class` finds several students in it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .downloads import Node
from .hand_ins import HandIn, OwnFile, grouped_by_student
from .uploads import HELPER, PAPERWORK, PART_OF_A_PROJECT, TEST

NAME_OF_A_CLASS = re.compile(r"submissions|(section|class)[\W_]*(\d+|[a-z])?", re.IGNORECASE)
SMALLEST_CLASS = 3  # A folder with only two files is more likely one student's.


def hand_ins_in(nodes: Sequence[Node], is_zipped: bool, section: str = "") -> Iterator[HandIn]:
    """What each student handed in to a folder with these contents. In a `section`, that is each row's `student`."""
    hand_ins = _hand_ins_among(nodes)
    is_alone = sum(not each.may_be_the_teachers for each in hand_ins) == 1
    for hand_in in hand_ins:
        if _holds_a_class(hand_in, is_alone, is_zipped):
            yield from hand_ins_in(_contents(hand_in), is_zipped, section or ("" if is_alone else hand_in.student))
        elif section and not hand_in.is_from_a_site:
            yield replace(hand_in, student=section)
        else:
            yield hand_in


def possible_students_in(hand_in: HandIn) -> list[HandIn]:
    """The things in a folder that could each be a student's, unlike src, lab2.py or a module that is imported."""
    return [each for each in _inside(hand_in) if not PART_OF_A_PROJECT.fullmatch(each.student)]


def shared_files_for(hand_in: HandIn, teachers: Sequence[HandIn]) -> list[OwnFile]:
    """The teacher's files that lie beside a student's, and that these import or open, directly or not."""
    unused = [each for each in teachers if each.nodes[0].path.parent == hand_in.nodes[0].path.parent]
    found = list(hand_in.files)
    for user in found:  # The list grows, so that a helper's own imports are found too.
        lacking = user.references - hand_in.namesakes.keys()
        for used in [each for each in unused if lacking & each.paths]:
            unused.remove(used)
            found += used.files
    return found[len(hand_in.files) :]


def _holds_a_class(hand_in: HandIn, is_alone: bool, is_zipped: bool) -> bool:
    """Whether it is a section, or a wrapper round the class. It `is_alone` if no student's work lies beside it."""
    inside, students = _inside(hand_in), possible_students_in(hand_in)
    if hand_in.may_be_the_teachers or not inside:
        return False
    if NAME_OF_A_CLASS.fullmatch(hand_in.student):
        return True
    if len(students) == len(inside) > 1 and all(each.is_a_folder or each.is_from_a_site for each in inside):
        return True
    # Most zips have one folder round all their contents, so there it takes fewer students.
    return is_alone and len(students) >= (2 if is_zipped else SMALLEST_CLASS)


def _inside(hand_in: HandIn) -> list[HandIn]:
    """What a folder holds, less what may be the teacher's. If that is just another folder, it is what that holds."""
    if hand_in.is_from_a_site or not any(node.contents for node in hand_in.nodes):
        return []
    inside = [each for each in _hand_ins_among(_contents(hand_in)) if not each.may_be_the_teachers]
    return (len(inside) == 1 and _inside(inside[0])) or inside


def _contents(hand_in: HandIn) -> list[Node]:
    return [inner for node in hand_in.nodes for inner in node.contents or [node]]


def _hand_ins_among(nodes: Sequence[Node]) -> list[HandIn]:
    """A folder's hand-ins. One may be the teacher's if another uses it, or if it is named like utils.py."""
    hand_ins = grouped_by_student(nodes)
    used = {path for each in hand_ins for file in each.code for path in file.references - each.namesakes.keys()}

    def may_be_the_teachers(hand_in: HandIn) -> bool:
        if hand_in.is_from_a_site:
            return False
        has_such_a_name = any(kind.fullmatch(hand_in.student) for kind in (HELPER, TEST, PAPERWORK))
        return bool(used & hand_in.paths) or (has_such_a_name and not hand_in.is_a_folder)

    return [replace(each, may_be_the_teachers=may_be_the_teachers(each)) for each in hand_ins]
