"""The game in a terminal."""

import os
import sys
from collections.abc import Sequence

from . import commands, prompts
from .options import parse
from .terminal import Terminal


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        try:
            game, style, devel = parse(arguments)
            terminal = Terminal(style)
            (prompts.play if style == "prompts" else commands.play)(game, terminal, devel)
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
