// "Solve". The page asks for one move at a time, so Python needs no thread and a stop takes effect at once.

import { button, setEnabled, setText } from "../dom";
import type { GameGesture } from "../protocol";
import { timer } from "../timer";
import { isOver, type Outlook, type Send, type Snapshot } from "./part";

const BETWEEN_MOVES = 100;
const TAKES_OVER = ["reveal", "flag", "chord", "undo", "redo", "restart", "new", "pause", "import"];

export function solve(send: Send, signal: AbortSignal) {
  const node = button("Solve", () => setSolving(!solving));
  const tick = timer(signal);
  let solving = false;
  let asking = false; // From sending a move's request until Python has made it.
  let game: number | undefined;
  node.classList.add("msw-solve");

  function setSolving(on: boolean): void {
    solving = on;
    setText(node, on ? "Stop" : "Solve");
    tick.stop();
    if (on) ask();
  }

  function ask(): void {
    asking = true;
    send({ type: "solve" }, { onDone: () => solving && tick.set(BETWEEN_MOVES, ask) });
  }

  function show(snapshot: Snapshot, { waiting }: Outlook): void {
    setEnabled(node, !isOver(snapshot) && !snapshot.paused);
    if (solving && (isOver(snapshot) || snapshot.paused || snapshot.game !== game)) setSolving(false);
    game = snapshot.game;
    if (!asking || waiting.some(({ type }) => type === "solve")) return;
    asking = false;
    // Once this snapshot is dealt with, a move that was made has set the timer. If not, it was refused or lost.
    queueMicrotask(() => tick.isSet() || setSolving(false));
  }

  /** The player's own move ends it. */
  function hear(gesture: GameGesture): void {
    if (solving && (TAKES_OVER.includes(gesture.type) || (gesture.type === "replay" && gesture.on))) setSolving(false);
  }

  return { element: node, show, hear };
}
