"""The `%%check_fill` cell magic."""

import ast
import re
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, NoReturn

from IPython.core.error import UsageError

from .errors import MinesweeperError, describe
from .floodfill.check.report import Report
from .floodfill.problems.problem import Problem
from .floodfill.program.cells import read_text
from .floodfill.program.outcome import SubmissionError
from .floodfill.program.script import Script, usual_imports
from .floodfill.program.syntax import FLAGS, compiled, names_in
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
        """Check the rest of the cell as source text, show the report, and leave its definitions in the notebook.

            %%check_fill [PROBLEM] [--entry NAME] [--require TECHNIQUE]... [--seed NUMBER]

        PROBLEM is the name of a built-in problem, or a variable that holds a `Problem`. An option may also be written
        as a report words it: entry="name".
        """
        words = re.sub(r"problem=|[\"',]", " ", re.sub(r"(?<!-)\b(entry|require|seed)=", r"--\1 ", line))
        options = vars(parser.parse_args(words.split()))
        name = options.pop("problem")
        own = shell.user_ns.get(name)
        # The blank line stands for the magic's own, so that lines have the numbers which the cell shows.
        text = f"\n{cell}"
        try:
            report = check_fill(text, own if isinstance(own, Problem) else name, **options)
        except MinesweeperError as error:
            raise UsageError(str(error)) from None
        with suppress(SubmissionError):  # The report says why the text cannot be read.
            _define(text, shell)
        return report

    shell.register_magic_function(magic, "cell", "check_fill")


def _define(text: str, shell: Any) -> None:
    """Run a text's imports, definitions and constants in the notebook. Each is tried within limits first."""
    cell = read_text(text)
    statements = Script([cell], keeps_unused=True).whole.statements
    file = shell.compile.cache(cell.text)  # The stepper and tracebacks find a function's source under this name.
    # Without the flags, the names in type hints count too. A later cell may use `List` as this one did.
    used = {name for each in statements for name in names_in(compiled(each, flags=0)).globals}
    for name in (used & usual_imports().keys()) - shell.user_ns.keys():
        exec(usual_imports()[name].line, shell.user_ns)
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), file, "exec", FLAGS, dont_inherit=True), shell.user_ns)
        except Exception as error:  # The check has stand-ins for some libraries, which may not be installed.
            print(f"Line {statement.lineno} was checked, but the notebook could not run it: {describe(error)}")
