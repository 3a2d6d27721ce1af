"""The way back to a board in a reopened notebook.

Once a widget's kernel is gone, JupyterLab shows "model not found" or "Loading widget...", and runs none of the widget's
code. So a plain output goes before each board. Its own styles show it only while the next output is such a dead widget.
"""

from IPython.core.getipython import get_ipython
from IPython.display import display

# A widget is drawn in a panel. A dead one leaves bare text there, a live one has elements, and a closed one is hidden.
# The animation gives a live one time to load.
NOTE = """<p class="msw-way-back" style="display: none" hidden><b>No board?</b> %s</p>
<style>
.jp-OutputArea-child:has(.msw-way-back) {
  display: none;
  &:has(+ * > .lm-Panel:not(.lm-mod-hidden)):not(:has(+ * > .lm-Panel > *)) {
    display: flex; overflow: hidden; animation: msw-late 1.5s;
    & .msw-way-back { display: block !important; margin: 6px 0; padding: 8px 12px; border-left: 4px solid #3b78e7 }
  }
}
@keyframes msw-late { from, to { max-height: 0; visibility: hidden } }
</style>"""


def display_way_back(advice: str) -> None:
    """Display the note, if JupyterLab or Notebook 7 runs this cell. Only they tell the kernel of deleted cells."""
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel and "deletedCells" in kernel.get_parent().get("metadata", {}):
        display({"text/html": NOTE % advice}, raw=True)
