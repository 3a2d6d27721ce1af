"""JupyterLite, in which the notebooks run."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from .commands import HERE, ROOT, run


def notebooks() -> dict[str, Any]:
    """The notebooks for a browser, by file name. They have no outputs, or they would look as if they had run."""
    found = {path.name: json.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("notebooks/*.ipynb")}
    for notebook in found.values():
        notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell |= {"outputs": [], "execution_count": None}
    return {name: notebook for name, notebook in sorted(found.items()) if "colab" not in notebook["metadata"]}


def build(work: Path, pyodide: Path, wheels: list[Path]) -> Path:
    """Gives the folder that it has built."""
    source, built, files = work / "jupyterlite", work / "built", notebooks()
    shutil.copytree(pyodide, source / "static/pyodide")
    shutil.copy(HERE / "jupyter-lite.json", source)
    (source / "files").mkdir()
    for name, notebook in files.items():
        (source / "files" / name).write_text(json.dumps(notebook), encoding="utf-8")
    extensions = [str(wheel) for wheel in wheels if wheel.name.startswith(("anywidget-", "jupyterlab_widgets-"))]
    options = {"federated_extensions": extensions, "no_sourcemaps": True, "output_dir": str(built)}
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
    run(sys.executable, "-m", "jupyterlite_core", "build", cwd=source)

    scripts = f"""<script>const LESSONS = {json.dumps(list(files))}</script>
<script type="module" src="../assets/jupyterlite.js"></script>"""
    for page in built / "lab/index.html", built / "notebooks/index.html":
        page.write_text(page.read_text(encoding="utf-8").replace("</body>", f"{scripts}</body>"), encoding="utf-8")
    return built
