"""What carries over from one game to the next, and what must not."""

import codecs

from minesweeper_widget import Game, best_times
from tests.console.playing import replies
from tests.games import safe_cells


def test_an_imported_map_is_played_by_the_rules_of_the_command_line():
    *_, flooded, _ = replies("import ....*\nf 0 1\nr 0 0", "--keep-flags")
    assert "Flags: 1" in flooded


def test_a_save_does_not_claim_to_cost_the_time_of_a_game_that_had_help(data_folder, tmp_path):
    file = tmp_path / "game"
    assert replies(f"4 4\nhint\nsave {file}", "--level", "expert")[2] == f"Saved to {file}."


def test_a_game_that_is_left_for_a_new_one_keeps_the_time_since_its_last_move(data_folder, wait, monkeypatch):
    def thinking():
        yield from ("2 1", "resume")  # Asking for the last game writes this one, as it stands before the wait.
        wait(30)
        yield from ("new", "exit")

    lines = thinking()
    with monkeypatch.context() as patched:
        patched.setattr("builtins.input", lambda *_: next(lines))
        replies("")
    assert Game.load(replies("resume\nexport", "--level", "beginner")[1]).elapsed == 30


def test_the_board_that_follows_from_a_given_seed_sets_no_time_after_a_resume(data_folder):
    known = Game(seed=1).new_game()
    known.reveal(4, 4)
    replies("4 4", "--seed", "1")
    replies("\n".join(["resume", "new", "4 4", *(f"{row} {col}" for row, col in safe_cells(known))]), "--seed", "2")
    assert best_times() == []


def test_a_game_resumes_after_an_editor_gave_its_file_a_byte_order_mark(data_folder):
    left = replies("2 1")[0]
    for file in data_folder.rglob("*.json"):
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes())
    assert replies("resume", "--level", "beginner")[0] == left


def test_a_win_is_counted_as_played_though_its_line_of_counts_is_lost(data_folder):
    data_folder.mkdir()
    (data_folder / "best-times.txt").write_text("time beginner plain 12.000 20 25 2024-05-01\n")
    assert replies("best beginner")[0].startswith("Beginner: 1 played, 1 won")
