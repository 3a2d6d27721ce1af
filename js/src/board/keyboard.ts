// Moving about a grid by keyboard.

import { isHostKey } from "../dom";
import type { Cell } from "./cells";
import type { Grid } from "./grid";

const PAGE = 10;

/** `actions` are by key, in lower case, and get the cell that has the focus. */
export function bindKeyboard(grid: Grid, actions: Record<string, (cell: Cell) => void>): void {
  grid.board.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    const key = event.key.toLowerCase();
    const target = destination(key, grid.cursor, event.ctrlKey || event.metaKey);
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[key];
    if (target) {
      grid.focus(target);
      grid.bringIntoSight(grid.cursor);
      grid.nodeAt(grid.cursor)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (action && !event.repeat) {
      action(grid.cursor);
    }
    if (target || action) event.preventDefault();
  });
}

export function destination(key: string, [row, col]: Cell, toCorner: boolean): Cell | undefined {
  const moves: Record<string, Cell> = {
    arrowup: [row - 1, col],
    arrowdown: [row + 1, col],
    arrowleft: [row, col - 1],
    arrowright: [row, col + 1],
    pageup: [row - PAGE, col],
    pagedown: [row + PAGE, col],
    home: [toCorner ? 0 : row, 0],
    end: [toCorner ? Infinity : row, Infinity],
  };
  return moves[key];
}
