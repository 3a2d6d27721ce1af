"""The command `minesweeper mark`."""

import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

from ..errors import MinesweeperError, describe, quoted
from ..floodfill.check.technique import TECHNIQUES
from ..floodfill.marking import mark
from ..floodfill.problems.catalog import PROBLEMS
from ..floodfill.problems.problem import Problem
from .options import Parser


def mark_folder(arguments: Sequence[str]) -> None:
    """Mark a folder or a zip of submissions, and print the marks. A bad option ends the program with status 2."""
    description = (
        "Mark a class's .py and .ipynb files. Each submission runs in a process of its own, with a copy of its own "
        "files. Only on Linux does the system enforce that."
    )
    parser = Parser(prog="minesweeper mark", description=description, allow_abbrev=False)
    add = parser.add_argument
    add("folder", help="the submissions: a folder, or the zip that a course site gives")
    problems = f"{', '.join(PROBLEMS)}, or FILE.py:NAME for a Problem of your own (default: minesweeper)"
    add("--problem", default="minesweeper", help=problems)
    add("--out", metavar="FOLDER", help="where to write marks.csv, index.html and a page for each student")
    add("--entry", metavar="NAME", help="the function to call, where a file has several that fit")
    add("--require", action="append", help=f"{', '.join(TECHNIQUES)}; it may be given several times")
    add("--seed", type=int, help="picks other random grids")
    options = vars(parser.parse_args(arguments))
    try:
        options["problem"] = _problem(options["problem"])
        marks = mark(**options)
    except (MinesweeperError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "The marking was interrupted.\n")
    encoding = sys.stdout.encoding or "utf-8"  # It may lack some letters of the students' names.
    print(str(marks).encode(encoding, "backslashreplace").decode(encoding))


def _problem(text: str) -> str | Problem:
    """The `Problem` that a text such as lab3.py:maze names. Any other text is the name of a built-in problem."""
    stem, suffix, name = text.rpartition(".py")
    if not suffix:
        return text
    file = Path(stem + suffix).expanduser()
    if not file.is_file():
        raise MinesweeperError(f"there is no file {quoted(str(file))}")
    sys.path.insert(0, str(file.parent.absolute()))  # As Python does for a script, so that its imports work.
    try:
        variables = runpy.run_path(str(file.absolute()))
    except (Exception, SystemExit) as error:
        raise MinesweeperError(f"{file.name} stopped with {describe(error)}") from error
    problems = {f":{variable}": value for variable, value in variables.items() if isinstance(value, Problem)}
    if name not in problems:
        choices = " or ".join(f"{file}{each}" for each in problems)
        advice = f"give --problem {choices}" if problems else "it defines none"
        raise MinesweeperError(f"{quoted(text)} names no Problem in {file.name}: {advice}")
    return problems[name]
