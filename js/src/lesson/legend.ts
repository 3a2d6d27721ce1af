// What the marks and colours on a lesson's board mean.

import { element } from "../dom";
import { type Colors, LAND, ORDER, paintColors, WATER } from "./colors";
import { WORDS } from "./problems";
import type { Lesson } from "./recording";

export function legendOf({ problem, color, recordings }: Lesson, order: boolean): HTMLElement[] {
  const ground = { minesweeper: undefined, paint: paintColors("0"), islands: WATER }[problem];
  const entries = WORDS[problem].marks.map((mark) => entry(sample(mark, ground), mark));
  if (problem === "islands") entries.unshift(entry(sample("", WATER), "water"), entry(sample("", LAND), "land"));
  if (problem === "paint") entries.unshift(entry(sample("", paintColors(`${color}`), `${color}`), "new colour"));
  if (order) entries.push(entry("first", ramp(), "last"));
  if (recordings.some(({ suspect }) => suspect >= 0)) {
    entries.push(entry(element("span", "statement", { "data-suspect": "" }, "suspect line")));
  }
  return entries;
}

const entry = (...parts: (Node | string)[]) => element("span", "entry", {}, ...parts);

function sample(marks: string, colors?: Colors, text = ""): HTMLElement {
  const node = element("span", "cell", { "data-marks": marks }, text);
  if (colors) Object.assign(node.style, { backgroundColor: colors.fill, color: colors.ink });
  return node;
}

function ramp(): HTMLElement {
  const node = element("span", "ramp");
  node.style.background = `linear-gradient(to right, ${ORDER.join()})`;
  return node;
}
