import base64
import json
import string
import zlib
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError
from minesweeper_widget.formats import save
from tests.games import moves, new_games, play, state

# Saves that were made with a release. Every later release must open them: add to the file, never change it.
RELEASED = json.loads((Path(__file__).parent / "fixtures/version_1.json").read_text())


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["name"])
def test_a_released_save_opens_whole(case):
    game = Game.load(case["save"])
    found = {name: getattr(game, name) for name in ("status", "seed", "assisted", "clicks")}
    assert found | {"view": game.view(), "rules": asdict(game.rules)} == case["game"]
    assert game.elapsed >= case["elapsed"] if game.status == "playing" else game.elapsed == case["elapsed"]
    if not game.mines_laid:
        game.reveal(2, 2)
    assert game.mine_map().split() == case["mine_map"]


@given(new_games(), st.data())
def test_a_loaded_game_plays_on_identically(game, data):
    play(game, data.draw(moves(game)))
    if data.draw(st.booleans()):
        game.undo()
    loaded = Game.load(game.export())
    assert state(loaded) == state(game)
    assert not loaded.can_undo
    for move in data.draw(moves(game)):
        assert state(play(loaded, [move])) == state(play(game, [move]))
    assert loaded.clicks == game.clicks


@given(new_games(), st.data())
def test_a_damaged_save_never_loads_as_another_game(game, data):
    text = play(game, data.draw(moves(game))).export()
    other = data.draw(st.sampled_from(string.printable))
    for at in range(len(text)):
        for damaged in text[:at], text[:at] + other + text[at + 1 :]:
            try:
                loaded = Game.load(damaged)
            except MinesweeperError:
                continue
            assert state(loaded) == state(game)


def test_an_advanced_save_fits_in_a_chat_message():
    assert len(Game("advanced", seed=1, start=(8, 15)).export()) < 400


def forged(version=1, rows=1, cols=2, mines=1, switches=1, elapsed=0.0, planes=b"\x80\0\0\0", packed=None):
    header = save.HEADER.pack(rows, cols, mines, switches, 0, elapsed, 0)
    data = b"MSW" + bytes([version]) + header + (packed or zlib.compress(planes))
    return base64.b64encode(data + zlib.crc32(data).to_bytes(4, "big"))


def test_a_save_built_from_the_documented_layout_loads():
    assert Game.load(forged()).mine_map() == "*1"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"version": 2}, "upgrade"),
        ({"version": 0}, "header"),
        ({"rows": 60000}, "from 1 to 1000"),
        ({"mines": 0}, "mine count"),
        ({"switches": 0, "planes": bytes(4)}, "lacks the mines"),
        ({"elapsed": float("nan")}, "time"),
        ({"planes": b"\x80\x40\x40\0"}, "two states"),
        ({"planes": bytes(10**7)}, "do not fit"),
        ({"packed": b"not zlib"}, "unpacked"),
    ],
)
def test_a_good_checksum_does_not_excuse_bad_content(fault, message):
    with pytest.raises(MinesweeperError, match=message):
        Game.load(forged(**fault))
