"""Timing things side by side, and reporting each against its target."""

from statistics import median, quantiles
from time import perf_counter

HEADING = "| work | ours | beside | its figure | ratio | spread | target | |\n|---|---|---|---|---|---|---|---|"
PARTS = 5  # A figure that is no median is worked out again for so many parts of its samples.


class Figure(float):
    """A figure that keeps the samples which `summary` made it from, so that a ratio of two can show its spread."""

    def __new__(cls, samples, summary=median):
        samples = list(samples)
        figure = super().__new__(cls, summary(samples))
        figure.samples, figure.summary = samples, summary
        return figure


def seconds(work, *arguments):
    started = perf_counter()
    work(*arguments)
    return perf_counter() - started


def interleaved(rounds, *measurements):
    """The median of each measurement. They take turns, so that a slow moment of the machine hits them all."""
    results = [[measure(turn) for measure in measurements] for turn in range(rounds)]
    return [Figure(column) for column in zip(*results, strict=True)]


def race(rounds, *works):
    """The median time of each piece of work, which gets the number of the round."""
    return interleaved(rounds, *(lambda turn, work=work: seconds(work, turn) for work in works))


def duration(time):
    return f"{time * 1e6:.1f} µs" if time < 1e-4 else f"{time * 1e3:.3g} ms" if time < 1 else f"{time:.2f} s"


def spread(ours, peers_figure):
    """The middle half of the ratios, round by round. A figure that was taken once, such as a size, has none."""
    mine, theirs = _rounds(ours), _rounds(peers_figure)
    if len(mine) < 2:
        return "once"
    if len(mine) != len(theirs):
        theirs = [peers_figure] * len(mine)
    low, _, high = quantiles([a / b for a, b in zip(mine, theirs, strict=True) if b], n=4, method="inclusive")
    return f"{low:.2f} to {high:.2f}"


def _rounds(figure):
    if not isinstance(figure, Figure):
        return [figure]
    if figure.summary is median or len(figure.samples) < PARTS:
        return figure.samples
    return [figure.summary(figure.samples[part::PARTS]) for part in range(PARTS)]


def report(work, ours, peer, peers_figure, at_most, unit=duration):
    """One row of a Markdown table. The target is a ratio of our figure to the peer's."""
    ratio = ours / peers_figure
    verdict = "met" if ratio <= at_most else "MISSED"
    row = work, unit(ours), peer, unit(peers_figure), f"{ratio:.2f}", spread(ours, peers_figure), f"{at_most:.3g}"
    print(f"| {' | '.join(row)} | {verdict} |", flush=True)
