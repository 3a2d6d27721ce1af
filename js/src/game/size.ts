// The fields of a custom size.

import { button, element, isHostKey, sheet } from "../dom";
import { type Send, type Snapshot, sizeOf } from "./part";

export function sizeForm(send: Send, list: HTMLElement, onStarted: () => void, onToggle: () => void) {
  const number = () => element("input", "field", { type: "number", inputmode: "numeric" });
  const fields = { Rows: number(), Columns: number(), Mines: number() };
  const labels = Object.entries(fields).map(([name, input]) => element("label", "", {}, name, input));
  const errorPlace = element("div", "error-place");
  const startButton = button("Start", start);
  const buttons = element("div", "bar", {}, startButton, button("Cancel", close));
  const form = sheet("size", "Custom size", close, element("div", "size-fields", {}, ...labels), errorPlace, buttons);
  let latest: Snapshot | undefined;
  let game: number | undefined;
  startButton.classList.add("msw-primary");

  /** The values go up as they were typed. Python knows the limits, and says what is wrong. */
  function start(): void {
    const typed = { rows: fields.Rows.value, cols: fields.Columns.value, mines: fields.Mines.value };
    send({ type: "new", ...typed }, { errorPlace, onDone: onStarted });
  }

  function open(): void {
    if (form.hidden && latest) {
      const now = [...sizeOf(latest), latest.mines];
      for (const [index, input] of Object.values(fields).entries()) input.value = String(now[index]);
      errorPlace.firstElementChild?.replaceChildren();
    }
    form.hidden = false;
    onToggle();
    fields.Rows.focus();
    fields.Rows.select();
  }

  function close(): void {
    if (form.matches(":focus-within")) list.focus();
    form.hidden = true;
    onToggle();
  }

  function show(snapshot: Snapshot): void {
    const isNewGame = snapshot.game !== game;
    [latest, game] = [snapshot, snapshot.game];
    if (form.hidden) return;
    for (const [name, input] of Object.entries(fields)) {
      input.setAttribute("aria-invalid", String(errorPlace.textContent?.startsWith(name)));
    }
    if (isNewGame) close();
  }

  for (const input of Object.values(fields)) {
    input.addEventListener("keydown", (event) => event.key === "Enter" && !isHostKey(event) && start());
  }
  return { element: form, open, close, show, isOpen: () => !form.hidden };
}
