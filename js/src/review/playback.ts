// Playing a game back at the pace at which it was played.

import { timer } from "../dom";
import type { Timeline } from "./timeline";

const TICK = 100; // The clock runs on while the player thought, so that a long wait does not look like a hang.

/** `show` gets the seconds on the game's clock while it plays, and null when it has stopped. */
export function playback(timeline: Timeline, show: (seconds: number | null) => void, signal: AbortSignal) {
  const ticks = timer(signal);

  function play(): void {
    if (timeline.made === timeline.last) timeline.goTo(0);
    const began = performance.now() - 1000 * timeline.timeOf(timeline.made);
    const untilNext = () => began + 1000 * timeline.timeOf(timeline.made + 1) - performance.now();
    const wait = () => ticks.set(Math.max(0, Math.min(untilNext(), TICK)), tick);

    function tick(): void {
      while (timeline.made < timeline.last && untilNext() <= 0) timeline.goTo(timeline.made + 1);
      if (timeline.made < timeline.last) wait();
      show(ticks.isSet() ? (performance.now() - began) / 1000 : null);
    }

    wait();
    show(timeline.timeOf(timeline.made));
  }

  return { play, stop: ticks.stop, isPlaying: ticks.isSet };
}
