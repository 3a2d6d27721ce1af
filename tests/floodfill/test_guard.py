import builtins
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from time import sleep

import pytest
from IPython.core.autocall import ZMQExitAutocall

from minesweeper_widget.floodfill.running.guard import Guard

KEPT = []


def run(fill, lines=5000, **options):
    return Guard(fill, lines, **options).run(())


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


@pytest.mark.parametrize("lines", range(5000, 5004))  # So that the stop falls on each line of a loop.
@pytest.mark.parametrize(
    ("fill", "ending", "cause"),
    [
        (spins, "endless", "still running"),
        (swallows_the_stop, "endless", "still running"),
        (keeps_the_stop, "endless", "still running"),
        (spins_in_its_handler, "endless", "still running"),
        (suppresses_the_stop, "endless", "still running"),
        (sleeps_for_ever, "endless", "still running"),
        (recurses_under_except, "too-deep", "1,000 deep"),
        (retries, "too-deep", "1,000 deep"),
        (stubbornly(lambda: queue.Queue().get()), "blocked", "get() on an empty queue"),
        (lambda: queue.PriorityQueue().get(), "blocked", "get() on an empty queue"),
        (lambda: SimpleQueue().get(), "blocked", "get() on an empty queue"),
        (overfills, "blocked", "put() on a full queue"),
        (stubbornly(lambda: input("Go on?")), "blocked", "input()"),
        (lambda: sys.stdin.readline(), "blocked", "input()"),
        (stubbornly(lambda: exit()), "exited", "exit()"),
        (stubbornly(lambda: sys.exit(3)), "exited", "SystemExit: 3"),
        (lambda: os._exit(1), "exited", "exit()"),
    ],
)
def test_nothing_hangs_and_all_is_put_back(fill, ending, cause, lines):
    def state():
        streams = sys.stdin, sys.stdout, sys.stderr
        return sys.gettrace(), sys.getrecursionlimit(), streams, time.sleep, builtins.input, sys.exc_info(), SimpleQueue

    before, outcome = state(), run(fill, lines)
    assert outcome.ending == ending
    assert cause in outcome.cause
    assert state() == before


def test_ipythons_exit_does_not_reach_the_kernel():
    names = {"exit": ZMQExitAutocall(ip=None)}
    exec("def fill():\n    exit()", names)
    assert run(names["fill"]).ending == "exited"
    assert isinstance(names["exit"], ZMQExitAutocall)


def test_sleeping_and_waiting_with_a_timeout_take_no_time():
    def fill():
        time.sleep(3600)
        sleep(3600)
        with pytest.raises(queue.Empty):
            queue.Queue().get(timeout=3600)
        return "done"

    assert run(fill).returned == "done"


def test_a_queue_that_a_thread_fills_is_waited_for():
    def fill():
        todo = queue.Queue()
        threading.Timer(0.05, todo.put, ["late"]).start()
        return todo.get()

    assert run(fill).returned == "late"


def test_slow_lines_are_stopped_by_the_clock():
    def fill():
        while True:
            threading.Event().wait(0.01)

    assert "seconds" in run(fill, seconds=0.05).cause


def test_a_stopped_fill_cleans_up():
    lock = threading.Lock()

    def fill():
        with lock:
            spins()

    assert (run(fill).ending, lock.locked()) == ("endless", False)


def test_the_loop_that_never_ends_is_named():
    def fill():
        for _ in range(3):
            count = 0
            while count < 5:
                for _ in range(2):
                    sum(number for number in range(3))

    assert run(fill).place.text == "while count < 5:"


def test_the_loop_that_never_ends_is_named_in_a_recursion_too():
    def fill(depth=0):
        while depth < 2:
            fill(depth + 2)

    assert run(fill).place.text == "while depth < 2:"


def test_errors_that_the_fill_caught_are_kept_apart_from_the_one_that_ended_it():
    def fill():
        for _ in range(3):
            with suppress(KeyError):
                {}["caught"]
        return 1 / 0

    outcome = run(fill)
    assert [(type(error), place.text) for error, place in outcome.swallowed] == [(KeyError, '{}["caught"]')]
    assert (type(outcome.error), outcome.place.text) == (ZeroDivisionError, "return 1 / 0")


def test_a_student_who_raises_the_recursion_limit_gets_more_room():
    def down(depth):
        return depth and down(depth - 1)

    def fill():
        sys.setrecursionlimit(10**6)
        down(2000)

    limit = sys.getrecursionlimit()
    assert (run(fill).ending, sys.getrecursionlimit()) == ("finished", limit)


class TimeoutOfARunner(BaseException):
    pass


@pytest.mark.parametrize("error", [KeyboardInterrupt, TimeoutOfARunner])
def test_what_is_no_error_of_the_fills_gets_through(error):
    def interrupt():
        raise error

    with pytest.raises(error):
        run(stubbornly(interrupt))


@pytest.mark.parametrize("error", [KeyboardInterrupt, TimeoutError])
@pytest.mark.parametrize("fill", [swallows_the_stop, stubbornly(lambda: threading.Event().wait(0.5))])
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
                Guard(with_an_alarm, 10**9, seconds=60).run([0.0002 + turn / 3000])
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
