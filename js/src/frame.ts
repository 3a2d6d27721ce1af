// The frame round a widget, which shares the keyboard with the notebook.

import { element } from "./dom";

const SUPPRESS = "data-lm-suppress-shortcuts";
const runsCell = (event: KeyboardEvent): boolean =>
  event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);

/** Whether a key stays the notebook's: one that runs a cell, or save, copy, paste or select all. */
export function isHostKey(event: KeyboardEvent): boolean {
  return runsCell(event) || ((event.ctrlKey || event.metaKey) && /^[scva]$/i.test(event.key));
}

/** A widget's outermost element. Of the keys typed in it only the host's get out, and Escape hands the focus back. */
export function frame(name: string, label: string, ...children: Node[]): HTMLElement {
  const attributes = { role: "group", "aria-label": label, tabindex: -1 };
  const node = element("div", `frame ${name}`, attributes, ...children);

  function leave(focused: HTMLElement): void {
    focused.blur();
    node.parentElement?.closest<HTMLElement>("[tabindex]:not(.msw-frame)")?.focus({ preventScroll: true });
  }

  // Notebook 7 hears a key on the document, before the frame does, and its shortcuts match the focused element
  // itself. So that element is marked, from the window, for each key that is ours.
  function beforeTheHost(event: KeyboardEvent): void {
    const focused = event.composedPath()[0] as HTMLElement;
    if (!node.isConnected || !node.contains(focused)) {
      window.removeEventListener("keydown", beforeTheHost, true);
      return;
    }
    focused.toggleAttribute(SUPPRESS, !isHostKey(event));
    if (runsCell(event)) leave(focused); // Or the key would also press the button that has the focus.
  }

  node.addEventListener("focusin", () => window.addEventListener("keydown", beforeTheHost, true));
  node.addEventListener("focusout", () => window.removeEventListener("keydown", beforeTheHost, true));
  node.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") leave(event.target as HTMLElement);
  });
  return node;
}
