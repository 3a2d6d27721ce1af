"""Saves that another program has written or passed on."""

import base64
import struct
import zlib

from minesweeper_widget import Game

ELAPSED = slice(21, 29)  # Where the header holds the clock.


def test_a_save_in_the_base64_of_urls_loads():
    game = Game("advanced", seed=1, start=(8, 15))
    in_a_url = base64.urlsafe_b64encode(base64.b64decode(game.export())).decode()
    assert {"-", "_"} & set(in_a_url)
    assert Game.load(in_a_url).mine_map() == game.mine_map()


def test_the_clock_is_never_behind_the_last_move(wait):
    game = Game(seed=1, start=(4, 4))
    wait(5)
    game.flag(*game.covered()[0])
    data = bytearray(base64.b64decode(game.export())[:-4])
    assert struct.unpack(">d", data[ELAPSED]) == (5,)
    data[ELAPSED] = struct.pack(">d", 0)
    assert Game.load(base64.b64encode(data + zlib.crc32(data).to_bytes(4, "big")).decode()).elapsed == 5
