import os

import pytest
from hypothesis import HealthCheck, settings

from minesweeper_widget.engine import clock

# No test may touch the user's data folder. This is set on import, so that it holds for fixtures of any scope, and for
# every process, server and kernel that a test starts.
os.environ["MINESWEEPER_DATA"] = ""

# The same examples on every run, and no verdict that depends on how fast the machine is.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """A data folder of this test's own, which does not exist yet."""
    monkeypatch.setenv("MINESWEEPER_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def wait(monkeypatch):
    """Every game's clock stands still, but for the seconds that are given to this function."""
    waits = []
    monkeypatch.setattr(clock, "monotonic", lambda: sum(waits))
    return waits.append
