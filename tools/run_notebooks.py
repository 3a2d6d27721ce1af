"""Run the notebooks and save them with still pictures in place of widgets, which is what GitHub can show."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = {key: notebook.metadata[key] for key in ("kernelspec", "colab") if key in notebook.metadata}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sorted(Path("notebooks").glob("*.ipynb")):
        refresh(path)
