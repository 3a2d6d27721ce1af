import pytest

from minesweeper_widget import FloodFill, Game, check_fill
from tests.floodfill.samples import define
from tests.floodfill.samples.minesweeper import QUEUE, RANGES, RIGHT, WRONG, forgetful_loop, mistypes, spins
from tests.games import cells_with


def ends_as_the_game_does(fill, mine_map, start):
    game, stepper = Game.from_map(mine_map), FloodFill(mine_map, start, fill)
    game.reveal(*start)
    stepper.step = stepper.steps
    has_finished = "Done" in list(stepper)[-1].sentence
    return has_finished and cells_with(stepper.view(), ".12345678!") == cells_with(game.view(), ".12345678")


@pytest.mark.parametrize("fill", RIGHT)
def test_a_correct_fill_passes_however_it_is_written(fill, capsys):
    report = check_fill(fill)
    assert report.passed, report.message
    assert (bool(report), report.kind, capsys.readouterr().out) == (True, None, "")


@pytest.mark.parametrize(("kind", "fill"), [(kind, fill) for kind, fills in WRONG.items() for fill in fills])
def test_each_mistake_is_named_and_shown_on_a_small_board(kind, fill):
    report = check_fill(fill)
    assert (report.passed, bool(report), report.kind) == (False, False, kind)
    game = Game.from_map(report.map)
    assert game.rows * game.cols <= 10
    assert not ends_as_the_game_does(fill, report.map, report.start)
    assert "None" not in report.message.partition("The line is")[0]


def test_the_depth_of_a_recursion_is_a_remark_that_is_told_only_if_it_overflows_early_and_never_if_it_is_required():
    plain = check_fill(define(RANGES))
    assert "on an empty 32x32 board it would run out of stack" in plain.remarks[0]
    assert "stack" not in plain.message + plain._repr_html_()
    two_calls_a_cell = define(RANGES, ("fill(board, r, c)", "(lambda: fill(board, r, c))()"))
    assert "on an empty 23x23 board it would run out of stack" in check_fill(two_calls_a_cell).message
    for report in check_fill(define(QUEUE)), check_fill(two_calls_a_cell, require="recursive"):
        assert (report.remarks, "stack" in report.message) == ([], False)


def test_an_error_is_shown_with_the_students_own_line():
    assert check_fill(mistypes).message.endswith("The line is: board.neighbor(start)")


def test_a_fill_that_remembers_its_last_run():
    def fill(board, start, seen=set()):  # noqa: B006
        if start not in seen:
            seen.add(start)
            board.reveal(start)
            for near in board.neighbors(start) if board.count(start) == 0 else []:
                fill(board, near)

    assert check_fill(fill).kind == "keeps-state"


def test_the_report_keeps_text_as_text():
    def fill(board, start):
        raise ValueError("<script>{x}")

    html = check_fill(fill)._repr_html_()
    assert "&lt;script&gt;{x}" in html
    assert "<script>" not in html


def test_a_result_in_place_of_the_function_is_a_type_error():
    with pytest.raises(TypeError, match="the function itself"):
        check_fill(None)


@pytest.mark.parametrize(
    ("fill", "advice"),
    [
        (forgetful_loop, "going round the same cells"),
        (spins, "even on a board of one cell"),
        (WRONG["swaps-rows-and-columns"][0], "Here it raised OffBoardError"),
    ],
)
def test_the_advice_fits_the_cause(fill, advice):
    assert advice in check_fill(fill).message
