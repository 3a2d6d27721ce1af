import base64
import hashlib
import json
import textwrap
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError
from tests.games import cells_with, maps, state

CASES = json.loads(Path(__file__).with_name("saves.json").read_text())


def legacy(text):
    return base64.b64encode(text.encode()).decode()


@pytest.mark.parametrize("case", CASES["loads"], ids=lambda case: case["name"])
def test_examples_that_load(case):
    game = Game.load(case["text"])
    assert (game.export("map").split(), game.status) == (case["map"], "ready")


@pytest.mark.parametrize("case", CASES["refused"], ids=lambda case: case["name"])
def test_examples_that_are_refused(case):
    with pytest.raises(MinesweeperError):
        Game.load(case["text"])


@given(maps(max_side=12), st.sampled_from(["save", "legacy", "map", "mbf"]))
def test_every_export_reads_back_and_so_does_its_repr(rows, format):
    exported = Game.from_map(rows).export(format)
    assert Game.load(exported).export("map").split() == rows
    assert Game.load(repr(exported)).export("map").split() == rows


def test_exports_are_written_as_other_programs_write_them():
    game = Game.from_map("..*\n*..")
    assert game.export("legacy") == legacy("2,3\n0,2\n1,0\n")
    assert Game.from_map("*..\n...\n...").export("legacy") == "MywzCjAsMAo"
    assert game.export("MBF") == bytes([3, 2, 0, 2, 2, 0, 0, 1])


@pytest.mark.parametrize(("rows", "cols"), [(254, 255), (255, 254), (32, 32), (10, 32), (46, 42), (39, 98), (9, 9)])
@pytest.mark.parametrize("mines", [0, 10])
def test_mbf_bytes_that_start_like_text(rows, cols, mines):
    game = Game(rows=rows, cols=cols, mines=mines, seed=1, start=(0, 0))
    assert Game.load(game.export("mbf")).mine_map() == game.mine_map()


@pytest.mark.parametrize("side", [9, 10, 13, 32, 34, 39, 92, 96, 133, 160])
@pytest.mark.parametrize("habit", [repr, lambda data: repr(bytearray(data)), lambda data: f"`{data}`\n"])
def test_printed_mbf_whose_first_and_last_bytes_are_spaces_or_quotes(side, habit):
    layout = np.zeros((side + 1, side), bool)
    layout[side, 0] = True
    game = Game.from_map(layout)
    assert Game.load(habit(game.export("mbf"))).mine_map() == game.mine_map()


@pytest.mark.parametrize(
    ("text", "size"), [("1 0 1 0 0 0 0 0", (1, 8, 2)), ("10 10 00 01 01 01", (16, 16, 1)), ("09090000", (9, 9, 0))]
)
def test_its_spacing_tells_a_row_of_digits_from_hex(text, size):
    game = Game.load(text)
    assert (game.rows, game.cols, game.mines) == size


