"""Neither what a fill does besides its work, nor the machine that it runs on, changes its mark."""

import gc
import logging
import os
import signal
import subprocess
import sys
import time
import warnings

import pytest

from minesweeper_widget import FloodFill, check_fill
from minesweeper_widget.floodfill.check import checker
from minesweeper_widget.floodfill.check.advice.clues import steps_taken
from minesweeper_widget.floodfill.check.repair import locate
from minesweeper_widget.floodfill.run import resources
from minesweeper_widget.floodfill.run.interpreter import loops_unseen
from minesweeper_widget.floodfill.run.source import names_in

TEXT = """\
import logging, sys, warnings
from sys import stderr
log = logging.getLogger("student")

def show(pic):
    for strip in pic:
        text = ""
        for spot in strip:
            text += str(spot)
        print(text)

def bucket(pic, top, left, ink):
    was, jobs = pic[top][left], [(top, left)]
    while jobs and was != ink:
        a, b = jobs.pop()
        if 0 <= a < len(pic) and 0 <= b < len(pic[0]) and pic[a][b] == was:
            pic[a][b] = ink
            BESIDES
            jobs += (a, b + 1), (a + 1, b), (a, b - 1), (a - 1, b)
"""
SLIP = "0 <= b", "0 < b"


def verdict(besides, *slip):
    text = TEXT.replace("BESIDES", besides)
    report = check_fill(text.replace(*slip) if slip else text, "paint", require="efficient")
    return report.kind, report.score, report.line, report.remarks


@pytest.fixture(scope="module")
def plain():
    return verdict(""), verdict("", *SLIP)


@pytest.mark.repair_search
@pytest.mark.parametrize(
    "besides",
    [
        "show(pic)",
        "print('\\n'.join(' '.join(str(spot) for spot in strip) for strip in pic), file=stderr)",
        "sys.stdout.buffer.write(b'x'); sys.__stdout__.flush()",
        "logging.basicConfig(level=10); logging.debug(pic)",
        "log.addHandler(logging.StreamHandler()); log.warning('at %s', (a, b))",
        "warnings.simplefilter('error'); warnings.warn('hm')",
        "from IPython.display import display; display(pic, display_id='a').update(a)",
        "import matplotlib.pyplot as plt; _, axes = plt.subplots(1, 3); axes[0].imshow(pic); plt.show()",
        "display(pic, display_id='a')",
        "import numpy as np; print(np.array(pic))",
        "text = ' '.join(str(spot) for strip in pic for spot in strip); text += '.'; print(text)",
        "sys.setrecursionlimit(5)",
    ],
)
def test_it_changes_no_mark_and_leaks_nothing(besides, plain, capfd, caplog, recwarn):
    def state():
        root, own = logging.getLogger(), logging.getLogger("student")
        return root.level, root.handlers[:], own.handlers[:], warnings.filters[:], sys.getrecursionlimit(), sys.stdout

    before = state()
    assert (verdict(besides), verdict(besides, *SLIP)) == plain
    FloodFill([[1, 1]], algorithm=TEXT.replace("BESIDES", besides), problem="paint")
    warned = [each for each in recwarn if "ipywidgets" not in each.filename]  # Version 7 warns of its own code.
    assert (capfd.readouterr(), caplog.records, warned, state()) == (("", ""), [], [], before)
    logging.warning("afterwards")
    assert caplog.messages == ["afterwards"]


def test_a_stream_that_the_fill_held_before_lets_nothing_out(capsys):
    check_fill(lambda board, start, stream=sys.stderr: print(start, file=stream))
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("besides", ["print(pic[a][b + 1])", "print(jobs.pop() if jobs else None)"])
def test_a_print_that_does_harm_still_counts(besides):
    assert verdict(besides)[0] is not None


@pytest.mark.parametrize("answer", ["[(top, left)]", "[[*map(int, strip)] for strip in pic]"])
def test_a_list_of_cells_is_not_taken_for_the_grid(answer):
    assert check_fill(TEXT.replace("BESIDES", "") + f"    return {answer}", "paint").passed


