"""`make colab`, with stand-ins for the wheels. tests/hosts/test_colab.py installs the real ones."""

import json
import random
import re

import nbformat
import pytest

from minesweeper_widget import check_fill, mark
from tests.floodfill.samples.islands import TALLY
from tests.notebooks.files import NOTEBOOKS
from tools import colab


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Runs the tool in a teacher's folder, and gives each notebook that it wrote."""
    wheel = tmp_path / "minesweeper_widget-1-py3-none-any.whl"
    wheel.write_bytes(random.Random(0).randbytes(500_000))
    monkeypatch.setattr(colab, "build_wheel", lambda folder: wheel)
    monkeypatch.setattr(colab, "fetch_dependency", lambda: ("dependency-1-py3-none-any.whl", bytes(13_000)))
    monkeypatch.chdir(tmp_path)

    def make(further="", folder="out"):
        colab.main(folder, further)
        return {path.stem: nbformat.read(path, as_version=4) for path in (tmp_path / folder).iterdir()}

    return make


def lab(path, *cells, minor=5):
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    notebook.nbformat_minor = minor
    for cell in notebook.cells if minor < 5 else ():
        del cell["id"]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8-sig")
    return path


def test_each_notebook_starts_with_one_closed_install_cell_and_has_no_dead_link(make):
    packed = make()
    assert packed.keys() == NOTEBOOKS.keys()
    for notebook in packed.values():
        nbformat.validate(notebook)
        first, *rest = notebook.cells
        assert (first.source.splitlines()[0], first.metadata.cellView) == (colab.TITLE, "form")
        assert not any(colab.TITLE in cell.source or cell.get("outputs") for cell in rest)
        assert not any(re.search(r"\]\((?!https)", cell.source) for cell in rest if cell.cell_type == "markdown")
    assert "the first lesson (in `flood_fill.ipynb`)" in packed["paint_and_islands"].cells[1].source


@pytest.mark.parametrize("minor", [0, 5])
def test_a_teachers_lab_is_packed_and_its_original_left_alone(make, tmp_path, minor):
    text = "Übung [2](https://example.org/two.ipynb), `[a](b.ipynb)` and [3](../three.ipynb#top)"
    original = lab(tmp_path / "Ada's lab (2).ipynb", nbformat.v4.new_markdown_cell(text), minor=minor)
    before = original.read_bytes()
    for _ in range(2):
        packed = make(original.name)[original.stem]
    nbformat.validate(packed)
    assert packed.cells[1].source == text.replace("[3](../three.ipynb#top)", "3 (in `../three.ipynb`)")
    assert original.read_bytes() == before


def test_several_labs_are_named_as_in_a_shell_and_one_may_replace_a_lesson(make, tmp_path):
    for name in "labs/one.ipynb", "labs/play.ipynb", "lab two.ipynb":
        lab(tmp_path / name)
    packed = make("labs/*.ipynb 'lab two.ipynb'")
    assert [len(packed[name].cells) for name in ("one", "play", "lab two")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("further", "folder", "complaint"),
    [
        ("labs/lab.ipynb", "labs", "would replace the original"),
        ("more/lab.ipynb", "labs", "would replace the original"),
        ("labs/lab.ipynb more/lab.ipynb", "out", "one file"),
        ("labs/lost.ipynb", "out", "no notebook at"),
        ("labs/notes.txt", "out", "not a Jupyter notebook"),
        ("labs/large.ipynb", "out", "over 1 MB"),
    ],
)
def test_what_cannot_be_packed_is_refused_and_no_original_changes(make, tmp_path, further, folder, complaint):
    originals = [lab(tmp_path / "labs/lab.ipynb"), lab(tmp_path / "more/lab.ipynb"), tmp_path / "labs/notes.txt"]
    originals[-1].write_text("notes")
    lab(tmp_path / "labs/large.ipynb", nbformat.v4.new_markdown_cell("x" * 400_000))
    before = [path.read_bytes() for path in originals]
    with pytest.raises(SystemExit, match=complaint):
        make(further, folder)
    assert [path.read_bytes() for path in originals] == before


def test_the_checker_and_the_marking_pass_over_the_install_cell_in_a_notebook_and_in_its_export(make, tmp_path):
    wrong = TALLY.replace("total += 1", "total +=")
    packed = make(lab(tmp_path / "lab.ipynb", nbformat.v4.new_code_cell(TALLY)).name)["lab"]
    handed_in = lab(tmp_path / "class/ada.ipynb", *packed.cells).parent
    (handed_in / "ben.py").write_text(f"{packed.cells[0].source}\n\n{TALLY}")
    assert [each.score for each in mark(handed_in, "islands").values()] == [1, 1]
    export = f"{packed.cells[0].source}\n\n{wrong}"
    assert export.splitlines()[check_fill(export, "islands").line_number - 1].strip() == "total +="
