"""Virtual environments for other hosts and other Pythons."""

import json
import os
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Versions(NamedTuple):
    python: str
    packages: list[str]


# Colab's kernel is also the oldest that is tested.
KERNEL = ["ipykernel==6.17.1", "ipython==7.34.0"]
COLAB_WIDGETS = ["anywidget==0.9.21", "ipywidgets==7.7.1", "traitlets==5.7.1"]
COLAB_LIBRARIES = ["cloudpickle==3.1.*", "filelock==4.*", "numpy==2.1.3", "platformdirs==4.*", "rich==13.*"]
COLAB = Versions("3.13", [*KERNEL, *COLAB_WIDGETS, *COLAB_LIBRARIES])
LOWER_BOUNDS = [need.replace(">=", "==") for need in requires("minesweeper-widget") if "extra ==" not in need]
OLDEST = Versions("3.10", [*KERNEL, *LOWER_BOUNDS])


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))  # Its Pythons hide behind shims.
    path = os.pathsep.join([*map(str, sorted(pyenv.glob("versions/3.*/bin"))), os.environ["PATH"]])
    return run(sys.executable, "-m", "uv", *arguments, env=os.environ | {"PATH": path}, cwd=ROOT)


def newer_than_colabs():
    """The newest Python on this machine with the newest packages, if Colab's is not as new."""
    found = json.loads(uv("python", "list", "--only-installed", "--output-format", "json"))
    releases = [python["version_parts"] for python in found if python["version"].replace(".", "").isdigit()]
    newest = max(release["minor"] for release in releases if release["major"] == 3)
    return [Versions(f"3.{newest}", [])] if newest > int(COLAB.python.removeprefix("3.")) else []


def create(folder, *requirements, python=sys.executable):
    """If the Python that is asked for is not on this machine, uv downloads it."""
    uv("venv", "--seed", "--no-project", "--python", python, folder)
    uv("pip", "install", "--python", folder, *requirements)
    return folder
