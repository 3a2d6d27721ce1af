"""Which of a student's files get a row: each attempt, or else one row that says why there is none."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from ...text import listed
from .downloads import Node
from .hand_ins import HELPER, TEST, HandIn, OwnFile
from .judging import Assessment

MAX_CODE_FILES = 200  # Of one student. Each is checked among copies of all the others.
PAGES_OF_A_SITE = {"link.html": "a link", "text.html": "a text entry", "onlinetext.html": "a text entry"}

Assessments = Mapping[Node, Assessment]


def files_to_check(hand_in: HandIn) -> list[OwnFile]:
    return hand_in.code if len(hand_in.code) <= MAX_CODE_FILES else []


def has_an_attempt(hand_in: HandIn, assessments: Assessments) -> bool:
    return any(_is_an_attempt(file, hand_in, assessments) for file in files_to_check(hand_in))


def rows_of(hand_in: HandIn, assessments: Assessments) -> dict[Node, Assessment]:
    """A student's rows, given the assessment of each of their `files_to_check`."""
    code = files_to_check(hand_in)
    attempts = [file for file in code if _is_an_attempt(file, hand_in, assessments)]
    marked = [file for file in attempts if not any(_serves(file, other, assessments) for other in attempts)] or attempts
    if all(assessments[file.node].mark["kind"] == "unreadable" for file in marked):
        marked += _likeliest([file for file in code if file not in attempts], hand_in, assessments)
    rows = {file.node: assessments[file.node] for file in marked}
    for node, path in hand_in.files:
        if node.may_hold_code and node.fault:
            rows[node] = Assessment.unreadable(f"{path.name} {node.fault}.")
    return rows or {hand_in.node: _without_code(hand_in)}


def _is_an_attempt(file: OwnFile, hand_in: HandIn, assessments: Assessments) -> bool:
    assessment = assessments[file.node]
    if _is_a_test(file, hand_in):
        return False
    return assessment.has_the_usual_name or (assessment.may_be_an_attempt and not HELPER.fullmatch(file.path.stem))


def _is_a_test(file: OwnFile, hand_in: HandIn) -> bool:
    """Its name is not enough, since a beginner may well call the attempt itself test.py."""
    tests_something = any(map(file.imports, hand_in.code)) or bool(file.node.references & {"pytest", "unittest"})
    return bool(TEST.fullmatch(file.path.stem)) and tests_something


def _serves(file: OwnFile, other: OwnFile, assessments: Assessments) -> bool:
    """Whether it is only a module that the other imports, or a main.py that prints the other's answer."""
    this, that = assessments[file.node], assessments[other.node]
    if other.imports(file):
        return that.has_the_usual_name or not (this.has_the_usual_name or _gives_no_answer(that))
    return file.imports(other) and _gives_no_answer(this) and not this.has_the_usual_name


def _gives_no_answer(assessment: Assessment) -> bool:
    return assessment.mark["kind"] in ("returns-no-count", "no-answer")


def _likeliest(files: list[OwnFile], hand_in: HandIn, assessments: Assessments) -> list[OwnFile]:
    """Of files with no evident attempt, the one that was most likely meant as one, if any was."""

    def score(file: OwnFile) -> float:
        return assessments[file.node].score or 0

    def is_plain(file: OwnFile) -> bool:
        return not (HELPER.fullmatch(file.path.stem) or _is_a_test(file, hand_in))

    possible = [file for file in files if is_plain(file) or score(file) > 0]
    return sorted(possible, key=lambda file: (is_plain(file), score(file), file.node.size))[-1:]


def _without_code(hand_in: HandIn) -> Assessment:
    if len(hand_in.code) > MAX_CODE_FILES:
        return Assessment.unreadable(f"There are too many .py and .ipynb files: the limit is {MAX_CODE_FILES}.")
    names = [_in_words(file.path) for file in hand_in.files]
    message = f"There is no attempt in a .py or .ipynb file, only {listed(names)}." if names else "There is no file."
    return Assessment.not_judged("no-code", "has no code to mark", message)


def _in_words(path: PurePosixPath) -> str:
    return f"{PAGES_OF_A_SITE[path.name]} ({path.name})" if path.name in PAGES_OF_A_SITE else path.name
