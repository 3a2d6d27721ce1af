import pytest

from minesweeper_widget.render.text import boxed, compact, fitted, prompts

VIEW = ["####", "112F", "..11", "...."]


def plain(label, text):
    return text


def test_compact():
    assert compact(VIEW, plain).split("\n") == [
        "   00 01 02 03",
        "00  X  X  X  X",
        "01  1  1  2  F",
        "02        1  1",
        "03",
    ]


def test_boxed():
    assert boxed(VIEW, plain).split("\n")[:6] == [
        "     0   1   2   3",
        "   +---+---+---+---+",
        " 0 |XXX|XXX|XXX|XXX|",
        "   +---+---+---+---+",
        " 1 | 1 | 1 | 2 |_F_|",
        "   +---+---+---+---+",
    ]


def test_a_board_that_is_too_wide_gets_the_roomiest_layout_that_fits():
    assert fitted(VIEW, plain, "boxed", None) == fitted(VIEW, plain, "boxed", 20) == boxed(VIEW, plain)
    assert fitted(VIEW, plain, "boxed", 19) == compact(VIEW, plain)
    assert fitted(["#1.F" * 3], plain, "prompts", 26).split("\n") == [
        "                     1 1 1",
        "   1 2 3 4 5 6 7 8 9 0 1 2",
        " 1 H 1 . F H 1 . F H 1 . F",
    ]


def test_what_still_does_not_fit_goes_on_below():
    assert fitted(["#12F"], plain, "compact", 8).split("\n") == ["   0 1", " 0 X 1", "", "   2 3", " 0 2 F"]


def test_prompts():
    assert prompts(VIEW, plain).split("\n")[:4] == [
        "     1  2  3  4",
        "  1  H  H  H  H",
        "  2  1  1  2  F",
        "  3  .  .  1  1",
    ]


@pytest.mark.parametrize(("style", "symbols"), [(compact, "?MM!W"), (boxed, "?MM!W"), (prompts, "?BBBW")])
def test_the_labels_of_the_end(style, symbols):
    assert "".join(filter("?M!WB".__contains__, style(["?*+!x"], plain))) == symbols


@pytest.mark.parametrize(("style", "last"), [(compact, "999"), (boxed, "999"), (prompts, "1000")])
def test_columns_stay_aligned_on_the_largest_board(style, last):
    heading, *lines = style(["#" * 999 + "8"] * 1000, plain).split("\n")
    assert heading.endswith(last)
    (column,) = {line.rindex("8") for line in lines if "+" not in line}
    assert len(heading) - 2 <= column < len(heading)