def test_a_helper_that_prints_and_works_is_kept():
    text = TEXT.replace("BESIDES", "").replace("pic[a][b] = ink", "note(pic[a], b, ink)")
    text += "def note(strip, b, ink):\n    print(b)\n    strip.__setitem__(b, ink)"
    assert check_fill(text, "paint").passed


@pytest.mark.repair_search
def test_to_forget_an_earlier_check_of_the_same_code_changes_no_mark(monkeypatch, plain):
    def locate_once_all_is_forgotten(*arguments):
        earlier.clear()
        for cache in names_in, loops_unseen, steps_taken:
            cache.cache_clear()
        gc.collect()
        return locate(*arguments)

    earlier = [check_fill(TEXT.replace("BESIDES", "print(a)").replace(*SLIP), "paint")]
    monkeypatch.setattr(checker, "locate", locate_once_all_is_forgotten)
    assert verdict("print(a)", *SLIP) == plain[1]


def test_slow_garbage_collections_in_a_full_kernel_change_no_mark(monkeypatch, plain):
    def a_second_for_each_collection():
        return time.process_time() + sum(generation["collections"] for generation in gc.get_stats())

    monkeypatch.setattr(resources, "process_time", a_second_for_each_collection)
    before = gc.get_threshold()
    gc.set_threshold(20)
    try:
        assert verdict("sets = list(map(set, [()] * 50))") == plain[0]
    finally:
        gc.set_threshold(*before)
    assert gc.isenabled()


def test_the_time_taken_to_measure_the_machine_is_not_the_fills(monkeypatch):
    def slow_pace():
        times.append(times[-1] + 0.1)
        return resources.USUAL_PACE

    times = [0.0]
    monkeypatch.setattr(resources, "process_time", lambda: times[-1])
    monkeypatch.setattr(resources, "_pace", slow_pace)
    stopwatch = resources.Stopwatch(most_lines=1000, is_observed=False)
    stopwatch.share_used(0)
    times.append(0.1)
    assert [stopwatch.share_used(0), stopwatch.share_used(0)] == pytest.approx([2 / 3, 2 / 3])


@pytest.mark.parametrize("limit", [200, 2**31 - 1])
def test_the_hosts_recursion_limit_changes_no_mark(limit, plain):
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(limit)
    try:
        assert verdict("") == plain[0]
    finally:
        sys.setrecursionlimit(before)


def python(code, *options):
    return subprocess.Popen([sys.executable, *options, "-c", code], stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("body", "most_bytes"),
    [
        ("x = [0]\n while True: x += x", 300e6),
        ("x = 'a'\n while True: x = x + x", 300e6),
        ("global y\n while True: y += y", 300e6),
        # These keep every earlier text too. Their loops end, so that a guard which misses them fills no machine.
        ("x = {*map(str, range(9999))}\n for _ in range(15): x.add(''.join(x))", 500e6),
        ("x = {'a': 0}\n for _ in range(29): x[''.join(x) + '.'] = 0", 500e6),
    ],
)
def test_a_value_that_doubles_is_stopped(body, most_bytes):
    text = f"y = [0]\ndef fill(board, start):\n {body}"
    code = f"import tracemalloc as t, minesweeper_widget as m; t.start(); r = m.check_fill({text!r})"
    peak, message = python(f"{code}; print(t.get_traced_memory()[1], r.message)").communicate()[0].split(" ", 1)
    assert int(peak) < most_bytes
    assert "had grown past 100 MB" in message


def test_a_freeze_fails_nobody():
    freezes = "if len(pic) > 9 and not hasattr(sys, 'froze'): sys.froze = os.kill(os.getpid(), signal.SIGSTOP)"
    text = "import os, signal\n" + TEXT.replace("BESIDES", freezes)
    with python(
        f"import minesweeper_widget as m; print(m.check_fill({text!r}, 'paint', require='efficient'))"
    ) as child:
        os.waitpid(child.pid, os.WUNTRACED)
        time.sleep(5)
        child.send_signal(signal.SIGCONT)
        assert child.communicate()[0].startswith("Passed")
