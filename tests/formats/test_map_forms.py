"""Random boards, written in each form that people use, read back as themselves."""

import csv
import io
import json
import pprint
import random
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError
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
    "only ones": (1, lambda count: ""),
}
BLANKS = ["blank zeros", "only mines"]
SPELLED = [name for name in VALUES if name not in [*BLANKS, "only ones"]]
ONE_CHARACTER = ["stars", "X", "counts", "zeros", "bits", "9"]
NUMBERS = ["bits", "9", "-1", "floats"]


def joined(grid, between, left="", right=""):
    return "\n".join(left + between.join(map(str, row)) + right for row in grid)


def numbered(grid, first=0):
    return [["", *range(first, first + len(grid[0]))], *([number, *row] for number, row in enumerate(grid, first))]


def lettered(grid):
    return [list(ascii_uppercase[: len(grid[0])]), *grid]


def sized(grid, text):
    return f"{len(grid)} {len(grid[0])}\n{text}"


def with_a_margin(grid):
    return [[""] * (len(grid[0]) + 2), *(["", *row, ""] for row in grid)]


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
    "packed with a size": (ONE_CHARACTER, lambda grid: sized(grid, joined(grid, ""))),
    "spaced with a size": (SPELLED, lambda grid: sized(grid, joined(grid, " "))),
    "spaced with letters": (SPELLED, lambda grid: joined(lettered(grid), " ")),
    "NumPy's floats": (["bits", "-1"], lambda grid: joined(grid, ". ", "", ".")),
    "decimal commas": (["floats"], lambda grid: joined(grid, ";").replace(".", ",")),
    "spaces for safe cells": (["only mines"], lambda grid: "\n".join(drawn(grid))),
    "CSV": (VALUES, sheet),
    "CSV with a size": (VALUES, lambda grid: sized(grid, sheet(grid))),
    "CSV with letters": (VALUES, lambda grid: sheet(lettered(grid))),
    "CSV with a margin": (["stars", "bits"], lambda grid: sheet(with_a_margin(grid))),
    "CSV with numbers from 1": (VALUES, lambda grid: sheet(numbered(grid, 1))),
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


def written(form, rows, choose):
    """The board in this form, with its cells written in the way that `choose` picks from a list."""
    names, write = FORMS[form]
    mine, safe = VALUES[choose(list(names))]
    counts = Game.from_map(rows).mine_map().replace(".", "0").split()
    return write([[mine if label == "*" else safe(int(label)) for label in line] for line in counts])


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=60)
@given(maps(max_side=12), st.data())
def test_a_board_reads_back(form, rows, data):
    assume(len(rows[0]) > 2 and "*" in "".join(rows))  # Narrower ones can have two readings, and are then refused.
    assume(len(rows) > 1 or len(rows[0]) < 8)  # One row of eight digits can also be an MBF board in hex.
    source = written(form, rows, lambda names: data.draw(st.sampled_from(names)))
    for read in [Game.from_map, Game.load] if isinstance(source, str) else [Game.from_map]:
        assert read(source).export("map").split() == rows


TITLES = ["Week 3", "A board for Monday", "Très facile", "Exported 2024-03-14", "# 12 mines", "Good luck..."]
# These look more like a row, so they may be refused.
ODD_TITLES = ["Beginner", "Board 101", "Level 1: 3 x 3", "Board 3x3", "* = mine", "1 mine", "Monday, week 1", "# 1 2"]
REMARKS = ["top row", "note", "(the end)", "<- this one", "# see above", "// mines", "Très facile"]
TEXTS = [form for form in FORMS if not any(word in form for word in ("list of", "nested", "array", "JSON"))]
BOARDS_A_FORM = 100


def random_board(rng, min_cols):
    """A board with a mine and a safe cell. Half are sparse, since blank rows and edges are the hardest to read."""
    rows, cols = rng.randint(1 if min_cols > 1 else 2, 6), rng.randint(min_cols, 7)
    count = rng.choice([1, rng.randint(1, rows * cols - 1)])
    mines = set(rng.sample(range(rows * cols), count))
    return ["".join("*" if row * cols + col in mines else "." for col in range(cols)) for row in range(rows)]


