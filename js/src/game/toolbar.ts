// Undo, redo and restart, with the pause and the menu beside them.

import { element, iconButton, setEnabled } from "../dom";
import type { Part, Send, Snapshot } from "./part";

export function toolbar(send: Send, pause: HTMLElement, menu: HTMLElement): Part {
  const undo = iconButton("undo", "Undo", () => send({ type: "undo" }));
  const redo = iconButton("redo", "Redo", () => send({ type: "redo" }));
  const restart = iconButton("restart", "Restart", () => send({ type: "restart" }));

  function show(snapshot: Snapshot): void {
    setEnabled(undo, snapshot.can_undo);
    setEnabled(redo, snapshot.can_redo);
  }

  return { element: element("div", "bar tools", {}, undo, redo, restart, pause, menu), show };
}
