from minesweeper_widget import check_fill
from minesweeper_widget.floodfill.algorithms import ALGORITHMS, queue
from minesweeper_widget.floodfill.lesson import Lesson
from minesweeper_widget.floodfill.problems.board import Board
from tests.benchmarks.measuring import race, report


def recorded(rows, cols, name):
    lesson = Lesson.of(["." * cols] * rows, (rows // 2, cols // 2), name)
    assert lesson.recordings[0].finished
    return lesson.to_json()


def growth(name):
    # Past 1,000 cells the recursion would stop early, and so flatter the larger board.
    small, large = ((9, 11), (30, 33)) if name == "recursive" else ((10, 25), (50, 50))
    work, peer = f"{name}, {large[0]}x{large[1]}", f"{small[0]}x{small[1]}"
    slow, quick = race(5, lambda _: recorded(*large, name), lambda _: recorded(*small, name))
    report(f"time to record {work}", slow, peer, quick, 15)
    sizes = len(recorded(*large, name)), len(recorded(*small, name))
    report(f"size of the record, {work}", sizes[0], peer, sizes[1], 15, lambda size: f"{size / 1000:.0f} kB")


def run():
    for name in ALGORITHMS:
        growth(name)
    checking, plain = race(11, lambda _: check_fill(queue), lambda _: queue(Board(["." * 50] * 50, []), (25, 25)))
    report("`check_fill` on the queue fill", checking, "one plain run, 50x50", plain, 50)
