// The arrows over a board: the path of a recursion's calls, or which cell put each one in to wait.

import { type Cell, same } from "../board/cells";
import { TINY_CELL } from "./layout";
import { nameOf, type State } from "./recording";

type Arrow = [from: Cell, to: Cell];

const SVG = "http://www.w3.org/2000/svg";
const CELL = 100; // In the drawing's own units, as are the next three.
const CLEARANCE = 29; // An arrow stops short of a cell's centre, where its text is.
const PATH_CLEARANCE = 13; // A path on the game's board leads through empty cells, so it can be all but joined up.
const HEAD = 12;

export function arrowLayer() {
  const node = document.createElementNS(SVG, "svg");
  node.classList.add("msw-arrows");
  node.ariaHidden = "true";
  // Each kind is one path, however many arrows it has.
  const paths = (["halo", "past", "live", "path"] as const).map((kind) => {
    const path = node.appendChild(document.createElementNS(SVG, "path"));
    path.dataset.arrows = kind;
    return [kind, path] as const;
  });

  /** `onColors` says that cells have colours of their own. A halo then sets the arrows off from any of them. */
  function show({ arrows, waiting, cell, path }: State, rows: number, cols: number, side: number, onColors: boolean) {
    node.setAttribute("viewBox", `${-CELL / 2} ${-CELL / 2} ${cols * CELL} ${rows * CELL}`);
    node.style.cssText = `--msw-pixel: ${CELL / side}px; width: ${cols * side}px; height: ${rows * side}px`;
    node.toggleAttribute("data-on-colors", onColors);
    const isLive = ([, to]: Arrow) => same(to, cell) || waiting.has(nameOf(to));
    const shapes = {
      past: side > TINY_CELL ? shapeOf(arrows.filter((arrow) => !isLive(arrow))) : "",
      live: shapeOf(arrows.filter(isLive)),
      path: shapeOf(
        path.slice(1).map((to, index) => [path[index] ?? to, to]),
        onColors ? CLEARANCE : PATH_CLEARANCE,
      ),
    };
    const halo = onColors && side > TINY_CELL ? Object.values(shapes).join("") : "";
    for (const [kind, each] of paths) each.setAttribute("d", kind === "halo" ? halo : shapes[kind]);
  }

  return { element: node, show };
}

function shapeOf(arrows: Arrow[], clearance = CLEARANCE): string {
  let shape = "";
  for (const [[fromRow, fromCol], [toRow, toCol]] of arrows) {
    const cells = Math.hypot(toCol - fromCol, toRow - fromRow);
    if (!cells) continue;
    const [right, down] = [(toCol - fromCol) / cells, (toRow - fromRow) / cells];
    /** The point that lies so far back from the centre of the cell pointed at, and so far to one side. */
    const point = (back: number, aside = 0) =>
      `${Math.round(toCol * CELL - right * back + down * aside)} ${Math.round(toRow * CELL - down * back - right * aside)}`;
    const clear = clearance * Math.min(cells, Math.SQRT2);
    const tip = point(clear);
    shape += `M${point(cells * CELL - clear)} ${tip}M${point(clear + HEAD, HEAD)} ${tip} ${point(clear + HEAD, -HEAD)}`;
  }
  return shape;
}
