"""Build a JupyterLite site that opens on the game: `python tools/site/build.py FOLDER`. `make site` runs this.

It takes packages from the npm and Python registries and nothing else, so it works behind a mirror.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any
from zipfile import Path as ZipPath

from jupyterlite_pyodide_kernel import constants as kernel
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PLATFORM, PYTHON = "pyemscripten_2026_0", kernel.PYODIDE_PYTHON_VERSION
MARKERS = {"sys_platform": "emscripten", "os_name": "posix", "python_version": PYTHON, "python_full_version": PYTHON}
# These two hold only code for the page, so the kernel has no use for them.
FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    if done.returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def fetch_pyodide(work: Path) -> Path:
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


def add_notebooks(folder: Path) -> None:
    folder.mkdir()
    for path in ROOT.glob("notebooks/*.ipynb"):
        notebook = json.loads(path.read_text(encoding="utf-8"))
        if "colab" not in notebook["metadata"]:
            notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
            (folder / path.name).write_text(json.dumps(notebook), encoding="utf-8")


def open_on_the_game(site: Path) -> None:
    page = site / "lab/index.html"
    script = f'<script type="module">\n{(HERE / "start.js").read_text(encoding="utf-8")}</script>'
    page.write_text(page.read_text(encoding="utf-8").replace("</body>", f"{script}</body>"), encoding="utf-8")


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "jupyter-lite.json").exists():
        sys.exit(f"{site} holds something other than a site, and building would replace it. Name another folder.")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        source, built = work / "source", work / "built"
        pyodide = shutil.copytree(fetch_pyodide(work), source / "static/pyodide")
        wheels = fetch_wheels(work / "wheels")
        add_wheels(pyodide, wheels)
        add_notebooks(source / "files")
        shutil.copy(HERE / "jupyter-lite.json", source)
        extensions = [str(wheel) for wheel in wheels if wheel.name.startswith(("anywidget-", "jupyterlab_widgets-"))]
        options = {"federated_extensions": extensions, "no_sourcemaps": True, "output_dir": str(built)}
        (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
        run(sys.executable, "-m", "jupyterlite_core", "build", cwd=source)
        open_on_the_game(built)
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(built, site)
    print(f"The site is in {site}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {site}")


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())
