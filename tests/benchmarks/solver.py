from itertools import chain, count, islice
from statistics import mean

import ms_toollib

from minesweeper_widget import Game, solver
from tests.benchmarks.measuring import Figure, interleaved, race, report, seconds
from tests.solver.positions import for_toollib, views_of_a_game


def run():
    # Every fifth position, so that they come from a few hundred games.
    views = list(islice(chain.from_iterable(map(views_of_a_game, count())), 0, 25_000, 5))
    ours, theirs = zip(
        *(
            (
                seconds(solver.probabilities, view, 99),
                seconds(ms_toollib.cal_probability_onboard, for_toollib(view), 99),
            )
            for view in views
        ),
        strict=True,
    )
    report("`probabilities`, mean of 5,000 positions", Figure(ours, mean), "ms-toollib", Figure(theirs, mean), 5)
    report("`probabilities`, the slowest of them", max(ours), "ms-toollib", max(theirs), 1)
    mine, peers = race(
        201,
        lambda seed: Game("advanced", seed=seed, no_guess=True, start=(8, 15)),
        lambda _: ms_toollib.laymine_solvable(16, 30, 99, 8, 15),
    )
    report("a no-guess Advanced board", mine, "ms-toollib", peers, 15)
    report_the_review()


def report_the_review():
    games = [Game("advanced", seed=seed) for seed in range(41)]
    for game in games:
        solver.autoplay(game)

    def toollib_on_each_position(turn):
        game = games[turn]
        boards = [for_toollib(game.after(made).view()) for made in range(1, len(game.moves))]
        return sum(seconds(ms_toollib.cal_probability_onboard, board, 99) for board in boards)

    ours, theirs = interleaved(len(games), lambda turn: seconds(solver.review, games[turn]), toollib_on_each_position)
    report("`review` of an Advanced game", ours, "ms-toollib on each position", theirs, 1.5)
