"""A class's marks: as a table in a notebook, a CSV for a gradebook, and pages."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote

from ...text import counted
from .. import export

COLUMNS = "name", "score", "passed", "kind", "line", "message", "cause", "student"
INDEX_STYLE = """<style>
h1 { font-size: 1.6em }
h2 { margin: 1.6em 0 0.4em; font-size: 1.25em }
a { padding: 0.4em }
</style>"""
NOTE_ON_LINKS = """<p><small>Jupyter refuses links from one page to another. There, open a student's page from the table
in the notebook, or from the folder "pages".</small></p>"""
STARTS_A_FORMULA = "=", "+", "-", "@"


@dataclass(frozen=True, kw_only=True)
class Mark:
    """The verdict on one attempt. Its fields are those of a report, and `student` says whose it is.

    `score` is None for work that could not be judged, and then `message` says why.
    """

    student: str = ""
    passed: bool = False
    score: float | None = None
    kind: str | None
    cause: str | None
    message: str
    line: str | None = None
    line_number: int | None = None
    remarks: list[str] = field(default_factory=list)
    summary_html: str = field(default="", repr=False, compare=False)
    page_html: str = field(default="", repr=False, compare=False)


class Marks(dict[str, Mark]):
    """Each attempt's `Mark`, by name. `skipped` has what was taken for the teacher's, such as utils.py or README.md."""

    def __init__(self, marks: Iterable[tuple[str, Mark]] = (), skipped: Sequence[str] = ()) -> None:
        super().__init__(marks)
        self.skipped = list(skipped)
        self._folder: Path | None = None
        self._pages: Mapping[str, str] = {}

    def link_to(self, folder: Path, pages: Mapping[str, str]) -> None:
        """Have the table and the index link to each name's page, which is a file in this folder."""
        with suppress(ValueError):  # On Windows it may be on another drive.
            folder = Path(os.path.relpath(folder))  # Jupyter follows only a link that is relative to the notebook.
        self._folder, self._pages = folder, pages

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        rows = (f"{name:{width}}  {_score_of(mark)}  {mark.cause or 'passed'}" for name, mark in self.items())
        return "\n".join([*rows, self._summary() + self._note_on_skipped()])

    def _repr_pretty_(self, printer: object, _: bool) -> None:
        printer.text(repr(self))  # type: ignore[attr-defined]

    def _repr_html_(self) -> str:
        rows = []
        for name, mark in self.items():
            cells = map(escape, [_score_of(mark), mark.cause or "passed", mark.line or ""])
            rows.append(_row("td", self._link(name, self._pages.get(name)), *cells, tip=mark.message))
        head = _row("th", "Name", "Score", "Verdict", "Line")
        table = f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"
        index = f" See {self._link('the class by mistake', 'index.html')}." if self._folder else ""
        summary = escape(self._summary()) + index + escape(self._note_on_skipped())
        # The classes keep a notebook from reading two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{summary}</p>{table}</div>'

    def to_csv(self) -> str:
        """A row for each mark. Text that a spreadsheet would run as a formula starts with an apostrophe."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(COLUMNS)
        for name, mark in self.items():
            writer.writerow(map(_as_csv_cell, [name, *(getattr(mark, column) for column in COLUMNS[1:])]))
        return text.getvalue()

    def to_html(self) -> str:
        """A page that groups the class by mistake, commonest first. It has no names, so it can be shown in class."""
        groups: dict[str, list[str]] = {}
        for name, mark in self.items():
            if mark.cause:
                groups.setdefault(mark.cause, []).append(name)
        parts = [INDEX_STYLE, "<h1>The class, by mistake</h1>", f"<p>{self._summary()}</p>"]
        if groups and self._pages:
            parts.append(NOTE_ON_LINKS)
        for cause, names in sorted(groups.items(), key=self._place_in_the_index):
            example = max((self[name] for name in names), key=lambda mark: mark.line is not None)
            heading = f"{cause[0].upper()}{cause[1:]}: {counted(len(names), 'submission')}"
            parts += [f"<h2>{escape(heading)}</h2>", self._numbered_links(names), example.summary_html]
        return export.page("The class, by mistake", "\n".join(parts))

    def _place_in_the_index(self, group: tuple[str, list[str]]) -> tuple[bool, int, str]:
        """Work that could not be judged shows no mistake, so it comes last."""
        cause, names = group
        return self[names[0]].score is None, -len(names), cause

    def _link(self, text: str, file: str | None) -> str:
        """The text as HTML, which in a notebook leads to this file among those written."""
        if not (self._folder and file):
            return escape(text)
        return f'<a href="{quote(os.fsencode((self._folder / file).as_posix()))}">{escape(text)}</a>'

    def _numbered_links(self, names: Sequence[str]) -> str:
        pages = enumerate((self._pages[name] for name in names if name in self._pages), 1)
        links = " ".join(f'<a href="{_percent_encoded(page)}">{number}</a>' for number, page in pages)
        return links and f"<p>Their pages: {links}</p>"

    def _summary(self) -> str:
        passed = f"{sum(mark.passed for mark in self.values())} of {counted(len(self), 'submission')} passed."
        unjudged = sum(mark.score is None for mark in self.values())
        return f"{passed} {unjudged} could not be judged." if unjudged else passed

    def _note_on_skipped(self) -> str:
        return f" Taken for the teacher's files: {', '.join(self.skipped)}" if self.skipped else ""


def _as_csv_cell(value: object) -> str:
    """The value on one line, and with no control character, at which a gradebook's import would stop."""
    text = re.sub(r"[\x00-\x1f]", " ", "" if value is None else str(value))
    return f"'{text}" if text.lstrip().startswith(STARTS_A_FORMULA) else text


def _row(tag: str, *cells: str, tip: str = "") -> str:
    """A table's row. Its cells are HTML."""
    shown = "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells)
    return f'<tr title="{escape(tip)}">{shown}</tr>'


def _score_of(mark: Mark) -> str:
    return "none" if mark.score is None else f"{mark.score:.2f}"


def _percent_encoded(path: str) -> str:
    """A path as a URL in which even letters are percent-encoded, so that the index's source has no name either."""
    return "/".join("".join(f"%{byte:02X}" for byte in part.encode()) for part in path.split("/"))
