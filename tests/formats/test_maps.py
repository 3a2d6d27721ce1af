import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from minesweeper_widget import Game, MinesweeperError
from tests.games import maps

CASES = json.loads(Path(__file__).with_name("maps.json").read_text())
SAME_MAP = [
    "..*\n...",
    "\n\n    ..m\r\n    ...\r\n\r\n",
    "..B\r...",
    ". . M\n. . .",
    ".,.,b,\n.,.,.,\n,,,",
    '".";".";"*"\n".";".";"."',
    "0\t1\t*\n0\t1\t1",
    "2 3\n..*\n...",
    "  0 1 2\n0 . . *\n1 . . .",
    "   00 01 02\n00  .  .  *\n01  .  .  .",
    "  123\n1 ..*\n2 ...",
    "2 3\n,1,2,3\n1,0,1,*\n2,0,1,1",
    "\ufeff..*\n...",
    "'..*\\n...'",
    '"""\n..*\n...\n"""',
    "0,1,*,\n0,1,1,",
    "\t..*\n\t...",
    ",,,\n,.,.,*\n,.,.,.\n,,,",
    "Mixed bag\n=========\n\n..*\n...\n\nOne mine",
    "* = mine\nrow,0,1,2\n0,0,1,*\n1,0,1,1\n1 mine",
    "0.0,1.0,*\n0.0,1E+00,1.0",
    "# 2x3\n| | **1** | **2** | **3** |\n|-|-|-|-|\n| **1** | | | * |\n| **2** | | | |",
    "Out[3]: array([[0, 0, 1],\n       [0, 0, 0]])",
    "Week 3,,\n,1,*\n,1,1",
    "#\n# Week 3\n..*  # the mine\n// 2 of 2\n...",
    "Try this:\n```text\n..*\n...\n```\nGood luck",
    "sep=:\n:1:*\n:1:1",
    '"","1","*"\n"","1","1"',
    "A,B,C\n.,.,*\n.,.,.",
    "  1 2 3\nA . . *\nB . . .",
    "0,1,2\nFALSE,FALSE,TRUE\nFALSE,FALSE,FALSE",
    "     0    1    2\n0  0.0  0.0  1.0\n1  0.0  0.0  0.0\n\n[2 rows x 3 columns]",
    ". | . | \\*\n--- | --- | ---\n. | . | `.`",
    "\u250c\u2500\u2500\u2500\u2510\n\u2502..*\u2502\n\u2502...\u2502\n\u2514\u2500\u2500\u2500\u2518",
    "   0 1 2\n +-------+\n0| . . * |\n1| . . . |\n +-------+",
    "board = np.array([\n    [0, 0, 1],  # the mine\n    [0, 0, 0],\n])",
    "[[np.False_, np.False_, np.True_], [np.int64(0), np.int64(0), np.int64(0)]]",
    "((None, 1, 9), (None, 1, 1))",
    "  *\n   ",
    "Week 3,,\n,,\nA,B,C\n0,0,1\n0,0,0\n,,",
    "0 1 \u22121\n0 1 1",
    "(Week 3)\n2 3\n\n..*\n...",
    "Beginner 2x3\n,,x\n,,",
]


@pytest.mark.parametrize("text", SAME_MAP)
@pytest.mark.parametrize("read", [Game.from_map, Game.load])
def test_a_map_as_people_type_it(read, text):
    assert read(text).mine_map() == ".1*\n.11"


@pytest.mark.parametrize("rows", [["..*", "..."], ("..*\n", "...\n"), [[False, False, True], [False] * 3]])
def test_a_map_as_a_list(rows):
    assert Game.from_map(rows).mine_map() == ".1*\n.11"


@pytest.mark.parametrize("case", CASES["loads"], ids=lambda case: case["why"])
def test_examples_that_load(case):
    for read in [Game.from_map, Game.load] if isinstance(case["input"], str) else [Game.from_map]:
        assert read(case["input"]).export("map").split() == case["map"]


@pytest.mark.parametrize("case", CASES["refused"], ids=lambda case: case["why"])
@pytest.mark.parametrize("read", [Game.from_map, Game.load])
def test_examples_that_are_refused(read, case):
    with pytest.raises(MinesweeperError):
        read(case["input"])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1111\n0000", ["****", "...."]),
        ("| |\n|-|\n| |\n|1|\n|*|", [".", ".", "*"]),
        ('""\n1\n*', [".", ".", "*"]),
        ('""\n*\n""', [".", "*", "."]),
        ("0,,1\n0,0,0", ["..*", "..."]),
        ("|   |   |\n+---+---+\n|   | * |", ["..", ".*"]),
        ("01\n10", [".*", "*."]),
        ("0 1\n0 0", [".*", ".."]),
        ("  *1\n  11", ["*.", ".."]),
        ("\t1 *\n\t1 1", [".*", ".."]),
        ("*1 1*\n11 11", ["*...*", "....."]),
        (",1,\n1,,", [".*.", "*.."]),
        (" 01\n0.*\n1..", [".*", ".."]),
        ("1,*,\n1,1,", [".*", ".."]),
        ("*,1,\n1,1,", ["*..", "..."]),
        ("1 . *\n2 . .\n3 * .", [".*", "..", "*."]),
    ],
)
def test_what_could_be_an_edge_or_a_cell(text, rows):
    assert Game.load(text).export("map").split() == rows


