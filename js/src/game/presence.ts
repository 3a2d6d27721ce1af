// Telling Python whether this view shows the game, whose clock runs only while some view does.

import { timer } from "../lifetime";
import type { GameSnapshot, Presence } from "../protocol";
import type { Pending } from "./component";

const HEARTBEAT = 1000; // A page that crashes cannot say so, nor can a notebook that is closed, so Python goes by silence.

type Report = (presence: Presence & { game: number }) => void;

/** Watches the game's element. Give each snapshot to `update`, and draw the one that it returns. */
export function reportPresence(game: HTMLElement, report: Report, redraw: () => void, signal: AbortSignal) {
  const heartbeat = timer(signal);
  let isTabShown = document.visibilityState === "visible";
  let isInSight: boolean | undefined; // Unknown until the page is laid out.
  let playing: number | undefined; // The number of the game, while it is being played.
  let paused = false;
  let reported = "";

  const isShown = () => isTabShown && isInSight === true && !signal.aborted;

  function tell(): void {
    heartbeat.stop();
    if (playing === undefined || isInSight === undefined) return;
    report({ type: isShown() ? "shown" : "hidden", game: playing });
    if (isShown() && !paused) heartbeat.set(HEARTBEAT, tell);
  }

  function tellOfAnyChange(): void {
    const state = [playing, paused, isInSight, isShown()].join();
    if (state === reported) return;
    reported = state;
    tell();
  }

  function update(snapshot: GameSnapshot, pending: Pending): GameSnapshot {
    playing = snapshot.status === "playing" ? snapshot.game : undefined;
    paused = playing !== undefined && isPausedByThePlayer(snapshot, pending);
    tellOfAnyChange();
    // A game that paused for want of a view goes on as soon as it has one, however long Python takes to agree.
    const unattended = snapshot.unattended && !isShown();
    return { ...snapshot, paused: paused || (unattended && !isTabShown), unattended };
  }

  function onVisibility(): void {
    isTabShown = document.visibilityState === "visible";
    redraw();
  }

  const observer = new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting;
    redraw();
  });
  observer.observe(game);
  document.addEventListener("visibilitychange", onVisibility, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    tellOfAnyChange();
  });
  return { update };
}

/** Pause and Resume are timed when they are pressed, so the cells go and come then too, ahead of Python's answer. */
function isPausedByThePlayer({ paused, unattended }: GameSnapshot, { waiting }: Pending): boolean {
  const pressed = waiting.findLast(({ type }) => type === "pause" || type === "resume");
  return pressed ? pressed.type === "pause" : paused && !unattended;
}
