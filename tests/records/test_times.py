"""The best times: which games count, and that no result is lost."""

import base64
import copy
import datetime
import errno
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper_widget import FloodFill, Game, MinesweeperError, best_times, solver
from tests.records.player import Player

FILE = "best-times.txt"


def win_in(seconds, player, wait):
    player.begin()
    wait(seconds)
    return player.win()


def test_a_win_by_hand_is_listed_and_says_so_even_after_an_export(board, wait):
    game = (player := win_in(12.5, board(Game("advanced")), wait)).game
    [time] = best_times("Expert")
    assert (time.seconds, time.bbbv, time.clicks, time.no_guess) == (12.5, game.bbbv, game.clicks, False)
    assert datetime.date.today() - time.date <= datetime.timedelta(days=1)
    assert player.press("export", format="save")["warning"] == ""
    assert (player.press("pause").result.endswith("That is a new best time."), best_times()) == (True, [])


def test_the_ten_quickest_are_kept_and_every_game_is_counted(board, wait):
    said = [win_in(seconds, board(), wait).result for seconds in (5, 9, 1, 7, 3, 8, 2, 6, 4, 10, 10, 2.5)]
    assert board().lose().counts() == {("beginner", False): (13, 12)}
    assert [time.seconds for time in best_times()] == [1, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]
    assert said[-2] == "You won in 10.0 s."
    assert said[-1].endswith("That is number 3 of your best times.")


def test_a_board_is_no_guess_by_the_rule_that_laid_it(board):
    for laid_so in True, False, False:
        player = board(Game(no_guess=laid_so)).begin().press("no-guess", on=not laid_so).win()
    assert player.counts() == {("beginner", False): (2, 2), ("beginner", True): (1, 1)}


SPOILERS = {
    "a hint": (Game.hint, "with help"),
    "the odds": (Game.probabilities, "with help"),
    "a review": (solver.review, "with help"),
    "an undo": (lambda game: (game.undo(), game.redo()), "an undo"),
    "a restart": (Game.restart, "a restart"),
    "a move from Python": (lambda game: game.chord(4, 4), "code made a move"),
    "an export": (Game.export, "exported"),
    "the mine map": (Game.mine_map, "shown"),
    "a copy": (copy.copy, "exported"),
    "a pickle": (pickle.dumps, "exported"),
    "its past": (lambda game: game.after(1), "shown"),
    "a lesson on it": (lambda game: FloodFill(game).close(), "shown"),
}


@pytest.mark.parametrize("resumed", [False, True], ids=["", "resumed"])
@pytest.mark.parametrize(("spoil", "reason"), SPOILERS.values(), ids=SPOILERS)
def test_help_or_a_look_at_the_mines_rules_a_game_out_but_not_the_next(board, spoil, reason, resumed):
    player = board().begin()
    spoil(player.game)
    if resumed and player.game.status == "playing":
        player = board().resume()
    assert reason in player.win().says.partition("It does not count, since ")[2]
    assert player.press("new").win().counts() == {("beginner", False): (1, 1)}


CHOSEN = {
    "a seed": (lambda: Game(seed=1), "a given seed"),
    "the game after a seed": (lambda: Game(seed=1).new_game().new_game(), "a given seed"),
    "a start": (lambda: Game(start=(4, 4)), "code made a move"),
    "a map": (lambda: Game.from_map(Game(start=(4, 4)).mine_map()), "a map"),
    "a save": (lambda: Game.load(Game().export()), "a save"),
    "the game after a save": (lambda: Game.load(Game().export()).new_game(), "a save"),
    "a copy": (lambda: copy.deepcopy(Game()), "a copy"),
    "the same next game again": (lambda: [game.new_game() for game in [Game()] * 2][1], "a copy"),
    "the past": (lambda: Game().after(0), "a copy"),
    "a size of one's own": (lambda: Game(mines=11), "its size"),
}


@pytest.mark.parametrize(("make", "reason"), CHOSEN.values(), ids=CHOSEN)
def test_a_game_that_somebody_chose_does_not_count(board, make, reason):
    player = board(make()).win()
    assert (player.counts(), reason in player.says) == ({}, True)


