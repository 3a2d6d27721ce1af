"""The check of one file. `judge` runs in the student's own process, and `assessment_in` reads what it sent back."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

from ..check.checker import check_fill
from ..check.report import Report, Verdict
from ..check.score import Band
from ..entries import TEST_NAME
from ..problems.catalog import problem_for
from ..program.call_graph import CallGraph
from ..program.cells import cells_of_misplaced_code, parse_cell, read_file
from ..program.script import DEFINED
from .marks import Mark
from .processes import TaskResult

MISSING_MODULE = re.compile(r"(No module named|no package specified for) '[\w.-]+'|attempted relative import")
# For text that Python cannot parse: a `while` loop, a list that grows, or a call of a function that it defines.
SIGN_OF_A_SEARCH = re.compile(r"\bwhile\b|\.append\(|def (\w+)\(.*\b\1\(", re.DOTALL)
IN_MARKDOWN = "has its code in a markdown cell"
MISPLACED = "There is a function in {}, but that is a markdown or raw cell, and is not run."


@dataclass(frozen=True)
class Assessment:
    """A file's mark, with what tells an attempt from a helper."""

    mark: Mark
    may_be_an_attempt: bool = True  # Not if its functions are at most printers, tests or small tools.
    has_the_usual_name: bool = False  # Whether the function that was checked has it, or the name given as `entry`.
    function: str = ""  # Words such as "my_fill, at line 1 of cell 20".
    page_body: str = ""


def unreadable(message: str) -> Assessment:
    return Assessment(Mark(kind="unreadable", cause="cannot be read", message=message))


def judge(path: str, with_page: bool, options: dict[str, Any]) -> Iterator[dict[str, Any] | str]:
    """The assessment of a file, and then the body of its page. So the mark stands even if the stepper's run crashes."""
    os.chdir(Path(path).parent)  # A student runs a program from its own folder.
    file = Path(Path(path).name)
    report = check_fill(file, **options)
    assessment = _without_a_score(report, file, options) or _with_a_score(report, file, options)
    yield asdict(replace(assessment, mark=_without_the_folder(assessment.mark)))
    if with_page and assessment.mark.score is not None:
        yield report.page_body()


def assessment_in(result: TaskResult) -> Assessment:
    """The assessment that a process sent, or else one that says how the process ended."""
    with suppress(LookupError, TypeError):  # A student's code ran in that process, so it may have sent anything.
        fields = result.values[0]
        return replace(Assessment(**fields), mark=Mark(**fields["mark"]), page_body="".join(result.values[1:]))
    if result.ending == "raised":  # A check reports a student's errors, so this one is the checker's own.
        return Assessment(Mark(kind="crashed", cause="could not be checked", message=result.reason))
    kind = "timed-out" if result.ending == "timed-out" else "crashed"
    verdict = Verdict(result.reason or "Your code ended the whole Python process.", Band.NOT_RUN, kind)
    return Assessment(_mark_of(Report(None, verdict)))


def _without_a_score(report: Report, file: Path, options: dict[str, Any]) -> Assessment | None:
    """The assessment of a file whose report says nothing of how right the student's search is."""
    mark = Mark(kind=report.kind, cause=report.cause, message=report.message.replace(f" {Band.NOT_RUN.reason}", ""))
    if report.kind == "unreadable":
        return unreadable(mark.message)
    if report.kind == "several-entries":
        return Assessment(mark, may_be_an_attempt=_has_a_fill(file, options))
    if report.kind == "no-entry":
        if misplaced := cells_of_misplaced_code(file):
            cause = mark.cause if _has_a_fill(file, options) else IN_MARKDOWN
            mark = replace(mark, cause=cause, message=f"{mark.message} {MISPLACED.format(misplaced[0].origin)}")
        return Assessment(mark, may_be_an_attempt=False)
    if report.score == 0 and (checked := report.function_checked()):  # The starter's stub may still be there.
        for cell in cells_of_misplaced_code(file):
            if checked[0].rpartition(".")[2] in DEFINED.findall(cell.text) and SIGN_OF_A_SEARCH.search(cell.text):
                return Assessment(Mark(kind="no-entry", cause=IN_MARKDOWN, message=MISPLACED.format(cell.origin)))
    if report.score <= Band.ATTEMPT.score and (missing := MISSING_MODULE.search(report.message)):
        message = f"Your code needs a module that the checker cannot import ({missing[0]})."
        mark = Mark(kind="raises", cause="needs a module that is missing", message=message)
        return Assessment(mark, may_be_an_attempt=_has_a_fill(file, options))
    return None


def _with_a_score(report: Report, file: Path, options: dict[str, Any]) -> Assessment:
    if not (checked := report.function_checked()):  # It could not be loaded.
        return Assessment(_mark_of(report), may_be_an_attempt=_has_a_fill(file, options))
    label, place = checked
    name = label.rpartition(".")[2]
    return Assessment(
        _mark_of(report),
        may_be_an_attempt=report.score > 0 and not TEST_NAME.match(name),
        has_the_usual_name=bool(options["entry"]) or problem_for(options["problem"]).is_usual_name(name),
        function=f"{label}, at line {place.number}{place.origin and f' of {place.origin}'}",
    )


def _has_a_fill(file: Path, options: dict[str, Any]) -> bool:
    """Whether its text has a function with a search in it, or with the name that the fill is to have."""
    problem = problem_for(options["problem"])
    statements: list[ast.stmt] = []
    for cell in read_file(file):
        if any(name == options["entry"] or problem.is_usual_name(name) for name in DEFINED.findall(cell.text)):
            return True
        try:
            statements += parse_cell(cell.text, 0)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            if SIGN_OF_A_SEARCH.search(cell.text):
                return True
    functions = (node for each in statements for node in ast.walk(each) if isinstance(node, ast.FunctionDef))
    return any(map(CallGraph(statements).has_a_search, functions))


def _without_the_folder(mark: Mark) -> Mark:
    """An error may give the whole path of a file. That has the student's name in it, which the index must not show."""
    folder = repr(f"{Path.cwd()}{os.sep}")[1:-1]
    message, summary = mark.message.replace(folder, ""), mark.summary_html.replace(escape(folder), "")
    return replace(mark, message=message, summary_html=summary)


def _mark_of(report: Report) -> Mark:
    return Mark(**report.to_dict(), cause=report.cause, summary_html=report._repr_html_())
