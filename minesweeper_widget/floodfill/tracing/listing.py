"""The source of the functions that a run passes through."""

import inspect
import textwrap
from types import CodeType


class Listing:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._index: dict[tuple[str, int], int] = {}
        self._tried: set[tuple[str, int]] = set()

    def add(self, code: CodeType) -> None:
        """List a function, unless it is there already (inside another, say) or its source cannot be found."""
        place = code.co_filename, code.co_firstlineno
        if place in self._index or place in self._tried:
            return
        self._tried.add(place)
        try:
            lines, first = inspect.getsourcelines(code)
        except Exception:  # It parses a file that may be gone or changed, and fails in many ways.
            return
        if self.lines:
            self.lines.append("")
        self._index |= {(code.co_filename, first + offset): len(self.lines) + offset for offset in range(len(lines))}
        self.lines += textwrap.dedent("".join(lines).expandtabs(4)).split("\n")[: len(lines)]

    def line_under(self, index: int) -> int:
        """The next line that holds code: for an `if` or a loop, the first of its body."""
        later = range(index + 1, len(self.lines))
        return next((each for each in later if self.lines[each].split("#")[0].strip()), len(self.lines))

    def find(self, code: CodeType, line_number: int) -> int:
        """Where a line of the source stands in the listing, or -1."""
        return self._index.get((code.co_filename, line_number), -1)
