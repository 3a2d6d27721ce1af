import csv
import json

import pytest

from minesweeper_widget import MinesweeperError, Problem, mark
from minesweeper_widget.console import main
from minesweeper_widget.floodfill.marking import processes
from tests.floodfill.samples.islands import TALLY

NEVER_UP = TALLY.replace(", (-1, 0)]", "]")
CLASS = {
    "ann.py": f"{TALLY}print(tally(eval(input())))",
    "bo/lab.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": TALLY}]}),
    "bo/.ipynb_checkpoints/lab.ipynb": "",
    "=cmd.py": NEVER_UP,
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


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder, out = write(tmp_path_factory.mktemp("class"), CLASS), tmp_path_factory.mktemp("out")
    (folder / "gone.py").symlink_to("nowhere")
    return mark(folder, "islands", out=out), out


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
        "gone": "unreadable",
        "greedy": "raises",
        "word": "syntax-error",
    }
    assert "MemoryError" in marks["greedy"].message


def test_a_student_with_nothing_to_mark_is_not_lost_in_silence(marked):
    marks, _ = marked
    assert marks.skipped == ["fay", "gil.py.txt"]
    assert all("fay, gil.py.txt" in shown for shown in (repr(marks), marks._repr_html_()))


def test_the_csv_holds_text_and_no_formula(marked):
    marks, out = marked
    with (out / "marks.csv").open(newline="", encoding="utf-8") as file:
        rows = {row.pop("name"): row for row in csv.DictReader(file)}
    assert list(rows["ann"].values()) == ["1.0", "True", "", "", marks["ann"].message]
    assert (len(rows), float(rows["'=cmd"]["score"])) == (len(marks), marks["=cmd"].score)
    assert all(cell.isprintable() for row in rows.values() for cell in row.values())


def test_the_index_groups_by_cause_and_names_nobody(marked):
    index = (marked[1] / "index.html").read_text(encoding="utf-8")
    assert "never goes up: 2 submissions" in index.split("<h2>")[1].lower() + index.split("<h2>")[2].lower()
    assert "=cmd" not in index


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


def test_the_command(tmp_path, capsys):
    main(["mark", str(write(tmp_path, {"al.py": TALLY})), "--problem", "islands", "--out", str(tmp_path / "marks")])
    assert "1 of 1 submission passed" in capsys.readouterr().out
    assert (tmp_path / "marks/marks.csv").exists()


@pytest.mark.parametrize(("option", "error"), [("--seed=1", "no .py or .ipynb"), ("--require=fast", "efficient")])
def test_a_teachers_mistake_is_refused_before_any_marking(tmp_path, capsys, option, error):
    with pytest.raises(SystemExit, match="2"):
        main(["mark", str(tmp_path), option])
    assert error in capsys.readouterr().err
