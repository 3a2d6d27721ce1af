"""The check of one file. `judge` runs in the student's own process, and `assessment_in` reads what it sent back."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import describe
from ..check.checker import check_fill
from ..check.report import Report, Verdict
from ..check.score import Band
from ..entries import TEST_NAME
from ..problems.catalog import problem_for
from ..program.call_graph import CallGraph
from ..program.cells import cells_of_misplaced_code, parse_cell, read_file
from .marks import Mark
from .processes import TaskResult

NOT_JUDGED = "unreadable", "no-entry", "several-entries"
MISSING_MODULE = re.compile(r"No module named '[\w.]+'|attempted relative import")


class Assessment(NamedTuple):
    """A file's mark, with what tells an attempt from a helper."""

    mark: dict[str, Any]  # The fields of a `Mark`.
    may_be_an_attempt: bool = True  # Not if its functions are at most printers, tests or small tools.
    has_the_usual_name: bool = False
    function: str = ""  # Words such as "my_fill, at line 1 of cell 20".
    page_body: str = ""

    @classmethod
    def not_judged(cls, kind: str, cause: str, message: str, may_be_an_attempt: bool = True) -> "Assessment":
        """The assessment of work that gets no score."""
        fields = {"passed": False, "kind": kind, "score": None, "message": message, "cause": cause}
        return cls(fields | {"line": None, "line_number": None, "remarks": [], "summary_html": ""}, may_be_an_attempt)

    @classmethod
    def unreadable(cls, message: str) -> "Assessment":
        return cls.not_judged("unreadable", "cannot be read", message)

    @property
    def score(self) -> float | None:
        score: float | None = self.mark["score"]
        return score


def judge(path: str, with_page: bool, options: dict[str, Any]) -> Iterator[Assessment | str]:
    """The assessment of a file, and then the body of its page. So the mark stands even if the stepper's run crashes."""
    try:
        os.chdir(Path(path).parent)  # A student runs a program from its own folder.
        file = Path(Path(path).name)
        report = check_fill(file, **options)
        assessment = _without_a_score(report, file) or _with_a_score(report, file, options)
    except OSError as error:
        assessment = Assessment.unreadable(f"The file cannot be read: {error.strerror}.")
    except Exception as error:
        assessment = Assessment.not_judged(
            "crashed", "could not be checked", f"The check stopped with {describe(error)}."
        )
    yield assessment
    if with_page and assessment.score is not None:
        yield report.page_body()


def assessment_in(result: TaskResult) -> Assessment:
    """The assessment that a process sent, or else one that says how the process ended."""
    with suppress(LookupError, TypeError):
        assessment = Assessment(*result.values[0])
        Mark(**assessment.mark, student="")  # This checks its fields, since a student's code ran in that process.
        return assessment._replace(page_body="".join(result.values[1:]))
    if result.ending == "finished":
        return Assessment(_fields_of(_not_run("crashed", "Your code ended the whole Python process.")))
    return Assessment(_fields_of(_not_run(result.ending, result.reason)))


def _without_a_score(report: Report, file: Path) -> Assessment | None:
    """The assessment of a file whose report says nothing of how right the student's search is."""
    if report.kind == "no-entry" and (misplaced := cells_of_misplaced_code(file)):
        message = (
            f"No code cell has the fill. There is a function in {misplaced[0].origin}, but that is a markdown or a "
            "raw cell, which Jupyter does not run."
        )
        return Assessment.not_judged("no-entry", "has its code in a markdown cell", message, may_be_an_attempt=False)
    if report.kind in NOT_JUDGED:
        message = report.message.replace(f" {Band.NOT_RUN.reason}", "")
        is_possible = report.kind == "unreadable" or (report.kind == "several-entries" and _has_a_search(file))
        return Assessment.not_judged(report.kind, str(report.cause), message, may_be_an_attempt=is_possible)
    if report.score <= Band.ATTEMPT.score and (missing := MISSING_MODULE.search(report.message)):
        message = f"Your code needs a module that is not installed, and is not beside it ({missing[0]})."
        return Assessment.not_judged("raises", "needs a module that is missing", message)
    return None


def _with_a_score(report: Report, file: Path, options: dict[str, Any]) -> Assessment:
    if not (checked := report.function_checked()):  # It could not be loaded, so any function in it may be the fill.
        return Assessment(_fields_of(report), may_be_an_attempt=any("def " in cell.text for cell in read_file(file)))
    label, place = checked
    name = label.rpartition(".")[2]
    return Assessment(
        _fields_of(report),
        may_be_an_attempt=report.score > 0 and not TEST_NAME.match(name),
        has_the_usual_name=bool(options["entry"]) or problem_for(options["problem"]).is_usual_name(name),
        function=f"{label}, at line {place.number}{place.origin and f' of {place.origin}'}",
    )


def _has_a_search(file: Path) -> bool:
    statements: list[ast.stmt] = []
    for cell in read_file(file):
        with suppress(SyntaxError):
            statements += parse_cell(cell.text, 0)
    functions = (node for each in statements for node in ast.walk(each) if isinstance(node, ast.FunctionDef))
    return any(map(CallGraph(statements).has_a_search, functions))


def _not_run(kind: str, message: str) -> Report:
    return Report(None, Verdict(message, Band.NOT_RUN, kind))


def _fields_of(report: Report) -> dict[str, Any]:
    return report.to_dict() | {"cause": report.cause, "summary_html": report._repr_html_()}
