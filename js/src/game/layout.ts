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

export interface Room extends Size {
  /** The width that a scrollbar takes. On a phone it takes none. */
  scrollbar: number;
}

/** The controls stand beside the board, in one row above it, or in several rows. */
type Name = "beside" | "around" | "narrow";

export interface Layout {
  name: Name;
  /** Whether the board stands upright, with its rows running down the screen. */
  turned: boolean;
  /** The side of a cell. */
  side: number;
  /** The height past which the board scrolls. */
  boardHeight: number;
  /** The height past which the menu scrolls. */
  menuHeight: number;
  /** Whether there is room beside the board for a large face and large counters. */
  isTall: boolean;
}

export interface LayoutOptions {
  /** The side of a cell. Where cells may be fitted, it is used only for a board that has to scroll. */
  cellSize: number;
  /** The largest side to which cells may be fitted, or undefined if `cellSize` was asked for. */
  fitUpTo: number | undefined;
  reviewing: boolean;
}

// In pixels, as game.css has them. These are what each layout needs besides the board and its rulers.
const CONTROLS: Record<Name, Size> = {
  beside: { width: 282, height: 16 },
  around: { width: 26, height: 118 },
  narrow: { width: 11, height: 216 },
};
/** How much taller the review is than what it replaces under the board. */
const REVIEW: Record<Name, number> = { beside: 0, around: 56, narrow: 90 };
/** The height that the menu leaves to the row with its button, and beside the board to the toolbar too. */
const AROUND_THE_MENU: Record<Name, number> = { beside: 120, around: 60, narrow: 68 };
const ONE_ROW = 780; // What all the controls need to share a row.
const PHONE: Size = { width: 500, height: 400 }; // A phone has less than one of these, as it is held.
const WRAPS_BELOW = 340; // In less width, as in a notebook on a phone, a message takes two lines more.
const TWO_LINES = 36;
const RULER = 14;
const SMALLEST_CELL = 16; // A board that scrolls is better than smaller cells.
const SMALLEST_ON_A_PHONE = 13; // But these are better than a board that scrolls both ways.
const COMFORTABLE_CELL = 20;
const TALL_BOARD = 390;
const LEAST_SCROLLED = 180;
const TALLEST_UNFITTED = 640;
const LAPTOP: Room = { width: 930, height: 530, scrollbar: 0 };

/** The layout with nothing beside the board. */
export const stacked = ({ width }: Size): Name => (width >= ONE_ROW ? "around" : "narrow");

/**
 * The layout that shows the board best. That is the whole of it in the largest cells, or else its whole width, or else
 * as much as there is room for. Of two that are as good, "beside" wins.
 */
export function layoutFor(room: Room, size: Cell, { cellSize, fitUpTo, reviewing }: LayoutOptions): Layout {
  const turned = fitUpTo !== undefined && isBetterTurned(room, size);
  const [down, across] = turned ? [size[1], size[0]] : size;
  const widthIn = (name: Name) => room.width - CONTROLS[name].width - widthOfNumbers(down, turned);
  const wrapped = room.width < WRAPS_BELOW ? TWO_LINES : 0;
  const heightIn = (name: Name) => room.height - CONTROLS[name].height - RULER - wrapped;
  const takenIn = (name: Name) => (reviewing ? REVIEW[name] : 0);
  const bestBy = (worth: (name: Name) => number) =>
    worth("beside") >= worth(stacked(room)) ? "beside" : stacked(room);

  function sideOfWhole(name: Name, taken = 0): number {
    return Math.floor(Math.min(widthIn(name) / across, (heightIn(name) - taken) / down, fitUpTo ?? 0));
  }

  function sideOfScrolled(name: Name): number {
    const side = Math.floor((widthIn(name) - room.scrollbar) / across);
    const smallest = isPhone(room) ? SMALLEST_ON_A_PHONE : SMALLEST_CELL;
    return fitUpTo && side >= smallest ? Math.min(side, cellSize) : cellSize;
  }

  function areaInSight(name: Name): number {
    const side = sideOfScrolled(name);
    return Math.min(across * side, widthIn(name)) * Math.min(down * side, fitUpTo ? heightIn(name) : TALLEST_UNFITTED);
  }

  function layout(name: Name, side: number): Layout {
    const height = Math.max(heightIn(name) - takenIn(name), fitUpTo ? LEAST_SCROLLED : TALLEST_UNFITTED);
    const isTall = Math.min(down * side, height) >= TALL_BOARD;
    return { name, turned, side, boardHeight: RULER + height, menuHeight: room.height - AROUND_THE_MENU[name], isTall };
  }

  const whole = bestBy(sideOfWhole);
  if (sideOfWhole(whole) >= (turned ? COMFORTABLE_CELL : SMALLEST_CELL)) {
    const legible = Math.min(sideOfWhole(whole), COMFORTABLE_CELL); // A review shrinks the cells no further than this.
    return layout(whole, Math.max(sideOfWhole(whole, takenIn(whole)), legible));
  }
  const scrolled = bestBy(areaInSight);
  return layout(scrolled, sideOfScrolled(scrolled));
}

const isPhone = ({ width, height }: Size): boolean => width < PHONE.width || height < PHONE.height;

/** Whether a board is too wide for a phone as it lies, and fits the width once it stands upright. */
function isBetterTurned(room: Room, [rows, cols]: Cell): boolean {
  const isOnItsSide = room.width >= PHONE.width; // A player holds it so in order to see a wide board as it lies.
  const width = room.width - CONTROLS[isOnItsSide ? "beside" : "narrow"].width - room.scrollbar;
  const lying = (width - widthOfNumbers(rows, false)) / cols;
  const upright = (width - widthOfNumbers(cols, true)) / rows;
  const isTooWide = lying < (isOnItsSide ? SMALLEST_ON_A_PHONE : COMFORTABLE_CELL);
  return isPhone(room) && isTooWide && cols > rows && upright >= SMALLEST_ON_A_PHONE;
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
    const scrollbar = node.offsetWidth - node.clientWidth;
    room = { width: node.offsetWidth, height: visibleHeight(node.parentElement), scrollbar };
    onChange();
  }

  onResize(node, signal, measure);
  window.addEventListener("resize", measure, { signal });
  return { element: node, room: () => room };
}
