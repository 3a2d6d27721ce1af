import csv
import errno
import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

import pytest

from minesweeper_widget import MinesweeperError, Problem, mark
from minesweeper_widget.console import main
from minesweeper_widget.floodfill.marking import processes, submissions
from tests.floodfill.samples.downloads import PDF, write
from tests.floodfill.samples.islands import TALLY

WRITTEN = ".written-by-mark.json"
NEVER_UP = TALLY.replace(", (-1, 0)]", "]")
CLASS = {
    "ann.py": f"{TALLY}print(tally(eval(input())))",
    "bo/lab.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": TALLY}]}),
    "bo/.ipynb_checkpoints/lab.ipynb": "",
    "=cmd.py": NEVER_UP,
    "zoë.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": text} for text in ("", NEVER_UP)]}),
    "<b>cy.py": NEVER_UP,
    "di.py": "def tally(sea):\n    raise ValueError('<script>alert(1)</script>')",
    "empty.py": "",
    "empty.ipynb": "",
    "exits.py": "import posix\ndef tally(sea):\n    posix.kill(posix.getpid(), 9)",
    "greedy.py": "def tally(sea):\n    return len(bytearray(8 * 2**30))",
    "bo/venv/pyvenv.cfg": "",
    "bo/venv/lib/six.py": "",
    "bo/notes.txt": "",
    "fay/lab.zip": "",
    "gil.py.txt": "",
    "word.py": "PK\3\4\0",
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder, out = write(tmp_path_factory.mktemp("class"), CLASS), tmp_path_factory.mktemp("out")
    (folder / "gone.py").symlink_to("nowhere")
    return mark(folder, "islands", seed=2024, out=out), out


def test_each_submission_has_its_own_row(marked):
    marks, _ = marked
    assert {name: each.kind for name, each in marks.items()} == {
        "<b>cy": "miscounts",
        "=cmd": "miscounts",
        "ann": None,
        "bo/lab": None,
        "di": "raises",
        "empty.ipynb": "unreadable",
        "empty.py": "no-entry",
        "exits": "crashed",
        "fay/lab": "unreadable",
        "gil.py": "no-entry",
        "gone": "unreadable",
        "greedy": "raises",
        "word": "unreadable",
        "zoë": "miscounts",
    }
    assert "MemoryError" in marks["greedy"].message


def test_only_work_that_was_judged_has_a_score(marked):
    unjudged = [name for name, each in marked[0].items() if each.score is None]
    assert unjudged == ["empty.ipynb", "empty.py", "fay/lab", "gil.py", "gone", "word"]


