import sys

from minesweeper_widget.floodfill.lesson import Lesson
from minesweeper_widget.floodfill.problems.algorithms.minesweeper import ALGORITHMS, queue
from minesweeper_widget.floodfill.problems.board import Board
from minesweeper_widget.floodfill.program.interpreter import without_collecting
from tests.benchmarks.measuring import race, report


def recorded(rows, cols, name):
    lesson = Lesson.of(["." * cols] * rows, (rows // 2, cols // 2), name)
    assert lesson.recordings[0].finished
    return lesson.to_json()


def kilobytes(size):
    return f"{size / 1000:.0f} kB"


def growth(name):
    # Past 1,000 cells the recursion would stop early, and so flatter the larger board.
    small, large = ((9, 11), (30, 33)) if name == "recursive" else ((10, 25), (50, 50))
    work, peer = f"{name}, {large[0]}x{large[1]}", f"{small[0]}x{small[1]}"
    slow, quick = race(5, lambda _: recorded(*large, name), lambda _: recorded(*small, name))
    report(f"time to record {work}", slow, peer, quick, 15)
    sizes = len(recorded(*large, name)), len(recorded(*small, name))
    report(f"size of the record, {work}", sizes[0], peer, sizes[1], 15, kilobytes)


def bare_trace(_):
    notes = []

    def trace(frame, event, argument):
        if event == "line":
            notes.append((frame.f_lineno, dict(frame.f_locals)))
        return trace if frame.f_code is queue.__code__ else None

    board = Board(["." * 50] * 50, [])
    sys.settrace(trace)
    queue(board, (25, 25))
    sys.settrace(None)
    notes.clear()  # A recording frees its events too. Kept, they would take over the memory that it has just freed.


def run():
    for name in ALGORITHMS:
        growth(name)
    with without_collecting():  # As in a recording, or the peer would pay for the garbage of both.
        ours, bare = race(9, lambda _: recorded(50, 50, "queue"), bare_trace)
    report("recording queue with its variables, 50x50", ours, "a bare trace function", bare, 4)
    size = len(recorded(50, 50, "queue"))
    report("size of that record", size, "a megabyte", 1e6, 1, kilobytes)
