// How a cell looks, and what a screen reader calls it.

export type Cell = readonly [row: number, col: number];

/** What a marked cell is. Each has a colour and a shape: a green tick, an amber diamond and a red cross. */
export type Tone = "safe" | "guess" | "mistake";

/** All that is drawn in one cell. */
export interface Look {
  state: string;
  /** Words for what is drawn on top, set apart by spaces: keys of MARKS. */
  marks: string;
  tone?: Tone | undefined;
  /** The chance of a mine in percent, where the odds are shown. */
  odds?: number | undefined;
  /** What the cell shows, what it is called and its colours, in place of those that go with its state. */
  text?: string;
  spoken?: string;
  colors?: { fill: string; ink: string };
  /** Small text in a corner. */
  note?: string;
  /** For a screen reader, the number that a fill keeps for the cell. */
  number?: string;
}

/** The state for each character of Game.view(). A count stands for itself. */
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

/** What a screen reader calls a state, where that is not its name. */
const SPOKEN: Record<string, string> = {
  "0": "empty",
  question: "question mark",
  detonated: "detonated mine",
  "flagged-mine": "flagged mine",
  "wrong-flag": "wrong flag",
};

/** What a screen reader says of each mark. */
const MARKS: Record<string, string> = {
  hint: "hinted",
  reason: "a reason for the hint",
  named: "named in the message",
  proved: "a proved mine",
  pending: "waiting for the kernel",
  played: "the move under review",
  better: "a better cell",
  wrong: "a mistake",
  mine: "hides a mine",
  start: "the start",
  goal: "the goal",
  path: "on the path of calls",
  route: "on the path to the goal",
  visited: "visited",
  picked: "the cell of the picked call",
  current: "the current cell",
  waiting: "waiting",
  seen: "seen",
  answer: "the last answer",
  miss: "your wrong guess",
};

export const stateOf = (label = "#"): string => STATES[label] ?? label;
export const isOpen = (state: string): boolean => state.length === 1;
export const canOpen = (state: string): boolean => state === "covered" || state === "question";
export const same = (one?: Cell | null, other?: Cell | null): boolean =>
  one?.[0] === other?.[0] && one?.[1] === other?.[1];

/** A cell and its eight neighbours, of which some may lie off the board. */
export function block([row, col]: Cell): Cell[] {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right): Cell => [row + down, col + right]));
}

/** The sentence that stands for the figures of all the cells away from the numbers, which share one chance. */
export const oddsElsewhere = (percent: number): string => `Chance of a mine where no figure shows: ${percent}%.`;

/** Gives a cell its look. It touches only what differs from the `old` one, since a flood paints hundreds at once. */
export function paint(node: HTMLElement, [row, col]: Cell, look: Look, old: Look = { state: "", marks: "" }): void {
  const { state, marks, tone, odds, spoken, colors, note, number } = look;
  if (colors?.fill !== old.colors?.fill) {
    node.style.backgroundColor = colors?.fill ?? "";
    node.toggleAttribute("data-colored", Boolean(colors));
    node.style.color = colors?.ink ?? "";
  }
  if (tone !== old.tone) setOptional(node, "data-tone", tone ?? "");
  if ((note ?? "") !== (old.note ?? "")) {
    setOptional(node, "data-note", note ?? "");
    setLength(node, "--msw-note-letters", note ?? "", old.note ?? "");
  }
  if (textOf(look) !== textOf(old)) {
    node.textContent = textOf(look);
    setLength(node, "--msw-letters", textOf(look), textOf(old));
  }
  const isCalledTheSame = spoken === old.spoken && number === old.number;
  if (state === old.state && marks === old.marks && odds === old.odds && isCalledTheSame) return;
  if (state !== old.state) node.setAttribute("data-state", state);
  if (marks !== old.marks) setOptional(node, "data-marks", marks);
  if (odds !== old.odds) setOptional(node, "data-odds", String(odds ?? ""));
  let name = `Row ${row}, column ${col}: ${spoken ?? SPOKEN[state] ?? state}`;
  if (number) name += `, ${number}`;
  if (marks) for (const mark of marks.split(" ")) name += `, ${MARKS[mark]}`;
  node.setAttribute("aria-label", odds === undefined ? name : `${name}, ${odds}% chance of a mine`);
}

function textOf({ state, odds, text }: Look): string {
  if (text !== undefined) return text;
  if (odds !== undefined) return String(odds);
  if (state === "question") return "?";
  return state !== "0" && isOpen(state) ? state : "";
}

/** The styles shrink a text to fit its length. One letter always fits, so most cells need no style of their own. */
function setLength(node: HTMLElement, property: string, text: string, old: string): void {
  if (text.length > 1) node.style.setProperty(property, String(text.length));
  else if (old.length > 1) node.style.removeProperty(property);
}

function setOptional(node: HTMLElement, name: string, value: string): void {
  if (value) node.setAttribute(name, value);
  else node.removeAttribute(name);
}
