"""Which of a student's files get a row: each attempt, or else one row that says why there is none."""

from collections.abc import Mapping, Sequence

from ...text import listed
from .downloads import Node
from .hand_ins import HandIn, OwnFile
from .judging import Assessment, unreadable
from .marks import Mark
from .students import SMALLEST_CLASS, possible_students_in
from .uploads import HELPER, TEST

MAX_CODE_FILES = 200  # Of one student. Each is checked among copies of all the others.
PAGES_OF_A_SITE = {"link.html": "a link", "text.html": "a text entry", "onlinetext.html": "a text entry"}
TEST_LIBRARIES = {"pytest.py", "unittest.py"}  # As `OwnFile.references` has them.
NO_ANSWER = "returns-no-count", "no-answer"  # The kinds of mark that a function gets if it returns nothing.

Assessments = Mapping[Node, Assessment]


def files_to_check(hand_in: HandIn) -> list[OwnFile]:
    return hand_in.code if len(hand_in.code) <= MAX_CODE_FILES else []


def nodes_that_may_get_a_row(hand_in: HandIn) -> list[Node]:
    files = [file.node for file in hand_in.files if file.node.may_hold_code]
    wholes = [each.nodes[0] for each in (hand_in, *possible_students_in(hand_in))]
    return list(dict.fromkeys(files + wholes))


def attempts_in(hand_in: HandIn, assessments: Assessments) -> list[OwnFile]:
    """The files that attempt the problem, given the assessment of each of the `files_to_check`."""
    found = []
    for file in files_to_check(hand_in):
        assessment = assessments[file.node]
        is_named_otherwise = HELPER.fullmatch(file.path.stem) or _is_a_test(file, hand_in)
        if assessment.has_the_usual_name or (assessment.may_be_an_attempt and not is_named_otherwise):
            found.append(file)
    imports = ((user, module) for user in found for module in hand_in.used_by(user) if module in found)
    serving = {_the_one_that_serves(user, module, assessments) for user, module in imports}
    return [file for file in found if file not in serving] or found  # If two files each serve the other, both stay.


def rows_of(hand_in: HandIn, assessments: Assessments) -> dict[Node, Assessment]:
    """A student's rows. A folder with many attempts may be a class after all, so then each thing in it gets a row."""
    rows = _own_rows(hand_in, assessments)
    classmates = possible_students_in(hand_in)
    without_a_row = [each for each in classmates if not any(file.node in rows for file in each.files)]
    if len(classmates) - len(without_a_row) >= SMALLEST_CLASS:
        for classmate in without_a_row:
            rows |= _own_rows(classmate, assessments)
    return rows


def _own_rows(hand_in: HandIn, assessments: Assessments) -> dict[Node, Assessment]:
    marked = attempts_in(hand_in, assessments)
    if all(assessments[file.node].mark.kind == "unreadable" for file in marked):
        marked += _likeliest([file for file in files_to_check(hand_in) if file not in marked], hand_in, assessments)
    rows = {file.node: assessments[file.node] for file in marked}
    for file in hand_in.files:
        if file.node.may_hold_code and file.node.fault:
            rows[file.node] = unreadable(f"{file.path.name} {file.node.fault}.")
    return rows or {hand_in.nodes[0]: _without_code(hand_in)}


def _is_a_test(file: OwnFile, hand_in: HandIn) -> bool:
    """Whether it has the name of a test, and tests something. A beginner may well call the attempt itself test.py."""
    if not TEST.fullmatch(file.path.stem):
        return False
    return any(each.node.is_code for each in hand_in.used_by(file)) or bool(file.references & TEST_LIBRARIES)


def _the_one_that_serves(user: OwnFile, module: OwnFile, assessments: Assessments) -> OwnFile | None:
    """The module if it is only a helper, or else its user if that is a main.py which prints the module's answer."""
    if assessments[user.node].has_the_usual_name:
        return module
    if assessments[user.node].mark.kind in NO_ANSWER:
        return user
    return None if assessments[module.node].has_the_usual_name else module


def _likeliest(files: Sequence[OwnFile], hand_in: HandIn, assessments: Assessments) -> list[OwnFile]:
    """Of files with no evident attempt, the one that was most likely meant as one, if any was."""

    def score(file: OwnFile) -> float:
        return assessments[file.node].mark.score or 0

    no_helpers = (file for file in files if not HELPER.fullmatch(file.path.stem))
    plain = [file for file in no_helpers if score(file) > 0 or not _is_a_test(file, hand_in)]
    possible = plain or [file for file in files if score(file) > 0]
    return sorted(possible, key=lambda file: (score(file), file.node.size))[-1:]


def _without_code(hand_in: HandIn) -> Assessment:
    if len(hand_in.code) > MAX_CODE_FILES:
        return unreadable(f"There are too many .py and .ipynb files: the limit is {MAX_CODE_FILES}.")
    names = [PAGES_OF_A_SITE.get(file.path.name, file.path.name) for file in hand_in.files]
    message = f"There is no attempt in a .py or .ipynb file, only {listed(names)}." if names else "There is no file."
    return Assessment(Mark(kind="no-code", cause="has no code to mark", message=message))
