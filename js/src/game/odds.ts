// The odds as the board shows them: a figure at the edge of what is open, and one chance for all the other cells.

import { block, type Cell, canOpen, isOpen, same, stateOf } from "../board/cells";
import type { GameSnapshot } from "../protocol";
import { sizeOf } from "./component";

export interface Odds {
  /** The percentage to write in a covered cell, if it gets one. */
  figureAt(cell: Cell): number | undefined;
  /** The percentage of the covered cells that get no figure, if there are any. */
  elsewhere(): number | undefined;
}

/** A snapshot's odds, if it has any. */
export function oddsOf(snapshot: GameSnapshot): Odds | undefined {
  const { view, odds, start } = snapshot;
  if (!odds) return undefined;
  const [rows, cols] = sizeOf(snapshot);
  const percents = atob(odds);
  const percentAt = ([row, col]: Cell) => percents.charCodeAt(row * cols + col);
  const stateAt = ([row, col]: Cell) => stateOf(view[row]?.[col]);
  const hasFigure = (cell: Cell) => same(cell, start) || block(cell).some((each) => isOpen(stateAt(each)));

  function elsewhere(): number | undefined {
    for (let row = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) {
        if (canOpen(stateAt([row, col])) && !hasFigure([row, col])) return percentAt([row, col]);
      }
    }
    return undefined;
  }

  return { figureAt: (cell) => (hasFigure(cell) ? percentAt(cell) : undefined), elsewhere };
}
