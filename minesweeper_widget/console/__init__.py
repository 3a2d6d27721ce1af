"""The game in a terminal."""

import os
import sys
from collections.abc import Sequence

from . import prompts, shell
from .options import parse
from .session import Session
from .terminal import Terminal


def main(arguments: Sequence[str] | None = None) -> None:
    """Play in the terminal until the player leaves. The `arguments` are the command line's unless they are given."""
    try:
        try:
            _play(arguments)
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _play(arguments: Sequence[str] | None) -> None:
    game, style, devel = parse(arguments)
    session = Session(game, Terminal(style), devel)
    play = prompts.play if style == "prompts" else shell.play
    try:
        play(session)
    finally:
        session.put_away()
