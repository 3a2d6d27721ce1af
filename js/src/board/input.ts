// Input on a grid: the keyboard, the mouse and touch.

import { isHostKey } from "../frame";
import { timer } from "../lifetime";
import { type Cell, same } from "./cells";
import type { Grid } from "./grid";

const PAGE = 10; // Rows.
const LEFT = 1; // Bits of MouseEvent.buttons.
const RIGHT = 2;
const SWIPE = 10; // Pixels.
const SAME_SPOT = 24;
const LONG_PRESS = 400; // Milliseconds.
const DOUBLE_CLICK = 500;
const AFTER_TOUCH = 600;

/** Lets the arrows move the cursor as they point. `actions` are by key, in lower case, and get the cursor's cell. */
export function bindKeyboard(grid: Grid, actions: Record<string, (cell: Cell) => void>): void {
  grid.board.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    const key = event.key.toLowerCase();
    const target = destination(key, grid.transposed(grid.cursor), event.ctrlKey || event.metaKey);
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[key];
    if (target) {
      grid.focus(grid.transposed(target), { focusVisible: true });
      grid.bringIntoSight(grid.cursor);
      grid.nodeAt(grid.cursor)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (action && !event.repeat) {
      action(grid.cursor);
    }
    if (target || action) event.preventDefault();
  });
}

/** The place on the screen to which a key moves the cursor, if it is such a key. It may lie off the board. */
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

/** The mouse button in use. A tap is the primary one, and a long press the secondary. */
export type Button = "primary" | "secondary" | "both";

/** What a board does about a button, which is up to the caller. */
export interface PointerHandlers {
  /** A button is held over a cell, or with null no longer. */
  hold(button: Button, cell: Cell | null): void;
  release(button: Button, cell: Cell): void;
}

/** Reports the mouse and touch on a grid's cells. */
export function bindPointer(grid: Grid, handlers: PointerHandlers, signal: AbortSignal): void {
  const isStray = strayPresses(grid, signal);
  bindMouse(grid, handlers, isStray, signal);
  bindTouch(grid, handlers, isStray, signal);
  grid.board.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation(); // JupyterLab opens a menu of its own otherwise.
  });
}

/**
 * Gives a test for a stray press: the second half of a double click whose first half was not on a cell.
 * That first half may have taken a cover or a button away, and left a cell under the pointer.
 */
function strayPresses(grid: Grid, signal: AbortSignal): () => boolean {
  let offBoard: PointerEvent | undefined; // The last press, unless it was meant for a cell.
  let repeatsIt = false;

  function onPress(press: PointerEvent): void {
    const last = offBoard;
    const near = last && Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) < SAME_SPOT;
    repeatsIt = Boolean(near && press.timeStamp - last.timeStamp < DOUBLE_CLICK);
    offBoard = repeatsIt || !grid.cellOf(press) ? press : undefined;
  }

  window.addEventListener("pointerdown", onPress, { signal, capture: true });
  return () => repeatsIt;
}

// These are mouse events, since pointer events do not report a second button going down.
function bindMouse(grid: Grid, handlers: PointerHandlers, isStray: () => boolean, signal: AbortSignal): void {
  let button: Button | null = null;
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
    if (!button) return;
    if (cell) handlers.release(button, cell);
    else handlers.hold(button, null);
    button = null; // Of two buttons, the first to come up acts and the second does nothing.
  }

  grid.board.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    if (!cell || event.button > 2) return;
    event.preventDefault(); // No text selection, and no scrolling by the middle button.
    event.stopPropagation(); // JupyterLab would take the focus for its own cell.
    if (echoesTouch(event) || isStray()) return;
    grid.focus(cell, { focusVisible: false });
    if (event.button === 1 || event.buttons === (LEFT | RIGHT)) button = "both";
    else button = event.button === 2 || event.ctrlKey || event.metaKey ? "secondary" : "primary";
    handlers.hold(button, cell);
  });
  const anywhere = { signal, capture: true };
  window.addEventListener(
    "mousemove",
    (event) => {
      if (!event.buttons) end(null); // The button came up where this page could not see it.
      if (button) handlers.hold(button, grid.cellOf(event));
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
    if (cell && alone) handlers.release("primary", cell);
  });
}

function bindTouch(grid: Grid, handlers: PointerHandlers, isStray: () => boolean, signal: AbortSignal): void {
  const longPress = timer(signal);
  let touch: { cell: Cell; x: number; y: number } | null = null;

  function end(button?: Button): void {
    if (!touch) return;
    longPress.stop();
    if (button) handlers.release(button, touch.cell);
    else handlers.hold("primary", null);
    touch = null;
  }

  grid.board.addEventListener("pointerdown", (event) => {
    const cell = grid.cellOf(event);
    if (event.pointerType !== "touch" || !cell) return;
    event.preventDefault(); // Or the browser follows a tap with mouse events.
    end();
    if (!event.isPrimary || isStray()) return; // Two fingers are a zoom.
    touch = { cell, x: event.clientX, y: event.clientY };
    handlers.hold("primary", cell);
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
