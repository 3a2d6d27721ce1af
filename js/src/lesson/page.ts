import { element } from "../dom";
import type { Lesson } from "./recording";
import { stepper } from "./stepper";

/** The page that FloodFill.to_html() writes calls this by name. It has no host, so it follows the system's theme. */
export function showPage(parent: HTMLElement, lesson: Lesson, step: number, cellSize: number, fit: boolean): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => parent.classList.toggle("dark", dark.matches);
  dark.addEventListener("change", follow);
  follow();
  const player = stepper({}, new AbortController().signal);
  parent.append(element("div", "root", {}, player.element));
  player.load(lesson, step, cellSize, fit);
}
