// Where the controls go. That depends on the room and on the board's width, which a style sheet cannot compare.

import { element } from "../dom";
import { type Part, type Snapshot, sizeOf } from "./part";

export type Layout = "beside" | "around" | "narrow";

const SIDE_COLUMN = 345; // With the row numbers, the padding and the gap.
const ONE_ROW = 700; // What the level, the face and the tools need to share a row.

export function layoutFor(room: number, boardWidth: number): Layout {
  if (room >= boardWidth + SIDE_COLUMN) return "beside";
  return room >= ONE_ROW ? "around" : "narrow";
}

/** Its element is as wide as the room. It has no height, so a change of layout does not measure it again. */
export function layout(game: HTMLElement, cellSize: () => number, signal: AbortSignal): Part {
  const gauge = element("div", "gauge");
  let [room, boardWidth] = [Number.MAX_SAFE_INTEGER, 0];

  function arrange(): void {
    const wanted = layoutFor(room, "replay" in game.dataset ? Infinity : boardWidth);
    if (game.dataset.layout !== wanted) game.dataset.layout = wanted;
  }

  const resizes = new ResizeObserver(([entry]) => {
    room = entry?.contentRect.width || room; // Off screen, it measures zero.
    arrange();
  });
  resizes.observe(gauge);
  signal.addEventListener("abort", () => resizes.disconnect());

  function show(snapshot: Snapshot): void {
    boardWidth = sizeOf(snapshot)[1] * cellSize();
    arrange();
  }

  return { element: gauge, show };
}
