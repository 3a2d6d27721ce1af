// One slider for runs that stand side by side. `Timeline` in floodfill/lesson.py has the same rule, and explains it.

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
    const cells = countUpTo(opens, position);
    const [since, until] = [position - (opens[cells - 1] ?? 0), (opens[cells] ?? last) - position];
    const [opened, nextOpens] = [stepWithOpen(recording, cells), stepWithOpen(recording, cells + 1)];
    const middle = Math.floor((opened + nextOpens) / 2);
    return since < until ? Math.min(opened + since, middle) : Math.max(nextOpens - until, middle);
  }

  /** The first position at which a run has come to this step, or the one before if the slider skips the step. */
  function positionOf(recording: Recording, step: number): number {
    let position = 0;
    while (position < last && stepOf(recording, position) < step) position++;
    return stepOf(recording, position) > step ? position - 1 : position;
  }

  return { last, opens, stepOf, positionOf };
}
