// The stepper plays a lesson by itself, with no kernel: in the widget, in a replay and in an exported page.

import type { Cell } from "../board/cells";
import { element, frame, setText, toggle } from "../dom";
import { controls } from "./controls";
import { legendOf } from "./legend";
import { pane } from "./pane";
import { predict } from "./predict";
import { type Lesson, type Recording, stateAt, stepOnLine } from "./recording";
import { type Timeline, timeline } from "./timeline";

interface Host {
  /** Controls of the host's own, and a place for its notes. */
  extras?: HTMLElement[];
  notes?: HTMLElement;
  onStep?(step: number): void;
  onPick?(cell: Cell, step: number): void;
  /** While Predict is on, a click on a cell is a guess, and `onPick` is not called. */
  onPredict?(on: boolean): void;
}

export function stepper(host: Host, signal: AbortSignal) {
  const panes: ReturnType<typeof pane>[] = [];
  const stage = element("div", "panes");
  const legend = element("div", "bar legend", { "aria-hidden": "true" });
  const endings = element("div", "notes");
  const remark = element("span", "caption", { role: "status" });
  const caption = element("p", "caption");
  const spoken = element("p", "unseen", { "aria-live": "polite" });
  const bar = controls(goTo, signal);
  const order = toggle("Order colours", redraw);
  const quiz = predict(switchPredict);
  let lesson: Lesson; // These two are set by `load`, which comes before anything else.
  let times: Timeline;
  let size = { cellSize: 0, fit: true };
  let position = 0;
  let steps: number[] = []; // Of each pane.

  /** `exact` puts one pane at a step of its own, between those at which it keeps up with the slider. */
  function show(to: number, exact?: [Recording, number]): void {
    position = Math.min(to, times.last);
    steps = lesson.recordings.map((each) => (each === exact?.[0] ? exact[1] : times.stepOf(each, position)));
    bar.show(position, times, quiz.stopFrom(position));
    setText(remark, "");
    const marks = quiz.show(position);
    for (const [index, recording] of lesson.recordings.entries()) {
      const whole = stateAt(recording, steps[index] ?? 0);
      const state = quiz.conceal(whole, position);
      panes[index]?.show({ lesson, recording, state, order: order.input.checked, ...size, ...(index ? {} : marks) });
      if (recording === (exact?.[0] ?? lesson.recordings[0]) && !bar.isPlaying()) setText(spoken, state.sentence);
    }
  }

  function goTo(to: number, exact?: [Recording, number]): void {
    show(to, exact);
    host.onStep?.(position);
  }

  function redraw(): void {
    legend.replaceChildren(...legendOf(lesson, order.input.checked));
    show(position);
  }

  function switchPredict(on: boolean): void {
    bar.pause();
    quiz.reset(lesson);
    host.onPredict?.(on);
    goTo(quiz.stopFrom(position) ?? quiz.stopFrom(0) ?? position);
  }

  function onPick(cell: Cell, byPointer: boolean): void {
    if (byPointer) bar.slider.focus({ preventScroll: true }); // So that the arrow keys go on stepping.
    if (quiz.input.checked) goTo(quiz.guess(cell, position));
    else host.onPick?.(cell, position);
  }

  function runTo(index: number, line: number): void {
    const [recording = lesson.recordings[0], from = 0] = [lesson.recordings[index], steps[index]];
    const step = stepOnLine(recording, line, from);
    bar.pause();
    if (step === undefined) {
      setText(remark, "This run never stops at that line.");
      return;
    }
    const [to, stop = Infinity] = [times.positionOf(recording, step), quiz.stopFrom(position)];
    if (to > stop) goTo(stop);
    else goTo(to, [recording, step]);
    if (step <= from) setText(remark, "That line does not run again. This is the last time that it ran.");
  }

  /** With `fit`, the cells shrink from `cellSize` until the board fits. */
  function load(next: Lesson, at: number, cellSize: number, fit = true): void {
    if (next !== lesson) quiz.reset(next);
    [lesson, times, position, size] = [next, timeline(next.recordings), at, { cellSize, fit }];
    for (let index = panes.length; index < lesson.recordings.length; index++) {
      const added = pane({ onPick, onRunTo: (line) => runTo(index, line) }, signal);
      panes.push(added);
      stage.append(added.element);
    }
    Object.assign(node.dataset, { panes: panes.length, problem: lesson.problem });
    endings.replaceChildren(...endingsOf(lesson).map((text) => element("p", "note warning", {}, text)));
    const [top, left] = lesson.replay_of ?? [0, 0];
    setText(caption, top || left ? `Here, (0, 0) is the board's cell (${top}, ${left}).` : "");
    redraw();
  }

  /** Takes the focus and plays, unless the player has asked for less motion. */
  function begin(): void {
    bar.slider.focus();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) bar.play(60);
  }

  const switches = element("div", "bar switches", {}, quiz.label, order.label, ...(host.extras ?? []), remark);
  const head = element("div", "head", {}, bar.element, switches, host.notes ?? "", endings, quiz.element, legend);
  const node = frame("lesson", "Flood fill", head, stage, caption, spoken);
  node.addEventListener("keydown", bar.onKey);
  return { element: node, load, show: (to: number) => show(to), pause: bar.pause, begin };
}

/** Why each run that did not finish was stopped. */
function endingsOf({ recordings }: Lesson): string[] {
  const stopped = recordings.filter(({ finished }) => !finished);
  return stopped.map(({ name, ending }) => (recordings.length > 1 ? `${name}: ${ending}` : ending));
}
