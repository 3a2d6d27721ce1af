"""A notebook that is open in real JupyterLab, or in Notebook 7, which is built from the same parts."""

import ast
import json
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.browser.servers import TOKEN, serve, write_notebook

IMPORTS = "from minesweeper_widget import *; import ipywidgets, time; from IPython.display import display"
OPTIONS = "--no-browser --allow-root --ip=127.0.0.1 --port={port} --expose-app-in-browser"
PANEL = "window.jupyterapp?.shell.currentWidget"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def jupyter(folder, app="lab", environment=Path(sys.prefix)):
    """Gives the address of a new notebook."""
    for name, values in SETTINGS.items():
        file = folder / f".jupyter_config_dir/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    write_notebook(folder / "test.ipynb", "")
    offline = " --LabApp.extension_manager=readonly" if app == "lab" else ""
    with serve(f"jupyter-{app} {OPTIONS}{offline}", folder, environment) as address:
        yield f"{address}/{'lab/tree' if app == 'lab' else 'notebooks'}/test.ipynb?token={TOKEN}"


class Notebook:
    def __init__(self, page, address):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        ready = f"{PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        self.page.wait_for_function(ready, timeout=90_000)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.python(IMPORTS)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def start(self, code):
        """Run the code in a new last cell, without waiting for it. Gives the cell."""
        index = self.page.evaluate(
            f"""(source) => {{
                const notebook = {PANEL}.content, index = notebook.widgets.length;
                notebook.model.sharedModel.insertCell(index, {{ cell_type: "code", source }});
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                window.running = jupyterapp.commands.execute("notebook:run-cell");
                return index;
            }}""",
            code,
        )
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def add_cells(self, cells):
        """Append cells as a notebook's file has them."""
        plain = [{"cell_type": cell["cell_type"], "source": "".join(cell["source"])} for cell in cells]
        self.page.evaluate(
            f"added => {{ const all = {PANEL}.content.model.sharedModel; all.insertCells(all.cells.length, added) }}",
            plain,
        )

    def run(self, code):
        cell = self.start(code)
        self.wait_for_cell()
        return cell

    def wait_for_cell(self):
        self.page.evaluate("async () => { await window.running }")

    def python(self, code="", value="None"):
        """Run code outside any cell. Gives the value of an expression, which must be plain data."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => {{
                const request = {{ code, user_expressions: {{ value: `repr((${{value}}))` }}, store_history: false }};
                return (await {PANEL}.sessionContext.session.kernel.requestExecute(request).done).content;
            }}""",
            [code, value],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        assert result["status"] == "ok", f"{result['ename']}: {result['evalue']}"
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def value(self, expression):
        return self.python(value=expression)

    def clear(self):
        self.page.evaluate(
            f"() => {{ const cells = {PANEL}.content.model.sharedModel; cells.deleteCellRange(1, cells.cells.length) }}"
        )
        self.python("ipywidgets.Widget.close_all()")

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait_for_kernel()

    def set_theme(self, dark):
        self.command("apputils:change-theme", theme=f"JupyterLab {'Dark' if dark else 'Light'}")
        self.page.locator(f"body[data-jp-theme-light={str(not dark).lower()}]").wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
