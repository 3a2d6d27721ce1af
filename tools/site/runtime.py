"""Python for the browser: Pyodide, and the wheels that it loads.

They come from the npm and Python registries and from nowhere else, so the build works behind a mirror.
"""

import hashlib
import json
import shutil
import sys
import tarfile
import tempfile
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import Path as ZipPath

from jupyterlite_pyodide_kernel import constants as kernel
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .commands import run
from .files import publish

PLATFORM, PYTHON = "pyemscripten_2026_0", kernel.PYODIDE_PYTHON_VERSION
MARKERS = {"sys_platform": "emscripten", "os_name": "posix", "python_version": PYTHON, "python_full_version": PYTHON}
# These two hold only code for the page, so the kernel has no use for them.
FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}
# The names that Pyodide's files have on the site. Not every host has a type for ".mjs": stock nginx has none.
NEW_NAMES = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js", "python_stdlib.zip": "stdlib.zip"}


class Runtime(NamedTuple):
    pyodide: Path  # The folder of its release.
    wheels: list[Path]

    def wheels_of(self, *packages: str) -> list[Path]:
        return [wheel for wheel in self.wheels if wheel.name.split("-")[0] in packages]


def fetch(work: Path) -> Runtime:
    return Runtime(fetch_pyodide(work), fetch_wheels(work / "wheels"))


def fetch_pyodide(work: Path) -> Path:
    """The folder of the release that JupyterLite's kernel is made for."""
    archive = run("npm", "pack", "--silent", f"--pack-destination={work}", f"pyodide@{kernel.PYODIDE_VERSION}")
    folder = work / "pyodide"
    folder.mkdir()
    # `extractall` is safe only with a filter, which Debian 12's Python does not have.
    with tarfile.open(work / archive.strip()) as tar:
        for member in tar:
            if content := tar.extractfile(member):
                (folder / Path(member.name).name).write_bytes(content.read())
    for name, new_name in NEW_NAMES.items():
        shutil.copyfile(folder / name, folder / new_name)
    return folder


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
    """What Pyodide must know to load the wheel, but for its address."""
    folders = list(ZipPath(wheel).iterdir())
    package = PathDistribution(next(folder for folder in folders if folder.name.endswith(".dist-info")))
    needs = [Requirement(line) for line in package.requires or []]
    depends = {canonicalize_name(need.name) for need in needs if not need.marker or need.marker.evaluate(MARKERS)}
    modules = [folder.name.removesuffix(".py") for folder in folders]
    return {
        "name": canonicalize_name(package.name),
        "version": package.version,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": [module for module in modules if module.isidentifier()],
        "depends": sorted(depends - FRONT_ENDS),
    }


def publish_pyodide(site: Path, runtime: Runtime, wheels: list[Path]) -> list[str]:
    """Put Pyodide into the site, without its standard library and with these wheels. Gives the paths of the files."""
    paths = [publish(site, runtime.pyodide / name) for name in ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm")]
    # Pyodide's own list of packages is left out, since it would fetch them from a CDN.
    lock = json.loads((runtime.pyodide / kernel.PYODIDE_LOCK).read_bytes()) | {"packages": {}}
    for wheel in wheels:
        entry = lock_entry(wheel)
        if entry["name"] not in FRONT_ENDS:
            paths.append(publish(site, wheel))
            lock["packages"][entry["name"]] = entry | {"file_name": f"../../{paths[-1]}"}  # From the lock's folder.
    with tempfile.TemporaryDirectory() as temporary:
        lock_file = Path(temporary, kernel.PYODIDE_LOCK)
        lock_file.write_text(json.dumps(lock), encoding="utf-8")
        return [*paths, publish(site, lock_file)]
