// The mine counter, the face and the clock.

import { element, setData, setText } from "../dom";
import { timer } from "../lifetime";
import type { GameSnapshot } from "../protocol";
import { type Component, isOver, type Pending, type Send } from "./component";

export function header(send: Send, signal: AbortSignal): Component {
  const counter = element("output", "readout counter", { "aria-label": "Mines left", "aria-live": "off" });
  const clock = element("div", "readout clock", { role: "timer", "aria-label": "Seconds" });
  const face = element("button", "face", { type: "button", "aria-label": "New game", title: "New game (N)" });
  const node = element("div", "header", {}, counter, face, clock);
  const tick = timer(signal);
  let mood = "idle";
  let held = false;
  let told = "";
  let counted = 0; // The clock's milliseconds at `runningSince`.
  let runningSince: number | undefined;

  function showFace(isHeld: boolean): void {
    held = isHeld;
    setData(face, "face", held ? "pressed" : mood);
  }

  /** Python says how long the game has run, and the browser counts on from there. */
  function runClock(isRunning: boolean): void {
    const now = performance.now();
    counted += now - (runningSince ?? now);
    runningSince = isRunning ? now : undefined;
    setText(clock, String(Math.floor(counted / 1000)));
    if (isRunning) tick.set(1000 - (counted % 1000), () => runClock(true));
    else tick.stop();
  }

  face.addEventListener("click", () => send({ type: "new" }));
  face.addEventListener("pointerdown", (event) => showFace(event.button === 0));
  face.addEventListener("keydown", (event) => showFace(event.key === " "));
  for (const type of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    face.addEventListener(type, () => showFace(false));
  }

  function show(snapshot: GameSnapshot, { hasKernel }: Pending): void {
    mood = isOver(snapshot) ? snapshot.status : "idle";
    showFace(held);
    node.classList.toggle("msw-won", snapshot.status === "won");
    setText(counter, String(snapshot.mines_left));
    const reading = [snapshot.game, snapshot.revision, snapshot.elapsed].join();
    if (reading !== told) [told, counted, runningSince] = [reading, snapshot.elapsed * 1000, undefined];
    runClock(hasKernel && snapshot.status === "playing" && !snapshot.paused && !snapshot.unattended);
  }

  return { element: node, show };
}
