// The legend, which explains what is on the boards at this step and nothing else.

import { type Look, paint } from "../board/cells";
import { element } from "../dom";
import { lookOf } from "./marks";
import type { Lesson, State } from "./recording";
import { faceOf } from "./style";

const MARKS = ["start", "goal", "current", "waiting", "seen", "visited", "mine"];

export function legend() {
  const node = element("div", "legend", { "aria-hidden": "true" });
  let shown = "";

  /** `looks` are those of all the boards' cells. */
  function show(lesson: Lesson, states: State[], looks: Look[], order: boolean): void {
    const samples = samplesOf(lesson, looks);
    const lines = Object.entries({
      "put in by": states.some(({ arrows }) => arrows.length > 0) && "past",
      "calls under way": states.some(({ path }) => path.length > 1) && "path",
    });
    const hasRamp = order && states.some(({ openings }) => openings > 0);
    const hasSuspect = lesson.recordings.some(({ suspect }) => suspect >= 0);
    const wanted = JSON.stringify([samples, lines, hasRamp, hasSuspect]);
    if (wanted === shown) return;
    shown = wanted;
    node.replaceChildren(
      ...samples.map(([name, look]) => entry(cellWith(look), name)),
      ...lines.flatMap(([name, kind]) =>
        kind ? entry(element("b", "", { "data-arrows": kind }, "\u2192"), name) : [],
      ),
    );
    if (hasRamp) node.append(entry("first", ramp(lesson.style.order), "last"));
    if (hasSuspect) node.append(entry(element("span", "statement", { "data-suspect": "" }, "suspect line")));
  }

  return { element: node, show };
}

/** The faces that need explaining, and then each mark on the face of a cell that has it. */
function samplesOf({ style, color }: Lesson, looks: Look[]): [name: string, look: Look][] {
  const faces = style.legend.map((value) => faceOf(style, value));
  const painted = Object.values(style.faces).find(({ text }) => text === String(color));
  if (painted) faces.push({ ...painted, name: "new colour" });
  const present = faces.filter((face) => looks.some(({ state }) => state === face.state));
  const samples = present.map((face): [string, Look] => [face.name, lookOf(style, face)]);
  for (const mark of MARKS) {
    const look = looks.find(({ marks }) => marks.includes(mark));
    if (look) samples.push([mark, { ...look, marks: mark, text: "" }]);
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
