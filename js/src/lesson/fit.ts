// How large a cell may be, so that a board shows whole beside its code on a laptop's screen.

const BOARD_HEIGHT = 400; // In pixels, as are the rest. Not by the viewport, which in Colab is as tall as the output.
const ROW_NUMBERS = 22;
const CODE_WIDTH = 400;
const CODE_BESIDE_FROM = 680; // In a narrower pane, the code goes below the board.
const SMALLEST_CELL = 7;
const SMALLEST_ALONE = 12; // On a phone, a board that scrolls is better than cells too small to tap.

export interface Room {
  /** Of the pane. It is 0 while the pane is not on the page, and then only the height counts. */
  width: number;
  /** Whether other panes stand in the same row. */
  shared: boolean;
}

export function fittingSide(rows: number, cols: number, { width, shared }: Room, largest: number): number {
  let byWidth = (width - ROW_NUMBERS) / cols;
  if (width >= CODE_BESIDE_FROM) byWidth -= CODE_WIDTH / cols;
  else if (!shared) byWidth = Math.max(byWidth, SMALLEST_ALONE);
  const side = Math.floor(Math.min(BOARD_HEIGHT / rows, width ? byWidth : largest));
  return Math.min(Math.max(side, SMALLEST_CELL), largest);
}
