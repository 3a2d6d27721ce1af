"""The checker's verdict as a notebook shows it."""

import base64
import re
from collections.abc import Collection, Iterable
from html import escape
from typing import Any

from IPython.display import display

from ..engine.cells import Cell
from ..engine.errors import integer, one_of, quoted
from ..engine.labels import COVERED, EMPTY
from ..floodfill.checking.checker import Verdict, check, same_luck
from ..floodfill.checking.first_fault import first_fault
from ..floodfill.checking.own_cases import own_cases
from ..floodfill.checking.technique import TECHNIQUES
from ..floodfill.lesson import Lesson
from ..floodfill.problems.board import with_opened
from ..floodfill.problems.catalog import problem_named
from ..floodfill.problems.trials import Trial
from ..floodfill.running.authorship import Fill
from ..render.grid_svg import grid_picture
from ..render.svg import picture
from .stepper import FloodFill

SEED = 1
COLUMN = 'style="text-align: center; padding: 0.3em 0.7em"'
CELL_PIXELS, MOST_PIXELS = 36, 420


class Report:
    """What `check_fill` found. It is true if the fill passed.

    Every report has `passed`, a `message` for the student, and a `score` from 0 to 1. `remarks` says where a fill that
    passes is wasteful or too deep. A failure has a `kind`, and a smallest `map`, `start` and `color` that show it.
    `line` is the text of the student's line to look at. Whatever does not apply is None.
    """

    def __init__(self, fill: Fill, verdict: Verdict) -> None:
        self._fill, self._mended, self._trial, self._suspect = fill, verdict.mended, verdict.trial, verdict.suspect
        self.message, self.kind = verdict.message, verdict.kind
        self.score, self.remarks = verdict.score, verdict.remarks
        self.passed = verdict.kind is None
        self.line = verdict.suspect.text if verdict.suspect else None
        self.map = self._trial.problem.as_map(self._trial.case) if self._trial else None
        self.start = self._trial.case.start if self._trial else None
        self.color = self._trial.case.color if self._trial else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if not self._trial:
            return f"Passed. {self.message}"
        noun = "map" if self._trial.problem.name == "minesweeper" else "grid"
        start = f", from {self.start}" if self.start else ""
        color = f", with the colour {self.color}" if self.color is not None else ""
        return f"Failed ({self.kind}). {self.message}\nOn this {noun}{start}{color}:\n{self.map}"

    def _repr_html_(self) -> str:
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.message))
        message = re.sub(r"(?<=The line is: )([^<]+)$", r"<code>\1</code>", message)
        verdict = f"<p><strong>{'Passed' if self.passed else 'Not yet'}.</strong> {message}</p>"
        # The classes keep a notebook from reading two dollar signs as a formula.
        shown = verdict + (_comparison(self._trial) if self._trial and not self._trial.passed else "")
        return f'<div class="tex2jax_ignore mathjax_ignore">{shown}</div>'

    def _ipython_display_(self) -> None:
        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if self._trial:
            display(self._stepper(self._trial))

    def _stepper(self, trial: Trial) -> FloodFill:
        with same_luck():
            lesson = Lesson(trial.problem, trial.case, [self._fill], self._suspect)
        return FloodFill(lesson, step=first_fault(trial, lesson.recordings[0], self._mended))


def check_fill(
    fill: Fill,
    problem: str = "minesweeper",
    *,
    boards: Iterable[Any] | None = None,
    seed: int | None = None,
    require: str | None = None,
) -> Report:
    """Try a student's function on many boards, and say what is wrong with it, if anything.

    `problem` says what `fill` is: "minesweeper" for fill(board, start) or fill(board, row, col), "paint" for
    paint(grid, row, col, color), or "islands" for islands(grid). `boards` are your own (map or grid, start) pairs,
    which are tried as well. `seed` picks other random boards. `require` asks for a technique: "recursive",
    "iterative" or "breadth-first".

    >>> report = check_fill(lambda board, start: board.reveal(start))
    >>> report.passed, report.kind, report.map, report.start
    (False, 'misses-cells', '..', (0, 0))
    """
    if not callable(fill):
        raise TypeError(f"check_fill needs the function itself, as in check_fill(my_fill), not {quoted(fill)}")
    chosen = problem_named(problem)
    technique = None if require is None else one_of("require", require, TECHNIQUES)
    seed = SEED if seed is None else integer("seed", seed)
    return Report(fill, check(chosen, fill, own_cases(chosen, boards), seed, technique))


def _comparison(trial: Trial) -> str:
    case, differences = trial.case, trial.missing | trial.extra
    if trial.problem.name == "islands":
        count = escape(quoted(trial.answer)) if trial.finished else "no answer"
        columns = {"The grid": _image(trial, case.grid), "Expected": trial.expected, "Your fill": count}
    else:
        answers = {"Expected": trial.expected, "Your fill": trial.answer}
        columns = {"Before": _image(trial, case.grid)} if trial.problem.name == "paint" else {}
        columns |= {title: _image(trial, _view(trial, answer), differences) for title, answer in answers.items()}
    start = f" the start is {case.start}" if case.start else " each group of 1s is an island"
    color = f", and the new colour is {case.color}" if case.color is not None else ""
    frames = " The cells that differ have a frame." if differences else ""
    return (
        f"<p>On this {case.rows}x{case.cols} {trial.problem.noun}{start}{color}.{frames}</p><table>"
        f"<tr>{''.join(f'<th {COLUMN}>{title}</th>' for title in columns)}</tr>"
        f"<tr>{''.join(f'<td {COLUMN}>{column}</td>' for column in columns.values())}</tr></table>"
    )


def _view(trial: Trial, answer: Any) -> list[str]:
    case, cells = trial.case, trial.problem.cells(trial.case, answer)
    if trial.problem.name == "minesweeper":
        return with_opened(trial.problem.as_map(case).replace(EMPTY, COVERED).split(), case.grid, cells)
    rows = [list(row) for row in case.grid]
    for row, col in cells:
        text = str(answer[row][col])
        rows[row][col] = text if len(text) == 1 and text.isdigit() else "?"
    return ["".join(row) for row in rows]


def _image(trial: Trial, view: Collection[str], framed: Collection[Cell] = ()) -> str:
    """As an image, which no host strips."""
    name, rows = trial.problem.name, list(view)
    svg = picture(rows, framed) if name == "minesweeper" else grid_picture(rows, name, framed)
    side = min(CELL_PIXELS, max(MOST_PIXELS / max(trial.case.rows, trial.case.cols), 8))
    width = round(side * (trial.case.cols + (0 if name == "minesweeper" else 1)))
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" width="{width}" alt="{" ".join(rows)}">'
