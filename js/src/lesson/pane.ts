// One algorithm at one step: what the step did, its board and counts, its code, its calls and its memory.

import type { Cell, Look } from "../board/cells";
import { Grid } from "../board/grid";
import { bindKeyboard } from "../board/input";
import { element, setText } from "../dom";
import { arrowLayer } from "./arrows";
import { callList } from "./calls";
import { code, lettersIn, type NewListing } from "./code";
import { type PaneLayout, rowsForCalls, TINY_CELL } from "./layout";
import { looksOf, type Overlay } from "./marks";
import { memory } from "./memory";
import { type Lesson, lastStep, type Recording, type State, stateAt } from "./recording";

export interface Scene extends Overlay {
  lesson: Lesson;
  recording: Recording;
  state: State;
  layout: PaneLayout;
}

interface PaneListener {
  /** `clicks` is 1 for a click, 2 for the second of a double click, and 0 for a key. */
  onCell(cell: Cell, clicks: number): void;
  onRunTo(line: number): void;
}

const UNKNOWN: Look = { state: "covered", marks: "" };

export function pane({ onCell, onRunTo }: PaneListener, signal: AbortSignal, newListing: NewListing = code) {
  const grid = new Grid("Board", signal);
  const title = element("div", "title");
  const counts = element("div", "counts");
  const sentence = element("p", "sentence");
  const [arrows, listing, calls] = [arrowLayer(), newListing(onRunTo, signal), callList(pickCall)];
  const held = memory(calls.element);
  const picture = element("div", "picture", {}, grid.element, counts);
  const detail = element("div", "detail", {}, listing.element ?? "", held.element);
  const node = element("div", "pane", {}, title, element("div", "narration", {}, sentence), picture, detail);
  let scene: Scene;
  let peak = 0; // Of the whole run. A recursion needs no more rows than that for its calls.

  grid.element.append(arrows.element);
  const choose = (cell: Cell) => onCell(cell, 0);
  bindKeyboard(grid, { enter: choose, " ": choose });
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell) onCell(cell, event.detail);
  });

  /** Draws the step, and gives the look of each cell. */
  function show(next: Scene): Look[] {
    if (next.recording !== scene?.recording) peak = stateAt(next.recording, lastStep(next.recording)).peak;
    scene = next;
    const { recording, state, layout } = scene;
    node.toggleAttribute("data-tiny", layout.side <= TINY_CELL);
    setText(title, recording.name);
    sentence.replaceChildren(...withCode(state.stopped || state.sentence));
    sentence.classList.toggle("msw-warning", Boolean(state.stopped));
    counts.replaceChildren(...countsOf(scene));
    const recurses = recording.measure === "depth";
    const letters = listing.element ? recording.source.map(lettersIn) : [];
    const rows = rowsForCalls(layout, recurses ? { depth: peak, letters } : undefined);
    held.element.style.setProperty("--msw-call-rows", String(rows));
    calls.show(state.calls, recording.source, rows);
    calls.element.hidden = !recurses && state.calls.length < 2;
    const looks = showCall(state.calls.length - 1);
    arrows.show(
      state,
      grid.rows,
      grid.cols,
      layout.side,
      looks.some(({ colors }) => colors),
    );
    return looks;
  }

  /** Draws all that depends on which of the calls is picked. */
  function showCall(index: number): Look[] {
    const { lesson, recording, state, layout } = scene;
    const outer = state.calls.slice(0, -1)[index];
    const looks = looksOf(lesson, recording, state, { ...scene, picked: outer?.cell });
    grid.board.setAttribute("aria-label", `Board of ${recording.name}`);
    grid.show(looks.length, looks[0]?.length ?? 0, layout.side, ([row, col]) => looks[row]?.[col] ?? UNKNOWN);
    listing.show(recording, outer ? { line: outer.line, waits: true } : state);
    held.show(state, (outer ?? state).variables, layout.codeWidth, layout.arrangement === "columns" ? 1 : 2);
    return looks.flat();
  }

  function pickCall(index: number): void {
    showCall(index);
    listing.bringIntoSight();
  }

  /** It measures the page, so it is called once every pane is drawn. */
  function bringIntoSight(): void {
    listing.bringIntoSight();
    if (scene.state.cell) grid.bringIntoSight(scene.state.cell);
  }

  return { element: node, show, bringIntoSight };
}

/** A sentence, with what it quotes set as code. The quotes stay for those who listen or copy. */
function withCode(sentence: string): (Node | string)[] {
  const quote = (mark: string) => element("span", "unseen", {}, mark);
  return sentence.split(/\u201c(.*?)\u201d/).map((text, index) => {
    return index % 2 ? element("span", "quoted", {}, quote("\u201c"), text, quote("\u201d")) : text;
  });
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
  return Object.entries(counts).flatMap(([name, value]) =>
    name && value !== null ? element("span", "", {}, `${name} `, element("b", "", {}, value.toLocaleString("en"))) : [],
  );
}
