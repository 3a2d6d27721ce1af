"""The report: the checker's verdict as data, as text and as HTML."""

import base64
import re
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass, field
from html import escape
from itertools import product
from typing import Any

from ...engine.grid import Cell
from ...errors import quoted
from ...render.style import Face
from ...render.svg import Drawing, side_by_side
from .. import export
from ..lesson import Lesson
from ..problems.case import MAX_CELLS
from ..problems.problem import Problem
from ..program.program import MAIN, Program
from ..program.syntax import compiled, names_in
from ..program.text import Place
from .first_fault import first_fault
from .score import Band
from .trials import Trial

PLAIN_FIELDS = "passed", "kind", "score", "message", "line", "line_number", "remarks"
ANY_RIGHT = "One right answer"  # In place of "Expected", for a problem that has several.
# In pixels. Pictures are small, so that the stepper has room on the same screen.
SMALLEST_CELL, LEGIBLE_CELL, LARGEST_CELL = 4, 16, 30
USUAL_HEIGHT, LARGEST_IMAGE = 66, 160

# Hosts strip style sheets, so the styles are inline. Each tint is see-through, and so suits a light or a dark page.
GREEN, RED = "#2e9e57", "#d9483b"
CARD = "margin: 2px 2px 4px; padding-left: 14px; text-align: left; line-height: 1.35; border-left: 4px solid"
CODE = "font-family: ui-monospace, monospace; color: inherit; white-space: pre-wrap"
STYLES = {
    "top": "display: flex; flex-wrap: wrap; gap: 6px 20px",  # Where there is room, the pictures are beside the text.
    "finding": "flex: 1 1 300px; min-width: 0",
    "headline": "margin: 0; font-size: 1.1em",
    "line": "margin: 6px 0 0; padding: 4px 10px; border-radius: 6px; background: #d9483b1f",
    "number": "margin-right: 10px; font-size: 0.9em; font-weight: 600",
    "statement": f"{CODE}; padding: 0; background: none",
    "comparison": "min-width: 0; max-width: 100%; text-align: center",
    "figures": "display: flex; justify-content: center; gap: 18px",  # On a phone they shrink, and do not wrap.
    "figure": "min-width: 0",
    "title": "font-size: 0.9em; font-weight: 600",
    "image": "max-width: 100%; height: auto; margin: 0; vertical-align: top",
    "value": f"{CODE}; max-width: 12em; margin-top: 10px; font-size: 1.1em; overflow-wrap: anywhere",
    "caption": "width: 0; min-width: max(100%, 21em); margin: 2px 0 0; font-size: 0.85em; opacity: 0.8",
    "advice": "margin: 6px 0 0",
    "score": "opacity: 0.8",
    "cell": "white-space: nowrap",
    "code": f"{CODE}; padding: 1px 4px; border-radius: 4px; background: #8883",
}


@dataclass(frozen=True)
class Verdict:
    message: str
    band: Band
    kind: str | None = None
    trial: Trial | None = None  # The smallest failure that was found.
    suspect: Place | None = None
    repaired: Program | None = None  # The program with the edit of that line.
    remarks: list[str] = field(default_factory=list)
    cause: str = ""  # A few words that all fills with this mistake share. By default they are those of its kind.
    solved: Problem | None = None  # The problem, if the fill passed.


