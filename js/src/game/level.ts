// The level list and the "No guessing" switch.

import { element, iconButton, select, setHidden } from "../dom";
import type { NewGame } from "../protocol";
import { gameSwitch, type Outlook, type Send, type Snapshot } from "./part";
import { sizeForm } from "./size";

const LEVELS = ["Beginner", "Intermediate", "Advanced", "Custom"];

export function level(send: Send, onStarted: () => void) {
  const options = LEVELS.map((name): [string, string] => [name.toLowerCase(), name]);
  const list = select("Level", options, () => (byKey ? browse() : choose()));
  const edit = iconButton("edit", "Change the size", choose);
  const advice = element("span", "tip", { hidden: "" }, "Enter chooses it");
  const noGuess = gameSwitch("No guessing", "no-guess", (snapshot) => snapshot.no_guess, send);
  const size = sizeForm(send, list, onStarted, () => redraw());
  let byKey = false;
  let browsing = false;
  let redraw = () => {};

  function browse(): void {
    browsing = true;
    redraw();
  }

  function choose(): void {
    const chosen = list.value;
    browsing = false;
    if (chosen === "custom") {
      size.open();
      return;
    }
    send({ type: "new", level: chosen }, { onDone: onStarted });
    size.close();
  }

  // A closed list changes with each arrow key or letter, before that key's handling ends. That is only a look.
  for (const type of ["keydown", "keypress"] as const) {
    list.addEventListener(type, (event) => {
      byKey = event.key !== "Enter";
      setTimeout(() => {
        byKey = false;
      });
      if (event.key !== "Enter" || !browsing) return;
      event.preventDefault();
      choose();
    });
  }
  for (const type of ["blur", "pointerdown"]) {
    list.addEventListener(type, () => {
      browsing = false;
      redraw();
    });
  }

  function show(snapshot: Snapshot, outlook: Outlook): void {
    redraw = () => show(snapshot, outlook);
    noGuess.show(snapshot, outlook);
    size.show(snapshot);
    const asked = outlook.justSent.findLast((gesture): gesture is NewGame => gesture.type === "new")?.level;
    const shown = size.isOpen() ? "custom" : (asked ?? snapshot.level);
    if (!browsing && list.value !== shown) list.value = shown;
    setHidden(advice, !browsing);
    setHidden(edit, shown !== "custom" || browsing);
  }

  return { element: element("div", "bar setup", {}, list, edit, advice, noGuess.element), form: size.element, show };
}
