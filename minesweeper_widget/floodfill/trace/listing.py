"""The listing: the source of the functions that a run passes through, with line numbers and syntax colours."""

import builtins
import keyword
import textwrap
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple


class SourceLine(NamedTuple):
    """A line of the listing, cut into tokens. The gap between two functions has the number 0."""

    number: int
    tokens: list[tuple[str, str]]  # A kind, which is "" for plain text, and the text.


class Listing:
    """Lines of source, gathered a function at a time."""

    def __init__(self) -> None:
        self._lines: dict[int, SourceLine] = {}

    def add(self, first: int, lines: Sequence[str]) -> None:
        """List these lines, unless they are there already, inside a function."""
        if first not in self._lines:
            for number, tokens in enumerate(_tokens(textwrap.dedent("\n".join(lines).expandtabs(4))), first):
                self._lines[number] = SourceLine(number, tokens)

    def in_order(self) -> dict[int, SourceLine]:
        """The lines by their position in the program's text, with a gap wherever some are left out."""
        lines: dict[int, SourceLine] = {}
        for number in sorted(self._lines):
            if lines:
                lines.setdefault(number - 1, SourceLine(0, []))
            lines[number] = self._lines[number]
        return lines


def _tokens(text: str) -> Iterator[list[tuple[str, str]]]:
    """Each line as runs of text of one kind."""
    lines, previous = text.split("\n"), ""
    kinds = [[""] * len(line) for line in lines]
    with suppress(SyntaxError, tokenize.TokenError):  # A lambda's lines may be only a part of a statement.
        for token in tokenize.generate_tokens(iter(f"{line}\n" for line in lines).__next__):
            (top, left), (bottom, right) = token.start, token.end
            kind, previous = _kind_of(token, previous), token.string
            for row in range(top, bottom + 1) if kind else ():
                for col in range(left if row == top else 0, len(lines[row - 1][: right if row == bottom else None])):
                    kinds[row - 1][col] = kind
    for line, kinds_in_line in zip(lines, kinds, strict=True):
        runs = groupby(zip(kinds_in_line, line, strict=True), key=lambda pair: pair[0])
        yield [(kind, "".join(character for _, character in run)) for kind, run in runs]


def _kind_of(token: tokenize.TokenInfo, previous: str) -> str:
    if token.type != tokenize.NAME:
        name = tokenize.tok_name[token.type].lower()
        return next((kind for kind in ("string", "number", "comment") if kind in name), "")
    if keyword.iskeyword(token.string):
        return "keyword"
    if previous in ("def", "class"):
        return "function"
    return "builtin" if previous != "." and hasattr(builtins, token.string) else ""
