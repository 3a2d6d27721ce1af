// The strip above the slider, with a mark for each guess.

import { element } from "../dom";
import type { Timeline } from "./timeline";

const PLACES = 1000; // A long game has more guesses than the strip has pixels. Those that would coincide share a mark.

export function strip(timeline: Timeline, jump: (made: number) => void): HTMLElement {
  const { risks, mistakes, last, data } = timeline;
  const marks = new Map<string, HTMLElement>();
  for (const made of risks) {
    const verdict = data.moments[made]?.verdict ?? "";
    const key = `${verdict} ${Math.round((PLACES * made) / last)}`;
    if (marks.has(key)) continue;
    const title = `Move ${made + 1}: ${verdict.replace("-", " ")}`;
    const mark = element("span", "guess", { "data-verdict": verdict, title });
    mark.style.left = `${(100 * made) / last}%`;
    mark.addEventListener("click", () => jump(made));
    marks.set(key, mark);
  }
  const label = `Guesses along the game. Forced: ${risks.length - mistakes.length}. Mistakes: ${mistakes.length}.`;
  return element("div", "strip", { role: "img", "aria-label": label }, ...marks.values());
}