class Report:
    """What `check_fill` found. It is true if the fill passed.

    Every report has `passed`, a `message` for the student, and a `score` from 0 to 1. `remarks` says where a fill that
    passes is wasteful or too deep. A failure has a `kind`, a `cause` in a few words, and a smallest `map`, `start`,
    `goal` and `color` that show it. `line` is the text of the student's line to look at, and `line_number` counts
    from 1. Whatever does not apply is None.
    """

    def __init__(self, program: Program | None, verdict: Verdict) -> None:
        self._program, self._verdict = program, verdict
        trial, suspect = verdict.trial, verdict.suspect
        quote = suspect.quoted if suspect and suspect.text else ""
        self.message = " ".join(filter(None, [verdict.message, verdict.band.reason, quote]))
        self.kind, self.score, self.remarks = verdict.kind, verdict.band.score, verdict.remarks
        self.cause = verdict.cause or (verdict.kind and verdict.kind.replace("-", " "))
        self.passed = verdict.kind is None
        self.line = suspect.text if suspect else None
        self.line_number = suspect.number if suspect else None
        self.map = trial.problem.grids.as_map(trial.case) if trial else None
        self.start = trial.case.start if trial else None
        self.goal = trial.case.goal if trial else None
        self.color = trial.case.color if trial else None

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        """The verdict as plain JSON: passed, kind, score, message, line, line_number and remarks.

        >>> from minesweeper_widget import check_fill
        >>> check_fill(lambda board, start: board.reveal(start)).to_dict()["kind"]
        'misses-cells'
        """
        return {name: copy(getattr(self, name)) for name in PLAIN_FIELDS}

    def to_html(self, title: str = "Flood fill: the report") -> str:
        """One page that needs no kernel and no network, with the stepper at the fault.

        Args:
            title: The heading of the page.
        """
        return export.page(title, f"<h1>{escape(title)}</h1>{self.page_body()}")

    def page_body(self) -> str:
        """The HTML that a page has under its heading: the report, and the stepper at the fault."""
        fault = self.lesson_at_fault()
        return self._repr_html_() + (export.stepper(*fault) if fault else "")

    def function_checked(self) -> tuple[str, Place] | None:
        """For a text or a file that could be run, the name of the fill and the line that defines it or its class."""
        if self._program is None:
            return None
        entry, statements = self._program.entry, self._program.statements
        main = (statements[index] for index in self._program.modules[MAIN])
        lines = [each.lineno for each in main if entry.variable in names_in(compiled(each)).stored]
        name = ".".join(filter(None, [entry.variable, entry.method]))
        return (name, self._program.text.place(lines[-1])) if lines else None

    def lesson_to_watch(self) -> tuple[Lesson, int] | None:
        """The run and the step that a stepper under the report shows. After a pass, it is the problem's own example."""
        if (problem := self._verdict.solved) and self._program:
            return Lesson(problem, problem.case(), [self._program]), 0
        return self.lesson_at_fault()

    def lesson_at_fault(self) -> tuple[Lesson, int] | None:
        """The recorded run that shows the failure, and the step at which it first goes wrong. None if no run does."""
        trial = self._verdict.trial
        if trial is None or self._program is None or trial.case.size > MAX_CELLS:
            return None
        program = trial.program if self.kind == "keeps-state" else self._program  # It fails only in its used namespace.
        lesson = Lesson(trial.problem, trial.case, [program], self._verdict.suspect)
        return lesson, first_fault(trial, lesson.recordings[0], self._verdict.repaired)

    def __repr__(self) -> str:
        summary = f"{'Passed' if self.passed else f'Failed ({self.kind})'}. {self.message}"
        if not (trial := self._verdict.trial):
            return summary
        start = f", from {self.start}" if self.start else ""
        goal = f" to {self.goal}" if self.goal else ""
        color = f", with the colour {self.color}" if self.color is not None else ""
        return f"{summary}\nOn this {trial.problem.style.words.source}{start}{goal}{color}:\n{self.map}"

    def _repr_html_(self) -> str:
        """What went wrong, the line, the two answers and the advice, in that order."""
        trial, suspect = self._verdict.trial, self._verdict.suspect
        headline, advice = _first_sentence(self._verdict.message)
        verdict, color = ("Passed", GREEN) if self.passed else ("Not yet", RED)
        finding = _tag("p", "headline", f"<strong>{verdict}.</strong> {_prose(headline)}")
        if suspect and suspect.text:
            origin = suspect.origin and f" of {suspect.origin}"
            number = _tag("span", "number", escape(f"Line {suspect.number}{origin}"))
            finding += _tag("p", "line", f"{number} {_tag('code', 'statement', escape(suspect.text))}")
        comparison = _comparison(trial) if trial and not trial.passed else ""
        parts = [_tag("div", "top", _tag("div", "finding", finding) + comparison)]
        reason = self._verdict.band.reason
        closing = [
            advice and f"<strong>What to think about.</strong> {_prose(advice)}",
            reason and _tag("span", "score", reason),
        ]
        if any(closing):
            parts.append(_tag("p", "advice", " ".join(filter(None, closing))))
        # The stepper finds the card by its first class. The others keep two dollar signs from being read as a formula.
        return f'<div class="report-card tex2jax_ignore mathjax_ignore" style="{CARD} {color}">{"".join(parts)}</div>'


def _tag(name: str, style: str, content: str) -> str:
    return f'<{name} style="{STYLES[style]}">{content}</{name}>'


