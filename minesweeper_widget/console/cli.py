"""The entry point of the `minesweeper` command."""

import os
import sys
from collections.abc import Sequence

from ..records.files import cause_of
from ..session import Session
from .commands import Shell
from .loops import by_commands, by_prompts
from .options import parse
from .terminal import Terminal


def main(arguments: Sequence[str] | None = None) -> None:
    """Play in the terminal until the player leaves. The `arguments` are the command line's unless they are given."""
    if sys.stdout is None:
        sys.exit("Error: there is nowhere to print, since the output is closed.")
    try:
        try:
            _run(sys.argv[1:] if arguments is None else arguments)
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # The reader of a pipe may leave when it likes.
            sys.exit(f"Error: cannot use the terminal or the output: {cause_of(error)}.")


def _run(arguments: Sequence[str]) -> None:
    if list(arguments[:1]) == ["mark"]:
        from .marking import mark_folder  # The game starts sooner without the checker.

        mark_folder(arguments[1:])
    else:
        _play(arguments)


def _play(arguments: Sequence[str]) -> None:
    game, style, devel = parse(arguments)
    session = Session(game, devel)
    shell, play = Shell(session, Terminal(style)), by_prompts if style == "prompts" else by_commands
    try:
        play(shell)
    finally:
        session.game.pause()  # So that the game is kept with all the time that it took.
        session.close()
        shell.warn()
