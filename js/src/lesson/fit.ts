// How large a cell may be, so that a board shows whole beside its code on a laptop's screen.

const BOARD_HEIGHT = 400; // In pixels, as are the rest. Not by the viewport, which in Colab is as tall as the output.
const ROW_NUMBERS = 22;
const CODE_WIDTH = 400;
const CODE_BESIDE_FROM = 680; // In a narrower pane, the code goes below the board.
const SMALLEST_CELL = 7;

/** A pane that is not on the page yet has no width, and then only the height counts. */
export function fittingSide(rows: number, cols: number, paneWidth: number, largest: number): number {
  const room = paneWidth - ROW_NUMBERS - (paneWidth >= CODE_BESIDE_FROM ? CODE_WIDTH : 0);
  const side = Math.floor(Math.min(BOARD_HEIGHT / rows, paneWidth ? room / cols : largest));
  return Math.min(Math.max(side, SMALLEST_CELL), largest);
}