def test_a_win_says_when_there_is_no_folder():
    assert Player().win().result.endswith("It does not count, since there is no data folder to keep it in.")


def test_looking_at_a_game_and_pausing_it_cost_nothing(board):
    game = Game(rows=9, cols=9, mines=10)
    game.mine_map()  # There are none to see yet.
    player = board(game).press("undo").press("restart").begin().press("replay", on=True).press("pause")
    assert all([game.view(), game.moves, game.covered(), game.last_flood(), game.bbbv, repr(game), game._repr_svg_()])
    assert player.win().counts() == {("beginner", False): (1, 1)}


@pytest.mark.parametrize("restarted", [False, True], ids=["", "restarted"])
@pytest.mark.parametrize(("copied", "listed"), [(False, 1), (True, 0)])
def test_an_export_warns_first_and_only_copying_it_counts(board, copied, listed, restarted):
    player = board().begin().press("restart") if restarted else board().begin()
    assert "no longer counts" in player.press("export", format="save")["warning"]
    if copied:
        player.press("exported")
    (player.resume() if restarted else player).win()
    assert len(best_times()) == listed


def test_the_new_games_after_an_import_or_an_old_seeded_game_count(board):
    board(Game(seed=1)).begin()
    player = board().resume().press("new").win()
    player.press("import", data=base64.b64encode(Game(seed=2).export().encode()).decode())
    assert player.press("new").win().counts() == {("beginner", False): (2, 2)}


def test_the_face_deals_a_board_twice_only_after_a_given_seed(board):
    def seeds(game):
        player = board(game).begin().press("new")
        return player.game.seed, player.solve().resume().press("new").game.seed

    assert len(set(seeds(Game("advanced")))) == 2
    assert seeds(Game("advanced", seed=1)) == (Game(seed=1).new_game().seed,) * 2


@pytest.mark.parametrize(
    ("elsewhere", "counts", "said"),
    [
        (lambda other: other, (1, 1), "new best time"),
        (Player.win, (1, 1), "the same mines"),
        (Player.lose, (1, 0), "the same mines"),
        (Player.solve, None, "the same mines"),
        (lambda other: other.press("hint"), None, "the same mines"),
        (lambda other: other.press("restart").game.mine_map(), None, "the same mines"),
        (Player.step, None, "another board"),
    ],
)
def test_what_happens_to_a_game_on_a_second_board_holds_on_the_first(board, wait, elsewhere, counts, said):
    first = board(Game("intermediate")).begin()
    elsewhere(board().resume())
    assert said in first.win().says
    assert first.counts().get(("intermediate", False)) == counts


def test_thinking_on_a_second_board_while_the_first_is_paused_sets_no_time(board, wait):
    first = board().begin().press("pause")
    board().resume()
    wait(60)
    assert ("another board" in first.win().says, best_times()) == (True, [])


def test_a_loss_that_is_undone_stays_a_loss(board):
    player = board().lose().press("undo").win()
    assert (player.counts(), "an undo" in player.says) == ({("beginner", False): (1, 0)}, True)


def test_redo_brings_a_recorded_win_back_as_it_was_and_another_move_does_not(board, wait):
    said = (player := win_in(7, board(), wait)).says
    player.press("undo")
    wait(20)
    assert (player.press("redo").says, player.game.elapsed, len(best_times())) == (said, 7, 1)
    player.press("undo")
    wait(20)
    assert player.win().result == "You won in 27.0 s, assisted. It does not count, since it had an undo or a restart."


def test_the_list_marks_the_win_that_is_on_the_board(board, wait):
    def marked():
        return [win["is_new"] for each in player.press("times", clear=False)["times"] for win in each["wins"]]

    player = [win_in(seconds, board(), wait) for seconds in (5, 9, 7.1234)][-1]
    assert marked() == [False, True, False]
    player.press("new")
    assert marked() == [False] * 3


