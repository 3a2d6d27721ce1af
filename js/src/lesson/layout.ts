// How a stepper shares out its room, so that it shows whole on a laptop with the board as its largest part.
// All lengths are in pixels. stepper.css gives each part the height that is set aside for it here.

export interface Room {
  width: number;
  /** For the panes alone, without the controls and the legend. */
  height: number;
}

/** Where the code stands: "beside" the board, below it in one of several "columns", or below it when "narrow". */
export type Arrangement = "beside" | "columns" | "narrow";

export interface PaneLayout {
  arrangement: Arrangement;
  /** How many panes stand in a row. */
  across: number;
  /** The side of a cell. */
  side: number;
  /** The width of the code and of what stands below it. */
  codeWidth: number;
  height: number;
}

const GAP = 16;
const RULER = { width: 21, height: 14 };
const BESIDE_FROM = 580;
const NARROWEST_COLUMN = 200;
const COUNTS_WIDTH = 260; // Below a narrow board.
const CODE_SHARE = 0.42; // Of the width, at least.
const AROUND_THE_BOARD = 80; // The sentence and the counts, when the code is beside it.
const BOARD_SHARE = 0.41; // Of a column's height.
/** On a phone, a board that scrolls is better than cells too small to tap. */
const SMALLEST_CELL = { beside: 6, columns: 3, narrow: 11 };
const LARGEST_CELL = 96;
/** Cells up to this size are drawn plainly, since detail would only blur. */
export const TINY_CELL = 10;
const ROW_HEIGHT = 18; // Of a call, or of a line of code.
const [LETTER_WIDTH, GUTTER] = [7, 40]; // Of the code.
const AROUND_THE_CALLS = 160; // The sentence, the variables and a container.

/** With a `cellSize`, the cells have that side whether or not they fit. */
export function layoutOf(rows: number, cols: number, panes: number, room: Room, cellSize?: number): PaneLayout {
  const needed = Math.max(NARROWEST_COLUMN, cols * (cellSize ?? 0) + RULER.width);
  const mostAcross = Math.max(1, Math.floor((room.width + GAP) / (needed + GAP)));
  const across = Math.ceil(panes / Math.ceil(panes / mostAcross)); // Four stand two by two, not three and one.
  const width = (room.width - GAP * (across - 1)) / across;
  const beside = width >= BESIDE_FROM && needed <= width * (1 - CODE_SHARE) && across === 1;
  const arrangement = beside ? "beside" : across > 1 ? "columns" : "narrow";

  const byWidth = ((beside ? width * (1 - CODE_SHARE) - GAP : width) - RULER.width) / cols;
  const heights = { beside: room.height - AROUND_THE_BOARD, columns: room.height * BOARD_SHARE, narrow: room.height };
  const byHeight = (heights[arrangement] - RULER.height) / rows;
  const side = cellSize ?? Math.max(Math.floor(Math.min(byWidth, byHeight, LARGEST_CELL)), SMALLEST_CELL[arrangement]);
  const boardWidth = Math.min(Math.max(cols * side + RULER.width, COUNTS_WIDTH), width * (1 - CODE_SHARE));
  return { arrangement, across, side, codeWidth: beside ? width - GAP - boardWidth : width, height: room.height };
}

/** How many rows the list of calls may take. A recursion gets more, if its lines of so many `letters` leave room. */
export function rowsForCalls(layout: PaneLayout, recursion?: { depth: number; letters: number[] }): number {
  const { arrangement, height, codeWidth } = layout;
  if (arrangement === "columns") return 3;
  if (!recursion) return 5;
  const rowsOf = (letters: number) => 1 + Math.floor((letters * LETTER_WIDTH) / (codeWidth - GUTTER));
  const code = recursion.letters.reduce((rows, letters) => rows + rowsOf(letters), 0);
  const spare = arrangement === "beside" ? Math.floor((height - AROUND_THE_CALLS) / ROW_HEIGHT) - code : 0;
  return Math.min(Math.max(spare, 5), 9, Math.max(recursion.depth, 3));
}
