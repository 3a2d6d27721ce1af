// How large the cells are and where the controls go. That depends on the room and on the board's shape, which a
// style sheet cannot compare.

import type { Cell } from "../board/cells";
import { widthOfNumbers } from "../board/grid";
import { element } from "../dom";
import { scrollersAround, visibleHeight } from "../host";
import { onResize } from "../lifetime";

/** A width and a height in pixels. */
export interface Size {
  width: number;
  height: number;
}

export interface Layout {
  /** The controls stand beside the board, in one row above it, or in several rows. */
  name: "beside" | "around" | "narrow";
  /** The side of a cell. */
  side: number;
  /** The height past which the board scrolls. */
  boardHeight: number;
}

export interface LayoutOptions {
  /** The side of a cell. Where cells may be fitted, it is used only for a board that has to scroll. */
  cellSize: number;
  /** The largest side to which cells may be fitted, or undefined if `cellSize` was asked for. */
  fitUpTo: number | undefined;
  reviewing: boolean;
}

// In pixels, as game.css has them. These are what each layout needs besides the board and its rulers.
const CONTROLS: Record<Layout["name"], Size> = {
  beside: { width: 322, height: 36 },
  around: { width: 26, height: 126 },
  narrow: { width: 16, height: 220 },
};
const REVIEW = 44; // How much taller the review is than the message whose place it takes.
const ONE_ROW = 780; // What all the controls need to share a row.
const RULER = 14;
const SMALLEST_CELL = 16; // A board that scrolls is better than smaller cells.
const LEAST_SCROLLED = 240;
const TALLEST_UNFITTED = 640;
const LAPTOP: Size = { width: 930, height: 530 };

/** The layout with nothing beside the board. */
export const stacked = ({ width }: Size): Layout["name"] => (width >= ONE_ROW ? "around" : "narrow");

/** The layout that gives the board the largest cells. Of two that are as good, "beside" wins. */
export function layoutFor(room: Size, [rows, cols]: Cell, { cellSize, fitUpTo, reviewing }: LayoutOptions): Layout {
  const across = (name: Layout["name"]) => room.width - CONTROLS[name].width - widthOfNumbers(rows);
  const down = (name: Layout["name"]) => room.height - CONTROLS[name].height - RULER;
  const fitting = (name: Layout["name"], less = 0) =>
    Math.floor(Math.min(across(name) / cols, (down(name) - less) / rows, fitUpTo ?? 0));

  const best = fitting("beside") >= fitting(stacked(room)) ? "beside" : stacked(room);
  if (fitting(best) >= SMALLEST_CELL) {
    const side = Math.max(fitting(best, reviewing && best !== "beside" ? REVIEW : 0), SMALLEST_CELL);
    return { name: best, side, boardHeight: RULER + rows * side };
  }
  const name = across("beside") >= cols * cellSize ? "beside" : stacked(room);
  const height = down(name) - (reviewing && name !== "beside" ? REVIEW : 0);
  return { name, side: cellSize, boardHeight: RULER + Math.max(height, fitUpTo ? LEAST_SCROLLED : TALLEST_UNFITTED) };
}

/**
 * An element that measures the room of its parent. It has no height, so a change of layout does not measure it again.
 * Until it is on the page, the room is taken to be that of a notebook on a laptop.
 */
export function gauge(onChange: () => void, signal: AbortSignal) {
  const node = element("div", "gauge");
  let room = LAPTOP;
  let notebook: HTMLElement | undefined;

  function measure(): void {
    if (!node.parentElement || !node.clientWidth) return; // It is off screen.
    const outermost = scrollersAround(node).at(-1);
    if (outermost && outermost !== notebook) onResize(outermost, signal, measure);
    notebook = outermost;
    room = { width: node.clientWidth, height: visibleHeight(node.parentElement) };
    onChange();
  }

  onResize(node, signal, measure);
  window.addEventListener("resize", measure, { signal });
  return { element: node, room: () => room };
}
