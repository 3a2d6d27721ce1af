"""What a game remembers: its moves with their times, its pauses, its floods and its start."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError, Move, solver
from minesweeper_widget.engine.labels import to_rows
from tests.games import SMALL, cells_with, moves, new_games, play, steps, take


def test_the_moves_are_those_that_changed_something_and_still_stand(wait):
    game = play(Game.from_map(SMALL), [("flag", 0, 1)])
    wait(9)
    game.reveal(1, 0)
    wait(1.25)
    play(game, [("reveal", 1, 0), ("chord", 1, 0), ("flag", 0, 3)])
    game.undo()
    assert game.moves == [Move("flag", (0, 1), 0), Move("reveal", (1, 0), 0), Move("chord", (1, 0), 1.25)]
    game.moves.clear()
    assert len(game.moves) == 3


def test_redone_moves_keep_their_times_and_later_ones_follow(wait):
    game = play(Game.from_map(SMALL), [("reveal", 1, 0)])
    wait(4.007)
    made = play(game, [("flag", 0, 1)]).moves
    assert (sum(iter(game.undo, False)), sum(iter(game.redo, False)), game.moves) == (2, 2, made)
    assert play(game, [("flag", 0, 0)]).moves[-1].at == made[-1].at == 4.007


def test_the_clock_stops_on_the_time_of_the_last_move():
    game = play(Game.from_map(".*."), [("reveal", 0, 0), ("reveal", 0, 2)])
    assert game.elapsed == game.moves[-1].at


@given(new_games(), st.data())
def test_after_and_the_turns_give_each_position_of_the_past(game, data):
    made = take(game, data.draw(steps(game))).moves
    turns = [(turn.move, to_rows(turn.labels), turn.mines_laid) for turn in game.internal.turns()]
    pasts = [game.after(n) for n in range(len(made) + 1)]
    assert turns == [(move, past.view(), past.mines_laid) for move, past in zip(made, pasts, strict=False)]
    for n, past in reversed(list(enumerate(pasts))):
        assert (past.view(), past.mine_map(), past.moves) == (game.view(), game.mine_map(), made[:n])
        game.undo()
    for move, past, following in zip(made, pasts, pasts[1:], strict=False):
        assert play(past, [(move.kind, *move.cell)]).view() == following.view()


@pytest.mark.parametrize(("n", "error"), [(-1, MinesweeperError), (2, MinesweeperError), (1.0, TypeError)])
def test_after_takes_a_number_of_moves_that_were_made(n, error):
    with pytest.raises(error, match="n must be"):
        Game(start=(0, 0)).after(n)


@pytest.mark.parametrize(
    "go_on", [Game.resume, Game.undo, lambda game: game.flag(0, 0), lambda game: game.reveal(1, 0)]
)
def test_a_pause_stops_the_clock_until_any_move(go_on, wait):
    game = play(Game.from_map(SMALL), [("reveal", 1, 0), ("flag", 3, 3)])
    wait(2)
    game.pause()
    wait(100)
    game.set_rules(question_marks=True)
    assert (game.paused, game.status, game.elapsed) == (True, "playing", 2)
    go_on(game)
    wait(1)
    assert (game.paused, game.elapsed) == (False, 3)


def test_only_a_game_under_way_can_be_paused():
    for game in Game(), Game(mines=0, start=(0, 0)):
        game.pause()
        assert not game.paused


def test_the_flood_of_a_chord_holds_all_that_it_opened():
    game = play(Game.from_map(["*......", "...*...", "*......", "...*..*"]), [("reveal", 1, 4), ("flag", 1, 3)])
    opened, flood = game.chord(1, 4), game.last_flood()
    assert flood.view() == ["###11..", "#####..", "###2211", "#######"]
    assert (opened, flood.start, flood.box) == (10, (0, 5), (0, 3, 3, 4))
    assert flood.starts == ((0, 3), (0, 4), (0, 5), (2, 3))
    assert play(game, [("flag", 0, 0), ("reveal", 0, 1)]).last_flood() is flood


@pytest.mark.parametrize("again", [lambda game: game, lambda game: Game.load(game.export())], ids=["same", "loaded"])
def test_a_restarted_no_guess_board_needs_no_guess(again):
    game = Game(seed=3, no_guess=True, start=(4, 4))
    game.restart()
    game.reveal(0, 2)
    game.restart()
    game = again(game)
    hint = game.hint()
    assert (hint.cell, hint.probability, game.probabilities()[4, 4]) == ((4, 4), 0, 0)
    assert game.probabilities().sum() == pytest.approx(game.mines)
    assert solver.autoplay(game) == "won"


def test_a_game_id_gives_the_start():
    game = Game.load("4x1:3,0,u4")
    game.undo()
    assert (game.hint().cell, game.hint().probability) == ((0, 3), 0)


def test_a_first_reveal_that_lost_or_took_its_mines_back_is_no_start():
    lost, taken_back = play(Game.from_map("*.."), [("reveal", 0, 0)]), Game(start=(0, 0))
    lost.restart()
    taken_back.undo()
    assert (lost.internal.state.start, taken_back.internal.state.start) == (None, None)


@pytest.mark.parametrize(
    ("kind", "cell", "refusal"),
    [
        ("reveal", (0, 1), "flagged"),
        ("reveal", (0, 0), "open"),
        ("flag", (0, 0), "open"),
        ("chord", (0, 4), "covered"),
        ("chord", (0, 2), "flags-differ"),
        ("chord", (0, 0), "nothing-around"),
    ],
)
def test_a_move_that_does_nothing_says_why(kind, cell, refusal):
    game = play(Game.from_map(".*.*."), [("reveal", 0, 0), ("reveal", 0, 2), ("flag", 0, 1)])
    outcome = game.internal.click(kind, cell)
    assert (outcome.move, outcome.opened, outcome.refusal) == (None, 0, refusal)
    assert play(game, [("reveal", 0, 3)]).internal.click(kind, cell).refusal == "over"


@given(new_games(), st.data())
def test_a_bot_reads_what_the_view_shows(game, data):
    view = play(game, data.draw(moves(game))).view()
    numbers = dict(zip(".12345678#?Fx*+!", [*range(9), -1, -1, -2, -2, -3, -3, -3], strict=True))
    assert (game.array().tolist(), game.array().dtype) == ([[numbers[label] for label in row] for row in view], "int8")
    assert game.covered() == cells_with(view, "#?Fx*+")
    assert game.over == (game.status in ("won", "lost"))


def test_neighbors_stop_at_the_edge():
    assert Game().neighbors(0, 8) == [(0, 7), (1, 7), (1, 8)]
    with pytest.raises(MinesweeperError, match="off the board"):
        Game().neighbors(-1, 0)
