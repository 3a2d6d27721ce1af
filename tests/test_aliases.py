"""What was pickled or imported under a released name is still found."""

import base64
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

PICKLES = json.loads((Path(__file__).parent / "formats/fixtures/second_pickles.json").read_text())


def unpickled(case):
    return pickle.loads(base64.b64decode(case["pickle"]))


@pytest.mark.parametrize("case", PICKLES, ids=lambda case: case["name"])
def test_a_released_pickle_opens(case):
    assert repr(unpickled(case)) == case["repr"]


def test_a_released_pickle_of_a_game_keeps_its_undone_move():
    game = unpickled(PICKLES[0])
    assert (game.redo(), game.flags, len(game.moves)) == (True, 2, 3)


def test_an_old_module_can_be_the_first_import():
    code = "import minesweeper_widget.engine.errors as old, minesweeper_widget as new\n"
    subprocess.run([sys.executable, "-c", code + "assert old.MinesweeperError is new.MinesweeperError"], check=True)
