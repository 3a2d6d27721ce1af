from itertools import chain, count, islice
from statistics import mean

import ms_toollib

from minesweeper_widget import Game, solver
from tests.benchmarks.measuring import race, report, seconds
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
    report("`probabilities`, mean of 5,000 positions", mean(ours), "ms-toollib", mean(theirs), 5)
    report("`probabilities`, the slowest of them", max(ours), "ms-toollib", max(theirs), 1)
    mine, peers = race(
        201,
        lambda seed: Game("advanced", seed=seed, no_guess=True, start=(8, 15)),
        lambda _: ms_toollib.laymine_solvable(16, 30, 99, 8, 15),
    )
    report("a no-guess Advanced board", mine, "ms-toollib", peers, 15)