HABITS = {
    "spaces": lambda text: f"  {text} \n",
    "quotes": lambda text: f'"{text}"',
    "curly quotes": lambda text: f"\u201c{text}\u201d",
    "code fence": lambda text: f"```\n{text}\n```",
    "named code fence": lambda text: f"```text\n{text}\n```",
    "quotes in backticks": lambda text: f"`'{text}'`",
    "bytes repr": lambda text: repr(text.encode()),
    "wrapped": lambda text: "\r\n".join(textwrap.wrap(text, 7)),
    "unpadded": lambda text: text.rstrip("="),
    "padded": lambda text: text + "=" * (-len(text) % 4),
    "URL-safe": lambda text: text.replace("+", "-").replace("/", "_"),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: (text + "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("format", ["save", "legacy"])
def test_base64_as_people_paste_and_save_it(format, habit):
    text = Game("advanced", seed=2, start=(3, 3)).export(format)
    assert state(Game.load(HABITS[habit](text))) == state(Game.load(text))


@pytest.mark.parametrize(
    "text", ["030200010200", "03 02 00 01 02 00\n", "3X2a:20", "3x2n1:U20", legacy("\ufeff2,3\n0,2")]
)
def test_other_spellings(text):
    assert Game.load(text).mine_map() == ".1*\n.11"


def test_a_legacy_paste_that_is_cut_short_never_moves_a_mine():
    game = Game(rows=12, cols=120, mines=40, seed=1, start=(0, 0))
    text, mines = game.export("legacy"), set(cells_with(game.export("map").split(), "*"))
    for length in range(len(text)):
        with suppress(MinesweeperError):
            cut = Game.load(text[:length])
            assert (cut.rows, cut.cols) == (12, 120)
            assert set(cells_with(cut.export("map").split(), "*")) <= mines


@pytest.mark.parametrize(("cols", "col"), [(10, 1), (30, 3), (30, 29), (30, 0)])
def test_a_legacy_save_needs_no_last_line_end_after_a_number_that_must_be_whole(cols, col):
    assert Game.load(legacy(f"1,{cols}\n0,{col}")).export("map").index("*") == col


def test_a_masked_game_id_of_many_hash_blocks():
    def masked(part, seed):
        mask = b"".join(hashlib.sha1(seed + b"%d" % block).digest() for block in range(30))
        return bytes(byte ^ mask[index] for index, byte in enumerate(part))

    rows = Game(rows=63, cols=67, mines=500, seed=1, start=(0, 0)).export("map")
    bitmap = np.packbits([label == "*" for label in rows.replace("\n", "")]).tobytes()
    first = masked(bitmap[:264], bitmap[264:])
    second = masked(bitmap[264:], first)
    assert Game.load(f"67x63n500:m{(first + second).hex()}").export("map") == rows


def test_a_game_id_makes_its_first_click():
    assert Game.load("3x2n1:0,1,u20").view() == [".1#", ".1#"]


def test_a_path_is_a_file_and_a_str_is_not(tmp_path):
    file = tmp_path / "board.mbf"
    file.write_bytes(Game.from_map("..*").export("mbf"))
    assert Game.load(file).mine_map() == ".1*"
    with pytest.raises(MinesweeperError, match=r"is not a save.*pathlib\.Path"):
        Game.load(str(file))
    with pytest.raises(MinesweeperError, match="cannot read"):
        Game.load(tmp_path / "missing")
    with pytest.raises(TypeError, match="text, bytes or a Path"):
        Game.load(None)


def test_given_rules_serve_only_formats_that_hold_none():
    assert Game.load("..*", question_marks=True).rules.question_marks
    assert not Game.load(Game().export(), question_marks=True).rules.question_marks


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (" \n", "empty"),
        ("hello there", "'hello there' is not a save"),
        (Game(seed=1).export()[:-8], "save: its checksum does not match"),
        (Game(seed=1).export()[:20] + "!", "save: character 21, '!'"),
        (legacy("3,3\n0,4\n"), "legacy save: the mine at row 0, column 4 .* is off its 3x3 board"),
        (legacy("3,3\n-1,0\n"), "legacy save: line 2 is '-1,0'"),
        (legacy("3,3\n\n0,0\n"), "legacy save: line 2 is ''"),
        (legacy("3,11\n0,1"), "legacy save: line 2, '0,1', has no line end"),
        (legacy("16,3"), "legacy save: line 1, '16,3', has no line end"),
        (legacy("99999,99999\n"), "legacy save: rows must be from 1 to 1000"),
        (".,.,*,note\n.,.,.,note", "map: line 1, '.*', has words"),
        ("1121\n0000", "map: row 0, column 0"),
        ("1 0 2 0 0 0 0 0", "map: row 0, column 0"),
        ("10 10 00 01 01", "MBF board: it declares 1 mines, but lists 0.5"),
        ("10100000", "ambiguous: it is a 1x8 map, and a 16x16 MBF board"),
        ("\n".join([*textwrap.wrap(Game(seed=1).export(), 20)[:-1], "0"]), "save: .* cut short"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "is not a save"),
        (b"PK\x03\x04" + bytes(50), "save the sheet as CSV"),
        ("boards/max.mbf", "pathlib.Path"),
        ("03 03 00 02 02 00", "MBF board: it declares 2 mines, but lists 1"),
        ("03 03 00 01 02 0", "MBF board: .* in pairs"),
        (bytes([3, 3, 0, 2, 1, 1, 1, 1]), "MBF board: it lists the same mine twice"),
        (bytes([3, 2, 0, 1, 0, 2]), "MBF board: the mine at row 2, column 0"),
        (bytes([3, 3, 0]), "MBF board: .* header"),
        ("9x9n10#123456", "game ID: it holds a random seed"),
        ("9x9n10:r10,u,abc", "game ID: it holds a random seed"),
        ("3x2n2:u20", "declares 2 mines, but its bitmap has 1"),
        ("3x2:u200", "take 2 hex digits"),
        ("3x2:2,0,u20", "on a mine"),
        ("3x2:3,0,u20", "off the board"),
        ("5000x5000:u0", "from 1 to 1000"),
        pytest.param(b"." * (32 * 2**20 + 1), "limit of 32 MB", id="huge"),
    ],
)
def test_a_refusal_names_the_cause_in_the_closest_format(source, message):
    with pytest.raises(MinesweeperError, match=message):
        Game.load(source)


@pytest.mark.parametrize(
    ("game", "format", "message"),
    [
        (Game(), "legacy", "not laid yet"),
        (Game(cols=256, start=(0, 0)), "mbf", "up to 255, and this board is 9x256"),
        (Game(), "pdf", "'save', 'legacy', 'map', 'mbf', not 'pdf'"),
    ],
)
def test_an_export_that_cannot_hold_the_game_says_why(game, format, message):
    with pytest.raises(MinesweeperError, match=message):
        game.export(format)


@st.composite
def mutated_examples(draw):
    text = draw(st.sampled_from([case["text"] for case in CASES["loads"] + CASES["refused"]]))
    at = draw(st.integers(0, len(text)))
    return (
        text[:at]
        + draw(st.text(max_size=3) | st.text("019*.,x: \n'\\[]|#%\t-", max_size=5))
        + text[at + draw(st.integers(0, 2)) :]
    )


@settings(max_examples=1500)
@given(st.binary() | st.text() | mutated_examples() | st.text("0123456789,\n-").map(legacy))
def test_any_input_gives_a_game_or_a_short_refusal(source):
    try:
        outcome = Game.load(source).status
    except MinesweeperError as error:
        outcome = str(error)
    assert 0 < len(outcome) < 300
