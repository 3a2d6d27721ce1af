"""How a notebook shows a report: its card, and under that the stepper."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import ParamSpec

from ..floodfill.check import checker
from ..floodfill.check.report import Report

Arguments = ParamSpec("Arguments")


class NotebookReport(Report):
    __doc__ = Report.__doc__

    def __init__(self, report: Report) -> None:
        vars(self).update(vars(report))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        display(*self._steppers())

    def _display_(self) -> object:
        """What marimo shows, since it takes one value for a cell."""
        marimo = import_module("marimo")
        return marimo.vstack([marimo.Html(self._repr_html_()), *self._steppers()])

    def _steppers(self) -> list[object]:
        from .stepper import FloodFill  # An autograder never shows a report, so it need not load anywidget.

        shown = self.lesson_to_watch()
        return [FloodFill(shown[0], step=shown[1])] if shown else []


def _for_notebooks(check: Callable[Arguments, Report]) -> Callable[Arguments, Report]:
    @wraps(check, assigned=("__name__", "__qualname__", "__doc__"))
    def check_fill(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Report:
        return NotebookReport(check(*arguments, **keywords))

    return check_fill


check_fill = _for_notebooks(checker.check_fill)
