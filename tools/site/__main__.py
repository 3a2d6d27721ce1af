"""Build the site: `python -m tools.site FOLDER`. `make site` runs this."""

import shutil
import sys
import tempfile
from pathlib import Path

from . import jupyterlite, licences, runtime
from .commands import ROOT, run
from .pages import Pages


def build(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / "jupyter-lite.json").exists():
        sys.exit(f"{folder} holds something other than a site, and building would replace it. Name another folder.")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        scripts, inputs = work / "scripts", work / "inputs.json"
        run("npm", "run", "build:site", "--", f"--outdir={scripts}", f"--metafile={inputs}", cwd=ROOT / "js")
        python = runtime.fetch(work)
        site = jupyterlite.build(work, python, scripts)
        pages = Pages(site, scripts)
        pages.add_play_and_check(work, python)
        pages.add_lessons(python)
        pages.add_licences(licences.gather(site, python, inputs))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.move(site, folder)
    print(f"The site is in {folder}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")


build(Path(sys.argv[1]).resolve())
