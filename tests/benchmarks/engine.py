import io
import subprocess
import sys
import tracemalloc
import zipfile
from importlib import import_module
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import ms_toollib
import numpy as np
from scipy import ndimage

from minesweeper_widget import Game, Minesweeper
from tests.benchmarks.measuring import race, report
from tests.games import cells_with
from tests.widgets.conftest import Page

UNRECORDED = "b303988"  # The last commit whose moves had no times and no record but for undo.


def unrecorded_game():
    """`Game` as it was at that commit, taken from this repository's history and imported under another name."""
    command = ["git", "archive", "--format=zip", "--prefix=unrecorded/", f"{UNRECORDED}:minesweeper_widget"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True).stdout
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        sys.path.append(folder)
        try:
            return import_module("unrecorded").Game
        finally:
            sys.path.remove(folder)


def ours(side, mines, seed):
    return Game(rows=side, cols=side, mines=mines, seed=seed, start=(side // 2, side // 2))


def toollib(_):
    board = ms_toollib.MinesweeperBoard(ms_toollib.laymine_op(250, 250, 625, 125, 125))
    for event in "lc", "lr":  # The left button goes down, and up.
        board.step(event, (125, 125))


def scipy(seed):
    block, mines = np.ones((3, 3), np.uint8), np.zeros((1000, 1000), np.uint8)
    mines.flat[np.random.default_rng(seed).choice(mines.size, 10_000, replace=False)] = 1
    mines[499:502, 499:502] = 0
    regions, _ = ndimage.label(ndimage.convolve(mines, block, mode="constant") == 0, block)
    return ndimage.binary_dilation(regions == regions[500, 500], block)


def covered_numbers(game):
    view = game.view()
    return ((row, col) for row, col in cells_with(game.mine_map().split(), "12345678") if view[row][col] == "#")


def single_moves(move):
    """The same move on a fresh cell each round, on the largest board and on small ones."""
    large = ours(1000, 200_000, seed=1)
    on_large = [(large, cell) for cell in islice(covered_numbers(large), 0, 500_000, 500)]
    on_small = [
        (game, cell) for seed in range(200) for game in [ours(9, 16, seed)] for cell in [*covered_numbers(game)][1:]
    ]
    return race(1000, *(lambda turn, on=on: move(on[turn][0], *on[turn][1]) for on in (on_large, on_small)))


def beside_the_unrecorded(kind, old_class):
    """The same move in the same Advanced games, now and before moves were recorded."""
    now, before = [], []
    for seed in range(40):
        games = [game_class("advanced", seed=seed, start=(8, 15)) for game_class in (Game, old_class)]
        for cell in [*covered_numbers(games[0])][1:26]:
            now.append((getattr(games[0], kind), cell))
            before.append((getattr(games[1], kind), cell))
    return race(len(now), *(lambda turn, on=on: on[turn][0](*on[turn][1]) for on in (now, before)))


def clicks_after(*counts):
    """What a click costs Python, with the widget's snapshot, in games that have had so many moves since a flood."""
    clicks = []
    for count in counts:
        game = Game("advanced", seed=1, start=(8, 15))
        cell = next(covered_numbers(game))
        for _ in range(count - 1):
            game.flag(*cell)
        page = Page(Minesweeper(game))
        clicks.append(lambda _, page=page, cell=cell: page.gesture("flag", cell=list(cell)))
    times = race(1001, *clicks)
    assert game.clicks == counts[-1] + 1001
    return times


def peak_memory():
    cells = list(islice(covered_numbers(ours(1000, 10_000, seed=1)), 499))
    tracemalloc.start()
    game = ours(1000, 10_000, seed=1)
    for cell in cells[:-1]:
        game.flag(*cell)
    for _ in range(1000 - len(cells)):
        game.flag(*cells[-1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(iter(game.undo, False)) == 1000
    return peak


def run():
    mine, theirs = race(21, lambda seed: ours(250, 625, seed), toollib)
    report("new game and first reveal, 250x250, 625 mines", mine, "ms-toollib", theirs, 1 / 3)
    played = ours(1000, 100_000, seed=1)
    for cell in islice(covered_numbers(played), 0, None, 3):
        played.reveal(*cell)
    mine, saving, theirs = race(21, lambda seed: ours(1000, 10_000, seed), lambda _: Game.load(played.export()), scipy)
    report("the same, 1000x1000, 10,000 mines", mine, "SciPy", theirs, 5)
    report("save and load, 1000x1000 in mid-game", saving, "SciPy", theirs, 10)
    for name, move in ("a flag", Game.flag), ("a reveal of one number", Game.reveal):
        large, small = single_moves(move)
        report(f"{name}, 1000x1000", large, "9x9", small, 3)
    late, early = clicks_after(100_000, 100)
    report("a click after 100,000 moves, in Python", late, "after 100", early, 1.2)
    report(
        "peak memory, 1000x1000, 1,000 moves", peak_memory(), "the limit", 100e6, 1, lambda size: f"{size / 1e6:.0f} MB"
    )
    try:
        old_class = unrecorded_game()
    except (OSError, subprocess.CalledProcessError):
        print(f"| a move beside its unrecorded self: NOT MEASURED, for lack of Git or of commit {UNRECORDED} |")
        return
    for name, kind in ("a flag", "flag"), ("a reveal of one number", "reveal"):
        now, before = beside_the_unrecorded(kind, old_class)
        report(f"{name}, Advanced", now, "before moves were recorded", before, 1.3)
