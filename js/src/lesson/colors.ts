// The colours of cells. render/colors.py has the same ones for the pictures.

export interface Colors {
  fill: string;
  ink: string;
}

/** They differ in lightness as well as in hue, and each cell shows its digit too. */
const PAINTS = "#f7f7f7 #0b5394 #e69f00 #007a5a #f5e96b #882255 #88ccee #b84a00 #222222 #cc79a7".split(" ");
const ISLANDS = "#e69f00 #007a5a #f5e96b #882255 #0b5394 #cc79a7 #b84a00".split(" ");
/** From the first cell that opened to the last. They darken all the way, so they read without colour vision. */
export const ORDER = "#eaf8d8 #c2ebb8 #93dbb0 #62c6b1 #3fabb6 #2374a8 #3557a0 #3f3a8c #35206b".split(" ");

/** A fill, with whichever ink reads better on it. */
function inked(fill: string): Colors {
  const channel = (at: number) => Number.parseInt(fill.slice(at, at + 2), 16);
  const brightness = 0.3 * channel(1) + 0.59 * channel(3) + 0.11 * channel(5);
  return { fill, ink: brightness > 128 ? "#10141c" : "#ffffff" };
}

const [paints, islands, order] = [PAINTS.map(inked), ISLANDS.map(inked), ORDER.map(inked)];
const UNKNOWN = inked("#999999");
export const WATER = inked("#d7ecfa");
export const LAND = inked("#6e675c");

/** A fill may write anything in a cell, and not only a digit. */
export const paintColors = (label: string): Colors => paints[Number(label)] ?? UNKNOWN;
export const islandColors = (number: number): Colors => islands[(number - 1) % islands.length] ?? UNKNOWN;
/** For the cell that opened after `before` others, in a run that opens `all`. */
export const orderColors = (before: number, all: number): Colors =>
  order[Math.floor((before * (order.length - 1)) / Math.max(all - 1, 1) + 0.5)] ?? UNKNOWN;
