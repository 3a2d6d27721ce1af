"""Reading lines and printing boards, in colour where the terminal has it."""

import io
import sys
from contextlib import suppress

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style

from ..engine.board import OVER
from ..engine.errors import MinesweeperError
from ..engine.labels import COVERED, DETONATED, FLAG, FLAGGED_MINE, MINE, QUESTION, WRONG_FLAG
from ..game import Game
from ..render.text import STYLES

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


class Terminal:
    def __init__(self, style: str) -> None:
        self._draw = STYLES[style]
        for stream in sys.stdin, sys.stdout:  # No byte that is typed or echoed may end the game.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        console = Console()
        self._in_color = sys.stdout.isatty() and console.color_system is not None and not console.no_color
        self._interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        if self._interactive:
            with suppress(ImportError):  # Windows has none, and edits lines by itself.
                import readline  # noqa: F401  (Importing it gives input() its history and arrow keys.)

    def ask(self, prompt: str) -> str:
        if sys.stdin is None:
            raise EOFError
        answer = input(prompt)
        if not self._interactive:  # Nothing echoed the Enter, and the reply should start a line.
            print()
        return answer.lstrip("\ufeff").strip()

    def show_board(self, game: Game) -> None:
        print(self._draw(game.view(), self._paint))

    def show_result(self, game: Game) -> None:
        if game.status in OVER:
            print(f"You {game.status}")

    def show_error(self, error: MinesweeperError) -> None:
        print(f"Error: {error}.")

    def _paint(self, label: str, text: str) -> str:
        if not self._in_color or label not in COLORS:
            return text
        return Style.parse(COLORS[label]).render(text, color_system=ColorSystem.STANDARD)
