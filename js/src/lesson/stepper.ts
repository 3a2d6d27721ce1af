// The stepper plays a lesson by itself, with no kernel: in the widget, in a replay and in an exported page.

import type { Cell } from "../board/cells";
import { element, setText } from "../dom";
import { frame } from "../frame";
import { heightOfReportAbove, visibleHeight } from "../host";
import { onResize } from "../lifetime";
import { extentOf } from "./arrows";
import type { NewListing } from "./code";
import { controls, modeSwitch } from "./controls";
import { detail } from "./detail";
import { type Layout, layoutOf } from "./layout";
import { legend } from "./legend";
import { pane } from "./pane";
import { predict } from "./predict";
import { type Lesson, type Recording, stateAt, stepOnLine } from "./recording";
import { type Timeline, timeline } from "./timeline";

interface StepperHost {
  /** Controls of the host's own, for the top row and for the foot, and a place for its notes. */
  extras?: HTMLElement[];
  footer?: HTMLElement;
  notes?: HTMLElement;
  /** How many pixels of the screen the host takes for itself. */
  heightAbove?: number;
  /** Measures what shares the screen with the stepper. By default that is a report, if one stands right above it. */
  measureAbove?(stepper: HTMLElement): number;
  /** The height that the host has for the stepper, if it knows. Otherwise the stepper measures what can be seen. */
  height?(): number | undefined;
  listing?: NewListing;
  onStep?(step: number): void;
  onPick?(cell: Cell): void;
  /** While Predict is on, a click on a cell is a guess, and `onPick` is not called. */
  onPredict?(on: boolean): void;
}

// In pixels. The least height is what JupyterLab leaves on a laptop.
const [LEAST_HEIGHT, GREATEST_HEIGHT] = [529, 620];
const LEAST_UNDER_A_REPORT = 320;
const AROUND_THE_PANES = 118;
const QUIZ_HEIGHT = 52;
const UNMEASURED_WIDTH = 770;

