"""What the Check my code page calls in its worker."""

from typing import Any

from minesweeper_widget import check_fill
from minesweeper_widget.floodfill.check.report import Report
from minesweeper_widget.floodfill.lesson import Lesson
from minesweeper_widget.session.stepper import StepperSession

_report: Report
_stepper: StepperSession


def check(source: str, problem: str) -> dict[str, Any]:
    """The report on a student's text."""
    global _report
    _report = check_fill(source, problem)
    return {"html": _report._repr_html_(), "line_number": _report.line_number}


def record(source: str, problem: str) -> dict[str, Any] | None:
    """A stepper for the text that was just checked: at the fault, or on the problem's own grid if it passed."""
    global _stepper
    shown = (Lesson.of(None, None, source, problem), 0) if _report.passed else _report.lesson_at_fault()
    if not shown:
        return None
    _stepper = StepperSession(*shown)
    return _state()


def answer(message: object, step: int) -> dict[str, Any]:
    """Do what a click on the stepper's grid asks, at the step that the page shows."""
    _stepper.step = step
    _stepper.answer(message)
    return {"state": _state()}


def _state() -> dict[str, Any]:
    return {"_kind": "lesson", "_fit": True, **_stepper.state()}
