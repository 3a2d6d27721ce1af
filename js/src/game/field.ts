// The minefield: a grid that shows the view and turns gestures into moves.

import { type Cell, isOpen, type Look, same, stateOf } from "../board/cells";
import { Grid } from "../board/grid";
import { bindKeyboard } from "../board/keyboard";
import { timer } from "../dom";
import { bindPointer, type Gesture } from "./pointer";
import type { Send } from "./snapshot";
import { isOver, type Part, type Snapshot, sizeOf } from "./snapshot";

const LINGER = 400;

interface Settings {
  cellSize(): number;
  flagMode(): boolean;
}

export function field(first: Snapshot, send: Send, settings: Settings, signal: AbortSignal): Part {
  const grid = new Grid("Minefield", signal);
  const lingering = timer(signal);
  let snapshot = first;
  let pressed: HTMLElement[] = [];

  const stateAt = ([row, col]: Cell) => stateOf(snapshot.view[row]?.[col]);

  /** It goes by what the player saw, so a click on a cell that has just flooded open is no chord. */
  function moveFor(gesture: Gesture, cell: Cell): "reveal" | "flag" | "chord" {
    if (gesture === "both" || (gesture === "primary" && isOpen(stateAt(cell)))) return "chord";
    return gesture === "secondary" || settings.flagMode() ? "flag" : "reveal";
  }

  function lift(): void {
    lingering.stop();
    for (const node of pressed.splice(0)) delete node.dataset.pressed;
  }

  function hold(gesture: Gesture, cell: Cell | null): void {
    lift();
    const move = cell && !isOver(snapshot) ? moveFor(gesture, cell) : "flag";
    const cells = !cell || move === "flag" ? [] : move === "chord" ? block(cell) : [cell];
    pressed = cells.flatMap((each) => grid.nodeAt(each) ?? []);
    for (const node of pressed) node.dataset.pressed = "";
  }

  /** The cells stay down until Python answers. Popping up for that moment would flicker, and cost a frame. */
  function release(gesture: Gesture, cell: Cell): void {
    send({ type: moveFor(gesture, cell), cell });
    lingering.set(LINGER, lift);
  }

  const primary = (cell: Cell) => release("primary", cell);
  bindPointer(grid, { hold, release }, signal);
  bindKeyboard(grid, { enter: primary, " ": primary, f: (cell) => release("secondary", cell) });

  function show(next: Snapshot): void {
    const hinted = same(next.note.cell, snapshot.note.cell) ? null : next.note.cell;
    snapshot = next;
    if (lingering.isSet()) lift();
    grid.show(...sizeOf(next), settings.cellSize(), looks(next));
    grid.board.classList.toggle("msw-won", next.status === "won");
    if (hinted && !isOver(next)) grid.point(hinted);
  }

  return { element: grid.element, show };
}

function block([row, col]: Cell): Cell[] {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right): Cell => [row + down, col + right]));
}

function looks({ view, note, odds, mine_map }: Snapshot): (cell: Cell) => Look {
  const percents = odds ? atob(odds) : null;
  const cols = view[0]?.length ?? 0;
  const reasons = new Set(note.numbers.map(([row, col]) => row * cols + col));
  return (cell) => {
    const [row, col] = cell;
    const state = stateOf(view[row]?.[col]);
    const covered = state === "covered" || state === "question" || state === "flag";
    const marks = [];
    if (same(cell, note.cell)) marks.push("hint");
    if (reasons.has(row * cols + col)) marks.push("reason");
    if (covered && mine_map?.[row]?.[col] === "*") marks.push("mine");
    const showsOdds = covered && state !== "flag";
    return { state, marks: marks.join(" "), odds: showsOdds ? percents?.charCodeAt(row * cols + col) : undefined };
  };
}
