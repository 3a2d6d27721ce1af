// A recorded run, and how it stands at any step. The types mirror floodfill/tracing/recording.py, which explains them.

import type { Cell } from "../board/cells";

export type Item = [text: string, cell?: Cell | null];
type Role = "waiting" | "seen" | "none";
type Edit = [step: number, container: number, at: number, removed: number, added: number[]];

export interface Recording {
  name: string;
  source: string[];
  suspect: number;
  ending: string;
  finished: boolean;
  measure: "frontier" | "depth";
  items: Item[];
  sentences: string[];
  containers: [name: string, kind: string, role: Role][];
  names: string[];
  values: string[];
  lines: number[];
  cells: number[];
  says: number[];
  depths: number[];
  opens: number[];
  looks: number[];
  peaks: number[];
  opened: Cell[];
  labels: string[];
  reasons: number[];
  edits: Edit[];
  assignments: number[];
  prints: [step: number, text: string][];
}

export interface Lesson {
  problem: "minesweeper" | "paint" | "islands";
  grid: string[];
  start?: Cell | null;
  color?: number | null;
  /** In a replay, the place of the top left cell on the game's board. */
  replay_of?: Cell | null;
  recordings: [Recording, ...Recording[]];
}

export interface Container {
  name: string;
  kind: string;
  role: Role;
  items: Item[];
}

export interface Variable {
  name: string;
  value: string;
  changed: boolean;
}

export type State = ReturnType<typeof stateAt>;

export const CALLS = "call stack";
const THE_CELL = "\0";
const NONE = -1;

/** A cell as the sentences write it. It also serves as the cell's key in sets and maps. */
export const nameOf = (cell: Cell): string => `(${cell[0]}, ${cell[1]})`;
export const lastStep = (recording: Recording): number => recording.lines.length - 1;
export const itemOf = (recording: Recording, index = NONE): Item => recording.items[index] ?? [""];
/** The cell that a step is about, if any. */
export const cellAt = (recording: Recording, step: number): Cell | null =>
  itemOf(recording, recording.cells[step])[1] ?? null;

export function sentenceOf(recording: Recording, index: number | undefined, cell: Cell | null): string {
  return (recording.sentences[index ?? NONE] ?? "").replaceAll(THE_CELL, cell ? nameOf(cell) : "");
}

/** How many of the steps, which are in order, are at or before this one. */
export function countUpTo(steps: number[], step: number): number {
  return steps.findLastIndex((each) => each <= step) + 1;
}

/** Changes what a container holds, and gives the items that went. */
export function applyEdit(held: number[], [, , at, removed, added]: Edit): number[] {
  if (added.length < 1000) return held.splice(at, removed, ...added);
  const rest = held.splice(at); // Too many to spread.
  for (const item of added.concat(rest.slice(removed))) held.push(item);
  return rest.slice(0, removed);
}

function containersAt(recording: Recording, step: number): Container[] {
  const contents = recording.containers.map((): number[] => []);
  for (const edit of recording.edits) {
    const [when, container] = edit;
    if (when > step) break;
    applyEdit(contents[container] ?? [], edit);
  }
  return recording.containers.map(([name, kind, role], index) => {
    return { name, kind, role, items: (contents[index] ?? []).map((item) => itemOf(recording, item)) };
  });
}

/** The variables of the call that is running, in the order in which it first set them. */
function variablesAt({ assignments, depths, names, values }: Recording, step: number): Variable[] {
  const latest = new Map<number, number>(); // From a name to the place of its last assignment.
  const field = (place: number) => assignments[place] ?? NONE;
  for (let at = 0; at < assignments.length && field(at) <= step; at += 4) {
    if (field(at + 1) !== depths[step]) continue;
    const name = field(at + 2);
    if (name === NONE) latest.clear();
    else if (field(at + 3) === NONE) latest.delete(name);
    else latest.set(name, at);
  }
  return [...latest].map(([name, at]) => {
    return { name: names[name] ?? "", value: values[field(at + 3)] ?? "", changed: field(at) === step };
  });
}

/** It replays from the start each time: that is quick even for the longest run, and keeps no state. */
export function stateAt(recording: Recording, step: number) {
  const cell = cellAt(recording, step);
  const containers = containersAt(recording, step);
  const opened = recording.opened.slice(0, countUpTo(recording.opens, step));
  const held = (role: Role) => {
    const items = containers.flatMap((container) => (container.role === role ? container.items : []));
    return new Set(items.flatMap(([, each]) => (each ? nameOf(each) : [])));
  };
  return {
    cell,
    line: recording.lines[step] ?? NONE,
    sentence: sentenceOf(recording, recording.says[step], cell),
    /** For each open cell, its latest place in `opened` and `labels`. */
    opened: new Map(opened.map((each, order) => [nameOf(each), order])),
    openings: opened.length,
    waiting: held("waiting"),
    seen: held("seen"),
    looks: countUpTo(recording.looks, step),
    peak: countUpTo(recording.peaks, step),
    containers,
    variables: variablesAt(recording, step),
    printed: recording.prints.reduce((all, [when, text]) => (when <= step ? all + text : all), ""),
  };
}

/** Where a click on a line leads: to the next time that it runs, or else to the last time that it did. */
export function stepOnLine({ lines }: Recording, line: number, from: number): number | undefined {
  return [lines.indexOf(line, from + 1), lines.lastIndexOf(line)].find((step) => step !== NONE);
}
