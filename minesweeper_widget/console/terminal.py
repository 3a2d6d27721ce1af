"""Reading lines and printing boards, in colour and to fit where there is a terminal."""

import io
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from ..engine.labels import COVERED, DETONATED, FLAG, FLAGGED_MINE, MINE, QUESTION, WRONG_FLAG
from ..errors import MinesweeperError
from ..render.text import FIRST, fitted
from ..text import Sentence

# The terminal's own sixteen colours, which its theme keeps readable.
COLORS = {
    "1": "bright_blue",
    "2": "green",
    "3": "bright_red",
    "4": "magenta",
    "5": "yellow",
    "6": "cyan",
    "7": "bright_magenta",
    "8": "bright_cyan",
    COVERED: "dim",
    FLAG: "bold red",
    QUESTION: "bold",
    MINE: "bold",
    FLAGGED_MINE: "bold green",
    DETONATED: "bold white on red",
    WRONG_FLAG: "bold yellow",
}
PAINTED = re.compile(r"\[(.)(.*?)\1\]")  # What `Terminal.paint` writes: a text between two marks that name its label.
BETWEEN_COVERED = re.compile(rf"{COVERED}\]( +)\[{COVERED}")  # A run of covered cells is quicker to print as one.
NO_BREAK = "\u00a0"


class Terminal:
    """The keyboard and the screen, or the pipes that stand in for them."""

    def __init__(self, style: str) -> None:
        self.style, self.first = style, FIRST[style]
        for stream in sys.stdin, sys.stdout:  # No byte that is typed or echoed may end the game.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = console = Console(force_jupyter=False)
        self._in_color = sys.stdout.isatty() and console.color_system is not None and not console.no_color
        self.is_interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        if self.is_interactive:
            with suppress(ImportError):  # Windows has none, and edits lines by itself.
                import readline  # noqa: F401  (Importing it gives input() its history and arrow keys.)

    @property
    def width(self) -> int | None:
        """How many columns the window has now, or None in a pipe."""
        if not sys.stdout.isatty():
            return None
        return shutil.get_terminal_size().columns or 80  # Python 3.10 gives 0 where the terminal does not say.

    def fits(self, text: str) -> bool:
        """Whether every line of the text has room."""
        return self.width is None or max(map(len, text.split("\n"))) <= self.width

    def ask(self, prompt: str) -> str:
        """The next line, without the spaces around it. At the end of the input it raises EOFError."""
        if sys.stdin is None:
            raise EOFError
        answer = input(prompt)
        if not self.is_interactive:  # Nothing echoed the Enter, and the reply should start a line.
            print()
        return answer.lstrip("\ufeff").strip()

    def confirm(self, question: str) -> bool:
        """Whether the player says yes."""
        return self.ask(f"{question} (y/N) ").lower() in ("y", "yes")

    def say(self, words: str | Sentence) -> None:
        """Print words, with cells numbered as on the board, and with lines broken between words."""
        text = words if isinstance(words, str) else words.text(self.first)
        if width := self.width:
            text = re.sub(r"(?<=[0-9],) (?=[0-9])", NO_BREAK, text)  # A cell such as (3, 4) stays on one line.
            lines = [textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")]
            text = "\n".join(lines).replace(NO_BREAK, " ")
        print(text)

    def show_board(self, view: Sequence[str]) -> None:
        self.show_painted(fitted(view, self.paint, self.style, self.width))

    def show_painted(self, text: str) -> None:
        """Print a text in which `paint` has marked some parts."""
        if not self._in_color:
            print(text)
            return
        first, *parts = PAINTED.split(BETWEEN_COVERED.sub(r"\1", text) + "\n")
        segments = [Segment(first)]
        for label, painted, plain in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            segments += Segment(painted, Style.parse(COLORS[label])), Segment(plain)
        self._console.print(Segments(segments), crop=False)

    def show_error(self, error: MinesweeperError) -> None:
        self.say(f"Error: {error}.")

    def paint(self, label: str, text: str) -> str:
        """The text, marked to show in the colour of this label. Rich's own markup is too slow for a large board."""
        return f"[{label}{text}{label}]" if self._in_color and label in COLORS else text
