"""The numbers along a map's top and down its left. They count from 0, from 1 or from A."""

from collections.abc import Iterator
from string import ascii_uppercase

from .margins import filled, is_ragged, trimmed, without_blank_ends
from .symbols import BLANK
from .tables import Lines


def inside_both_numbers(lines: Lines) -> list[str] | None:
    """The rows of cells, if there are numbers along the top and down the left."""
    heading, *body = trimmed(lines, BLANK) or lines
    if len(heading) > 2 and len(heading[0]) > 1 and heading[0][0].isalpha():
        heading = [BLANK, *heading[1:]]  # The corner holds a word, such as "row".
    numbered = list(after_row_numbers(body, may_touch=False))
    # "01" over "10" is four cells, and not column 01 with row 1.
    if len(filled(heading)) > 1 or is_ragged(["".join(filled(line)) for line in [heading, *body]]):
        numbered += after_row_numbers(body, may_touch=True)
    for rows in numbered:
        if heading[:1] == [BLANK] and counts_columns(filled(heading), len(rows[0])):
            return rows
        rows = without_blank_ends(rows)
        if counts_columns(filled(heading), len(rows[0])):
            return rows
    return None


def after_row_numbers(lines: Lines, may_touch: bool) -> Iterator[list[str]]:
    """The cells after each line's number, for each way in which the lines count up."""
    texts = [" ".join(line).lstrip(BLANK + " ") for line in lines]
    for numbers in _numberings(len(lines)):
        rows = []
        for number, text in zip(numbers, texts, strict=True):
            first, _, rest = text.partition(" ")
            if rest and _plain(first) == number:
                rows.append(rest.replace(" ", ""))
            elif may_touch and text.startswith(number):
                rows.append(text.removeprefix(number).replace(" ", ""))
        if rows and len(rows) == len(lines):
            yield rows


def counts_columns(heading: list[str], cols: int) -> bool:
    """Whether the heading counts this many columns: "0 1 2", "01 02 03", "012" or "A B C"."""
    words = [_plain(word) for word in heading]
    return cols > 0 and any(words == numbers or heading == ["".join(numbers)] for numbers in _numberings(cols))


def _numberings(count: int) -> list[list[str]]:
    numberings = [[str(number) for number in range(first, first + count)] for first in (0, 1)]
    return [*numberings, list(ascii_uppercase[:count])] if count <= len(ascii_uppercase) else numberings


def _plain(number: str) -> str:
    return number.upper().removesuffix(":").lstrip("0") or "0"
