"""Random boards, written in each form that people use, read back as themselves."""

import csv
import io
import json
import pprint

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


def written(form, rows, data):
    names, write = FORMS[form]
    mine, safe = VALUES[data.draw(st.sampled_from(list(names)))]
    counts = Game.from_map(rows).mine_map().replace(".", "0").split()
    return write([[mine if label == "*" else safe(int(label)) for label in line] for line in counts])


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=60)
@given(maps(max_side=12), st.data())
def test_a_board_reads_back(form, rows, data):
    assume(len(rows[0]) > 2 and "*" in "".join(rows))  # Narrower ones can have two readings, and are then refused.
    source = written(form, rows, data)
    for read in [Game.from_map, Game.load] if isinstance(source, str) else [Game.from_map]:
        assert read(source).export("map").split() == rows


REMARKS = ["top row", "note", "(the end)", "<- this one", "# see above", "// mines", "Très facile"]
TITLES = ["Week 3", "A board for Monday", "Très facile", "Exported 2024-03-14", "# 12 mines", "Good luck..."]
TEXTS = [form for form in FORMS if not any(word in form for word in ("list of", "nested", "array", "JSON"))]


def board_or_none(source):
    try:
        return Game.load(source).export("map").split()
    except MinesweeperError:
        return None


@pytest.mark.parametrize("form", TEXTS)
@settings(max_examples=80)
@given(maps(max_side=6), st.data())
def test_no_decoration_gives_another_board(form, rows, data):
    assume(len(rows[0]) > 2 and "*" in "".join(rows))
    lines = written(form, rows, data).splitlines()
    between = next((mark for mark in ";\t," if mark in lines[-1]), "  ")
    for place in data.draw(st.sets(st.sampled_from([0, len(lines) // 2, len(lines) - 1]))):
        lines[place] += data.draw(st.sampled_from([between, " "])) + data.draw(st.sampled_from(REMARKS))
    if data.draw(st.booleans()):
        lines.insert(data.draw(st.sampled_from([0, len(lines)])), data.draw(st.sampled_from(TITLES)))
    text = data.draw(st.sampled_from(["\n", "\r\n", "\r\r\n"])).join(lines)
    assert board_or_none(text.encode(data.draw(st.sampled_from(["utf-8", "utf-16", "cp1252"])))) in (rows, None)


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
        "top row [0, 0, 1]\n[0, 0, 0]\n[1, 0, 0]",
        "..*  top row\n```\n...\n*..\n```",
    ],
)
def test_a_row_with_a_remark_is_refused_and_not_dropped(text):
    with pytest.raises(MinesweeperError, match=r"row \d, column \d"):
        Game.from_map(text)


def test_a_blank_row_under_a_title_is_not_guessed_at():
    assert board_or_none("Week 3,,\n,,\n.,.,*\n.,.,.") == ["..*", "..."]
    with pytest.raises(MinesweeperError, match="safe cells or a gap"):
        Game.load("Week 3,,\n,,\n,,*\n*,,")


@pytest.mark.parametrize("remark", ["note", "top row"])
def test_a_remark_in_a_sheet_is_named_at_its_column(remark):
    with pytest.raises(MinesweeperError, match="row 0, column 3"):
        Game.load(f",,x,{remark}\n,,,\nx,,,\n")
