import { element } from "../../dom";
import { type Panel, panel } from "./panel";

const CONTROLS: [what: string, how: string][] = [
  ["Reveal", "Click, tap, Enter or Space"],
  ["Flag", "Right-click, long press or F"],
  ["Chord", "Click a number that has all its flags, to reveal the rest around it"],
  ["Move", "Arrow keys. Escape leaves the board"],
  ["New game", "The face or N"],
  ["Pause", "P"],
];

export function help(): Panel {
  const entries = CONTROLS.flatMap(([what, how]) => [element("b", "", {}, what), element("span", "", {}, how)]);
  return panel(
    "Help",
    element(
      "p",
      "",
      {},
      "Open every cell that has no mine. A number counts the mines around it. (2, 5) is row 2, column 5.",
    ),
    element("div", "how-to", {}, ...entries),
    element(
      "p",
      "",
      {},
      "3BV is the fewest reveals that clear a board, so 3BV/s compares speed on easy and hard boards.",
    ),
  );
}
