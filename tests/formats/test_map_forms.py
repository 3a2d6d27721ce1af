"""Random boards, written in each form that people use, read back as themselves."""

import csv
import io
import json
import pprint

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper_widget import Game
from tests.games import maps

# For each way to write a cell: the mine, and the safe cell with a given count.
VALUES = {
    "stars": ("*", lambda count: "."),
    "X": ("X", lambda count: "."),
    "counts": ("*", str),
    "zeros": ("M", lambda count: "0"),
    "bits": (1, lambda count: 0),
    "9": (9, int),
    "-1": (-1, int),
    "floats": (-1.0, float),
    "booleans": (True, lambda count: False),
    "blank zeros": ("*", lambda count: str(count or "")),
    "only mines": ("*", lambda count: ""),
}
BLANKS = ["blank zeros", "only mines"]
SPELLED = [name for name in VALUES if name not in BLANKS]
ONE_CHARACTER = ["stars", "X", "counts", "zeros", "bits", "9"]
NUMBERS = ["bits", "9", "-1", "floats"]


def joined(grid, between, left="", right=""):
    return "\n".join(left + between.join(map(str, row)) + right for row in grid)


def numbered(grid, first=0):
    return [["", *range(first, first + len(grid[0]))], *([number, *row] for number, row in enumerate(grid, first))]


def sheet(grid, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(grid)
    return file.getvalue()


def markdown(grid):
    header, *rows = joined(grid, " | ", "| ", " |").split("\n")
    return "\n".join([header, "|:-:" * len(grid[0]) + "|", *rows])


def drawn(grid):
    return ["".join(str(cell) or " " for cell in row) for row in grid]


def framed(lines):
    rule = f"+{'-' * len(lines[0])}+"
    return "\n".join([rule, *(f"|{line}|" for line in lines), rule])


def boxed(grid):
    rule = "+---" * len(grid[0]) + "+\n"
    return rule + "".join(f"{joined([row], ' | ', '| ', ' |')}\n{rule}" for row in grid)


def savetxt(grid):
    file = io.StringIO()
    np.savetxt(file, grid, header="Week 3")
    return file.getvalue()


FORMS = {
    "packed": (ONE_CHARACTER, lambda grid: joined(grid, "")),
    "spaced": (SPELLED, lambda grid: joined(grid, " ", "  ")),
    "spaced with numbers": (SPELLED, lambda grid: joined(numbered(grid, 1), " ")),
    "titled and fenced": (ONE_CHARACTER, lambda grid: f"Week 3\n```\n{joined(grid, '')}\n```"),
    "CSV": (VALUES, sheet),
    "CSV with numbers": (VALUES, lambda grid: sheet(numbered(grid))),
    "quoted CSV": (VALUES, lambda grid: sheet(grid, quoting=csv.QUOTE_ALL)),
    "CSV with sep= and a comment": (VALUES, lambda grid: f"sep=;\n# Week 3\n{sheet(grid, delimiter=';')}"),
    "tabs": (VALUES, lambda grid: sheet(grid, delimiter="\t")),
    "savetxt": (NUMBERS, savetxt),
    "Markdown": (VALUES, lambda grid: markdown([[""] * len(grid[0]), *grid])),
    "Markdown with numbers": (VALUES, lambda grid: markdown(numbered(grid))),
    "frame": (ONE_CHARACTER + BLANKS, lambda grid: framed(drawn(grid))),
    "spaced frame": (SPELLED, lambda grid: framed(joined(grid, " ", " ", " ").split("\n"))),
    "boxes": (VALUES, boxed),
    "list of rows": (ONE_CHARACTER + BLANKS, drawn),
    "printed list of rows": (ONE_CHARACTER + BLANKS, lambda grid: str(drawn(grid))),
    "nested lists": (VALUES, lambda grid: grid),
    "printed lists": (VALUES, lambda grid: pprint.pformat(grid, width=30)),
    "a printed list a line": (NUMBERS, lambda grid: "\n".join(map(str, grid))),
    "JSON": (VALUES, lambda grid: json.dumps(grid, indent=2)),
    "array": (VALUES, np.array),
    "printed array": (VALUES, lambda grid: str(np.array(grid))),
    "repr of an array": (VALUES, lambda grid: repr(np.array(grid))),
    "repr of a small-typed array": (NUMBERS, lambda grid: repr(np.array(grid, np.int8))),
}


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=60)
@given(maps(max_side=12), st.data())
def test_a_board_reads_back(form, rows, data):
    assume(len(rows[0]) > 2 and "*" in "".join(rows))  # Narrower ones can have two readings, and are then refused.
    names, write = FORMS[form]
    mine, safe = VALUES[data.draw(st.sampled_from(list(names)))]
    counts = Game.from_map(rows).mine_map().replace(".", "0").split()
    written = write([[mine if label == "*" else safe(int(label)) for label in line] for line in counts])
    for read in [Game.from_map, Game.load] if isinstance(written, str) else [Game.from_map]:
        assert read(written).export("map").split() == rows
