"""How quickly `check_fill` answers, how often it points at the right line, and what it scores.

slips/ has right programs with single slips, and mistakes/ has wrong ones as people submit them. All are model-written,
without sight of the checker. docs/speed.md says how far it was tuned on each file.
"""

import json
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median

from minesweeper_widget import check_fill
from minesweeper_widget.floodfill.problems.algorithms.minesweeper import queue
from minesweeper_widget.floodfill.problems.board import Board
from tests.benchmarks.measuring import Figure, race, report, seconds
from tests.floodfill.samples.minesweeper import EXAMPLES
from tests.floodfill.samples.own_problems import interview_problem

PLAIN = "one plain run, 50x50"


def plain_run(_):
    queue(Board(["." * 50] * 50, []), (25, 25))


def slips(half):
    """Each slip's problem, its kind, the program that has it, and the numbers of the lines that are right to name."""
    for solution in json.loads((Path(__file__).parent / "slips" / f"{half}.json").read_text()):
        source = "\n".join(solution["source"]) + "\n"
        for slip in solution["slips"]:
            program = source.replace(slip["old"], slip["new"])
            yield solution["problem"], slip["kind"], program, right_lines(source, program)


def mistakes(half, part="attempts"):
    programs = json.loads((Path(__file__).parent / "mistakes" / f"{half}.json").read_text())[part]
    return [each | {"problem": interview_problem(each["problem"])} for each in programs]


def right_lines(source, program):
    """A line that was moved or changed, or else the nearest line on either side of a gap."""
    old, new = source.splitlines(), program.splitlines()
    moved = {
        at + 1
        for at, line in enumerate(new)
        for was, other in enumerate(old)
        if line.strip() == other.strip() and new[:at] + new[at + 1 :] == old[:was] + old[was + 1 :]
    }
    blocks = [block for block in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if block[0] != "equal"]
    changed = {at + 1 for *_, start, end in blocks for at in range(start, end)}
    gap = next((at for at, line in enumerate(new) if old[at : at + 1] != [line]), len(new))
    filled = [at + 1 for at, line in enumerate(new) if line.strip()]
    return moved or changed or {*[at for at in filled if at <= gap][-1:], *[at for at in filled if at > gap][:1]}


def outcome_of(result, right):
    return "none" if result.line is None else "right" if result.line_number in right else "wrong"


def shares(outcomes):
    """The share of the slips for which the right line is named, and the share for which a wrong one is."""
    counts = Counter(outcomes)
    return counts["right"] / counts.total(), counts["wrong"] / counts.total()


def speed():
    checking, plain = race(11, lambda _: check_fill(queue), plain_run)
    report("`check_fill` on the queue fill", checking, PLAIN, plain, 50)
    plain, *times = race(3, plain_run, *(lambda _, fill=fill: check_fill(fill) for fill in EXAMPLES))
    slowest, fill = max(zip(times, EXAMPLES, strict=True), key=lambda pair: pair[0])
    work = f"`check_fill` on the slowest of {len(EXAMPLES)} students' fills (`{fill.__name__}`)"
    report(work, slowest, PLAIN, plain, 100)


def failing_checks(name, programs, least_right, most_wrong, score, least_share):
    """`programs` has each one's problem, its text, and the numbers of the lines that are right to name."""
    results, times, plain = [], [], []
    for problem, program, right in programs:
        times.append(seconds(lambda: results.append((check_fill(program, problem), right))))  # noqa: B023
        plain.append(seconds(plain_run, None))
    row(f"**{name}**", "")
    report(f"a failing check, the median of {len(times)}", Figure(times), PLAIN, Figure(plain), 25)
    report(f"a failing check, the slowest of {len(times)}", max(times), PLAIN, median(plain), 100)
    right, wrong = shares(outcome_of(*each) for each in results)
    target = f"{least_right:.0%} right, at most {most_wrong:.0%} wrong"
    row("the line", f"{right:.0%} right, {wrong:.1%} wrong", target, right >= least_right and wrong <= most_wrong)
    share = sum(score <= result.score < 1 for result, _ in results) / len(results)
    row(f"a score of at least {score}", f"{share:.0%}", f"{least_share:.0%}", share >= least_share)


def row(work, figures, target="", is_met=False):
    print(f"| {work} | {figures} | | | | | {target} | {target and ('met' if is_met else 'MISSED')} |", flush=True)


def run():
    speed()
    for half in "held_out", "tuning":
        submitted = [(each["problem"], each["wrong"], each["faulty_lines"]) for each in mistakes(half)]
        failing_checks(f"mistakes/{half}.json", submitted, 0.7, 0.07, 0.4, 0.6)
        single = [(problem, program, right) for problem, _, program, right in slips(half)]
        failing_checks(f"slips/{half}.json", single, 0.8, 0.03, 0.6, 0.8)
