import builtins
import itertools
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from itertools import cycle
from queue import SimpleQueue
from select import select
from time import sleep

import pytest
from IPython.core.autocall import ZMQExitAutocall

from minesweeper_widget import FloodFill, check_fill

KEPT = []


def run(fill, delay=0):
    """Run it once in the stepper, after `delay` lines of nothing, and give the last step's sentence."""

    def islands(grid):
        for _ in range(delay): pass  # fmt: skip  # noqa: E701
        return fill()

    return list(FloodFill([[0]], algorithm=islands, problem="islands"))[-1].sentence


def check(fill):
    return check_fill(lambda grid: fill(), "islands")


def spins():
    while True: pass  # fmt: skip  # noqa: E701


def swallows_the_stop():
    while True:
        try:
            while True:
                KEPT.clear()
        except:  # noqa: E722
            continue


def keeps_the_stop():
    while True:
        try:
            spins()
        except BaseException as error:
            KEPT[:] = [error]


def spins_in_its_handler():
    try:
        spins()
    except BaseException:
        spins()
    finally:
        spins()


def suppresses_the_stop():
    while True:
        with suppress(BaseException):
            spins()


def sleeps_for_ever():
    while True:
        time.sleep(1)


def recurses_under_except():
    for _ in range(8):
        try:  # noqa: SIM105
            recurses_under_except()
        except:  # noqa: E722
            pass


def retries():
    try:
        retries()
    except BaseException:
        retries()


def stubbornly(call):
    def fill():
        while True:
            with suppress(BaseException):
                call()

    return fill


def overfills():
    todo = queue.Queue(1)
    todo.put(1)
    todo.put(2)


@pytest.mark.parametrize("delay", range(4))  # So that the stop falls on each line of a loop.
@pytest.mark.parametrize(
    ("fill", "cause"),
    [
        (spins, "still running"),
        (swallows_the_stop, "still running"),
        (keeps_the_stop, "still running"),
        (spins_in_its_handler, "still running"),
        (suppresses_the_stop, "still running"),
        (sleeps_for_ever, "still running"),
        (recurses_under_except, "1,000 deep"),
        (retries, "1,000 deep"),
        (stubbornly(lambda: queue.Queue().get()), "get() on an empty queue"),
        (lambda: queue.PriorityQueue().get(), "get() on an empty queue"),
        (lambda: SimpleQueue().get(), "get() on an empty queue"),
        (lambda: threading.Event().wait(), "wait() on an event"),
        (overfills, "put() on a full queue"),
        (stubbornly(lambda: input("Go on?")), "input()"),
        (lambda: sys.stdin.readline(), "input()"),
        (stubbornly(lambda: exit()), "exit()"),
        (stubbornly(lambda: sys.exit(3)), "SystemExit: 3"),
        (lambda: os._exit(1), "exit()"),
        (lambda: list(itertools.count()), "still running"),
        (stubbornly(lambda: sum(cycle([1]))), "still running"),
        (lambda: max(itertools.repeat(0)), "still running"),
    ],
)
def test_nothing_hangs_and_all_is_put_back(fill, cause, delay):
    def state():
        streams = sys.stdin, sys.stdout, sys.stderr
        return sys.gettrace(), sys.getrecursionlimit(), streams, time.sleep, builtins.input, sys.exc_info(), SimpleQueue

    before = state()
    assert cause in run(fill, delay)
    assert state() == before


def test_ipythons_exit_does_not_reach_the_kernel():
    names = {"exit": ZMQExitAutocall(ip=None)}
    exec("def fill():\n    exit()", names)
    assert "it called exit()" in run(names["fill"])
    assert isinstance(names["exit"], ZMQExitAutocall)


def test_sleeping_and_waiting_with_a_timeout_take_no_time():
    def fill():
        time.sleep(3600)
        sleep(3600)
        with pytest.raises(queue.Empty):
            queue.Queue().get(timeout=3600)
        return "done"

    assert run(fill).startswith("Returns 'done'.")


def test_a_queue_that_a_thread_fills_is_waited_for():
    def fill():
        todo = queue.Queue()
        threading.Timer(0.05, todo.put, ["late"]).start()
        return todo.get()

    assert run(fill).startswith("Returns 'late'.")


def test_slow_lines_are_stopped_by_the_clock():
    def fill():
        while True:
            select([], [], [], 0.01)

    assert "seconds" in run(fill)


def test_a_stopped_fill_cleans_up():
    lock = threading.Lock()

    def fill():
        with lock:
            spins()

    assert "still running" in run(fill)
    assert not lock.locked()


def test_the_loop_that_never_ends_is_named():
    def fill():
        for _ in range(3):
            count = 0
            while count < 5:
                for _ in range(2):
                    sum(number for number in range(3))

    assert "the loop `while count < 5:`" in check(fill).message


def test_the_loop_that_never_ends_is_named_in_a_recursion_too():
    def fill(depth=0):
        while depth < 2:
            fill(depth + 2)

    assert "the loop `while depth < 2:`" in check(fill).message


@pytest.mark.repair_search
def test_errors_that_the_fill_caught_are_kept_apart_from_the_one_that_ended_it():
    def fill():
        for _ in range(3):
            with suppress(ValueError):
                int("caught")
        return 1 / 0

    report = check(fill)
    assert 'In `int("caught")` its own `except` hid an error: ValueError' in report.message
    assert (report.kind, report.line) == ("raises", "return 1 / 0")


def test_a_student_who_raises_the_recursion_limit_gets_more_room():
    def down(depth):
        return depth and down(depth - 1)

    def fill():
        sys.setrecursionlimit(10**6)
        return down(2000)

    limit = sys.getrecursionlimit()
    assert run(fill).startswith("Returns 0.")
    assert sys.getrecursionlimit() == limit


class TimeoutOfARunner(BaseException):
    pass


@pytest.mark.parametrize("error", [KeyboardInterrupt, TimeoutOfARunner])
def test_what_is_no_error_of_the_fills_gets_through(error):
    def interrupt():
        raise error

    with pytest.raises(error):
        run(stubbornly(interrupt))


@pytest.mark.parametrize("error", [KeyboardInterrupt, TimeoutError])
@pytest.mark.parametrize("fill", [swallows_the_stop, stubbornly(lambda: select([], [], [], 0.5))])
def test_whatever_a_signal_raises_gets_through_wherever_it_lands(fill, error):
    def handler(*_):
        raise error

    def with_an_alarm(after):
        signal.setitimer(signal.ITIMER_REAL, after)
        fill()

    original = signal.signal(signal.SIGALRM, handler)
    try:
        for turn in range(20):
            with pytest.raises(error):
                run(partial(with_an_alarm, 0.0002 + turn / 10_000))
        assert signal.getsignal(signal.SIGALRM) is handler
    finally:
        signal.signal(signal.SIGALRM, original)


def test_another_trace_function_is_put_back():
    def debugger(frame, event, argument):
        return None

    original = sys.gettrace()
    sys.settrace(debugger)
    try:
        run(swallows_the_stop)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(original)


def test_a_fill_that_keeps_state_earns_most_of_the_credit_but_not_all():
    def fill(board, start, seen=set()):  # noqa: B006
        todo = [start]
        for cell in todo:
            if cell not in seen:
                seen.add(cell)
                board.reveal(cell)
                todo += [] if board.count(cell) else board.neighbors(cell)

    report = check_fill(fill)
    assert report.kind == "keeps-state"
    assert 0.5 <= report.score < 0.7
