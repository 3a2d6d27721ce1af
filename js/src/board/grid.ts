// A scrolling grid of cells. On a large board only those in sight are in the page.

import { element } from "../dom";
import { onResize } from "../lifetime";
import { type Cell, type Look, paint } from "./cells";

const ALL_CELLS_UP_TO = 2500;
const OVERSCAN = 2;
const UNMEASURED = 640; // Pixels to assume for a board that is not on screen, where it measures zero.
const DIGIT_WIDTH = 6.5;
const LETTER_WIDTH = 4;
const LINE_HEIGHT = 11;

interface DrawnCell {
  node: HTMLElement;
  look?: Look;
  gap?: number;
}

interface DrawnRow {
  node: HTMLElement;
  cells: Map<number, DrawnCell>;
}

/**
 * The cells of a board with their rulers, and a cursor for the keyboard.
 * A board that is `turned` has its rows running down the screen. Its cells keep their names and their order in the page.
 */
export class Grid {
  readonly board = element("div", "board", { role: "grid" });
  private readonly rulers = { rows: new Ruler("rows"), cols: new Ruler("cols") };
  readonly element = element("div", "scroller", { tabindex: -1 }, this.board);
  rows = 0;
  cols = 0;
  private turned = false;
  /** The one cell that Tab stops at. It stays in the page when it is out of sight, to keep the focus. */
  cursor: Cell = [0, 0];
  private side = 0;
  private lookOf: (cell: Cell) => Look = () => ({ state: "covered", marks: "" });
  private readonly drawn = new Map<number, DrawnRow>();

  constructor(label: string, signal: AbortSignal) {
    this.board.setAttribute("aria-label", label);
    this.element.append(this.rulers.rows.element, this.rulers.cols.element);
    this.board.addEventListener("focusin", (event) => this.setCursor(this.cellOf(event) ?? this.cursor));
    const follow = () => this.isWindowed() && this.draw();
    this.element.addEventListener("scroll", follow, { passive: true });
    onResize(this.element, signal, follow);
  }

  show(rows: number, cols: number, side: number, lookOf: (cell: Cell) => Look, turned = false): void {
    this.lookOf = lookOf;
    if (rows === this.rows && cols === this.cols && side === this.side && turned === this.turned) {
      this.draw();
      return;
    }
    const hadFocus = this.board.matches(":focus-within");
    if (turned !== this.turned) this.clear();
    Object.assign(this, { rows, cols, side, turned });
    const [down, across] = this.transposed([rows, cols]);
    this.board.style.cssText = `--msw-side: ${side}px; width: ${across * side}px; height: ${down * side}px`;
    this.board.classList.toggle("msw-turned", turned);
    this.board.setAttribute("aria-rowcount", String(rows));
    this.board.setAttribute("aria-colcount", String(cols));
    this.rulers.rows.reset(rows, side, turned);
    this.rulers.cols.reset(cols, side, turned);
    this.setCursor(this.onBoard(this.cursor));
    this.draw();
    if (hadFocus) this.focus(this.cursor);
  }

  /** A cell's place on the screen, or the cell at a place on the screen. They differ only on a turned board. */
  transposed([row, col]: Cell): Cell {
    return this.turned ? [col, row] : [row, col];
  }

  /** The cell of this grid on which an event happened. The path sees into a shadow root, unlike the target. */
  cellOf(event: Event): Cell | null {
    const node = event.composedPath()[0];
    if (!(node instanceof HTMLElement && this.board.contains(node) && node.dataset.row)) return null;
    return [Number(node.dataset.row), Number(node.dataset.col)];
  }

  nodeAt([row, col]: Cell): HTMLElement | undefined {
    return this.drawn.get(row)?.cells.get(col)?.node;
  }

  /** Moves the focus to the cell, or to the nearest one on the board. The browser knows whether to ring it. */
  focus(cell: Cell, options: FocusOptions = {}): void {
    this.setCursor(this.onBoard(cell));
    this.nodeAt(this.cursor)?.focus({ preventScroll: true, ...options });
  }

  /** Brings the cell into sight, and makes it the one that Tab leads to. */
  point(cell: Cell, around = 4): void {
    if (!this.board.matches(":focus-within")) this.setCursor(cell);
    this.bringIntoSight(cell, around);
  }

  /** Scrolls the board, never the page, until the cell and so many cells around it are in sight. */
  bringIntoSight(cell: Cell, around = 1): void {
    const [down, across] = this.transposed(cell);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const nearest = (scroll: number, index: number, room: number) =>
      scrollToShow(scroll, room, index * this.side, this.side, around * this.side);
    this.element.scrollTo(
      nearest(scrollLeft, across, clientWidth - this.board.offsetLeft),
      nearest(scrollTop, down, clientHeight - this.board.offsetTop),
    );
  }

  private clear(): void {
    this.drawn.clear();
    this.board.replaceChildren();
  }

  private onBoard([row, col]: Cell): Cell {
    return [Math.max(0, Math.min(row, this.rows - 1)), Math.max(0, Math.min(col, this.cols - 1))];
  }

  private setCursor(cell: Cell): void {
    this.nodeAt(this.cursor)?.setAttribute("tabindex", "-1");
    this.cursor = cell;
    if (!this.nodeAt(cell)) this.draw();
    this.nodeAt(cell)?.setAttribute("tabindex", "0");
  }

  private isWindowed(): boolean {
    return this.rows * this.cols > ALL_CELLS_UP_TO;
  }

