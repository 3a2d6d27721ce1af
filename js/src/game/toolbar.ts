// Above the board: the level, a custom size, and undo, redo and restart.

import { button, element, iconButton, select, setEnabled } from "../dom";
import type { Send } from "./snapshot";
import { type Part, type Snapshot, sizeOf } from "./snapshot";

const LEVELS = ["Beginner", "Intermediate", "Advanced", "Custom"];

export function toolbar(send: Send): Part {
  const number = () => element("input", "field", { type: "number", inputmode: "numeric" });
  const [rows, cols, mines] = [number(), number(), number()];
  // The values go up as they were typed. Python knows the limits, and says what is wrong.
  const start = () => send({ type: "new", rows: rows.value, cols: cols.value, mines: mines.value });
  const custom = element(
    "div",
    "bar custom",
    {},
    element("label", "", {}, "Rows", rows),
    element("label", "", {}, "Columns", cols),
    element("label", "", {}, "Mines", mines),
    button("Start", start),
  );
  for (const input of [rows, cols, mines]) input.addEventListener("keydown", ({ key }) => key === "Enter" && start());

  const options = LEVELS.map((name): [string, string] => [name.toLowerCase(), name]);
  const level = select("Level", options, (value) => {
    custom.hidden = value !== "custom";
    if (custom.hidden) send({ type: "new", level: value });
  });
  const undo = iconButton("undo", "Undo", () => send({ type: "undo" }));
  const redo = iconButton("redo", "Redo", () => send({ type: "redo" }));
  const restart = iconButton("restart", "Restart", () => send({ type: "restart" }));
  let game: number | undefined;

  function show(snapshot: Snapshot): void {
    setEnabled(undo, snapshot.can_undo);
    setEnabled(redo, snapshot.can_redo);
    if (snapshot.game === game) return; // The player may be typing a size.
    game = snapshot.game;
    // A custom size that happens to be a level's must not close the fields under the player's hands.
    if (!custom.matches(":focus-within")) level.value = snapshot.level;
    custom.hidden = level.value !== "custom";
    const size = [...sizeOf(snapshot), snapshot.mines];
    for (const [index, input] of [rows, cols, mines].entries()) input.value = String(size[index]);
  }

  const bar = element("div", "bar", {}, level, element("span", "spacer"), undo, redo, restart);
  return { element: element("div", "stack", {}, bar, custom), show };
}
