// The menu's panels for taking a game out and bringing one in.

import { button, element, select, setEnabled, setText } from "../dom";
import type { ExportReply, GameSnapshot } from "../protocol";
import { type Panel, panel, type Refuse, type Send, textArea } from "./component";

const FORMATS: [string, string][] = [
  ["save", "Whole game"],
  ["legacy", "Mines only: legacy"],
  ["mbf", "Mines only: MBF"],
];
const NOTHING: ExportReply = { export: "", warning: "" };

/** An export as a file. MBF shows as hex, but other programs read it as bytes. */
export function fileOf(format: string, text: string): File {
  if (format !== "mbf") return new File([text], "minesweeper.txt", { type: "text/plain" });
  const bytes = Uint8Array.from(text.match(/\w\w/g) ?? [], (hex) => Number.parseInt(hex, 16));
  return new File([bytes], "minesweeper.mbf", { type: "application/octet-stream" });
}

/** The Export panel: the game as text, to copy or to save. Opening it costs nothing, but taking the text may. */
export function exporter(send: Send, close: () => void) {
  const text = textArea("Saved game");
  const result = element("span", "", { role: "status" });
  const format = select("Format", FORMATS, request);
  const buttons = [button("Copy", copy), button("Save as a file", download)];
  const warning = element("p", "note warning", { role: "status" });
  const box = panel("Export", warning, format, text, element("div", "bar", {}, ...buttons, result));
  let position = "";
  let arrived = NOTHING;
  let requests = 0;
  text.readOnly = true;

  function fill({ export: save, warning: why }: ExportReply): void {
    text.value = save;
    warn(why);
    setText(result, "");
    for (const each of buttons) setEnabled(each, save !== "");
  }

  /** Shows what taking the text would cost. Until then it is blurred, since it gives the mines away. */
  function warn(why: string): void {
    setText(warning, why);
    text.classList.toggle("msw-blurred", why !== "");
  }

  function onTaken(): void {
    if (!text.value) return;
    send({ type: "exported" }, { errorPlace: box.errorPlace });
    warn("");
  }

  /** The reply comes just before the snapshot that answers the request. Only the latest request counts. */
  function request(): void {
    const mine = ++requests;
    arrived = NOTHING;
    fill(NOTHING);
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
      onTaken();
    } catch {
      setText(result, "It is selected: press Ctrl+C or \u2318C."); // Frames and plain HTTP block the clipboard.
    }
  }

  function download(): void {
    const file = fileOf(format.value, text.value);
    const link = element("a", "", { href: URL.createObjectURL(file), download: file.name });
    link.click();
    onTaken();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** After any change the text would be a save of the past. */
  function show(snapshot: GameSnapshot): void {
    const now = [snapshot.game, snapshot.revision, snapshot.assisted].join();
    if (now !== position && text.value) close();
    position = now;
  }

  function receive(reply: ExportReply): void {
    arrived = reply;
  }

  for (const type of ["copy", "dragstart"]) text.addEventListener(type, onTaken);
  return { ...box, onOpen: request, onClose: () => fill(NOTHING), show, receive };
}

// Jupyter's server closes the connection at 10 MB a message, and base64 adds a third.
const MAX_MEGABYTES = 7;

/** The Import panel. It asks before a game under way is replaced. */
export function importer(send: Send, refuse: Refuse, close: () => void): Panel {
  const text = textArea("Text to import");
  const file = element("input", "", { type: "file", hidden: "" });
  const load = button("Load", () => upload(new Blob([text.value])));
  const choose = button("Choose a file", () => file.click());
  const keep = button("Keep playing", withdraw);
  const replace = button("Replace", () => send({ type: "confirm", replace: true }, { errorPlace: box.errorPlace }));
  const words = element("span", "question", { role: "alert" });
  const question = element("div", "bar", { hidden: "" }, words, replace, keep);
  const box = panel("Import", text, element("div", "bar", {}, load, choose, file), question);
  let uploaded = false; // Whether a question from Python is about what stands here now.
  let game: number | undefined;
  text.placeholder = "Paste a save, a map, MBF as hex or a game ID";

  function upload(blob: Blob): void {
    if (blob.size > MAX_MEGABYTES * 2 ** 20) {
      const why = `That is over the ${MAX_MEGABYTES} MB that a notebook can send. Open it in Python with Game.load.`;
      refuse(why, box.errorPlace);
      return;
    }
    const reader = new FileReader();
    reader.onload = () => {
      uploaded = true;
      send({ type: "import", data: String(reader.result).split("base64,")[1] ?? "" }, { errorPlace: box.errorPlace });
    };
    reader.onerror = () => refuse("The file could not be read.", box.errorPlace);
    reader.readAsDataURL(blob);
  }

  function withdraw(): void {
    if (!uploaded) return;
    uploaded = false;
    send({ type: "confirm", replace: false });
  }

  text.addEventListener("input", withdraw);
  file.addEventListener("change", () => {
    if (file.files?.[0]) upload(file.files[0]);
    file.value = ""; // So that the same file can be chosen again.
  });

  function show(snapshot: GameSnapshot): void {
    if (snapshot.game !== game) {
      game = snapshot.game;
      uploaded = false;
      if (!box.element.hidden) close();
    }
    const asking = uploaded && snapshot.asking;
    if (asking !== question.hidden) return;
    const hadFocus = box.element.matches(":focus-within");
    question.hidden = !asking;
    setText(words, asking ? "Replace the game under way?" : "");
    if (hadFocus) (asking ? keep : text).focus();
  }

  function onClose(): void {
    text.value = "";
    box.clearError();
    withdraw();
  }

  return { ...box, onOpen: () => text.focus(), onClose, show };
}