  private inSight(axis: 0 | 1): number[] {
    let [first, end] = [0, axis ? this.cols : this.rows];
    if (this.isWindowed()) {
      const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
      const scroll = this.transposed([scrollTop, scrollLeft])[axis];
      const room = this.transposed([clientHeight, clientWidth])[axis] || UNMEASURED;
      first = Math.max(first, Math.floor(scroll / this.side) - OVERSCAN);
      end = Math.min(end, Math.ceil((scroll + room) / this.side) + OVERSCAN);
    }
    const indexes = Array.from({ length: end - first }, (_, offset) => first + offset);
    return [...new Set([...indexes, this.cursor[axis]])].sort((a, b) => a - b);
  }

  private draw(): void {
    const [rows, cols] = [this.inSight(0), this.inSight(1)];
    this.rulers.rows.draw(rows);
    this.rulers.cols.draw(cols);
    reconcile(this.board, this.drawn, rows, (row) => this.newRow(row));
    for (const [row, { node, cells }] of this.drawn) {
      reconcile(node, cells, cols, (col) => this.newCell(row, col));
      if (this.isWindowed()) this.leaveGaps(cols, cells);
      for (const [col, drawn] of cells) {
        const look = this.lookOf([row, col]);
        paint(drawn.node, [row, col], look, drawn.look);
        drawn.look = look;
      }
    }
  }

  /** Cells flow in their row, which paints far quicker than placing each. A margin stands for those left out. */
  private leaveGaps(cols: number[], cells: DrawnRow["cells"]): void {
    for (const [index, col] of cols.entries()) {
      const [drawn, gap] = [cells.get(col), col - (cols[index - 1] ?? -1) - 1];
      if (!drawn || gap === (drawn.gap ?? 0)) continue;
      drawn.gap = gap;
      drawn.node.style[this.turned ? "marginTop" : "marginLeft"] = `calc(${gap} * var(--msw-side))`;
    }
  }

  private newRow(row: number): DrawnRow {
    const node = element("div", "row", { role: "row", "aria-rowindex": row + 1 });
    node.style[this.turned ? "left" : "top"] = `calc(${row} * var(--msw-side))`;
    return { node, cells: new Map() };
  }

  private newCell(row: number, col: number): DrawnCell {
    const tabindex = row === this.cursor[0] && col === this.cursor[1] ? 0 : -1;
    const attributes = { role: "gridcell", "aria-colindex": col + 1, "data-row": row, "data-col": col, tabindex };
    return { node: element("div", "cell", attributes) };
  }
}

/** The nearest scroll position that shows a stretch, with as much of the margin on each side as there is room for. */
export function scrollToShow(scroll: number, room: number, start: number, length: number, margin: number): number {
  const spare = Math.max(0, Math.min(margin, (room - length) / 2));
  return Math.min(Math.max(scroll, start + length + spare - room), start - spare);
}

/** The row or column numbers beside a grid, since sentences name cells by them. */
class Ruler {
  readonly element: HTMLElement;
  private readonly numbers = new Map<number, { node: HTMLElement }>();
  private side = 0;
  private every = 1;
  private isAtTheLeft = false;

  constructor(private readonly along: "rows" | "cols") {
    this.element = element("div", `ruler ruler-${along}`, { "aria-hidden": "true" });
  }

  reset(count: number, side: number, turned: boolean): void {
    const width = widthOfNumbers(count, turned);
    this.side = side;
    this.isAtTheLeft = this.along === (turned ? "cols" : "rows");
    this.every = numberEvery(side, this.isAtTheLeft ? LINE_HEIGHT : width);
    this.numbers.clear();
    this.element.replaceChildren();
    this.element.dataset.edge = this.isAtTheLeft ? "left" : "top";
    this.element.style.cssText = `--msw-side: ${side}px; width: ${this.isAtTheLeft ? width : count * side}px`;
  }

  draw(indexes: number[]): void {
    const numbered = indexes.filter((index) => index % this.every === 0);
    reconcile(this.element, this.numbers, numbered, (index) => {
      const node = element("span", "", { "data-number": index });
      node.style[this.isAtTheLeft ? "top" : "left"] = `${index * this.side}px`;
      return { node };
    });
  }
}

/** The step between a ruler's numbers: 1, or 2, 5 or 10 where cells are too small for a number each. */
export function numberEvery(side: number, needed: number): number {
  return [1, 2, 5].find((step) => step * side >= needed) ?? 10;
}

/** The pixels that the widest of so many numbers on a ruler needs. On a turned board each has a letter before it. */
export function widthOfNumbers(count: number, turned: boolean): number {
  return Math.ceil(String(count - 1).length * DIGIT_WIDTH) + (turned ? LETTER_WIDTH : 0) + 4;
}

/** Makes the parent's children those with the wanted indexes, in order, and leaves alone the ones that stay. */
function reconcile<Child extends { node: HTMLElement }>(
  parent: HTMLElement,
  children: Map<number, Child>,
  wanted: number[],
  create: (index: number) => Child,
): void {
  if (children.size === wanted.length && wanted.every((index) => children.has(index))) return;
  const stays = new Set(wanted);
  for (const [index, { node }] of children) {
    if (stays.has(index)) continue;
    node.remove();
    children.delete(index);
  }
  let next = parent.firstChild;
  for (const index of wanted) {
    const child = children.get(index) ?? create(index);
    children.set(index, child);
    if (child.node === next) next = next.nextSibling;
    else parent.insertBefore(child.node, next);
  }
}
