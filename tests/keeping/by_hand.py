"""Playing as a person would, with a look at the mines that the game cannot notice."""

import numpy as np

START = 4, 4


def begin(keeper, game):
    keeper.play(game, "reveal", START)
    return game


def win(keeper, game):
    if not game.mines_laid:
        begin(keeper, game)
    for cell in np.argwhere(~game._state.board.layout).tolist():
        keeper.play(game, "reveal", cell)
    assert game.status == "won"
    return game


def lose(keeper, game):
    if not game.mines_laid:
        begin(keeper, game)
    keeper.play(game, "reveal", np.argwhere(game._state.board.layout)[-1])
    assert game.status == "lost"
    return game
