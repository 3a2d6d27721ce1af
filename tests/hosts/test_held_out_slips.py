"""How often the checker names the right line, on the programs that were held out of its tuning. This takes minutes."""

from minesweeper_widget import check_fill
from tests.benchmarks.checker import mistakes, outcome_of, shares, slips

LEAST_RIGHT = 0.80
MOST_WRONG = 0.03


def test_the_right_line_is_named_for_most_slips_and_a_wrong_one_for_few():
    outcomes = [outcome_of(check_fill(program, problem), lines) for problem, _, program, lines in slips("held_out")]
    right, wrong = shares(outcomes)
    figures = f"{right:.1%} right and {wrong:.1%} wrong, of {len(outcomes)} slips"
    assert right >= LEAST_RIGHT, figures
    assert wrong <= MOST_WRONG, figures


def test_wrong_programs_as_people_submit_them_mostly_get_a_faulty_line_and_most_marks_are_earned():
    programs = mistakes("held_out")
    reports = [check_fill(each["wrong"], each["problem"]) for each in programs]
    right, wrong = shares(
        outcome_of(report, each["faulty_lines"]) for report, each in zip(reports, programs, strict=True)
    )
    near = sum(0.4 <= report.score < 1 for report in reports) / len(reports)
    assert (right >= 0.7, wrong <= 0.07, near >= 0.6) == (True, True, True), (right, wrong, near)


def test_no_mended_program_fails_and_no_program_without_a_search_scores():
    assert [each["name"] for each in mistakes("held_out") if not check_fill(each["mended"], each["problem"])] == []
    others = mistakes("held_out", "non_attempts")
    assert [each["name"] for each in others if check_fill(each["source"], each["problem"]).score] == []
