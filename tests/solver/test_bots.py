import copy

import pytest

from minesweeper_widget import Game, MinesweeperError, solver
from minesweeper_widget.solver import play
from minesweeper_widget.solver.guessing import Lookahead
from tests.games import cells_with

# In each position one way of guessing takes a coin toss, where the solver would otherwise take a safer cell.
GUESSES = {
    "to_the_end": ("##2.1## ##2.2## 331.2## #1..2## 11..1##", 8, (0, 5), (0, 6)),
    "coin_toss": ("...2##### ...2##### 22113#### ##1.2#### #31.2#### #1..1####", 13, (4, 0), (0, 5)),
    "one_move": (".1111#### .1#11#### .11113### ....1#### 11113#### 1#11#####", 13, (0, 5), (0, 8)),
}


@pytest.mark.parametrize("way", GUESSES)
def test_each_way_of_guessing_changes_the_choice(way, monkeypatch):
    view, mines, choice, otherwise = GUESSES[way]
    assert solver.best_move(view, mines) == choice
    monkeypatch.setattr(Lookahead, way, lambda _: None)
    assert solver.best_move(view, mines) == otherwise


@pytest.mark.parametrize("seed", range(6))
def test_best_move_is_each_reveal_of_autoplay(seed):
    game = Game(rows=9, cols=12, mines=24, seed=seed, start=(3, 3))
    bot = copy.copy(game)
    solver.autoplay(game)
    while not bot.over:
        bot.reveal(*solver.best_move(bot.array(), bot.mines))
    assert [move.cell for move in bot.moves] == [move.cell for move in game.moves]


def test_a_large_board_ends_the_same_whether_or_not_autoplay_hurries():
    game = Game(rows=51, cols=51, mines=330, seed=1, start=(3, 3))
    stepped = copy.copy(game)
    solver.autoplay(game)
    list(play.steps(stepped, flag=False))
    assert stepped.view() == game.view()


def test_best_move_needs_a_cell_to_reveal():
    with pytest.raises(MinesweeperError, match="nothing left"):
        solver.best_move("1#", 1)


def test_with_a_delay_autoplay_waits_between_moves_and_flags_what_it_proves(monkeypatch):
    waits = []
    monkeypatch.setattr(play.time, "sleep", waits.append)
    watched, quick = Game("intermediate", seed=2), Game("intermediate", seed=2)
    assert solver.autoplay(watched, delay=0.25) == solver.autoplay(quick) == "won"
    assert waits == [0.25] * (len(watched.moves) - 1)
    assert [move.cell for move in watched.moves if move.kind == "reveal"] == [move.cell for move in quick.moves]
    assert len(cells_with(watched.view(), "+")) == watched.flags > 30
    assert quick.flags == 0


@pytest.mark.parametrize(
    ("delay", "error"),
    [(-1, MinesweeperError), (float("nan"), MinesweeperError), (float("inf"), MinesweeperError), ("1", TypeError)],
)
def test_a_bad_delay_is_refused_before_any_move(delay, error):
    game = Game()
    with pytest.raises(error, match="delay must be"):
        solver.autoplay(game, delay)
    assert not game.assisted


def test_steps_go_one_move_at_a_time_and_follow_what_others_do():
    game = Game(seed=4, no_guess=True)
    steps = play.steps(game)
    for made in 1, 2, 3:
        next(steps)
        assert len(game.moves) == made
    while game.undo():  # That takes the mines up, so nothing that was proved still holds.
        pass
    game.reveal(8, 0)
    list(steps)
    assert (game.status, game.assisted) == ("won", True)


def test_autoplay_stops_when_a_watcher_takes_its_moves_back():
    game = Game(seed=1, start=(4, 4))
    game.watch(lambda: len(game.moves) > 1 and game.undo())
    with pytest.raises(MinesweeperError, match="takes its moves back"):
        solver.autoplay(game)


def test_autoplay_stops_when_a_watcher_restarts_each_lost_game():
    game = Game.from_map("*.\n..")
    game.watch(lambda: game.status == "lost" and game.restart())
    with pytest.raises(MinesweeperError, match="takes its moves back"):
        solver.autoplay(game)


def test_a_watcher_that_takes_the_flags_off_starts_no_tug_of_war():
    game = Game(seed=4, no_guess=True)
    game.watch(lambda: [game.flag(*cell) for cell in cells_with(game.view(), "F")])
    assert solver.autoplay(game, delay=1e-6) == "won"


@pytest.mark.parametrize(
    "bot", [solver.autoplay, lambda game: game.reveal(*solver.best_move(game.view(), game.mines))], ids=["all", "one"]
)
def test_a_bot_can_play_a_long_game_from_inside_a_watcher(bot):
    game, calls = Game("advanced", seed=2, no_guess=True), []
    game.watch(lambda: calls.append(game.status) or game.over or bot(game))
    game.reveal(8, 8)
    assert (game.status, len(calls)) == ("won", game.clicks)
