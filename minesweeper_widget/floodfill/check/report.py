"""The report: the checker's verdict as data, as text and as HTML."""

import base64
import re
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass, field
from html import escape
from typing import Any

from ...engine.grid import Cell
from ...errors import quoted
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
SMALLEST_CELL, LARGEST_CELL, LARGEST_IMAGE = 7, 36, 230  # In pixels.

# Hosts strip style sheets, so the styles are inline. Each tint is see-through, and so suits a light or a dark page.
GREEN, RED = "#2e9e57", "#d9483b"
CARD = "margin: 2px 2px 10px; padding: 2px 0 2px 14px; text-align: left; line-height: 1.45; border-left: 4px solid"
CODE = "font-family: ui-monospace, monospace; color: inherit; white-space: pre-wrap"
STYLES = {
    "headline": "margin: 0; font-size: 1.15em",
    "line": "margin: 8px 0 0; padding: 6px 10px; border-radius: 6px; background: #d9483b1f",
    "number": "margin-right: 10px; font-size: 0.9em; font-weight: 600",
    "statement": f"{CODE}; padding: 0; background: none",
    "figures": "display: flex; flex-wrap: wrap; gap: 6px 28px; margin-top: 10px",
    "pair": "display: flex; gap: 28px; max-width: 100%",  # On a phone its two halves shrink, and do not wrap.
    "figure": "min-width: 0; text-align: center",
    "title": "font-size: 0.9em; font-weight: 600",
    "image": "max-width: 100%; margin: 0",
    "value": f"{CODE}; margin-top: 20px; font-size: 1.5em; overflow-wrap: anywhere",
    "caption": "margin: 2px 0 0; font-size: 0.9em; opacity: 0.8",
    "advice": "margin: 10px 0 0; max-width: 52em",
    "score": "opacity: 0.8",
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
        parts = [_tag("p", "headline", f"<strong>{verdict}.</strong> {_prose(headline)}")]
        if suspect and suspect.text:
            origin = suspect.origin and f" of {suspect.origin}"
            number = _tag("span", "number", escape(f"Line {suspect.number}{origin}"))
            parts.append(_tag("p", "line", f"{number} {_tag('code', 'statement', escape(suspect.text))}"))
        if trial and not trial.passed:
            parts.append(_comparison(trial))
        reason = self._verdict.band.reason
        closing = [
            advice and f"<strong>What to think about.</strong> {_prose(advice)}",
            reason and _tag("span", "score", reason),
        ]
        if any(closing):
            parts.append(_tag("p", "advice", " ".join(filter(None, closing))))
        # The classes keep a notebook from reading two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{CARD} {color}">{"".join(parts)}</div>'


def _tag(name: str, style: str, content: str) -> str:
    return f'<{name} class="report-{style}" style="{STYLES[style]}">{content}</{name}>'


def _first_sentence(text: str) -> tuple[str, str]:
    """The first sentence and the rest. A full stop inside `code` ends no sentence."""
    first = re.match(r"(`[^`]*`|[^`])*?[.?!](?= +[A-Z`(])", text)
    return (first[0], text[first.end() :].strip()) if first else (text.strip(), "")


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", lambda code: _tag("code", "code", code[1]), escape(text))


def _comparison(trial: Trial) -> str:
    """The expected answer beside the fill's: as grids if the answer is one, and else as values beside the grid."""
    case, answer, words = trial.case, trial.problem.answer, trial.problem.style.words
    differences: set[Cell] = set()
    if answer.is_returned:
        before = _figure("The grid", _image(trial, {}))
        values = quoted(trial.expected), quoted(trial.actual) if trial.finished else "no answer"
        expected, actual = (_tag("div", "value", escape(value)) for value in values)
    else:
        before = "" if answer.uses_a_board else _figure("Before", _image(trial, {}))
        due, done = answer.labels(case, trial.expected), answer.labels(case, trial.actual)
        differences = {cell for cell, _ in due.items() ^ done.items()}
        expected, actual = _image(trial, due, differences), _image(trial, done, differences)
    given = {"the start": case.start, "the goal": case.goal, "the new colour": case.color}
    facts = " and ".join(f"{name} is {value}" for name, value in given.items() if value is not None) or words.note
    caption = f"On this {case.rows}x{case.cols} {words.noun} {facts}." if facts else ""
    caption += " The cells that differ have a frame." if differences else ""
    pair = _tag("div", "pair", _figure("Expected", expected) + _figure("Your fill", actual))
    return _tag("div", "figures", before + pair) + _tag("p", "caption", caption)


def _figure(title: str, content: str) -> str:
    return _tag("div", "figure", _tag("div", "title", title) + content)


def _image(trial: Trial, labels: Mapping[Cell, str], framed: Collection[Cell] = ()) -> str:
    """The trial's grid with these labels, as an image, since some hosts strip inline SVG."""
    case, style = trial.case, trial.problem.style
    faces = [
        [style.face(value, labels.get((row, col))) for col, value in enumerate(values)]
        for row, values in enumerate(case.grid)
    ]
    description = "; ".join(", ".join(face.name or face.state for face in row) for row in faces)
    svg = side_by_side(description, [Drawing(faces, {"start": [case.start], "goal": [case.goal], "current": framed})])
    side = min(LARGEST_CELL, max(LARGEST_IMAGE / max(case.rows, case.cols), SMALLEST_CELL))
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    width = round(side * (case.cols + 1))
    return f'<img src="{source}" width="{width}" style="{STYLES["image"]}" alt="{escape(description)}">'
