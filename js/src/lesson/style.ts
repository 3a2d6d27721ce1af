// A problem's style: the faces of its cells, and its words. The types mirror render/style.py, which explains them.

export interface Face {
  state: string;
  name: string;
  fill: string;
  text: string;
  mine: boolean;
  note: string;
}

export interface Words {
  done: string;
  count: string;
  groups: string;
  question: string;
  edit_switch: string;
  edit_advice: string;
  edit_gesture: "mine" | "land" | "paint";
}

export interface Style {
  faces: Record<string, Face>;
  updated: Record<string, Face>;
  others: [Face, ...Face[]];
  words: Words;
  legend: string[];
  marks_visits: boolean;
  /** The keys of `faces` in Python's order, by which an edit names one. */
  brushes: string[];
  /** The fills from the first cell that opened to the last. */
  order: string[];
  /** The fill of a cell that shows its distance, and of one on the path to the goal. */
  floor: string;
  route: string;
  /** For each fill, the colour of text on it. */
  inks: Record<string, string>;
}

/** The face of a cell that was `given` so, and that the fill has since given this `label`, if any. */
export function faceOf({ faces, updated, others }: Style, given: string, label?: string): Face {
  const [known, key] = label === undefined ? [faces, given] : [updated, label];
  if (Object.hasOwn(known, key)) return known[key] as Face;
  const other = others.at((key.charCodeAt(0) - "A".charCodeAt(0)) % others.length) ?? others[0];
  return { ...other, name: other.name.replace("{}", () => key), text: other.text.replace("{}", () => key) };
}

/** The face of a cell in a run that keeps a `number` for some cells. `Style.numbered_face` explains the rule. */
export function numberedFace(style: Style, given: string, label?: string, number?: string | null): Face {
  const face = faceOf(style, given, label);
  if (!style.marks_visits) return { ...face, note: number ?? "" };
  if (number) return { ...face, fill: style.floor, text: number, note: label === undefined ? face.text : "" };
  if (label === undefined && number === "") return { ...face, text: "" };
  return /\d$/.test(face.text) ? { ...face, text: "", note: face.text } : face;
}

/** The fill of the cell that opened after `before` others, in a run that opens `total`. */
export function orderFill({ order }: Style, before: number, total: number): string {
  return order[Math.round((before * (order.length - 1)) / Math.max(total - 1, 1))] ?? "";
}

export const colorsOf = ({ inks }: Style, fill: string) => (fill ? { fill, ink: inks[fill] ?? "" } : undefined);
