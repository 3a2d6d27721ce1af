"""`make win-rates`: how often autoplay wins an Advanced game."""

from functools import partial
from multiprocessing import Pool

from scipy.stats import binomtest

from minesweeper_widget import Game, solver

SEEDS = range(1_000_000, 1_010_000)  # Kept for this measurement. Tune on other seeds.


def wins(first_click, seed):
    return solver.autoplay(Game("advanced", seed=seed, first_click=first_click)) == "won"


if __name__ == "__main__":
    print("| `first_click` | games | won | 95% interval |\n|---|---|---|---|")
    with Pool() as pool:
        for first_click in "safe", "opening":
            won = sum(pool.map(partial(wins, first_click), SEEDS, chunksize=50))
            low, high = binomtest(won, len(SEEDS)).proportion_ci(method="wilson")
            print(f"| {first_click} | {len(SEEDS):,} | {won / len(SEEDS):.1%} | {low:.1%} to {high:.1%} |", flush=True)
