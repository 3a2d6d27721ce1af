// The hint, "Solve", the replay and the switches.

import { button, element, setEnabled, toggle } from "../dom";
import { gameSwitch, isOver, type Outlook, type Send, type Snapshot } from "./part";

export function aids(send: Send, solve: HTMLElement, openReplay: () => void) {
  const hint = button("Hint", () => send({ type: "hint" }));
  const replay = button("Replay flood", openReplay);
  const flagMode = toggle("Flag mode", () => {});
  const odds = gameSwitch("Odds", "odds", (snapshot) => snapshot.show_odds, send);
  const mines = gameSwitch("Show mines", "mines", (snapshot) => snapshot.show_mines, send);
  const switches = element("div", "bar switches", {}, flagMode.label, odds.element);

  function show(snapshot: Snapshot, outlook: Outlook): void {
    setEnabled(hint, !isOver(snapshot) && !snapshot.paused);
    setEnabled(replay, snapshot.can_replay && !snapshot.paused);
    for (const each of [odds, mines]) each.show(snapshot, outlook);
    if (snapshot.devel && !mines.element.parentNode) switches.append(mines.element);
  }

  const buttons = element("div", "bar", {}, hint, solve, replay);
  return { element: element("div", "aids", {}, buttons, switches), show, flagMode: () => flagMode.input.checked };
}
