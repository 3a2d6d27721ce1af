import { button, element, select, setEnabled, setText } from "../../dom";
import type { Send, Snapshot } from "../part";
import { panel, textArea } from "./panel";

const FORMATS: [string, string][] = [
  ["save", "Whole game"],
  ["legacy", "Mines only: legacy"],
  ["mbf", "Mines only: MBF"],
];

/** MBF shows as hex, but other programs read it as bytes. */
export function fileOf(format: string, text: string): File {
  if (format !== "mbf") return new File([text], "minesweeper.txt", { type: "text/plain" });
  const bytes = Uint8Array.from(text.match(/\w\w/g) ?? [], (hex) => Number.parseInt(hex, 16));
  return new File([bytes], "minesweeper.mbf", { type: "application/octet-stream" });
}

export function exporter(send: Send, close: () => void) {
  const text = textArea("Saved game");
  const result = element("span", "", { role: "status" });
  const format = select("Format", FORMATS, request);
  const buttons = [button("Copy", copy), button("Save as a file", download)];
  const box = panel("Export", format, text, element("div", "bar", {}, ...buttons, result));
  let position = "";
  let arrived = "";
  let requests = 0;
  text.readOnly = true;

  function fill(save: string): void {
    text.value = save;
    setText(result, "");
    for (const each of buttons) setEnabled(each, save !== "");
  }

  /** The reply comes just before the snapshot that answers the request. Only the latest request counts. */
  function request(): void {
    const mine = ++requests;
    arrived = "";
    fill("");
    function onDone(): void {
      if (mine !== requests || box.element.hidden) return;
      fill(arrived);
      if (box.element.parentElement?.matches(":focus-within") && !format.matches(":focus")) text.focus();
      text.select();
    }
    send({ type: "export", format: format.value }, { onDone, errorPlace: box.errorPlace });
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

  function download(): void {
    const file = fileOf(format.value, text.value);
    const link = element("a", "", { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** After any change the text would be a save of the past. */
  function show(snapshot: Snapshot): void {
    const now = [snapshot.game, snapshot.revision, snapshot.assisted].join();
    if (now !== position && text.value) close();
    position = now;
  }

  function receive(save: string): void {
    arrived = save;
  }

  return { ...box, onOpen: request, onClose: () => fill(""), show, receive };
}
