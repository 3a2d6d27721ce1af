// The legend, which explains what is on the boards at this step and nothing else.

import { type Look, paint } from "../board/cells";
import { element } from "../dom";
import { arrowsOf, isOffTheBoard } from "./arrows";
import { lookOf } from "./marks";
import type { Lesson, State } from "./recording";
import { colorsOf, faceOf } from "./style";

const MARKS = ["start", "goal", "current", "waiting", "seen", "visited", "mine"];
const ARROWS = { path: "path so far", live: "way to a waiting cell" };
type ArrowKind = keyof typeof ARROWS;
const COVERED: Look = { state: "covered", marks: "" };

export function legend() {
  const node = element("div", "legend", { "aria-hidden": "true" });
  let shown = "";

  /** `looks` are those of all the boards' cells. */
  function show(lesson: Lesson, states: State[], looks: Look[], order: boolean): void {
    const samples = samplesOf(lesson, looks);
    const arrows = states.map((state) => arrowsOf(state, order));
    const lines = Object.entries(ARROWS).filter(([kind]) => arrows.some((each) => each[kind as ArrowKind].length));
    const isOutside = states.some(({ cell }) => isOffTheBoard(lesson, cell));
    const hasRamp = order && states.some(({ openings }) => openings > 0);
    const hasSuspect = lesson.recordings.some(({ suspect }) => suspect >= 0);
    const wanted = JSON.stringify([samples, lines, isOutside, hasRamp, hasSuspect]);
    if (wanted === shown) return;
    shown = wanted;
    node.replaceChildren(
      ...samples.map(([name, look]) => entry(cellWith(look), name)),
      ...lines.map(([kind, name]) => entry(element("b", "", { "data-arrows": kind }, "\u2192"), name)),
    );
    if (isOutside) node.append(entry(element("span", "outside"), "off the board"));
    if (hasRamp) node.append(entry("first", ramp(lesson.style.order), "last"));
    if (hasSuspect) node.append(entry(element("span", "statement", { "data-suspect": "" }, "suspect line")));
  }

  return { element: node, show };
}

/** The faces that need explaining, and then each mark on a blank cell, so that a sample never changes. */
function samplesOf({ style, color, recordings }: Lesson, looks: Look[]): [name: string, look: Look][] {
  const faces = style.legend.map((value) => faceOf(style, value));
  const painted = Object.values(style.faces).find(({ text }) => text === String(color));
  if (painted) faces.push({ ...painted, name: "new colour" });
  const present = faces.filter((face) => looks.some(({ state }) => state === face.state));
  const samples = present.map((face): [string, Look] => [face.name, lookOf(style, face)]);
  const plain = (fill: string): Look => ({ state: "plain", marks: "", colors: colorsOf(style, fill) });
  const blank = Object.values(style.faces).some(({ fill }) => fill) ? plain(style.floor) : COVERED;
  const shown = new Set([...new Set(looks.map(({ marks }) => marks))].flatMap((marks) => marks.split(" ")));
  for (const mark of MARKS) if (shown.has(mark)) samples.push([mark, { ...blank, marks: mark }]);
  if (shown.has("route")) samples.push(["path to the goal", plain(style.route)]);
  if (looks.some(({ number }) => number)) {
    const names = new Set(recordings.flatMap(({ numbers, numbers_from }) => (numbers.length ? numbers_from : [])));
    samples.push([`number in ${[...names].join(" or ")}`, { ...blank, [style.marks_visits ? "text" : "note"]: "n" }]);
  }
  return samples;
}

const entry = (...parts: (Node | string)[]) => element("span", "entry", {}, ...parts);

function cellWith(look: Look): HTMLElement {
  const node = element("span", "cell");
  paint(node, [0, 0], look);
  node.removeAttribute("aria-label");
  return node;
}

function ramp(fills: string[]): HTMLElement {
  const node = element("span", "ramp");
  node.style.background = `linear-gradient(to right, ${fills.join()})`;
  return node;
}