def _first_sentence(text: str) -> tuple[str, str]:
    """The first sentence and the rest. A full stop inside `code` ends no sentence."""
    first = re.match(r"(`[^`]*`|[^`])*?[.?!](?= +[A-Z`(])", text)
    return (first[0], text[first.end() :].strip()) if first else (text.strip(), "")


def _prose(text: str) -> str:
    """The text as HTML, with its `code` set as such, and no line break inside a cell's name."""
    html = re.sub(r"`([^`]+)`", lambda code: _tag("code", "code", code[1]), escape(text))
    return re.sub(r"\(-?\d+, -?\d+\)", lambda cell: _tag("span", "cell", cell[0]), html)


def _comparison(trial: Trial) -> str:
    """The expected answer beside the fill's: as grids if the answer is one, and else as values beside the grid."""
    case, words = trial.case, trial.problem.style.words
    figures, note = _values(trial) if trial.problem.answer.is_returned else _grids(trial)
    given = {"the start": case.start, "the goal": case.goal, "the new colour": case.color}
    facts = " and ".join(f"{name} is {value}" for name, value in given.items() if value is not None) or words.note
    caption = f"On this {case.rows}x{case.cols} {words.noun} {facts}. {note}" if facts else note
    shown = (_tag("div", "figure", _tag("div", "title", title) + content) for title, content in figures.items())
    return _tag(
        "div", "comparison", _tag("div", "figures", "".join(shown)) + _tag("p", "caption", _prose(caption.strip()))
    )


def _values(trial: Trial) -> tuple[dict[str, str], str]:
    """The figures for an answer that is a value, by their titles, and a note on them."""
    figures = {"The grid": _image(trial, _faces(trial, {}))}
    expected, actual = quoted(trial.expected), quoted(trial.actual) if trial.finished else "no answer"
    if expected == actual:  # Long values are cut short.
        return figures, ""
    values = {ANY_RIGHT if trial.problem.accept else "Expected": expected, "Your fill": actual}
    return figures | {title: _tag("div", "value", escape(value)) for title, value in values.items()}, ""


def _grids(trial: Trial) -> tuple[dict[str, str], str]:
    """The figures for an answer that is a grid, by their titles, and a note on them. No two are the same."""
    case, answer = trial.case, trial.problem.answer
    before = _faces(trial, {})
    expected, actual = (_faces(trial, answer.labels(case, each)) for each in (trial.expected, trial.actual))
    cells = product(range(case.rows), range(case.cols))
    differences = {(row, col) for row, col in cells if expected[row][col] != actual[row][col]}
    figures = {} if answer.uses_a_board or before in (expected, actual) else {"Before": _image(trial, before)}
    yours = "Your fill" if trial.finished else "Your fill so far"
    if not differences:
        note = (
            "A picture cannot show what is wrong." if trial.finished else "The cells are right, but it did not finish."
        )
        return figures | {yours: _image(trial, actual)}, note
    if trial.problem.accept:  # A cell that differs from one right answer need not be wrong.
        return figures | {ANY_RIGHT: _image(trial, expected), yours: _image(trial, actual)}, ""
    figures |= {"Expected": _image(trial, expected, differences), yours: _image(trial, actual, differences)}
    return figures, "The cells that differ have a frame."


def _faces(trial: Trial, labels: Mapping[Cell, str]) -> list[list[Face]]:
    """How the trial's grid looks with these labels."""
    return [
        [trial.problem.style.face(value, labels.get((row, col))) for col, value in enumerate(values)]
        for row, values in enumerate(trial.case.grid)
    ]


def _image(trial: Trial, faces: list[list[Face]], framed: Collection[Cell] = ()) -> str:
    """A grid as an image, since some hosts strip inline SVG."""
    case = trial.case
    description = "; ".join(", ".join(face.name or face.state for face in row) for row in faces)
    svg = side_by_side(description, [Drawing(faces, {"start": [case.start], "goal": [case.goal], "current": framed})])
    wanted = min(max(USUAL_HEIGHT / (case.rows + 1), LEGIBLE_CELL), LARGEST_CELL)
    side = max(min(wanted, LARGEST_IMAGE / max(case.rows, case.cols)), SMALLEST_CELL)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    size = f'width="{round(side * (case.cols + 1))}" height="{round(side * (case.rows + 1))}"'
    return f'<img src="{source}" {size} style="{STYLES["image"]}" alt="{escape(description)}">'
