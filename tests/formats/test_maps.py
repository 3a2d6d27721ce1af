import numpy as np
import pytest
from hypothesis import given

from minesweeper_widget import Game, MinesweeperError
from tests.games import maps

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
]


@pytest.mark.parametrize("text", SAME_MAP)
@pytest.mark.parametrize("read", [Game.from_map, Game.load])
def test_a_map_as_people_type_it(read, text):
    assert read(text).mine_map() == ".1*\n.11"


@pytest.mark.parametrize("rows", [["..*", "..."], ("..*\n", "...\n"), [[False, False, True], [False] * 3]])
def test_a_map_as_a_list(rows):
    assert Game.from_map(rows).mine_map() == ".1*\n.11"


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
        ("2 2\n* *\n2 2", "ambiguous"),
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


@pytest.mark.parametrize("source", [None, 5, True, [[0, 1]], b"..*"])
def test_a_map_of_the_wrong_type(source):
    with pytest.raises(TypeError, match="a map must be text"):
        Game.from_map(source)
