"""Links, saves and replays. mines.sav is what Mines itself wrote for the seed 12x7n15#5."""

from pathlib import Path
from urllib.parse import quote

import pytest

from minesweeper_widget import Game, MinesweeperError

SAVE = Path(__file__).with_name("mines.sav")
GAME_ID = "12x7:2,6,m882929eec8a0059b23de9"
PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html"


@pytest.mark.parametrize(
    "source",
    [
        f"{PAGE}#{GAME_ID}",
        f"{PAGE}#{quote(GAME_ID)}",
        quote(f"{PAGE}#{GAME_ID}", safe=""),
        f"<{PAGE}?from=chat#{GAME_ID}>",
        f"[this one]({PAGE}#{GAME_ID})",
        f"mines.html#{GAME_ID}\n",
        f"#{GAME_ID}",
        quote(GAME_ID),
        GAME_ID.replace(":", "n15X2Y6:"),
        SAVE,
        SAVE.read_text().replace("\n", "\r\n"),
        SAVE.read_text().replace("PARAMS  :6:12x7n8", "PARAMS  :6:9x9n10").replace("7:12x7n15", "6:12x7n8"),
    ],
)
def test_a_game_id_as_it_is_shared(source):
    game, expected = Game.load(source), Game.load(GAME_ID)
    assert (game.mines, game.mine_map(), game.view()) == (15, expected.mine_map(), expected.view())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"{PAGE}#9x9n10%23123456", "random seed"),
        (f"{PAGE}#9x9n10#123456", "random seed"),
        (PAGE, "names no game"),
        (PAGE.replace("mines", "net") + "#2x2:2", "another page than Mines"),
        (SAVE.read_text().replace("5:Mines", "3:Net"), "'Net', not of Mines"),
        (SAVE.read_text().replace("26:2,6,m", "26:r15,u,"), "random seed"),
        ("DESC    :26:2,6,m882929eec8a0059b23de9", "load the whole file"),
        ("2,6,m882929eec8a0059b23de9", "lacks the size"),
    ],
)
def test_a_link_or_a_save_without_a_board_says_why(source, message):
    with pytest.raises(MinesweeperError, match=message):
        Game.load(source)


# How each kind of replay starts.
REPLAYS = {
    ".avf": b"\x34\x9a\x01\x02\x03\x03" + bytes(range(1, 21)) + b"\x7f\0[0|18.10.2022.20:15:35:6606|B12T5.42]",
    ".evf": b"\x03\xe0\0\x08\x08\0\x0a\x10\0\0\0\x03\0\x0e\xd4Metasweeper\0Anonymous\0",
    ".mvf": b"\x11Minesweeper Clone replay\0\0" + b"5" + bytes(60),
    ".rmv": b"*rmv\0\x01" + bytes(60),
    ".rawvf": b"RawVF_Version: Rev6\nWidth: 2\nHeight: 2\nMines: 1\nBoard:\n*0\n00\nEvents:\n",
}


@pytest.mark.parametrize("ending", REPLAYS)
def test_a_replay_is_named_by_its_content_or_its_file(ending, tmp_path):
    file = tmp_path / f"best{ending.upper()}"
    file.write_bytes(bytes(99))
    for source in REPLAYS[ending], repr(REPLAYS[ending]), file:
        with pytest.raises(MinesweeperError, match=rf"replay \(\{ending}\), and replays are not read"):
            Game.load(source)
