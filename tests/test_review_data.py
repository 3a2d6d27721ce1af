import json

import numpy as np
import pytest

from minesweeper_widget import Game, MinesweeperError, solver
from minesweeper_widget.session import review_data
from minesweeper_widget.solver.odds import in_percent
from tests.games import cells_with, play


def moments_of(game):
    """Each moment, with its patches applied as the page applies them."""
    labels, odds = (
        bytearray(b"#" * game.rows * game.cols),
        bytearray([review_data.NO_FIGURE] * game.rows * game.cols),
    )
    for moment in json.loads(review_data.review_json(game))["moments"]:
        for cells, patch in (labels, moment["labels"]), (odds, moment["odds"] or []):
            for start, values in patch:
                cells[start : start + len(values)] = values.encode("ascii")
        percents = np.array(odds).reshape(game.rows, game.cols)
        percents[percents == review_data.NO_FIGURE] = moment["outside"] or 0
        yield moment | {"view": labels.decode(), "percents": percents}


def restarted():
    game = Game(seed=3, start=(4, 4))
    game.restart()
    return play(game, [("flag", 4, 4), ("reveal", 0, 8)])


@pytest.mark.parametrize("new_game", [lambda: Game("intermediate", seed=5), lambda: Game.from_map("..*."), restarted])
def test_every_moment_has_the_board_and_the_odds_that_the_game_had(new_game):
    game = new_game()
    solver.autoplay(game, delay=1e-9)
    moments = list(moments_of(game))
    assert len(moments) == len(game.moves) + 1
    for made, moment in enumerate(moments):
        then = game.after(made)
        assert moment["view"] == "".join(then.view())
        if not then.over:
            covered = tuple(np.transpose(cells_with(then.view(), "#F")))
            assert (moment["percents"][covered] == in_percent(then.probabilities())[covered]).all()


def test_each_moment_says_what_came_next():
    game = play(Game.from_map(".*...*"), [("reveal", 0, 0), ("flag", 0, 5), ("reveal", 0, 2), ("reveal", 0, 1)])
    assert [moment["text"] for moment in moments_of(game)] == [
        "Next: reveal (0, 0), a forced guess. Chance of a mine: 33%.",
        "Next: flag (0, 5).",
        "Next: reveal (0, 2), a forced guess. Chance of a mine: 25%.",
        "Next: reveal (0, 1), which is sure to hit a mine. (0, 3) is a better choice.",
        "The game is lost. Last: reveal (0, 1), which is sure to hit a mine. (0, 3) is a better choice.",
    ]


def test_the_chance_that_the_cells_away_from_the_numbers_share_is_given_once():
    game = play(Game.from_map(".*...*"), [("reveal", 0, 0), ("reveal", 0, 1)])
    second = list(moments_of(game))[1]
    assert (second["odds"], second["outside"]) == ([[1, chr(100)]], 25)


def test_the_wrong_flag_that_lost_the_game_is_called_wrong_and_never_the_better_cell():
    game = play(Game.from_map(["*..", "...", "..."]), [("flag", 0, 1), ("reveal", 1, 1), ("chord", 1, 1)])
    flag, _, chord, end = moments_of(game)
    assert (flag["text"], flag["verdict"]) == (
        "Next: flag (0, 1), which is wrong: that cell has no mine.",
        "wrong-flag",
    )
    for moment in chord, end:
        assert moment["text"].endswith("88%. The flag at (0, 1) is wrong: that cell has no mine.")
        assert (moment["wrong"], moment["better"]) == ([[0, 1]], None)


def test_a_flag_that_hid_the_safe_cell_is_called_wrong():
    game = play(Game.from_map(".*."), [("reveal", 0, 0), ("flag", 0, 2), ("reveal", 0, 1)])
    *_, end = moments_of(game)
    assert (end["wrong"], end["better"]) == ([[0, 2]], None)


def test_when_the_work_runs_out_guesses_still_get_their_odds(monkeypatch):
    monkeypatch.setattr(review_data, "MAX_WORK", 5000)
    solver.autoplay(game := Game("advanced", seed=0))
    moments = list(moments_of(game))[:-1]
    guess = next(index for index, moment in enumerate(moments) if moment["verdict"] == "forced-guess")
    assert moments[guess - 1]["odds"] is None
    assert moments[guess]["odds"]
    assert "would take too long" in moments[guess - 1]["text"]


def test_a_game_under_way_is_not_sent_to_the_page():
    game = Game(seed=1, start=(4, 4))
    with pytest.raises(MinesweeperError, match="once the game is over"):
        review_data.review_json(game)
    assert not game.assisted


def test_a_very_long_game_is_refused_with_the_way_to_review_it(monkeypatch):
    monkeypatch.setattr(review_data, "MAX_MOVES", 2)
    game = play(Game.from_map("*."), [("flag", 0, 0), ("flag", 0, 0), ("reveal", 0, 1)])
    with pytest.raises(MinesweeperError, match=r"at most 2 moves, and this game has 3: use solver\.review"):
        review_data.review_json(game)