def separator_in(line):
    return next((mark for mark in ";\t," if mark in line), " ")


def with_a_title(lines, title, rng):
    """The lines with a title above or below. A spreadsheet pads it with as many blank fields as a row has."""
    separator = separator_in(lines[-1])
    if separator != " " and "[" not in lines[-1] and rng.random() < 0.5:
        title += separator * lines[-1].count(separator)
    gap = rng.choice([[], [""]])
    if lines[0].startswith("sep=") or rng.random() < 0.5:
        return [*lines, *gap, title]
    return [title, *gap, *lines]


def saved(lines, rng):
    return rng.choice(["\n", "\r\n", "\r\r\n"]).join(lines).encode(rng.choice(["utf-8", "utf-16", "cp1252"]))


def board_or_none(source):
    try:
        return Game.load(source).export("map").split()
    except MinesweeperError:
        return None


@pytest.mark.parametrize("form", TEXTS)
def test_a_board_with_an_ordinary_title_loads(form):
    rng = random.Random(form)
    for _ in range(BOARDS_A_FORM):
        rows = random_board(rng, min_cols=3)
        lines = with_a_title(written(form, rows, rng.choice).splitlines(), rng.choice(TITLES), rng)
        try:
            assert Game.load(saved(lines, rng)).export("map").split() == rows, lines
        except MinesweeperError as error:
            has_a_blank_row = any(line and not line.strip(',;\t"') for line in lines)
            if not (has_a_blank_row and "safe cells or a gap" in str(error)):
                pytest.fail(f"{lines}: {error}")


@pytest.mark.parametrize("form", TEXTS)
def test_no_title_or_remark_gives_another_board(form):
    rng = random.Random(form)
    for _ in range(BOARDS_A_FORM):
        rows = random_board(rng, min_cols=3 if "letters" in form else 1)  # Fewer letters could be a row: "B" is a mine.
        lines = written(form, rows, rng.choice).splitlines()
        for place in rng.sample([0, len(lines) // 2, -1], rng.choice([0, 1, 1, 2])):
            lines[place] += rng.choice([separator_in(lines[-1]), " "]) + rng.choice(REMARKS)
        for title in rng.sample(TITLES + ODD_TITLES, rng.randint(0, 2)):
            lines = with_a_title(lines, title, rng)
        assert board_or_none(saved(lines, rng)) in (rows, None), lines


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("text", ["..*\n...", "0 0 1\n0 0 0", ",1,x\n,1,1", "001\n000", "[[0, 0, 1], [0, 0, 0]]"])
def test_a_title_saved_on_windows_changes_nothing(title, text):
    assert board_or_none(f"{title}\n{text}\n".replace("\n", "\r\r\n").encode("cp1252")) == ["..*", "..."]


@pytest.mark.parametrize(
    "text",
    [
        "..*  top row\n...\n*..",
        "...\n*..\n..*  the last row",
        "top row: ..*\n...\n*..",
        "..*top row\n...\n*..",
        "001 top row\n000\n100",
        "1 x 1 the top row\n1 1 1",
        ",,x,note\n,,,\nx,,,\n",
        ",,,note\n,,x,\nx,,,\n",
        "top,,,x\n,,,\n,x,,\n",
        "    top row\n  *\n*  ",
        " \n1 top row\n*",
        "top row [0, 0, 1]\n[0, 0, 0]\n[1, 0, 0]",
        "..*  top row\n```\n...\n*..\n```",
    ],
)
def test_a_row_with_a_remark_is_refused_and_not_dropped(text):
    with pytest.raises(MinesweeperError, match=r"line \d, '.*', has words"):
        Game.from_map(text)


def test_a_blank_row_under_a_title_is_not_guessed_at():
    assert board_or_none("Week 3,,\n,,\n.,.,*\n.,.,.") == ["..*", "..."]
    with pytest.raises(MinesweeperError, match="safe cells or a gap"):
        Game.load("Week 3,,\n,,\n,,*\n*,,")