def test_the_csv_holds_text_and_no_formula(marked):
    marks, out = marked
    with (out / "marks.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = {row.pop("name"): row for row in csv.DictReader(file)}
    assert list(rows["ann"].values()) == ["1.0", "True", "", "", marks["ann"].message, "", "ann"]
    assert (rows["zoë"]["cause"], rows["fay/lab"]["student"], rows["fay/lab"]["score"]) == ("never goes up", "fay", "")
    assert (out / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")
    assert (len(rows), float(rows["'=cmd"]["score"])) == (len(marks), marks["=cmd"].score)
    assert all(cell.isprintable() for row in rows.values() for cell in row.values())


def test_the_index_groups_by_cause_and_names_nobody(marked):
    index = (marked[1] / "index.html").read_text(encoding="utf-8")
    commonest = index.split("<h2>")[1]
    assert commonest.startswith("Never goes up: 3 submissions")
    links = {number: unquote(page) for page, number in re.findall(r'<a href="(.*?)">(.*?)</a>', commonest)}
    assert links == {"1": "pages/_b_cy.html", "2": "pages/=cmd.html", "3": "pages/zoë.html"}
    assert all((marked[1] / page).is_file() for page in links.values())
    assert not any(name in index for name in ("cmd", "greedy", "fay", "lab.zip"))


def test_the_notebooks_table_links_to_each_page(marked):
    marks, out = marked
    links = [Path(unquote(link)) for link in re.findall(r'href="(.*?)"', marks._repr_html_())]
    assert {link.resolve() for link in links if not link.is_absolute()} == {*out.resolve().rglob("*.html")}


def test_a_page_has_what_is_needed_to_defend_its_mark(marked):
    page = (marked[1] / "pages/zoë.html").read_text()
    facts = "Score: 0.6", "one slip from right", "tally, at line", "of cell 2", "seed 2024", "Trust HTML"
    assert [fact for fact in (*facts, version("minesweeper-widget")) if fact not in page] == []
    assert "No score.</strong>" in (marked[1] / "pages/word.html").read_text()


def test_names_and_messages_stay_text(marked):
    marks, out = marked
    pages = [file.read_text(encoding="utf-8") for file in out.rglob("*.html")]
    assert len(pages) == len(marks) + 1
    assert not any("<b>cy" in page or "<script>alert" in page for page in [*pages, marks._repr_html_()])


def test_a_hang_costs_one_row(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "SECONDS", 1)
    hangs = "import signal\ndef tally(sea):\n    signal.pause()"
    assert mark(write(tmp_path, {"al.py": hangs}), "islands")["al"].kind == "timed-out"


def test_a_teachers_problem_is_marked_where_there_is_no_fork(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "START_METHOD", "spawn")
    problem = Problem(lambda grid: sum(row.count("#") for row in grid), ["#.", ".#"], name="walls")
    files = {"al.py": "def walls(g): return str(g).count('#')", "bo.py": "def walls(g): return g[0].count('#')"}
    assert [each.passed for each in mark(write(tmp_path, files), problem).values()] == [True, False]


def test_marking_again_harms_no_other_file(tmp_path):
    folder, out = (
        write(tmp_path / "class", {"al.py": "", "bo.py": ""}),
        write(tmp_path / "out", {"pages/a.html": "mine"}),
    )
    mark(folder, out=out)
    (folder / "bo.py").unlink()
    mark(folder, out=out)
    assert sorted(file.name for file in (out / "pages").iterdir()) == ["a.html", "al.html"]
    (out / "marks.csv").write_text("with my own column")
    with pytest.raises(MinesweeperError, match=r"marks\.csv"):
        mark(folder, out=out)
    assert (out / "marks.csv").read_text() == "with my own column"


def test_an_edit_that_is_saved_during_a_marking_stays(tmp_path, monkeypatch):
    folder, out = write(tmp_path / "class", {"al.pdf": PDF}), tmp_path / "out"
    mark(folder, out=out)
    monkeypatch.setattr(submissions, "page_of", lambda *_: str((out / "marks.csv").write_text("my own marks")))
    with pytest.raises(MinesweeperError, match=r"marks\.csv"):
        mark(folder, out=out)
    assert (out / "marks.csv").read_text() == "my own marks"


@pytest.mark.parametrize("writes", range(7))
def test_a_full_disk_leaves_each_file_whole_and_the_next_marking_works(tmp_path, monkeypatch, writes):
    folder, out, room = write(tmp_path / "class", {"al.pdf": PDF}), tmp_path / "out", iter(range(writes))
    before = mark(folder, out=out).to_csv()
    write(folder, {"bo.pdf": PDF})

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", fsync)
        with pytest.raises(OSError, match="No space"):
            mark(folder, out=out)
    left = (out / "marks.csv").read_bytes().decode("utf-8-sig")
    assert left in (before, mark(folder, out=out).to_csv())
    assert sorted(file.name for file in out.rglob("*.*")) == [WRITTEN, "al.html", "bo.html", "index.html", "marks.csv"]


@pytest.mark.parametrize(
    "earlier",
    [
        {"marks.csv": "old", WRITTEN: json.dumps({"marks.csv": sha256(b"old").hexdigest()})},
        {"marks.csv": "", WRITTEN: ""},
    ],
    ids=["whole", "on a full disk"],
)
def test_what_an_earlier_release_wrote_is_replaced(tmp_path, earlier):
    mark(write(tmp_path / "class", {"al.pdf": PDF}), out=write(tmp_path / "out", earlier))
    assert "al.pdf" in (tmp_path / "out/marks.csv").read_text(encoding="utf-8")


def test_a_name_that_the_systems_encoding_lacks_stops_nothing(tmp_path):
    folder = write(tmp_path / "class", {"李/zoë.py": TALLY})
    command = sys.executable, "-m", "minesweeper_widget", "mark", folder, "--problem=islands", "--out", tmp_path / "out"
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert b"1 of 1 submission passed" in subprocess.check_output(command, env=environment)
    assert "李/zoë,1.0" in (tmp_path / "out/marks.csv").read_text(encoding="utf-8")
    assert len(list((tmp_path / "out/pages").rglob("*.html"))) == 1


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """A teacher's folder, in which lab3.py sets a problem."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.chdir(tmp_path)
    problem = (
        "from minesweeper_widget import Problem\nfrom lab3_walls import count\nwalls = Problem(count, ['#.', '.#'])"
    )
    solution = "def count(grid):\n    return str(grid).count('#')\n"
    write(tmp_path, {"set/lab3.py": problem, "set/lab3_walls.py": solution, "class/al.py": solution, "bad.py": "1 / 0"})
    yield
    sys.modules.pop("lab3_walls", None)


def test_the_command_takes_a_teachers_problem(lab, capsys):
    main(["mark", "class", "--problem", "set/lab3.py:walls"])
    assert "1 of 1 submission passed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("problem", "error"),
    [
        ("set/lab3.py:count", "give --problem set/lab3.py:walls"),
        ("set/lab3.py", "give --problem set/lab3.py:walls"),
        ("lab3.py:walls", "there is no file 'lab3.py'"),
        ("bad.py:walls", "bad.py stopped with ZeroDivisionError"),
    ],
)
def test_a_problem_that_cannot_be_found_is_refused_with_the_cause(lab, capsys, problem, error):
    with pytest.raises(SystemExit, match="2"):
        main(["mark", "class", "--problem", problem])
    assert error in capsys.readouterr().err


def test_the_command(tmp_path, capsys):
    main(["mark", str(write(tmp_path, {"al.py": TALLY})), "--problem", "islands", "--out", str(tmp_path / "marks")])
    assert "1 of 1 submission passed" in capsys.readouterr().out
    assert (tmp_path / "marks/marks.csv").exists()


@pytest.mark.parametrize(("option", "error"), [("--seed=1", "no .py or .ipynb"), ("--require=fast", "efficient")])
def test_a_teachers_mistake_is_refused_before_any_marking(tmp_path, capsys, option, error):
    with pytest.raises(SystemExit, match="2"):
        main(["mark", str(tmp_path), option])
    assert error in capsys.readouterr().err
