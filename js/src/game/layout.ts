// Where the controls go. That depends on the room and on the board's width, which a style sheet cannot compare.

import type { Cell } from "../board/cells";
import { widthOfNumbers } from "../board/ruler";
import { element } from "../dom";

export interface Layout {
  name: "beside" | "around" | "narrow";
  /** The side of a cell. */
  side: number;
}

// In pixels, as game.css and layouts.css have them.
const EDGES = 24;
const NARROW_EDGES = 16;
const HEADER = 230;
const SIDE_COLUMN = 304;
const ONE_ROW = 760; // What the level, the face and the tools need to share a row.

const SMALLEST_SCALE = 0.8; // Cells shrink so far to spare the board a scrollbar.

/** The layout with nothing beside the board. */
export const stacked = (room: number): Layout["name"] => (room >= ONE_ROW ? "around" : "narrow");

export function layoutFor(room: number, [rows, cols]: Cell, cellSize: number): Layout {
  const forCells = room - widthOfNumbers(rows);
  if (forCells >= Math.max(cols * cellSize, HEADER) + EDGES + SIDE_COLUMN) return { name: "beside", side: cellSize };
  const name = stacked(room);
  const fitting = Math.floor((forCells - (name === "narrow" ? NARROW_EDGES : EDGES)) / cols);
  return { name, side: fitting >= cellSize * SMALLEST_SCALE ? Math.min(fitting, cellSize) : cellSize };
}

/** An element as wide as the room. It has no height, so a change of layout does not measure it again. */
export function gauge(onResize: () => void, signal: AbortSignal) {
  const node = element("div", "gauge");
  let room = Number.MAX_SAFE_INTEGER;
  const resizes = new ResizeObserver(([entry]) => {
    room = Math.round(entry?.contentRect.width || room); // Off screen, it measures zero.
    onResize();
  });
  resizes.observe(node);
  signal.addEventListener("abort", () => resizes.disconnect());
  return { element: node, room: () => room };
}
