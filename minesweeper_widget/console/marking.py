"""The command `minesweeper mark`."""

from collections.abc import Sequence

from ..errors import MinesweeperError
from ..floodfill.check.technique import TECHNIQUES
from ..floodfill.marking import mark
from ..floodfill.problems.catalog import PROBLEMS
from .options import Parser


def mark_folder(arguments: Sequence[str]) -> None:
    """Mark a folder of submissions, and print the marks. A bad option ends the program with status 2."""
    description = "Check every .py and .ipynb file in a folder. This is no sandbox: it runs the students' code."
    parser = Parser(prog="minesweeper mark", description=description, allow_abbrev=False)
    add = parser.add_argument
    add("folder", help="the submissions, flat or in a folder for each student")
    add("--problem", default="minesweeper", help=f"{', '.join(PROBLEMS)} (default: minesweeper)")
    add("--out", metavar="FOLDER", help="where to write marks.csv, index.html and a page for each student")
    add("--entry", metavar="NAME", help="the function to call, where a file has several that fit")
    add("--require", action="append", help=f"{', '.join(TECHNIQUES)}; it may be given several times")
    add("--seed", type=int, help="picks other random grids")
    try:
        print(mark(**vars(parser.parse_args(arguments))))
    except (MinesweeperError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "The marking was interrupted.\n")
