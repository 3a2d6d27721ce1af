// How a stepper shares out its room, so that it shows whole on a laptop with the boards as its largest part.
// All lengths are in pixels. stepper.css gives each part the height that is set aside for it here.

import { widthOfNumbers } from "../board/grid";

export interface Room {
  width: number;
  /** For the boards and the code alone, without the controls and the legend. */
  height: number;
}

export interface Content {
  /** With any margin round the board, which may be a part of a cell. */
  rows: number;
  cols: number;
  boards: number;
  /** Whether the detail shows: one pane's listing, calls and memory. */
  hasDetail: boolean;
  /** With this, the cells have that side whether or not they fit. */
  cellSize?: number;
}

/**
 * The detail stands "beside" the boards, or below them when the room is "narrow".
 * In a "short" room, as under a report, the memory stands beside the listing too.
 */
export type Arrangement = "beside" | "short" | "narrow";

interface Panes {
  /** How many panes stand in a row. */
  across: number;
  paneWidth: number;
  /** The side of a cell. */
  side: number;
  /** Side by side, how many rows of text the current line may take under a board, and how many the queue. */
  textRows: number;
}

export interface Layout extends Panes {
  arrangement: Arrangement;
  boardsWidth: number;
  detail: Room;
  /** Two rows of boards take the legend's share of the height too, so it stands beside them if it can. */
  isLegendBeside: boolean;
}

const [GAP, PANE_GAP] = [16, 8];
const RULER_HEIGHT = 14;
const BESIDE_FROM = 580;
const SHORT_BELOW = 330;
/** Beside the boards, the detail gets at least this share of the width, or this many pixels if that is less. */
const [DETAIL_SHARE, DETAIL_WIDTH] = [0.42, 350];
const NARROWEST_PANE = 200;
const COUNTS_WIDTH = { beside: 260, short: 140 };
const SENTENCE_HEIGHT = { alone: 44, sideBySide: 59 };
const COUNTS_HEIGHT = 36;
const AROUND_A_BOARD = 72; // Side by side: its name, its line, its queue and its counts.
const LEGEND_HEIGHT = 62; // Below the boards.
const LEGEND_BESIDE = { width: 140, moreHeight: 56 }; // It is narrower there, and so takes more rows.
const DETAIL_HEIGHT = 390; // Below the boards.
/** On a phone, a board that scrolls is better than cells too small to tap. */
const SMALLEST_CELL = { wide: 6, sideBySide: 3, narrow: 11 };
const LARGEST_CELL = { tall: 96, short: 48 };
/** Cells up to this size are drawn plainly, since detail would only blur. */
export const TINY_CELL = 10;
const [LINE_HEIGHT, ROW_HEIGHT] = [17, 18]; // Of the code, and of the memory.
const [LETTER_WIDTH, GUTTER] = [7, 40]; // Of the code.
const AROUND_THE_CODE = 20; // Its frame, and the gap below it.
const AROUND_THE_CALLS = 72; // The variables and a container.
const [MEMORY_SHARE, MEMORY_WIDTH] = [0.34, 200]; // Beside the listing, whichever is more.
const SPLIT_FROM = 480; // The narrowest detail in which the memory can stand there.

export function layoutOf(content: Content, room: Room): Layout {
  const isWide = room.width >= BESIDE_FROM;
  const beside = { ...room, width: room.width - Math.min(room.width * DETAIL_SHARE, DETAIL_WIDTH) - GAP };
  if (!content.hasDetail || !isWide || narrowestPane(content) > beside.width) return boardsFirst(content, room, isWide);
  const isShort = room.height < SHORT_BELOW;
  const panes = panesIn(beside, content, isWide);
  const needed = Math.max(boardWidth(content, panes.side), COUNTS_WIDTH[isShort ? "short" : "beside"]);
  const paneWidth = Math.min(panes.paneWidth, needed);
  const boardsWidth = panes.across * (paneWidth + PANE_GAP) - PANE_GAP;
  const isLegendBeside = panes.across < content.boards;
  const sentenceHeight = SENTENCE_HEIGHT[content.boards > 1 ? "sideBySide" : "alone"];
  const height = room.height - sentenceHeight - (isLegendBeside ? LEGEND_BESIDE.moreHeight : 0);
  const detail = { width: room.width - GAP - boardsWidth, height };
  const arrangement = isShort && detail.width >= SPLIT_FROM ? "short" : "beside";
  return { ...panes, paneWidth, arrangement, boardsWidth, detail, isLegendBeside };
}

