// One algorithm at one step: its board, its code, its containers and its counts.

import { type Cell, same, stateOf } from "../board/cells";
import { Grid } from "../board/grid";
import { bindKeyboard } from "../board/keyboard";
import { element, setText } from "../dom";
import { type Container, type Lesson, type Recording, stateAt } from "./recording";

const ENDS_SHOWN = 12; // Of a long container, this many items at each end.
const ORDERS: Record<string, string> = { list: "first to last", deque: "front to back", "call stack": "newest last" };

export function pane(onPick: (cell: Cell, byPointer: boolean) => void, signal: AbortSignal) {
  const grid = new Grid("Board", signal);
  const title = element("div", "title");
  const counts = element("div", "counts");
  const sentence = element("p", "sentence");
  const stopped = element("p", "note warning");
  const code = element("div", "code", { role: "group", tabindex: 0 });
  const containers = element("div", "stack");
  const left = element("div", "stack", {}, grid.element, counts);
  const right = element("div", "stack detail", {}, sentence, code, containers, stopped);
  let source: string[] | undefined;

  const pick = (cell: Cell) => onPick(cell, false);
  bindKeyboard(grid, { enter: pick, " ": pick });
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell) onPick(cell, event.detail > 0);
  });

  function showCode(recording: Recording, line: number): void {
    if (source !== recording.source) {
      source = recording.source;
      code.hidden = source.length === 0;
      code.setAttribute("aria-label", `Code of ${recording.name}`);
      code.replaceChildren(...source.map((text) => element("div", "line", {}, text || " ")));
    }
    code.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = code.children[line];
    if (!(current instanceof HTMLElement)) return;
    current.setAttribute("aria-current", "step");
    const lowest = current.offsetTop + 2 * current.offsetHeight - code.clientHeight;
    code.scrollTop = Math.min(Math.max(code.scrollTop, lowest), current.offsetTop - current.offsetHeight);
  }

  /** Returns the step's sentence. */
  function show(lesson: Lesson, recording: Recording, step: number, cellSize: number): string {
    const state = stateAt(recording, step);
    const [rows, cols] = [lesson.grid.length, lesson.grid[0]?.length ?? 0];
    const places = (cells: (Cell | null)[]) => new Set(cells.map((cell) => cell?.join()));
    const held = (role: string) =>
      places(state.containers.flatMap((each) => (each.role === role ? each.items.map(([, cell]) => cell) : [])));
    const [opened, waiting, seen] = [places(state.opened), held("waiting"), held("seen")];

    grid.board.setAttribute("aria-label", `Board of ${recording.name}`);
    grid.show(rows, cols, cellSize, (cell) => {
      const [place, label] = [cell.join(), lesson.grid[cell[0]]?.[cell[1]]];
      const open = opened.has(place);
      const marks = [];
      if (same(cell, lesson.start)) marks.push("start");
      if (same(cell, state.cell)) marks.push("current");
      if (waiting.has(place)) marks.push("waiting");
      else if (seen.has(place)) marks.push("seen");
      if (label === "*" && !open) marks.push("mine");
      return { state: open ? stateOf(label === "*" ? "!" : label) : "covered", marks: marks.join(" ") };
    });
    setText(title, recording.name);
    setText(sentence, state.sentence);
    setText(stopped, recording.finished ? "" : recording.ending);
    counts.replaceChildren(
      count("Cells opened", state.opened.length),
      count("Cells looked at", state.looks),
      count(`Peak ${recording.measure}`, state.peak),
    );
    // The call stack says little about a loop, so it shows only while a helper runs.
    const telling = state.containers.filter(({ role, items }) => role !== "none" || items.length > 1);
    containers.replaceChildren(...telling.sort((a, b) => +(a.role === "none") - +(b.role === "none")).map(container));
    showCode(recording, state.line);
    if (state.cell) grid.bringIntoSight(state.cell);
    return state.sentence;
  }

  return { element: element("div", "pane", {}, title, left, right), show };
}

function count(name: string, value: number): HTMLElement {
  return element("span", "", {}, `${name} `, element("b", "", {}, value.toLocaleString("en")));
}

function container({ name, kind, role, items }: Container): HTMLElement {
  const hidden = items.length - 2 * ENDS_SHOWN;
  const texts = items.map(([text]) => text);
  if (hidden > 1) texts.splice(ENDS_SHOWN, hidden, `\u2026 ${hidden} more \u2026`);
  const about = [name === kind ? "" : kind, ORDERS[kind], `holds ${items.length}`].filter(Boolean).join(", ");
  return element(
    "div",
    "container",
    { "data-name": name, "data-role": role },
    element("div", "", {}, element("b", "", {}, name), ` ${about}`),
    element("div", "chips", {}, ...texts.map((text) => element("span", "chip", {}, text))),
  );
}
