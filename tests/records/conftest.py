import secrets
from itertools import count

import pytest

from tests.records.player import Player


@pytest.fixture
def board(data_folder, monkeypatch):
    """Opens boards that share a data folder."""
    seeds, players = count(), []
    monkeypatch.setattr(secrets, "randbits", lambda _: next(seeds))  # Drawn seeds, but the same on every run.

    def open_one(game=None, **options):
        players.append(Player(game, **options))
        return players[-1]

    yield open_one
    for player in players:
        player.session.close()
