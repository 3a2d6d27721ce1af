// The mine counter, the face and the clock.

import { element, setText, timer } from "../dom";
import type { Send } from "./snapshot";
import { isOver, type Part, type Snapshot } from "./snapshot";

export function header(send: Send, signal: AbortSignal): Part {
  const counter = element("output", "readout counter", { "aria-label": "Mines left", "aria-live": "off" });
  const clock = element("div", "readout clock", { role: "timer", "aria-label": "Seconds" });
  const face = element("button", "face", { type: "button", "aria-label": "New game", title: "New game" });
  const tick = timer(signal);
  let mood = "idle";
  let held = false;
  let shown: Snapshot | undefined;

  function showFace(isHeld: boolean): void {
    held = isHeld;
    face.dataset.face = held ? "pressed" : mood;
  }

  /** Python says how long the game has run, and the browser counts on from there. */
  function runClock(startedAt: number): void {
    const milliseconds = performance.now() - startedAt;
    setText(clock, String(Math.floor(milliseconds / 1000)));
    tick.set(1000 - (milliseconds % 1000), () => runClock(startedAt));
  }

  face.addEventListener("click", () => send({ type: "new" }));
  face.addEventListener("pointerdown", (event) => showFace(event.button === 0));
  face.addEventListener("keydown", (event) => showFace(event.key === " "));
  for (const type of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    face.addEventListener(type, () => showFace(false));
  }

  function show(snapshot: Snapshot): void {
    if (snapshot === shown) return; // Its time is old by now.
    shown = snapshot;
    mood = isOver(snapshot) ? snapshot.status : "idle";
    showFace(held);
    setText(counter, String(snapshot.mines_left));
    runClock(performance.now() - snapshot.elapsed * 1000);
    if (snapshot.status !== "playing") tick.stop();
  }

  return { element: element("div", "header", {}, counter, face, clock), show };
}