def test_clearing_empties_the_lists_and_the_counts(board):
    (player := board().win()).press("times", clear=True)
    assert (best_times(), player.counts(), "best time" in player.says) == ([], {}, False)


def test_a_win_on_a_full_disk_is_told_of_and_entered_later(board, data_folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = board(autosave=False).win().press("new")
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        assert player.win().page["warning"].startswith("The result could not be saved: No space left on device.")
        assert (len(best_times()), "best time" in player.says, list(data_folder.rglob("*.tmp"))) == (1, False, [])
    player.session.flush()
    assert (len(best_times()), "best time" in player.says, player.page["warning"]) == (2, True, "")


def test_one_refused_replace_loses_nothing(board, monkeypatch):
    player, replace, refusals = board(autosave=False), Path.replace, [PermissionError(errno.EACCES, "Access is denied")]

    def refuse_once(*paths):
        if refusals:
            raise refusals.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", refuse_once)
    assert (player.win().result.endswith("new best time."), player.page["warning"], refusals) == (True, "", [])


DAMAGED = (
    b"\xef\xbb\xbfminesweeper-widget best times, version 1\r\ngames beginner plain 7 3\r\n\xff\0\xfe\n"
    b"time beginner plain nan 1 1 2026-01-01\ntime beginner plain 1.0 1 1 2026-13-01\n"
    b"  time  beginner plain 20.5 17 23 2026-03-14 \ntime beginner pl"
)


@pytest.mark.parametrize(
    ("content", "seconds", "counts"),
    [(DAMAGED, [20.5, 30], (8, 4)), ("games beginner plain 7 3\n".encode("utf-16"), [30], (1, 1))],
    ids=["some lines", "all of it"],
)
def test_a_file_that_cannot_be_read_whole_is_set_aside(board, data_folder, wait, content, seconds, counts):
    data_folder.mkdir()
    (data_folder / FILE).write_bytes(content)
    player = win_in(30, board(), wait)
    assert ([time.seconds for time in best_times()], player.counts()) == (seconds, {("beginner", False): counts})
    [aside] = data_folder.glob("*unreadable*")
    assert (aside.read_bytes(), aside.name in player.page["warning"]) == (content, True)
    assert player.press("new").page["warning"] == ""


def test_a_file_that_may_not_be_read_is_set_aside(board, data_folder, monkeypatch):
    def refuse(path, *arguments, **options):  # Permissions would not do, since root ignores them.
        if path.name == FILE and not list(data_folder.glob("*unreadable*")):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open(path, *arguments, **options)  # noqa: PTH123

    board().win()
    before = (data_folder / FILE).read_text()
    monkeypatch.setattr(Path, "open", refuse)
    board().win()
    assert ([path.read_text() for path in data_folder.glob("*unreadable*")], len(best_times())) == ([before], 1)


def test_a_file_from_a_newer_release_is_left_alone(board, data_folder):
    data_folder.mkdir()
    (data_folder / FILE).write_text(newer := "minesweeper-widget best times, version 2\ngames beginner plain 1 1\n")
    player = board().win()
    assert "newer release" in player.says
    with pytest.raises(MinesweeperError, match="newer release"):
        player.session.records.clear_times()
    assert ((data_folder / FILE).read_text(), player.counts()) == (newer, {})


def test_the_lock_that_an_earlier_release_left_is_not_in_the_way(board, data_folder):
    (data_folder / f"{FILE}.lock").mkdir(parents=True)
    board().win()
    assert len(best_times()) == 1


def test_kernels_that_finish_at_once_all_keep_their_results(board):
    code = (
        "import sys; from tests.records.player import Game, Player\n"
        "print(flush=True); sys.stdin.read()\n"
        "players = [Player(Game('advanced')).lose() for _ in range(20)]\n"
        "while any(player.page['warning'] for player in players): players[0].session.flush()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    kernels = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.close()
    for kernel in kernels:
        with kernel:
            assert kernel.wait() == 0
    assert board().counts() == {("advanced", False): (60, 0)}


def test_a_bad_level_is_named():
    with pytest.raises(MinesweeperError, match="not 'tough'"):
        best_times("tough")
