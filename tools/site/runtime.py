"""Python for the browser: Pyodide, and the wheels that it loads.

They come from the npm and Python registries and from nowhere else, so the build works behind a mirror.
"""

import hashlib
import json
import shutil
import sys
import tarfile
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any
from zipfile import Path as ZipPath

from jupyterlite_pyodide_kernel import constants as kernel
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .commands import run

PLATFORM, PYTHON = "pyemscripten_2026_0", kernel.PYODIDE_PYTHON_VERSION
MARKERS = {"sys_platform": "emscripten", "os_name": "posix", "python_version": PYTHON, "python_full_version": PYTHON}
# These two hold only code for the page, so the kernel has no use for them.
FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}


def fetch_pyodide(work: Path) -> Path:
    """The folder of the release that JupyterLite's kernel is made for."""
    archive = run("npm", "pack", "--silent", f"--pack-destination={work}", f"pyodide@{kernel.PYODIDE_VERSION}")
    with tarfile.open(work / archive.strip()) as tar:
        tar.extractall(work, filter="data")
    return work / "package"


def fetch_wheels(folder: Path) -> list[Path]:
    """This package, and all that it and the kernel need. uv resolves for another platform, and pip downloads."""
    uv, pip = ([sys.executable, "-m", tool] for tool in ("uv", "pip"))
    target = [f"--python-version={PYTHON}", "--only-binary=:all:"]
    needs = ["pyproject.toml", "--group=site-kernel", f"--python-platform=wasm32-{PLATFORM}", "--no-python-downloads"]
    pins = run(*uv, "pip", "compile", *needs, *target, "--no-header", "--no-annotate").split()
    run(*pip, "download", *pins, *target, f"--platform={PLATFORM}_wasm32", "--no-deps", f"--dest={folder}")
    run(*uv, "build", "--wheel", f"--python={sys.executable}", f"--out-dir={folder}")
    return sorted(folder.glob("*.whl"))


def lock_entry(wheel: Path) -> dict[str, Any]:
    """What Pyodide must know to load the wheel when a cell first imports it."""
    folders = list(ZipPath(wheel).iterdir())
    package = PathDistribution(next(folder for folder in folders if folder.name.endswith(".dist-info")))
    needs = [Requirement(line) for line in package.requires or []]
    depends = {canonicalize_name(need.name) for need in needs if not need.marker or need.marker.evaluate(MARKERS)}
    modules = [folder.name.removesuffix(".py") for folder in folders]
    return {
        "name": canonicalize_name(package.name),
        "version": package.version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": [module for module in modules if module.isidentifier()],
        "depends": sorted(depends - FRONT_ENDS),
    }


def add_wheels(pyodide: Path, wheels: list[Path]) -> None:
    """Put the wheels among Pyodide's own packages."""
    lock_file = pyodide / kernel.PYODIDE_LOCK
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    # Pyodide's other packages, such as Matplotlib, are in no registry. A cell that imports one gets it from Pyodide.
    for entry in lock["packages"].values():
        entry["file_name"] = f"{kernel.PYODIDE_CDN_URL}/{entry['file_name']}"
    for wheel in wheels:
        entry = lock_entry(wheel)
        if entry["name"] not in FRONT_ENDS:
            lock["packages"][entry["name"]] = entry
            shutil.copy(wheel, pyodide)
    lock_file.write_text(json.dumps(lock), encoding="utf-8")
