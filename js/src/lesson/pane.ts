// One algorithm's board at one step, with its counts. Side by side it also has a name, a summary and a switch.

import type { Cell, Look } from "../board/cells";
import { Grid } from "../board/grid";
import { bindKeyboard } from "../board/input";
import { element, setText } from "../dom";
import { arrowLayer } from "./arrows";
import { modeSwitch } from "./controls";
import { type Layout, TINY_CELL } from "./layout";
import { looksOf, type Overlay } from "./marks";
import type { Lesson, Recording, State } from "./recording";
import { summary } from "./summary";

export interface Scene extends Overlay {
  lesson: Lesson;
  recording: Recording;
  state: State;
  layout: Layout;
  /** Whether this is the run whose listing shows. */
  isChosen: boolean;
}

interface PaneListener {
  /** `clicks` is 1 for a click, 2 for the second of a double click, and 0 for a key. */
  onCell(cell: Cell, clicks: number): void;
  onChoose(on: boolean): void;
}

const UNKNOWN: Look = { state: "covered", marks: "" };

export function pane({ onCell, onChoose }: PaneListener, isSideBySide: boolean, signal: AbortSignal) {
  const grid = new Grid("Board", signal);
  const [title, counts] = [element("div", "title"), element("div", "counts")];
  const [arrows, choice] = [arrowLayer(), modeSwitch("Code", onChoose)];
  const brief = isSideBySide ? summary() : undefined;
  const header = brief ? element("div", "pane-header", {}, title, choice.label) : "";
  const node = element("div", "pane", {}, header, grid.element, brief?.element ?? "", counts);
  let scene: Scene;

  grid.element.append(arrows.element);
  const choose = (cell: Cell) => onCell(cell, 0);
  bindKeyboard(grid, { enter: choose, " ": choose });
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell) onCell(cell, event.detail);
  });

  /** Draws the step, and gives the look of each cell. */
  function show(next: Scene): Look[] {
    scene = next;
    const { recording, layout } = scene;
    node.toggleAttribute("data-tiny", layout.side <= TINY_CELL);
    setText(title, recording.name);
    choice.input.checked = scene.isChosen;
    choice.input.ariaLabel = `Show the code of ${recording.name}`;
    brief?.show(scene);
    counts.replaceChildren(...countsOf(scene));
    const looks = showCells();
    arrows.show(scene, looks);
    return looks;
  }

  /** `picked` is the cell of the call that is picked in the list. */
  function showCells(picked?: Cell | null): Look[] {
    const { lesson, recording, state, layout } = scene;
    const looks = looksOf(lesson, recording, state, { ...scene, picked });
    grid.board.setAttribute("aria-label", `Board of ${recording.name}`);
    grid.show(looks.length, looks[0]?.length ?? 0, layout.side, ([row, col]) => looks[row]?.[col] ?? UNKNOWN);
    return looks.flat();
  }

  /** It measures the page, so it is called once every pane is drawn. */
  function bringIntoSight(): void {
    if (scene.state.cell) grid.bringIntoSight(scene.state.cell);
  }

  return { element: node, show, showCells, bringIntoSight };
}

/** A figure that the recording cannot vouch for is left out. */
function countsOf({ lesson, recording, state }: Scene): HTMLElement[] {
  const { words } = lesson.style;
  const counts = {
    [words.groups]: state.groups,
    [words.count]: recording.counts_cells ? state.openings : null,
    "Cells looked at": recording.counts_looks ? state.looks : null,
    [`Peak ${recording.measure}`]: recording.measure && state.peak,
  };
  return Object.entries(counts).flatMap(([name, value]) => (name && value !== null ? count(name, value) : []));
}

/** Where there is no room for the word "Cells", only a screen reader gets it. */
function count(name: string, value: number): HTMLElement {
  const label = name.split(/^(Cells )/).map((text, index) => (index % 2 ? element("span", "noun", {}, text) : text));
  return element(
    "span",
    "",
    {},
    element("span", "", {}, ...label),
    " ",
    element("b", "", {}, value.toLocaleString("en")),
  );
}
