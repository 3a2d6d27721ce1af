// What is drawn over a board and round it: arrows, and the current cell when that is off the board.

import type { Cell, Look } from "../board/cells";
import { TINY_CELL } from "./layout";
import type { Scene } from "./pane";
import { type Arrow, cellOf, type Lesson, type State } from "./recording";

type Point = [x: number, y: number];

const SVG = "http://www.w3.org/2000/svg";
const CELL = 100; // In the drawing's own units, as are the next four.
const CLEARANCE = 29; // An arrow stops short of a cell's centre, where its text is.
const LIFT = 29; // A text of three letters or more is wider than that, so a level arrow passes above it.
const HEAD = 12;
const FRAME_INSET = 5;
const MARGIN = 0.5; // In cells.
const WIDEST_MARGIN = 24; // In pixels. With more, the rulers would seem to belong to no cell.
const margins = new WeakMap<Lesson, number>();

const sizeOf = ({ grid }: Lesson): Cell => [grid.length, [...(grid[0] ?? "")].length];

export function isOffTheBoard(lesson: Lesson, cell: Cell | null): boolean {
  const [rows, cols] = sizeOf(lesson);
  return cell !== null && (Math.min(...cell) < 0 || cell[0] >= rows || cell[1] >= cols);
}

/** A lesson has a margin from its first step to its last, if any step is about a cell off the board. */
function marginOf(lesson: Lesson): number {
  if (!margins.has(lesson)) {
    const cells = lesson.recordings.flatMap((each) => Array.from(new Set(each.cells), (item) => cellOf(each, item)));
    margins.set(lesson, cells.some((cell) => isOffTheBoard(lesson, cell)) ? MARGIN : 0);
  }
  return margins.get(lesson) ?? 0;
}

/** The rows and columns that a board takes up, with its margin. */
export function extentOf(lesson: Lesson): [rows: number, cols: number] {
  const [[rows, cols], margin] = [sizeOf(lesson), marginOf(lesson)];
  return [rows + 2 * margin, cols + 2 * margin];
}

/** The arrows of each kind. Once the path to the goal is found, it has the only ones. */
export function arrowsOf({ arrows, path, way, route }: State, order: boolean) {
  const along = (cells: Cell[]) => cells.slice(1).map((to, index): Arrow => [cells[index] ?? to, to]);
  if (order) return { live: [], path: [], route: [] };
  if (route.length) return { live: [], path: [], route: along(route) };
  return { live: arrows, path: along(path.length ? path : way), route: [] };
}

export function arrowLayer() {
  const node = document.createElementNS(SVG, "svg");
  node.classList.add("msw-arrows");
  node.ariaHidden = "true";
  // Each kind is one path, however many arrows it has.
  const paths = (["outside", "halo", "live", "path", "route"] as const).map((kind) => {
    const path = node.appendChild(document.createElementNS(SVG, "path"));
    path.dataset.arrows = kind;
    return [kind, path] as const;
  });

  /** `looks` are those of the board's cells. Where they have colours of their own, a halo sets the arrows off. */
  function show({ lesson, state, order, layout: { side } }: Scene, looks: Look[]): void {
    const onColors = looks.some(({ colors }) => colors);
    const lift = looks.some(({ text = "" }) => text.length > 2) ? LIFT : 0;
    const [rows, cols] = sizeOf(lesson);
    const pixels = Math.min(Math.floor(side * marginOf(lesson)), WIDEST_MARGIN);
    const margin = (pixels * CELL) / side;
    const [width, height] = [cols * side + 2 * pixels, rows * side + 2 * pixels];
    node.parentElement?.style.setProperty("--msw-margin", `${pixels}px`);
    node.setAttribute("viewBox", `${-margin} ${-margin} ${cols * CELL + 2 * margin} ${rows * CELL + 2 * margin}`);
    node.style.cssText = `--msw-pixel: ${CELL / side}px; width: ${width}px; height: ${height}px`;
    node.toggleAttribute("data-on-colors", onColors);

    /** Where a row or a column begins and ends. Any that is off the board is the margin, however far off it is. */
    function span(index: number, count: number): [number, number] {
      if (index < 0) return [-margin, 0];
      return index < count ? [index * CELL, (index + 1) * CELL] : [count * CELL, count * CELL + margin];
    }

    const middle = ([start, end]: [number, number]) => (start + end) / 2;
    const centre = ([row, col]: Cell): Point => [middle(span(col, cols)), middle(span(row, rows))];
    const shapeOf = (arrows: Arrow[]) => arrows.map(([from, to]) => arrow(centre(from), centre(to), lift)).join("");
    const { live, path, route } = arrowsOf(state, order);
    const shapes = { live: shapeOf(live), path: shapeOf(path), route: shapeOf(route) };
    const halo = onColors && side > TINY_CELL ? Object.values(shapes).join("") : "";
    const { cell } = state;
    const outside = cell && isOffTheBoard(lesson, cell) ? frame(span(cell[1], cols), span(cell[0], rows)) : "";
    for (const [kind, each] of paths) each.setAttribute("d", { ...shapes, halo, outside }[kind]);
  }

  return { element: node, show };
}

function frame([left, right]: [number, number], [top, bottom]: [number, number]): string {
  return `M${left + FRAME_INSET} ${top + FRAME_INSET}H${right - FRAME_INSET}V${bottom - FRAME_INSET}H${left + FRAME_INSET}z`;
}

function arrow([fromX, fromY]: Point, [toX, toY]: Point, lift: number): string {
  const length = Math.hypot(toX - fromX, toY - fromY);
  if (!length) return "";
  const [right, down] = [(toX - fromX) / length, (toY - fromY) / length];
  const endY = down ? toY : toY - lift;
  /** The point that lies so far back from the centre of the cell pointed at, and so far to one side. */
  const point = (back: number, aside = 0) =>
    `${Math.round(toX - right * back + down * aside)} ${Math.round(endY - down * back - right * aside)}`;
  const clear = CLEARANCE * Math.min(length / CELL, Math.SQRT2);
  const tip = point(clear);
  return `M${point(length - clear)} ${tip}M${point(clear + HEAD, HEAD)} ${tip} ${point(clear + HEAD, -HEAD)}`;
}
