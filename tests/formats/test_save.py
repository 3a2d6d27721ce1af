import base64
import json
import pickle
import random
import string
import struct
import zlib
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError
from minesweeper_widget.formats import save
from tests.games import cells_with, moves, new_games, play, safe_cells, state, steps, take

# Saves that were made with a release. Every later release must open them: add to the file, never change it.
VERSION_1, VERSION_2, FIRST_PICKLES = (
    json.loads((Path(__file__).parent / f"fixtures/{name}.json").read_text())
    for name in ("version_1", "version_2", "first_pickles")
)


@pytest.mark.parametrize("case", VERSION_1 + VERSION_2, ids=lambda case: case["name"])
def test_a_released_save_opens_whole(case):
    game = Game.load(case["save"])
    found = {name: getattr(game, name) for name in ("status", "seed", "assisted", "clicks")}
    assert found | {"view": game.view(), "rules": asdict(game.rules)} == case["game"]
    assert game.elapsed >= case["elapsed"] if game.status == "playing" else game.elapsed == case["elapsed"]
    if not game.mines_laid:
        game.reveal(2, 2)
    assert game.mine_map().split() == case["mine_map"]


@pytest.mark.parametrize("case", VERSION_2, ids=lambda case: case["name"])
def test_a_released_save_keeps_its_moves(case):
    game = Game.load(case["save"])
    assert json.loads(json.dumps([game.moves, game.internal.state.start])) == [case["moves"], case["start"]]
    assert game.paused == case["paused"]
    assert sum(iter(game.undo, False)) == len(case["moves"])
    assert (game.view(), game.mines_laid) == (case["first_view"], case["laid_at_first"])


@pytest.mark.parametrize("case", FIRST_PICKLES, ids=lambda case: case["name"])
def test_a_pickle_from_the_first_release_opens_with_its_history(case):
    game = pickle.loads(base64.b64decode(case["pickle"]))
    assert (game.clicks, game.assisted, game.seed) == (case["clicks"], case["assisted"], case["seed"])
    assert sum(iter(game.redo, False)) == case["undone"]
    game = Game.load(game.export())
    assert [game.after(n).view() for n in range(len(game.moves) + 1)] == case["views"]
    assert game.after(0).mines_laid == case["laid_at_first"]


def test_a_save_with_no_moves_starts_its_list_there():
    game = Game.load(VERSION_1[1]["save"])
    view = game.view()
    assert (game.moves, game.can_undo, game.after(0).view()) == ([], False, view)
    again = Game.load(play(game, [("flag", 8, 0)]).export())
    assert (len(again.moves), again.undo(), again.view(), again.undo()) == (1, True, view, False)


def whole(game):
    flood = game.last_flood()
    return (
        state(game),
        game.moves,
        game.clicks,
        game.paused,
        game.internal.state.start,
        flood and (flood.starts, flood.view()),
    )


@given(new_games(), st.data())
def test_a_loaded_game_plays_on_and_undoes_identically(game, data):
    take(game, data.draw(steps(game)))
    loaded = Game.load(game.export())
    assert whole(loaded) == whole(game)
    for move in (more := data.draw(moves(game))):
        assert state(play(loaded, [move])) == state(play(game, [move]))
    while game.undo():
        assert loaded.undo()
        assert state(loaded) == state(game)
    assert not loaded.undo()
    assert more or whole(loaded) == whole(game)


