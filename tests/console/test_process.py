"""The real program, through pipes and a pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = [Path(sys.executable).with_name("minesweeper")]
MODULE = [sys.executable, "-m", "minesweeper_widget"]


@pytest.mark.parametrize("program", [SCRIPT, MODULE], ids=["script", "module"])
def test_piped_output_is_plain_ascii_whatever_is_typed(program):
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1"}
    done = subprocess.run(program, input=b"r 4 4\n\xff\xc3\xa9\n", capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\x1b" not in done.stdout
    assert b"\nError: " in done.stdout
    assert max(map(len, done.stdout.decode("ascii").splitlines())) <= 80


def test_it_starts_without_the_notebook_libraries():
    done = subprocess.run([sys.executable, "-X", "importtime", *MODULE[1:]], input="", capture_output=True, text=True)
    assert "minesweeper_widget.game" in done.stderr
    assert not [name for name in ("anywidget", "IPython", "traitlets") if name in done.stderr]


def test_a_closed_pipe_leaves_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*MODULE, "--rows", "1000", "--cols", "1000"], **pipes) as game:
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 0)


@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "closed")])
def test_an_output_that_takes_nothing_gives_one_line_of_error(redirection, cause):
    done = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *MODULE], input=b"4 4\n", capture_output=True)
    [line] = done.stderr.decode().splitlines()
    assert (done.returncode, line.startswith("Error: "), cause in line) == (1, True, True)


class InATerminal:
    def __init__(self, **variables):
        self.keyboard, screen = pty.openpty()
        environment = {"TERM": "xterm", "PATH": os.environ["PATH"], "MINESWEEPER_DATA": "", **variables}
        self.game = subprocess.Popen(
            [*MODULE, "--load", ".*."],
            **dict.fromkeys(["stdin", "stdout", "stderr"], screen),
            env=environment,
            # A shell starts a background job with Ctrl-C ignored, and the game would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(screen)
        self.type("")

    def type(self, keys):
        """Gives what is printed up to the next prompt."""
        os.write(self.keyboard, keys.encode())
        seen = b""
        while b">>> " not in seen.partition(b"Flags")[2]:
            assert select.select([self.keyboard], [], [], 30)[0], seen
            seen += os.read(self.keyboard, 4096)
        return seen.decode()


def test_in_a_terminal_counts_have_colour_and_arrow_keys_recall_and_edit():
    terminal = InATerminal()
    assert "00  \x1b[94m1\x1b[0m  \x1b[2mX  X\x1b[0m\r\n" in terminal.type("r 0 0\r")
    assert "You won" in terminal.type("\x1b[A\x7f2\r")
    os.write(terminal.keyboard, b"\x04")
    assert terminal.game.wait(30) == 0


def test_no_color_is_plain_and_ctrl_c_leaves_quietly():
    terminal = InATerminal(NO_COLOR="1")
    assert "00  1  X  X" in terminal.type("r 0 0\r")
    # Python's readline loop misses a signal that comes just before it starts to wait, so a key follows it.
    terminal.game.send_signal(signal.SIGINT)
    os.write(terminal.keyboard, b"\r")
    assert terminal.game.wait(30) == 0
