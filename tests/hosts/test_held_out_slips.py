"""How often the checker names the right line, on slips that it was never tuned on. This takes minutes."""

from minesweeper_widget import check_fill
from tests.benchmarks.checker import outcome_of, shares, slips

LEAST_RIGHT = 0.80
MOST_WRONG = 0.03


def test_the_right_line_is_named_for_most_slips_and_a_wrong_one_for_few():
    outcomes = [outcome_of(check_fill(program, problem), lines) for problem, _, program, lines in slips("held_out")]
    right, wrong = shares(outcomes)
    figures = f"{right:.1%} right and {wrong:.1%} wrong, of {len(outcomes)} slips"
    assert right >= LEAST_RIGHT, figures
    assert wrong <= MOST_WRONG, figures
