// What stands under each board side by side: the line that has just run, and the queue or the stack.

import { element } from "../dom";
import { statementOf } from "./code";
import { chipsInRows } from "./memory";
import type { Scene } from "./pane";
import { type Container, type Item, nameOf, type Recording, type State } from "./recording";
import { withCode } from "./sentence";

export function summary() {
  const line = element("div", "current-line");
  const queues = element("div", "queues");

  function show({ recording, state, layout }: Scene): void {
    const source = recording.source[state.line];
    if (state.stopped) line.replaceChildren(element("p", "sentence warning", {}, ...withCode(state.stopped)));
    else line.replaceChildren(...(source ? [statementOf(source, state.decided)] : withCode(state.sentence)));
    line.dataset.rows = String(layout.textRows);
    line.title = line.textContent ?? "";
    line.ariaCurrent = source && !state.stopped ? "step" : null;
    const waiting = waitingIn(recording, state);
    const rows = waiting.length > 1 ? 1 : layout.textRows;
    queues.replaceChildren(...waiting.map((each) => chipsInRows(each, layout.paneWidth, rows)));
  }

  return { element: element("div", "summary", {}, line, queues), show };
}

/** The containers of cells that wait. A recursion's stack is its calls. */
function waitingIn({ measure }: Recording, { calls, containers }: State): Container[] {
  if (measure !== "depth") return containers.filter(({ role }) => role === "waiting");
  const items = calls.map(({ name, cell }): Item => [cell ? nameOf(cell) : name]);
  return [{ name: "Calls", kind: "calls", role: "waiting", items }];
}
