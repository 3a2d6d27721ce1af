// One algorithm at one step: its board, its counts, its code and its variables.

import type { Cell } from "../board/cells";
import { Grid } from "../board/grid";
import { bindKeyboard } from "../board/keyboard";
import { element, setText } from "../dom";
import { code } from "./code";
import { fittingSide, type Room } from "./fit";
import { looks, type Overlay } from "./looks";
import { memory } from "./memory";
import { WORDS } from "./problems";
import type { Lesson, Recording, State } from "./recording";

export interface Scene extends Overlay {
  lesson: Lesson;
  recording: Recording;
  state: State;
  cellSize: number;
  /** Whether the cells may shrink to fit. */
  fit: boolean;
}

interface Listener {
  onPick(cell: Cell, byPointer: boolean): void;
  onRunTo(line: number): void;
}

export function pane({ onPick, onRunTo }: Listener, signal: AbortSignal) {
  const grid = new Grid("Board", signal);
  const title = element("div", "title");
  const counts = element("div", "counts");
  const sentence = element("p", "sentence");
  const [listing, held] = [code(onRunTo), memory()];
  const picture = element("div", "picture", {}, title, grid.element, counts);
  const detail = element("div", "stack detail", {}, sentence, listing.element, held.element);
  const node = element("div", "pane", {}, picture, detail);
  let shown: Scene | undefined;
  let room: Room = { width: 0, shared: false };

  const pick = (cell: Cell) => onPick(cell, false);
  bindKeyboard(grid, { enter: pick, " ": pick });
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell) onPick(cell, event.detail > 0);
  });

  const resizes = new ResizeObserver(() => {
    const width = node.clientWidth;
    if (width === room.width) return;
    room = { width, shared: width !== node.parentElement?.clientWidth };
    requestAnimationFrame(() => shown && show(shown)); // Not now: it changes the size that is being observed.
  });
  resizes.observe(node);
  signal.addEventListener("abort", () => resizes.disconnect());

  function show(scene: Scene): void {
    shown = scene;
    const { lesson, recording, state, cellSize } = scene;
    const [rows, cols] = [lesson.grid.length, lesson.grid[0]?.length ?? 0];
    const side = scene.fit ? fittingSide(rows, cols, room, cellSize) : cellSize;
    grid.board.setAttribute("aria-label", `Board of ${recording.name}`);
    grid.show(rows, cols, side, looks(lesson, recording, state, scene));
    setText(title, recording.name);
    setText(sentence, state.sentence);
    counts.replaceChildren(...countsOf(scene).map(([name, value]) => count(name, value)));
    held.show(state);
    listing.show(recording, state.line);
    if (state.cell) grid.bringIntoSight(state.cell);
  }

  return { element: node, show };
}

function countsOf({ lesson, recording, state }: Scene): [name: string, value: number][] {
  const counts: [string, number][] = [[WORDS[lesson.problem].count, state.openings]];
  if (lesson.problem === "islands") {
    const numbers = [...state.opened.values()].map((order) => Number(recording.labels[order]));
    counts.unshift(["Islands", Math.max(0, ...numbers)]);
  }
  return [...counts, ["Cells looked at", state.looks], [`Peak ${recording.measure}`, state.peak]];
}

function count(name: string, value: number): HTMLElement {
  return element("span", "", {}, `${name} `, element("b", "", {}, value.toLocaleString("en")));
}
