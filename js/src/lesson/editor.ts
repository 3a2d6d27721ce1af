// What a click on a cell asks of Python: another start, or a change to the board.

import type { Cell } from "../board/cells";
import { element, select, setText, toggle } from "../dom";
import type { Edit } from "../protocol";
import { WORDS } from "./problems";
import type { Lesson } from "./recording";

export function editor({ problem, start }: Lesson) {
  const words = WORDS[problem];
  const advice = element("span", "caption advice");
  const editing = toggle(words.editSwitch, show);
  const colors = [..."0123456789"].map((digit): [string, string] => [digit, `Colour ${digit}`]);
  const brush = select("Brush", colors, () => {});
  brush.value = "1";

  function show(): void {
    const on = editing.input.checked;
    const idle = start ? "Click a cell to start there, or a line to run to it." : "Click a line to run to it.";
    brush.hidden = !(on && problem === "paint");
    setText(advice, on ? words.editAdvice : idle);
  }

  function gestureAt(cell: Cell, step: number): Edit | undefined {
    if (!editing.input.checked) return start ? { type: "start", cell, step } : undefined;
    if (problem === "paint") return { type: "paint", cell, step, color: Number(brush.value) };
    return { type: problem === "islands" ? "land" : "mine", cell, step };
  }

  show();
  return { element: element("span", "bar", {}, editing.label, brush, advice), gestureAt };
}
