"""What outlives a sitting: a saved file, the game to resume and the best times."""

import errno
import os

import pytest

from minesweeper_widget import Game, best_times
from minesweeper_widget.game import game as game_module
from minesweeper_widget.records.recorder import WRITER
from tests.console.playing import output, replies
from tests.games import safe_cells


@pytest.fixture
def winning_lines(monkeypatch):
    """The reveals that win the next Beginner game, whose seed the player has not chosen."""
    monkeypatch.setattr(game_module, "seed_or_random", lambda seed: 1)
    game, lines = Game(start=(4, 4)), ["4 4"]
    for row, col in safe_cells(game):
        if game.reveal(row, col):
            lines.append(f"{row} {col}")
    return lines


def test_save_asks_before_it_overwrites(tmp_path):
    file = tmp_path / "My Game.txt"
    said = replies(f"save {file}\n2 1\nsave '{file}'\n\nq")
    assert said[0] == f"Saved to {file}."
    assert said[2].endswith("exists. Overwrite it? (y/N) \nNothing was saved.")
    assert Game.load(file).status == "ready"
    replies(f"2 1\nsave {file}\ny")
    assert Game.load(file).view() == ["####", "112#", "..11", "...."]


def test_save_says_when_it_costs_the_best_time(tmp_path):
    assert "no longer counts" in replies(f"4 4\nsave {tmp_path / 'game'}", "--level", "expert")[1]


def test_a_game_that_was_left_is_offered_and_resumed(data_folder):
    left = replies("2 1\nf 1 3\nq")[1]
    assert 'Type "resume"' in output("", columns=80)
    assert "resume" not in output("")
    resumed, again, undone, _ = replies("resume\nresume\nundo", "--level", "beginner")
    assert (resumed, again) == (left, "The last game is the one that you are playing.")
    assert undone.endswith("Flags: 0  Mines left: 2")


def test_a_win_over_two_sittings_enters_the_best_times(data_folder, winning_lines, wait):
    first, *rest = winning_lines
    replies(first, "--level", "beginner")
    wait(100)  # The clock stands while the player is away.
    *_, won, best, _ = replies("\n".join(["resume", *rest, "best"]), "--level", "beginner")
    assert "That is a new best time.\n3BV " in won
    (time,) = best_times("beginner")
    assert best.split("\n")[0] == "Beginner: 1 played, 1 won"
    assert best.split("\n")[2].split() == ["1", "0.0", "s", str(time.bbbv), str(len(winning_lines)), str(time.date)]
    assert replies("best expert")[0] == "Advanced: 0 played, 0 won"


def test_the_best_times_are_cleared_only_after_a_yes(data_folder, winning_lines):
    replies("\n".join([*winning_lines, "best clear", ""]), "--level", "beginner")
    assert len(best_times("beginner")) == 1
    replies("best clear\nyes")
    assert not best_times("beginner")


def test_games_lists_those_that_were_left_and_resume_takes_a_number(data_folder, wait):
    first = replies("4 4", "--level", "intermediate")[0]
    listed = replies("4 4\nnew\ngames\nresume 3\nresume 2", "--level", "expert")
    assert [line.split(",")[0] for line in listed[2].split("\n")] == [" 1  Advanced", " 2  Intermediate"]
    assert listed[3:5] == ["Error: the game must be from 1 to 2, not 3.", first]


def test_a_game_whose_mines_were_shown_after_a_restart_sets_no_time(data_folder, winning_lines):
    first, *rest = winning_lines
    replies(f"{first}\nrestart\ndebug", "--level", "beginner", "--devel")
    assert "It does not count" in replies("\n".join(["resume", *rest]), "--level", "beginner")[-2]
    assert best_times() == []


@pytest.fixture
def full_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    yield
    monkeypatch.undo()
    WRITER.flush()


def test_a_save_that_fails_leaves_the_old_file_and_costs_nothing(tmp_path, full_disk):
    (file := tmp_path / "game.txt").write_text("old")
    said = replies(f"4 4\nsave {file}\ny\nexport", "--level", "expert", columns=200)
    assert ("No space left on device" in said[1], "no longer counts" in said[2]) == (True, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("game.txt", "old")]


def test_a_save_goes_through_a_link_and_keeps_the_mode_of_the_file(tmp_path):
    (file := tmp_path / "game.txt").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    replies(f"save {link}\ny")
    assert (link.is_symlink(), file.stat().st_mode & 0o777, Game.load(file).rows) == (True, 0o600, 4)


def test_a_write_that_fails_is_said_once(data_folder, full_disk):
    assert output("4 4\nf 0 0\nf 0 0", "--level", "expert", columns=200).count("could not be saved") == 1
