"""A class's marks: as a table in a notebook, a CSV for a gradebook, and pages."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from pathlib import Path

from ...errors import MinesweeperError
from ...text import counted
from .. import export

COLUMNS = "name", "score", "passed", "kind", "line", "message"
INDEX_STYLE = "<style>h1 { font-size: 1.6em } h2 { margin: 1.6em 0 0.4em; font-size: 1.25em }</style>"
STARTS_A_FORMULA = "=", "+", "-", "@"
WRITTEN = ".written-by-mark.json"


@dataclass(frozen=True)
class Mark:
    """One student's verdict. Its fields are those of a report, and `cause` names the mistake in a few words."""

    passed: bool
    kind: str | None
    score: float
    message: str
    line: str | None
    line_number: int | None
    remarks: list[str]
    cause: str | None
    summary_html: str = field(repr=False, compare=False)
    page_html: str = field(default="", repr=False, compare=False)


class Marks(dict[str, Mark]):
    """Each student's `Mark`, by name. `skipped` has the folder's entries with nothing to mark, such as a .zip."""

    def __init__(self, marks: Iterable[tuple[str, Mark]] = (), skipped: Sequence[str] = ()) -> None:
        super().__init__(marks)
        self.skipped = list(skipped)

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        rows = (f"{name:{width}}  {mark.score:.2f}  {mark.cause or 'passed'}" for name, mark in self.items())
        return "\n".join([*rows, self._summary() + self._note_on_skipped()])

    def _repr_pretty_(self, printer: object, _: bool) -> None:
        printer.text(repr(self))  # type: ignore[attr-defined]

    def _repr_html_(self) -> str:
        head = _row("th", "Name", "Score", "Verdict", "Line")
        rows = (
            _row("td", name, f"{mark.score:.2f}", mark.cause or "passed", mark.line or "", tip=mark.message)
            for name, mark in self.items()
        )
        table = f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"
        summary = escape(self._summary() + self._note_on_skipped())
        # The classes keep a notebook from reading two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{summary}</p>{table}</div>'

    def to_csv(self) -> str:
        """A row for each student. Text that a spreadsheet would run as a formula starts with an apostrophe."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(COLUMNS)
        for name, mark in self.items():
            writer.writerow(map(_as_csv_cell, [name, *(getattr(mark, column) for column in COLUMNS[1:])]))
        return text.getvalue()

    def to_html(self) -> str:
        """A page that groups the class by mistake, commonest first. It has no names, so it can be shown in class."""
        groups: dict[str, list[Mark]] = {}
        for mark in self.values():
            if mark.cause:
                groups.setdefault(mark.cause, []).append(mark)
        parts = [INDEX_STYLE, "<h1>The class, by mistake</h1>", f"<p>{self._summary()}</p>"]
        for cause, marks in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])):
            example = max(marks, key=lambda mark: mark.line is not None)
            heading = f"{cause[0].upper()}{cause[1:]}: {counted(len(marks), 'submission')}"
            parts += [f"<h2>{escape(heading)}</h2>", example.summary_html]
        return export.page("The class, by mistake", "\n".join(parts))

    def _summary(self) -> str:
        return f"{sum(mark.passed for mark in self.values())} of {counted(len(self), 'submission')} passed."

    def _note_on_skipped(self) -> str:
        return f" Skipped, with no .py or .ipynb file: {', '.join(self.skipped)}" if self.skipped else ""


class OutputFolder:
    """Where marks are written. It lists what it wrote, with checksums, and replaces or removes nothing else."""

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        """Refuse at once, before the marking, if a file of somebody else's is in the way."""
        self._folder, self._list = folder, folder / WRITTEN
        (folder / "pages").mkdir(parents=True, exist_ok=True)
        self._written: dict[str, str] = json.loads(self._list.read_bytes()) if self._list.exists() else {}
        for name in "marks.csv", "index.html", *map(_page_of, names):
            if (folder / name).exists() and not self._is_ours(name):
                raise MinesweeperError(
                    f"{folder / name} was not written by mark, or has been changed since, so it is not overwritten: "
                    "move it, or give another folder"
                )

    def write(self, marks: Marks) -> None:
        """Write the files for these `marks`, and remove the pages of students who are no longer there."""
        texts = {"marks.csv": marks.to_csv(), "index.html": marks.to_html()}
        for name, mark in marks.items():
            texts[_page_of(name)] = mark.page_html or export.page(name, f"<h1>{escape(name)}</h1>{mark.summary_html}")
        try:
            for name in filter(self._is_ours, self._written.keys() - texts.keys()):
                (self._folder / name).unlink()
            for name, text in texts.items():
                file, data = self._folder / name, text.encode(errors="replace")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
                self._written[name] = sha256(data).hexdigest()
        finally:
            self._list.write_text(json.dumps(self._written), encoding="ascii")

    def _is_ours(self, name: str) -> bool:
        file = self._folder / name
        return file.is_file() and sha256(file.read_bytes()).hexdigest() == self._written.get(name)


def _as_csv_cell(value: object) -> str:
    """The value on one line, and with no control character, at which a gradebook's import would stop."""
    text = re.sub(r"[\x00-\x1f]", " ", "" if value is None else str(value))
    return f"'{text}" if text.lstrip().startswith(STARTS_A_FORMULA) else text


def _row(tag: str, *cells: str, tip: str = "") -> str:
    shown = "".join(f'<{tag} style="text-align: left">{escape(cell)}</{tag}>' for cell in cells)
    return f'<tr title="{escape(tip)}">{shown}</tr>'


def _page_of(name: str) -> str:
    return f"pages/{name}.html"
