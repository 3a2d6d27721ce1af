"""Run notebooks and save them with still pictures in place of widgets, which is what GitHub can show.

    python tools/run_notebooks.py              all of notebooks/
    python tools/run_notebooks.py play solver  only these

A cell with the tag "exercise" is not run and is saved without output, so that it gives no answer away.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code_cells:
        cell.outputs, cell.execution_count = [], None
    NotebookClient(
        notebook, skip_cells_with_tag="exercise", record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    notebook.metadata = {key: notebook.metadata[key] for key in ("kernelspec", "colab") if key in notebook.metadata}
    for cell in code_cells:
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


def main(names: list[str]) -> None:
    paths = [FOLDER / f"{Path(name).stem}.ipynb" for name in names] or sorted(FOLDER.glob("*.ipynb"))
    if missing := [path.name for path in paths if not path.exists()]:
        sys.exit(f"Not in {FOLDER}: {', '.join(missing)}")
    os.environ["MINESWEEPER_DATA"] = ""  # Neither keep these games, nor show the user's own in an output.
    for path in paths:
        refresh(path)


if __name__ == "__main__":
    main(sys.argv[1:])
