// Mouse and touch on the board.

import { type Cell, same } from "../board/cells";
import type { Grid } from "../board/grid";
import { timer } from "../dom";

/** What the player did. What it means for a given cell is up to the caller. */
export type Gesture = "primary" | "secondary" | "both";

export interface Hands {
  /** A gesture is held over a cell, or with null no longer. */
  hold(gesture: Gesture, cell: Cell | null): void;
  release(gesture: Gesture, cell: Cell): void;
}

const LEFT = 1;
const RIGHT = 2;
const LONG_PRESS = 400;
const SWIPE = 10;
const AFTER_TOUCH = 600;

export function bindPointer(grid: Grid, hands: Hands, signal: AbortSignal): void {
  bindMouse(grid, hands, signal);
  bindTouch(grid, hands, signal);
  grid.board.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation(); // JupyterLab opens a menu of its own otherwise.
  });
}

// These are mouse events, since pointer events do not report a second button going down.
function bindMouse(grid: Grid, hands: Hands, signal: AbortSignal): void {
  let gesture: Gesture | null = null;
  let pressedAt = -Infinity;
  let touchedAt = -Infinity;

  // Some iOS releases follow a tap with mouse events, although it was cancelled.
  const echoesTouch = (event: Event) => event.timeStamp - touchedAt < AFTER_TOUCH;
  for (const type of ["pointerdown", "pointerup"] as const) {
    grid.board.addEventListener(type, (event) => {
      if (event.pointerType === "touch") touchedAt = event.timeStamp;
    });
  }

  function end(cell: Cell | null): void {
    if (!gesture) return;
    if (cell) hands.release(gesture, cell);
    else hands.hold(gesture, null);
    gesture = null; // Of two buttons, the first to come up acts and the second does nothing.
  }

  grid.board.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    if (!cell || event.button > 2) return;
    event.preventDefault(); // No text selection, and no scrolling by the middle button.
    event.stopPropagation(); // JupyterLab would take the focus for its own cell.
    if (echoesTouch(event)) return;
    grid.focus(cell, false);
    if (event.button === 1 || event.buttons === (LEFT | RIGHT)) gesture = "both";
    else gesture = event.button === 2 || event.ctrlKey || event.metaKey ? "secondary" : "primary";
    hands.hold(gesture, cell);
  });
  const anywhere = { signal, capture: true };
  window.addEventListener(
    "mousemove",
    (event) => {
      if (!event.buttons) end(null); // The button came up where this page could not see it.
      if (gesture) hands.hold(gesture, grid.cellOf(event));
    },
    anywhere,
  );
  window.addEventListener("mouseup", (event) => end(grid.cellOf(event)), anywhere);

  // Voice control and some screen readers send a click with no press before it.
  for (const type of ["mouseup", "pointerup"]) {
    grid.board.addEventListener(type, (event) => {
      pressedAt = event.timeStamp;
    });
  }
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    const alone = !event.detail && event.timeStamp - pressedAt > 100 && !echoesTouch(event);
    if (cell && alone) hands.release("primary", cell);
  });
}

function bindTouch(grid: Grid, hands: Hands, signal: AbortSignal): void {
  const longPress = timer(signal);
  let touch: { cell: Cell; x: number; y: number } | null = null;

  function end(gesture?: Gesture): void {
    if (!touch) return;
    longPress.stop();
    if (gesture) hands.release(gesture, touch.cell);
    else hands.hold("primary", null);
    touch = null;
  }

  grid.board.addEventListener("pointerdown", (event) => {
    const cell = grid.cellOf(event);
    if (event.pointerType !== "touch" || !cell) return;
    event.preventDefault(); // Or the browser follows a tap with mouse events.
    end();
    if (!event.isPrimary) return; // Two fingers are a zoom.
    touch = { cell, x: event.clientX, y: event.clientY };
    hands.hold("primary", cell);
    longPress.set(LONG_PRESS, () => end("secondary"));
  });
  grid.board.addEventListener("pointermove", (event) => {
    if (touch && Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > SWIPE) end();
  });
  grid.board.addEventListener("pointerup", (event) => {
    end(touch && same(grid.cellOf(event), touch.cell) ? "primary" : undefined);
  });
  grid.board.addEventListener("pointercancel", () => end());
}
