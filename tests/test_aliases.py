"""What a release pickled still opens, wherever its class has moved since."""

import base64
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "formats/fixtures"
PICKLES = [
    case for release in ("second", "third") for case in json.loads((FIXTURES / f"{release}_pickles.json").read_text())
]
GAMES = [case for case in PICKLES if case["name"] == "game"]


def unpickled(case):
    return pickle.loads(base64.b64decode(case["pickle"]))


@pytest.mark.parametrize("case", PICKLES, ids=lambda case: case["name"])
def test_a_released_pickle_opens(case):
    assert repr(unpickled(case)) == case["repr"]


@pytest.mark.parametrize("case", GAMES)
def test_a_released_pickle_of_a_game_keeps_its_undone_move(case):
    game = unpickled(case)
    assert (game.redo(), game.flags, len(game.moves)) == (True, 2, 3)


@pytest.mark.parametrize("case", [case for case in PICKLES if case["name"] in ("error", "best time")])
def test_a_released_pickle_opens_before_the_package_is_imported(case):
    code = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    subprocess.run([sys.executable, "-c", code], input=base64.b64decode(case["pickle"]), check=True)
