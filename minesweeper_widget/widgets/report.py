"""The checker's verdict as a notebook shows it."""

import base64
from collections.abc import Collection
from html import escape

from IPython.display import display

from ..engine.cells import Cell
from ..engine.labels import COVERED, EMPTY
from ..floodfill.checking.checker import check
from ..floodfill.checking.trials import Trial
from ..floodfill.problems.board import with_opened
from ..floodfill.running.authorship import Fill
from ..render.svg import picture
from .stepper import FloodFill


class Report:
    """`passed` and `message`. On failure, also the `kind` of mistake and a smallest `map` and `start` that show it."""

    def __init__(self, fill: Fill) -> None:
        self._fill = fill
        self.message, self.kind, self._trial = check(fill)
        self.passed = self._trial is None
        self.map = self._trial.case.map if self._trial else None
        self.start = self._trial.case.start if self._trial else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.passed:
            return f"Passed. {self.message}"
        return f"Failed ({self.kind}). {self.message}\nOn this map, from {self.start}:\n{self.map}"

    def _repr_html_(self) -> str:
        verdict = f"<p><strong>{'Passed' if self.passed else 'Not yet'}.</strong> {escape(self.message)}</p>"
        return verdict + (_comparison(self._trial) if self._trial else "")

    def _ipython_display_(self) -> None:
        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if not self.passed:
            display(FloodFill(self.map, self.start, self._fill))


def check_fill(fill: Fill) -> Report:
    """Try a function `fill(board, start)` on many boards, and say what is wrong with it, if anything."""
    return Report(fill)


def _comparison(trial: Trial) -> str:
    differences = trial.missing | trial.extra
    mines = trial.case.map.replace(EMPTY, COVERED).split()

    def drawn(opened: Collection[Cell]) -> str:
        view = with_opened(mines, trial.case.beneath, opened)
        svg = base64.b64encode(picture(view, differences).encode()).decode()  # As an image, which no host strips.
        return (
            f'<td><img src="data:image/svg+xml;base64,{svg}" width="{36 * len(view[0])}" alt="{" ".join(view)}"></td>'
        )

    frames = " The cells that differ have a frame." if differences else ""
    return (
        f"<p>On this {trial.case.rows}x{trial.case.cols} board the start is {trial.case.start}.{frames}</p>"
        f"<table><tr><th>Expected</th><th>Your fill</th></tr>"
        f"<tr>{drawn(trial.case.expected)}{drawn(trial.opened)}</tr></table>"
    )
