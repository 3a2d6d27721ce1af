"""Watchers that raise, or that work against the player."""

import pytest

from minesweeper_widget import Game, solver


def test_an_interrupt_in_one_watcher_is_not_hidden_by_an_error_in_another():
    def interrupted():
        raise KeyboardInterrupt

    game = Game()
    game.watch(lambda: 1 / 0)
    game.watch(interrupted)
    with pytest.raises(KeyboardInterrupt):
        game.flag(0, 0)


def test_autoplay_does_not_put_back_a_flag_that_was_taken_off():
    game, taken_off = Game(seed=1, no_guess=True, start=(4, 4)), []

    def take_flags_off():
        for row, col in game.covered():
            if game.view()[row][col] == "F":
                assert (row, col) not in taken_off
                taken_off.append((row, col))
                game.flag(row, col)

    game.watch(take_flags_off)
    assert solver.autoplay(game, delay=1e-6) == "won"
    assert taken_off
