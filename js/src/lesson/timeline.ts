// One slider for runs that stand side by side. floodfill/timeline.py has the same rule.
//
// The slider counts the first run's steps, and each other run keeps up by having as many cells open. If another run
// opens more cells than the first, the slider goes on through the rest of that one. At the very end, each run stands
// at its own end.

import { countUpTo, type Lesson, lastStep, type Recording } from "./recording";

export type Timeline = ReturnType<typeof timeline>;

/** The earliest step with this many cells open, or the last if it never gets that far. */
function stepWithOpen(recording: Recording, cells: number): number {
  return cells ? (recording.opens[cells - 1] ?? lastStep(recording)) : 0;
}

export function timeline(recordings: Lesson["recordings"]) {
  const [first] = recordings;
  const furthest = recordings.reduce((best, each) => (each.opens.length > best.opens.length ? each : best));
  const takesOverAt = furthest === first ? lastStep(first) : stepWithOpen(furthest, first.opens.length);
  const shift = lastStep(first) - takesOverAt; // From a step of the furthest run to the slider.
  const last = lastStep(furthest) + shift;
  const opens = first.opens.concat(furthest.opens.slice(first.opens.length).map((step) => step + shift));

  /** The step of one run when the slider is at this position. */
  function stepOf(recording: Recording, position: number): number {
    if (position >= last) return lastStep(recording);
    if (recording === first) return Math.min(position, lastStep(first));
    if (recording === furthest && position > lastStep(first)) return position - shift;
    return stepWithOpen(recording, countUpTo(opens, position));
  }

  /** The position that is nearest to this step of one run. */
  function positionOf(recording: Recording, step: number): number {
    if (recording === first) return step;
    if (recording === furthest && step > takesOverAt) return step + shift;
    return opens[countUpTo(recording.opens, step) - 1] ?? 0;
  }

  return { last, opens, stepOf, positionOf };
}
