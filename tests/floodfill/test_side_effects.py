"""Neither what a fill does besides its work, nor the machine that it runs on, changes its mark."""

import gc
import logging
import os
import random
import signal
import subprocess
import sys
import time
import warnings

import numpy as np
import pytest

from minesweeper_widget import FloodFill, check_fill
from minesweeper_widget.floodfill.program import resources
from tests.floodfill.samples import define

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
        "import datetime; print(datetime.date.today())",
        "import os; _ = os.system('clear'); print(['1' if spot else '0' for spot in pic[0]])",
        "from pprint import pprint; pprint(pic)",
        "import matplotlib.pyplot as plt; print(f'{-plt.gcf().dpi:.0f}', len(plt.subplots(2)[1]), log.level < 10)",
        "import matplotlib.pyplot as plt; figure, (one, two) = plt.subplots(1, 2); plt.rcParams['font.size'] = 3",
        "with open('trail.txt', 'a') as trail: trail.write(str(pic))",
        "import pathlib; pathlib.Path('trail.txt').write_text(str((a, b)))",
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
    stopwatch.resume()
    times.append(0.1)
    first = stopwatch.share_used(0)
    stopwatch.resume()
    assert [first, stopwatch.share_used(0)] == pytest.approx([2 / 3, 2 / 3])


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


RUNAWAYS = [
    "x = [0]\n while True: x += x",
    "x = 'a'\n while True: x = x + x",
    "global y\n while True: y += y",
    "x = {*map(str, range(9999))}\n for _ in range(15): x.add(''.join(x))",
    "import numpy\n for _ in range(500): y.append(numpy.ones((500, 1000)))",
    "x = {'a': [{'b': [[]]}]}\n for _ in range(2000): x['a'][0]['b'][0].append(' ' * 10**6 + str(_))",
]
ONE_CALL = ["[0] * (2 * 10**8)", "list(range(10**8))", "list(itertools.count())", "list(iter(int, 1))"]


def peak_and_message(body, before=""):
    """The megabytes that a new interpreter gains at most while it checks and steps a fill, and the report's message."""
    text = f"y = [0]\ndef fill(board, start):\n {body}"
    code = f"""
import resource, minesweeper_widget as m
from minesweeper_widget.floodfill.program import resources
{before}
m.FloodFill, m.check_fill
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
start, report = peak(), m.check_fill({text!r})
m.FloodFill(algorithm={text!r})
print(peak() - start, report.message)
"""
    peak, message = python(code).communicate()[0].split(" ", 1)
    return int(peak), message


@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_is_stopped_whatever_holds_its_memory(body):
    peak, message = peak_and_message(body)
    assert (peak < 500, "had grown past 100 MB" in message) == (True, True), (peak, message)


def test_a_runaway_is_stopped_where_the_system_does_not_tell_the_memory():
    peak, message = peak_and_message(RUNAWAYS[-1], "resources.HAS_MEMORY_FILE = False")
    assert (peak < 500, "had grown past 100 MB" in message) == (True, True), (peak, message)


@pytest.mark.parametrize("body", ONE_CALL)
def test_one_call_cannot_fill_the_memory(body):
    peak, message = peak_and_message(body)
    assert (peak < 500, "MemoryError" in message or "still running" in message) == (True, True), (peak, message)


@pytest.mark.repair_search
@pytest.mark.parametrize("shuffle", ["random.shuffle", "numpy.random.shuffle", "mix"])
def test_random_numbers_repeat_and_the_notebooks_own_go_on(shuffle):
    def moments():
        return [step.sentence for step in FloodFill(["111"] * 3, algorithm=fill, problem="paint")]

    def states():
        return random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]

    imports = "import numpy, random\nfrom numpy.random import shuffle as mix\n"
    fill = define(f"{imports}{TEXT}fill = bucket", ("BESIDES", f"{shuffle}(jobs)"), SLIP)
    before, first = states(), (moments(), repr(check_fill(fill, "paint")))
    assert states() == before
    random.random(), np.random.random()
    assert (moments(), repr(check_fill(fill, "paint"))) == first


def test_a_fill_that_is_wrong_by_chance_is_not_said_to_keep_state():
    assert verdict("if len(pic) < 3 and random.random() < 0.2: return")[0] != "keeps-state"


def test_a_large_table_is_not_kept_once_for_every_run():
    peak, message = peak_and_message("return TABLE[0] / 0\nTABLE = [1] * 10**6")
    assert (peak < 200, "ZeroDivisionError" in message) == (True, True), (peak, message)


def test_a_freeze_fails_nobody():
    freezes = "if len(pic) > 9 and not hasattr(signal, 'froze'): signal.froze = os.kill(os.getpid(), signal.SIGSTOP)"
    text = "import os, signal\n" + TEXT.replace("BESIDES", freezes)
    with python(
        f"import minesweeper_widget as m; print(m.check_fill({text!r}, 'paint', require='efficient'))"
    ) as child:
        os.waitpid(child.pid, os.WUNTRACED)
        time.sleep(5)
        child.send_signal(signal.SIGCONT)
        assert child.communicate()[0].startswith("Passed")
