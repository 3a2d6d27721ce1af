import threading

import pytest
from IPython.core.interactiveshell import InteractiveShell

from minesweeper_widget.widgets.pacer import Pacer

AN_HOUR = 3600


@pytest.fixture
def shell():
    return InteractiveShell.instance()


def test_a_send_that_is_held_back_goes_out_once_as_the_cell_ends_and_on_its_thread(shell):
    threads = []
    pacer = Pacer(lambda: threads.append(threading.current_thread()))
    hooks = list(shell.events.callbacks["post_execute"])
    for _ in range(3):
        pacer.request(pause=AN_HOUR)
    assert len(threads) == 1
    shell.run_cell("pass")
    shell.run_cell("pass")
    assert threads == [threading.current_thread()] * 2
    assert shell.events.callbacks["post_execute"] == hooks


def test_a_cancelled_send_stays_unsent(shell):
    sent = []
    pacer = Pacer(lambda: sent.append(True))
    pacer.request(pause=AN_HOUR)
    pacer.request(pause=AN_HOUR)
    pacer.cancel()
    shell.run_cell("pass")
    assert len(sent) == 1
