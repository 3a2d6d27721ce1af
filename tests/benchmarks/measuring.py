"""Timing things side by side, and reporting each against its target."""

from statistics import median
from time import perf_counter


def seconds(work, *arguments):
    started = perf_counter()
    work(*arguments)
    return perf_counter() - started


def interleaved(rounds, *measurements):
    """The median of each measurement. They take turns, so that a slow moment of the machine hits them all."""
    results = [[measure(turn) for measure in measurements] for turn in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def race(rounds, *works):
    """The median time of each piece of work, which gets the number of the round."""
    return interleaved(rounds, *(lambda turn, work=work: seconds(work, turn) for work in works))


def duration(time):
    return f"{time * 1e6:.1f} µs" if time < 1e-4 else f"{time * 1e3:.3g} ms" if time < 1 else f"{time:.2f} s"


def report(work, ours, peer, peers_figure, at_most, unit=duration):
    """One row of a Markdown table. The target is a ratio of our figure to the peer's."""
    ratio = ours / peers_figure
    verdict = "met" if ratio <= at_most else "MISSED"
    print(
        f"| {work} | {unit(ours)} | {peer} | {unit(peers_figure)} | {ratio:.2f} | {at_most:.3g} | {verdict} |",
        flush=True,
    )
