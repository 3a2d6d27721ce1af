// The minefield: a grid that shows the view and turns gestures into moves.

import { type Cell, isOpen, stateOf } from "../board/cells";
import { Grid } from "../board/grid";
import { bindKeyboard } from "../board/keyboard";
import type { Play } from "../protocol";
import { block, type LookOf, looks } from "./looks";
import { isOver, type Outlook, type Send, type Snapshot, sizeOf } from "./part";
import { bindPointer, type Gesture } from "./pointer";

interface Settings {
  cellSize(): number;
  flagMode(): boolean;
}

export type Field = ReturnType<typeof field>;

export function field(first: Snapshot, send: Send, settings: Settings, signal: AbortSignal) {
  const grid = new Grid("Minefield", signal);
  let snapshot = first;
  let pressed: HTMLElement[] = [];
  let borrowed: LookOf | undefined;
  let pointedFor = "";
  grid.element.classList.add("msw-minefield");

  /** It goes by what the player saw, so a click on a cell that has just flooded open is no chord. */
  function moveFor(gesture: Gesture, [row, col]: Cell): Play["type"] {
    if (gesture === "both" || (gesture === "primary" && isOpen(stateOf(snapshot.view[row]?.[col])))) return "chord";
    return gesture === "secondary" || settings.flagMode() ? "flag" : "reveal";
  }

  function cellsUnder(gesture: Gesture, cell: Cell | null): Cell[] {
    if (!cell || isOver(snapshot)) return [];
    return { reveal: [cell], chord: block(cell), flag: [] }[moveFor(gesture, cell)];
  }

  function hold(gesture: Gesture, cell: Cell | null): void {
    for (const node of pressed) delete node.dataset.pressed;
    pressed = cellsUnder(gesture, cell).flatMap((each) => grid.nodeAt(each) ?? []);
    for (const node of pressed) node.dataset.pressed = "";
  }

  /** The cells stay down, now as "pending", until Python answers. Popping up for that moment would flicker. */
  function release(gesture: Gesture, cell: Cell): void {
    if (!borrowed && !snapshot.paused) send({ type: moveFor(gesture, cell), cell });
    hold(gesture, null);
  }

  const primary = (cell: Cell) => release("primary", cell);
  bindPointer(grid, { hold, release }, signal);
  bindKeyboard(grid, { enter: primary, " ": primary, f: (cell) => release("secondary", cell) });

  function show(next: Snapshot, { waiting }: Outlook): void {
    snapshot = next;
    grid.show(...sizeOf(next), settings.cellSize(), borrowed ?? looks(next, waiting));
    grid.board.classList.toggle("msw-won", next.status === "won" && !borrowed);
    const { cell, text, hints } = next.note;
    const occasion = [next.game, hints, cell, text].join();
    if (cell && occasion !== pointedFor) grid.point(cell);
    pointedFor = occasion;
  }

  /** The review draws on this grid. With no looks, the game has it back from the next `show`. */
  function lend(lookOf?: LookOf, pointAt?: Cell | null): void {
    borrowed = lookOf;
    if (lookOf) grid.show(...sizeOf(snapshot), settings.cellSize(), lookOf);
    if (pointAt) grid.point(pointAt);
  }

  return { element: grid.element, show, lend, focus: () => grid.focus(grid.cursor, false) };
}
