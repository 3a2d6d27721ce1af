"""Reading a student's text, file or notebook as cells of Python, the way that Python and IPython do."""

import ast
import json
import re
import textwrap
from importlib.util import decode_source
from keyword import iskeyword
from pathlib import Path, PurePath
from typing import NamedTuple

from .outcome import SubmissionError
from .syntax import parse

PYTHON_MAGICS = "time", "capture", "prun", "check_fill"  # The cell magics that run their body in the notebook.
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
# A line such as `%pip install x`, `one, two = !ls`, `len?` or `pip install x`. The first group is its indent.
IPYTHON_LINE = re.compile(r"(\s*)(([\w.,()\[\]* ]+=\s*)?[%!]|\?|[\w.]+\?+\s*$|pip\s)")
# Such as `%run helper`, or `%run -i "./lib/helper.py"`. The group is the path with no suffix.
RUN = re.compile(r"""^%run +(?:-\w +)*["']?[./]*(\w+(?:/\w+)*)(?:\.py|\.ipynb)?["']?(?: .*)?$""", re.MULTILINE)
DOCUMENTS = "%PDF-", "{\\rtf"  # How a PDF and rich text begin. Most other formats are known by their null bytes.
# The first and the last line of the cell in which `make colab` puts the whole package.
INSTALL_CELL = "# @title Install minesweeper-widget\n", 'print("minesweeper-widget is ready.")'


class CodeCell(NamedTuple):
    """A notebook's cell, or a whole text or file. `origin` is as for a `Place`."""

    text: str
    origin: str = ""
    module: str = ""  # For a cell that starts with `%%writefile helper.py`, "helper". It is run only if it is imported.
    is_an_example: bool = False  # Whether it has the tag "example", which a teacher gives to code of their own.


def read_text(text: str, origin: str = "") -> CodeCell:
    """The text without what editors and web pages add: other line ends, no-break spaces, an indent on every line."""
    lines = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff").replace("\xa0", " "))
    return CodeCell(textwrap.dedent(_without_the_install_cell(lines)), origin)


def read_file(path: Path, origin: str = "") -> list[CodeCell]:
    """A .py file as one cell, or those of a notebook's cells that are run as Python."""
    text = _text_of(path)
    if not is_a_notebook(path):
        if text.startswith(DOCUMENTS) or "\0" in text:
            raise SubmissionError("The file is no plain text, but a document, a picture or the like.", "unreadable")
        return [read_text(text, origin)]
    cells = _cells_in(text, "code")
    return [cell._replace(module=_module_written(cell)) for cell in cells if _is_run(cell) or _module_written(cell)]


def is_a_notebook(path: PurePath) -> bool:
    """Whether it is named as one. A browser may save a notebook as lab.ipynb.txt or lab.ipynb.json."""
    return ".ipynb" in map(str.lower, path.suffixes)


def cells_of_misplaced_code(path: Path) -> list[CodeCell]:
    """A notebook's markdown and raw cells that define a function, but for a teacher's example or folded solution."""
    cells = _cells_in(_text_of(path), "markdown", "raw") if is_a_notebook(path) else []
    own = (cell for cell in cells if not cell.is_an_example and "<details" not in cell.text)
    return [cell for cell in own if re.search(r"^[ \t]*def \w+\(", cell.text, re.MULTILINE)]


def parse_cell(text: str, lines_before: int) -> list[ast.stmt]:
    """A cell's statements, numbered on from the lines before it. IPython's lines count as `pass`, but for `%run`."""
    lines = [""] * lines_before + text.split("\n")
    while True:
        try:
            return parse("\n".join(lines)).body
        except SyntaxError as error:
            index = min(error.lineno or 0, len(lines)) - 1
            if not (found := IPYTHON_LINE.match(lines[index])):
                raise
            last, as_an_import = index, with_imports_for_runs(lines[index])
            while lines[last].endswith("\\") and last + 1 < len(lines):
                last += 1
            python = f"{found[1]}pass" if as_an_import == lines[index] else as_an_import
            lines[index : last + 1] = [python, *[""] * (last - index)]


def with_imports_for_runs(text: str) -> str:
    """The text with `from helper import *` for each `%run helper.py`."""

    def as_an_import(run: re.Match[str]) -> str:
        parts = run[1].split("/")
        can_be_imported = all(part.isidentifier() and not iskeyword(part) for part in parts)
        return f"from {'.'.join(parts)} import *" if can_be_imported else run[0]

    return RUN.sub(as_an_import, text)


def _text_of(path: Path) -> str:
    data = path.read_bytes()
    try:
        return decode_source(data)
    except (SyntaxError, ValueError):  # Python would refuse it, but Windows editors save such files.
        return data.decode(json.detect_encoding(data), errors="replace")


def _cells_in(notebook: str, *types: str) -> list[CodeCell]:
    found = []
    try:
        for number, cell in enumerate(json.loads(notebook)["cells"], 1):
            if cell["cell_type"] in types:
                is_an_example = "example" in ((cell.get("metadata") or {}).get("tags") or ())
                found.append(read_text("".join(cell["source"]), f"cell {number}")._replace(is_an_example=is_an_example))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SubmissionError("The file is no notebook that Jupyter could open.", "unreadable") from None
    return found


def _without_the_install_cell(text: str) -> str:
    """The text with blank lines for that cell. It is found by its lines, since an export to .py joins all the cells."""
    before, first_line, rest = text.partition(INSTALL_CELL[0])
    inside, last_line, after = rest.partition(INSTALL_CELL[1])
    return before + "\n" * (first_line + inside).count("\n") + after if last_line else text


def _module_written(cell: CodeCell) -> str:
    found = re.match(r"\s*%%(?:writefile|file) +(\w+)\.py\s", cell.text)
    return found[1] if found else ""


def _is_run(cell: CodeCell) -> bool:
    magic = CELL_MAGIC.match(cell.text)
    return not magic or magic[1] in PYTHON_MAGICS
