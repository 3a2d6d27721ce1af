"""A review as people read it: a judgement of each move, one line on the whole game, and a table."""

from dataclasses import dataclass
from html import escape
from itertools import groupby
from math import prod

from ..engine.cells import Cell
from ..engine.moves import Move
from ..engine.sentence import Sentence
from ..engine.words import counted
from .judging import Verdict
from .wording import percent

HEADINGS = "move", "played", "verdict", "chance of a mine", "better"
FOLD_FROM = 4  # So many safe moves in a row share one line of the table.
MAX_LINES = 200


@dataclass(frozen=True)
class Judgement:
    """What a review says of one reveal or chord.

    Attributes:
        number: Which move of the game it was, counted from 1, flags included. The player saw `game.after(number - 1)`.
        move: The `Move` itself.
        verdict: "safe", "forced-guess" if no cell was sure to be safe, "needless-guess" if one was, or "certain-mine".
        probability: The chance that the move would hit a mine.
        better: The nearest cell that was sure to be safe, or else one with a lower chance of a mine, or None.
        exact: False if the probability is an estimate. A safe cell may then have been missed.
    """

    number: int
    move: Move
    verdict: Verdict
    probability: float
    better: Cell | None
    exact: bool

    @property
    def chance(self) -> str:
        """The probability in words, such as "25%" or "25% (an estimate)"."""
        return percent(self.probability) + ("" if self.exact else " (an estimate)")


class Review(list[Judgement]):
    """A list with a `Judgement` for each reveal and chord of a game. It shows as a table."""

    @property
    def guesses(self) -> list[Judgement]:
        """The forced and the needless guesses."""
        return [each for each in self if each.verdict in ("forced-guess", "needless-guess")]

    @property
    def summary(self) -> str:
        """One line, such as "3 guesses, 1 of them needless; the chance to survive them all was 42%."."""
        if not self:
            return "There is no reveal or chord to review."
        guesses, verdicts = self.guesses, [each.verdict for each in self]
        needless = verdicts.count("needless-guess")
        chance = percent(max(prod(1 - each.probability for each in guesses), 1e-9))  # A product can round to 0.
        if not all(each.exact for each in guesses):
            chance += " (an estimate)"
        if not guesses:
            line = "No guesses"
        elif len(guesses) == 1:
            line = f"1 guess, which was {'needless' if needless else 'forced'}; the chance to survive it was {chance}"
        else:
            line = f"{len(guesses):,} guesses, {f'{needless:,}' if needless else 'none'} of them needless"
            line += f"; the chance to survive them all was {chance}"
        return line + ("; the last move was sure to hit a mine." if "certain-mine" in verdicts else ".")

    def text(self, first: int = 0) -> str:
        """The table and the summary as plain text, with rows and columns counted from `first`."""
        lines = [HEADINGS, *self._lines(first)] if self else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*table, self.summary])

    def _lines(self, first: int) -> list[tuple[str, ...]]:
        lines: list[tuple[str, ...]] = []
        for verdict, group in groupby(self, key=lambda each: each.verdict):
            run = list(group)
            if verdict == "safe" and len(run) >= FOLD_FROM:
                lines.append((f"{run[0].number}-{run[-1].number}", _played(run), verdict, run[0].chance, ""))
                continue
            for each in run:
                played = Sentence.of(f"{each.move.kind} ", each.move.cell).text(first)
                better = Sentence.of(each.better or "").text(first)
                lines.append((str(each.number), played, verdict.replace("-", " "), each.chance, better))
        if len(lines) > MAX_LINES:
            half = MAX_LINES // 2
            lines[half:-half] = [("...", f"{counted(len(lines) - MAX_LINES, 'line')} left out", "", "", "")]
        return lines

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        def row(tag: str, line: tuple[str, ...]) -> str:
            return (
                "<tr>" + "".join(f'<{tag} style="text-align: left">{escape(text)}</{tag}>' for text in line) + "</tr>"
            )

        body = "".join(row("td", line) for line in self._lines(0))
        table = f"<table><thead>{row('th', HEADINGS)}</thead><tbody>{body}</tbody></table>" if self else ""
        return f"{table}<p>{escape(self.summary)}</p>"


def _played(run: list[Judgement]) -> str:
    """For example "12 reveals, 3 chords"."""
    kinds = [each.move.kind for each in run]
    return ", ".join(counted(kinds.count(kind), kind) for kind in ("reveal", "chord") if kind in kinds)