export function stepper(host: StepperHost, signal: AbortSignal) {
  const panes: ReturnType<typeof pane>[] = [];
  const boards = element("div", "panes");
  const about = detail({ onRunTo: runTo, onPickCall }, signal, host.listing);
  const key = legend();
  const remark = element("span", "remark", { role: "status" });
  const caption = element("span", "faint");
  const foot = element("div", "foot", {}, key.element, caption, remark, host.footer ?? "");
  const stage = element("div", "runs", {}, about.narration, boards, about.element, foot);
  const spoken = element("p", "unseen", { "aria-live": "polite" });
  const order = modeSwitch("Order colours", () => show(position, exact));
  const quiz = predict(switchPredict);
  const bar = controls(goTo, [quiz.label, order.label, ...(host.extras ?? [])], signal);
  let lesson: Lesson; // These two are set by `load`, which comes before anything else.
  let times: Timeline;
  let cellSize: number | undefined;
  let [width, height] = [UNMEASURED_WIDTH, LEAST_HEIGHT];
  let position = 0;
  /** The pane whose listing shows. Side by side there is none at first, and the boards have all the room. */
  let chosen: number | undefined;
  /** One pane may stand at a step of its own, between those at which it keeps up with the slider. */
  let exact: [Recording, number] | undefined;

  const stepOf = (recording: Recording) => (recording === exact?.[0] ? exact[1] : times.stepOf(recording, position));

  /** Shares the room out among the boards and the detail. */
  function arrange(): Layout {
    const taken = AROUND_THE_PANES + (host.heightAbove ?? 0) + (quiz.input.checked ? QUIZ_HEIGHT : 0);
    const room = { width, height: Math.min(host.height?.() ?? height, GREATEST_HEIGHT) - taken };
    const [[rows, cols], hasDetail] = [extentOf(lesson), chosen !== undefined];
    const layout = layoutOf({ rows, cols, boards: lesson.recordings.length, hasDetail, cellSize }, room);
    node.dataset.arrangement = layout.arrangement;
    stage.toggleAttribute("data-legend-beside", layout.isLegendBeside);
    stage.style.setProperty("--msw-boards-width", `${layout.boardsWidth}px`);
    stage.style.setProperty("--msw-across", String(layout.across));
    stage.style.setProperty("--msw-text-rows", String(layout.textRows));
    for (const part of [about.narration, about.element]) part.hidden = !hasDetail;
    return layout;
  }

  function show(to: number, exactly?: typeof exact): void {
    [position, exact] = [Math.min(to, times.last), exactly];
    const { recordings } = lesson;
    const layout = arrange();
    bar.show(position, times, quiz.stopFrom(position));
    setText(remark, "");

    const guesses = quiz.show(position);
    const scenes = recordings.map((recording, index) => {
      const state = quiz.conceal(stateAt(recording, stepOf(recording)), position);
      const isChosen = index === chosen;
      return { lesson, recording, state, layout, isChosen, order: order.input.checked, ...(index ? {} : guesses) };
    });
    const detailed = scenes.find(({ isChosen }) => isChosen);
    if (detailed) about.show(detailed);
    const looks = scenes.flatMap((scene, index) => panes[index]?.show(scene) ?? []);
    const states = scenes.map(({ state }) => state);
    key.show(lesson, states, looks, order.input.checked);
    const told = states[chosen ?? 0];
    if (told && !bar.isPlaying()) setText(spoken, told.stopped || told.sentence);
    for (const each of detailed ? [...panes, about] : panes) each.bringIntoSight();
  }

  function choose(index: number | undefined): void {
    chosen = index;
    show(position, exact);
    if (chosen !== undefined) about.element.scrollIntoView({ block: "nearest" }); // On a phone it is below the boards.
  }

  function onPickCall(cell: Cell | null | undefined, sentence: string): void {
    panes[chosen ?? 0]?.showCells(cell);
    setText(spoken, sentence);
  }

  function goTo(to: number, exactly?: typeof exact): void {
    show(to, exactly);
    host.onStep?.(position);
  }

  function switchPredict(on: boolean): void {
    bar.pause();
    quiz.reset(lesson);
    host.onPredict?.(on);
    goTo(quiz.stopFrom(position) ?? quiz.stopFrom(0) ?? position);
  }

  function onCell(cell: Cell, clicks: number): void {
    if (clicks) bar.slider.focus({ preventScroll: true }); // So that the arrow keys go on stepping.
    if (!quiz.input.checked) host.onPick?.(cell);
    else if (clicks < 2) goTo(quiz.guess(cell, position)); // A double click is one answer.
  }

  function runTo(line: number): void {
    const recording = lesson.recordings[chosen ?? 0] as Recording;
    const from = stepOf(recording);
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

  /** With no `size` of a cell, the board fits the room. */
  function load(next: Lesson, at: number, size?: number): void {
    if (next !== lesson) quiz.reset(next);
    [lesson, times, cellSize] = [next, timeline(next.recordings), size];
    const isSideBySide = lesson.recordings.length > 1;
    if (!isSideBySide) chosen = 0;
    for (let index = panes.length; index < lesson.recordings.length; index++) {
      const added = pane({ onCell, onChoose: (on) => choose(on ? index : undefined) }, isSideBySide, signal);
      panes.push(added);
      boards.append(added.element);
    }
    node.toggleAttribute("data-side-by-side", isSideBySide);
    const [top, left] = lesson.replay_of ?? [0, 0];
    setText(caption, top || left ? `Here, (0, 0) is the board's cell (${top}, ${left}).` : "");
    show(at);
  }

  /** Takes the focus and plays, unless the player has asked for less motion. */
  function begin(): void {
    bar.slider.focus();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) bar.play(60);
  }

  onResize(stage, signal, (size) => {
    if (size.width === width || !size.width) return;
    width = size.width;
    // Not now: drawing changes the size that is being observed.
    requestAnimationFrame(() => {
      const screen = Math.max(visibleHeight(node), LEAST_HEIGHT);
      height = Math.max(screen - (host.measureAbove ?? heightOfReportAbove)(node), LEAST_UNDER_A_REPORT);
      show(position, exact);
    });
  });

  const head = element("div", "head", {}, bar.element, host.notes ?? "", quiz.element);
  const node = frame("lesson", "Flood fill", head, stage, spoken);
  node.addEventListener("keydown", bar.onKey);
  return { element: node, load, show: (to: number) => show(to), pause: bar.pause, begin };
}

/** The page that floodfill/export.py writes calls this by name. It has no host, so it follows the system's theme. */
export function showPage(parent: HTMLElement, lesson: Lesson, step: number, cellSize?: number): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => parent.classList.toggle("dark", dark.matches);
  dark.addEventListener("change", follow);
  follow();
  const player = stepper(
    { measureAbove: (node) => node.getBoundingClientRect().top + scrollY },
    new AbortController().signal,
  );
  parent.append(element("div", "root", {}, player.element));
  player.load(lesson, step, cellSize);
}
