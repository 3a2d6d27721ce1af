// Telling Python whether this view shows the game, whose clock runs only while some view does.

import { timer } from "../lifetime";
import type { GameSnapshot, Presence } from "../protocol";
import type { Pending } from "./component";

const HEARTBEAT = 2000; // A page that crashes cannot say so, so Python goes by its silence.
const NEARLY_IN_SIGHT = { scrollMargin: "200px" } as IntersectionObserverInit;

type Report = (presence: Presence & { game: number }) => void;

/** Watches the game's element. Give each snapshot to `update`, and draw the one that it returns. */
export function reportPresence(game: HTMLElement, report: Report, redraw: () => void, signal: AbortSignal) {
  const heartbeat = timer(signal);
  let isTabShown = document.visibilityState === "visible";
  let isInSight: boolean | undefined; // Unknown until the page is laid out.
  let playing: number | undefined; // The number of the game, while it is being played.
  let reported = "";

  function tell(type: Presence["type"]): void {
    if (playing !== undefined) report({ type, game: playing });
  }

  function beat(): void {
    tell("shown");
    heartbeat.set(HEARTBEAT, beat);
  }

  function update(snapshot: GameSnapshot, pending: Pending): GameSnapshot {
    const isShown = isTabShown && isInSight;
    const paused = isPausedByThePlayer(snapshot, pending);
    playing = snapshot.status === "playing" ? snapshot.game : undefined;
    const state = [playing, isShown, paused].join();
    if (state !== reported && isShown !== undefined) {
      reported = state;
      tell(isShown ? "shown" : "hidden");
      if (isShown && playing !== undefined && !paused) heartbeat.set(HEARTBEAT, beat);
      else heartbeat.stop();
    }
    // A game that paused for want of a view goes on as soon as it has one, however long Python takes to agree.
    const unattended = snapshot.unattended && !isShown;
    return { ...snapshot, paused: paused || (unattended && !isTabShown), unattended };
  }

  function onVisibility(): void {
    isTabShown = document.visibilityState === "visible";
    redraw();
  }

  const observer = new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting;
    redraw();
  }, NEARLY_IN_SIGHT);
  observer.observe(game);
  document.addEventListener("visibilitychange", onVisibility, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    tell("hidden");
  });
  return { update };
}

/** Pause and Resume are timed when they are pressed, so the cells go and come then too, ahead of Python's answer. */
function isPausedByThePlayer({ status, paused, unattended }: GameSnapshot, { waiting }: Pending): boolean {
  const pressed = waiting.findLast(({ type }) => type === "pause" || type === "resume");
  return status === "playing" && (pressed ? pressed.type === "pause" : paused && !unattended);
}
