"""What the Check my code page calls in its worker."""

from contextlib import suppress
from typing import Any

from minesweeper_widget import MinesweeperError, check_fill
from minesweeper_widget.floodfill.check.report import Report
from minesweeper_widget.floodfill.lesson import Lesson
from minesweeper_widget.session.stepper import StepperSession

_report: Report
_stepper: StepperSession


def check(source: str, problem: str) -> dict[str, Any]:
    """The report on a student's text."""
    global _report
    _report = check_fill(source, problem)
    return {"html": _report._repr_html_(), "line_number": _report.line_number, "passed": _report.passed}


def record(own_grid: dict[str, Any] | None) -> dict[str, Any] | None:
    """A stepper for the text that was just checked, or None if it has no run to show.

    It is on the student's `own_grid`, as `answer` gave it. With none, it is at the fault, or on the problem's example
    if the text passed.
    """
    global _stepper
    shown = _report.lesson_to_watch()
    if not shown:
        return None
    lesson, step = shown
    if own_grid:
        with suppress(MinesweeperError, TypeError):  # The browser kept it, so it may be anything.
            lesson, step = Lesson(lesson.problem, lesson.problem.case(**own_grid), lesson.programs, lesson.suspect), 0
    _stepper = StepperSession(lesson, step)
    return {"state": _state(), "is_own": lesson is not shown[0]}


def answer(message: object, step: int) -> dict[str, Any]:
    """Do what a click on the stepper's grid asks, at the step that the page shows. Gives the grid if that changed."""
    _stepper.step, before = step, _stepper.lesson.case
    _stepper.answer(message)
    problem, case = _stepper.lesson.problem, _stepper.lesson.case
    grid = {"source": problem.grids.as_map(case), "start": case.start, "color": case.color}
    return {"state": _state(), "edited": None if case == before else grid}


def _state() -> dict[str, Any]:
    return {"_fit": True, **_stepper.state()}
