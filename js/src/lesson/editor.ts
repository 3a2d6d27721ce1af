// What a click on a cell asks of Python: another start, or in edit mode a change to the grid.

import type { Cell } from "../board/cells";
import { element, select, setText } from "../dom";
import type { CellEdit } from "../protocol";
import { modeSwitch } from "./controls";
import type { Lesson } from "./recording";
import { faceOf } from "./style";

const GOAL = "goal";

export function editor({ style, start, goal }: Lesson) {
  const { edit_switch, edit_advice, edit_gesture } = style.words;
  const advice = element("span", "faint");
  const editing = modeSwitch(edit_switch, show);
  editing.label.classList.add("msw-keeps-place"); // Predict hides it, and must not move from under the pointer.
  const brushes = style.brushes.map((value, index): [string, string] => {
    return [String(index), faceOf(style, value).name];
  });
  if (goal) brushes.push([GOAL, "The goal"]);
  const brush = select("Brush", brushes, show);
  brush.selectedIndex = Math.min(1, brushes.length - 1);

  function show(): void {
    const on = editing.input.checked;
    brush.hidden = !(on && edit_gesture === "paint");
    if (on) setText(advice, brush.value === GOAL ? "Click a cell to move the goal there." : edit_advice);
    else setText(advice, start ? "Click a cell to start there." : "Click a line's number to run to it.");
  }

  function gestureAt(cell: Cell): CellEdit | undefined {
    if (!editing.input.checked) return start ? { type: "start", cell } : undefined;
    if (brush.hidden) return { type: edit_gesture, cell };
    return brush.value === GOAL ? { type: GOAL, cell } : { type: edit_gesture, cell, color: Number(brush.value) };
  }

  show();
  return { label: editing.label, element: element("span", "editor", {}, advice, brush), gestureAt };
}
