import secrets
from itertools import count

import pytest

from minesweeper_widget.keeping import Keeper


@pytest.fixture
def keeper(data_folder, monkeypatch):
    seeds = count()
    monkeypatch.setattr(secrets, "randbits", lambda _: next(seeds))  # Drawn seeds, but the same on every run.
    keeper = Keeper()
    yield keeper
    keeper.flush()
