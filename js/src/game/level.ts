// Choosing the next board: the level, a custom size, and "No guessing".

import { button, element, iconButton, select, setHidden, sheet } from "../dom";
import { isHostKey } from "../frame";
import type { GameSnapshot, NewGame } from "../protocol";
import { gameSwitch, type Pending, type Send, sizeOf } from "./component";

const LEVELS = ["Beginner", "Intermediate", "Advanced", "Custom"];

/** The list of levels, with its switch and its form. `onStarted` follows each game that they start. */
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

  function show(snapshot: GameSnapshot, pending: Pending): void {
    redraw = () => show(snapshot, pending);
    noGuess.show(snapshot, pending);
    size.show(snapshot);
    const asked = pending.justSent.findLast((gesture): gesture is NewGame => gesture.type === "new")?.level;
    const shown = size.isOpen() ? "custom" : (asked ?? snapshot.level);
    if (!browsing && list.value !== shown) list.value = shown;
    setHidden(advice, !browsing);
    setHidden(edit, shown !== "custom" || browsing);
  }

  return {
    element: element("div", "bar level", {}, list, edit, advice),
    noGuess: noGuess.element,
    form: size.element,
    show,
  };
}

/** The form for a custom size, which hands the focus back to `list` when it closes. */
function sizeForm(send: Send, list: HTMLElement, onStarted: () => void, onToggle: () => void) {
  const number = () => element("input", "field", { type: "number", inputmode: "numeric" });
  const fields = { Rows: number(), Columns: number(), Mines: number() };
  const labels = Object.entries(fields).map(([name, input]) => element("label", "", {}, name, input));
  const errorPlace = element("div", "error-place");
  const startButton = button("Start", start);
  const buttons = element("div", "bar", {}, startButton, button("Cancel", close));
  const form = sheet("size", "Custom size", close, element("div", "size-fields", {}, ...labels), errorPlace, buttons);
  let latest: GameSnapshot | undefined;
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

  function show(snapshot: GameSnapshot): void {
    const isNewGame = snapshot.game !== game;
    [latest, game] = [snapshot, snapshot.game];
    const isRefused = isNewGame && errorPlace.textContent !== ""; // The site draws a board before Python has dealt it.
    if (isRefused) form.hidden = false;
    if (form.hidden) return;
    for (const [name, input] of Object.entries(fields)) {
      input.setAttribute("aria-invalid", String(errorPlace.textContent?.startsWith(name)));
    }
    if (isNewGame && !isRefused) close();
  }

  for (const input of Object.values(fields)) {
    input.addEventListener("keydown", (event) => event.key === "Enter" && !isHostKey(event) && start());
  }
  return { element: form, open, close, show, isOpen: () => !form.hidden };
}
