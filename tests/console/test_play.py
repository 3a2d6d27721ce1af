import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game
from minesweeper_widget.console import main
from minesweeper_widget.console.commands import BY_NAME, COMMANDS
from tests.console.playing import output, replies
from tests.games import SMALL


def test_a_turn_prints_the_board_and_the_counter():
    assert replies("r 2 1\nf 1 3")[1].split("\n") == [
        "   00 01 02 03",
        "00  X  X  X  X",
        "01  1  1  2  F",
        "02        1  1",
        "03",
        "Flags: 1  Mines left: 1",
    ]


def test_after_a_loss_the_prompt_stays_and_undo_leads_to_a_win():
    said = replies("r 2 1\nr 0 1\nr 0 0\nundo\nf 0 1\nc 1 1\nr 0 3\nnew advanced\nexit\nhelp")
    assert said[1].split("\n")[-2] == "You lost"
    assert said[1].split("\n")[-1].startswith("You lost. You revealed the mine at (0, 1).")
    assert "00  X  !  X  X" in said[1]
    assert said[2].startswith("The game is over")
    assert re.search(r"\nYou won\nYou won in [0-9.]+ s, assisted. .*\n3BV \d", said[6])
    assert said[7].endswith("Mines left: 99")
    assert len(said) == 9


@pytest.mark.parametrize(
    "line", ["  REVEAL   2   1 ", "r 2,1", "r 02 01", "R2, 1", "r (2, 1)", "\ufeffr\t2 1\r", "2 1", "(2, 1)"]
)
def test_a_move_as_people_type_it(line):
    assert replies(line) == replies("r 2 1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("revael 1 1", "Did you mean 'reveal'?"),
        ("3", "needs a row and a column"),
        ("3 4", "the column must be from 0 to 3, not 4"),
        ("save", "needs the name of a file"),
        ("save .", "cannot write '.'"),
        ("save no/such/folder.txt", "cannot write"),
        ("resume", "no game was kept"),
        ("best tough", "'beginner'"),
        ("import mines.html#9x9n10%231", "random seed"),
        ("r 1", "needs a row and a column"),
        ("r 4 0", "the row must be from 0 to 3, not 4"),
        ("f 0 -1", "the column must be from 0 to 3, not -1"),
        ("c a 1", "must be a number from 0 to 3, not 'a'"),
        ("undo 2", "takes nothing"),
        ("new tough", "'beginner'"),
        ("export pdf", "'legacy'"),
        ("export MAP", "--devel"),
        ("import", "needs a save"),
        ("import missing.txt", "no file 'missing.txt'"),
        ("import MywzCjAsNAo", "off its 3x3 board"),
        ("help flg", "Did you mean 'flag'?"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(line, message):
    before, error, after, _ = replies(f"export\n{line}\nexport")
    assert error.startswith("Error: ")
    assert message in error
    assert "\n" not in error
    assert before == after


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("f 0 0\nr 0 0", "has a flag"),
        ("r 0 0\nf 0 0", "already open"),
        ("c 0 0", "needs an open cell"),
        ("r 0 0\nc 0 0", "as many flags"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("debug", "--devel"),
    ],
)
def test_a_move_that_does_nothing_says_why_and_is_no_error(lines, why):
    reply = replies(lines)[-2]
    assert why in reply
    assert "Error" not in reply


def test_exports_and_the_debug_map():
    save, mbf, rows, debug, _ = replies("export\nexport mbf\nexport map\nd", "--devel")
    assert (Game.load(save).export("map"), rows, mbf) == (SMALL, SMALL, "04 04 00 02 01 00 03 01")
    assert debug == Game.from_map(SMALL).mine_map()


def test_import_asks_only_where_there_is_play_to_lose(tmp_path):
    file = tmp_path / "My Game.txt"
    file.write_text(".*.", encoding="utf-16")
    first, _, kept, replaced, _ = replies(f"import '{file}'\nr 0 0\nimport 3x2:u20\n\nimport 3x2:u20\nY", "--seed", "1")
    assert first == "   00 01 02\n00  X  X  X\nFlags: 0  Mines left: 1"
    assert kept.endswith("(y/N) \nThe current board stays.")
    assert "01  X  X  X" in replaced


def test_help_gives_every_command_with_an_example_within_80_columns():
    lines = replies("help")[0].split("\n")
    assert [line.split()[0].rstrip(",") for line in lines] == [command.names[0] for command in COMMANDS]
    assert all("e.g. " in line and len(line) <= 80 for line in lines)
    assert replies("help R")[0] == lines[0]


def test_options_reach_the_game():
    options = [
        "--level",
        "EXPERT",
        "--rows",
        "9",
        "--mines",
        "30",
        "--seed",
        "5",
        "--first-click",
        "safe",
        "--keep-flags",
        "--no-guess",
    ]
    hint, save, _ = replies("hint\nexport", *options)
    game = Game.load(save)
    assert (game.rows, game.cols, game.mines, game.seed, game.assisted) == (9, 30, 30, 5, True)
    assert game.rules == Game(first_click="safe", flood_clears_flags=False, no_guess=True).rules
    assert "any cell is safe" in hint


@pytest.mark.parametrize(
    "options", ["--rows 0", "--rows x", "--level tough", "--style big", "--what", "--load ..* --seed 0", "--load no"]
)
def test_a_bad_option_gets_one_line_and_status_2(options, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(options.split())
    output = capsys.readouterr()
    assert (output.out, output.err[:7], output.err.count("\n")) == ("", "Error: ", 1)


def test_the_prompts_style():
    said = replies("3\n2\n9\n1\nx\nF 2\n4\nhint\n1\n2\nnever read", "--style", "prompts", prompt="Enter a row: ")
    assert said[0].startswith("Enter a column: \n     1  2  3  4\n  1  H  H  H  H\n  2  1  1  2  H")
    assert said[1] == "Error: the row must be from 1 to 4, not 9."
    assert said[2].endswith("Error: the column must be a number from 1 to 4, not 'x'.")
    assert "  2  1  1  2  F" in said[3]
    assert said[4].startswith("(1, 3) is safe")
    assert "  1  H  B  H  H\n  2  1  1  2  B\n  3  .  .  1  1\n  4  .  .  .  .\nYou lost\n" in said[5]
    assert "You revealed the mine at (1, 2)." in said[5]
    assert len(said) == 6


def test_the_row_prompt_takes_a_whole_move_and_the_other_commands():
    said = replies("3 2\nf 2,4\nu\nh\nodds\nreview\n1\nq\nnever read", "--style", "prompts", prompt="Enter a row: ")
    assert said[0] == said[2] == said[1].replace("F", "H")
    assert "  2  1  1  2  F" in said[1]
    assert said[3].startswith("(1, 3) is safe")
    assert said[4].split("\n")[1].split() == ["1", "0%", "100%", "0%", "0%"]
    assert "reveal (3, 2)" in said[5]
    assert said[6:] == ["Enter a column: "]


def test_one_letter_is_enough_for_hint_undo_and_quit():
    assert replies("2 1\nh\nu\nq\nhelp") == replies("r 2 1\nhint\nundo\nquit")


def test_odds_stand_in_place_of_the_covered_cells():
    assert replies("2 1\nodds")[1].split("\n")[:3] == [
        "      0    1    2    3",
        " 0   0% 100%   0%   0%",
        " 1   1    1    2  100%",
    ]
    assert "always safe" in replies("odds", "--seed", "1")[0]
    assert "game is over" in replies("0 1\nodds")[1]


def test_review_judges_the_moves():
    assert "certain mine" in replies("2 1\n0 1\nreview")[2]


@pytest.mark.parametrize("style", ["compact", "boxed", "prompts"])
@pytest.mark.parametrize("columns", [80, 40])
def test_everything_fits_the_window(style, columns):
    options = "--level", "advanced", "--seed", "1", "--style", style
    shown = output("8 8\nhint\nodds\nreview\nhelp\nbest\nr 99 99", *options, columns=columns)
    lines = re.sub(">>> |Enter a row: ", "", shown).split("\n")
    assert columns - 20 < max(map(len, lines)) <= columns


WORDS = st.sampled_from([*sorted(BY_NAME.keys() - {"exit", "quit", "q", "save"}), "0", "1", "3", "~x", "9" * 5000])


@given(
    st.lists(
        st.lists(WORDS | st.text(st.characters(exclude_characters="qQ"), max_size=3), max_size=3).map(" ".join),
        max_size=8,
    )
)
def test_no_input_ends_the_game(lines):
    assert "e.g." in replies("\n".join([*lines, "", "help"]))[-2]
