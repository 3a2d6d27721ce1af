import { button, element, setText } from "../../dom";
import type { Send, Snapshot } from "../part";
import { type Panel, panel, type Refuse, textArea } from "./panel";

// Jupyter's server closes the connection at 10 MB a message, and base64 adds a third.
const MAX_MEGABYTES = 7;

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

  function show(snapshot: Snapshot): void {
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
