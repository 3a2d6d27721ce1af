"""Whatever is pressed on two boards, a helped win never counts, a fair one does, and no board is dealt twice."""

import base64
import os
import secrets
from functools import partial
from itertools import count
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from minesweeper_widget import Game
from minesweeper_widget.engine import clock
from tests.records.player import Player

boards = st.sampled_from([0, 0, 0, 1])
helps = st.sampled_from(["hint", "solve", "odds", "mines", "exported"])


class TwoBoards(RuleBasedStateMachine):
    """The model knows mines by their seed: what the player has learnt of them, and on which games they clicked."""

    def __init__(self):
        super().__init__()
        self.folder, self.patches, seeds = TemporaryDirectory(), pytest.MonkeyPatch(), count(1000)
        self.patches.setenv("MINESWEEPER_DATA", self.folder.name)
        self.patches.setattr(secrets, "randbits", lambda _: next(seeds))
        self.patches.setattr(clock, "monotonic", partial(next, count(0, 0.001)))
        self.patches.setattr(os, "fsync", lambda _: None)
        self.players = [Player(devel=True), Player(devel=True)]
        self.dealt, self.known, self.in_two_places = {player.game.seed for player in self.players}, set(), set()
        self.restarted, self.wins = [], 0

    def teardown(self):
        for player in self.players:
            player.session.close()
        self.patches.undo()
        self.folder.cleanup()

    def clicking(self, player, clicks):
        game, seed = player.game, player.game.seed
        if game.over:
            return
        if game in self.restarted:
            self.known.add(seed)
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
        self.players[board] = Player(devel=True)
        self.dealt.add(self.players[board].game.seed)


TestTwoBoards = TwoBoards.TestCase
TestTwoBoards.settings = settings(max_examples=25, stateful_step_count=25)
