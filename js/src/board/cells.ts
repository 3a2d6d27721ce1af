// How a cell looks, and what a screen reader calls it.

export type Cell = readonly [row: number, col: number];

export interface Look {
  state: string;
  /** Words for what is drawn on top, set apart by spaces: keys of MARKS. */
  marks: string;
  /** The chance of a mine in percent, where the odds are shown. */
  odds?: number | undefined;
}

/** From the characters of Game.view(). A count stands for itself. */
const STATES: Record<string, string> = {
  "#": "covered",
  F: "flag",
  "?": "question",
  ".": "0",
  "*": "mine",
  "+": "flagged-mine",
  "!": "detonated",
  x: "wrong-flag",
};

const SPOKEN: Record<string, string> = { "0": "empty", question: "question mark", detonated: "detonated mine" };

const MARKS: Record<string, string> = {
  hint: "hinted",
  reason: "a reason for the hint",
  mine: "hides a mine",
  start: "the start",
  current: "the current cell",
  waiting: "waiting",
  seen: "seen",
};

export const stateOf = (label = "#"): string => STATES[label] ?? label;
export const isOpen = (state: string): boolean => /^\d$/.test(state);
export const same = (one: Cell | null, other: Cell | null): boolean =>
  one?.[0] === other?.[0] && one?.[1] === other?.[1];

export function paint(node: HTMLElement, [row, col]: Cell, { state, marks, odds }: Look): void {
  const words = [`Row ${row}, column ${col}: ${SPOKEN[state] ?? state.replace("-", " ")}`];
  node.dataset.state = state;
  setOptional(node, "data-marks", marks || undefined);
  setOptional(node, "data-odds", odds);
  for (const mark of marks.split(" ")) if (mark in MARKS) words.push(MARKS[mark] as string);
  if (odds !== undefined) words.push(`${odds}% chance of a mine`);
  node.setAttribute("aria-label", words.join(", "));
  node.textContent =
    odds !== undefined ? String(odds) : state === "question" ? "?" : /^[1-8]$/.test(state) ? state : "";
}

function setOptional(node: HTMLElement, name: string, value: string | number | undefined): void {
  if (value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, String(value));
}
