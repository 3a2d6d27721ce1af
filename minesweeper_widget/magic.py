"""The `%%check_fill` cell magic."""

import re
from argparse import ArgumentParser
from typing import Any, NoReturn

from IPython.core.error import UsageError

from .errors import MinesweeperError
from .floodfill.check.report import Report
from .floodfill.problems.problem import Problem
from .widgets.report import check_fill


class _MagicParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def register(shell: Any) -> None:
    """Add the magic to an IPython `shell`."""
    parser = _MagicParser(add_help=False)
    parser.add_argument("problem", nargs="?", default="minesweeper")
    parser.add_argument("--entry")
    parser.add_argument("--require", action="append")
    parser.add_argument("--seed", type=int)

    def magic(line: str, cell: str) -> Report:
        """Check the rest of the cell as source text, and show the report.

            %%check_fill [PROBLEM] [--entry NAME] [--require TECHNIQUE]... [--seed NUMBER]

        PROBLEM is the name of a built-in problem, or a variable that holds a `Problem`. An option may also be written
        as a report words it: entry="name".
        """
        words = re.sub(r"problem=|[\"',]", " ", re.sub(r"(?<!-)\b(entry|require|seed)=", r"--\1 ", line))
        options = vars(parser.parse_args(words.split()))
        name = options.pop("problem")
        own = shell.user_ns.get(name)
        try:
            # The blank line stands for the magic's own, so that lines have the numbers which the cell shows.
            return check_fill(f"\n{cell}", own if isinstance(own, Problem) else name, **options)
        except MinesweeperError as error:
            raise UsageError(str(error)) from None

    shell.register_magic_function(magic, "cell", "check_fill")
