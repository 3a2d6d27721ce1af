"""Whatever is pressed on two boards, however late it arrives, and whatever befalls the kernel or the system's clock:

a helped win never counts, a fair one does, no board is dealt twice, a clock shows the time in which its game was
seen, and Resume gives the game that was left.
"""

import base64
import os
import secrets
from itertools import count
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from minesweeper_widget import Game
from minesweeper_widget.engine import clock
from minesweeper_widget.records import recorder
from tests.records.player import Player, View

boards = st.sampled_from([0, 0, 0, 1])
jumps = st.sampled_from([-86_400, -1, 0, 86_400])
helps = st.sampled_from(["hint", "solve", "odds", "mines", "exported"])


class TwoBoards(RuleBasedStateMachine):
    """The model knows mines by their seed: what the player has learnt of them, and on which games they clicked."""

    def __init__(self):
        super().__init__()
        self.folder, self.patches, seeds = TemporaryDirectory(), pytest.MonkeyPatch(), count(1000)
        self.now, self.system_clock_ahead = 0, 10**9
        self.patches.setenv("MINESWEEPER_DATA", self.folder.name)
        self.patches.setattr(secrets, "randbits", lambda _: next(seeds))
        self.patches.setattr(clock, "monotonic", lambda: self.now)
        self.patches.setattr(recorder, "time", lambda: self.now + self.system_clock_ahead)
        self.patches.setattr(os, "fsync", lambda _: None)
        self.dealt, self.known, self.in_two_places = set(), set(), set()
        self.restarted, self.wins = [], 0
        self.players = [self.open(0), self.open(1)]

    def open(self, board):
        player = Player(devel=True, place=f"cell {board}")
        player.view = View(player.session, ahead=1000 * board - self.now)
        self.dealt.add(player.game.seed)
        return player

    def pass_time(self, seconds, shown=(0, 1), busy=None):
        """Each board that is shown says so every second. The `busy` one's words wait."""
        for passed in [0] + [1] * seconds:
            self.now += passed
            for board in shown:
                if (player := self.players[board]).game.status == "playing":
                    player.view.make("shown")
                if board != busy:
                    player.view.deliver()

    def teardown(self):
        for player in self.players:
            player.session.close()
        self.patches.undo()
        self.folder.cleanup()

    def under_way(self, board):
        """The player at this board, with a game under way."""
        while (player := self.players[board]).game.status != "playing":
            self.press_the_face(board, go_on=True)
        return player

    def clicking(self, player, clicks):
        game, seed = player.game, player.game.seed
        if game.over:
            return
        if game in self.restarted:
            self.known.add(seed)
        self.pass_time(1)
        clicks(player)
        if game.status == "won":
            counted = "It does not count, since" not in player.says
            assert not counted if seed in self.known else counted or seed in self.in_two_places
            self.wins += counted
        if game.over:
            self.known.add(seed)
            assert player.counts().get(("beginner", False), (0, 0))[1] == self.wins

    @rule(board=boards, clicks=st.sampled_from([Player.step, Player.step, Player.win, Player.win, Player.lose]))
    def play(self, board, clicks):
        self.clicking(self.players[board], clicks)

    @rule(board=boards, go_on=st.booleans())
    def press_the_face(self, board, go_on):
        seed = (player := self.players[board]).press("new").game.seed
        assert seed not in self.dealt
        self.dealt.add(seed)
        if go_on:
            self.clicking(player, Player.step)

    @rule(board=boards, number=st.integers(0, 2), then=st.sampled_from([Player.step, Player.win, lambda _: None]))
    def resume(self, board, number, then):
        player = self.players[board]
        if games := player.listed():
            seed = player.resume(number % len(games)).game.seed
            if seed == self.players[1 - board].game.seed:
                self.in_two_places.add(seed)
            if player.game.status == "playing" and not player.game.assisted:
                self.clicking(player, then)

    @rule(button=helps, restart=st.booleans(), second_board=st.booleans())
    def take_help_on_a_copy_and_come_back(self, button, restart, second_board):
        self.press_the_face(0, go_on=True)
        if second_board:
            self.run_the_cell_again(1)
            self.resume(1, 0, then=lambda _: None)
        if restart:
            self.restart(second_board)
        self.take_help(second_board, button)
        if restart and not second_board:
            self.resume(0, 0, then=lambda _: None)
        self.clicking(self.players[0], Player.win)

    @rule(board=boards, button=helps)
    def take_help(self, board, button):
        if not (player := self.players[board]).game.over:
            self.known.add(player.game.seed)
            player.press(button, on=True).press("mines", on=False).press("odds", on=False)

    @rule(board=boards)
    def undo(self, board):
        if len((player := self.players[board]).game.moves) > 1:
            self.restarted.append(player.press("undo").game)
            self.clicking(player, Player.step)

    @rule(board=boards)
    def restart(self, board):
        if (player := self.players[board]).game.mines_laid:
            self.restarted.append(player.press("restart").game)

    @rule(board=boards, button=st.sampled_from(["pause", "resume", "hello", "export", "replay"]))
    def press_what_costs_nothing(self, board, button):
        player = self.players[board]
        player.press(button, format="save", on=player.page["can_replay"])

    @rule(board=boards)
    def import_a_save(self, board):
        self.known.add(7)
        data = base64.b64encode(Game(seed=7, start=(4, 4)).export().encode()).decode()
        self.players[board].press("import", data=data).press("confirm", replace=True)

    @rule(board=boards)
    def run_the_cell_again(self, board):
        self.players[board].session.close()
        self.players[board] = self.open(board)

    @rule(board=boards, button=st.sampled_from(["pause", "flag"]), before=st.integers(0, 9), late=st.integers(0, 9))
    def press_while_the_kernel_is_busy(self, board, button, before, late):
        player = self.under_way(board).press("resume")
        self.pass_time(0)
        started = player.game.elapsed
        self.pass_time(before, busy=board)
        player.view.make(button, cell=player.covered(mines=True)[0])
        self.pass_time(late, busy=board)
        if player.game in self.restarted and button == "flag":
            self.known.add(player.game.seed)
        player.view.deliver()
        timed = player.game.elapsed if button == "pause" else player.game.moves[-1].at
        assert timed == started + before
        if button == "flag":
            player.press("flag", cell=player.game.moves[-1].cell)

    @rule(board=boards, says_so=st.booleans(), seconds=st.integers(4, 60))
    def go_away_and_come_back(self, board, says_so, seconds):
        player = self.under_way(board)
        self.pass_time(0)
        left = player.game.elapsed, player.game.paused
        if says_so:
            player.press("hidden")
        else:  # The page crashes, and another takes its place.
            player.view = View(player.session, ahead=-self.now)
        self.pass_time(seconds, shown=[1 - board])
        self.pass_time(0)
        assert (player.game.elapsed, player.game.paused) == left

    @rule(seconds=jumps)
    def set_the_system_clock(self, seconds):
        self.system_clock_ahead += seconds

    @rule()
    def restart_the_kernel(self):
        self.pass_time(0)
        left = [player.game for player in self.players]
        is_kept = [self.is_kept(game) for game in left]
        clocks = [game.elapsed for game in left]
        for player in self.players:
            player.session.close()
        recorder.RECORDERS.clear()
        self.now += 100
        self.players = [self.open(0), self.open(1)]
        for player, game, kept, elapsed in zip(self.players, left, is_kept, clocks, strict=True):
            if kept:
                assert player.page["offer"]
                resumed = player.resume().game
                assert (resumed.moves, resumed.elapsed) == (game.moves, elapsed)
                if game in self.restarted:
                    self.restarted.append(resumed)

    @rule(board=boards, jump=jumps)
    def try_an_opening_and_come_back_before_a_restart(self, board, jump):
        player = self.under_way(board)
        seed = player.game.seed
        self.set_the_system_clock(jump)
        self.press_the_face(board, go_on=True)
        if player.listed() and seed not in self.in_two_places:
            self.resume(board, 0, then=lambda _: None)
            assert player.game.seed == seed
        self.restart_the_kernel()

    def is_kept(self, game):
        """Whether a game on a board is under way, was played by hand, and has no twin that could take its file."""
        by_hand = id(game) in recorder.RECORDERS
        return game.status == "playing" and by_hand and game.seed not in self.in_two_places

    @invariant()
    def moves_are_in_order(self):
        for player in self.players:
            times = [0, *(move.at for move in player.game.moves), player.game.elapsed]
            assert times == sorted(times)


TestTwoBoards = TwoBoards.TestCase
TestTwoBoards.settings = settings(max_examples=25, stateful_step_count=25)
