"""JupyterLite, in which the notebooks run."""

import json
import re
import shutil
import sys
from base64 import b64encode
from pathlib import Path
from typing import Any

from .commands import HERE, ROOT, run
from .files import CHARSET, filled, inserted, publish, sizes, write_page
from .runtime import Runtime, publish_pyodide

KERNEL = "@jupyterlite/pyodide-kernel-extension"
FIRST_IMPORT = re.compile(r"import\(\s*'../config-utils.js[^)]*\)")


def notebooks() -> dict[str, Any]:
    """The notebooks for a browser, by file name. They have no outputs, or they would look as if they had run."""
    found = {path.name: json.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("notebooks/*.ipynb")}
    for notebook in found.values():
        notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell |= {"outputs": [], "execution_count": None}
    return {name: notebook for name, notebook in sorted(found.items()) if "colab" not in notebook["metadata"]}


def build(work: Path, runtime: Runtime, scripts: Path) -> Path:
    """Gives the folder that it has built."""
    source, site = work / "jupyterlite", work / "site"
    (source / "files").mkdir(parents=True)
    shutil.copy(HERE / "jupyter-lite.json", source)
    for name, notebook in notebooks().items():
        (source / "files" / name).write_text(json.dumps(notebook), encoding="utf-8")
    extensions = list(map(str, runtime.wheels_of("anywidget", "jupyterlab_widgets")))
    options = {"federated_extensions": extensions, "no_sourcemaps": True, "output_dir": str(site)}
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
    run(sys.executable, "-m", "jupyterlite_core", "build", cwd=source)

    downloads = _add_python(site, runtime, scripts)
    facts = {"notebooks": list(notebooks()), "downloads": sizes(site, downloads, "../")}
    script, style = ((scripts / f"jupyterlite.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    head = f"<script>(function (SITE) {{{script}}})({json.dumps(facts)})</script>\n<style>{style}</style>"
    for file in site.glob("*/index.html"):
        _extend_page(file, head)
    return site


def _add_python(site: Path, runtime: Runtime, scripts: Path) -> list[str]:
    """Have the kernel start Python through kernel.ts. Gives the paths of all the files that it then needs."""
    file = site / "jupyter-lite.json"
    settings = json.loads(file.read_bytes())
    kernel = settings["jupyter-config-data"]["litePluginSettings"][f"{KERNEL}:kernel"]
    # The address holds the script itself, since the kernel would say nothing if its download failed.
    kernel["pyodideUrl"] = f"data:text/javascript;base64,{b64encode((scripts / 'kernel.js').read_bytes()).decode()}"
    file.write_text(json.dumps(settings), encoding="utf-8")
    kernels_own = [path.relative_to(site).as_posix() for path in site.glob(f"extensions/{KERNEL}/static/pypi/*")]
    stdlib = publish(site, runtime.pyodide / "stdlib.zip")
    return [*publish_pyodide(site, runtime, runtime.wheels), stdlib, *sorted(kernels_own)]


def _extend_page(file: Path, head: str) -> None:
    """Our script goes into the page itself, since it must run first and its own download must not fail."""
    page = file.read_text(encoding="utf-8")
    if FIRST_IMPORT.search(page):  # The other pages only lead to one of these.
        page = FIRST_IMPORT.sub(r"watchImport(\g<0>)", page)
        page = page.replace("</body>", f"{filled('loading', state='ready')}</body>")
        write_page(file, inserted(page, head, after=CHARSET))