def test_a_map_from_an_array_is_a_copy():
    layout = np.eye(2, dtype=bool)
    game = Game.from_map(layout)
    layout[:] = False
    assert game.export("map") == "*.\n.*"


def test_numbered_edges_past_ten():
    lines = [" ".join(map(str, range(1, 13)))] + [f"{row} {'. ' * 11}*" for row in range(1, 12)]
    assert Game.load("\n".join(lines)).export("map").split() == ["." * 11 + "*"] * 11


@given(maps())
def test_the_debug_map_reads_back(rows):
    assert Game.load(Game.from_map(rows).mine_map()).export("map").split() == rows


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "empty"),
        ([], "empty"),
        ("..*\n..", "row 1 .* is 2 long, but row 0 is 3"),
        ("..*\n\n...", "row 1 .* is blank"),
        ("..*\n.z.", "row 1, column 1 .* is 'z'"),
        (".2*\n.11", "row 0, column 1 .* says 2, but the mines beside it number 1"),
        ("  1 2\n1 * 2\n2 . .", "row 0, column 1 .* says 2"),
        ("3 3\n..*\n...", "says 3x3, but the map is 2x3"),
        ("2 2\n* *\n2 2", "ambiguous: it is 3x2 with every line as cells, and 2x2 with its first line as its size"),
        ("  1*\n  11", "ambiguous: it is 2x2 with every line as cells, and 2x4 with a space as a safe cell"),
        ("1.0\n0.0", "ambiguous: '1.0' could be one number or a row of cells"),
        ("0,,1,\n0,0,0,", "could be safe cells or a margin"),
        ('"#","1"\n"1","*"', "row 0, column 0 .* is '#'"),
        ("1,0 0,0\n0,0 0,0", "row 0, column 1 .* is '0 0'"),
        ("mine,,\n,x,", "line 1, 'mine,,', has words"),
        ("mine safe safe\n* . .", "line 1, 'mine safe safe', has words"),
        ("---\n111\n1*1", "line 1, '---', has words or marks"),
        ("# 1 1\n1 1 *", "row 0, column 0 .* is '#'"),
        ("|0|1|\n|-|-|\n|0|0|", "ambiguous: it is 2x2 .*, and 1x2 with its first line as the numbers of its columns"),
        ("#..\n..*", "row 0, column 0 .* is '#'"),
        ("z..\n..*", "row 0, column 0 .* is 'z'"),
        ("*,#N/A,,1\n1,1,,1", "row 0, column 1 .* is '#N/A'"),
        ("#REF!,0,1\n0,0,0", "line 1, '#REF!,0,1', has words"),
        ("0 0 0\n0 1 infinity", "line 2, '0 1 infinity', has words"),
        ("..* top\n...", "line 1, '..* top', has words"),
        ("week3.csv", "give Game.load a pathlib.Path"),
        ("X.*", "row 0, column 0 .* is 'X'"),
        ("*9\n22", "row 0, column 1 .* says 9"),
        (",*\n,,*", "row 1 .* is 3 long"),
        ("..*\nSecond map\n...", "line 2, 'Second map', has words"),
        ("```\n..*\n```\n```\n*..\n```", "one map or two"),
        ("[[0, 1], [0, 0], [0,", "cut short"),
        ("[*][.]\n[.][.]", "not around each cell"),
        ("[[[0, 1]], [[0, 0]]]", "rows of cells"),
        (str(np.eye(40, dtype=int)), "NumPy has left cells out"),
        ([[0, 0.5]], "row 0, column 1 .* is 0.5"),
        pytest.param(str([[0] * 1001]), "from 1 to 1000", id="wide list"),
        pytest.param("," * 5000, "from 1 to 1000", id="wide sheet"),
        ("**", "from 0 to 1, not 2"),
        pytest.param("." * 1001, "from 1 to 1000", id="wide"),
        pytest.param(".\n" * 5000, "from 1 to 1000", id="tall"),
        (np.zeros((2, 2, 2), bool), "2 dimensions"),
        (np.zeros((0, 2), bool), "from 1 to 1000"),
        ([[True], [False, False]], "one length"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(source, message):
    with pytest.raises(MinesweeperError, match=message):
        Game.from_map(source)


@pytest.mark.parametrize("source", [None, 5, True, Path(), b"..*"])
def test_a_map_of_the_wrong_type(source):
    with pytest.raises(TypeError, match="a map must be text"):
        Game.from_map(source)
