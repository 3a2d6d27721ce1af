import os
import shutil
from pathlib import Path

import pytest

from tests.hosts.environments import COLAB, OLDEST, ROOT, create, newer_than_colabs, run


@pytest.mark.parametrize("versions", [OLDEST, COLAB, *newer_than_colabs()], ids=lambda versions: versions.python)
def test_the_unit_tests_pass_on_other_versions(versions, tmp_path):
    python, pins = versions
    environment = create(tmp_path, "--editable", ROOT, "--group", "unit", *pins, python=python)
    assert " passed" in run(environment / "bin/pytest", "-q", "-n", "2", "-p", "no:cacheprovider", cwd=ROOT)


# What failed with earlier lower bounds, but only on a newer Python or on a file system with no `flock`, such as Lustre.
NEEDS_OF_THE_LIBRARIES = """
import dataclasses, errno, fcntl, pathlib, pickle
import cloudpickle
from minesweeper_widget.records.files import locked

def no_flock(*arguments):
    raise OSError(errno.ENOSYS, "Function not implemented")

fcntl.flock = no_flock
with locked(pathlib.Path("data")):
    pass

@dataclasses.dataclass
class Start:
    row: int = 1

print(pickle.loads(cloudpickle.dumps(lambda: dataclasses.asdict(Start())))())
"""


def test_the_lower_bounds_hold_on_a_new_python_and_without_flock(wheel: Path, tmp_path: Path) -> None:
    pins = [pin for pin in OLDEST.packages if not pin.startswith("numpy")]  # That NumPy has no wheel for this Python.
    environment = create(tmp_path / "venv", wheel, *pins, python=COLAB.python)
    assert run(environment / "bin/python", "-c", NEEDS_OF_THE_LIBRARIES, cwd=tmp_path) == "{'row': 1}\n"


def test_installing_from_git_needs_no_node(tmp_path):
    environment = create(tmp_path / "venv", "anywidget", "numpy", "rich")
    (environment / "bin/git").symlink_to(shutil.which("git"))
    only_python_and_git = {"env": {**os.environ, "PATH": str(environment / "bin")}, "cwd": tmp_path}
    run(environment / "bin/pip", "install", f"git+{ROOT.as_uri()}", **only_python_and_git)
    script = "from minesweeper_widget import Minesweeper; print(Minesweeper().get_state()['_esm'])"
    assert "function renderGame" in run(environment / "bin/python", "-c", script, **only_python_and_git)
    assert list(environment.glob("lib/*/site-packages/minesweeper_widget/py.typed"))
