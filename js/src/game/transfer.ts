// Export and Import.

import { button, element, select, setText } from "../dom";
import type { Part, Send, Snapshot } from "./snapshot";

// Jupyter's server closes the connection at 10 MB a message, and base64 adds a third.
const MAX_MEGABYTES = 7;

export interface Panel extends Part {
  /** The button that opens and closes it. */
  opener: HTMLButtonElement;
}

function panel(name: string, children: Node[], onToggle: (open: boolean) => void) {
  const node = element("div", "stack panel", { role: "group", "aria-label": `${name} options` }, ...children);
  const opener = button(name, () => setOpen(Boolean(node.hidden)));
  function setOpen(open: boolean): void {
    if (node.matches(":focus-within")) opener.focus();
    node.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    onToggle(open);
  }
  setOpen(false);
  return { element: node, opener, close: () => node.hidden || setOpen(false) };
}

const textArea = (label: string) => element("textarea", "field", { "aria-label": label, rows: 4, spellcheck: "false" });

export function exporter(send: Send): Panel & { receive(save: string): void } {
  const text = textArea("Saved game");
  text.readOnly = true;
  const result = element("span", "", { role: "status" });
  const formats: [string, string][] = [
    ["save", "Whole game"],
    ["legacy", "Mines only: legacy"],
    ["mbf", "Mines only: MBF"],
  ];
  const format = select("Format", formats, () => request(true));
  const copyButton = button("Copy", copy);
  const exported = panel("Export", [text, element("div", "bar", {}, format, copyButton, result)], request);
  let position = "";

  function request(wanted: boolean): void {
    text.value = "";
    setText(result, "");
    if (wanted) send({ type: "export", format: format.value });
  }

  async function copy(): Promise<void> {
    text.focus();
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      setText(result, "Copied.");
    } catch {
      setText(result, "It is selected: press Ctrl+C or \u2318C."); // Frames and plain HTTP block the clipboard.
    }
  }

  function show(snapshot: Snapshot): void {
    // After a move the text would be a save of the past.
    const now = [snapshot.game, snapshot.clicks, snapshot.can_redo, snapshot.news].join();
    if (now !== position) exported.close();
    position = now;
  }

  function receive(save: string): void {
    if (exported.element.hidden) return; // Another view asked.
    text.value = save;
    if (exported.opener.matches(":focus")) text.focus();
    text.select();
  }

  return { ...exported, show, receive };
}

export function importer(send: Send, refuse: (why: string) => void): Panel {
  const text = textArea("Text to import");
  text.placeholder = "Paste a save, a map, MBF as hex or a game ID";
  const file = element("input", "", { type: "file", hidden: "" });
  const load = button("Load", () => upload(new Blob([text.value])));
  const keep = button("Keep playing", () => send({ type: "confirm", replace: false }));
  const replace = button("Replace", () => send({ type: "confirm", replace: true }));
  const words = element("span", "", { role: "alert" });
  const question = element("div", "bar", { hidden: "" }, words, replace, keep);
  const choose = button("Choose a file", () => file.click());
  const imported = panel("Import", [text, element("div", "bar", {}, load, choose, file), question], (open) => {
    if (open) text.focus();
    else text.value = "";
  });
  let game: number | undefined;

  function upload(blob: Blob): void {
    if (blob.size > MAX_MEGABYTES * 2 ** 20) {
      refuse(`That is over the ${MAX_MEGABYTES} MB that a notebook can send. Open it in Python with Game.load.`);
      return;
    }
    const reader = new FileReader();
    reader.onload = () => send({ type: "import", data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => refuse("The file could not be read.");
    reader.readAsDataURL(blob);
  }

  // The question was about the text as it stood.
  text.addEventListener("input", () => question.hidden || keep.click());
  file.addEventListener("change", () => {
    if (file.files?.[0]) upload(file.files[0]);
    file.value = ""; // So that the same file can be chosen again.
  });

  function show(snapshot: Snapshot): void {
    if (snapshot.game !== game) imported.close();
    game = snapshot.game;
    if (snapshot.asking !== question.hidden) return;
    const hadFocus = imported.element.matches(":focus-within");
    question.hidden = !snapshot.asking;
    setText(words, snapshot.asking ? "Replace the game under way?" : "");
    if (hadFocus) (snapshot.asking ? keep : text).focus();
  }

  return { ...imported, show };
}