/** With no detail beside them, the boards give the legend only such width as they have no use for. */
function boardsFirst(content: Content, room: Room, isWide: boolean): Layout {
  const panes = panesIn(room, content, isWide);
  const width = room.width - GAP - LEGEND_BESIDE.width;
  const narrower = panesIn({ ...room, width }, content, isWide);
  const costsNothing = narrower.across === panes.across && boardWidth(content, panes.side) <= narrower.paneWidth;
  const isLegendBeside = isWide && !content.hasDetail && panes.across < content.boards && costsNothing;
  const boards = isLegendBeside ? { ...narrower, boardsWidth: width } : { ...panes, boardsWidth: room.width };
  return { ...boards, arrangement: "narrow", detail: { width: room.width, height: DETAIL_HEIGHT }, isLegendBeside };
}

const boardWidth = ({ rows, cols }: Content, side: number) => cols * side + widthOfNumbers(Math.floor(rows), false);
const narrowestPane = (content: Content) => Math.max(NARROWEST_PANE, boardWidth(content, content.cellSize ?? 0));

/** Of all the ways to put the panes in rows, the one with the largest cells. Of equals, the one with the fewest rows. */
function panesIn(room: Room, content: Content, isWide: boolean): Panes {
  const fitting = Math.floor((room.width + PANE_GAP) / (narrowestPane(content) + PANE_GAP));
  let best = panesAcross(1, room, content);
  for (let across = 2; across <= Math.min(fitting, content.boards); across++) {
    const next = panesAcross(across, room, content);
    const savesARow = Math.ceil(content.boards / across) < Math.ceil(content.boards / best.across);
    // At most two rows share a screen, so any more would put boards out of sight.
    const isNeeded = content.boards > 2 * best.across;
    if (savesARow && (isNeeded || next.side >= best.side)) best = next;
  }
  const smallest = isWide ? SMALLEST_CELL[content.boards > 1 ? "sideBySide" : "wide"] : SMALLEST_CELL.narrow;
  return { ...best, side: content.cellSize ?? Math.max(best.side, smallest) };
}

function panesAcross(across: number, room: Room, content: Content): Panes {
  const paneWidth = (room.width + PANE_GAP) / across - PANE_GAP;
  const height = heightForCells(across, room, content);
  const largest = LARGEST_CELL[room.height < SHORT_BELOW ? "short" : "tall"];
  const byWidth = (paneWidth - boardWidth(content, 0)) / content.cols;
  const side = content.cellSize ?? Math.floor(Math.min(byWidth, height / content.rows, largest));
  const hasSpareRows = height - content.rows * side >= 2 * ROW_HEIGHT;
  return { across, paneWidth, side, textRows: hasSpareRows ? 2 : 1 };
}

function heightForCells(across: number, { height }: Room, { boards }: Content): number {
  if (boards === 1) return height - SENTENCE_HEIGHT.alone - COUNTS_HEIGHT - RULER_HEIGHT;
  const paneHeight = across < boards ? (height + LEGEND_HEIGHT - PANE_GAP) / 2 : height;
  return paneHeight - AROUND_A_BOARD - RULER_HEIGHT;
}

/**
 * How the detail is shared out: in whole rows, so that no line is cut through, and the width of the memory.
 * `letters` has the length of each line. A recursion that goes to some `depth` gets the rows that the code leaves.
 */
export function shareDetail({ arrangement, detail }: Layout, letters: number[], depth?: number) {
  const codeRowsIn = (height: number) => Math.max(Math.floor((height - AROUND_THE_CODE) / LINE_HEIGHT), 3);
  const callRowsIn = (height: number) => Math.floor((height - AROUND_THE_CALLS) / ROW_HEIGHT);
  const rowsOf = (length: number) => 1 + Math.floor((length * LETTER_WIDTH) / (detail.width - GUTTER));
  const isSplit = arrangement === "short" && letters.length > 0;
  const codeHeight = isSplit ? 0 : letters.reduce((height, length) => height + rowsOf(length) * LINE_HEIGHT, 0);
  const spare = callRowsIn(detail.height - codeHeight - AROUND_THE_CODE);
  const least = depth !== undefined && detail.height >= SHORT_BELOW ? 5 : 3;
  const most = depth === undefined ? 5 : Math.min(Math.max(depth, 3), 9);
  const callRows = Math.min(Math.max(spare, least), most);
  const memoryHeight = callRows * ROW_HEIGHT + AROUND_THE_CALLS;
  const codeRows = codeRowsIn(isSplit ? detail.height : detail.height - memoryHeight);
  const memoryWidth = isSplit ? Math.max(detail.width * MEMORY_SHARE, MEMORY_WIDTH) : detail.width;
  return { codeRows, callRows, memoryWidth };
}
