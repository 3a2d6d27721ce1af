// A student's code for each problem: the draft in the editor, and those that Start over has set aside.

import { editor } from "./editor";
import { find } from "./page";
import type { Store } from "./storage";

/**
 * The editor with its two buttons. `problem` gives the name of the problem that is open. `onOtherDraft` is called
 * whenever another text takes the place of the editor's.
 */
export function drafts(store: Store, problem: () => string, onOtherDraft: () => void) {
  const undoButton = find<HTMLButtonElement>("#undo");
  const code = editor(find("#editor"), (text) => {
    store.write(draftKey(), text);
    showUndo();
  });
  const draftKey = () => `draft ${problem()}`;
  const setAsideKey = () => `set aside ${problem()}`;
  const starter = () => find(`[data-problem="${problem()}"]`).dataset.starter ?? "";

  /** The drafts that Undo can bring back, the next one first. */
  function setAside(): string[] {
    const kept = store.readJson(setAsideKey());
    return Array.isArray(kept) ? kept.filter((text) => typeof text === "string" && text !== code.text()) : [];
  }

  /** Puts `text` in the editor, and sets aside those of the `others` that hold any work. */
  function swap(text: string, others: string[]): void {
    code.replace(text);
    const withWork = others.filter((other) => other.trim() && other !== starter());
    store.writeJson(setAsideKey(), withWork);
    showUndo();
    onOtherDraft();
  }

  /** What was typed since Start over goes to the back of the line, so the button loses nothing either. */
  function undo(): void {
    const [next, ...others] = setAside();
    if (next !== undefined) swap(next, [...others, code.text()]);
  }

  function showUndo(): void {
    undoButton.hidden = setAside().length === 0;
    undoButton.textContent = code.text() === starter() ? "Undo" : "Other draft";
  }

  /** Shows the problem's draft, or its starter if it has none. */
  function open(): void {
    code.open(store.read(draftKey()) ?? starter());
    showUndo();
    onOtherDraft();
  }

  find("#start-over").onclick = () => swap(starter(), [code.text(), ...setAside()]);
  undoButton.onclick = undo;
  store.onWriteElsewhere((key) => {
    if (key === draftKey()) open(); // The next key pressed here would otherwise put the old text back.
    if (key === setAsideKey()) showUndo();
  });
  return { code, open };
}
