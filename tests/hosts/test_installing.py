import os
import shutil

import pytest

from tests.hosts.environments import COLAB, OLDEST, ROOT, create, newer_than_colabs, run


@pytest.mark.parametrize("versions", [OLDEST, COLAB, *newer_than_colabs()], ids=lambda versions: versions.python)
def test_the_unit_tests_pass_on_other_versions(versions, tmp_path):
    python, pins = versions
    environment = create(tmp_path, "--editable", ROOT, "--group", "unit", *pins, python=python)
    assert " passed" in run(environment / "bin/pytest", "-q", "-n", "2", "-p", "no:cacheprovider", cwd=ROOT)


def test_installing_from_git_needs_no_node(tmp_path):
    environment = create(tmp_path / "venv", "anywidget", "numpy", "rich")
    (environment / "bin/git").symlink_to(shutil.which("git"))
    only_python_and_git = {"env": {**os.environ, "PATH": str(environment / "bin")}, "cwd": tmp_path}
    run(environment / "bin/pip", "install", f"git+{ROOT.as_uri()}", **only_python_and_git)
    script = "from minesweeper_widget import Minesweeper; print(Minesweeper().get_state()['_esm'])"
    assert "function renderGame" in run(environment / "bin/python", "-c", script, **only_python_and_git)
    assert list(environment.glob("lib/*/site-packages/minesweeper_widget/py.typed"))
