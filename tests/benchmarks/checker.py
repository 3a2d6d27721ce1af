"""How quickly `check_fill` answers, and how often it points at the right line."""

from collections import Counter
from itertools import islice
from time import process_time

from minesweeper_widget import check_fill
from minesweeper_widget.floodfill.algorithms import queue
from minesweeper_widget.floodfill.problems.board import Board
from tests.benchmarks.measuring import race, report
from tests.benchmarks.slips import UNLISTED, slips
from tests.floodfill.examples import EXAMPLES
from tests.floodfill.programs import PROGRAMS, define

SLIPS_A_PROGRAM, SEED = 16, 11


def plain_run(_):
    queue(Board(["." * 50] * 50, []), (25, 25))


def speed():
    checking, plain = race(11, lambda _: check_fill(queue), plain_run)
    report("`check_fill` on the queue fill", checking, "one plain run, 50x50", plain, 50)
    plain, *times = race(3, plain_run, *(lambda _, fill=fill: check_fill(fill) for fill in EXAMPLES))
    slowest, fill = max(zip(times, EXAMPLES, strict=True), key=lambda pair: pair[0])
    work = f"`check_fill` on the slowest of {len(EXAMPLES)} students' fills (`{fill.__name__}`)"
    report(work, slowest, "one plain run, 50x50", plain, 200)


def pointed_lines(problem, source, seed):
    """For each slip that runs and is wrong: its kind, where the report points, the report and the time that it took."""
    for kind, program, right in slips(source, seed):
        try:
            fill = define(program)
        except Exception:  # Python itself has then named the line.
            continue
        started = process_time()
        # A slip in a decorator can leave no function to check.
        if callable(fill) and not (result := check_fill(fill, problem)).passed:
            outcome = "none" if result.line is None else "right" if result.line in right else "wrong"
            yield kind, outcome, program, result, process_time() - started


def lines():
    tally = {"all": Counter(), "unlisted": Counter()}
    for problem, programs in PROGRAMS.items():
        for source in programs.values():
            for kind, outcome, *_ in islice(pointed_lines(problem, source, SEED), SLIPS_A_PROGRAM):
                tally["all"][outcome] += 1
                tally["unlisted"][outcome] += kind in UNLISTED
    for name, counts in tally.items():
        right, wrong = (counts[outcome] / counts.total() for outcome in ("right", "wrong"))
        target = "75% right, at most 10% wrong" if name == "all" else ""
        verdict = "" if not target else "met" if right >= 0.75 and wrong <= 0.1 else "MISSED"
        figures = f"{right:.0%} right, {wrong:.0%} wrong"
        print(f"| the line, for {counts.total()} slips ({name}) | {figures} | | | | {target} | {verdict} |", flush=True)


def run():
    speed()
    lines()
