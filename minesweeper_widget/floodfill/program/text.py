"""A program's text, and the places in it as the student knows them."""

from types import CodeType
from typing import NamedTuple

FILE = "<program>"  # The file name of all code that is compiled from a program's text.


class Place(NamedTuple):
    """A line of the student's code. Where the source cannot be found, only its `number` is known."""

    number: int  # As the student sees it: in its own cell or file.
    text: str = ""
    position: int = 0  # Its number in the program's whole text.
    origin: str = ""  # Such as "cell 3" or "helper.py", where a number alone would not find it.

    @property
    def quoted(self) -> str:
        """The words with which a message ends, to point at this line."""
        where = f"Look at line {self.number} of {self.origin}. " if self.origin else ""
        return f"{where}The line is: {self.text}"


class ProgramText:
    """The cells or files of a program, one after another. Syntax trees and code count their lines in this whole."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._places: list[Place] = []

    def add(self, cell: str, origin: str = "", first_number: int = 1) -> int:
        """Add a cell or a file at the end, and return how many lines come before it."""
        before = len(self.lines)
        for number, line in enumerate(cell.split("\n"), first_number):
            self.lines.append(line)
            self._places.append(Place(number, line.strip(), len(self.lines), origin))
        return before

    def place(self, position: int) -> Place:
        return self._places[min(position, len(self._places)) - 1]

    def place_in(self, code: CodeType, line: int) -> Place:
        """The place of a line that some code has reached, which may be code with no source."""
        return self.place(line) if code.co_filename == FILE else Place(line)
