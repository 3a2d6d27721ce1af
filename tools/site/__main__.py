"""Build the site: `python -m tools.site FOLDER`. `make site` runs this."""

import shutil
import sys
import tempfile
from pathlib import Path

from . import jupyterlite, pages, runtime
from .commands import ROOT, run


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "jupyter-lite.json").exists():
        sys.exit(f"{site} holds something other than a site, and building would replace it. Name another folder.")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        pyodide, wheels = runtime.fetch_pyodide(work), runtime.fetch_wheels(work / "wheels")
        runtime.add_wheels(pyodide, wheels)
        built = jupyterlite.build(work, pyodide, wheels)
        run("npm", "run", "build:site", "--", f"--outdir={built / 'assets'}", cwd=ROOT / "js")
        pages.add(built, work, wheels)
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(built, site)
    print(f"The site is in {site}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {site}")


build(Path(sys.argv[1]).resolve())
