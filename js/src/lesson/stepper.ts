// The stepper plays a lesson by itself, with no kernel: in the widget, in a replay and in an exported page.

import type { Cell } from "../board/cells";
import { element, frame, setText } from "../dom";
import { controls } from "./controls";
import { pane } from "./pane";
import { countUpTo, type Lesson, lastStep, stepWithOpen } from "./recording";

interface Host {
  /** Controls of the host's own, and a place for its notes. */
  extras?: HTMLElement[];
  notes?: HTMLElement;
  onStep?(step: number): void;
  onPick?(cell: Cell, step: number): void;
}

export function stepper(host: Host, signal: AbortSignal) {
  const panes: ReturnType<typeof pane>[] = [];
  const stage = element("div", "panes");
  const caption = element("p", "caption");
  const spoken = element("p", "unseen", { "aria-live": "polite" });
  let lesson: Lesson | undefined;
  let [step, cellSize] = [0, 0];

  const bar = controls((to) => {
    show(to);
    host.onStep?.(step);
  }, signal);

  function pick(cell: Cell, byPointer: boolean): void {
    if (byPointer) bar.slider.focus({ preventScroll: true }); // So that the arrow keys go on stepping.
    host.onPick?.(cell, step);
  }

  function show(to: number): void {
    const first = lesson?.recordings[0];
    if (!lesson || !first) return;
    step = Math.min(to, lastStep(first));
    bar.show(first, step);
    const open = countUpTo(first.opens, step);
    for (const [index, recording] of lesson.recordings.entries()) {
      const sentence = panes[index]?.show(lesson, recording, index ? stepWithOpen(recording, open) : step, cellSize);
      if (index === 0 && !bar.isPlaying()) setText(spoken, sentence ?? "");
    }
  }

  function load(next: Lesson, at: number, size: number): void {
    [lesson, cellSize] = [next, size];
    while (panes.length < next.recordings.length) {
      const added = pane(pick, signal);
      panes.push(added);
      stage.append(added.element);
    }
    stage.dataset.panes = String(panes.length);
    const [top, left] = next.replay_of ?? [0, 0];
    setText(caption, top || left ? `Here, (0, 0) is the board's cell (${top}, ${left}).` : "");
    show(at);
  }

  /** Takes the focus and plays, unless the player has asked for less motion. */
  function begin(): void {
    bar.slider.focus();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) bar.play(60);
  }

  const footer = element("div", "bar", {}, legend(), element("span", "spacer"), ...(host.extras ?? []));
  const node = frame("lesson", "Flood fill", bar.element, stage, caption, footer, spoken);
  node.append(host.notes ?? "");
  node.addEventListener("keydown", bar.onKey);
  return { element: node, load, show, begin };
}

function legend(): HTMLElement {
  const entries = ["start", "current", "waiting", "seen", "mine"].map((mark) => {
    const sample = element("span", "cell", { "data-marks": mark });
    return element("span", "entry", {}, sample, mark);
  });
  return element("div", "bar legend", { "aria-hidden": "true" }, ...entries);
}
