// The button that pauses and resumes, and the cover that stands in for the cells meanwhile.

import { element, iconButton, setEnabled, setIcon } from "../dom";
import { timer } from "../timer";
import type { Field } from "./field";
import type { Send, Snapshot } from "./part";

export function pause(send: Send, board: Field, signal: AbortSignal) {
  const button = iconButton("pause", "Pause", () => send({ type: paused ? "resume" : "pause" }));
  const advice = element("span", "", {}, "Click here or press P to go on.");
  const cover = element("div", "cover", { hidden: "" }, element("b", "", {}, "Paused"), advice);
  const leaving = timer(signal);
  let paused = false;
  let running = false;
  let boardHadFocus = false;

  cover.addEventListener("click", () => {
    boardHadFocus = true;
    button.focus({ preventScroll: true });
    send({ type: "resume" });
  });

  // A page that is being reloaded is hidden too, but it never runs the timer.
  function onVisibility(): void {
    if (document.hidden || document.visibilityState === "hidden")
      leaving.set(0, () => running && send({ type: "pause" }));
  }
  document.addEventListener("visibilitychange", onVisibility, { signal });

  function show(snapshot: Snapshot): void {
    running = snapshot.status === "playing" && !snapshot.paused;
    setEnabled(button, snapshot.status === "playing");
    if (snapshot.paused === paused) return;
    paused = snapshot.paused;
    setIcon(button, paused ? "play" : "pause", paused ? "Resume" : "Pause");
    button.classList.toggle("msw-primary", paused);
    if (paused) boardHadFocus = board.element.matches(":focus-within");
    if (paused && boardHadFocus) button.focus({ preventScroll: true });
    cover.hidden = !paused;
    board.element.style.visibility = paused ? "hidden" : "";
    if (!paused && boardHadFocus && button.matches(":focus")) board.focus();
  }

  return { element: button, cover, show };
}
