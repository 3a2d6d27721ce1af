// Below the board: the hint, the switches and the notes.

import { button, element, setEnabled, setText, toggle } from "../dom";
import type { Send } from "./snapshot";
import { isOver, type Part, type Snapshot } from "./snapshot";

export function aids(send: Send, openers: HTMLElement[]): Part & { flagMode(): boolean } {
  const hint = button("Hint", () => send({ type: "hint" }));
  const replay = button("Replay flood", () => send({ type: "replay", on: true }));
  const flagMode = toggle("Flag mode", () => {});
  const odds = toggle("Odds", (on) => send({ type: "odds", on }));
  const noGuess = toggle("No guessing", (on) => send({ type: "no-guess", on }));
  const mines = toggle("Show mines", (on) => send({ type: "mines", on }));
  const switches = element("div", "bar switches", {}, flagMode.label, odds.label, noGuess.label);

  function show(snapshot: Snapshot): void {
    setEnabled(hint, !isOver(snapshot));
    setEnabled(replay, snapshot.can_replay);
    odds.input.checked = snapshot.show_odds;
    noGuess.input.checked = snapshot.no_guess;
    mines.input.checked = snapshot.show_mines;
    if (snapshot.devel && !mines.label.parentNode) switches.append(mines.label);
  }

  const buttons = element("div", "bar", {}, hint, replay, ...openers);
  return { element: element("div", "stack", {}, buttons, switches), show, flagMode: () => flagMode.input.checked };
}

export function notes(): Part {
  const note = element("p", "note", { role: "status" });
  const news = element("p", "unseen", { "aria-live": "polite", "aria-atomic": "true" });

  function show(snapshot: Snapshot): void {
    note.dataset.status = snapshot.status;
    setText(note, snapshot.note.text);
    setText(news, snapshot.news);
  }

  return { element: element("div", "notes", {}, note, news), show };
}