@given(new_games(), st.integers(1, 5), st.data())
def test_a_game_with_too_many_moves_is_saved_with_its_latest(game, most, data):
    take(game, data.draw(steps(game)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(save, "MAX_MOVES", most)
        loaded = Game.load(game.export())
    assert (state(loaded), loaded.moves, loaded.internal.state.start) == (
        state(game),
        game.moves[-most:],
        game.internal.state.start,
    )
    while loaded.undo():
        game.undo()
        assert state(loaded) == state(game)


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


def test_a_won_advanced_game_of_250_moves_fits_in_a_chat_message(wait):
    game, dice = Game("advanced", seed=1, start=(8, 15)), random.Random(0)
    mines, safe = cells_with(game.mine_map().split(), "*"), safe_cells(game)
    clicks = [("flag", *cell) for cell in mines] + [("reveal", *cell) for cell in safe]
    for click in dice.sample(clicks, len(clicks)):  # A player's clicks lie closer together, and so pack better.
        moves_before = len(game.moves)
        play(game, [click])
        wait(dice.expovariate(1 / 3) if len(game.moves) > moves_before else 0)
    assert (game.status, len(game.moves) >= 250) == ("won", True)
    assert len(game.export()) < 2000


REVEAL, FLAG, CHORD = range(3)


def forged(version=1, rows=1, cols=2, mines=1, switches=1, elapsed=0.0, planes=b"\x80\0\0\0", packed=None, more=b""):
    header = struct.pack(">HHIBQdI", rows, cols, mines, switches, 0, elapsed, 0)
    data = b"MSW" + bytes([version]) + header + more + (packed or zlib.compress(planes))
    return base64.b64encode(data + zlib.crc32(data).to_bytes(4, "big"))


def forged_play(listed=((REVEAL, 1, 0), (FLAG, 0, 1500)), opened=0x40, flags=0x80, more=0, start=0, count=None, **rest):
    """A save of version 2 on the board `*..`."""
    rows = [bytes([kind]) + place.to_bytes(3, "big") + wait.to_bytes(6, "big") for kind, place, wait in listed]
    planes = bytes([0x80, opened, flags, 0, 0, 0, 0]) + b"".join(map(bytes, zip(*rows, strict=True)))
    header = struct.pack(">BII", more, start, len(rows) if count is None else count)
    return forged(version=2, cols=3, planes=planes, more=header, **rest)


def test_a_save_built_from_the_documented_layout_loads():
    assert Game.load(forged()).mine_map() == "*1"
    game = Game.load(forged_play())
    assert (game.view(), game.moves) == (["F1#"], [("reveal", (0, 1), 0.0), ("flag", (0, 0), 1.5)])


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"version": 3}, "upgrade"),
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


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"listed": [(REVEAL, 1, 0)]}, "do not lead to its position"),
        ({"listed": []}, "do not lead to its position"),
        ({"listed": [(REVEAL, 1, 0), (REVEAL, 1, 0)]}, r"move 2, a reveal at \(0, 1\), changes nothing"),
        ({"listed": [(CHORD, 1, 0)]}, "move 1, a chord"),
        ({"listed": [(REVEAL, 2, 0), (FLAG, 0, 0)], "opened": 0x60}, "after the end"),
        ({"listed": [(REVEAL, 0, 0), (REVEAL, 1, 0)], "opened": 0xC0, "flags": 0}, "after the end"),
        ({"listed": [(FLAG, 3, 0)]}, "off the board"),
        ({"listed": [(3, 0, 0)]}, "unknown kind"),
        ({"listed": [(64, 0, 0)]}, "unknown kind"),
        ({"listed": [(FLAG, 0, 2**48 - 1)] * 3}, "longer than a clock"),
        ({"count": 2**32 - 1}, "declares 4,294,967,295 moves, and a save holds at most 1,000,000"),
        ({"count": 3}, "its 3 moves do not fit"),
        ({"count": 1, "packed": zlib.compress(bytes(10**7))}, "do not fit"),
        ({"more": 2, "start": 0}, "start is not a safe cell"),
        ({"more": 2, "start": 3}, "start is not a safe cell"),
        ({"more": 1}, "lacks the seed"),
        ({"more": 1, "switches": 3, "listed": [(FLAG, 0, 0)], "opened": 0}, "lacks the reveal"),
    ],
)
def test_moves_that_no_game_made_are_refused_with_the_cause(fault, message):
    with pytest.raises(MinesweeperError, match=f"cannot load this save: .*{message}"):
        Game.load(forged_play(**fault))
