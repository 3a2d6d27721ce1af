"""Playing in this process, with the keyboard and the screen replaced."""

import io
import os
import sys
from contextlib import redirect_stdout, suppress
from unittest.mock import patch

from minesweeper_widget.console import main
from tests.games import SMALL


class Window(io.StringIO):
    def isatty(self):
        return True


def output(typed, *options, columns=None):
    """All that is printed, in a pipe or in a window of so many columns."""
    stream = Window if columns else io.StringIO
    screen, variables = stream(), {"COLUMNS": str(columns or 20), "NO_COLOR": "1"}
    keyboard = patch.object(sys, "stdin", stream(typed + "\n"))
    with keyboard, patch.dict(os.environ, variables), redirect_stdout(screen), suppress(SystemExit):
        main(options)
    return screen.getvalue()


def replies(typed, *options, prompt=">>> ", columns=None):
    """What is printed in reply to each line, on the small map unless there is a seed or a level."""
    board = [] if {"--seed", "--level"} & set(options) else ["--load", SMALL]
    return [reply.strip("\n") for reply in output(typed, *board, *options, columns=columns).split(prompt)[1:]]
